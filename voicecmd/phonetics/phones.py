"""One set of phones for every language, and the way from eSpeak NG's IPA to it.

Diphthongs are a vowel and a glide, and palatalised consonants a consonant and `j`, so that languages share them.
Length, tone and aspiration are dropped.
"""

import functools
import re
import unicodedata
from typing import NamedTuple

from voicecmd.phonetics import espeak

VOWELS = ("i", "ɪ", "e", "ɛ", "æ", "a", "ɑ", "ɔ", "o", "ʊ", "u", "ʌ", "ə", "ɚ", "ɨ", "y", "ø")
CONSONANTS = (
    *("p", "b", "t", "d", "k", "g", "f", "v", "θ", "ð", "s", "z", "ʃ", "ʒ", "x", "h"),
    *("m", "n", "ŋ", "l", "r", "ɹ", "ʁ", "j", "w", "tʃ", "dʒ", "ts"),
)
BLANK = 0
PHONES = ("-", *VOWELS, *CONSONANTS)  # In the order of the acoustic models' outputs; the first is no phone.
INDEX = {phone: index for index, phone in enumerate(PHONES)}


def _table(rules: str) -> dict[str, tuple[str, ...]]:
    """Read rules such as `ɲ>n+j`, where commas separate sounds with the same outcome."""
    table = {}
    for rule in rules.split():
        sounds, outcome = rule.split(">")
        for sound in sounds.split(","):
            table[sound] = tuple(filter(None, outcome.split("+")))
    return table


_COMMON = {phone: (phone,) for phone in PHONES[1:]} | _table(
    "ɐ,ɑ,A>a ɒ>ɔ ᵻ>ɪ ɜ,ɘ,ɤ>ə ɝ>ɚ ɯ>ɨ ʉ,ᵿ>u ʏ>y œ,ɶ,ɵ,ɞ>ø ɡ,ɢ,ɠ>g q>k c>k+j ɟ,ʄ>g+j ʈ>t ɖ,ɗ>d ɓ>b ɸ>f β,ʋ>v "
    "ʂ,ɕ,S,ɧ>ʃ ʐ,ʑ,Z>ʒ tʂ,tɕ,tS,ʈʂ>tʃ dʐ,dʑ,dZ,ɖʐ>dʒ χ,ç,X>x ɣ,ʀ>ʁ ħ,ɦ>h ɱ>m ɳ>n ɴ,N,\u0303>ŋ ɲ>n+j "
    "ɭ,ɫ,ɮ>l ʎ>l+j ɬ>x+l ɾ,ɽ,ɺ>r ɻ>ɹ ʝ,ʲ,ɥ>j ʍ,ɰ>w"
)
_IBERIAN = "β>b ɣ>g ð>d"
_BY_LANGUAGE = {
    "en": "ɑ,ɒ>ɑ ɐ>ə ɾ,ʔ>t ɜ>ɚ r>ɹ a>æ aɪ>a+j aʊ>a+w əʊ>o+w oɹ>ɔ+ɹ iə>i+ə n\u0329>ə+n",
    "ru": "y>ɨ ɵ>o ɪ>i ɕ>ʃ+j tʃʲ>tʃ ʲɪ>j+i",
    "uk": "β>v",
    "es": _IBERIAN,
    "ca": _IBERIAN + " ɐ>ə",
    "eu": _IBERIAN,
    "pt": "ɐ,æ>ə y>i",
    "it": "ɪ>i ʊ>u",
    "sw": "ɟ>dʒ",
    "hi": "c>tʃ ɟ>dʒ",
    "pa": "c>tʃ ɟ>dʒ",
    "de": "ɐ>ə",
}
_GLIDES = {"i": "j", "ɪ": "j", "ɨ": "j", "y": "j", "u": "w", "ʊ": "w"}
_LANGUAGE_SWITCH = re.compile(r"\([a-z-]+\)")


class Sound(NamedTuple):
    """One of PHONES, and whether it is a vowel with the main stress."""

    phone: str
    stressed: bool = False


def family(language: str) -> str:
    """Return `en` for `en-us`."""
    return language.split("-")[0]


@functools.cache
def _rules(language: str) -> tuple[dict[str, tuple[str, ...]], re.Pattern[str]]:
    """Return the phones of each IPA symbol in a language, and a pattern that finds the longest symbols."""
    table = _COMMON | _table(_BY_LANGUAGE.get(family(language), ""))
    if family(language) == "en" and language != "en-us":
        table |= _table("ɜ>ə ɒ>ɔ")
    table = {unicodedata.normalize("NFD", sound): phones for sound, phones in table.items()}
    longest_first = sorted(table, key=len, reverse=True)
    return table, re.compile("|".join(longest_first))


@functools.cache
def _sounds(symbol: str, language: str) -> tuple[Sound, ...]:
    """Return the sounds of one of eSpeak NG's phonemes. A second vowel in it becomes a glide."""
    table, pattern = _rules(language)
    plain = unicodedata.normalize("NFD", symbol).replace("\u0361", "").replace("ː", "")
    phones = [phone for part in pattern.findall(plain) for phone in table[part]]
    sounds: list[Sound] = []
    for phone in phones:
        after_vowel = bool(sounds) and sounds[-1].phone in VOWELS and sounds[-1].phone != phone
        heard = _GLIDES.get(phone, phone) if after_vowel else phone
        stressed = heard in VOWELS and "ˈ" in symbol and not after_vowel
        sounds.append(Sound(heard, stressed))
    return tuple(sounds)


def words(text: str, language: str) -> list[list[Sound]]:
    """Return the sounds of each spoken word of a text. A doubled sound counts once."""
    spoken = []
    for word in _LANGUAGE_SWITCH.sub("", espeak.ipa(text, language)).split():
        sounds: list[Sound] = []
        for symbol in word.split(espeak.SEPARATOR):
            for sound in _sounds(symbol, language):
                if not sounds or sounds[-1].phone != sound.phone:
                    sounds.append(sound)
        if sounds:
            spoken.append(sounds)
    return spoken
