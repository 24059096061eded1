"""Taught takes, aligned in time with an utterance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.acoustic.model import DELAY_STEPS, STEP_FRAMES, Heard
from voicecmd.dsp import frames, syllables
from voicecmd.matching.vowels import cepstra

_SPEECH = 0.25  # The least probability of speech in a step that counts.
_CEPSTRAL_SHARE = 0.25
_CEPSTRAL_FLOOR = 0.05  # Of the mean power. What lies deeper changes with the room.
_LIFTER = np.sqrt(np.arange(1, 13))
_SOUND_RANGE = 10**-2.5
_TONE_BAND, _TONE_SHARE = 12, 0.85  # Of the power, in three bands from this one up. Speech reaches two thirds.
_NEAREST_WEIGHTS = np.array([0.6, 0.3, 0.1])  # Of a text's three nearest takes.
_MORE_TO_COME_STEPS = 8
_CENTRING = 0.9
_USUAL_SPREAD = 0.25  # Stands in where there are too few takes to measure it.
_RIVALS, _FAR_RIVAL = 3, 0.65  # A farther or missing rival counts as this far, or few texts would make it lax.
_BLOCK_STEPS = 64
_FAR = 1e3


def _unit(rows: np.ndarray) -> np.ndarray:
    return (rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9)).astype(np.float32)


def _by_step(power: np.ndarray) -> np.ndarray:
    return power[: len(power) // STEP_FRAMES * STEP_FRAMES].reshape(-1, STEP_FRAMES, frames.BANDS).mean(axis=1)


def speech_features(power: np.ndarray, heard: Heard) -> np.ndarray:
    """Return a unit vector for each step of speech: the model's embedding, and cepstra. Pauses are left out."""
    steps = np.flatnonzero(heard.spans[:, 0] < 1 - _SPEECH)
    if not len(steps):
        return np.zeros((0, 0), np.float32)
    bands = _by_step(power)[np.maximum(steps - DELAY_STEPS, 0)]
    shape = cepstra(bands / (bands.mean() + 1e-20) + _CEPSTRAL_FLOOR) * _LIFTER
    parts = _unit(heard.embedding[steps]), _unit(shape - shape.mean(axis=0) / 2)
    return np.hstack([parts[0] * (1 - _CEPSTRAL_SHARE) ** 0.5, parts[1] * _CEPSTRAL_SHARE**0.5])


def sound_features(power: np.ndarray) -> np.ndarray:
    """Return a unit vector for each loud step of a sound that is not speech, such as a whistle: its spectrum."""
    bands = _by_step(power)
    level = bands.sum(axis=1)
    loud = bands[level > max(_SOUND_RANGE * level.max(), 4 * syllables.room(bands).sum())]
    shape = np.log(loud / (loud.max(axis=1, keepdims=True) + 1e-20) + 0.01)
    return _unit(shape - shape.mean(axis=1, keepdims=True))


def is_tone(power: np.ndarray) -> bool:
    """Say whether a sound is one high tone, as a whistle is. The model may take that for a vowel."""
    level = power.sum(axis=1)
    loud = power[level >= level.max() / 30]
    return np.median(np.sort(loud[:, _TONE_BAND:])[:, -3:].sum(axis=1) / (loud.sum(axis=1) + 1e-20)) > _TONE_SHARE


class _Bank:
    """Features of takes end to end, so that one pass of dynamic time warping serves them all."""

    def __init__(self, takes: Sequence[np.ndarray]) -> None:
        self._features = np.concatenate(takes).T.copy()
        self.lengths = np.array([len(features) for features in takes])
        self.last = np.cumsum(self.lengths) - 1
        self._first = self.last - self.lengths + 1
        self.take = np.repeat(np.arange(len(takes)), self.lengths)
        self.place = np.arange(len(self.take)) - self._first[self.take]

    def warp(self, query: np.ndarray) -> np.ndarray:
        """Return the mean cosine distance along the best symmetric path from each take's start to each of its steps."""
        above, diagonal = np.full((2, len(self.take)), _FAR)
        diagonal[self._first] = 0
        walls = np.where(self.place, 0, _FAR)
        for start in range(0, len(query), _BLOCK_STEPS):
            for row in 1 - query[start : start + _BLOCK_STEPS] @ self._features:
                along = np.cumsum(row + walls)  # Turns the moves along a take into one running minimum.
                above = np.minimum.accumulate(np.minimum(diagonal + row, above) + row - along) + along
                diagonal[1:], diagonal[self._first] = above[:-1], _FAR
        return above / (len(query) + self.place + 1)


class Match(NamedTuple):
    """How far an utterance lies from each text, from 0 to 2, and what to judge the least of those distances by."""

    distances: dict[str, float]  # Nearest first.
    opening: float  # To the start of a longer take of any text but the nearest.
    spread: float  # Of the nearest text's takes from each other.
    rivals: float  # To the next nearest texts.


class Takes:
    """Pairs of a text and the features of one take of it."""

    def __init__(self, takes: Sequence[tuple[str, np.ndarray]]) -> None:
        self._texts = list(dict.fromkeys(text for text, _ in takes))
        numbers = {text: number for number, text in enumerate(self._texts)}
        self._owners = np.array([numbers[text] for text, _ in takes])
        # What all of a speaker's words share says nothing about which was said.
        share = _CENTRING * len(self._texts) / (len(self._texts) + 3) * (len(self._texts) > 2)
        self._centre = share * np.mean([features.mean(axis=0) for _, features in takes], axis=0)
        self._takes = [_unit(features - self._centre) for _, features in takes]
        self._bank = bank = _Bank(self._takes)
        self._early = np.flatnonzero(bank.lengths[bank.take] - bank.place > _MORE_TO_COME_STEPS)
        self._spreads: dict[int, float] = {}

    def distances(self, query: np.ndarray) -> np.ndarray:
        """Return the distance to each take."""
        return self._bank.warp(_unit(query - self._centre))[self._bank.last]

    def _by_text(self, by_take: np.ndarray) -> np.ndarray:
        order = np.lexsort((by_take, self._owners))
        owners = self._owners[order]
        rank = np.arange(len(order)) - np.searchsorted(owners, owners)
        weights = np.append(_NEAREST_WEIGHTS, 0)[np.minimum(rank, len(_NEAREST_WEIGHTS))]
        return np.bincount(owners, weights * by_take[order]) / np.bincount(owners, weights)

    def _spread(self, text: int) -> float:
        if text not in self._spreads:
            own = [self._takes[index] for index in np.flatnonzero(self._owners == text)[-len(_NEAREST_WEIGHTS) :]]
            apart = [_USUAL_SPREAD / 2]
            for index in range(1, len(own)):
                apart += (earlier := _Bank(own[:index])).warp(own[index])[earlier.last].tolist()
            self._spreads[text] = sum(apart) / (len(apart) - 0.5)
        return self._spreads[text]

    def match(self, query: np.ndarray) -> Match | None:
        if not len(query):
            return None
        costs = self._bank.warp(_unit(query - self._centre))
        distances = self._by_text(costs[self._bank.last])
        order = np.argsort(distances).tolist()
        others = self._early[self._owners[self._bank.take[self._early]] != order[0]]
        return Match(
            {self._texts[text]: distances[text] for text in order},
            float(costs[others].min(initial=2)),
            self._spread(order[0]),
            np.sort(np.append(distances[order[1:]], [_FAR_RIVAL] * _RIVALS))[:_RIVALS].mean(),
        )
