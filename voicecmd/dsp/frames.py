"""Frames of audio and their power in mel bands: what every later stage reads."""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

RATE = 16000  # Samples a second.
HOP = 160  # Samples from one frame to the next.
FRAME_S = HOP / RATE
WINDOW = 400  # Samples in a frame.
TICK = 6 * HOP  # Streams advance by this many samples, whatever the size of the blocks that bring them.
TICK_S = TICK / RATE
FFT_SIZE = 512
BANDS = 48
LOWEST_HZ = 70.0  # Above mains hum.
HIGHEST_HZ = 7600.0  # Below the resampler's roll-off.

_MEL_BREAK_HZ = 700
_OVERLAP = WINDOW - HOP
_TICK_FRAMES = TICK // HOP
_MEAN = np.full((WINDOW, 1), 1 / WINDOW, np.float32)
_TAPER = np.hanning(WINDOW + 2)[1:-1].astype(np.float32)


def band_edges_hz() -> np.ndarray:
    """Return BANDS + 2 frequencies, even on the mel scale: band k peaks at k + 1 and ends at its neighbours."""
    return np.geomspace(LOWEST_HZ + _MEL_BREAK_HZ, HIGHEST_HZ + _MEL_BREAK_HZ, BANDS + 2) - _MEL_BREAK_HZ


@functools.cache
def mel_filters(warp: float = 1.0) -> np.ndarray:
    """Return (FFT_SIZE / 2 + 1, BANDS) triangles of unit area. `warp` scales the voice's frequencies."""
    hz = np.fft.rfftfreq(FFT_SIZE, 1 / RATE)
    hz = np.interp(hz, [0, 5000, RATE / 2], [0, 5000 * warp, RATE / 2])
    edges = band_edges_hz()
    triangles = [np.interp(hz, edges[band : band + 3], [0, 1, 0]) for band in range(BANDS)]
    filters = np.stack(triangles, axis=1)
    return (filters / filters.sum(axis=0)).astype(np.float32)


def split(samples: np.ndarray, length: int, hop: int) -> np.ndarray:
    """Return a (frames, length) view of every whole frame."""
    samples = np.ascontiguousarray(samples)
    count = max(0, (len(samples) - length) // hop + 1)
    strides = hop * samples.itemsize, samples.itemsize
    return np.ndarray((count, length), samples.dtype, samples, strides=strides)


def power_spectra(samples: np.ndarray) -> np.ndarray:
    """Return the (frames, FFT_SIZE / 2 + 1) periodograms of audio at RATE, free of any DC offset."""
    frames = split(samples, WINDOW, HOP)
    padded = np.zeros((len(frames), FFT_SIZE), np.float32)
    np.multiply(frames - frames @ _MEAN, _TAPER, out=padded[:, :WINDOW])
    return np.abs(np.fft.rfft(padded)) ** 2


def mel_power(samples: np.ndarray) -> np.ndarray:
    """Return (frames, BANDS) mean powers."""
    return power_spectra(samples) @ mel_filters()


def decibels(power: np.ndarray) -> np.ndarray:
    """Return power in decibels, which stay finite in silence."""
    return 10 * np.log10(power + 1e-20)


class Audio(NamedTuple):
    """Samples at RATE with their mel power: frame k ends at sample (k + 1) HOP."""

    samples: np.ndarray  # (samples,) float32.
    power: np.ndarray  # (frames, BANDS)

    @classmethod
    def of(cls, samples: np.ndarray) -> "Audio":
        """Analyse a whole recording. Its start is mirrored to fill the first window."""
        samples = np.asarray(samples, np.float32)
        mirrored = samples[_OVERLAP:0:-1]
        return cls(samples, mel_power(np.concatenate([mirrored, samples])))

    @classmethod
    def joined(cls, parts: Sequence["Audio"]) -> "Audio":
        """Return the parts end to end."""
        samples = np.concatenate([part.samples for part in parts])
        power = np.concatenate([part.power for part in parts])
        return cls(samples, power)

    def cut(self, frames: slice) -> "Audio":
        """Return some frames with their samples, as views."""
        return Audio(self.samples[frames.start * HOP : frames.stop * HOP], self.power[frames])


class Ticker:
    """Cuts a stream into ticks."""

    def __init__(self) -> None:
        self._held = np.zeros(0, np.float32)

    @property
    def waiting(self) -> int:
        """The samples received since the last whole tick."""
        return max(0, len(self._held) - _OVERLAP)

    def feed(self, samples: np.ndarray) -> Iterator[Audio]:
        """Take in samples at RATE, and yield each tick that they complete."""
        if not len(self._held) and len(samples):  # A DC offset must not look like a click.
            self._held = np.full(_OVERLAP, samples[0], np.float32)
        self._held = np.concatenate([self._held, samples], dtype=np.float32)
        while self.waiting >= TICK:
            span = self._held[: _OVERLAP + TICK].copy()
            self._held = self._held[TICK:]
            yield Audio(span[-TICK:], mel_power(span))

    def tail(self, room: np.ndarray, ticks: int) -> Iterator[Audio]:
        """Yield the waiting samples and then ticks of a room with this mel power, as if the stream went quiet."""
        heard = mel_power(self._held)
        quiet = np.tile(room, (ticks * _TICK_FRAMES - len(heard), 1))
        samples = np.pad(self._held[_OVERLAP:], (0, ticks * TICK - self.waiting))
        tail = Audio(samples, np.concatenate([heard, quiet]))
        for start in range(0, len(tail.power), _TICK_FRAMES):
            yield tail.cut(slice(start, start + _TICK_FRAMES))
