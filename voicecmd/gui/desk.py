"""The workspace as the pages see it: its state on the interface's thread, and signals for its changes."""

import contextlib
import dataclasses
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PyQt6.QtCore import QLocale, QObject, pyqtSignal
from PyQt6.QtWidgets import QApplication

from voicecmd.app.configuration import Prepared
from voicecmd.app.document import Document
from voicecmd.app.editing import EditedWorkspace
from voicecmd.app.listener import Listener
from voicecmd.app.observer import State
from voicecmd.app.outcome import Question
from voicecmd.errors import VoicecmdError
from voicecmd.gui.feed import Feed
from voicecmd.gui.jobs import Jobs
from voicecmd.phonetics import espeak
from voicecmd.profile.store import Profile, Recording
from voicecmd.recognition.recognizer import Recognizer
from voicecmd.settings import Settings
from voicecmd.vocabulary import controls
from voicecmd.vocabulary.commands import Command, Vocabulary

TAKES_SPOKEN_TEXT = "takesSpokenText"  # The property of a window of ours into which commands may type.


def system_language() -> str:
    """Return the eSpeak NG code that is nearest to the system's language."""
    regional = QLocale.system().name().lower().replace("_", "-")
    codes = regional, regional.split("-")[0]
    return next((code for code in codes if code in espeak.languages() and code != "en"), "en-us")


class Desk(QObject):
    """Only `settings`, `state`, `jobs`, `feed` and the signals may be used before `ready` has been emitted.

    Attributes:
        prepared: the configuration that is in force, which follows an edit by a moment.
        question: the one that is open now.
        recordings: the profile's, in the shown vocabulary's language.
    """

    ready = pyqtSignal()
    settings_changed = pyqtSignal()
    about_to_switch = pyqtSignal()  # Another vocabulary is about to be shown.
    vocabulary_changed = pyqtSignal()
    recordings_changed = pyqtSignal()

    workspace: EditedWorkspace

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.first_run = not settings.vocabulary
        self.state = State.STARTING
        self.prepared: Prepared | None = None
        self.question: Question | None = None
        self.recordings: list[Recording] = []
        self._recordings_of: Profile | None = None
        self.jobs = Jobs()
        self.feed = Feed()
        self.signals = self.feed.signals
        self._thread: threading.Thread | None = None
        self._has_keyboard = False
        self.jobs.failed.connect(self.signals.problem)
        self.signals.state.connect(self._note_state)
        self.signals.question.connect(self._note_question)
        self.signals.prepared.connect(self._note_prepared)
        self.signals.switched.connect(self._note_switched)
        self.signals.reloaded.connect(self.vocabulary_changed)
        QApplication.instance().focusChanged.connect(self._note_focus)

    def start(self) -> None:
        """Open what the settings name, in the background, and then listen."""

        def open_workspace() -> EditedWorkspace:
            return EditedWorkspace(self.settings, self.feed, system_language(), lambda: self._has_keyboard)

        self.jobs.run(self, open_workspace, self._begin)

    def _begin(self, workspace: EditedWorkspace) -> None:
        self.workspace = workspace
        if self.first_run:
            workspace.remember()
            self._announce_settings()
        self.ready.emit()
        self._thread = threading.Thread(target=workspace.run, name="listener", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Stop listening, and save what can be saved."""
        if self._thread:
            self.listener.stop()
            self._thread.join()
        self.jobs.close()
        if self._thread:
            with contextlib.suppress(VoicecmdError):  # The window has asked already.
                self.workspace.save()

    # What the pages read.

    @property
    def listener(self) -> Listener:
        return self.workspace.listener

    @property
    def profile(self) -> Profile:
        return self.workspace.profile

    @property
    def documents(self) -> tuple[Document, ...]:
        """All that are open."""
        return self.workspace.documents

    @property
    def vocabularies(self) -> list[Vocabulary]:
        """All that are open."""
        return [document.vocabulary for document in self.documents]

    @property
    def document(self) -> Document:
        """The one that is shown in the editor."""
        return self.workspace.shown

    @property
    def vocabulary(self) -> Vocabulary:
        """The one that is shown in the editor."""
        return self.document.vocabulary

    @property
    def recognizer(self) -> Recognizer | None:
        """The one in force. Only its `find`, `vowels` and `unspeakable` may be used here."""
        return self.prepared.recognizer if self.prepared else None

    @property
    def control_phrases(self) -> dict[str, str]:
        """What to tell the user to say for each control."""
        return controls.phrases_of(*self.vocabularies)

    def unspeakable(self) -> dict[Command, str]:
        """Return what is wrong with each command of the shown vocabulary that cannot be recognised."""
        if not self.prepared:
            return {}
        sources = self.prepared.configuration.sources
        shown = [index for index, source in enumerate(sources) if source.name == self.document.name]
        return {command: problem for index, command, problem in self.prepared.recognizer.unspeakable if index in shown}

    def recent(self) -> list[Path]:
        """Return the vocabularies that were open lately but are not now, newest first."""
        return self.workspace.recent()

    def _note_state(self, state: State) -> None:
        self.state = state

    def _note_question(self, question: Question | None) -> None:
        self.question = question

    def _note_switched(self, off: frozenset[str]) -> None:
        self.change(switched_off=tuple(sorted(off)))

    def _note_focus(self) -> None:
        window = QApplication.activeWindow()
        self._has_keyboard = window is not None and not window.property(TAKES_SPOKEN_TEXT)

    def _note_prepared(self, prepared: Prepared) -> None:
        self.prepared = prepared
        self._read_recordings()

    def _read_recordings(self) -> None:
        profile = self.profile
        language = self.vocabulary.language

        def keep(recordings: list[Recording]) -> None:
            is_current = profile is self.profile and language == self.vocabulary.language
            if is_current and (recordings != self.recordings or profile is not self._recordings_of):
                self.recordings = recordings
                self._recordings_of = profile
                self.recordings_changed.emit()

        self.jobs.run(self, lambda: profile.recordings(language), keep)

    # What the pages change.

    def _announce_settings(self) -> None:
        if self.settings != self.workspace.settings:
            self.settings = self.workspace.settings
            self.settings_changed.emit()

    def _announce_vocabulary(self) -> None:
        self._announce_settings()
        self.vocabulary_changed.emit()

    def change(self, **values: Any) -> None:
        """Change some settings, at once and for good."""
        self.workspace.change(**values)
        self._announce_settings()

    def edit(self, **values: Any) -> None:
        """Change some fields of the shown vocabulary."""
        self.replace(dataclasses.replace(self.vocabulary, **values))

    def replace(self, vocabulary: Vocabulary, *, imported: bool = False) -> None:
        """Change the shown vocabulary, by the user's own edit or by an import."""
        if vocabulary != self.vocabulary:
            self.workspace.edit(vocabulary, imported=imported)
            self._announce_vocabulary()

    def undo(self) -> None:
        self.workspace.undo()
        self._announce_vocabulary()

    def redo(self) -> None:
        self.workspace.redo()
        self._announce_vocabulary()

    def _switch(self, change: Callable[[], None]) -> None:
        self.about_to_switch.emit()
        try:
            change()
        except VoicecmdError as error:
            self.signals.problem.emit(str(error))
        self._announce_vocabulary()
        self._read_recordings()

    def open(self, owner: QObject, locate: Callable[[], Path], *, beside: bool = False) -> None:
        """Open a vocabulary in place of the shown one, or beside it. One that cannot be saved stays open."""

        def show(document: Document) -> None:
            self._switch(lambda: self.workspace.open(document, beside=beside))

        self.jobs.run(owner, lambda: Document(locate()), show, self.tr("Opening the vocabulary…"))

    def show(self, document: Document) -> None:
        """Show another of the open vocabularies in the editor."""
        self._switch(lambda: self.workspace.show(document))

    def close_vocabulary(self, document: Document) -> None:
        """Stop listening for a vocabulary, unless it is the last."""
        self._switch(lambda: self.workspace.close(document))

    def rename(self, name: str) -> None:
        """Rename the shown vocabulary's file. It keeps its approvals."""
        self._switch(lambda: self.workspace.rename(name))

    def change_profile(self, work: Callable[[], Any], then: Callable[[Any], object] = lambda _: None) -> None:
        """Do something to the profile in the background, and then listen with the result."""

        def finish(result: object) -> None:
            then(result)
            self.workspace.refresh()
            self._read_recordings()

        self.jobs.run(self, work, finish)

    def play(self, samples: Callable[[], np.ndarray]) -> None:
        """Play a sound, which is not to be heard as a command."""
        self.jobs.run(self, lambda: self.workspace.actor.play(samples()))
