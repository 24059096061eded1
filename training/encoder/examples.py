"""Training examples for the encoder: one utterance each, as the endpointer would hand it over."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from training import acoustics, cuts
from training.encoder.prepare import Timed
from voicecmd.acoustic.bundle import STEP_FRAMES
from voicecmd.dsp.frames import HOP, WINDOW
from voicecmd.phonetics.phones import BLANK, family

_STYLES = {"phrase": 0.27, "word": 0.62, "syllables": 0.11}
_LONGEST_FRAMES = 700
_MOST_SYLLABLES = 5
_SQUEEZED_SHARE = 0.2
_POOL = 600  # Utterances sorted by length at a time, so that a batch needs little padding.
_NOISE_ALONE = 0.015
_LANGUAGE_TOLD = 0.75
_FULL_WEIGHT_FRAMES = 30_000  # A voice counts for less once it has spoken for five minutes.
_LANGUAGE_WEIGHTS = {"en": 1.25, "fr": 2.0, "ru": 1.6}
_SOURCE_WEIGHTS = {"kokoro": 2.2, "an4": 1.3, "espeak": 0.5, "flite": 0.6, "speechocean762": 0.8}


class Utterance(NamedTuple):
    samples: np.ndarray
    labels: np.ndarray  # (frames,) the phone that is sounding
    phones: list[int]
    language: str


class Batch(NamedTuple):
    samples: np.ndarray  # (utterances, samples)
    languages: np.ndarray  # (utterances,)
    labels: np.ndarray  # (utterances, steps)
    phones: list[list[int]]


def played(clip: Timed, plan: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return HOP samples for each fractional frame of a plan, faded where the cut falls inside speech."""
    first = max(0, int(plan[0]) - 4)
    source = clip.samples[first * HOP : (int(plan[-1]) + 4) * HOP].astype(np.float32)
    samples = acoustics.time_warped(source, (plan - first + 1) * HOP - WINDOW / 2)
    if clip.chain[clip.states[round(plan[0])]] != BLANK:
        samples[:HOP] *= np.linspace(0.1, 1, HOP, dtype=np.float32)
    if clip.chain[clip.states[round(plan[-1])]] != BLANK:
        fade = HOP * min(len(plan) // 4, rng.integers(2, 10)) + 1
        samples[-fade:] *= np.linspace(1, 0.03, fade, dtype=np.float32)
    return samples


def is_squeezed(clip: Timed, start: int, end: int) -> bool:
    """Say whether many phones in these frames got one frame each, as they do where an alignment has slipped."""
    states, frames = np.unique(clip.states[start:end], return_counts=True)
    frames = frames[clip.chain[states] != BLANK]
    return not len(frames) or (frames == 1).mean() > _SQUEEZED_SHARE


class Examples:
    """An endless, seeded source of batches."""

    def __init__(self, clips: list[Timed], noises: list[np.ndarray], languages: list[str], seed: int) -> None:
        self._clips = clips
        self._rng = np.random.default_rng(seed)
        self._languages = {language: index for index, language in enumerate(languages)}
        talk = [clips[index].samples.astype(np.float32) for index in self._rng.integers(len(clips), size=300)]
        self._acoustics = acoustics.Acoustics(noises, talk, self._rng)
        spoken = [int((clip.chain[clip.states] != BLANK).sum()) for clip in clips]
        by_speaker: Counter[str] = Counter()
        for clip, frames in zip(clips, spoken, strict=True):
            by_speaker[clip.speaker] += frames
        self._odds = np.cumsum(
            [
                (frames + 80)
                * min(1, _FULL_WEIGHT_FRAMES / by_speaker[clip.speaker]) ** 0.5
                * _LANGUAGE_WEIGHTS.get(family(clip.language), 1)
                * _SOURCE_WEIGHTS.get(clip.source, 1)
                for clip, frames in zip(clips, spoken, strict=True)
            ]
        )

    def _utterance(self) -> Utterance:
        rng = self._rng
        clip = self._clips[np.searchsorted(self._odds, rng.random() * self._odds[-1])]
        style = rng.choice(list(_STYLES), p=list(_STYLES.values()))
        samples = []
        labels = []
        phones = []
        plans = cuts.pieces(clip.chain, clip.states, style, rng.uniform(110, 420), rng)[:_MOST_SYLLABLES]
        if is_squeezed(clip, round(plans[0][0]), round(plans[-1][-1]) + 1):
            return self._utterance()
        for plan in plans:
            states = clip.states[np.rint(plan).astype(int)]
            pause = rng.integers(4, 30)
            samples += [played(clip, plan, rng), np.zeros(pause * HOP, np.float32)]
            labels += [clip.chain[states], np.zeros(pause, int)]
            phones += cuts.phones_said(clip.chain, np.arange(states[0], states[-1] + 1))
        # Children's voices lie farther above the usual than any adult's lies below.
        factor = rng.uniform(1.1, 1.3) if rng.random() < 0.08 else rng.triangular(0.86, 1, 1.14)
        voice = acoustics.faster(np.concatenate(samples), factor)
        sounding = np.concatenate(labels)[((np.arange(len(voice) // HOP) + 0.5) * factor).astype(int)]
        speech = np.flatnonzero(sounding)
        if not len(speech) or speech[-1] - speech[0] > _LONGEST_FRAMES:
            return self._utterance()
        lead = rng.integers(3, 22)
        start = speech[0] - lead
        end = min(len(sounding), speech[-1] + rng.integers(4, 20))
        added = max(0, -start)
        voice = np.pad(voice[max(0, start) * HOP : end * HOP], (added * HOP, 0))
        return Utterance(voice, np.pad(sounding[max(0, start) : end], (added, 0)), phones, family(clip.language))

    def _batch(self, utterances: list[Utterance]) -> Batch:
        rng = self._rng
        steps = -(-max(len(utterance.labels) for utterance in utterances) // STEP_FRAMES)
        batch = Batch(
            np.zeros((len(utterances), steps * STEP_FRAMES * HOP), np.float32),
            np.zeros(len(utterances), np.int64),
            np.zeros((len(utterances), steps), np.int64),
            [[] for _ in utterances],
        )
        for row, utterance in enumerate(utterances):
            if rng.random() >= _NOISE_ALONE:
                batch.samples[row, : len(utterance.samples)] = utterance.samples
                labels = utterance.labels[STEP_FRAMES // 2 :: STEP_FRAMES]
                batch.labels[row, : len(labels)] = labels
                batch.phones[row] = utterance.phones
            batch.samples[row] = self._acoustics.heard(batch.samples[row])
            if rng.random() < _LANGUAGE_TOLD:
                batch.languages[row] = self._languages.get(utterance.language, 0)
        return batch

    def batches(self, frames: int) -> Iterator[Batch]:
        """Yield batches of about this many frames, each of utterances of like length."""
        while True:
            pool = sorted((self._utterance() for _ in range(_POOL)), key=lambda utterance: len(utterance.labels))
            numbers = np.cumsum([len(utterance.labels) for utterance in pool]) // frames
            for number in self._rng.permutation(np.unique(numbers)):
                yield self._batch([pool[index] for index in np.flatnonzero(numbers == number)])
