"""What the recognizer asks of a method."""

from typing import NamedTuple, Protocol

import numpy as np

from voicecmd.dsp.frames import Audio
from voicecmd.matching.lexicon import Hypothesis, Lexicon
from voicecmd.matching.vowels import SpeakerVowels


class Scored(NamedTuple):
    hypothesis: Hypothesis
    log_odds: float  # Against "any other sound".
    evidence: np.ndarray | None = None  # What `calibration` weighed to get them.


class Matcher(Protocol):
    lexicon: Lexicon
    lag_s: float  # By which the answers of `hear` trail the audio.

    @property
    def vowels(self) -> SpeakerVowels | None: ...

    def reset(self) -> None:
        """Forget everything heard."""

    def hear(self, tick: Audio, *, loud: bool) -> list[bool]:
        """Take in a tick, and say for each half of it whether someone speaks."""

    def begin(self, ticks: int) -> None:
        """Start an utterance with the last few ticks heard."""

    def end(self) -> None:
        """Stop searching until the next `begin`."""

    def rank(self, audio: Audio, noise: np.ndarray) -> list[Scored]:
        """Score the likeliest commands, were the utterance to end here."""

    def unfinished(self, log_odds: float) -> bool:
        """Say whether what was last ranked may be the start of something longer that rivals these odds."""
