"""An open vocabulary: its file, its approvals, and edits that can be undone."""

import itertools
import re
import threading
from collections import deque
from pathlib import Path
from typing import NamedTuple

from voicecmd import storage
from voicecmd.app.approval import Approvals
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import files
from voicecmd.vocabulary.commands import Command, Vocabulary

_UNDO_DEPTH = 200
_NAME = re.compile(r"\w[\w .,()+-]{0,79}(?<![ .])")  # Fit for a file on any platform.


class _Edit(NamedTuple):
    old: Vocabulary
    new: Vocabulary
    imported: bool


class Document:
    """Editing touches no file and returns at once. `save` and `reload` may run on another thread meanwhile.

    Args:
        name: a file's path, or a shipped vocabulary's name.
        language: as for `files.load`, which also gets `reading`.
    """

    def __init__(self, name: str | Path, language: str = "", **reading: str) -> None:
        self.path = files.locate(name)
        self.approvals = Approvals(self.path)
        self._language = language
        self._reading = reading
        self._saved_stamp = storage.stamp(self.path)  # Of the file that holds `_saved`.
        self._seen_stamp = self._saved_stamp  # Of the last file that was read, even a broken one.
        self._saved = self._read()
        self.vocabulary = self._saved
        self._past: deque[Vocabulary] = deque(maxlen=_UNDO_DEPTH)
        self._future: deque[Vocabulary] = deque()
        self._unapproved: deque[_Edit] = deque()
        self._editing = threading.Lock()
        self._approving = threading.Lock()
        self._filing = threading.RLock()

    def _read(self) -> Vocabulary:
        return files.load(self.path, self._language, **self._reading)

    @property
    def name(self) -> str:
        """What the user and a `vocabulary` step call it."""
        return self.path.stem

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def unsaved(self) -> bool:
        return self.vocabulary is not self._saved

    def edit(self, vocabulary: Vocabulary, *, imported: bool = False) -> None:
        """Make a change. `Approvals.grant_edit` says which of its actions then run without approval."""
        with self._editing:
            self._unapproved.append(_Edit(self.vocabulary, vocabulary, imported))
            self._past.append(self.vocabulary)
            self._future.clear()
            self.vocabulary = vocabulary

    def undo(self) -> None:
        """Go back one version, if there is one."""
        self._travel(self._past, self._future)

    def redo(self) -> None:
        """Go forward again, if an edit was undone."""
        self._travel(self._future, self._past)

    def _travel(self, source: deque[Vocabulary], target: deque[Vocabulary]) -> None:
        with self._editing:
            if source:
                target.append(self.vocabulary)
                self.vocabulary = source.pop()

    def _approve_edits(self) -> None:
        with self._approving:
            while self._unapproved:
                edit = self._unapproved[0]
                self.approvals.grant_edit(edit.old, edit.new, imported=edit.imported)
                self._unapproved.popleft()

    def pending(self) -> list[Command]:
        """Return the commands whose actions await the user's approval."""
        vocabulary = self.vocabulary
        self._approve_edits()
        return self.approvals.pending(vocabulary)

    def allows(self, vocabulary: Vocabulary, command: Command) -> bool:
        """Say whether a command of this version, or of an earlier one, may act."""
        self._approve_edits()
        return not self.approvals.pending(vocabulary, [command])

    def save(self) -> str:
        """Write any changes. If the file changed elsewhere meanwhile, keep a copy of that, and return a message."""
        with self._filing:
            message = self._write() if self.unsaved else ""
        self._approve_edits()
        return message

    def _write(self) -> str:
        vocabulary = self.vocabulary
        with storage.locked(self.path):
            changed_elsewhere = storage.stamp(self.path) not in (self._saved_stamp, None)
            message = self._keep_other_version() if changed_elsewhere else ""
            files.save(vocabulary, self.path)
            self._saved_stamp = storage.stamp(self.path)
        self._seen_stamp = self._saved_stamp
        self._saved = vocabulary
        return message

    def _keep_other_version(self) -> str:
        copies = (self.path.with_stem(f"{self.name} (other version {number})") for number in itertools.count(1))
        copy = next(path for path in copies if not path.exists())
        storage.write(copy, self.path.read_bytes())
        self._saved_stamp = storage.stamp(self.path)
        return f"{self.path.name} was also changed elsewhere. That version is kept as {copy.name}."

    def reload(self) -> bool:
        """Take in an edit made elsewhere, if there is a new one. A broken one raises, once, and changes nothing."""
        with self._filing:
            stamp = storage.stamp(self.path)
            if stamp == self._seen_stamp:
                return False
            self._seen_stamp = stamp
            try:
                vocabulary = self._read()
            except VoicecmdError as error:
                raise VoicecmdError(f"{str(error).rstrip('.')}. The last good version stays in use.") from None
            with self._editing:
                if self.unsaved:
                    return False
                self._past.append(self.vocabulary)
                self._future.clear()
                self.vocabulary = vocabulary
                self._saved = vocabulary
                self._saved_stamp = stamp
            return True

    def rename(self, name: str) -> None:
        """Give the file another name in its folder. Its approvals go with it."""
        if not _NAME.fullmatch(name):
            raise VoicecmdError(f"{name!r} cannot name a vocabulary. Use up to 80 letters, digits, spaces and hyphens.")
        target = self.path.with_name(name + self.path.suffix)
        if target == self.path:
            return
        self._approve_edits()
        with self._filing, self._approving, storage.locked(target):
            if target.exists() and not target.samefile(self.path):
                raise VoicecmdError(f"There is already a vocabulary named {name}.")
            try:
                self.path.rename(target)
                self.path = target
                self.approvals = self.approvals.move_to(target)
            except OSError as error:
                raise VoicecmdError(f"Cannot rename {self.path}: {error.strerror}.") from None
