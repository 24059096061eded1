"""What a profile's recordings tell about their speaker: vowels, and takes."""

import functools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.acoustic import model
from voicecmd.acoustic.model import DELAY_STEPS, STEP_FRAMES
from voicecmd.decoding import search
from voicecmd.dsp import syllables
from voicecmd.dsp.frames import Audio
from voicecmd.matching import takes
from voicecmd.matching.takes import Takes
from voicecmd.matching.vowels import FrontEnd, Reference, SpeakerVowels, nucleus_of
from voicecmd.phonetics import readings, vowels
from voicecmd.phonetics.phones import PHONES, VOWELS
from voicecmd.profile.store import VOWEL, Recording
from voicecmd.vocabulary import phrases

_AS_SPELLED = -1.0  # The mean log ratio, per step, of a text's phones to the best, for speech that sounds like it.
_CLEAR_STEPS = 3  # A shorter vowel is unstressed, and coloured by its neighbours.
_REFERENCES_PER_VOWEL = 8
_CACHED = 4000


class Take(NamedTuple):
    key: str
    features: np.ndarray
    speech: bool  # If not, its features are those of `takes.sound_features`.
    spans: np.ndarray | None = None  # The phones that the model hears in it, if it sounds as it is spelled.
    references: Sequence[Reference] = ()


def _copy(audio: Audio) -> Audio:
    """Let go of the recording that this was cut from."""
    return Audio(audio.samples.copy(), audio.power.copy())


@functools.lru_cache(maxsize=_CACHED)
def vowel_of(recording: Recording, language: str) -> Reference | None:
    nucleus = nucleus_of(Audio.of(recording.samples))
    return nucleus and Reference(vowels.key_of(recording.text, language), recording.text, _copy(nucleus))


def _spoken_vowels(audio: Audio, spans: np.ndarray, labels: np.ndarray, language: str) -> list[Reference]:
    """Return the clear vowels of speech whose steps have these labels."""
    phones = (spans * (readings.likeness(language).T[labels] == 1)).argmax(axis=1)
    edges = np.flatnonzero(np.diff(phones, prepend=-1, append=-1))
    found = []
    for start, stop in zip(edges - DELAY_STEPS, edges[1:] - DELAY_STEPS, strict=False):
        if (
            (phone := PHONES[phones[start + DELAY_STEPS]]) in VOWELS
            and stop - start >= _CLEAR_STEPS
            and 0 <= start < stop <= len(audio.power) // STEP_FRAMES
        ):
            trim = STEP_FRAMES * (stop - start) // 5
            nucleus = audio.cut(slice(STEP_FRAMES * start + trim, STEP_FRAMES * stop - trim))
            found.append(Reference(readings.vowel_key(phone, soft=False), phone, _copy(nucleus)))
    return found


@functools.lru_cache(maxsize=_CACHED)
def take_of(recording: Recording, language: str) -> Take:
    key, audio = phrases.key(recording.text), syllables.trimmed(Audio.of(recording.samples))
    sound = takes.sound_features(audio.power)
    # The model has its say on a sound a little after it.
    power = np.concatenate(
        [audio.power, np.tile(syllables.room(audio.power), (4 * STEP_FRAMES + -len(audio.power) % STEP_FRAMES, 1))]
    )
    heard = model.PhoneModel(language).step(power)
    features = takes.speech_features(power, heard)
    if len(features) < max(2, len(sound) / 3) or takes.is_tone(audio.power):
        return Take(key, sound, False)
    if not (chain := readings.read(recording.text, language).labels):
        return Take(key, features, True)
    scores = model.label_scores(heard.spans, language, model.SPAN_FLOOR)
    _, labels = search.trace((search.Part([chain]),), scores)
    if (scores[np.arange(len(labels)), labels] - scores.max(axis=1)).sum() <= _AS_SPELLED * len(features):
        return Take(key, features, True)
    return Take(key, features, True, heard.spans, _spoken_vowels(audio, heard.spans, labels, language))


def _enrolled(recordings: Iterable[Recording], language: str) -> list[Reference]:
    return [found for r in recordings if r.kind == VOWEL and (found := vowel_of(r, language))]


def enrolled_vowels(recordings: Iterable[Recording], language: str, front_end: FrontEnd) -> SpeakerVowels | None:
    references = _enrolled(recordings, language)
    return SpeakerVowels(references, front_end) if references else None


def bank(taught: Iterable[Take], *, speech: bool) -> Takes | None:
    chosen = [(take.key, take.features) for take in taught if take.speech == speech and len(take.features)]
    return Takes(chosen) if chosen else None


class Speaker(NamedTuple):
    vowels: SpeakerVowels | None  # The enrolled ones, and those of takes that sound as they are spelled.
    speech: Takes | None
    sounds: Takes | None
    as_spelled: dict[str, list[np.ndarray]]  # For each taught text, the spans of the takes that sound like it.

    def has_taught(self, key: str) -> bool:
        return key in self.as_spelled

    def is_told_apart(self, key: str, rival: bytes, language: str) -> bool:
        """Say whether, in its last few takes, the model prefers a taught text to a rival's labels."""
        chains = [readings.read(key, language).labels, rival]
        last = self.as_spelled.get(key, [])[-3:]
        streams = [model.label_scores(spans, language, model.SPAN_FLOOR) for spans in last]
        return bool(streams) and all(np.subtract(*search.Search.of(chains).run(scores)) > 0 for scores in streams)


@functools.lru_cache(maxsize=1)
def analyse(recordings: tuple[Recording, ...], language: str, front_end: FrontEnd) -> Speaker:
    taught = [take_of(recording, language) for recording in recordings if recording.kind != VOWEL]
    references = _enrolled(recordings, language)
    by_key: dict[int, list[Reference]] = {}
    for reference in (reference for take in reversed(taught) for reference in take.references):
        by_key.setdefault(reference.key, []).append(reference)
    references += [reference for found in by_key.values() for reference in found[:_REFERENCES_PER_VOWEL]]
    as_spelled: dict[str, list[np.ndarray]] = {}
    for take in taught:
        as_spelled.setdefault(take.key, []).extend([] if take.spans is None else [take.spans])
    speaker_vowels = SpeakerVowels(references, front_end) if references else None
    return Speaker(speaker_vowels, bank(taught, speech=True), bank(taught, speech=False), as_spelled)
