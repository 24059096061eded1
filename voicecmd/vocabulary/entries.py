"""The tree of a written text, such as a title or a medicine's name: its spoken forms, and where it may be cut short."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from voicecmd.phonetics import spoken
from voicecmd.phonetics.spoken import Segment
from voicecmd.vocabulary import grammar, phrases
from voicecmd.vocabulary.grammar import NOTHING, Node

_BRACKETED = re.compile(r"(\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\})")
_CUT_SHORT = grammar.Partial(NOTHING)
# In letters. A shorter first word is more likely to be talk than the start of a name.
_SHORTEST_BEFORE_QUANTITY = 5
_SHORTEST_SHARED = 8


class Neighbours:
    """What the other entries of a vocabulary say."""

    def __init__(self, texts: Iterable[str]) -> None:
        keys = {phrases.key(text) for text in texts}
        self._entries = {_outline(key) for key in keys}
        self._first_words = Counter(key.partition(" ")[0] for key in keys)

    def has(self, text: str) -> bool:
        """Tell whether a text is a whole entry."""
        return _outline(phrases.key(text)) in self._entries

    def share(self, first_word: str) -> bool:
        """Tell whether several entries begin with a word."""
        return self._first_words[phrases.key(first_word)] > 1


class _Aside(NamedTuple):
    """A bracketed part of an entry, which may be left unsaid."""

    written: str
    segments: tuple[Segment, ...]
    is_unit: bool = False


def _outline(key: str) -> str:
    return key.replace(" ", "").replace(",", "")


@functools.lru_cache(maxsize=20_000)
def _node(segment: Segment | _Aside) -> Node:
    if isinstance(segment, _Aside):
        return grammar.optional(_joined(map(_node, segment.segments)))
    if segment.readings == (segment.written,):
        return grammar.Words(segment.written)
    return grammar.Written(grammar.factored(reading.split() for reading in segment.readings), segment.written)


def _joined(nodes: Iterable[Node]) -> Node:
    """Return nodes in turn, with neighbouring words as one text, since eSpeak NG reads words by their context."""
    items: list[Node] = []
    for node in nodes:
        if isinstance(node, grammar.Words) and items and isinstance(items[-1], grammar.Words):
            items[-1] = grammar.Words(f"{items[-1].text} {node.text}")
        else:
            items.append(node)
    return grammar.sequence(items)


def _whole(text: str, tree: Node) -> Node:
    """Let a tree match its written text too. One with nothing to say keeps the text, to be reported or taught."""
    if grammar.can_be_empty(tree):
        return grammar.Words(text)
    return tree if tree == grammar.Words(text) else grammar.Written(tree, text)


def readings(text: str, language: str, *, after_number: bool = False) -> Node:
    """Return the ways to say a text. `after_number` lets it begin with a unit."""
    if not after_number and spoken.is_ordinary(text, language):
        return grammar.Words(text)
    tree = _joined(map(_node, spoken.segments(text, language, after_number=after_number)))
    return _whole(text, tree)


def entry(
    text: str, language: str, neighbours: Neighbours, *, cells: Sequence[str] = (), is_name: bool = False
) -> Node:
    """Return the ways to say a whole entry, with its bracketed parts left out or its end cut off.

    Args:
        cells: the entry's row in a table. It may be cut short after a cell that it begins with.
        is_name: it stands in a list of names, and so may be cut short after a long first word that others share.
    """
    first_word = text.partition(" ")[0]
    is_shared = is_name and " " in text and len(first_word) >= _SHORTEST_SHARED and neighbours.share(first_word)
    name = next((cell for cell in cells if cell and text.startswith(f"{cell} ")), "")
    if not (is_shared or name) and spoken.is_ordinary(text, language):
        return grammar.Words(text)

    segments = _segments(text, language, neighbours)
    cuts = [len(segments), _cut_before_quantity(segments)]
    cuts += [1] if is_shared else []
    cuts += [1 if name.isalpha() else len(_segments(name, language, neighbours))] if name else []
    return _whole(text, _cut_from(max(min(cuts), 1), segments, neighbours))


def _segments(text: str, language: str, neighbours: Neighbours) -> list[Segment | _Aside]:
    """Split an entry into segments. A bracketed part is one aside, unless the entry needs it to stand apart."""
    pieces = _BRACKETED.split(text)
    outside = " ".join(pieces[::2])
    if len(pieces) == 1 or not re.search(r"\w", outside) or neighbours.has(outside):
        return list(spoken.segments(text, language))
    found: list[Segment | _Aside] = []
    for index, piece in enumerate(pieces):
        segments = spoken.segments(piece, language)
        found += [_Aside(piece, tuple(segments))] if index % 2 else segments
    return found


def _cut_before_quantity(segments: Sequence[Segment | _Aside]) -> int:
    """Return how many segments of "Cefixime Tablet 100 mg" make the shortest start that names it."""
    for index, segment in enumerate(segments):
        if segment.is_unit and index > 1:
            return 1 if len(segments[0].written) >= _SHORTEST_BEFORE_QUANTITY else index - 1
    return len(segments)


def _cut_from(first_cut: int, segments: Sequence[Segment | _Aside], neighbours: Neighbours) -> Node:
    """Return the segments in turn. The speaker may stop after `first_cut` or more, unless that is another entry."""
    starts = list(itertools.accumulate(segment.written for segment in segments))
    rest: Node = NOTHING
    for index in reversed(range(first_cut, len(segments))):
        rest = grammar.sequence([_node(segments[index]), rest])
        may_be_unsaid = grammar.can_be_empty(rest) or grammar.can_be_empty(_node(segments[index - 1]))
        if not (may_be_unsaid or neighbours.has(starts[index - 1])):
            rest = grammar.choice([rest, _CUT_SHORT])
    return _joined([*map(_node, segments[:first_cut]), rest])
