"""One utterance of the history, to hear again and to correct."""

from PyQt6.QtCore import QStringListModel, Qt
from PyQt6.QtWidgets import QCompleter, QWidget

from voicecmd.app import catalogue
from voicecmd.app.outcome import Outcome, likely
from voicecmd.errors import VoicecmdError
from voicecmd.gui import widgets
from voicecmd.gui.candidates import Candidates
from voicecmd.gui.desk import Desk
from voicecmd.recognition.results import Candidate, Utterance


def _said(outcome: Outcome) -> Utterance:
    """Return the utterance that a line of the history is about: for an answer, the one that was asked about."""
    return outcome.corrected or outcome.utterance


class Review(QWidget):
    """Clicking a candidate, or typing a command, teaches the profile. Neither runs an action."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._outcome: Outcome | None = None
        self.title = widgets.label("", "heading", wrap=True)
        self.candidates = Candidates()
        self.meant = widgets.line(self.tr("Type the command that you meant"))
        self.replay = widgets.button(self.tr("Replay"), self._replay)
        self.unlearn = widgets.button(self.tr("Undo learning"), self._unlearn)
        self.note = widgets.label("", "faint", wrap=True)
        self._phrases = QStringListModel(self)
        self._has_phrases = False
        completer = QCompleter(self._phrases, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.meant.setCompleter(completer)
        buttons = widgets.row((self.replay, 1), (self.unlearn, 1))
        self.setLayout(widgets.column(self.title, self.candidates, self.meant, self.note, None, buttons))

        self.candidates.picked.connect(self._correct_by_pick)
        self.meant.textEdited.connect(self._offer_phrases)
        self.meant.returnPressed.connect(self._correct_by_name)
        desk.vocabulary_changed.connect(self._forget_phrases)
        desk.signals.learnt.connect(self._on_learnt)
        desk.settings_changed.connect(self._enable)
        self.display(None)

    def display(self, outcome: Outcome | None) -> None:
        """Show an outcome's candidates, or that there is none yet."""
        if outcome and not outcome.corrected and outcome is not self._outcome:
            self.note.clear()
        self._outcome = outcome
        candidates = likely(_said(outcome).candidates) if outcome else ()
        if outcome is None:
            self.title.setText(self.tr("The likeliest commands appear here"))
        elif candidates:
            self.title.setText(self.tr("Misheard? Click what you said"))
        else:
            self.title.setText(self.tr("No command was at all likely"))
        self.candidates.display(candidates)
        self._enable()

    def display_partial(self, candidates: tuple[Candidate, ...]) -> None:
        """Show the ranking of an utterance in progress, which cannot be corrected."""
        if likely(candidates):
            self._outcome = None
            self.title.setText(self.tr("Hearing…"))
            self.candidates.display(candidates)

    def _enable(self) -> None:
        self.replay.setEnabled(self._outcome is not None)
        self.meant.setVisible(self._outcome is not None)
        self.unlearn.setEnabled(self._desk.workspace.can_unlearn)

    def _offer_phrases(self) -> None:
        if not self._has_phrases:
            self._has_phrases = True
            self._phrases.setStringList(catalogue.every_example(self._desk.vocabularies))

    def _forget_phrases(self) -> None:
        self._has_phrases = False

    def _correct_by_pick(self, _number: int, candidate: Candidate) -> None:
        if self._outcome:
            self._desk.workspace.learn(_said(self._outcome), candidate, self._outcome.configuration)

    def _correct_by_name(self) -> None:
        if not self._outcome:
            return
        configuration = self._desk.prepared.configuration
        try:
            meant = configuration.said_by(self.meant.text())
        except VoicecmdError:
            self.note.setText(self.tr("There is no such command."))
            return
        self._desk.workspace.learn(_said(self._outcome), meant, configuration)
        self.meant.clear()

    def _replay(self) -> None:
        if outcome := self._outcome:
            self._desk.play(lambda: _said(outcome).audio.samples)

    def _on_learnt(self, text: str) -> None:
        self.note.setText(self.tr("Learnt how you say “{}”.").format(text))
        self._enable()

    def _unlearn(self) -> None:
        self._desk.workspace.unlearn()
        self.note.setText(self.tr("Forgotten."))
        self._enable()
