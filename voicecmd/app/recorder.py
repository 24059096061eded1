"""Cuts takes out of a live stream: it waits as long as need be, and ends each one by itself."""

from collections import deque
from collections.abc import Callable

import numpy as np

from voicecmd.dsp.frames import TICK_S, Audio, Ticker
from voicecmd.dsp.noise import NoiseFloor

_LEAD_TICKS = 6  # Kept from before a take.
_SETTLING_TICKS = 4  # Of a new stream, in which the room is measured.
_SHORTEST_TICKS = 3  # A key's click is shorter.
_BREAK_TICKS = 8  # The quiet after which a take may be over, and the most that is kept after it.
_FADED = 10**-2.8  # Against the take's loudest tick.
_LONGEST_S = 20


class TakeRecorder:
    """A take ends after half a second of quiet if it is whole by then, and otherwise after `pause_s`.

    Attributes:
        is_whole: tells from a take's samples whether all of it has been said.
    """

    def __init__(self, pause_s: float = 0.6, is_whole: Callable[[np.ndarray], bool] = lambda _: False) -> None:
        self._pause_s = pause_s
        self.is_whole = is_whole
        self._ticker = Ticker()
        self._noise = NoiseFloor()
        self._lead: deque[Audio] = deque(maxlen=_LEAD_TICKS)
        self._take: list[Audio] = []
        self._levels: list[float] = []  # Of each tick since the take began; zero where it was only the room.

    @property
    def is_hearing(self) -> bool:
        """Whether a take has begun."""
        return bool(self._take)

    def feed(self, samples: np.ndarray) -> np.ndarray | None:
        """Take in mono samples at 16 kHz, and return a take if they complete one."""
        complete = None
        for tick in self._ticker.feed(samples):
            if (take := self._advance(tick)) is not None:
                complete = take
        return complete

    def _advance(self, tick: Audio) -> np.ndarray | None:
        is_loud = self._noise.stands_out(tick.power) and len(self._lead) >= _SETTLING_TICKS
        if not (is_loud or self._take):
            self._lead.append(tick)
            return None
        self._take.append(tick)
        self._levels.append(float(tick.power.sum()) if is_loud else 0)
        sounding = np.flatnonzero(np.array(self._levels) > _FADED * max(self._levels))
        quiet_ticks = len(self._take) - 1 - sounding[-1]
        is_over = quiet_ticks * TICK_S >= self._pause_s or len(self._take) * TICK_S > _LONGEST_S
        if not (is_over or quiet_ticks == _BREAK_TICKS):
            return None
        if len(sounding) < _SHORTEST_TICKS:
            self._start_afresh()
            return None
        start = max(0, len(self._lead) + sounding[0] - _LEAD_TICKS)
        stop = len(self._lead) + sounding[-1] + 1 + _BREAK_TICKS
        samples = Audio.joined([*self._lead, *self._take][start:stop]).samples
        if not (is_over or self.is_whole(samples)):
            return None
        self._start_afresh()
        return samples

    def _start_afresh(self) -> None:
        self._lead.extend(self._take)
        self._take = []
        self._levels = []
