"""Taught takes, aligned in time with an utterance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.dsp import frames, syllables
from voicecmd.matching.model import DELAY_STEPS, STEP_FRAMES, Heard
from voicecmd.matching.vowels import cepstra

_SPEECH = 0.25  # The least probability of speech in a step that counts.
_CEPSTRAL_SHARE = 0.25
_LIFTER = np.sqrt(np.arange(1, 13))
_SOUND_RANGE = 10**-2.5
_NEAREST_WEIGHTS = np.array([0.6, 0.3, 0.1])  # Of a text's three nearest takes.
_MORE_TO_COME_STEPS = 8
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
    shape = cepstra(bands / (bands.mean() + 1e-20) + 0.003) * _LIFTER
    parts = _unit(heard.embedding[steps]), _unit(shape - shape.mean(axis=0) / 2)
    return np.hstack([parts[0] * (1 - _CEPSTRAL_SHARE) ** 0.5, parts[1] * _CEPSTRAL_SHARE**0.5])


def sound_features(power: np.ndarray) -> np.ndarray:
    """Return a unit vector for each loud step of a sound that is not speech, such as a whistle: its spectrum."""
    bands = _by_step(power)
    level = bands.sum(axis=1)
    loud = bands[level > max(_SOUND_RANGE * level.max(), 4 * syllables.room(bands).sum())]
    shape = np.log(loud / (loud.max(axis=1, keepdims=True) + 1e-20) + 0.01)
    return _unit(shape - shape.mean(axis=1, keepdims=True))


class Match(NamedTuple):
    distances: np.ndarray  # To each text, from 0 to 2.
    unfinished: float  # To the opening of a longer take than the nearest text's.


class Takes:
    """The features of many takes, end to end, so that one pass of dynamic time warping serves them all."""

    def __init__(self, takes: Sequence[tuple[str, np.ndarray]]) -> None:
        self.texts = list(dict.fromkeys(text for text, _ in takes))
        numbers = {text: number for number, text in enumerate(self.texts)}
        self._owners = np.array([numbers[text] for text, _ in takes])
        self.counts = np.bincount(self._owners)
        self._features = np.concatenate([features for _, features in takes]).T.copy()
        lengths = np.array([len(features) for _, features in takes])
        self._last = np.cumsum(lengths) - 1
        self._first = self._last - lengths + 1
        self._take = np.repeat(np.arange(len(takes)), lengths)
        self._place = np.arange(len(self._take)) - self._first[self._take]
        self._early = np.flatnonzero(lengths[self._take] - self._place > _MORE_TO_COME_STEPS)

    def _warp(self, query: np.ndarray) -> np.ndarray:
        """Return the mean cost of the best symmetric path from each take's start to each of its steps."""
        costs = 1 - query @ self._features
        above, diagonal = np.full((2, costs.shape[1]), _FAR)
        diagonal[self._first] = 0
        walls = np.zeros(costs.shape[1])
        walls[self._first] = _FAR
        for row in costs:
            along = np.cumsum(row + walls)  # Turns the moves along a take into one running minimum.
            above = np.minimum.accumulate(np.minimum(diagonal + row, above) + row - along) + along
            diagonal[1:], diagonal[self._first] = above[:-1], _FAR
        return above / (len(query) + self._place + 1)

    def match(self, query: np.ndarray) -> Match:
        costs = self._warp(query)
        order = np.lexsort((costs[self._last], self._owners))
        owners = self._owners[order]
        rank = np.arange(len(order)) - np.searchsorted(owners, owners)
        weights = np.append(_NEAREST_WEIGHTS, 0)[np.minimum(rank, len(_NEAREST_WEIGHTS))]
        distances = np.bincount(owners, weights * costs[self._last][order]) / np.bincount(owners, weights)
        others = self._early[self._owners[self._take[self._early]] != distances.argmin()]
        return Match(distances, float(costs[others].min(initial=2)))
