"""The readings of numbers as they are written in text: 250, 2.5, 1,000, 007, 1979, 3rd, 80s, VIII."""

import functools
import re
from collections.abc import Sequence
from decimal import Decimal

from voicecmd.phonetics import numbers
from voicecmd.phonetics.locales import cldr_code
from voicecmd.phonetics.phones import family

_LONGEST = 9  # In digits. Longer numbers are codes, said digit by digit.
_YEARS = range(1100, 2100)
_ROMAN = re.compile(r"(?=.)(X{0,3}|XL)(IX|IV|V?I{0,3})")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50}
_HALF = {"en": "and a half", "ru": "с половиной", "uk": "з половиною"}


def whole(digits: str, language: str, *, case: str = "", is_quantity: bool = False) -> list[str]:
    """Return the readings of a run of digits. Before a unit it `is_quantity`, and so no year or code."""
    if len(digits) > _LONGEST or (len(digits) > 1 and int(digits[0]) == 0):
        return _digit_by_digit(digits, language)
    number = int(digits)
    readings = list(numbers.cardinals(number, language, case))
    if family(language) == "en" and 100 < number < 1000 and number % 100:
        readings += _english_hundreds(number)
    if family(language) == "en" and 1000 < number < 10_000 and number % 100 == 0:
        readings += numbers.years(number, language)  # Twenty-five hundred.
    if not is_quantity:
        if number in _YEARS:
            readings += numbers.years(number, language)
        if len(digits) > 2 and number % 100:
            readings += _digit_by_digit(digits, language)
    return readings


def _english_hundreds(number: int) -> list[str]:
    """Return "two fifty" for 250, and "one oh one" for 101."""
    hundreds, rest = divmod(number, 100)
    link = " oh " if rest < 10 else " "
    return [numbers.cardinals(hundreds, "en")[0] + link + numbers.cardinals(rest, "en")[0]]


def _digit_by_digit(digits: str, language: str) -> list[str]:
    plain = " ".join(numbers.cardinals(int(digit), language)[0] for digit in digits)
    if family(language) != "en":
        return [plain]
    with_oh = plain.replace("zero", "oh")
    return [plain, with_oh, with_oh.replace("oh oh", "double oh")]


@functools.cache
def _group_separator(language: str) -> str:
    import babel.numbers

    try:
        return babel.numbers.get_group_symbol(cldr_code(language))
    except (babel.UnknownLocaleError, ValueError):
        return ","


@functools.lru_cache(maxsize=20_000)
def separated(written: str, language: str, *, case: str = "", is_quantity: bool = False) -> Sequence[str]:
    """Return the readings of digits that may have points, commas or spaces among them."""
    text = written.replace(" ", "")
    if re.search(r"\D", text):
        group = re.escape(_group_separator(language))
        if re.fullmatch(rf"[1-9]\d{{0,2}}({group}\d{{3}})+([.,]\d+)?", text):
            text = re.sub(group, "", text)
    parts = re.split("[.,]", text)
    if len(parts) == 1:
        return whole(text, language, case=case, is_quantity=is_quantity or text != written)
    if len(parts) == 2:
        return _decimal(parts[0] or "0", parts[1], language) or [written]
    said = [whole(part, language)[0] for part in parts]  # A version or a date.
    return [" ".join(said), f" {numbers.decimal_point(language)} ".join(said)]


def _decimal(units: str, fraction: str, language: str) -> list[str]:
    if len(units) > _LONGEST or len(fraction) > _LONGEST:
        return []
    wholes = list(numbers.cardinals(int(units), language))
    fractions = _digit_by_digit(fraction, language)[:2]
    if 1 < len(fraction) <= 3 and int(fraction[0]):
        fractions.append(numbers.cardinals(int(fraction), language)[0])
    if (shortened := fraction.rstrip("0")) not in ("", fraction):
        fractions += _digit_by_digit(shortened, language)[:1]

    readings = list(numbers.decimals(Decimal(f"{int(units)}.{fraction}"), language))
    if family(language) == "ru":
        links = ["", "и", "точка", "запятая"]
        readings += [f"ноль целых {reading}" for reading in readings if int(units) == 0 and int(fraction)]
        readings += ["полтора", "полторы"] if (int(units), shortened) == (1, "5") else []
    else:
        links = list(filter(None, [numbers.decimal_point(language)]))
    if family(language) == "en" and int(units) == 0:
        wholes += ["", "oh", "nought"]
    readings += [f"{start} {link} {end}" for start in wholes for link in links for end in fractions]
    if shortened == "5" and int(units) and family(language) in _HALF:
        readings += [f"{start} {_HALF[family(language)]}" for start in wholes]
    return readings


def with_ending(digits: str, ending: str, language: str) -> list[str]:
    """Return the readings of `3rd`, `1er`, `2-й` or `80s`, or nothing if the letters are no such ending."""
    if len(digits) > _LONGEST:
        return []
    number = int(digits)
    if family(language) == "en" and ending in ("s", "'s", "’s") and number % 10 == 0 and number > 10:
        decades = numbers.years(number, language) if number in _YEARS else numbers.cardinals(number, language)
        return [re.sub("y$", "ie", decade) + "s" for decade in decades]
    if family(language) in ("ru", "uk") and ending.startswith("-"):
        return [form for form in numbers.inflections(number, language) if form.endswith(ending[1:].lower())]
    ordinal_endings = {"en": "st nd rd th", "fr": "er re e ème", "nl": "e de ste"}.get(family(language), "º ª")
    return list(numbers.ordinals(number, language)) if ending.lower() in ordinal_endings.split() else []


def roman(letters: str, language: str) -> list[str]:
    """Return "eight", "eighth" and "the eighth" for VIII, or nothing if the letters are no Roman numeral below 50."""
    if not _ROMAN.fullmatch(letters):
        return []
    worths = [_ROMAN_DIGITS[letter] for letter in letters]
    following = [*worths[1:], 0]
    number = sum(-worth if worth < after else worth for worth, after in zip(worths, following, strict=True))
    ordinals = numbers.ordinals(number, language)
    with_article = [f"the {ordinal}" for ordinal in ordinals if family(language) == "en"]
    return [*numbers.cardinals(number, language), *ordinals, *with_article]
