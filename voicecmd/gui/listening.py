"""The page that shows what is being heard, and what was done about it."""

import time
from collections import deque

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtWidgets import QAbstractItemView, QCompleter, QTableWidget, QTableWidgetItem, QWidget

from voicecmd.app.listener import State
from voicecmd.app.session import CHOOSING_S, Effect
from voicecmd.gui import theme, widgets
from voicecmd.gui.candidates import Candidates
from voicecmd.gui.desk import Desk
from voicecmd.gui.feed import Heard
from voicecmd.gui.plots import Memberships, Spectrogram
from voicecmd.gui.words import Words
from voicecmd.profile.store import Change
from voicecmd.recognition.matcher import Matcher
from voicecmd.recognition.results import Candidate, Reason, Status
from voicecmd.vocabulary import controls

_REMEMBERED = 50


class ListeningPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._words = desk, Words()
        self._heard: deque[Heard] = deque(maxlen=_REMEMBERED)  # Newest first, in memory alone.
        self._lessons: list[Change] = []
        self._matcher: Matcher | None = None
        self._partial = False
        self._asking = QTimer(self)
        self._asking.setSingleShot(True)
        self._asking.timeout.connect(self._show_selected)

        self._sign, self.state, self._hint = (
            widgets.label("", "title"),
            widgets.label("", "title"),
            widgets.label("", "faint", wrap=True),
        )
        self.talk = widgets.button(self.tr("Talk"), lambda: None, "primary")
        self.talk.pressed.connect(lambda: desk.listener.talk(True))
        self.talk.released.connect(lambda: desk.listener.talk(False))
        self.sleep = widgets.button("", lambda: desk.listener.sleep(desk.state is not State.ASLEEP))
        self.mute = widgets.button("", lambda: desk.listener.mute(desk.state is not State.MUTED))
        self.verdict, self.candidates, self.memberships = widgets.label("", "heading"), Candidates(), Memberships()
        self.verdict.setMinimumWidth(100)
        self.history = QTableWidget(0, 3)
        widgets.plain_table(self.history, self.tr("History"))
        self.history.setHorizontalHeaderLabels([self.tr("Time"), self.tr("Heard"), self.tr("Result")])
        self.history.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.history.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.history.setColumnWidth(1, 300)
        self.replay = widgets.button(self.tr("Replay"), self._replay)
        self.meant = widgets.line(self.tr("What you said, if it is none of the three"))
        self.meant.returnPressed.connect(self._correct_by_name)
        self.note = widgets.label("", "faint")
        self.unlearn = widgets.button(self.tr("Undo learning"), self._unlearn)
        self.unlearn.setEnabled(False)

        banner = widgets.row(self._sign, self.state, (self._hint, 1), self.talk, self.sleep, self.mute)
        banner.setSpacing(12)
        ranking = widgets.card(self.verdict, self.candidates)
        vowels = widgets.card(
            widgets.label(self.tr("Your vowels in each syllable, %"), "heading"), (self.memberships, 1)
        )
        tools = widgets.row(self.replay, (self.meant, 1), (self.note, 1), self.unlearn)
        top = widgets.card(banner, (Spectrogram(desk.feed), 1))
        self.setLayout(widgets.column((top, 2), widgets.row((ranking, 1), (vowels, 1)), (self.history, 3), tools))

        for row in self.candidates.rows:
            widgets.shortcut(self, str(row.number), row.click)
        widgets.shortcut(self, "Escape", self._dismiss)
        self.candidates.picked.connect(self._pick)
        self.history.itemSelectionChanged.connect(self._show_selected)
        for changed in (desk.signals.state, desk.settings_changed, desk.vocabulary_changed):
            changed.connect(self._show_state)
        desk.signals.partial.connect(self._show_partial)
        desk.signals.heard.connect(self._add)
        desk.signals.learnt.connect(self._on_learnt)
        desk.signals.loaded.connect(self._on_loaded)
        self._show_state()
        self._show_selected()

    def _show_state(self) -> None:
        desk, look = self._desk, self._words.state(self._desk.state)
        said, key = controls.phrases_of(desk.vocabulary), desk.settings.talk_key.upper()
        hints = {
            State.LISTENING: self.tr("Say a command, or “{}”.").format(said["sleep"]),
            State.WAITING: (
                self.tr("Hold {} and speak.") if desk.settings.mode == "hold" else self.tr("Press {} to listen.")
            ).format(key),
            State.ASLEEP: self.tr("Say “{}”.").format(said["wake"]),
            State.MUTED: self.tr("The microphone is closed."),
            State.NO_SIGNAL: self.tr("The microphone is muted, or voicecmd has no permission to use it."),
            State.LOST: self.tr("Plug it in again, or choose another under Settings."),
        }
        self._sign.setText(look.sign)
        self._sign.setStyleSheet(f"color: {theme.colour(look.colour).name()}")
        self.state.setText(look.text)
        self._hint.setText(hints.get(desk.state, ""))
        self.talk.setVisible(desk.settings.mode in ("hold", "toggle"))
        self.sleep.setText(self.tr("Wake") if desk.state is State.ASLEEP else self.tr("Sleep"))
        self.mute.setText(self.tr("Unmute") if desk.state is State.MUTED else self.tr("Mute"))

    def _selected(self) -> Heard | None:
        return self._heard[self.history.currentRow()] if self.history.currentRow() >= 0 else None

    def _is_question(self) -> bool:
        return self._asking.isActive() and self.history.currentRow() == 0

    def _show_partial(self, candidates: tuple[Candidate, ...]) -> None:
        if not self._asking.isActive():  # The numbers must stay put while they are being answered.
            self._partial = True
            self.verdict.setText(self.tr("Hearing…"))
            self.candidates.display(candidates)

    def _show_selected(self) -> None:
        heard, self._partial = self._selected(), False
        self.replay.setEnabled(bool(heard))
        self.meant.setEnabled(bool(heard))
        if not heard:
            self.verdict.setText(self.tr("The likeliest commands appear here"))
            return
        look = self._words.outcome(heard.outcome)
        question = self.tr("Which did you mean? Say its number, press it or click it")
        question = self.tr("Do this? Say 1, press 1 or click it") if len(heard.outcome.choices) == 1 else question
        self.verdict.setText(f"?  {question}" if self._is_question() else f"{look.sign}  {look.text}")
        self.candidates.display(heard.outcome.choices or heard.outcome.utterance.candidates)
        self.memberships.display(heard)

    def _add(self, heard: Heard) -> None:
        outcome, look = heard.outcome, self._words.outcome(heard.outcome)
        if outcome.utterance.reason is Reason.ASLEEP or (self._asking.isActive() and outcome.effect is Effect.NONE):
            self._show_selected()
            return
        self._asking.stop()
        if outcome.effect is Effect.ASKS:
            self._asking.start(1000 * CHOOSING_S)
        if outcome.confirmed:
            heard = heard._replace(outcome=outcome._replace(utterance=outcome.confirmed))
        text = (outcome.command or outcome.utterance.candidates[0]).text
        cells = (
            time.strftime("%H:%M:%S"),
            f"({text})" if outcome.utterance.status is Status.REJECTED else text,
            f"{look.sign}  {look.text}",
        )
        self.history.setCurrentCell(-1, -1)
        self._heard.appendleft(heard)
        self.history.insertRow(0)
        for place, cell in enumerate(cells):
            self.history.setItem(0, place, QTableWidgetItem(cell))
        self.history.setRowCount(len(self._heard))
        self.history.setCurrentCell(0, 0)

    def _dismiss(self) -> None:
        self._asking.stop()
        self._desk.listener.dismiss()
        self._show_selected()

    def _pick(self, number: int, candidate: Candidate) -> None:
        if self._is_question():
            self._desk.listener.choose(number)
        elif (heard := self._selected()) and not self._partial:
            self._desk.listener.learn(heard.outcome.utterance, candidate.text)

    def _on_loaded(self, matcher: Matcher) -> None:
        self._matcher = matcher
        completer = QCompleter([command.phrase for command in self._desk.vocabulary.commands], self.meant)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        if previous := self.meant.completer():
            previous.deleteLater()
        self.meant.setCompleter(completer)

    def _correct_by_name(self) -> None:
        if (heard := self._selected()) and self._matcher and (found := self._matcher.lexicon.find(self.meant.text())):
            self._desk.listener.learn(heard.outcome.utterance, found[0].text)
            self.meant.clear()
        else:
            self.note.setText(self.tr("There is no such command."))

    def _replay(self) -> None:
        if heard := self._selected():
            self._desk.play(lambda: heard.outcome.utterance.audio.samples)

    def _on_learnt(self, text: str, change: Change) -> None:
        self._lessons = [*self._lessons[-_REMEMBERED:], change]
        self.note.setText(self.tr("Learnt how you say “{}”.").format(text))
        self.unlearn.setEnabled(True)

    def _unlearn(self) -> None:
        self._desk.change_profile(self._lessons.pop().undo)
        self.note.setText(self.tr("Forgotten."))
        self.unlearn.setEnabled(bool(self._lessons))
