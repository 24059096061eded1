"""The window's workspace: it is edited, and remembered from one launch to the next."""

import dataclasses
import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

from voicecmd.app import library
from voicecmd.app.configuration import Configuration, Prepared
from voicecmd.app.document import Document
from voicecmd.app.observer import Observer
from voicecmd.app.renaming import TakeMover
from voicecmd.app.workspace import Workspace
from voicecmd.errors import VoicecmdError
from voicecmd.profile.store import Profile
from voicecmd.settings import Settings
from voicecmd.vocabulary.commands import Vocabulary

_RECENT = 8


class EditedWorkspace(Workspace):
    """Opens what the settings name. Whatever is damaged is reported and left alone, and the rest carries on.

    Its methods are for one thread, the interface's.

    Args:
        language: of the empty vocabulary that stands in when no other can be opened.

    Attributes:
        shown: the vocabulary that is being edited.
    """

    def __init__(
        self, settings: Settings, observer: Observer, language: str, own_focus: Callable[[], bool] | None = None
    ) -> None:
        documents = _reopen(settings, observer) or [Document(library.start("empty", language))]
        try:
            profile = Profile(settings.profile)
        except VoicecmdError as error:
            observer.problem(str(error))
            profile = Profile()
        super().__init__(documents, profile, settings, observer, own_focus=own_focus)
        self._takes = TakeMover()
        self.shown = next((each for each in documents if str(each.path) == settings.vocabulary), documents[0])

    def _prepare_first(self, configuration: Configuration) -> Prepared:
        return self._prepare_anyway(configuration)

    def change(self, **values: Any) -> bool:
        """Change some settings, at once and for good. Say whether any was different."""
        settings = dataclasses.replace(self.settings, **values)
        if settings == self.settings:
            return False
        if settings.profile != self.settings.profile:
            self.profile = Profile(settings.profile)
            self._lessons.clear()
        self.settings = settings
        self.refresh()
        with self.problems.catching("settings"):
            settings.save()
        return True

    def remember(self) -> None:
        """Note in the settings which vocabularies are open."""
        paths = tuple(str(document.path) for document in self.documents)
        recent = dict.fromkeys((str(self.shown.path), *paths, *self.settings.recent))
        self.change(vocabulary=str(self.shown.path), vocabularies=paths, recent=tuple(recent)[: len(paths) + _RECENT])

    def recent(self) -> list[Path]:
        """Return the vocabularies that were open lately but are not now, newest first."""
        open_now = [document.path for document in self.documents]
        paths = [path for path in map(Path, self.settings.recent) if path not in open_now and path.is_file()]
        return paths[:_RECENT]

    def show(self, document: Document) -> None:
        """Edit another of the open vocabularies."""
        self.shown = document
        self.remember()

    def open(self, document: Document, *, beside: bool) -> None:
        """Show a vocabulary beside the others, or in place of the shown one, which is first saved."""
        if same := next((each for each in self.documents if each.path == document.path), None):
            self.show(same)
            return
        staying = [each for each in self.documents if beside or each is not self.shown]
        _check_name_is_free(document.name, staying)
        if beside:
            self.documents = (*self.documents, document)
        else:
            self._put_away(self.shown)
            self.documents = tuple(document if each is self.shown else each for each in self.documents)
        self.listener.switch(document.name, on=True)
        self.refresh()
        self.show(document)

    def close(self, document: Document) -> None:
        """Save a vocabulary, and stop listening for it. The last one stays open."""
        others = tuple(each for each in self.documents if each is not document)
        if others:
            self._put_away(document)
            self.documents = others
            self.refresh()
            self.show(others[0] if document is self.shown else self.shown)

    def _put_away(self, document: Document) -> None:
        self._save(document)
        self.problems.clear(self._topic_of(document))

    def save(self) -> None:
        """Save every vocabulary now, or raise."""
        for document in self.documents:
            self._save(document)

    def rename(self, name: str) -> None:
        """Rename the shown vocabulary's file."""
        before = self.shown.name
        _check_name_is_free(name, [each for each in self.documents if each is not self.shown])
        self.shown.rename(name)
        self.listener.switch(name, on=before not in self.settings.switched_off)
        self.refresh()
        self.remember()

    def edit(self, vocabulary: Vocabulary, *, imported: bool = False) -> None:
        """Change the shown vocabulary, as `Document.edit` does."""
        self._revise(lambda: self.shown.edit(vocabulary, imported=imported))

    def undo(self) -> None:
        """Undo the shown vocabulary's last change."""
        self._revise(self.shown.undo)

    def redo(self) -> None:
        """Redo the shown vocabulary's last undone change."""
        self._revise(self.shown.redo)

    def _revise(self, change: Callable[[], None]) -> None:
        before = self.shown.vocabulary
        change()
        after = self.shown.vocabulary
        vocabularies = [document.vocabulary for document in self.documents]
        # This also wakes the keeper, which then saves.
        self._later(functools.partial(self._takes.follow, self.profile, before, after, vocabularies, self.recent()))
        self.refresh()
        self.remember()  # It may be the stand-in for one that failed to open.


def _reopen(settings: Settings, observer: Observer) -> list[Document]:
    documents: dict[Path, Document] = {}
    for name in dict.fromkeys((*settings.vocabularies, settings.vocabulary)):
        try:
            if name:
                document = Document(library.editable(name))
                documents.setdefault(document.path, document)
        except VoicecmdError as error:
            observer.problem(str(error))
    return list(documents.values())


def _check_name_is_free(name: str, documents: list[Document]) -> None:
    if any(document.name == name for document in documents):
        raise VoicecmdError(f"A vocabulary named {name} is already open. Close or rename it first.")
