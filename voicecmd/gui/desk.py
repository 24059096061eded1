"""What all pages share: the settings, the profile, the open vocabulary and the listener."""

import contextlib
import dataclasses
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PyQt6.QtCore import QLocale, QObject, pyqtSignal

from voicecmd.app.document import Document
from voicecmd.app.listener import Listener, State
from voicecmd.audio import microphone
from voicecmd.errors import VoicecmdError
from voicecmd.gui.feed import Feed
from voicecmd.gui.jobs import Jobs
from voicecmd.phonetics import espeak
from voicecmd.profile.store import Profile, Recording
from voicecmd.settings import Settings
from voicecmd.vocabulary import library
from voicecmd.vocabulary.commands import Vocabulary

_SPARE_PROFILE = "spare"


def system_language() -> str:
    codes = QLocale.system().name().lower().replace("_", "-"), QLocale.system().name().split("_")[0]
    return next((code for code in codes if code in espeak.languages() and code != "en"), "en-us")


class Desk(QObject):
    """`document`, `profile` and `listener` exist once `ready` has been emitted."""

    ready = pyqtSignal()
    settings_changed = pyqtSignal()
    vocabulary_changed = pyqtSignal()
    recordings_changed = pyqtSignal()
    _file_changed = pyqtSignal(bool)

    document: Document
    profile: Profile
    listener: Listener

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings, self.state = settings, State.STARTING
        self.first_run = not settings.vocabulary
        self.recordings: list[Recording] = []
        self.jobs, self.feed = Jobs(), Feed()
        self.signals = self.feed.signals
        self._thread: threading.Thread | None = None
        self.jobs.failed.connect(self.signals.problem)
        self.signals.state.connect(self._note_state)
        self.signals.loaded.connect(self._read_recordings)
        self._file_changed.connect(self._on_file_changed)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.document.vocabulary

    def start(self) -> None:
        self.jobs.run(self, self._prepare, self._begin)

    def _prepare(self) -> None:
        try:
            self.document = Document(
                library.editable(self.settings.vocabulary or library.start("empty", system_language()))
            )
        except VoicecmdError as error:
            self.feed.problem(str(error))
            self.document = Document(library.start("empty", system_language()))
        try:
            self.profile = Profile(self.settings.profile)
            self.listener = Listener(self.document, self.profile, self.settings, self.feed)
        except VoicecmdError as error:
            self.feed.problem(str(error))
            self.settings = dataclasses.replace(self.settings, method=Settings.method)
            try:
                self.profile.recordings()
            except (VoicecmdError, AttributeError):
                self.profile = Profile(_SPARE_PROFILE)
            self.listener = Listener(self.document, self.profile, self.settings, self.feed)

    def _begin(self, _: None) -> None:
        self.document.watch(self._file_changed.emit, self.feed.problem)
        if self.first_run:
            self.change(vocabulary=str(self.document.path))
        self.ready.emit()
        self._thread = threading.Thread(target=self.listener.run, name="listener", daemon=True)
        self._thread.start()

    def _note_state(self, state: State) -> None:
        self.state = state

    def _read_recordings(self) -> None:
        def store(recordings: list[Recording]) -> None:
            if recordings != self.recordings:
                self.recordings = recordings
                self.recordings_changed.emit()

        self.jobs.run(self, lambda: self.profile.recordings(self.vocabulary.language), store)

    def _on_file_changed(self, elsewhere: bool) -> None:
        if elsewhere:
            self._apply()

    def _apply(self) -> None:
        self.listener.load(self.document)
        self.vocabulary_changed.emit()

    def change(self, **values: Any) -> None:
        """Change some settings, at once and for good."""
        before, self.settings = self.settings, dataclasses.replace(self.settings, **values)
        if self.settings != before:
            self.profile = Profile(self.settings.profile) if "profile" in values else self.profile
            self.listener.load(profile=self.profile, settings=self.settings)
            self.settings_changed.emit()
            try:
                self.settings.save()
            except VoicecmdError as error:
                self.feed.problem(str(error))

    def edit(self, **values: Any) -> None:
        """Change some fields of the vocabulary."""
        self.replace(dataclasses.replace(self.vocabulary, **values))

    def replace(self, vocabulary: Vocabulary) -> None:
        if vocabulary != self.vocabulary:
            self.document.edit(vocabulary)
            self.change(vocabulary=str(self.document.path))  # It may be a stand-in for one that failed to open.
            self._apply()

    def undo(self) -> None:
        self.document.undo()
        self._apply()

    def redo(self) -> None:
        self.document.redo()
        self._apply()

    def open(self, owner: QObject, locate: Callable[[], Path]) -> None:
        """Switch to another vocabulary. If the present one cannot be saved, it stays open."""

        def switch(document: Document) -> None:
            self.document.close()
            self.document = document
            document.watch(self._file_changed.emit, self.feed.problem)
            self._apply()
            self.change(vocabulary=str(document.path))

        self.jobs.run(owner, lambda: Document(locate()), switch, self.tr("Opening the vocabulary…"))

    def change_profile(self, work: Callable[[], Any], then: Callable[[Any], object] = lambda _: None) -> None:
        """Do something to the profile in the background, and then listen with the result."""

        def finish(result: object) -> None:
            then(result)
            self.listener.load()

        self.jobs.run(self, work, finish)

    def play(self, samples: Callable[[], np.ndarray]) -> None:
        """Play a sound, which is not to be heard as a command."""

        def work() -> None:
            self.listener.ignore(len(sound := samples()))
            microphone.play(sound)

        self.jobs.run(self, work)

    def close(self) -> None:
        if self._thread:
            self.listener.stop()
            self._thread.join()
        self.jobs.close()
        if self._thread:
            with contextlib.suppress(VoicecmdError):  # The window has asked already.
                self.document.close()
