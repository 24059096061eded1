"""The small display: the state, what was heard, whether it acted, and how to answer."""

import textwrap

from PyQt6.QtCore import QByteArray, QPoint
from PyQt6.QtGui import QMouseEvent
from PyQt6.QtWidgets import QApplication, QLayout

from voicecmd.actions.grid import Area
from voicecmd.app.observer import State
from voicecmd.app.outcome import Effect, Outcome
from voicecmd.gui import widgets
from voicecmd.gui.asking import QuestionPanel
from voicecmd.gui.desk import Desk
from voicecmd.gui.feed import Heard
from voicecmd.gui.overlays.above import BARE, Above
from voicecmd.gui.words import Look, Words
from voicecmd.recognition.results import Reason, Status

_WIDTH = 270
_MARGIN = 40
_NEWS_MS = 6000
_CLICK_MS = 600  # After the grid has gone, for its click to reach whatever lies under the display.
_LONGEST_TEXT = 160


class Display(Above):
    """Even when switched off, it appears to ask what would otherwise go unseen. It can be dragged."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(BARE)
        self._desk = desk
        self._words = Words()
        self._grip = QPoint()
        self._under_grid = False
        self._news_ends = widgets.timer(self, _NEWS_MS, self._clear_news)
        self._grid_ends = widgets.timer(self, _CLICK_MS, self._come_back)
        self.setWindowTitle(self.tr("voicecmd display"))
        self._sign = widgets.label()
        self.heading = widgets.label("", "heading", wrap=True)
        self.detail = widgets.label(wrap=True)
        self.question = QuestionPanel(desk)
        self._news = widgets.panel(widgets.column(widgets.row(self._sign, (self.heading, 1)), self.detail))
        for part in (self._news, self.question):
            part.setFixedWidth(_WIDTH)
        card = widgets.card(self._news, self.question)
        card.setObjectName("overlay")
        self.setLayout(widgets.column(card))
        self.layout().setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        if not self.restoreGeometry(QByteArray.fromHex(desk.settings.display_geometry.encode())):
            self.move(self.screen().availableGeometry().topRight() + QPoint(-_WIDTH - 2 * _MARGIN, _MARGIN))

        desk.signals.state.connect(self._on_state)
        desk.signals.question.connect(self._on_question)
        desk.signals.heard.connect(self._on_heard)
        desk.signals.failed.connect(self._show_outcome)
        desk.signals.problem.connect(self._on_problem)
        desk.signals.grid.connect(self._on_grid)
        desk.settings_changed.connect(self._clear_news)
        desk.vocabulary_changed.connect(self._clear_news)
        self._problem = ""
        self._clear_news()

    def _show(self, sign: Look, heading: str, detail: str, colour: str) -> None:
        widgets.show_in_colour(self._sign, sign.sign, sign.colour)
        self.heading.setText(heading)
        widgets.show_in_colour(self.detail, textwrap.shorten(detail, _LONGEST_TEXT, placeholder="…"), colour)
        self.detail.setVisible(bool(detail))

    def _clear_news(self) -> None:
        desk = self._desk
        self._news_ends.stop()
        look = self._words.state(desk.state)
        hint = self._words.hint(desk.state, desk.settings, desk.control_phrases)
        self._show(look, look.text, hint, "faint")
        self._place()

    def _place(self) -> None:
        asking = self._desk.question is not None
        wanted = self._desk.settings.display or (asking and not QApplication.activeWindow())
        self._news.setVisible(not asking)
        self.setVisible(wanted and (asking or not self._under_grid))
        if self.isVisible():
            self.raise_()

    def _on_state(self, state: State) -> None:
        is_key = self._desk.settings.mode == "hold" and state is State.WAITING  # Its release brings the news.
        if not (is_key and self._news_ends.isActive()):
            self._clear_news()

    def _on_question(self) -> None:
        self._place()

    def _on_heard(self, heard: Heard) -> None:
        outcome = heard.outcome
        if outcome.effect in (Effect.ASKS, Effect.SLEEPS, Effect.WAKES):
            self._clear_news()
        elif outcome.utterance.reason is not Reason.ASLEEP:
            self._show_outcome(outcome)

    def _show_outcome(self, outcome: Outcome) -> None:
        look = self._words.outcome(outcome)
        rejected = outcome.utterance.status is Status.REJECTED
        heading = self.tr("Nothing was done") if rejected else self._words.heard(outcome)
        detail = self._problem if outcome.failed and self._problem else look.text
        self._show(look, heading, detail, look.colour if look.colour != "good" else "faint")
        self._news_ends.start()

    def _on_problem(self, message: str) -> None:
        self._problem = message

    def _on_grid(self, area: Area | None) -> None:
        if area:
            self._grid_ends.stop()
            self._under_grid = True
            self._place()
        elif self._under_grid:
            self._grid_ends.start()

    def _come_back(self) -> None:
        self._under_grid = False
        self._place()

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        self._grip = event.pos()

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        self.move(event.globalPosition().toPoint() - self._grip)

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self._desk.change(display_geometry=widgets.geometry_of(self))
