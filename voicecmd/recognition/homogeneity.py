"""The papers' method alone: one vowel per syllable, against the vowels of every command."""

import math
from collections.abc import Sequence

import numpy as np

from voicecmd.decoding.lexicon import Lexicon
from voicecmd.decoding.search import Search
from voicecmd.dsp import syllables
from voicecmd.dsp.frames import Audio
from voicecmd.matching.vowels import SpeakerVowels
from voicecmd.recognition.matcher import Scored, Tick

_SLIP = -4.5  # The log score of a missed or an extra syllable.
_LEAST_MEMBERSHIP = 0.01
_SHORTLIST = 16
_CHANCE_PER_SYLLABLE = 1.3  # Nats: how well some other word's vowel fits by luck.


def syllable_scores(fits: np.ndarray) -> np.ndarray:
    """Return frames for the search: one for each syllable and, around each, one in which to pass a missed vowel."""
    scores = np.full((2 * len(fits) + 1, fits.shape[1]), _SLIP, np.float32)
    scores[1::2] = np.log(fits + _LEAST_MEMBERSHIP)
    scores[1::2, 0], scores[::2, 0] = _SLIP, 0
    return scores


class Homogeneity:
    lag_s = 0.0

    def __init__(self, lexicon: Lexicon, vowels: SpeakerVowels) -> None:
        self.lexicon, self.vowels = lexicon, vowels

    def reset(self) -> None:
        """The recognizer keeps the audio, which is all that this method needs."""

    begin = reset

    def follow(self, tick: Tick) -> None:
        """See `reset`."""

    def hear(self, ticks: Sequence[Tick]) -> list[Tick]:
        return [tick._replace(speech=(tick.loud, tick.loud)) for tick in ticks]

    def unfinished(self, log_odds: float) -> bool:
        """Vowels say too little to rule out another syllable."""
        return True

    def rank(self, audio: Audio, noise: np.ndarray) -> list[Scored]:
        found = syllables.find(audio.power, noise)
        if not found:
            return []
        scores = syllable_scores(self.vowels.fits(audio, found, noise))
        shortlist = self.lexicon.shortlist(Search(self.lexicon.graph).run(scores), scores, _SHORTLIST, -2 * _SLIP)
        totals = Search.of([hypothesis.labels for hypothesis in shortlist]).run(scores)
        chance = _CHANCE_PER_SYLLABLE * len(found) - math.log(len(self.lexicon.commands) or 1) / 2
        return [Scored(h, float(total) - h.cost + chance) for h, total in zip(shortlist, totals, strict=True)]
