"""Numbers as words, by CLDR's spelling rules. Where those do not serve, eSpeak NG is left to read the digits."""

import functools
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import TYPE_CHECKING

from voicecmd.phonetics.locales import cldr_code
from voicecmd.phonetics.phones import family

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

_SOFT_HYPHEN = "\xad"  # CLDR puts one between the parts of a compound, as in ein-und-zwanzig.
# eSpeak NG reads other scripts' digits better than their words, which may leave vowels or tones unwritten.
_ALPHABETS = ("LATIN", "CYRILLIC", "GREEK")
_CARDINALS = re.compile(r"spellout-(numbering|cardinal(-masculine|-feminine(-accusative)?|-neuter|-verbose)?)")
_ORDINALS = re.compile(r"spellout-ordinal(-masculine|-feminine|-neuter)?")
_GENITIVES = re.compile(r"spellout-cardinal-(masculine|feminine)-genitive")
_YEARS = re.compile(r"spellout-numbering-year")
_INFLECTED = re.compile(r"spellout-(ordinal-.*|cardinal-masculine-(genitive|ablative))")
_GENITIVE_AFTER = {
    "ru": ("до", "от", "из", "с", "со", "без", "для", "около", "после", "более", "менее", "больше", "меньше")
}
# What people say and CLDR does not list: the start of a number, and another way to say it.
_COLLOQUIAL = {
    "en": (("one hundred", "a hundred"), ("one thousand", "a thousand"), ("one million", "a million")),
    "ru": (("одна тысяча", "тысяча"), ("одну тысячу", "тысячу"), ("один миллион", "миллион")),
    "uk": (("одна тисяча", "тисяча"),),
}


@functools.cache
def _engine(language: str) -> "RbnfEngine | None":
    from unicode_rbnf import RbnfEngine

    if cldr_code(language) not in RbnfEngine.get_supported_languages():
        return None
    engine = RbnfEngine.for_language(cldr_code(language))
    script = unicodedata.name(engine.format_number(2).text[0]).split()[0]
    return engine if script in _ALPHABETS else None


@functools.cache
def _rulesets(language: str, kind: re.Pattern[str]) -> tuple[str, ...]:
    engine = _engine(language)
    return tuple(filter(kind.fullmatch, engine.rulesets)) if engine else ()


def _spellings(number: int | Decimal, language: str, kind: re.Pattern[str]) -> list[str]:
    """Return a number as each rule set of a kind spells it, with spaces between the parts of compounds."""
    engine = _engine(language)
    if engine is None:
        return []
    from unicode_rbnf.engine import RbnfError

    spellings = []
    for ruleset in _rulesets(language, kind):
        try:
            text = "".join(engine.iter_format_number(number, ruleset))
        except RbnfError:
            continue
        if not re.search(r"\d", text):
            spellings.append(" ".join(re.split(f"[-,\\s{_SOFT_HYPHEN}]+", text)).strip())
    return _distinct(spellings)


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def _in_digits(number: int) -> str:
    """Split the hundreds from the rest, so that numbers share their parts: 523 is `500 23`."""
    rest = number % 100
    return f"{number - rest} {rest}" if 100 < number < 1000 and rest else str(number)


def case_after(word: str, language: str) -> str:
    """Return `genitive` if a word puts the number after it in that case, as in "до пяти"; otherwise nothing."""
    return "genitive" if word.casefold() in _GENITIVE_AFTER.get(family(language), ()) else ""


@functools.lru_cache(maxsize=20_000)
def cardinals(number: int, language: str, case: str = "") -> tuple[str, ...]:
    """Return the ways to say a whole number from zero up, in each gender. The plainest comes first.

    With a `case` from `case_after`, that case's forms are added.
    """
    spellings = _spellings(number, language, _CARDINALS) or [_in_digits(number)]
    if case:
        spellings += _spellings(number, language, _GENITIVES)
    for formal, colloquial in _COLLOQUIAL.get(family(language), ()):
        spellings += [colloquial + text.removeprefix(formal) for text in spellings if text.startswith(formal)]
    return tuple(_distinct(spellings))


def ordinals(number: int, language: str) -> tuple[str, ...]:
    """Return `third` for 3, in each gender, or nothing where the language's rules have no ordinals."""
    return tuple(_spellings(number, language, _ORDINALS))


def inflections(number: int, language: str) -> tuple[str, ...]:
    """Return the inflected forms that digits with an ending, such as `5-го` or `2-х`, may stand for."""
    return tuple(_spellings(number, language, _INFLECTED))


def years(number: int, language: str) -> tuple[str, ...]:
    """Return the ways to say a number as a year, such as `nineteen seventy nine`."""
    spellings = _spellings(number, language, _YEARS)
    if family(language) == "ru":
        spellings = [text.removeprefix("одна ") for text in (*spellings, *ordinals(number, language)[:1])]
    if family(language) == "en" and 2000 < number < 2010:
        spellings.append(f"twenty oh {cardinals(number % 10, language)[0]}")
    return tuple(spellings)


def decimals(number: Decimal, language: str) -> tuple[str, ...]:
    """Return the formal ways to say a number with a fraction."""
    return tuple(_spellings(number, language, _CARDINALS))


def minus(language: str) -> str:
    """Return the word that goes before a number below zero."""
    for negative in _spellings(-5, language, _CARDINALS):
        return negative.removesuffix(cardinals(5, language)[0]).strip()
    return "minus"


@functools.cache
def decimal_point(language: str) -> str:
    """Return the word between the whole part and the fraction, or nothing if there is no single one."""
    five = cardinals(5, language)[0]
    for text in _spellings(Decimal("5.5"), language, _CARDINALS):
        if found := re.fullmatch(f"{five} (\\w+) {five}", text):
            return found[1]
    return ""


@functools.cache
def number_words(language: str) -> tuple[tuple[str, ...], ...]:
    """Return the words that numbers are made of. The forms of one word, such as один and одна, are one group."""
    groups: list[tuple[str, ...]] = []
    known = {"a", "and"} if family(language) == "en" else set()
    samples = [*range(100), *range(100, 1000, 100), 1000, 1_000_000]
    for number in samples:
        # Thousands take their form from the number before them.
        multiples = [number * times for times in (1, 2, 5)] if number >= 1000 else [number]
        texts = [text for multiple in multiples for text in cardinals(multiple, language, "genitive")]
        words = [word for text in texts for word in text.split()]
        if new := tuple(word for word in _distinct(words) if word not in known):
            groups.append(new)
            known.update(new)
    return tuple(groups)
