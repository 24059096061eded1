"""Which actions of a vocabulary file the user has seen and allowed.

An approval covers what is said, what is then done, with which values, and whether it asks first. Change any of
these outside the app, and that one command is suspended.
"""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from voicecmd import storage
from voicecmd.actions import runner
from voicecmd.vocabulary import files, phrases
from voicecmd.vocabulary.commands import Command, Vocabulary
from voicecmd.vocabulary.steps import describe


def lists_used(vocabulary: Vocabulary, command: Command) -> list[str]:
    slots = (slot for text in (command.phrase, *command.phrasings) if "{" in text for slot in phrases.names(text))
    return sorted({slot.split(":")[-1].strip(" +") for slot in slots} & vocabulary.lists.keys())


class Approvals:
    """The approvals of one file. The shipped vocabularies need none."""

    def __init__(self, vocabulary_path: Path) -> None:
        self._shipped = vocabulary_path.resolve() in {path.resolve() for path in files.shipped().values()}
        self._path = storage.home() / "approvals" / self._digest(str(vocabulary_path.resolve()))
        self._stamp: object = None
        self._held: set[str] = set()

    @staticmethod
    def _digest(value: object) -> str:
        return hashlib.blake2b(ascii(value).encode(), digest_size=16).hexdigest()

    def _marks(self, vocabulary: Vocabulary, commands: Iterable[Command]) -> list[str]:
        lists: dict[str, str] = {}
        marks = []
        for command in commands:
            used = lists_used(vocabulary, command)
            lists |= {name: self._digest(list(vocabulary.lists[name].items())) for name in used if name not in lists}
            action = [tuple(step) for step in vocabulary.action_of(command)]
            columns = [(name, value) for name, value in command.columns if f"{{{name}}}" in str(action)]
            said = command.phrase, command.phrasings
            marks.append(self._digest((said, action, vocabulary.confirms(command), columns, [lists[n] for n in used])))
        return marks

    def _stored(self) -> set[str]:
        if (stamp := files.stamp(self._path)) != self._stamp:
            self._stamp, self._held = stamp, set(storage.read_text(self._path).split() if stamp else ())
        return self._held

    def pending(self, vocabulary: Vocabulary, commands: Iterable[Command] | None = None) -> list[Command]:
        """Return which of these commands, or of all, have an action that may not run yet."""
        acting = [c for c in (vocabulary.commands if commands is None else commands) if vocabulary.action_of(c)]
        if self._shipped:
            return []
        stored = self._stored()
        return [c for c, mark in zip(acting, self._marks(vocabulary, acting), strict=True) if mark not in stored]

    def grant(self, vocabulary: Vocabulary, commands: Iterable[Command]) -> None:
        marks = set(self._marks(vocabulary, [command for command in commands if vocabulary.action_of(command)]))
        if not marks <= self._stored():
            storage.write(self._path, "\n".join(marks | self._stored()).encode())


def listing(vocabulary: Vocabulary, commands: Sequence[Command]) -> list[str]:
    """Return lines that show all that these commands could do, for the user to read before approving."""
    lines = []
    for command in commands:
        action = runner.bind(
            vocabulary.action_of(command),
            dict(command.columns) | ({} if "{" in command.phrase else {"phrase": command.phrase}),
        )
        said = " | ".join(dict.fromkeys((command.phrase, *command.phrasings)))
        lines.append(f"{said}  →  {describe(action)}{'  (asks first)' * vocabulary.confirms(command)}")
    for name in sorted({name for command in commands for name in lists_used(vocabulary, command)}):
        lines.append(
            f"{{{name}}}: " + ", ".join(f"{said} = {value!r}" for said, value in vocabulary.lists[name].items())
        )
    return [line if line.isprintable() else repr(line) for line in lines]
