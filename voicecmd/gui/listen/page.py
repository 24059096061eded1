"""The page that leads with the state, what to say, and the history."""

import functools

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QWidget

from voicecmd.app import catalogue
from voicecmd.app.observer import State
from voicecmd.gui import widgets
from voicecmd.gui.asking import QuestionPanel
from voicecmd.gui.desk import Desk
from voicecmd.gui.feed import Heard
from voicecmd.gui.listen import history, sound
from voicecmd.gui.listen.review import Review
from voicecmd.gui.words import Words
from voicecmd.recognition.results import Candidate, Reason
from voicecmd.vocabulary import controls

_EXAMPLES = 4
_PARTIAL_MS = 1500  # A ranking that is not followed up for this long came to nothing.


class ListeningPage(QWidget):
    """`help_wanted` asks for the sheet of commands."""

    help_wanted = pyqtSignal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._partial_ends = widgets.timer(self, _PARTIAL_MS, self._show_selected)
        self.question = QuestionPanel(desk)
        self.review = Review(desk)
        side = widgets.card(self.question, self.review)
        side.setFixedWidth(330)
        self.memberships = sound.Memberships()
        self.details = widgets.Fold(self.tr("Details: your vowels in each syllable, %"), widgets.card(self.memberships))
        self.setLayout(widgets.column(self._banner(), (widgets.row((self._table(), 1), side), 1), self.details))

        for number in range(1, controls.CHOICES + 1):
            widgets.shortcut(self, str(number), functools.partial(self.question.answer, number))
        widgets.shortcut(self, "Escape", desk.listener.dismiss)
        for changed in (desk.signals.state, desk.settings_changed, desk.vocabulary_changed):
            changed.connect(self._show_state)
        desk.signals.prepared.connect(self._show_examples)
        desk.settings_changed.connect(self._show_examples)
        desk.signals.partial.connect(self._show_partial)
        desk.signals.heard.connect(self._add)
        desk.signals.failed.connect(self.history.refresh)
        desk.signals.question.connect(self._show_selected)
        self.details.toggled.connect(self._show_selected)
        self._show_state()

    def _banner(self) -> QWidget:
        listener = self._desk.listener
        self._sign = widgets.label("", "title")
        self.state = widgets.label("", "title")
        self.hint = widgets.label(wrap=True)
        self.examples = widgets.label("", "faint", wrap=True)
        self.help = widgets.button(self.tr("What can I say?"), self.help_wanted.emit)
        self.talk = widgets.button(self.tr("Talk"), lambda: None, "primary")
        self.talk.pressed.connect(lambda: listener.talk(True))
        self.talk.released.connect(lambda: listener.talk(False))
        self.sleep = widgets.button("", lambda: listener.sleep(self._desk.state is not State.ASLEEP))
        self.mute = widgets.button("", lambda: listener.mute(self._desk.state is not State.MUTED))
        self.spectrogram = sound.Spectrogram(self._desk)
        top = widgets.row(self._sign, self.state, None, self.talk, self.help, self.sleep, self.mute)
        return widgets.card(top, self.hint, self.examples, self.spectrogram)

    def _table(self) -> QTableView:
        self.history = history.History()
        self.table = QTableView()
        self.table.setModel(self.history)
        widgets.plain_table(self.table, self.tr("History"))
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.setColumnWidth(history.TIME, 78)
        self.table.setColumnWidth(history.HEARD, 210)
        self.table.horizontalHeader().setSectionResizeMode(history.TIME, QHeaderView.ResizeMode.Fixed)
        self.table.selectionModel().currentRowChanged.connect(self._show_selected)
        return self.table

    def showEvent(self, event: QShowEvent | None) -> None:
        self._show_selected()

    def _show_state(self) -> None:
        desk = self._desk
        words = Words()
        look = words.state(desk.state)
        widgets.show_in_colour(self._sign, look.sign, look.colour)
        self.state.setText(look.text)
        self.hint.setText(words.hint(desk.state, desk.settings, desk.control_phrases))
        self.talk.setVisible(desk.settings.mode in ("hold", "toggle"))
        self.sleep.setText(self.tr("Wake") if desk.state is State.ASLEEP else self.tr("Sleep"))
        self.mute.setText(self.tr("Unmute") if desk.state is State.MUTED else self.tr("Mute"))

    def _show_examples(self) -> None:
        desk = self._desk
        on = [each.vocabulary for each in desk.documents if each.name not in desk.settings.switched_off]
        texts = "   ".join(f"“{text}”" for text in catalogue.examples(on, _EXAMPLES))
        none = self.tr("No command is switched on. Add or switch on some under Commands.")
        self.examples.setText(self.tr("For example:  {}").format(texts) if texts else none)

    def _show_partial(self, candidates: tuple[Candidate, ...]) -> None:
        if self._desk.state is State.LISTENING and not self.review.meant.text():
            self.review.display_partial(candidates)
            self._partial_ends.start()

    def _show_selected(self) -> None:
        if not self.isVisible():
            return
        self._partial_ends.stop()
        row = self.table.currentIndex().row()
        heard = self.history.entries[row] if row >= 0 else None
        self.review.setVisible(self._desk.question is None)
        self.review.display(heard.outcome if heard else None)
        if heard and self.details.is_open:
            self.memberships.display(sound.vowels_in(heard, self._desk))

    def _add(self, heard: Heard) -> None:
        if heard.outcome.utterance.reason is Reason.ASLEEP:
            return
        self.history.add(heard)
        if not self.review.meant.text():  # A correction that is being typed stays with its utterance.
            self.table.setCurrentIndex(self.history.index(0, history.HEARD))
