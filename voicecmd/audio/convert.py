"""From any rate and number of channels to the recognizer's mono stream."""

import numpy as np
import soxr

from voicecmd.dsp.frames import RATE, TICK_S
from voicecmd.errors import VoicecmdError

LOWEST_RATE, HIGHEST_RATE = 4_000, 384_000
_SWITCH = 4.0  # Another channel must be this much stronger to take over.


class Converter:
    """Follows the strongest channel, since a mix would lose a voice that one channel carries inverted."""

    def __init__(self, rate: float, channels: int) -> None:
        if not LOWEST_RATE <= rate <= HIGHEST_RATE:
            raise VoicecmdError(f"its rate of {rate:g} Hz is outside {LOWEST_RATE} to {HIGHEST_RATE} Hz")
        self._resampler = soxr.ResampleStream(rate, RATE, 1, quality="LQ") if rate != RATE else None
        self._span = round(rate * TICK_S / 6)
        self._held = np.zeros((0, channels), np.float32)
        self._strength, self._channel = np.zeros(channels), 0

    def _strongest(self, block: np.ndarray) -> np.ndarray:
        """Choose afresh every 10 ms of the stream, wherever its blocks end."""
        held = np.concatenate([self._held, block])
        whole = len(held) // self._span * self._span
        spans, self._held = held[:whole].reshape(-1, self._span, held.shape[1]), held[whole:]
        chosen = np.empty(len(spans), int)
        for index, variance in enumerate(spans.transpose(0, 2, 1).copy().var(axis=2)):
            self._strength = 0.995 * self._strength + variance
            if self._strength.max() > _SWITCH * self._strength[self._channel]:
                self._channel = int(self._strength.argmax())
            chosen[index] = self._channel
        return spans[np.arange(len(spans)), :, chosen].ravel()

    def feed(self, block: np.ndarray, *, last: bool = False) -> np.ndarray:
        """Convert (frames, channels) float32 samples. The result may be empty."""
        mono = block[:, 0] if block.shape[1] == 1 else self._strongest(block)
        if last:
            mono = np.concatenate([mono, self._held[:, self._channel]])
        return self._resampler.resample_chunk(np.ascontiguousarray(mono), last) if self._resampler else mono
