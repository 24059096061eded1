"""Spoken forms: the ways in which people say a written text, word by word."""

import functools
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from voicecmd.phonetics import abbreviations, numbers, numerals, units
from voicecmd.phonetics.espeak import LINK
from voicecmd.phonetics.phones import family

# Python's \w leaves out combining marks, such as Devanagari's vowel signs, and takes in fractions such as ½.
_LETTER = r"(?:[^\W\d_¼-¾²³¹]|[\u0300-\u036f\u0483-\u0489\u0591-\u05c7\u064b-\u0670\u0900-\u0dff\u200c])"
_TOKEN = re.compile(
    rf"""(?P<number> (?:[1-9]\d{{0,2}}(?:[ ]\d{{3}})*[ ]000(?!\d) | \d+(?:[.,]\d+)* | (?<!\S)\.\d+ ) )
    | (?P<word> °[CF]\b | {_LETTER}(?:\.{_LETTER})+\.?(?!{_LETTER}) | {_LETTER}+(?:['’ʼ·-]{_LETTER}+)*\.? )
    | (?P<sign> \S )""",
    re.VERBOSE,
)
_ENDING = re.compile(rf"['’-]?{_LETTER}{{1,3}}(?!{_LETTER})")
_NOT_ORDINARY = re.compile(r"[^\w\s,'’!?-]|[\d_¼-¾²³¹]")
_VOWEL = re.compile("[aeiouyаеёиоуыэюяіїє]")
_LONGEST_SPELLED = 4  # A longer word in capitals is said as a word, if it has a vowel.
_READ_BY_ESPEAK = "&+@=%$€£№°"


class Segment(NamedTuple):
    """A word, a number or a sign, and its readings. An empty reading means that it may be left unsaid."""

    written: str
    readings: tuple[str, ...]
    is_unit: bool = False


def is_ordinary(text: str, language: str) -> bool:
    """Tell quickly that a text is said just as eSpeak NG reads it."""
    return not _NOT_ORDINARY.search(text) and all(_is_ordinary_word(word, language) for word in text.split())


@functools.lru_cache(maxsize=50_000)
def _is_ordinary_word(word: str, language: str) -> bool:
    word = word.strip(",!?")
    return _word(word, language, is_marked=False, is_first=False) == [word]


def segments(text: str, language: str, *, after_number: bool = False) -> list[Segment]:
    """Split a text into what is said. Punctuation and emoji are left out; `after_number` lets it begin with a unit."""
    return _Reader(text, language, after_number).read()


@functools.lru_cache(maxsize=20_000)
def _segment(written: str, readings: tuple[str, ...], *, is_unit: bool = False) -> Segment:
    return Segment(written, tuple(dict.fromkeys(" ".join(reading.split()) for reading in readings)), is_unit)


def _spelled(word: str) -> str:
    return ".".join(word.upper()) + "."


@functools.lru_cache(maxsize=20_000)
def _word(written: str, language: str, *, is_marked: bool, is_first: bool) -> Sequence[str]:
    """Return the readings of a word, which may end in a dot."""
    word = written.removesuffix(".")
    if "." in word:
        return [written]  # Initials, which eSpeak NG spells.
    readings = list(abbreviations.expansions(word, language, is_marked=is_marked or word != written))
    if not (is_first and len(word) == 1):
        readings += numerals.roman(word, language)
    if abbreviations.is_clitic(word, language):
        return [word.lower() + LINK, word]
    if len(word) == 1 or not word.isupper():
        unpronounceable = readings and len(word) > 1 and not _VOWEL.search(word.lower())
        return [*readings, _spelled(word)] if unpronounceable and word.isalpha() else [*readings, word]

    is_numeral = bool(numerals.roman(word, language))
    has_vowel = bool(_VOWEL.search(word.lower())) or not word.isascii()
    if has_vowel and not is_numeral:
        readings.append(word.lower())
    if len(word) <= (2 if is_numeral else _LONGEST_SPELLED) or not (has_vowel or is_numeral):
        readings.append(_spelled(word) if word.isalpha() else word)
    return readings


class _Reader:
    """Reads a text token by token. What a token means depends on its neighbours: `g` is grams only after a number."""

    def __init__(self, text: str, language: str, after_number: bool) -> None:
        self._text = text
        self._language = language
        self._at = 0
        self._segments: list[Segment] = []
        self._unit_may_follow = after_number
        self._has_number = bool(re.search(r"\d", text))

    def read(self) -> list[Segment]:
        while token := _TOKEN.search(self._text, self._at):
            self._at = token.end()
            unit_may_be_here = self._unit_may_follow
            self._unit_may_follow = False
            if unit_may_be_here and (names := self._unit_names(token[0])):
                self._unit(token[0], names)
            elif token["number"]:
                self._number(token[0])
            elif token["word"]:
                self._word(token[0], after_number=unit_may_be_here)
            else:
                self._sign(token)
        return self._segments

    def _add(self, written: str, readings: Iterable[str], *, is_unit: bool = False) -> None:
        self._segments.append(_segment(written, tuple(readings), is_unit=is_unit))

    def _unit_names(self, written: str) -> tuple[str, ...]:
        before = self._segments[-1].written if self._segments else ""
        return units.names(written, self._language, "1" if before == "/" else before)

    def _unit(self, written: str, names: tuple[str, ...]) -> None:
        symbol = written.removesuffix(".")
        # The letters may be no unit at all, as in "5 in 1" or "1905 г.", and people also say "em gee".
        as_letters = _word(written, self._language, is_marked=False, is_first=True) if symbol.isalpha() else []
        self._add(written, [*names, *as_letters], is_unit=True)

    def _number(self, written: str) -> None:
        ending = _ENDING.match(self._text, self._at) if written.isdecimal() else None
        if ending and (readings := numerals.with_ending(written, ending[0], self._language)):
            self._at = ending.end()
            self._add(written + ending[0], readings)
            return
        following = _TOKEN.search(self._text, self._at)
        is_quantity = bool(following and self._unit_names(following[0]) and following[0] != "г.")
        case = numbers.case_after(self._segments[-1].written, self._language) if self._segments else ""
        self._add(written, numerals.separated(written, self._language, case=case, is_quantity=is_quantity))
        self._unit_may_follow = True

    def _word(self, written: str, *, after_number: bool) -> None:
        if after_number and written in ("x", "X", "х") and re.match(r"\s*\d", self._text[self._at :]):
            self._add(written, [*abbreviations.sign("×", self._language), written])
        else:
            is_first = not self._segments
            self._add(written, _word(written, self._language, is_marked=self._has_number, is_first=is_first))

    def _sign(self, token: re.Match[str]) -> None:
        sign = token[0]
        amount = _TOKEN.match(self._text, self._at)
        before_number = amount is not None and bool(amount["number"])
        starts_word = not self._text[token.start() - 1 : token.start()].strip()
        if sign == "/" and self._segments and self._segments[-1].is_unit:
            self._add(sign, [units.per(self._language), *abbreviations.per(self._language), ""])
            self._unit_may_follow = True
        elif sign in "-−" and before_number and starts_word:
            self._add(sign, [numbers.minus(self._language)])
        elif amount and before_number and (names := abbreviations.currency(sign, self._language)):
            self._at = amount.end()
            self._add(amount[0], numerals.separated(amount[0], self._language, is_quantity=True))
            self._add(sign, names)
        elif sign == "%" and (names := self._unit_names(sign)):
            self._add(sign, names, is_unit=True)
        elif readings := abbreviations.sign(sign, self._language):
            self._add(sign, readings)
        elif sign in _READ_BY_ESPEAK or unicodedata.category(sign) == "No":
            self._add(sign, [sign])
        elif sign == "-" and token.start() and self._text[token.start() - 1].isdigit():
            self._unit_may_follow = True  # As in "5-mg".
            if before_number and family(self._language) == "en":
                self._add(sign, ["", "to", "dash"])
