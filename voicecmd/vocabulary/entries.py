"""The tree of a written text, such as a title or a medicine's name, with its spoken forms."""

import functools

from voicecmd.phonetics import spoken
from voicecmd.vocabulary import grammar
from voicecmd.vocabulary.grammar import Node


@functools.lru_cache(maxsize=20_000)
def _segment(segment: spoken.Segment) -> Node:
    if segment.readings == (segment.written,):
        return grammar.Words(segment.written)
    return grammar.Written(grammar.factored(reading.split() for reading in segment.readings), segment.written)


def readings(text: str, language: str, *, after_number: bool = False) -> Node:
    """Return the ways to say a text. `after_number` lets it begin with a unit."""
    if not after_number and spoken.is_ordinary(text, language):
        return grammar.Words(text)
    tree = grammar.sequence(map(_segment, spoken.segments(text, language, after_number=after_number)))
    return grammar.Written(tree, text)
