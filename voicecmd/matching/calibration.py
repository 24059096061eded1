"""Puts typed commands and taught takes on one scale: log odds against "any other sound".

The weights are global. docs/method.md says how they were chosen.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

SHARPNESS = 0.3
TYPED = np.array([3.0, 0.5, 0.0, 0.0, -0.5])
TAKE = np.array([12.0, -30.0, 0.0, 0.0])

TakeScale = Callable[[np.ndarray, np.ndarray, int], np.ndarray]


class Typed(NamedTuple):
    free: float  # The score of the best phones, whatever they spell.
    speech_steps: float
    commands: int

    @classmethod
    def of(cls, spikes: np.ndarray, spans: np.ndarray, commands: int) -> "Typed":
        free = spikes.max(axis=1).sum() + spans.max(axis=1).sum()
        return cls(float(free), float((1 - np.exp(spans[:, 0])).sum()), commands)

    def log_odds(self, totals: np.ndarray, phones: np.ndarray) -> np.ndarray:
        return (
            SHARPNESS * (totals - self.free)
            + TYPED[0]
            + TYPED[1] * phones
            + TYPED[2] * self.free
            + TYPED[3] * self.speech_steps
            + TYPED[4] * math.log(self.commands)
        )


def spoken_take(distances: np.ndarray, takes: np.ndarray, steps: int) -> np.ndarray:
    return TAKE[0] + TAKE[1] * distances + TAKE[2] * np.log(takes) + TAKE[3] * math.log(steps)


def sound_take(distances: np.ndarray, takes: np.ndarray, steps: int) -> np.ndarray:
    return 40 * (0.15 - distances)
