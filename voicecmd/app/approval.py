"""Which actions of a vocabulary file the user has seen and allowed.

An approval covers what is said, what is then done, with which values, and whether it asks first. Change any of
these outside the app, and that one command is suspended.
"""

import functools
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from voicecmd import storage
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import files, steps
from voicecmd.vocabulary.commands import Command, Vocabulary
from voicecmd.vocabulary.steps import Action, Step

_TYPE_PHRASE = (Step("type", ("{phrase}",)),)


def _marks(vocabulary: Vocabulary, commands: Iterable[Command]) -> list[str]:
    """Return a fingerprint of all that each command's approval covers."""

    @functools.cache
    def list_mark(name: str) -> str:
        return storage.digest(list(vocabulary.lists[name].items()))

    marks = []
    for command in commands:
        action = [step.identity for step in vocabulary.action_of(command)]
        columns = [(name, value) for name, value in command.columns if _uses(vocabulary.action_of(command), name)]
        lists = [list_mark(name) for name in vocabulary.lists_used(command)]
        marks.append(storage.digest((command.wording, action, vocabulary.confirms(command), columns, lists)))
    return marks


@functools.lru_cache(maxsize=1024)
def _uses(action: Action, column: str) -> bool:
    texts = [text for step in action for text in (*step.arguments, step.times)]
    return any(f"{{{column}}}" in text for text in texts)


def _action_mark(action: Action) -> str:
    return storage.digest([step.identity for step in action])


def _shared_actions(vocabulary: Vocabulary) -> set[Action]:
    """Return the actions that a command can inherit: the vocabulary's default, and its groups'."""
    actions = [vocabulary.action, *(group.action for group in vocabulary.groups.values())]
    return {action for action in actions if action}


def _fixed_values(vocabulary: Vocabulary, command: Command) -> dict[str, str]:
    """Return the values that a command gives its action, whatever is said for its slots."""
    phrase = {"phrase": command.phrase} if vocabulary.is_fixed(command) else {}
    return dict(command.columns) | phrase


class Approvals:
    """The approvals of one file. The shipped vocabularies need none. For any thread."""

    def __init__(self, vocabulary_path: Path) -> None:
        vocabulary_path = vocabulary_path.resolve()
        self._shipped = vocabulary_path in {path.resolve() for path in files.shipped().values()}
        self._path = storage.home() / "approvals" / storage.digest(str(vocabulary_path))
        self._cache: tuple[storage.Stamp, frozenset[str]] = None, frozenset()

    def _stored(self) -> frozenset[str]:
        cached_stamp, marks = self._cache
        stamp = storage.stamp(self._path)
        if stamp != cached_stamp:
            try:
                marks = frozenset(storage.read_text(self._path).split() if stamp else ())
            except VoicecmdError:
                raise VoicecmdError(f"{self._path} is damaged. Delete it, and approve the actions again.") from None
            self._cache = stamp, marks
        return marks

    def _add(self, marks: set[str]) -> None:
        if marks <= self._stored():
            return
        with storage.locked(self._path):
            storage.write(self._path, "\n".join(marks | self._stored()).encode())

    def pending(self, vocabulary: Vocabulary, commands: Iterable[Command] | None = None) -> list[Command]:
        """Return which of these commands, or of all, have an action that may not run yet."""
        if self._shipped:
            return []
        commands = vocabulary.commands if commands is None else commands
        acting = [command for command in commands if vocabulary.action_of(command)]
        if not acting:
            return []
        stored = self._stored()
        marks = _marks(vocabulary, acting)
        return [command for command, mark in zip(acting, marks, strict=True) if mark not in stored]

    def grant(self, vocabulary: Vocabulary, commands: Iterable[Command]) -> None:
        """Allow these commands' actions. Commands that the user adds later may inherit them."""
        acting = [command for command in commands if vocabulary.action_of(command)]
        inherited = {vocabulary.action_of(command) for command in acting} & _shared_actions(vocabulary)
        self._add({*_marks(vocabulary, acting), *map(_action_mark, inherited)})

    def grant_edit(self, old: Vocabulary, new: Vocabulary, *, imported: bool) -> None:
        """Allow what the user did in going from one version to the next, but nothing that they have not seen.

        A command stays suspended if it was so before the edit, if it takes on an action that came from elsewhere,
        or if it was imported and one of its cells could become a program's argument, an address or a key.
        """
        untouched = _untouched(old, new)
        replaced = [command for command in old.commands if id(command) not in untouched]
        changed = self.pending(new, [command for command in new.commands if id(command) not in untouched])
        suspended = self.pending(old, replaced)
        withheld = {old.action_of(command) for command in suspended}
        withheld |= self._foreign(old, {new.action_of(command) for command in changed} | _shared_actions(new))
        allowed = [command for command in changed if new.action_of(command) not in withheld]
        if imported:
            allowed = [command for command in allowed if not _has_risky_cell(new, command)]
        self.grant(new, allowed)
        self._add({_action_mark(action) for action in _shared_actions(new) - _shared_actions(old) - withheld})

    def _foreign(self, vocabulary: Vocabulary, actions: set[Action]) -> set[Action]:
        """Return which of these actions a vocabulary hands down although the user has never allowed them."""
        foreign = set()
        for action in actions & _shared_actions(vocabulary) - {_TYPE_PHRASE}:
            heirs = (command for command in vocabulary.commands if vocabulary.action_of(command) == action)
            allowed = _action_mark(action) in self._stored()
            if not allowed and all(self.pending(vocabulary, [heir]) for heir in heirs):
                foreign.add(action)
        return foreign

    def move_to(self, vocabulary_path: Path) -> "Approvals":
        """Carry these approvals over to a file's new name, in place of any that the name had."""
        moved = Approvals(vocabulary_path)
        moved._path.unlink(missing_ok=True)
        if self._path.exists():
            shutil.move(self._path, moved._path)
        return moved


def _untouched(old: Vocabulary, new: Vocabulary) -> set[int]:
    """Return the ids of the commands whose approvals an edit cannot have changed."""
    if (old.action, old.confirm, old.groups, old.lists) != (new.action, new.confirm, new.groups, new.lists):
        return set()
    return set(map(id, old.commands)) & set(map(id, new.commands))


def _has_risky_cell(vocabulary: Vocabulary, command: Command) -> bool:
    return steps.risky(vocabulary.action_of(command), dict(command.columns) | {"phrase": command.phrase})


def listing(vocabulary: Vocabulary, commands: Sequence[Command]) -> list[str]:
    """Return lines that show all that these commands could do, for the user to read before approving."""
    lines = []
    for command in commands:
        action = steps.bind(vocabulary.action_of(command), _fixed_values(vocabulary, command))
        said = " | ".join(dict.fromkeys((command.phrase, *command.phrasings)))
        note = "  (asks first)" if vocabulary.confirms(command) else ""
        lines.append(f"{said}  →  {steps.describe(action)}{note}")
    for name in sorted({name for command in commands for name in vocabulary.lists_used(command)}):
        entries = ", ".join(f"{said} = {value!r}" for said, value in vocabulary.lists[name].items())
        lines.append(f"{{{name}}}: {entries}")
    return [line if line.isprintable() else repr(line) for line in lines]
