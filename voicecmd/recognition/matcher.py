"""What the recognizer asks of a method."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from voicecmd.acoustic.model import Heard
from voicecmd.decoding.lexicon import Hypothesis, Lexicon
from voicecmd.dsp.frames import Audio
from voicecmd.matching.vowels import SpeakerVowels


class Tick(NamedTuple):
    """60 ms of a stream. A matcher fills in the last two fields."""

    audio: Audio
    end_s: float
    loud: bool
    speech: Sequence[bool] = ()  # For each half.
    heard: Heard | None = None


class Scored(NamedTuple):
    hypothesis: Hypothesis
    log_odds: float  # Against "any other sound".
    evidence: np.ndarray | None = None  # What `calibration` weighed to get them.


class Matcher(Protocol):
    lexicon: Lexicon
    lag_s: float  # By which `Tick.speech` trails the audio.

    @property
    def vowels(self) -> SpeakerVowels | None: ...

    def reset(self) -> None:
        """Forget everything heard."""

    def hear(self, ticks: Sequence[Tick]) -> list[Tick]:
        """Take in the next ticks, and return them with where someone speaks."""

    def begin(self) -> None:
        """Start an utterance."""

    def follow(self, tick: Tick) -> None:
        """Add a tick that `hear` returned to the utterance."""

    def rank(self, audio: Audio, noise: np.ndarray) -> list[Scored]:
        """Score the likeliest commands, were the utterance to end here."""

    def unfinished(self, log_odds: float) -> bool:
        """Say whether what was last ranked may be the start of something longer that rivals these odds."""
