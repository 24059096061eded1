"""Phrases and their slots: `volume {0..100}`, `open {app}`, `move {from:square} {to:square}`, `spell {letter+}`."""

import functools
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from voicecmd.errors import VoicecmdError
from voicecmd.phonetics.espeak import LINK

LONGEST = 200
WIDEST_RANGE = 10_000

Lists = Mapping[str, Mapping[str, str]]  # By name: what is said, and the value that it stands for.

_BRACES = re.compile(r"\{([^{}]*)\}")
_SLOT = re.compile(r"\s*(?:(\w+)\s*:\s*)?(?:(-?[0-9]{1,9})\s*\.\.\s*(-?[0-9]{1,9})|(\w+))\s*(\+?)\s*")
_WORD_BREAK = re.compile(r" |(?<=[^\W\d])-(?=[^\W\d])")
_PUNCTUATION = ",;:!?." + LINK
_INVISIBLE = dict.fromkeys([0x200B, 0xFEFF, 0xAD, 0x200E, 0x200F, *range(9), *range(14, 28)])


class Slot(NamedTuple):
    name: str
    values: Mapping[str, str]
    repeats: bool


def tidy(text: str) -> str:
    """Return text with composed accents, single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", text.translate(_INVISIBLE)).split())


@functools.lru_cache(maxsize=250_000)
def key(text: str) -> str:
    """Return what two spellings of one phrase have in common."""
    return tidy(text).casefold()


def words(text: str) -> tuple[str, ...]:
    """Return the words by which texts are matched, without punctuation. A hyphen between letters is a space."""
    pieces = _WORD_BREAK.split(key(text))
    return tuple(filter(None, (piece.rstrip(_PUNCTUATION) for piece in pieces))) or tuple(filter(None, pieces))


def _slot(inside: str, lists: Lists, taken: list[str]) -> Slot:
    if not (found := _SLOT.fullmatch(inside)):
        raise VoicecmdError(f"{{{inside}}} is neither a range such as {{0..100}} nor the name of a list")
    name, low, high, listed, repeats = found.groups()
    if listed and not lists.get(listed):
        raise VoicecmdError(f"there is no list named {listed!r}")
    if not listed and not 0 <= int(high) - int(low) < WIDEST_RANGE:
        raise VoicecmdError(f"a range rises, and holds at most {WIDEST_RANGE:,} numbers")
    values = lists[listed] if listed else {str(number): str(number) for number in range(int(low), int(high) + 1)}
    name = name or listed or "number"
    taken.append(name)
    return Slot(name + (str(taken.count(name)) if taken.count(name) > 1 else ""), values, bool(repeats))


def parse(phrase: str, lists: Lists) -> list[str | Slot]:
    """Return a phrase's words and slots, in order. A second slot named `number` becomes `number2`."""
    pieces, taken = _BRACES.split(phrase), list[str]()
    parts = [_slot(piece, lists, taken) if index % 2 else piece.strip() for index, piece in enumerate(pieces)]
    return [part for part in parts if part]


def match(parts: Sequence[str | Slot], text: str) -> dict[str, str] | None:
    """Return the slots' values if a text says this phrase."""
    words = key(text).split()
    reached: dict[int, dict[str, str]] = {0: {}}  # By the number of words used.
    for part in parts:
        slot = part if isinstance(part, Slot) else Slot("", {part: ""}, False)
        if not reached:
            return None
        values = {key(said): value for said, value in slot.values.items()}
        following: dict[int, dict[str, str]] = {}
        for start in range(len(words)):
            slots = reached.get(start, following.get(start) if slot.repeats else None)
            for end in range(start + 1, len(words) + 1):
                if slots is not None and (value := values.get(" ".join(words[start:end]))) is not None:
                    following.setdefault(
                        end, slots | {slot.name: slots.get(slot.name, "") + value} if slot.name else slots
                    )
        reached = following
    return reached.get(len(words))


def example(phrase: str, lists: Lists) -> tuple[str, dict[str, str]]:
    """Return a text that says a phrase, and its slots' values."""
    parts = parse(phrase, lists)
    text = " ".join(part if isinstance(part, str) else next(iter(part.values)) for part in parts)
    return text, match(parts, text) or {}


def fill(template: str, values: Mapping[str, str]) -> str:
    """Put values in place of their `{names}`, once. Other braces are ordinary text."""
    return _BRACES.sub(lambda found: values.get(found[1], found[0]), template)


def names(template: str) -> list[str]:
    return _BRACES.findall(template)
