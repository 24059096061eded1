"""Enrols vowels and teaches takes. Each is checked; a doubtful one is kept with a caution, an unusable one is not."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from voicecmd.dsp.frames import Audio
from voicecmd.matching.distances import symmetric_itakura_saito
from voicecmd.matching.vowels import FrontEnd
from voicecmd.phonetics import espeak, vowels
from voicecmd.profile.checks import UNUSABLE, Doubt, sound_doubts
from voicecmd.profile.store import TAKE, VOWEL, Profile, Recording
from voicecmd.recognition import speaker

PAUSES_S = {VOWEL: 0.4, TAKE: 0.8}  # That end a live take.
_VOWELS_ALIKE = 0.12  # By criterion (21).
_TAKES_ALIKE, _TAKES_UNLIKE = 0.15, 0.45
_NEWEST_RIVALS = 1500  # Takes that a new one is compared with.


class Caution(NamedTuple):
    number: int  # Of the take, from 0.
    doubt: Doubt
    other: str = ""

    def __str__(self) -> str:
        return (
            f"{self.doubt} {self.other!r}"
            if self.other
            else f"{self.doubt}{', so it was left out' * (self.doubt in UNUSABLE)}"
        )


def _screened(
    kind: str, language: str, takes: Iterable[tuple[str, np.ndarray]]
) -> tuple[dict[int, Recording], list[Caution]]:
    usable, cautions = {}, []
    for number, (text, samples) in enumerate(takes):
        recording, doubts = Recording.of(kind, language, text, samples), sound_doubts(Audio.of(samples))
        if kind == VOWEL and Doubt.SILENT not in doubts and not speaker.vowel_of(recording, language):
            doubts = [Doubt.NO_VOWEL]
        cautions += [Caution(number, doubt) for doubt in doubts]
        if not set(doubts) & set(UNUSABLE):
            usable[number] = recording
    return usable, cautions


def _store(profile: Profile, usable: dict[int, Recording], replacing: Recording | None) -> None:
    """Add the recordings that the profile lacks, so that running a list twice changes nothing."""
    held = set(profile.recordings())
    if new := [recording for recording in dict.fromkeys(usable.values()) if recording not in held]:
        profile.change(new, [replacing] if replacing else [])


def enrol(
    profile: Profile, language: str, takes: Iterable[tuple[str, np.ndarray]], *, replacing: Recording | None = None
) -> list[Caution]:
    """Enrol pairs of a vowel's letter or key word and its 16 kHz samples."""
    language, takes = espeak.language_code(language), list(takes)
    keys = [vowels.key_of(text, language) for text, _ in takes]
    usable, cautions = _screened(VOWEL, language, takes)
    _store(profile, usable, replacing)
    known = speaker.enrolled_vowels(profile.recordings(language), language, FrontEnd())
    for number, recording in usable.items():
        reference = speaker.vowel_of(recording, language)
        assert known and reference
        distances = symmetric_itakura_saito(known.front_end.references([reference.nucleus]), known.spectra)[0]
        # я is а after [j], so the two may well end alike.
        differs = np.array([vowels.phone_of(known.keys[c]) != vowels.phone_of(keys[number]) for c in known.classes])
        if (rivals := np.where(differs, distances, np.inf)).min() < _VOWELS_ALIKE:
            cautions.append(Caution(number, Doubt.ALIKE, known.names[known.classes[rivals.argmin()]]))
    return sorted(cautions)


def teach(
    profile: Profile, language: str, takes: Iterable[tuple[str, np.ndarray]], *, replacing: Recording | None = None
) -> list[Caution]:
    """Teach pairs of a text and its 16 kHz samples, which need not sound as it is spelled."""
    language = espeak.language_code(language)
    usable, cautions = _screened(TAKE, language, takes)
    _store(profile, usable, replacing)
    stored = [recording for recording in profile.recordings(language) if recording.kind != VOWEL][-_NEWEST_RIVALS:]
    analysed = [speaker.take_of(recording, language) for recording in stored]
    for speech in (True, False):
        members = [
            (r, take) for r, take in zip(stored, analysed, strict=True) if take.speech == speech and len(take.features)
        ]
        bank = speaker.bank(analysed, speech=speech)
        for number, recording in usable.items():
            if bank and (take := speaker.take_of(recording, language)).speech == speech and len(take.features):
                ranked = sorted(zip(bank.distances(take.features), range(len(members)), strict=True))
                others = [(d, *members[index]) for d, index in ranked if members[index][0] != recording]
                sibling = next((d for d, _, other in others if other.key == take.key), None)
                distance, rival = next(((d, r.text) for d, r, other in others if other.key != take.key), (np.inf, ""))
                if distance < (_TAKES_ALIKE if sibling is None else min(sibling, _TAKES_UNLIKE)):
                    cautions.append(Caution(number, Doubt.ALIKE, rival))
                elif sibling is not None and sibling > _TAKES_UNLIKE:
                    cautions.append(Caution(number, Doubt.UNLIKE, recording.text))
    return sorted(cautions)
