"""Syllables, found as hills of loudness in the range of the first two formants, and their vowel nuclei."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from voicecmd.dsp import frames

_CENTRES_HZ = frames.band_edges_hz()[1:-1]
# Nasals and voiced stops lie mostly below this range, and fricatives above it.
_SONORANT = np.interp(_CENTRES_HZ, [150, 400, 2500, 3200], [0, 1, 1, 0]) * np.gradient(_CENTRES_HZ)
_HISS = (_CENTRES_HZ > 2500) * np.gradient(_CENTRES_HZ)
_VOICE = (_CENTRES_HZ < 1000) * np.gradient(_CENTRES_HZ)
_SMOOTH = np.hanning(9) / np.hanning(9).sum()
_DIPS_DB = 7, 13  # Between two syllables: half the height of the speech above the noise, within these bounds.
_RANGE_DB = 22  # From the loudest syllable to the faintest.
_ABOVE_NOISE_DB = 5
_NUCLEUS_DB = 7  # Below its syllable's peak.
_SHORTEST_FRAMES = 6
_MARGIN_FRAMES = 24


class Syllable(NamedTuple):
    span: slice  # Both in frames.
    nucleus: slice


def _peaks(level_db: list[float], dip_db: float) -> list[int]:
    """Return the tops of the hills that dips of this depth separate."""
    peaks, valley = [0], np.inf
    for frame, level in enumerate(level_db):
        if valley < min(level, level_db[peaks[-1]]) - dip_db:
            peaks.append(frame)
            valley = np.inf
        elif level >= level_db[peaks[-1]]:
            peaks[-1], valley = frame, np.inf
        else:
            valley = min(valley, level)
    return peaks


def _around(level_db: np.ndarray, peak: int, lowest_db: float, limits: tuple[int, int]) -> slice:
    below = np.flatnonzero(level_db < lowest_db)
    return slice(
        int(below[below < peak].max(initial=limits[0] - 1)) + 1, int(below[below > peak].min(initial=limits[1]))
    )


def find(power: np.ndarray, noise: np.ndarray) -> list[Syllable]:
    """Return the syllables in (frames, BANDS) mel power, given the room's mean mel power."""
    if len(power) < len(_SMOOTH):
        return []
    level_db = frames.decibels(np.convolve(power @ _SONORANT, _SMOOTH, "same"))
    floor_db = float(frames.decibels(noise @ _SONORANT))
    lowest_db = max(level_db.max() - _RANGE_DB, floor_db + _ABOVE_NOISE_DB)
    dip_db = float(np.clip((level_db.max() - floor_db) / 2, *_DIPS_DB))
    peaks = [peak for peak in _peaks(level_db.tolist(), dip_db) if level_db[peak] > lowest_db]
    valleys = [0, *(a + int(level_db[a:b].argmin()) for a, b in pairwise(peaks)), len(power)]
    syllables = []
    for peak, limits in zip(peaks, pairwise(valleys), strict=False):
        top = _around(level_db, peak, max(level_db[peak] - _NUCLEUS_DB, floor_db + 2), limits)
        length, mean = top.stop - top.start, power[top].mean(axis=0) - noise
        if length >= _SHORTEST_FRAMES and mean @ _VOICE > mean @ _HISS / 2:
            span = _around(level_db, peak, max(level_db[peak] - 30, floor_db + 2), limits)
            # The ends still carry the consonants.
            syllables.append(Syllable(span, slice(top.start + length // 4, top.stop - length // 8)))
    return syllables


def room(power: np.ndarray) -> np.ndarray:
    """Return the mean mel power of the quietest tenth of a recording."""
    return power[np.argsort(power.sum(axis=1))[: len(power) // 10 + 1]].mean(axis=0)


def trimmed(recording: frames.Audio) -> frames.Audio:
    """Return a recording without the room's sound at either end, but for _MARGIN_FRAMES."""
    level = recording.power.sum(axis=1)
    sounding = np.flatnonzero(level >= min(level.max() / 100, max(3 * room(recording.power).sum(), level.max() / 1e5)))
    return recording.cut(slice(max(0, sounding[0] - _MARGIN_FRAMES), sounding[-1] + _MARGIN_FRAMES))
