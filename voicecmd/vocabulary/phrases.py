"""Phrases as texts: tidying and comparing them, and filling in `{names}`."""

import functools
import re
import unicodedata
from collections.abc import Mapping

from voicecmd.phonetics.espeak import LINK

LONGEST = 200

Lists = Mapping[str, Mapping[str, str]]  # By name: what is said, and the value that it stands for.

BRACES = re.compile(r"\{([^{}]*)\}")
_WORD_BREAK = re.compile(r" |(?<=[^\W\d])-(?=[^\W\d])")
_PUNCTUATION = ",;:!?." + LINK
_INVISIBLE = re.compile("[\u200b\ufeff\xad\u200e\u200f\x00-\x08\x0e-\x1b]")


def tidy(text: str) -> str:
    """Return text with composed accents, single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


@functools.lru_cache(maxsize=50_000)
def key(text: str) -> str:
    """Return what two spellings of one phrase have in common."""
    return tidy(text).casefold()


def words(text: str) -> tuple[str, ...]:
    """Return the words by which texts are matched, without punctuation. A hyphen between letters is a space."""
    pieces = [piece for piece in _WORD_BREAK.split(key(text)) if piece]
    stripped = [word for piece in pieces if (word := piece.rstrip(_PUNCTUATION))]
    return tuple(stripped or pieces)


def fill(template: str, values: Mapping[str, str]) -> str:
    """Put values in place of their `{names}`, once. Other braces are ordinary text."""
    return BRACES.sub(lambda found: values.get(found[1], found[0]), template)


def names(template: str) -> list[str]:
    """Return what stands between each pair of braces."""
    return BRACES.findall(template)
