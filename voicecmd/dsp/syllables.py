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
_SPAN_DB = 30  # The same, for the whole syllable.
_EDGE_ABOVE_NOISE_DB = 2
_SHORTEST_FRAMES = 6
_MARGIN_FRAMES = 24


class Syllable(NamedTuple):
    """Where a syllable lies, and the steady part of its vowel. Both are in frames."""

    span: slice
    nucleus: slice


def _peaks(level_db: list[float], dip_db: float) -> list[int]:
    """Return the tops of the hills that dips of this depth separate."""
    peaks = [0]
    valley_db = np.inf  # The lowest level since the last peak.
    for frame, level in enumerate(level_db):
        peak_db = level_db[peaks[-1]]
        if valley_db < min(level, peak_db) - dip_db:
            peaks.append(frame)
            valley_db = np.inf
        elif level >= peak_db:
            peaks[-1] = frame
            valley_db = np.inf
        else:
            valley_db = min(valley_db, level)
    return peaks


def _around(level_db: np.ndarray, peak: int, lowest_db: float, limits: tuple[int, int]) -> slice:
    """Return the frames on both sides of a peak that stay above a level, within some limits."""
    first, end = limits
    below = np.flatnonzero(level_db < lowest_db)
    before = below[below < peak].max(initial=first - 1)
    after = below[below > peak].min(initial=end)
    return slice(int(before) + 1, int(after))


def _is_voiced(power: np.ndarray, noise: np.ndarray) -> bool:
    mean = power.mean(axis=0) - noise
    return mean @ _VOICE > mean @ _HISS / 2


def find(power: np.ndarray, noise: np.ndarray) -> list[Syllable]:
    """Return the syllables in (frames, BANDS) mel power, given the room's (BANDS,) mean mel power."""
    if len(power) < len(_SMOOTH):
        return []
    level_db = frames.decibels(np.convolve(power @ _SONORANT, _SMOOTH, "same"))
    floor_db = float(frames.decibels(noise @ _SONORANT))
    lowest_db = max(level_db.max() - _RANGE_DB, floor_db + _ABOVE_NOISE_DB)
    edge_db = floor_db + _EDGE_ABOVE_NOISE_DB
    dip_db = float(np.clip((level_db.max() - floor_db) / 2, *_DIPS_DB))
    peaks = [peak for peak in _peaks(level_db.tolist(), dip_db) if level_db[peak] > lowest_db]
    valleys = [left + int(level_db[left:right].argmin()) for left, right in pairwise(peaks)]

    syllables = []
    for peak, limits in zip(peaks, pairwise([0, *valleys, len(power)]), strict=False):
        top = _around(level_db, peak, max(level_db[peak] - _NUCLEUS_DB, edge_db), limits)
        length = top.stop - top.start
        if length >= _SHORTEST_FRAMES and _is_voiced(power[top], noise):
            span = _around(level_db, peak, max(level_db[peak] - _SPAN_DB, edge_db), limits)
            nucleus = slice(top.start + length // 4, top.stop - length // 8)  # The ends still carry the consonants.
            syllables.append(Syllable(span, nucleus))
    return syllables


def room(power: np.ndarray) -> np.ndarray:
    """Return the (BANDS,) mean mel power of the quietest tenth of a recording."""
    quietest = np.argsort(power.sum(axis=1))[: len(power) // 10 + 1]
    return power[quietest].mean(axis=0)


def trimmed(recording: frames.Audio) -> frames.Audio:
    """Return a recording without the room's sound at either end, but for _MARGIN_FRAMES."""
    level = recording.power.sum(axis=1)
    above_room = 3 * room(recording.power).sum()
    threshold = np.clip(above_room, level.max() / 1e5, level.max() / 100)  # From 50 to 20 dB below the peak.
    sounding = np.flatnonzero(level >= threshold)
    start = max(0, sounding[0] - _MARGIN_FRAMES)
    return recording.cut(slice(start, sounding[-1] + _MARGIN_FRAMES))
