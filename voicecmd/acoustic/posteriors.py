"""What an acoustic model says of each step of 30 ms."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.phonetics import readings
from voicecmd.phonetics.phones import BLANK

# The floors bound what one wrong, missing or extra phone can cost.
CTC_FLOOR = 1e-4
FRAME_FLOOR = 1e-3


class Posteriors(NamedTuple):
    """Two (steps, PHONES) arrays of probabilities, and the embedding that they came from."""

    ctc: np.ndarray  # Each phone peaks briefly, and all else is blank.
    frame: np.ndarray  # The phone that is sounding, or blank for none.
    embedding: np.ndarray  # (steps, width): what is being said, with little of the voice or the noise.

    @classmethod
    def joined(cls, parts: Sequence["Posteriors"]) -> "Posteriors":
        """Return the parts end to end."""
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def at(self, steps: slice | np.ndarray) -> "Posteriors":
        """Return some of the steps."""
        return Posteriors(self.ctc[steps], self.frame[steps], self.embedding[steps])

    @property
    def speech(self) -> np.ndarray:
        """The probability that someone speaks, for each step."""
        return 1 - self.frame[:, BLANK]


def label_scores(probabilities: np.ndarray, language: str, floor: float) -> np.ndarray:
    """Return (steps, labels) log scores, taken against each step's best: so they are gaps, and at most 0."""
    return against_best(np.log(probabilities @ readings.likeness(language) + np.float32(floor)))


def against_best(scores: np.ndarray) -> np.ndarray:
    """Return (steps, labels) scores less each step's best phone. A label that accepts several phones earns no more."""
    return np.minimum(scores - scores[:, : len(readings.PHONES)].max(axis=1, keepdims=True), 0)
