"""A range of numbers as a small tree, built three digits at a time from the numbers' words."""

import functools
import re
from collections.abc import Mapping

from voicecmd.phonetics import numbers
from voicecmd.phonetics.phones import family
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.grammar import NOTHING, Node, Number, Numeral, Words, choice, factored, optional, sequence

_LARGEST_SCALE = 1_000_000
_YEARS = range(1100, 2200)
# As one word, "two hundred" and "a hundred" can share what follows them.
_WORD = re.compile(r"\S+ hundred|\S+")


@functools.lru_cache(maxsize=256)
def number_range(values: range, language: str, case: str = "") -> Node:
    """Return the ways to say each of some consecutive numbers, of up to nine digits. `case` is as for `cardinals`."""
    low, high = values[0], values[-1]
    options: list[Node] = []
    if high >= 0:
        from_zero = _span(max(low, 0), high, _LARGEST_SCALE, language, case)
        if low in _YEARS and high in _YEARS:
            from_zero = choice([from_zero, _numeral({year: numbers.years(year, language) for year in values})])
        options.append(Number(from_zero, range(max(low, 0), high + 1)))
    if low < 0:
        sizes = _span(-min(high, -1), -low, _LARGEST_SCALE, language, case)
        options.append(Number(sequence([Words(numbers.minus(language)), sizes]), range(low, min(high, -1) + 1)))
    return choice(options)


@functools.lru_cache(maxsize=256)
def _cardinals(amounts: range, language: str, case: str) -> Node:
    return _numeral({amount: numbers.cardinals(amount, language, case) for amount in amounts})


def _numeral(readings: Mapping[int, tuple[str, ...]]) -> Node:
    worth = {text: amount for amount, texts in readings.items() for text in texts}
    tree = factored(_WORD.findall(text) for text in worth)
    return Numeral(tree, {phrases.words(text): amount for text, amount in worth.items()})


def _span(low: int, high: int, scale: int, language: str, case: str) -> Node:
    """Return the numbers from `low` to `high`, which are below 1000 times `scale`."""
    if scale == 1:
        zero = [_cardinals(range(1), language, case)] if low == 0 else []
        rest = [_cardinals(range(max(low, 1), high + 1), language, case)] if high else []
        return choice(zero + rest)

    # 1500 to 4200 is 1000 with 500 to 999, then 2000 and 3000 with anything, then 4000 with up to 200.
    multiples_by_remainders: dict[tuple[int, int], list[int]] = {}
    for multiple in range(max(low // scale, 1) * scale, high + 1, scale):
        remainders = max(low - multiple, 0), min(high - multiple, scale - 1)
        multiples_by_remainders.setdefault(remainders, []).append(multiple)

    options = [_span(low, min(high, scale - 1), scale // 1000, language, case)] if low < scale else []
    for (least, most), multiples in multiples_by_remainders.items():
        head = _cardinals(range(multiples[0], multiples[-1] + 1, scale), language, case)
        options.append(sequence([head, _remainder(least, most, scale // 1000, language, case)]))
    return choice(options)


def _remainder(least: int, most: int, scale: int, language: str, case: str) -> Node:
    if most == 0:
        return NOTHING
    said = _span(max(least, 1), most, scale, language, case)
    if family(language) == "en":
        said = sequence([optional(Words("and")), said])
    return optional(said) if least == 0 else said
