"""Units of measure: their symbols as written, and their names as said, from CLDR."""

import functools
import re

from voicecmd.phonetics.locales import cldr_code
from voicecmd.phonetics.phones import family

# CLDR's name for each unit, and the symbols that lists use in any language. CLDR adds each language's own.
_SYMBOLS = {
    "mass-microgram": "mcg μg ug",
    "mass-milligram": "mg",
    "mass-gram": "g gm",
    "mass-kilogram": "kg",
    "mass-ounce": "oz",
    "mass-pound": "lb lbs",
    "volume-milliliter": "ml",
    "volume-centiliter": "cl",
    "volume-liter": "l",
    "concentr-percent": "%",
    "length-millimeter": "mm",
    "length-centimeter": "cm",
    "length-meter": "m",
    "length-kilometer": "km",
    "length-inch": 'in " ″',
    "length-foot": "ft",
    "duration-second": "s sec",
    "duration-minute": "min",
    "duration-hour": "h hr hrs",
    "electric-volt": "v",
    "power-watt": "w",
    "power-kilowatt": "kw",
    "frequency-hertz": "hz",
    "digital-megabyte": "mb",
    "digital-gigabyte": "gb",
    "digital-terabyte": "tb",
    "angle-degree": "°",
    "temperature-celsius": "°c",
    "temperature-fahrenheit": "°f",
}
# The units of medicine that CLDR lacks.
_MEDICAL = {
    "en": {
        "iu": ("international units", "units", "unit"),
        "u": ("units", "unit"),
        "mmol": ("millimoles", "millimole"),
        "meq": ("milliequivalents", "milliequivalent"),
    },
    "ru": {
        "ме": ("международных единиц", "единиц", "единицы", "единица"),
        "ед": ("единиц", "единицы", "единица"),
        "ммоль": ("миллимоль", "миллимоля", "миллимолей"),
    },
}
# Forms that people say beside CLDR's.
_COLLOQUIAL = {"en": {"ml": ("mils", "mil"), "kg": ("kilos", "kilo")}}
_PLURAL_SAMPLES = (5, 2, 1)  # Between them, these call for every plural form of most languages.


def _forms(unit: str, language: str, length: str, first: int) -> tuple[str, ...]:
    """Return a unit's plural forms, `long` or `short`, or nothing where CLDR lacks the language."""
    import babel
    import babel.units

    try:
        texts = [
            babel.units.format_unit(amount, unit, length, locale=cldr_code(language))  # type: ignore[arg-type]
            for amount in (first, *_PLURAL_SAMPLES)
        ]
    except (babel.UnknownLocaleError, ValueError):
        return ()
    return tuple(dict.fromkeys(" ".join(re.sub(r"\d", "", text).split()) for text in texts if unit not in text))


@functools.lru_cache(maxsize=20_000)
def names(symbol: str, language: str, amount: str = "") -> tuple[str, ...]:
    """Return the spoken names of a unit's symbol, if it is one. The form that agrees with `amount` comes first."""
    return _names_by_symbol(language, _sample_like(amount, language)).get(symbol.casefold().removesuffix("."), ())


def _sample_like(amount: str, language: str) -> int:
    """Return the sample that takes the same plural form as an amount in digits."""
    if not amount.isdecimal():
        return _PLURAL_SAMPLES[0]
    return _sample_like_number(int(amount[-3:]) + (1000 if len(amount) > 3 else 0), language)


@functools.cache
def _sample_like_number(amount: int, language: str) -> int:
    import babel

    try:
        category = babel.Locale.parse(cldr_code(language)).plural_form
    except (babel.UnknownLocaleError, ValueError):
        return _PLURAL_SAMPLES[0]
    return next((sample for sample in _PLURAL_SAMPLES if category(sample) == category(amount)), _PLURAL_SAMPLES[0])


@functools.cache
def _names_by_symbol(language: str, sample: int = _PLURAL_SAMPLES[0]) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for unit, symbols in _SYMBOLS.items():
        common = symbols.split()
        spoken = tuple(name for name in _forms(unit, language, "long", sample) if name.casefold() not in common)
        if not spoken:
            continue
        spoken += _COLLOQUIAL.get(family(language), {}).get(common[0], ())
        own = [symbol.casefold().rstrip(".") for symbol in _forms(unit, language, "short", sample)]
        for symbol in common + own:
            found.setdefault(symbol, spoken)
    return found | _MEDICAL.get(family(language), {})


@functools.cache
def per(language: str) -> str:
    """Return the word for the stroke in `mg/mL`, or nothing where CLDR has none."""
    import babel
    import babel.units

    try:
        text = babel.units.format_compound_unit("", "@", "", "@", length="long", locale=cldr_code(language))
    except (babel.UnknownLocaleError, ValueError):
        return ""
    return " ".join(re.findall(r"[^\W\d]+", text or ""))


@functools.cache
def unit_words(language: str) -> tuple[tuple[str, ...], ...]:
    """Return the units' names of one word. The forms of one name, such as milligram and milligrams, are one group."""
    groups: list[tuple[str, ...]] = []
    known: set[str] = set()
    for forms in _names_by_symbol(language).values():
        if new := tuple(name for name in forms if " " not in name and name not in known):
            groups.append(new)
            known.update(new)
    return tuple(groups)
