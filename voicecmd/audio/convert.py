"""From any rate and number of channels to the recognizer's mono stream."""

import numpy as np
import soxr

from voicecmd.dsp.frames import RATE
from voicecmd.errors import VoicecmdError

LOWEST_RATE = 4_000
HIGHEST_RATE = 384_000
_SPAN_S = 0.01  # The channel is chosen afresh this often, wherever the blocks end.
_MEMORY = 0.995  # The share of a channel's strength that outlasts a span: about 2 s in all.
_SWITCH = 4.0  # Another channel must be this much stronger to take over.


class Converter:
    """Follows the strongest channel, since a mix would lose a voice that one channel carries inverted."""

    def __init__(self, rate: float, channels: int) -> None:
        if not LOWEST_RATE <= rate <= HIGHEST_RATE:
            raise VoicecmdError(f"its rate of {rate:g} Hz is outside {LOWEST_RATE} to {HIGHEST_RATE} Hz")
        self._resampler = soxr.ResampleStream(rate, RATE, 1, quality="LQ") if rate != RATE else None
        self._span = round(rate * _SPAN_S)
        self._held = np.zeros((0, channels), np.float32)
        self._strength = np.zeros(channels)
        self._channel = 0

    def _strongest(self, block: np.ndarray) -> np.ndarray:
        """Return the strongest channel of each whole span, and hold the rest back."""
        waiting = np.concatenate([self._held, block])
        whole = len(waiting) - len(waiting) % self._span
        self._held = waiting[whole:]
        spans = waiting[:whole].reshape(-1, self._span, waiting.shape[1])
        variances = np.ascontiguousarray(spans.transpose(0, 2, 1)).var(axis=2)  # (spans, channels)
        chosen = np.empty(len(spans), int)
        for index, variance in enumerate(variances):
            self._strength = _MEMORY * self._strength + variance
            if self._strength.max() > _SWITCH * self._strength[self._channel]:
                self._channel = int(self._strength.argmax())
            chosen[index] = self._channel
        return spans[np.arange(len(spans)), :, chosen].ravel()

    def feed(self, block: np.ndarray, *, last: bool = False) -> np.ndarray:
        """Convert (frames, channels) float32 samples. The result may be empty."""
        mono = block[:, 0] if block.shape[1] == 1 else self._strongest(block)
        if last:
            mono = np.concatenate([mono, self._held[:, self._channel]])
        if self._resampler:
            return self._resampler.resample_chunk(np.ascontiguousarray(mono), last)
        return mono
