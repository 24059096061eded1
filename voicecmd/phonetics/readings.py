"""How a written phrase is said, as labels for the search.

A label is one of three things:
- a phone, by its index in PHONES;
- a pair of vowels, the fluent one and the spelled one. So молоко has one reading for fluent speech and for syllables;
- a guessed vowel or diphthong, in a name that eSpeak NG does not know. Any other vowel may stand for it, at a price.
"""

import difflib
import functools
import itertools
import re
from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.phonetics import dictionary, espeak, phones, scripts
from voicecmd.phonetics.phones import INDEX, PHONES, VOWELS, family

LABEL = np.uint16
_DIPHTHONGS = (("a", "j"), ("e", "j"), ("ɔ", "j"), ("a", "w"), ("o", "w"))
_SPELLED_PAIRS = list(itertools.product(VOWELS, VOWELS))
_GUESSED_PAIRS: list[tuple[str, str]] = [*((vowel, vowel) for vowel in VOWELS), *_DIPHTHONGS]
LABELS = [*((phone, phone) for phone in PHONES), *_SPELLED_PAIRS, *_GUESSED_PAIRS]  # The two phones that each accepts.
_PAIRS = {pair: label for label, pair in enumerate(_SPELLED_PAIRS, len(PHONES))}
_GUESSES = {pair: label for label, pair in enumerate(_GUESSED_PAIRS, len(PHONES) + len(_PAIRS))}
IS_VOWEL = np.array([fluent in VOWELS for fluent, _ in LABELS])
IS_GUESS = np.isin(np.arange(len(LABELS)), list(_GUESSES.values()))

# Languages whose unstressed vowels come back, when spoken by syllables, as they are spelled.
_SPELLED = {
    "ru": dict(zip("аяоёеэиыую", "aaooeeiɨuu", strict=True)),
    "be": dict(zip("аяоёеэіыую", "aaooeeiɨuu", strict=True)),
    "bg": dict(zip("аяоеиъую", "aaoeiəuu", strict=True)),
    "pt": dict(zip("aáàãâeéêiíoóôõuú", "aaaəəeɛeiioɔoouu", strict=True)),
    "ca": dict(zip("aàeèéiíïoòóuúü", "aaeɛeiiioɔouuu", strict=True)),
}
_UNSAID = re.compile(r"[\[\]{}<>_/\\|~*^\"`]")
_INNER_E = re.compile(r"(?<=[aeiouy][b-df-hj-np-tv-z])e(?=[b-df-hj-np-tvxz][a-z]*[aeiouy])")
# Sounds that the model, eSpeak NG and speakers do not all tell apart alike, and how much one counts for the other.
_ALIKE = {
    0.3: "e-ɛ o-ɔ a-ɑ i-ɪ u-ʊ ə-ʌ a-ʌ a-æ r-ɹ r-ʁ x-h ɪ-ɨ",
    0.05: "n-ŋ v-w ə-ɨ e-ɪ o-ʌ a-ə i-j u-w ɚ-ɹ",
}
_ALIKE_IN_ENGLISH = {0.2: "ɑ-ɔ ə-ʌ ə-ɪ a-ɑ", 0.05: "e-ɛ o-ɔ a-æ i-ɪ r-ɹ ɚ-ɹ ɚ-ə ɑ-ʌ"}
_OTHER_VOWEL = 0.3  # How much any vowel counts for a guessed one.
_CACHED = 250_000


class Reading(NamedTuple):
    """A text as eSpeak NG reads it. Both fields are arrays of LABEL, as bytes, which join and compare quickly."""

    labels: bytes
    vowels: bytes  # As from `vowel_key`, one per syllable.

    def phones(self) -> list[str]:
        """Return the fluent reading."""
        return [LABELS[label][0] for label in array("H", self.labels)]


class Word(NamedTuple):
    """One way to say a word."""

    text: str
    labels: bytes


def packed(labels: Iterable[int]) -> bytes:
    """Return labels as the bytes of an array of LABEL."""
    return array("H", labels).tobytes()


def vowel_key(vowel: str, *, soft: bool) -> int:
    """Number a vowel from 1, apart for when it follows [j] or a palatalised consonant, as я does."""
    return 2 * INDEX[vowel] - (0 if soft else 1)


def vowels_as_spelled(text: str, language: str, fluent: list[str]) -> list[str]:
    """Return a text's vowels as they are said by syllables, given how they are said fluently."""
    letters = _SPELLED.get(family(language), {})
    spelled = [letters[letter] for letter in text.lower() if letter in letters]
    return spelled if len(spelled) == len(fluent) else fluent


def _labels_by_word(text: str, language: str) -> list[list[int]]:
    """Return the labels of each word that eSpeak NG makes of a text: none if it has no sensible reading."""
    if scripts.fault(text, language):
        return []
    found = []
    for run, reader in scripts.runs(_UNSAID.sub(" ", text), language):
        said = [[sound.phone for sound in word] for word in phones.words(run, reader)]
        if family(reader) not in _SPELLED:
            found += [[INDEX[phone] for phone in word] for word in said]
            continue
        spelled = iter(vowels_as_spelled(run, reader, [phone for word in said for phone in word if phone in VOWELS]))
        for word in said:
            pairs = [(phone, next(spelled) if phone in VOWELS else phone) for phone in word]
            found.append([INDEX[fluent] if fluent == slow else _PAIRS[fluent, slow] for fluent, slow in pairs])
    return found


def joined(said: Iterable[bytes]) -> tuple[bytes, list[int]]:
    """Return words' labels in a row, and where each word ends. A consonant doubled across words counts once."""
    labels = array("H")
    ends = []
    for word in said:
        added = array("H", word)
        is_doubled = labels[-1:] == added[:1] and len(added) > 1 and not IS_VOWEL[added[0]]
        labels += added[1:] if is_doubled else added
        ends.append(len(labels))
    return labels.tobytes(), ends


@functools.lru_cache(maxsize=_CACHED)
def read(text: str, language: str) -> Reading:
    """Return a text's one likeliest reading; its labels are empty when nothing in it can be spoken."""
    labels, _ = joined(map(packed, _labels_by_word(text, language)))
    pairs = [LABELS[label] for label in array("H", labels)]
    vowels = [
        vowel_key(spelled, soft=before == "j")
        for (before, _), (_, spelled) in itertools.pairwise([("", ""), *pairs])
        if spelled in VOWELS
    ]
    return Reading(labels, packed(vowels))


def _shared_out(texts: Sequence[str], labels: list[int], language: str) -> list[list[int]]:
    """Divide a phrase's labels among its written words, where eSpeak NG has joined or split some."""
    alone = [array("H", read(text, language).labels).tolist() for text in texts]
    edits = difflib.SequenceMatcher(None, list(itertools.chain(*alone)), labels, autojunk=False).get_opcodes()
    ends = [
        next((min(new + end - old, new_end) for _, old, old_end, new, new_end in edits if end < old_end), len(labels))
        for end in itertools.accumulate(map(len, alone))
    ]
    return [labels[start:end] for start, end in itertools.pairwise([0, *ends])]


def _guessed(labels: Sequence[int]) -> bytes:
    """Loosen each vowel, and make each diphthong one label."""
    loose: list[int] = []
    for before, label in itertools.pairwise([0, *labels]):
        if (pair := (LABELS[before][0], LABELS[label][0])) in _DIPHTHONGS:
            loose[-1] = _GUESSES[pair]
        else:
            loose.append(_GUESSES.get(LABELS[label], label))
    return packed(loose)


def _english_readings(text: str, labels: list[int], language: str) -> list[bytes]:
    """Return eSpeak NG's reading and the dictionary's others or, for an unknown name, its guesses loosened."""
    spelling = text.strip(".,!?;:()" + espeak.LINK)
    if not spelling.isalpha() or spelling.isupper():
        return [packed(labels)]
    if (others := dictionary.other_readings(spelling)) is not None:
        return [packed(labels), *(packed(INDEX[phone] for phone in said) for said in others)]
    syllables = IS_VOWEL[labels].sum()
    if syllables < 2:
        return [packed(labels)]
    guesses = [_guessed(labels)]
    if (respelled := _INNER_E.sub("eh", spelling.lower())) != spelling.lower():
        said = " ".join(read(respelled, language).phones()).replace("e j", "ɛ").split()
        sounded = [INDEX[phone] for phone in said if phone != "h" or "h" in spelling]
        if IS_VOWEL[sounded].sum() > syllables:
            guesses.append(_guessed(sounded))
    return guesses


@functools.lru_cache(maxsize=_CACHED)
def words(text: str, language: str) -> tuple[tuple[Word, ...], ...]:
    """Return the readings of each word of a text, the likeliest first. Silent words go with their neighbours."""
    texts = text.split()
    by_word = _labels_by_word(text, language)
    if by_word and len(by_word) != len(texts):
        by_word = _shared_out(texts, list(itertools.chain(*by_word)), language)
    spoken: list[tuple[list[str], list[int]]] = []
    silent: list[str] = []
    for word, labels in zip(texts, by_word, strict=False):
        silent.append(word)
        if labels:
            spoken.append((silent, labels))
            silent = []
    if spoken:
        spoken[-1][0].extend(silent)
    found = []
    for parts, labels in spoken:
        written = " ".join(parts)
        said = _english_readings(written, labels, language) if family(language) == "en" else [packed(labels)]
        found.append(tuple(Word(written, reading) for reading in dict.fromkeys(said)))
    return tuple(found)


@functools.cache
def likeness(language: str) -> np.ndarray:
    """Return (PHONES, LABELS): how much hearing each phone counts for each label."""
    alike = np.eye(len(PHONES), dtype=np.float32)
    for weight, pairs in (_ALIKE_IN_ENGLISH if family(language) == "en" else _ALIKE).items():
        for one, other in (pair.split("-") for pair in pairs.split()):
            alike[INDEX[one], INDEX[other]] = weight
            alike[INDEX[other], INDEX[one]] = weight
    fluent, spelled = np.array([[INDEX[phone] for phone in pair] for pair in LABELS]).T
    counts = np.maximum(alike[:, fluent], alike[:, spelled])
    any_vowel = np.ix_([INDEX[phone] for phone in (*VOWELS, "j", "w")], list(_GUESSES.values()))
    counts[any_vowel] = np.maximum(counts[any_vowel], _OTHER_VOWEL)
    return counts
