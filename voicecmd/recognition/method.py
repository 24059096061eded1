"""What the recognizer asks of a method of recognition."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from voicecmd.acoustic.posteriors import Posteriors
from voicecmd.decoding.lexicon import Entry, Hypothesis, Lexicon
from voicecmd.dsp.frames import Audio
from voicecmd.matching.vowels import SpeakerVowels
from voicecmd.recognition.results import Prior

_HOPELESS_NATS = 12.0  # Besides one for each step of speech.

Priors = Callable[[Entry], Prior]


class Tick(NamedTuple):
    """60 ms of a stream. A method fills in the last two fields."""

    audio: Audio
    end_s: float
    loud: bool
    speech: Sequence[bool] = ()  # For each half.
    posteriors: Posteriors | None = None


class Scored(NamedTuple):
    """A hypothesis and its log odds against "any other sound"."""

    hypothesis: Hypothesis
    log_odds: float
    listed: bool = True  # If not, it has another number or unit than any that the vocabulary offers.
    by_takes: bool = False  # The speaker has taught it.


class Ranking(NamedTuple):
    """The likeliest meanings of an utterance, or of one command in a chain."""

    scored: Sequence[Scored]
    start_s: float = -math.inf
    end_s: float = math.inf
    unfinished_log_odds: float = -math.inf  # That it is the start of a longer take.


class Outlook(NamedTuple):
    """A cheap view of an utterance so far: the nats by which its best paths fall short of the best phones."""

    finished: float
    unfinished: float  # The best with a syllable still to come.
    speech_steps: float  # 0 for a sound that is not worth ranking.

    @property
    def best(self) -> float:
        """The better of the two."""
        return max(self.finished, self.unfinished)

    @property
    def is_hopeless(self) -> bool:
        """Whether no command begins like this."""
        return self.best < -_HOPELESS_NATS - self.speech_steps


class Decoding(Protocol):
    """A method's work on one utterance."""

    ticks: list[Tick]

    def follow(self, tick: Tick) -> None:
        """Add a tick that the method has heard."""

    def outlook(self) -> Outlook:
        """Say how the utterance stands."""

    def rank(self, priors: Priors, noise: np.ndarray, *, quick: bool = False) -> tuple[Ranking, list[Ranking]]:
        """Rank the utterance as one command and, if it sounds like a chain, as each of several.

        Args:
            noise: the room's mean mel power.
            quick: asks for a rough answer, to show while the person is still speaking.
        """


class Method(Protocol):
    """A way to recognise some vocabularies for one speaker."""

    lexicon: Lexicon
    vowels: SpeakerVowels | None
    lag_s: float  # By which `Tick.speech` trails the audio.
    hears_sounds: bool  # Some takes are matched by their spectra alone, which no outlook foresees.
    usual_pause_s: float  # Inside this speaker's commands.

    def reset(self) -> None:
        """Forget everything heard."""

    def hear(self, ticks: Sequence[Tick]) -> list[Tick]:
        """Take in the next ticks, and return them with where someone speaks."""

    def begin(self) -> Decoding:
        """Start on an utterance."""
