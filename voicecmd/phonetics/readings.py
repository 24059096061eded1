"""How a written phrase is said, fluently or by syllables, as labels for the search.

A label is a phone's index in PHONES or, past those, a pair of vowels: the fluent one and the spelled one. So молоко
has one reading, whose first two vowels may each be heard reduced or as [o].
"""

import functools
import itertools
import re
import unicodedata
from array import array
from typing import NamedTuple

import numpy as np

from voicecmd.phonetics import phones
from voicecmd.phonetics.phones import INDEX, PHONES, VOWELS, family

_PAIRS = {pair: len(PHONES) + index for index, pair in enumerate(itertools.product(VOWELS, repeat=2))}
LABELS = [(phone, phone) for phone in PHONES] + list(_PAIRS)

# Languages whose unstressed vowels come back, when spoken by syllables, as they are spelled.
_SPELLED = {
    "ru": dict(zip("аяоёеэиыую", "aaooeeiɨuu", strict=True)),
    "be": dict(zip("аяоёеэіыую", "aaooeeiɨuu", strict=True)),
    "bg": dict(zip("аяоеиъую", "aaoeiəuu", strict=True)),
    "pt": dict(zip("aáàãâeéêiíoóôõuú", "aaaəəeɛeiioɔoouu", strict=True)),
    "ca": dict(zip("aàeèéiíïoòóuúü", "aaeɛeiiioɔouuu", strict=True)),
}
# Who reads a word in a script that is not the language's own.
_READERS = {"LATIN": "en-us", "CYRILLIC": "ru", "GREEK": "el", "ARABIC": "ar", "HEBREW": "he", "CJK": "cmn"}
_OWN_SCRIPT = {
    code: script
    for script, codes in {
        "CYRILLIC": "ru uk be bg mk sr kk ky tt ba cv nog",
        "GREEK": "el grc",
        "ARABIC": "ar fa ur sd ug",
        "HEBREW": "he",
        "CJK": "cmn yue hak ja",
    }.items()
    for code in codes.split()
}
_UNSAID = re.compile(r"[\[\]{}<>_/\\|~*^\"`]")
# Sounds that the model, eSpeak NG and speakers do not all tell apart alike, and how much one counts for the other.
_ALIKE = {
    0.3: "e-ɛ o-ɔ a-ɑ i-ɪ u-ʊ ə-ʌ a-ʌ a-æ r-ɹ r-ʁ x-h ɪ-ɨ",
    0.05: "n-ŋ v-w ə-ɨ e-ɪ o-ʌ a-ə i-j u-w ɚ-ɹ",
}
_ALIKE_IN_ENGLISH = {0.2: "ɑ-ɔ ə-ʌ ə-ɪ a-ɑ", 0.05: "e-ɛ o-ɔ a-æ i-ɪ r-ɹ ɚ-ɹ ɚ-ə ɑ-ʌ"}


class Reading(NamedTuple):
    labels: bytes  # Both are arrays of 16-bit numbers, which join quickly.
    vowels: bytes  # As from `vowel_key`, one per syllable.

    def phones(self) -> list[str]:
        """Return the fluent reading."""
        return [LABELS[label][0] for label in array("H", self.labels)]


def vowel_key(vowel: str, *, soft: bool) -> int:
    """Number a vowel from 1, apart for when it follows [j] or a palatalised consonant, as я does."""
    return 2 * INDEX[vowel] - 1 + soft


def _runs(text: str, language: str) -> list[tuple[str, str]]:
    """Split a text where its script changes, and give each run a language that can read it."""
    own = _OWN_SCRIPT.get(family(language), "LATIN")
    runs, reader = [["", language]], language
    for letter in text:
        if letter.isalpha():
            script = unicodedata.name(letter, "?").split()[0]
            reader = language if script == own else _READERS.get(script, language)
        elif letter.isdigit():
            reader = language
        if reader != runs[-1][1]:
            runs.append(["", reader])
        runs[-1][0] += letter
    return [(run, reader) for run, reader in runs if run]


def vowels_as_spelled(text: str, language: str, fluent: list[str]) -> list[str]:
    letters = _SPELLED.get(family(language), {})
    spelled = [letters[letter] for letter in text.lower() if letter in letters]
    return spelled if len(spelled) == len(fluent) else fluent


@functools.lru_cache(maxsize=250_000)
def read(text: str, language: str) -> Reading:
    """Return a text's reading; its labels are empty when nothing in it can be spoken."""
    labels, vowels, previous = array("H"), array("H"), ""
    for run, reader in _runs(_UNSAID.sub(" ", text), language):
        said = [sound.phone for word in phones.words(run, reader) for sound in word]
        spelled = iter(vowels_as_spelled(run, reader, [phone for phone in said if phone in VOWELS]))
        for phone in said:
            if phone in VOWELS:
                vowel = next(spelled)
                vowels.append(vowel_key(vowel, soft=previous == "j"))
                labels.append(INDEX[phone] if vowel == phone else _PAIRS[phone, vowel])
            elif phone != previous:
                labels.append(INDEX[phone])
            previous = phone
    return Reading(labels.tobytes(), vowels.tobytes())


@functools.cache
def likeness(language: str) -> np.ndarray:
    """Return (PHONES, LABELS): how much hearing each phone counts for each label."""
    alike = np.eye(len(PHONES), dtype=np.float32)
    for weight, pairs in (_ALIKE_IN_ENGLISH if family(language) == "en" else _ALIKE).items():
        for a, b in (pair.split("-") for pair in pairs.split()):
            alike[INDEX[a], INDEX[b]] = alike[INDEX[b], INDEX[a]] = weight
    return np.maximum(*(alike[:, [INDEX[pair[side]] for pair in LABELS]] for side in (0, 1)))
