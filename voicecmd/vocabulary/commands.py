"""A vocabulary and its commands: immutable values, so that threads and undo can share them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.steps import Action

MOST_ENTRIES = 100_000
LARGEST_FILE = 64 << 20


@dataclass(frozen=True, slots=True)
class Command:
    """Something to say. An `action` or `confirm` of None follows the group's, and then the vocabulary's."""

    phrase: str
    also: tuple[str, ...] = ()
    sounds_like: str = ""
    group: str = ""
    enabled: bool = True
    confirm: bool | None = None
    action: Action | None = None
    columns: tuple[tuple[str, str], ...] = ()
    line: int = field(default=0, compare=False)
    source: str = field(default="", compare=False, repr=False)  # As written in its file, comments included.

    def __post_init__(self) -> None:
        if len(self.phrase) > phrases.LONGEST or self.also or self.sounds_like:
            for text in (self.phrase, self.sounds_like, *self.also):
                if len(text) > phrases.LONGEST:
                    raise VoicecmdError(
                        f"{self.place}a phrase holds at most {phrases.LONGEST} characters; found {len(text)}"
                    )

    @property
    def place(self) -> str:
        return f"line {self.line}: " if self.line else ""

    @property
    def phrasings(self) -> tuple[str, ...]:
        """Every spelling that is listened for."""
        return (self.sounds_like or self.phrase, *self.also)


class Group(NamedTuple):
    """Commands that listen together: from the start if `active`, or while `program` has the focus."""

    action: Action | None = None
    confirm: bool | None = None
    program: str = ""
    active: bool = True


@dataclass(frozen=True)
class Vocabulary:
    language: str
    commands: tuple[Command, ...] = ()
    lists: phrases.Lists = field(default_factory=dict)
    groups: Mapping[str, Group] = field(default_factory=dict)
    controls: Mapping[str, str] = field(default_factory=dict)  # The user's own phrases for sleep, wake and so on.
    action: Action = ()
    confirm: bool = False
    source: str = field(default="", compare=False, repr=False)  # Its file, but for the commands.

    def __post_init__(self) -> None:
        check_size(len(self.commands) + sum(map(len, self.lists.values())))

    @classmethod
    def of(cls, texts: Iterable[str], language: str) -> "Vocabulary":
        """Make a vocabulary of plain phrases, leaving out blanks and repeats."""
        lines = [(line, text) for line, text in enumerate(texts, 1) if text.strip()]
        check_size(len(lines))
        return cls(language, distinct(Command(phrases.tidy(text), line=line) for line, text in lines))

    def action_of(self, command: Command) -> Action:
        inherited = self.groups.get(command.group, _NO_GROUP).action
        return next(action for action in (command.action, inherited, self.action) if action is not None)

    def confirms(self, command: Command) -> bool:
        inherited = self.groups.get(command.group, _NO_GROUP).confirm
        return next(confirm for confirm in (command.confirm, inherited, self.confirm) if confirm is not None)


_NO_GROUP = Group()


def check_size(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise VoicecmdError(f"a vocabulary holds at most {MOST_ENTRIES:,} entries, slots' values included")


def identity(command: Command) -> tuple[str, str]:
    return phrases.key(command.phrase), command.group


def distinct(commands: Iterable[Command]) -> tuple[Command, ...]:
    """Keep the first command of each phrase in each group."""
    first: dict[tuple[str, str], Command] = {}
    for command in commands:
        if command.phrase:
            first.setdefault(identity(command), command)
    return tuple(first.values())
