"""Cuts phrases, single words and drawn-out syllables from aligned sentences, as plans of which frames to play."""

from itertools import pairwise

import numpy as np

from voicecmd.phonetics.phones import BLANK, VOWELS

_SHORT_CLIP_FRAMES = 110  # Speech this short is used whole.
_SENTENCE_FRAMES = 220
_LEAST_FRAMES = 24


def _whole_words(
    chain: np.ndarray, states: np.ndarray, most_frames: float, rng: np.random.Generator
) -> tuple[int, int]:
    """Return the first and last frame of some whole words, with any silence that lies beside them."""
    gaps = np.flatnonzero(chain == BLANK)
    opens = np.searchsorted(states, gaps)
    closes = np.searchsorted(states, gaps, "right")
    spoken_frames = opens[-1] - closes[0]
    first = 0 if spoken_frames < max(most_frames, _SHORT_CLIP_FRAMES) else rng.integers(len(gaps) - 1)
    wanted = len(states) if spoken_frames < _SHORT_CLIP_FRAMES else most_frames
    last = max(
        np.searchsorted(opens, closes[first] + wanted) - 1,
        np.searchsorted(opens, closes[first] + _LEAST_FRAMES),
    )
    last = min(max(last, first + 1), len(gaps) - 1)
    start = max(opens[first], closes[first] - rng.integers(4, 30))
    end = min(closes[last], opens[last] + rng.integers(8, 35))
    return start, end


def pieces(
    chain: np.ndarray, states: np.ndarray, style: str, phrase_frames: float, rng: np.random.Generator
) -> list[np.ndarray]:
    """Return, for each piece of a clip to be said between pauses, the fractional frames that it plays.

    Args:
        chain: the clip's phones, with BLANK around every word.
        states: (frames,) places in the chain.
        style: `phrase`, `word` or `syllables`.
    """
    start, end = _whole_words(chain, states, phrase_frames if style == "phrase" else rng.uniform(20, 70), rng)
    phones = chain[states[start:end]]
    vowel = (phones != BLANK) & (phones <= len(VOWELS))
    slowness = np.full(end - start, np.exp(rng.normal(0, 0.14)))
    if style == "word" and len(states) > _SENTENCE_FRAMES:
        # Alone, a word is slower than in a sentence, most of all at its end.
        slowness *= rng.uniform(1, 1.35)
        slowness *= np.linspace(1, rng.uniform(1, 1.6), end - start)
        slowness *= 1 + rng.uniform(0, 0.5) * vowel
    cuts = []
    if style == "syllables":
        slowness *= np.where(vowel, rng.uniform(1.3, 3.8), rng.uniform(1, 1.7))
        onsets = np.flatnonzero(np.diff(states[start:end], prepend=-1))
        nuclei = np.flatnonzero(vowel[onsets])
        cuts = [onsets[max(a + 1, b - rng.choice([1, 1, 2]))] for a, b in pairwise(nuclei)]
    plans = []
    for part in np.split(np.arange(end - start), cuts):
        clock = np.cumsum(slowness[part])
        plans.append(start + np.interp(np.arange(clock[0], clock[-1] + 0.5), clock, part))
    return plans


def phones_said(chain: np.ndarray, states: np.ndarray) -> list[int]:
    """Return the phones that some frames pass through. A doubled phone counts once."""
    said = chain[np.unique(states)]
    said = said[said != BLANK]
    return said[np.diff(said, prepend=-1) != 0].tolist()
