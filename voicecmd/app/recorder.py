"""Cuts takes out of a live stream: it waits as long as need be, and ends each one by itself."""

from collections import deque

import numpy as np

from voicecmd.dsp.frames import TICK_S, Audio, Ticker
from voicecmd.dsp.noise import NoiseFloor

_LEAD_TICKS, _SETTLING_TICKS = 6, 4
_SHORTEST_TICKS = 3  # A key's click is shorter.
_FADED = 10**-2.8  # Against the take's loudest tick.
_LONGEST_S = 10


class TakeRecorder:
    def __init__(self, pause_s: float = 0.6) -> None:
        self._pause_ticks = round(pause_s / TICK_S)
        self._ticker, self._noise = Ticker(), NoiseFloor()
        self._lead: deque[Audio] = deque(maxlen=_LEAD_TICKS)
        self._take: list[Audio] = []
        self._levels: list[float] = []  # Of each tick since the take began; zero where it was only the room.

    def feed(self, samples: np.ndarray) -> np.ndarray | None:
        """Return a take when these samples complete one."""
        complete = None
        for tick in self._ticker.feed(samples):
            loud = self._noise.stands_out(tick.power) and len(self._lead) >= _SETTLING_TICKS
            if not (loud or self._take):
                self._lead.append(tick)
                continue
            self._take.append(tick)
            self._levels.append(float(tick.power.sum()) * loud)
            sounding = np.array(self._levels) > _FADED * max(self._levels)
            if not sounding[-self._pause_ticks :].any() or len(self._take) * TICK_S > _LONGEST_S:
                if sounding.sum() >= _SHORTEST_TICKS:
                    complete = Audio.joined([*self._lead, *self._take]).samples
                self._lead.extend(self._take)
                self._take, self._levels = [], []
        return complete
