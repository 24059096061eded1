"""What may be said, as a tree. Nodes are immutable and may be shared, so the tree is really a DAG.

`Words`, `Sequence`, `Choice` and `Repeat` say what is heard. Every other node is a `Wrapper`, which says what its
`item` means; a decoder looks straight through it.
"""

import collections.abc
import functools
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from voicecmd.phonetics.espeak import LINK
from voicecmd.vocabulary import phrases


@dataclass(frozen=True, slots=True)
class Words:
    """One word or several, ready for eSpeak NG."""

    text: str


@dataclass(frozen=True, slots=True, eq=False)
class Sequence:
    """Each item in turn. With no items, nothing is said."""

    items: tuple["Node", ...]


@dataclass(frozen=True, eq=False)
class Choice:
    """Any one of the options. With none, as for an empty list, nothing matches."""

    options: tuple["Node", ...]

    @functools.cached_property
    def by_first_word(self) -> Mapping[str, list[int]]:
        """The indices of the options that can begin with each of `first_words`."""
        indices = defaultdict(list)
        for index, option in enumerate(self.options):
            for word in first_words(option):
                indices[word].append(index)
        return dict(indices)


@dataclass(frozen=True, slots=True, eq=False)
class Repeat:
    """The item, once or more."""

    item: "Node"


@dataclass(frozen=True, slots=True, eq=False)
class Wrapper:
    """Sounds as its item does."""

    item: "Node"


@dataclass(frozen=True, slots=True, eq=False)
class Written(Wrapper):
    """The readings of a written `text`, such as "five milligrams" for `5 mg`."""

    text: str


@dataclass(frozen=True, slots=True, eq=False)
class Slot(Wrapper):
    """Gives a name to the values said inside it."""

    name: str


@dataclass(frozen=True, slots=True, eq=False)
class Defaults(Wrapper):
    """The values of the slots inside it that go unsaid."""

    values: Mapping[str, str]


@dataclass(frozen=True, slots=True, eq=False)
class Value(Wrapper):
    """A list's entry. It stands for `value` with its own slots filled in or, given None, for its words so filled."""

    value: str | None


@dataclass(frozen=True, slots=True, eq=False)
class Number(Wrapper):
    """One of `values`, which all have one sign. Its size is the sum of the numerals inside it."""

    values: range


@dataclass(frozen=True, slots=True, eq=False)
class Numeral(Wrapper):
    """A part of a number, such as its thousands. `amounts` gives the worth of each way to say it."""

    amounts: Mapping[tuple[str, ...], int]


@dataclass(frozen=True, slots=True, eq=False)
class Partial(Wrapper):
    """Marks a path that says only the start of an entry."""


Node = Words | Sequence | Choice | Repeat | Wrapper

NOTHING = Sequence(())
ANY_WORD = " "  # Among first words: the node may begin with digits, which no table lists.
NO_WORD = ""  # Among first words: the node may be left unsaid.


def sequence(items: Iterable[Node]) -> Node:
    """Return the items in turn, as the simplest node."""
    said = tuple(item for item in items if item is not NOTHING)
    if not said:
        return NOTHING
    return said[0] if len(said) == 1 else Sequence(said)


def choice(options: Iterable[Node]) -> Node:
    """Return any one of the options, as the simplest node."""
    distinct = tuple(dict.fromkeys(options))
    return distinct[0] if len(distinct) == 1 else Choice(distinct)


def optional(item: Node) -> Node:
    """Return the item or nothing."""
    return choice([item, NOTHING])


def first_words(node: Node) -> set[str]:
    """Return the words, as `phrases.words` gives them, that a text must begin with to match a node."""
    match node:
        case Words(text):
            return set(phrases.words(text)[:1] or [NO_WORD])
        case Sequence(items):
            found = {NO_WORD}
            for item in items:
                found = (found - {NO_WORD}) | first_words(item)
                if NO_WORD not in found:
                    break
            return found
        case Choice():
            return set(node.by_first_word)
        case Written(item, text):
            return first_words(item) | set(phrases.words(text)[:1])
        case Number():
            return {ANY_WORD}
    return first_words(node.item)


def can_be_empty(node: Node) -> bool:
    """Tell whether silence is one way to say the whole of a node."""
    match node:
        case Words():
            return False
        case Sequence(items):
            return all(map(can_be_empty, items))
        case Choice(options):
            return any(map(can_be_empty, options))
        case Slot() | Partial():
            return False
    return can_be_empty(node.item)


def example(node: Node) -> str:
    """Return the first way to say a node, as it is written."""
    match node:
        case Words(text) | Written(_, text):
            return text
        case Sequence(items):
            return " ".join(filter(None, map(example, items)))
        case Choice(options):
            return example(options[0]) if options else "…"
        case Number(_, values):
            return str(values[len(values) // 2])
    return example(node.item)


def readings(node: Node) -> Iterator[str]:
    """Yield the ways to say the whole of a node in words, the plainest first. A slot stands as `{name}`."""
    match node:
        case Words(text):
            yield text.replace(LINK, "")
        case Sequence(()):
            yield ""
        case Sequence((first, *rest)):
            for start in readings(first):
                yield from (f"{start} {end}".strip() for end in readings(Sequence(tuple(rest))))
        case Choice(options):
            yield from itertools.chain.from_iterable(map(readings, options))
        case Slot(_, name):
            yield f"{{{name}}}"
        case Partial():
            return
        case Wrapper(item) | Repeat(item):
            yield from readings(item)


def factored(readings: Iterable[collections.abc.Sequence[str]]) -> Node:
    """Return a small tree that says exactly these readings, each given as its words."""
    rows = list(dict.fromkeys(map(tuple, readings)))
    if () in rows:
        rows.remove(())
        return optional(factored(rows)) if rows else NOTHING
    if len(rows) == 1:
        return Words(" ".join(rows[0]))
    if len({row[-1] for row in rows}) == 1:
        return sequence([factored(row[:-1] for row in rows), Words(rows[0][-1])])

    endings_of = defaultdict(list)
    for first, *ending in rows:
        endings_of[first].append(tuple(ending))
    starts_of = defaultdict(list)  # Words that go on alike, such as twenty, thirty and forty.
    for first, endings in endings_of.items():
        starts_of[frozenset(endings)].append(first)

    options: list[Node] = []
    for starts in starts_of.values():
        head = choice(map(Words, starts))
        endings = endings_of[starts[0]]
        said = [ending for ending in endings if ending]
        others = [row for row in rows if row[0] not in starts]
        if len(said) > len(starts) and set(said) == set(others):  # "[two hundred] five": the endings also stand alone.
            with_ending = sequence([optional(head), factored(said)])
            return choice([with_ending, head]) if () in endings else with_ending
        options.append(sequence([head, factored(endings)]))
    return choice(options)
