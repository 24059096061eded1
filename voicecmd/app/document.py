"""An open vocabulary: edits with undo, saved at once, and reloaded when its file changes elsewhere."""

import itertools
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path

from voicecmd import storage
from voicecmd.app.approval import Approvals
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import files
from voicecmd.vocabulary.commands import Command, Vocabulary

_POLL_S = 0.5
_UNDO_DEPTH = 200


class Document:
    """Once `watch` is called, all file work happens on a thread of its own, which makes the callbacks too."""

    def __init__(self, name: str | Path, language: str = "", *, column: str = "", encoding: str = "utf-8-sig") -> None:
        self.path = files.locate(name)
        self._read = lambda: files.load(self.path, language, column=column, encoding=encoding)
        self._stamp = files.stamp(self.path)
        self.vocabulary = self._saved = self._read()
        self.approvals = Approvals(self.path)
        self._seen = self._stamp
        self._past: deque[Vocabulary] = deque(maxlen=_UNDO_DEPTH)
        self._future: list[Vocabulary] = []
        self._edits: deque[tuple[Vocabulary, Vocabulary]] = deque()  # Whose new actions are yet to be approved.
        self._lock, self._saving, self._due, self._closing = (
            threading.Lock(),
            threading.Lock(),
            threading.Event(),
            False,
        )
        self._thread: threading.Thread | None = None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def unsaved(self) -> bool:
        return self.vocabulary is not self._saved

    def edit(self, vocabulary: Vocabulary) -> None:
        """Make a change. The user wrote its actions, so they need no approval."""
        with self._lock:
            self._edits.append((self.vocabulary, vocabulary))
            self._past.append(self.vocabulary)
            self._future.clear()
            self.vocabulary = vocabulary
        self._due.set()

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(
        self, source: deque[Vocabulary] | list[Vocabulary], target: deque[Vocabulary] | list[Vocabulary]
    ) -> None:
        with self._lock:
            if source:
                target.append(self.vocabulary)
                self.vocabulary = source.pop()
        self._due.set()

    def _approve(self, old: Vocabulary, new: Vocabulary) -> None:
        """Approve what an edit changed, unless it builds on an action that the user has never approved."""
        shared = (old.action, old.confirm, old.groups, old.lists) == (new.action, new.confirm, new.groups, new.lists)
        kept = set(map(id, old.commands)) & set(map(id, new.commands)) if shared else set()
        changed = [command for command in new.commands if id(command) not in kept]
        unseen = self.approvals.pending(old, [command for command in old.commands if id(command) not in kept])
        foreign = {old.action_of(command) for command in unseen}
        if inherited := {new.action_of(command) for command in changed if command.action is None}:
            heirs = {old.action_of(c): c for c in old.commands if c.action is None and old.action_of(c) in inherited}
            foreign |= {old.action_of(command) for command in self.approvals.pending(old, heirs.values())}
        self.approvals.grant(new, [command for command in changed if new.action_of(command) not in foreign])

    def save(self) -> str:
        """Write any changes. If the file changed elsewhere meanwhile, keep a copy of that, and return a message."""
        with self._saving:
            return self._save()

    def pending(self) -> list[Command]:
        """Return the commands whose actions await the user's approval."""
        with self._saving:
            vocabulary = self.vocabulary
            self._approve_edits()
        return self.approvals.pending(vocabulary)

    def _approve_edits(self) -> None:
        while self._edits:
            self._approve(*self._edits[0])
            self._edits.popleft()

    def _save(self) -> str:
        self._approve_edits()
        vocabulary, message = self.vocabulary, ""
        if vocabulary is self._saved:
            return message
        if files.stamp(self.path) not in (self._stamp, None):
            copies = (
                self.path.with_stem(f"{self.path.stem} (other version {number})") for number in itertools.count(1)
            )
            copy = next(path for path in copies if not path.exists())
            storage.write(copy, self.path.read_bytes())
            self._stamp = files.stamp(self.path)
            message = f"{self.path.name} was also changed elsewhere. That version is kept as {copy.name}."
        files.save(vocabulary, self.path)
        self._saved, self._stamp = vocabulary, files.stamp(self.path)
        self._seen = self._stamp
        return message

    def reload(self) -> bool:
        """Take in an edit made elsewhere, if there is a new one. A broken one raises, once, and changes nothing."""
        if (stamp := files.stamp(self.path)) == self._seen:
            return False
        self._seen = stamp
        try:
            vocabulary = self._read()
        except VoicecmdError as error:
            raise VoicecmdError(f"{str(error).rstrip('.')}. The last good version stays in use.") from None
        with self._lock:
            if self.unsaved:
                return False
            self._past.append(self.vocabulary)
            self.vocabulary = self._saved = vocabulary
            self._stamp = stamp
        return True

    def watch(self, on_change: Callable[[bool], None], on_problem: Callable[[str], None]) -> None:
        """Keep the file and this document alike. `on_change` is told whether the change came from elsewhere."""

        def keep_alike() -> None:
            failure = ""
            while not self._closing:
                self._due.wait(_POLL_S)
                self._due.clear()
                try:
                    if self.unsaved:
                        if message := self.save():
                            on_problem(message)
                        on_change(False)
                    elif self.reload():
                        on_change(True)
                    failure = ""
                except VoicecmdError as error:
                    if failure != (failure := str(error)):  # Saving is tried again, quietly, until it works.
                        on_problem(failure)

        self._thread = threading.Thread(target=keep_alike, name="vocabulary", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Save, and if that works, stop watching."""
        self.save()
        self._closing = True
        self._due.set()
        if self._thread:
            self._thread.join()
