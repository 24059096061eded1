"""Matching a text on a tree, to learn what it says: the written words, the slots' values and the numbers."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from voicecmd.vocabulary import grammar, phrases
from voicecmd.vocabulary.grammar import Node

_DIGITS = re.compile(r"-?[0-9]{1,9}")
_LONGEST_NUMERAL = 12  # In words.


class Match(NamedTuple):
    """What a text says. `partial` is true if it is only the start of an entry, and so must not act."""

    text: str
    slots: Mapping[str, str]
    partial: bool = False


@dataclass(frozen=True, slots=True)
class _Meaning:
    """What some consecutive words say."""

    written: tuple[str, ...] = ()
    filled: tuple[str, ...] = ()  # The written words, with each slot's value in place of its own.
    slots: tuple[tuple[str, str], ...] = ()
    value: str = ""  # For the slot around these words.
    amount: int = 0  # For the number around them.
    partial: bool = False

    def then(self, following: "_Meaning") -> "_Meaning":
        return _Meaning(
            self.written + following.written,
            self.filled + following.filled,
            self.slots + following.slots,
            self.value + following.value,
            self.amount + following.amount,
            self.partial or following.partial,
        )


_Ends = dict[int, _Meaning]  # By the index of the word after a match.


def match(tree: Node, text: str) -> Match | None:
    """Return what a text says, if the tree can say it. Of several ways, the earliest options count."""
    words = phrases.words(text)
    meaning = _Chart(words).ends(tree, 0).get(len(words))
    if meaning is None:
        return None
    return Match(" ".join(meaning.written), dict(meaning.slots), meaning.partial)


def _keep(ends: _Ends, end: int, meaning: _Meaning) -> None:
    if end not in ends or (ends[end].partial and not meaning.partial):
        ends[end] = meaning


class _Chart:
    """Matches each node at each word once, so that time never grows with the number of paths."""

    def __init__(self, words: tuple[str, ...]) -> None:
        self._words = words
        self._known: dict[tuple[Node, int], _Ends] = {}

    def ends(self, node: Node, start: int) -> _Ends:
        if (node, start) not in self._known:
            ends: _Ends = {}
            for end, meaning in self._matches(node, start):
                _keep(ends, end, meaning)
            self._known[node, start] = ends
        return self._known[node, start]

    def _matches(self, node: Node, start: int) -> Iterator[tuple[int, _Meaning]]:
        match node:
            case grammar.Words(text):
                yield from self._literal(text, start)
            case grammar.Sequence(items):
                reached = {start: _Meaning()}
                for item in items:
                    reached = self._extended(reached, item)
                yield from reached.items()
            case grammar.Choice(options):
                keys = (grammar.NO_WORD, grammar.ANY_WORD, *self._words[start : start + 1])
                for index in sorted({index for key in keys for index in node.by_first_word.get(key, ())}):
                    yield from self.ends(options[index], start).items()
            case grammar.Repeat(item):
                reached = self.ends(item, start)
                while reached:
                    yield from reached.items()
                    reached = {
                        end: meaning for end, meaning in self._extended(reached, item).items() if end > min(reached)
                    }
            case grammar.Numeral(_, amounts):
                for end in range(start + 1, min(start + _LONGEST_NUMERAL, len(self._words)) + 1):
                    if (amount := amounts.get(self._words[start:end])) is not None:
                        yield end, _Meaning(amount=amount)
            case grammar.Wrapper(item):
                yield from self._as_written(node, start)
                for end, meaning in self.ends(item, start).items():
                    yield end, _wrapped(node, meaning)

    def _literal(self, text: str, start: int) -> Iterator[tuple[int, _Meaning]]:
        words = phrases.words(text)
        if self._words[start : start + len(words)] == words:
            yield start + len(words), _Meaning(written=(text,), filled=(text,))

    def _as_written(self, node: grammar.Wrapper, start: int) -> Iterator[tuple[int, _Meaning]]:
        """Match what a user types in place of the spoken words: digits, or the entry as it is written."""
        if isinstance(node, grammar.Written):
            yield from self._literal(node.text, start)
        elif isinstance(node, grammar.Number) and start < len(self._words):
            word = self._words[start]
            if _DIGITS.fullmatch(word) and int(word) in node.values:
                yield start + 1, _number(int(word))

    def _extended(self, reached: _Ends, item: Node) -> _Ends:
        """Follow each match with an item. The longer match goes first: "twenty one" is 21 before it is 20 and 1."""
        extended: _Ends = {}
        for middle in sorted(reached, reverse=True):
            for end, meaning in self.ends(item, middle).items():
                _keep(extended, end, reached[middle].then(meaning))
        return extended


def _number(number: int) -> _Meaning:
    return _Meaning(written=(str(number),), value=str(number))


def _wrapped(node: grammar.Wrapper, inner: _Meaning) -> _Meaning:
    """Return what a wrapper makes of its item's meaning."""
    match node:
        case grammar.Written(_, text):
            return replace(inner, written=(text,), filled=(text,))
        case grammar.Slot(_, name):
            return replace(inner, filled=(inner.value,), slots=((name, inner.value),), value="")
        case grammar.Defaults(_, values):
            said = dict(inner.slots)
            unsaid = tuple((name, value) for name, value in values.items() if name not in said)
            return replace(inner, slots=inner.slots + unsaid)
        case grammar.Value(_, None):
            return replace(inner, slots=(), value=" ".join(filter(None, inner.filled)))
        case grammar.Value(_, str(value)):
            return replace(inner, slots=(), value=phrases.fill(value, dict(inner.slots)))
        case grammar.Number(_, values):
            return _number(-inner.amount if values[0] < 0 else inner.amount)
    return replace(inner, partial=True)
