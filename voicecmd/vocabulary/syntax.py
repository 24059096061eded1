"""The syntax of phrases: `(start|stop) [the] music`, `light[s]`, `open {app}`, `scroll [{times:1..10=1}]`."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Container
from typing import NamedTuple, Protocol

from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import grammar, phrases
from voicecmd.vocabulary.grammar import Node

_MARKS = re.compile(r"[()\[\]{}|\\]")
_BRACKETS = re.compile(r"[()\[\]|\\]")
_CLOSING = {"(": ")", "[": "]"}
_SLOT = re.compile(
    r"""\s* (?: (?P<name>\w+) \s*:\s* )?
    (?: (?P<low>-?[0-9]{1,9}) \s*\.\.\s* (?P<high>-?[0-9]{1,9}) | (?P<list>\w+) )
    \s* (?P<repeats>\+?) \s* (?: =(?P<default>.*) )?""",
    re.VERBOSE,
)
_LETTER = r"[^\s()\[\]{}|\\]"
_INNER_GROUP = rf"\((?:{_LETTER}|\|)+\)|\[(?:{_LETTER}|\|)+\]"
# A word with a choice inside it, as in light[s] or (un)lock.
_FORKED_WORD = re.compile(rf"(?=(?:{_INNER_GROUP})*\w){_LETTER}*(?:(?:{_INNER_GROUP}){_LETTER}*)+")
_PLAIN_WORD = re.compile(rf"(?:{_LETTER}|\\.)+")
_MOST_FORKS = 32


class PhraseError(VoicecmdError):
    """A mistake at `offset`, counted in characters from the start of a phrase."""

    def __init__(self, problem: str, offset: int) -> None:
        super().__init__(problem)
        self.offset = offset


class Leaves(Protocol):
    """Makes the nodes that depend on a vocabulary's language and lists."""

    def text(self, text: str, *, after_number: bool = False) -> Node: ...

    def numbers(self, values: range, *, before: str) -> Node: ...

    def listed(self, name: str) -> Node: ...


class SlotSyntax(NamedTuple):
    """What stands between a slot's braces. It has either `numbers` or a `list_name`."""

    name: str
    numbers: range | None
    list_name: str
    repeats: bool
    default: str | None


def has_marks(text: str) -> bool:
    """Tell whether a text holds any character that the syntax gives a meaning to."""
    return bool(_MARKS.search(text))


def has_brackets(text: str) -> bool:
    """Tell whether a text holds any such character other than braces."""
    return bool(_BRACKETS.search(text))


def escape(text: str) -> str:
    """Return the phrase that says a text as it stands."""
    return _MARKS.sub(r"\\\g<0>", text)


def slot_syntax(inside: str) -> SlotSyntax | None:
    """Read what stands between braces, if it has the form of a slot."""
    found = _SLOT.fullmatch(inside)
    if not found:
        return None
    numbers = None if found["list"] else range(int(found["low"]), int(found["high"]) + 1)
    name = found["name"] or found["list"] or "number"
    return SlotSyntax(name, numbers, found["list"] or "", bool(found["repeats"]), found["default"])


def slots_in(phrase: str) -> list[SlotSyntax]:
    """Return a phrase's slots, without parsing the rest of it."""
    return [slot for inside in phrases.names(phrase) if (slot := slot_syntax(inside))]


def from_plain(text: str, lists: Container[str]) -> str:
    """Return the phrase for a plain text, in which only a range or a known list in braces is syntax."""
    pieces = phrases.BRACES.split(text)
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            pieces[index] = escape(piece)
        elif (slot := slot_syntax(piece)) and (slot.numbers is not None or slot.list_name in lists):
            pieces[index] = f"{{{piece}}}"
        else:
            pieces[index] = escape(f"{{{piece}}}")
    return "".join(pieces)


def parse(phrase: str, leaves: Leaves) -> Node:
    """Return a phrase's tree, or raise PhraseError."""
    return _Parser(phrase, leaves).parse()


def is_well_formed(phrase: str) -> bool:
    """Tell whether a phrase's brackets and slots are in order, whichever lists there may be."""
    try:
        parse(phrase, _AnyLeaves())
    except PhraseError:
        return False
    return True


def split_phrasings(text: str) -> tuple[str, ...]:
    """Split a text at the bars that stand outside brackets."""
    pieces = [""]
    depth = 0
    for token in re.findall(r"\\.|.", text):
        if token in _CLOSING:
            depth += 1
        elif token in _CLOSING.values():
            depth = max(depth - 1, 0)
        if token == "|" and not depth:
            pieces.append("")
        else:
            pieces[-1] += token
    return tuple(filter(None, map(phrases.tidy, pieces)))


class _AnyLeaves:
    def text(self, text: str, *, after_number: bool = False) -> Node:
        return grammar.Words(text)

    def numbers(self, values: range, *, before: str) -> Node:
        return grammar.Words(str(values[0]))

    def listed(self, name: str) -> Node:
        return grammar.Words(name)


class _Parser:
    """Recursive descent over one phrase."""

    def __init__(self, phrase: str, leaves: Leaves) -> None:
        self._phrase = phrase
        self._leaves = leaves
        self._at = 0
        self._depth = 0
        self._names: Counter[str] = Counter()  # Of the slots on the way here: a second `number` is `number2`.
        self._defaults: dict[str, str] = {}
        self._after_number = False

    def parse(self) -> Node:
        tree = self._alternatives()
        if mark := self._next():
            raise PhraseError(f"nothing opens this {mark}", self._at)
        if grammar.can_be_empty(tree):
            raise PhraseError("a phrase needs a word that is not optional", 0)
        return grammar.Defaults(tree, self._defaults) if self._defaults else tree

    def _next(self) -> str:
        """Pass over spaces, and return the next character, or nothing at the end."""
        while self._phrase[self._at : self._at + 1].isspace():
            self._at += 1
        return self._phrase[self._at : self._at + 1]

    def _alternatives(self) -> Node:
        names_before = self._names
        number_before = self._after_number
        names_after: Counter[str] = Counter()
        options = []
        while True:
            self._names = names_before.copy()
            self._after_number = number_before
            options.append(self._sequence())
            names_after |= self._names
            if self._next() != "|":
                break
            self._at += 1
        self._names = names_after
        return grammar.choice(options)

    def _sequence(self) -> Node:
        items = []
        while (mark := self._next()) not in ("", "|", ")", "]", "}"):
            if mark == "{":
                items.append(self._slot())
            elif forks := self._forked_word():
                items.append(grammar.choice(map(self._leaves.text, forks)))
                self._after_number = False
            elif mark in _CLOSING:
                items.append(self._group())
            else:
                items.append(self._text())
        if not items and (self._next() or not self._depth):
            raise PhraseError("words are missing here; to make something optional, put it in [ ]", self._at)
        return grammar.sequence(items)

    def _group(self) -> Node:
        start = self._at
        opening = self._phrase[start]
        self._at += 1
        self._depth += 1
        inside = self._alternatives()
        if self._next() != _CLOSING[opening]:
            raise PhraseError(f"this {opening} is never closed", start)
        self._at += 1
        self._depth -= 1
        return grammar.optional(inside) if opening == "[" else inside

    def _forked_word(self) -> list[str]:
        """Take a word with choices inside it, if one comes next, and return its spellings."""
        found = _FORKED_WORD.match(self._phrase, self._at)
        if not found:
            return []
        parts = []
        for piece in re.split(f"({_INNER_GROUP})", found[0]):
            if piece.startswith("["):
                parts.append(["", *piece[1:-1].split("|")])
            elif piece.startswith("("):
                parts.append(piece[1:-1].split("|"))
            else:
                parts.append([piece])
        if math.prod(map(len, parts)) > _MOST_FORKS:
            raise PhraseError(f"one word has at most {_MOST_FORKS} spellings; put spaces between its parts", self._at)
        self._at = found.end()
        return ["".join(spelling) for spelling in itertools.product(*parts)]

    def _text(self) -> Node:
        words = []
        while self._next() and not _FORKED_WORD.match(self._phrase, self._at):
            found = _PLAIN_WORD.match(self._phrase, self._at)
            if not found:
                break
            words.append(re.sub(r"\\(.)", r"\1", found[0]))
            self._at = found.end()
        if not words:
            raise PhraseError("a backslash needs a character after it", self._at)
        node = self._leaves.text(" ".join(words), after_number=self._after_number)
        self._after_number = False
        return node

    def _slot(self) -> Node:
        start = self._at
        found = phrases.BRACES.match(self._phrase, start)
        if not found:
            raise PhraseError("this { is never closed", start)
        slot = slot_syntax(found[1])
        if slot is None:
            raise PhraseError(f"{found[0]} is neither a range such as {{0..100}} nor the name of a list", start)
        if slot.numbers is not None and not slot.numbers:
            raise PhraseError("a range goes from the lower number to the higher", start)
        before = "".join(re.findall(r"\w+", self._phrase[:start])[-1:])
        try:
            if slot.numbers:
                values = self._leaves.numbers(slot.numbers, before=before)
            else:
                values = self._leaves.listed(slot.list_name)
        except VoicecmdError as error:
            raise PhraseError(str(error), start) from None
        self._at = found.end()
        self._after_number = slot.numbers is not None

        self._names[slot.name] += 1
        count = self._names[slot.name]
        name = slot.name if count == 1 else f"{slot.name}{count}"
        if slot.default is not None:
            self._defaults[name] = slot.default
        elif self._depth or "|" in self._phrase:
            self._defaults.setdefault(name, "")
        node = grammar.Slot(grammar.Repeat(values) if slot.repeats else values, name)
        return grammar.optional(node) if slot.default is not None and not self._depth else node
