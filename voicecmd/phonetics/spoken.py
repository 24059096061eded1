"""Spoken forms: the ways in which people say a written text."""

import re
from typing import NamedTuple

from voicecmd.phonetics import numbers, units


class Segment(NamedTuple):
    """A stretch of text and its readings. An empty reading means that it may be left unsaid."""

    written: str
    readings: tuple[str, ...]


def is_ordinary(text: str, language: str) -> bool:
    """Tell quickly that a text is said just as eSpeak NG reads it."""
    return not re.search(r"\d", text)


def segments(text: str, language: str, *, after_number: bool = False) -> list[Segment]:
    """Split a text into segments."""
    found = []
    for word in text.split():
        if word.isdecimal() and len(word) < 10:
            found.append(Segment(word, numbers.cardinals(int(word), language)))
        elif after_number and word.casefold() in units.names_by_symbol(language):
            found.append(Segment(word, units.names_by_symbol(language)[word.casefold()]))
        else:
            found.append(Segment(word, (word,)))
        after_number = word.isdecimal()
    return found
