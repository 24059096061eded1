"""Each language's vowels, what prompts a speaker to say them, and how near they lie to each other."""

import functools
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from voicecmd.errors import VoicecmdError
from voicecmd.phonetics import phones, readings
from voicecmd.phonetics.phones import VOWELS, family

# On the IPA chart: openness, backness and rounding, in the order of VOWELS.
_CHART = np.array(
    [
        (0.0, 0.5, 1.1, 1.7, 2.4, 3.0, 3.0, 1.8, 1.2, 0.6, 0.0, 2.2, 1.5, 1.3, 0.4, 0.0, 1.3),
        (0.0, 0.3, 0.1, 0.2, 0.4, 1.1, 1.6, 2.0, 2.0, 1.7, 2.0, 1.3, 1.0, 1.1, 0.9, 0.3, 0.5),
        (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.6, 0.8, 0.6, 0.9, 0.0, 0.0, 0.5, 0.0, 0.9, 0.8),
    ]
).T
APART = np.linalg.norm(_CHART[:, None] - _CHART, axis=2)  # (VOWELS, VOWELS)
_NEAR_ENOUGH = 0.75  # On the chart, for one vowel to cover another.
_FALL_OFF = 2.5  # Of a stand-in's weight, for each unit that it lies beyond the nearest.
_OTHER_SOFTNESS = 0.6  # The weight of я for а, and the reverse.
_SEARCHED_WORDS = 500  # The shortest, for prompts.

# A letter to say, with a word that holds its sound; or, where spelling is no guide, the word to say.
_PROMPTS = {
    "en": "seat sit bait set sat spot thought boat foot boot but bird",
    "ru": "а:мак о:дом у:лук ы:сыр э:мэр и:кит я:мяч ё:мёд ю:люк е:лес",
    "uk": "а:мак о:ось у:лук и:син е:день і:кіт я:як ю:люк є:є ї:їж",
    "es": "a:pan e:pez i:mil o:sol u:luz",
    "it": "a:mare e:sera i:vino o:sole u:luna",
    "ro": "a:mac e:mere i:vin o:pom u:lup ă:măr î:în",
    "de": "a:Tag e:See i:Lied o:Boot u:Hut ä:Bär ö:Öl ü:Tür",
    "fr": "a:patte é:thé i:lit o:mot u:rue ou:loup feu",
}


class Prompt(NamedTuple):
    """A letter or word to say and, for a letter, a word that holds its sound."""

    text: str
    example: str = ""


def _first_word(text: str, language: str) -> list[phones.Sound]:
    return next(iter(phones.words(text.lower(), language)), [])


def key_of(text: str, language: str) -> int:
    """Return the vowel that a letter or key word stands for, numbered as by `readings.vowel_key`."""
    sounds = _first_word(text, language)
    if len(text) == 1 and any(sound.phone not in (*VOWELS, "j", "w") for sound in sounds):
        # That was the letter's name, such as "e accent aigu". After a consonant, a vowel gives its sound.
        bare_letter = unicodedata.normalize("NFD", text.lower())[0]
        sounds = _first_word("t" + text, language) if bare_letter in "aeiouy" else []
    places = [place for place, sound in enumerate(sounds) if sound.phone in VOWELS]
    if not places:
        raise VoicecmdError(f"{text!r} is neither a vowel of {language} nor a word with one.")
    place = next((place for place in places if sounds[place].stressed), places[0])
    vowel = sounds[place].phone
    if len(text) == 1:  # As the vocabulary's syllables are read.
        vowel = readings.vowels_as_spelled(text, language, [vowel])[0]
    return readings.vowel_key(vowel, soft=place > 0 and sounds[place - 1].phone == "j")


def phone_of(key: int) -> str:
    """Return the one of VOWELS that a key stands for."""
    return VOWELS[(key - 1) // 2]


def prompts(language: str, phrases: Iterable[str] = ()) -> list[Prompt]:
    """Return what to ask a speaker for. Without a table, that is the vowel letters and short words of some phrases."""
    if family(language) in _PROMPTS:
        return [Prompt(*entry.split(":")) for entry in _PROMPTS[family(language)].split()]
    distinct = {word for phrase in phrases for word in phrase.lower().split() if word.isalpha()}
    words = sorted(distinct, key=len)[:_SEARCHED_WORDS]
    letters = sorted(set("".join(words))) or list("aeiou")
    found: dict[str, Prompt] = {}
    for text in letters + words:
        reading = readings.read(text, language)
        keys = np.frombuffer(reading.vowels, readings.LABEL)
        if len(keys) != 1:
            continue
        phone = phone_of(int(keys[0]))
        if len(text) > 1:
            found.setdefault(phone, Prompt(text))
        elif len(reading.phones()) == 1:
            example = next((word for word in words if text in word and word != text), "")
            found.setdefault(phone, Prompt(text, example))
    return list(found.values())


@functools.cache
def stand_ins(enrolled: tuple[int, ...]) -> np.ndarray:
    """Return (enrolled, keys + 1): how well each enrolled vowel speaks for each vowel of a command, from 0 to 1."""
    wanted_vowels, wanted_softness = np.divmod(np.arange(2 * len(VOWELS)), 2)
    own_vowels, own_softness = np.divmod(np.array(enrolled)[:, None] - 1, 2)
    apart = APART[own_vowels, wanted_vowels]
    beyond_nearest = apart - apart.min(axis=0)
    weights = np.exp(-((_FALL_OFF * beyond_nearest) ** 2))
    weights *= np.where(own_softness == wanted_softness, 1, _OTHER_SOFTNESS)
    return np.pad(weights / weights.max(axis=0), ((0, 0), (1, 0)))  # Keys count from 1.


@functools.cache
def covered(enrolled: tuple[int, ...]) -> np.ndarray:
    """Return, for each of VOWELS, whether something near enough to it was enrolled."""
    own_vowels = (np.array(enrolled, int) - 1) // 2
    return (APART[own_vowels] < _NEAR_ENOUGH).any(axis=0)
