"""What may be wrong with a recording that is about to be enrolled or taught."""

from enum import StrEnum

import numpy as np

from voicecmd.dsp import frames, syllables
from voicecmd.dsp.frames import Audio


class Doubt(StrEnum):
    SILENT = "is silent"
    NO_VOWEL = "holds no vowel"
    QUIET = "is too quiet"
    CLIPPED = "is clipped: lower the microphone's gain or move back"
    NOISY = "is noisy"
    SHORT = "is too short"
    UNLIKE = "is unlike the other takes of"
    ALIKE = "sounds too like"


UNUSABLE = (Doubt.SILENT, Doubt.NO_VOWEL)
_SILENT_DB, _QUIET_DB = -75, -48  # Of the loudest 50 ms, against full scale.
_NOISY_DB, _BURIED_DB = 18, 4  # From the room to the loudest 50 ms.
_FULL_SCALE, _CLIPPED_SHARE = 0.95, 0.004  # Resampling leaves a ripple on the flat tops.
_SHORTEST_S = 0.085


def sound_doubts(take: Audio) -> list[Doubt]:
    """Judge level, noise and length."""
    if len(take.power) < 5:
        return [Doubt.SILENT]
    energy = np.convolve(frames.split(take.samples, frames.HOP, frames.HOP).var(axis=1), np.ones(5) / 5, "valid")
    loudest_db, loud_s = frames.decibels(energy.max()), (energy > energy.max() / 10).sum() * frames.FRAME_S
    clear_db = frames.decibels(np.sort(take.power.sum(axis=1))[-5:].mean() / (syllables.room(take.power).sum() + 1e-20))
    flatness = np.exp(np.log(take.power.mean(axis=0) + 1e-20).mean()) / (take.power.mean() + 1e-20)
    steady = loud_s > 0.8 * len(energy) * frames.FRAME_S  # Either a tightly cut vowel, or the room alone.
    if loudest_db < _SILENT_DB or (clear_db < _BURIED_DB and (flatness > 0.5 or loudest_db < _QUIET_DB)):
        return [Doubt.SILENT]
    at_peak = (np.abs(take.samples) > _FULL_SCALE).sum() / (loud_s * frames.RATE)
    found = {
        Doubt.QUIET: loudest_db < _QUIET_DB,
        Doubt.CLIPPED: at_peak > _CLIPPED_SHARE,
        Doubt.NOISY: clear_db < _NOISY_DB and (not steady or flatness > 0.3),
        Doubt.SHORT: loud_s < _SHORTEST_S,
    }
    return [doubt for doubt, applies in found.items() if applies]
