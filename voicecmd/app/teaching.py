"""Enrols vowels and teaches takes. Each is checked; a doubtful one is kept with a caution, an unusable one is not."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from voicecmd.dsp import syllables
from voicecmd.dsp.frames import Audio
from voicecmd.matching.distances import symmetric_itakura_saito
from voicecmd.matching.stored import templates_of
from voicecmd.matching.templates import TemplateBank
from voicecmd.matching.vowels import FrontEnd, nucleus_of
from voicecmd.phonetics import espeak, phones, readings, vowels
from voicecmd.profile.checks import UNUSABLE, Doubt, sound_doubts
from voicecmd.profile.store import TAKE, VOWEL, Profile, Recording
from voicecmd.recognition import speaker
from voicecmd.vocabulary import phrases

Takes = Iterable[tuple[str, np.ndarray]]

_BATCH = 100  # Takes that are held in memory, and saved together.
_SPARE_SYLLABLES = 1  # A final stop's release or a waver may pass for one.
_VOWELS_ALIKE = 0.12  # By criterion (21).
# Between templates: two takes of one text lie about 0.37 apart, and two different words 0.65.
_TAKES_IDENTICAL = 0.3
_TAKES_UNLIKE = 0.56
_RIVALS = 8  # Takes of other texts, and of its own, that a new take is aligned with.


class Caution(NamedTuple):
    """What is doubtful about one of the recordings that were given."""

    number: int  # Of the take, from 0.
    doubt: Doubt
    other: str = ""

    def __str__(self) -> str:
        if self.other:
            return f"{self.doubt} {self.other!r}"
        return f"{self.doubt}, so it was left out" if self.doubt in UNUSABLE else str(self.doubt)


def has_extra_syllables(audio: Audio, text: str, language: str) -> bool:
    """Say whether some speech has clearly more syllables than a text."""
    expected = sum(phone in phones.VOWELS for phone in readings.read(text, language).phones())
    return len(syllables.find(audio.power, syllables.room(audio.power))) > max(expected, 1) + _SPARE_SYLLABLES


def _doubts(recording: Recording, audio: Audio, language: str) -> list[Doubt]:
    doubts = sound_doubts(audio)
    if recording.kind != VOWEL or Doubt.SILENT in doubts:
        return doubts
    if not nucleus_of(audio):
        return [Doubt.NO_VOWEL]
    return [Doubt.OTHER_SPEECH] if has_extra_syllables(audio, recording.text, language) else doubts


def _store(
    profile: Profile, kind: str, language: str, takes: Takes, replacing: Recording | None
) -> tuple[dict[int, str], list[Caution]]:
    """Add the usable takes that the profile lacks, so that running a list twice changes nothing.

    Returns:
        The identity of each usable take, by its number, and the cautions about their sound.
    """
    held = {recording.identity for recording in profile.recordings()}
    usable = {}
    cautions = []
    numbered = enumerate(takes)
    while batch := list(itertools.islice(numbered, _BATCH)):
        new = []
        for number, (text, samples) in batch:
            recording = Recording.of(kind, language, text, samples)
            doubts = _doubts(recording, Audio.of(samples), language)
            cautions += [Caution(number, doubt) for doubt in doubts]
            if not any(doubt in UNUSABLE for doubt in doubts):
                usable[number] = recording.identity
                if recording.identity not in held:
                    held.add(recording.identity)
                    new.append(recording)
        if new:
            profile.change(new, [replacing] if replacing else [])
    return usable, cautions


def _compare_vowels(profile: Profile, language: str, usable: dict[int, str]) -> Iterator[Caution]:
    """Find the new vowels that sound like another."""
    enrolled = {recording.identity: recording for recording in profile.recordings(language) if recording.kind == VOWEL}
    if not (known := speaker.enrolled_vowels(list(enrolled.values()), language, FrontEnd())):
        return
    # By phone and not by key: я is а after [j], so the two may well end alike.
    known_phones = np.array([vowels.phone_of(key) for key in known.keys])[known.classes]
    for number, identity in usable.items():
        if identity in enrolled and (reference := speaker.vowel_of(enrolled[identity], language)):
            distances = symmetric_itakura_saito(known.front_end.references([reference.nucleus]), known.spectra)[0]
            distances[known_phones == vowels.phone_of(reference.key)] = np.inf
            if distances.min() < _VOWELS_ALIKE:
                yield Caution(number, Doubt.ALIKE, known.names[known.classes[distances.argmin()]])


def _compare_takes(profile: Profile, language: str, usable: dict[int, str]) -> Iterator[Caution]:
    """Find the new takes that are unlike the others of their text, or like those of another."""
    taught = [recording for recording in profile.recordings(language) if recording.kind != VOWEL]
    if not (analysed := templates_of(profile.derived, taught)):
        return
    recordings = list(analysed)
    templates = list(analysed.values())
    outlines = np.array([template.outline() for template in templates])
    places = {recording.identity: place for place, recording in enumerate(recordings)}
    places_of_text = defaultdict(list)
    for place, recording in enumerate(recordings):
        places_of_text[phrases.key(recording.text)].append(place)

    def nearest(place: int, others: list[int]) -> tuple[float, str]:
        if not others:
            return np.inf, ""
        distances = TemplateBank([("", templates[other]) for other in others]).distances(templates[place])
        return distances.min(), recordings[others[distances.argmin()]].text

    for number, identity in usable.items():
        if identity not in places:
            continue
        place = places[identity]
        own = places_of_text[phrases.key(recordings[place].text)]
        likeness = outlines @ outlines[place]
        likeness[own] = -np.inf
        likest = np.argpartition(-likeness, min(_RIVALS, len(likeness) - 1))[:_RIVALS]
        to_rival, rival = nearest(place, [other for other in likest if np.isfinite(likeness[other])])
        to_sibling, sibling = nearest(place, [other for other in own[-_RIVALS:] if other != place])
        if to_rival < (min(to_sibling, _TAKES_UNLIKE) if sibling else _TAKES_IDENTICAL):
            yield Caution(number, Doubt.ALIKE, rival)
        elif sibling and to_sibling > _TAKES_UNLIKE:
            yield Caution(number, Doubt.UNLIKE, sibling)


def enrol(profile: Profile, language: str, takes: Takes, *, replacing: Recording | None = None) -> list[Caution]:
    """Enrol pairs of a vowel's letter or key word and its 16 kHz samples."""
    language = espeak.language_code(language)
    takes = list(takes)
    for text, _ in takes:
        vowels.key_of(text, language)  # A text with no vowel is refused before anything is stored.
    usable, cautions = _store(profile, VOWEL, language, takes, replacing)
    return sorted([*cautions, *_compare_vowels(profile, language, usable)])


def teach(profile: Profile, language: str, takes: Takes, *, replacing: Recording | None = None) -> list[Caution]:
    """Teach pairs of a text and its 16 kHz samples, which need not sound as it is spelled."""
    language = espeak.language_code(language)
    usable, cautions = _store(profile, TAKE, language, takes, replacing)
    return sorted([*cautions, *_compare_takes(profile, language, usable)])


def keep(
    profile: Profile, language: str, kind: str, takes: Takes, *, replacing: Recording | None = None
) -> list[Caution]:
    """Enrol or teach, as `kind` is VOWEL or TAKE."""
    store = enrol if kind == VOWEL else teach
    return store(profile, language, takes, replacing=replacing)
