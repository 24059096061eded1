"""A vocabulary and its commands: immutable values, so that threads and undo can share them."""

import contextlib
import dataclasses
import functools
import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import entries, grammar, matching, phrases, syntax
from voicecmd.vocabulary.grammar import Node
from voicecmd.vocabulary.matching import Match
from voicecmd.vocabulary.steps import Action
from voicecmd.vocabulary.trees import Trees

MOST_ENTRIES = 100_000
LARGEST_FILE = 64 << 20
BUILT_IN_LISTS = ("program",)  # The running app supplies their entries, unless the file has a list of that name.


@dataclass(frozen=True, slots=True)
class Command:
    """Something to say. An `action`, `confirm` or `chain` of None follows the group's, and then the vocabulary's.

    In a `plain` command's phrasings, brackets and bars are ordinary text, as in the title "(Beware) The Reaper".
    """

    phrase: str
    also: tuple[str, ...] = ()
    sounds_like: str = ""
    group: str = ""
    enabled: bool = True
    confirm: bool | None = None
    action: Action | None = None
    columns: tuple[tuple[str, str], ...] = ()
    plain: bool = False
    chain: bool | None = None
    line: int = field(default=0, compare=False)
    source: str = field(default="", compare=False, repr=False)  # As written in its file, comments included.

    def __post_init__(self) -> None:
        longest = max(map(len, (self.phrase, self.sounds_like, *self.also)))
        if longest > phrases.LONGEST:
            raise VoicecmdError(f"{self.place}a phrase holds at most {phrases.LONGEST} characters; found {longest}")

    @classmethod
    def of(cls, text: str, *, line: int = 0) -> "Command":
        """Make a command that says a text as it stands."""
        return cls(text, plain=syntax.has_marks(text), line=line)

    def place_in(self, phrasing: str, offset: int) -> str:
        """Return where a character of one of the phrasings stands, in the file if that can be told."""
        header = max(self.source.find("[[command]]"), 0)
        start = max(self.source.find(f"{quote}{phrasing}{quote}", header) for quote in "'\"")
        if start < 0 or not self.line:
            line = f"line {self.line}, " if self.line else ""
            return f"{line}character {offset + 1} of {phrasing!r}: "
        line_number = self.line + self.source.count("\n", header, start)
        column = start + 1 + offset - self.source.rfind("\n", 0, start)
        return f"line {line_number}, column {column}: "

    @property
    def place(self) -> str:
        """The start of a message about this command."""
        return f"line {self.line}: " if self.line else ""

    @property
    def phrasings(self) -> tuple[str, ...]:
        """Every spelling that is listened for."""
        return (self.sounds_like or self.phrase, *self.also)

    @property
    def wording(self) -> tuple[object, ...]:
        """All that decides what is said for this command. An approval covers it."""
        if not self.plain and any(map(syntax.has_brackets, (self.phrase, *self.phrasings))):
            return self.phrase, self.phrasings, "with alternatives"
        return self.phrase, self.phrasings


class Group(NamedTuple):
    """Commands that listen together: from the start if `active`, or while `program` has the focus."""

    action: Action | None = None
    confirm: bool | None = None
    program: str = ""
    active: bool = True
    chain: bool | None = None


class Layout(NamedTuple):
    """The roles of an imported table's columns, kept for the next import and for edits to its cells.

    Attributes:
        name: the column that names a row.
        key: the column that identifies a row; if empty, its name and details do.
        details: the columns that are said after the name, such as a strength.
        aliases: the columns that hold other names, such as a brand.
    """

    name: str = ""
    key: str = ""
    details: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


_NO_GROUP = Group()
_NO_LAYOUT = Layout()


@dataclass(frozen=True)
class Vocabulary:
    """Commands in one language. The entries of the lists named in `plain_lists` hold no syntax."""

    language: str
    commands: tuple[Command, ...] = ()
    lists: phrases.Lists = field(default_factory=dict)
    groups: Mapping[str, Group] = field(default_factory=dict)
    controls: Mapping[str, str] = field(default_factory=dict)  # The user's own phrases for sleep, wake and so on.
    action: Action = ()
    confirm: bool = False
    chain: bool = False
    plain_lists: tuple[str, ...] = ()
    layout: Layout = _NO_LAYOUT
    supplied_lists: phrases.Lists = field(default_factory=dict)  # Never saved.
    source: str = field(default="", compare=False, repr=False)  # Its file, but for the commands.

    def __post_init__(self) -> None:
        check_size(len(self.commands) + sum(map(len, self.lists.values())))

    @classmethod
    def of(cls, texts: Iterable[str], language: str) -> "Vocabulary":
        """Make a vocabulary of plain phrases, leaving out blanks and repeats."""
        lines = [(line, text) for line, text in enumerate(texts, 1) if text.strip()]
        check_size(len(lines))
        return cls(language, distinct(Command.of(phrases.tidy(text), line=line) for line, text in lines))

    def action_of(self, command: Command) -> Action:
        """Return a command's own action, or the one that it inherits."""
        inherited = self.groups.get(command.group, _NO_GROUP).action
        return next(action for action in (command.action, inherited, self.action) if action is not None)

    def confirms(self, command: Command) -> bool:
        """Tell whether a command always asks before it acts."""
        inherited = self.groups.get(command.group, _NO_GROUP).confirm
        return next(confirm for confirm in (command.confirm, inherited, self.confirm) if confirm is not None)

    @functools.cached_property
    def column_names(self) -> list[str]:
        """The names of the commands' columns, in the order in which they first appear."""
        return list(dict.fromkeys(name for command in self.commands for name, _ in command.columns))

    def missing_column(self, command: Command) -> str:
        """Return a column that a command's action needs and its row lacks, if there is one. It must then not act.

        An empty cell is lacking only where it would be a step's whole argument.
        """
        if not self.column_names:
            return ""
        cells = dict(command.columns)
        slots = {slot.name for text in command.phrasings if "{" in text for slot in syntax.slots_in(text)}
        for argument in (argument for step in self.action_of(command) for argument in step.arguments):
            for name in phrases.names(argument):
                is_column = name in self.column_names and name != "phrase" and name not in slots
                if is_column and not cells.get(name) and (name not in cells or argument == f"{{{name}}}"):
                    return name
        return ""

    def chains(self, command: Command) -> bool:
        """Tell whether a command may follow another, or be followed, in one breath."""
        inherited = self.groups.get(command.group, _NO_GROUP).chain
        return next(chain for chain in (command.chain, inherited, self.chain) if chain is not None)

    def grammar(self, command: Command) -> Node:
        """Return everything that may be said for a command. A mistake raises, with its line and column."""
        return grammar.choice(self._tree(command, phrasing) for phrasing in command.phrasings)

    def match(self, command: Command, said: str) -> Match | None:
        """Return what a text means as this command, whether it is in spoken words or as written."""
        found = None
        for phrasing in dict.fromkeys((*command.phrasings, command.phrase)):
            match = matching.match(self._tree(command, phrasing), said)
            if match is None:
                continue
            if not match.slots and self.is_fixed(command):
                match = match._replace(text=command.phrase)
            if command.also:
                match = match._replace(slots=_unsaid_slots(command) | dict(match.slots))
            if not match.partial:
                return match
            found = found or match
        return found

    def lookup(self, text: str) -> list[tuple[int, Match]]:
        """Return the commands that a text says, by index. Whole matches hide partial ones."""
        keys = (grammar.ANY_WORD, *phrases.words(text)[:1])
        indices = sorted({index for key in keys for index in self._by_first_word.get(key, ())})
        found = [(index, match) for index in indices if (match := self.match(self.commands[index], text))]
        return [(index, match) for index, match in found if not match.partial] or found

    def is_fixed(self, command: Command) -> bool:
        """Tell whether a command's phrase is one text, with no slots or alternatives."""
        return self.is_text(command, command.phrase)

    def example(self, command: Command) -> Match:
        """Return one way to say a command, as written, with its slots' values."""
        if self.is_fixed(command):
            return Match(command.phrase, {})
        text = grammar.example(self._tree(command, command.phrase))
        return self.match(command, text) or Match(text, {})

    def readings(self, command: Command, most: int) -> list[str]:
        """Return the first few ways to say a command, in words: of each phrasing's, the plainest first."""
        each = [grammar.readings(self._tree(command, phrasing)) for phrasing in command.phrasings]
        in_turn = itertools.chain.from_iterable(itertools.zip_longest(*each))
        return list(dict.fromkeys(itertools.islice(filter(None, in_turn), most)))

    def lists_used(self, command: Command) -> list[str]:
        """Return the names of the lists that a command draws on, those inside other lists included."""
        used: set[str] = set()
        unread = [command.phrase, *command.phrasings]
        while unread:
            for slot in syntax.slots_in(unread.pop()):
                if slot.list_name in self.lists and slot.list_name not in used:
                    used.add(slot.list_name)
                    unread += self._entries_with_slots[slot.list_name]
        return sorted(used)

    @functools.cached_property
    def supplied(self) -> list[str]:
        """The names of the built-in lists that the commands use."""
        texts = [text for command in self.commands for text in command.phrasings if "{" in text]
        texts += [text for slotted in self._entries_with_slots.values() for text in slotted]
        used = {slot.list_name for text in texts for slot in syntax.slots_in(text)}
        return [name for name in BUILT_IN_LISTS if name in used and name not in self.lists]

    def with_lists(self, supplied: phrases.Lists) -> "Vocabulary":
        """Return this vocabulary with entries for its built-in lists. They are plain text."""
        return dataclasses.replace(self, supplied_lists=supplied)

    @functools.cached_property
    def _entries_with_slots(self) -> dict[str, list[str]]:
        return {
            name: [] if name in self.plain_lists else [said for said in values if "{" in said]
            for name, values in self.lists.items()
        }

    @functools.cached_property
    def _trees(self) -> Trees:
        built_in = {name: self.supplied_lists.get(name, {}) for name in BUILT_IN_LISTS if name not in self.lists}
        return Trees(self.language, {**self.lists, **built_in}, (*self.plain_lists, *built_in))

    @functools.cached_property
    def _neighbours(self) -> entries.Neighbours:
        return entries.Neighbours(text for command in self.commands for text in command.phrasings)

    @functools.cached_property
    def _by_first_word(self) -> dict[str, list[int]]:
        indices = defaultdict(list)
        for index, command in enumerate(self.commands):
            with contextlib.suppress(VoicecmdError):  # A phrase with a mistake says nothing.
                trees = [self._tree(command, text) for text in {command.phrase, *command.phrasings}]
                for word in set().union(*map(grammar.first_words, trees)):
                    indices[word].append(index)
        return dict(indices)

    def is_text(self, command: Command, phrasing: str) -> bool:
        """Tell whether one of a command's phrasings is one text, with no slots or alternatives."""
        if not syntax.has_marks(phrasing):
            return True
        return command.plain and syntax.from_plain(phrasing, self.lists) == syntax.escape(phrasing)

    def _tree(self, command: Command, phrasing: str) -> Node:
        if self.is_text(command, phrasing):
            cells = [cell for _, cell in command.columns]
            return entries.entry(phrasing, self.language, self._neighbours, cells=cells, is_name=command.action is None)
        try:
            return self._trees.phrase(syntax.from_plain(phrasing, self.lists) if command.plain else phrasing)
        except syntax.PhraseError as error:
            place = command.place if command.plain else command.place_in(phrasing, error.offset)
            raise VoicecmdError(f"{place}{error}") from None


def _unsaid_slots(command: Command) -> dict[str, str]:
    """Return the values of a command's slots for when the phrasing that was said lacks them."""
    slots = [slot for text in command.phrasings if "{" in text and not command.plain for slot in syntax.slots_in(text)]
    return {slot.name: "" for slot in slots} | {slot.name: slot.default for slot in slots if slot.default}


def check_size(count: int) -> None:
    """Refuse a vocabulary of too many entries."""
    if count > MOST_ENTRIES:
        raise VoicecmdError(f"a vocabulary holds at most {MOST_ENTRIES:,} entries, those of its lists included")


def distinct(commands: Iterable[Command]) -> tuple[Command, ...]:
    """Keep the first command of each phrase in each group."""
    first: dict[tuple[str, str], Command] = {}
    for command in commands:
        if command.phrase:
            first.setdefault((phrases.key(command.phrase), command.group), command)
    return tuple(first.values())
