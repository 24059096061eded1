"""The room's steady noise, and whether a moment stands out from it."""

import numpy as np

from voicecmd.dsp.frames import BANDS

_GROUPS = 8  # Wide bands, in which steady noise varies by under 5 dB from tick to tick.
_RISE = 4.0  # Times the floor, in any one group.
_LEAST_UPDATE = 0.15  # The share of the mean that one quiet tick replaces.
_MEMORY_TICKS = 40  # A fan that starts is taken for the floor after 2.4 s.
_UNKNOWN_TICKS = 3  # A file may open in mid-word, before there is a floor to compare with.


class NoiseFloor:
    """Minimum statistics over the last few seconds. Only ratios count, so gain does not."""

    def __init__(self) -> None:
        self.power = np.zeros(BANDS, np.float32)  # Mean mel power of recent quiet moments.
        self._recent = np.full((_MEMORY_TICKS, _GROUPS), np.inf, np.float32)
        self._ticks = 0
        self._quiet_ticks = 0

    def stands_out(self, power: np.ndarray) -> bool:
        """Take in one tick of (frames, BANDS) mel power, and say whether it is more than the room."""
        mean = power.sum(axis=0) / len(power)
        groups = mean.reshape(_GROUPS, -1).sum(axis=1)
        self._recent[self._ticks % _MEMORY_TICKS] = groups
        self._ticks += 1
        floor = self._recent.min(axis=0)
        if (groups > _RISE * floor).any() or self._ticks <= _UNKNOWN_TICKS:
            return bool(groups.any())
        self._quiet_ticks += 1
        self.power += (mean - self.power) * max(_LEAST_UPDATE, 1 / self._quiet_ticks)
        return False
