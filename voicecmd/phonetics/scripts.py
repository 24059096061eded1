"""Which of eSpeak NG's languages reads each script, and whether its reading of a text makes sense."""

import functools
import re
import unicodedata

from voicecmd.phonetics import espeak
from voicecmd.phonetics.phones import family

# The languages that read a script, by its first word in Unicode's names. The first reads it for all others.
_READERS = {
    "CYRILLIC": "ru uk be bg mk sr kk ky tt ba cv nog",
    "GREEK": "el grc",
    "ARABIC": "ar fa ur sd ug",
    "CJK": "cmn yue hak zh",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "HANGUL": "ko",
    "DEVANAGARI": "hi mr ne",
    "BENGALI": "bn as bpy",
    "GURMUKHI": "pa",
    "GUJARATI": "gu",
    "ORIYA": "or",
    "TAMIL": "ta",
    "TELUGU": "te",
    "KANNADA": "kn",
    "MALAYALAM": "ml",
    "SINHALA": "si",
    "GEORGIAN": "ka",
    "ARMENIAN": "hy hyw",
    "ETHIOPIC": "am ti",
    "SHAVIAN": "en-shaw",
}
_NOT_LATIN = {code for codes in _READERS.values() for code in codes.split()}
_ALSO_LATIN = ("sr", "fa-latn", "cmn-latn-pinyin", "hak")
# eSpeak NG reads what it does not know by its name in English, such as "Chinese letter" or "letter 1C6".
_NAMED_LETTER = re.compile(r"\(en\)|[lɭ][ˈˌ]?[eɛ][tɾ][əɚ]")
_SCRIPT_LETTER = re.compile(r"[^\W\d_a-zA-Z]")


@functools.cache
def _script(character: str) -> str:
    """Return a letter's script, or nothing for a character that belongs with its neighbours."""
    if unicodedata.category(character) not in ("Lu", "Ll", "Lt", "Lo") or character in "ªºµ":
        return ""
    return unicodedata.name(unicodedata.normalize("NFKC", character)[0], "?").split()[0]


@functools.cache
def _reader(script: str, language: str) -> str:
    """Return the language that reads a script inside a text of `language`, or nothing if none can."""
    own = family(language)
    if script == "LATIN":
        return language if own not in _NOT_LATIN or own in _ALSO_LATIN or language in _ALSO_LATIN else "en-us"
    if script == "CJK" and own in ("ja", "ko"):  # Mandarin's readings are not theirs.
        return ""
    readers = _READERS.get(script, "").split()
    if own in readers:
        return language
    return readers[0] if readers else ""


def runs(text: str, language: str) -> list[tuple[str, str]]:
    """Split a text where its script changes, and give each run the language that reads it."""
    if text.isascii() and _reader("LATIN", language) == language:
        return [(text, language)]
    found: list[tuple[str, str]] = []
    reader = language
    for character in text:
        if script := _script(character):
            reader = _reader(script, language) or language
        elif character.isdigit():
            reader = language
        if found and found[-1][1] == reader:
            found[-1] = found[-1][0] + character, reader
        else:
            found.append((character, reader))
    return found


def _is_named(text: str, reader: str) -> bool:
    """Tell whether eSpeak NG reads out the name or code of some letter in a text of one script."""
    found = _NAMED_LETTER.findall(espeak.ipa(text, reader).replace(espeak.SEPARATOR, ""))
    is_latin = any(_script(letter) == "LATIN" for letter in text)
    return any(mark != "(en)" or not is_latin for mark in found)  # Foreign words in Latin letters are read as English.


_is_named_alone = functools.cache(_is_named)


def _is_unknown(letter: str, text: str, language: str) -> bool:
    if not (script := _script(letter)):
        return False
    if not (reader := _reader(script, language)):
        return True
    # Some letters have no sound alone, but do in a word.
    words = (word for word in re.findall(r"[^\s\d]+", text) if letter in word)
    return _is_named_alone(letter, reader) and any(_is_named(word, reader) for word in words)


def fault(text: str, language: str) -> str:
    """Return why a text has no sensible reading in a language, or nothing if it has one."""
    if not espeak.can_read(language):
        return f"eSpeak NG cannot read the language {language}; teach {text!r} by voice"
    unknown = [letter for letter in dict.fromkeys(_SCRIPT_LETTER.findall(text)) if _is_unknown(letter, text, language)]
    if not unknown:
        return ""
    advice = "spell it in kana" if family(language) == "ja" else "spell it as it sounds"
    return f"{text!r} has no reading for {' '.join(unknown)}; {advice}, or teach it"
