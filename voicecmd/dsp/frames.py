"""Frames of audio and their power in mel bands: what every later stage reads."""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

RATE = 16000
HOP = 160
FRAME_S = HOP / RATE
WINDOW = 400
TICK = 6 * HOP  # Streams advance by this many samples, whatever the size of the blocks that bring them.
TICK_S = TICK / RATE
FFT_SIZE = 512
BANDS = 48
LOWEST_HZ, HIGHEST_HZ = 70.0, 7600.0  # Above mains hum; below the resampler's roll-off.

_MEAN = np.full((WINDOW, 1), 1 / WINDOW, np.float32)
_TAPER = np.hanning(WINDOW + 2)[1:-1].astype(np.float32)


def band_edges_hz() -> np.ndarray:
    """Return BANDS + 2 frequencies, even on the mel scale: band k peaks at k + 1 and ends at its neighbours."""
    return np.geomspace(LOWEST_HZ + 700, HIGHEST_HZ + 700, BANDS + 2) - 700


@functools.cache
def mel_filters(warp: float = 1.0) -> np.ndarray:
    """Return (FFT_SIZE / 2 + 1, BANDS) triangles of unit area. `warp` scales the voice's frequencies."""
    hz = np.fft.rfftfreq(FFT_SIZE, 1 / RATE)
    hz = np.interp(hz, [0, 5000, RATE / 2], [0, 5000 * warp, RATE / 2])
    edges = band_edges_hz()
    filters = np.stack([np.interp(hz, edges[band : band + 3], [0, 1, 0]) for band in range(BANDS)], axis=1)
    return (filters / filters.sum(axis=0)).astype(np.float32)


def split(samples: np.ndarray, length: int, hop: int) -> np.ndarray:
    """Return a (frames, length) view of every whole frame."""
    samples = np.ascontiguousarray(samples)
    count = max(0, (len(samples) - length) // hop + 1)
    return np.ndarray((count, length), samples.dtype, samples, strides=(hop * samples.itemsize, samples.itemsize))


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
    return 10 * np.log10(power + 1e-20)


class Audio(NamedTuple):
    """Samples at RATE with their mel power: frame k ends at sample (k + 1) HOP."""

    samples: np.ndarray
    power: np.ndarray

    @classmethod
    def of(cls, samples: np.ndarray) -> "Audio":
        samples = np.asarray(samples, np.float32)
        return cls(samples, mel_power(np.concatenate([samples[WINDOW - HOP : 0 : -1], samples])))

    @classmethod
    def joined(cls, parts: Sequence["Audio"]) -> "Audio":
        return cls(np.concatenate([part.samples for part in parts]), np.concatenate([part.power for part in parts]))

    def cut(self, frames: slice) -> "Audio":
        return Audio(self.samples[frames.start * HOP : frames.stop * HOP], self.power[frames])


class Ticker:
    """Cuts a stream into ticks."""

    def __init__(self) -> None:
        self._held = np.zeros(0, np.float32)

    @property
    def waiting(self) -> int:
        """The samples received since the last whole tick."""
        return max(0, len(self._held) - (WINDOW - HOP))

    def feed(self, samples: np.ndarray) -> Iterator[Audio]:
        if not len(self._held) and len(samples):  # A DC offset must not look like a click.
            self._held = np.full(WINDOW - HOP, samples[0], np.float32)
        self._held = np.concatenate([self._held, samples], dtype=np.float32)
        while self.waiting >= TICK:
            span, self._held = self._held[: WINDOW - HOP + TICK].copy(), self._held[TICK:]
            yield Audio(span[-TICK:], mel_power(span))

    def tail(self, room: np.ndarray, ticks: int) -> Iterator[Audio]:
        """Yield the waiting samples and then ticks of a room with this mel power, as if the stream went quiet."""
        heard = mel_power(self._held)
        power = np.concatenate([heard, np.tile(room, (ticks * TICK // HOP - len(heard), 1))])
        tail = Audio(np.pad(self._held[WINDOW - HOP :], (0, ticks * TICK - self.waiting)), power)
        for start in range(0, len(power), TICK // HOP):
            yield tail.cut(slice(start, start + TICK // HOP))
