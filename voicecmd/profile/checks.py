"""What may be wrong with a recording that is about to be enrolled or taught."""

from enum import StrEnum

import numpy as np

from voicecmd.dsp import frames, syllables
from voicecmd.dsp.frames import Audio


class Doubt(StrEnum):
    """Each value ends a sentence about a recording."""

    SILENT = "is silent"
    NO_VOWEL = "holds no vowel"
    OTHER_SPEECH = "holds more syllables than its text"
    QUIET = "is too quiet"
    CLIPPED = "is clipped: lower the microphone's gain or move back"
    NOISY = "is noisy"
    SHORT = "is too short"
    UNLIKE = "is unlike the other takes of"
    ALIKE = "sounds too like"


UNUSABLE = (Doubt.SILENT, Doubt.NO_VOWEL, Doubt.OTHER_SPEECH)

_PEAK_FRAMES = 5  # A recording's level is that of its loudest 50 ms.
_SILENT_DB = -75  # Against full scale.
_QUIET_DB = -48
_NOISY_SNR_DB = 18
_BURIED_SNR_DB = 4
_NOISY_FLATNESS = 0.3
_HISS_FLATNESS = 0.5
_STEADY_SHARE = 0.8  # Of a recording that is within 10 dB of its peak.
_FULL_SCALE = 0.95  # Resampling leaves a ripple on the flat tops.
_CLIPPED_SHARE = 0.004
_SHORTEST_S = 0.085
_TINY = 1e-20


def _snr_db(power: np.ndarray) -> float:
    peak = np.sort(power.sum(axis=1))[-_PEAK_FRAMES:].mean()
    return float(frames.decibels(peak / (syllables.room(power).sum() + _TINY)))


def _spectral_flatness(power: np.ndarray) -> float:
    spectrum = power.mean(axis=0) + _TINY
    return float(np.exp(np.log(spectrum).mean()) / spectrum.mean())


def sound_doubts(take: Audio) -> list[Doubt]:
    """Judge a recording's level, noise and length."""
    if len(take.power) < _PEAK_FRAMES:
        return [Doubt.SILENT]
    frame_energy = frames.split(take.samples, frames.HOP, frames.HOP).var(axis=1)
    energy = np.convolve(frame_energy, np.full(_PEAK_FRAMES, 1 / _PEAK_FRAMES), "valid")
    level_db = frames.decibels(energy.max())
    snr_db = _snr_db(take.power)
    flatness = _spectral_flatness(take.power)
    is_room = snr_db < _BURIED_SNR_DB and (flatness > _HISS_FLATNESS or level_db < _QUIET_DB)
    if level_db < _SILENT_DB or is_room:
        return [Doubt.SILENT]

    loud_frames = np.count_nonzero(energy > energy.max() / 10)
    is_tightly_cut = loud_frames > _STEADY_SHARE * len(energy) and flatness <= _NOISY_FLATNESS
    clipped_samples = np.count_nonzero(np.abs(take.samples) > _FULL_SCALE)
    found = {
        Doubt.QUIET: level_db < _QUIET_DB,
        Doubt.CLIPPED: clipped_samples > _CLIPPED_SHARE * loud_frames * frames.HOP,
        Doubt.NOISY: snr_db < _NOISY_SNR_DB and not is_tightly_cut,
        Doubt.SHORT: loud_frames * frames.FRAME_S < _SHORTEST_S,
    }
    return [doubt for doubt, applies in found.items() if applies]
