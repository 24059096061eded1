"""From eSpeak NG's language codes to CLDR's, whose data names numbers and units."""

from voicecmd.phonetics.phones import family

_CLDR_CODES = {"cmn": "zh", "hyw": "hy"}


def cldr_code(language: str) -> str:
    """Return `en` for `en-us`, and `zh` for `cmn`."""
    return _CLDR_CODES.get(family(language), family(language))
