"""When an utterance may be over: from the times of its speech and its pauses alone."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from voicecmd.dsp.frames import FRAME_S

REAL_PAUSE_S = 0.45  # After this much quiet, a new command may start.
_ANSWER_S = 0.26  # From the last loud sound. Whoever goes on sooner than this is still talking.
_FADED_S = 0.11  # From the last faint sound.
_LOUD_RANGE = 100  # Loud is within 20 dB of the utterance's peak.
_ASK_S = 0.6
_GO_ON_S = 0.62  # For a brisk speaker to add to a complete command.
_GIVE_UP_S = 1.1
_CLICK_S = 0.1  # A pause after so short a sound says nothing of the speaker.
_HALT_S = 0.25  # A shorter gap may be the closure of a consonant.
_PAUSE_GROWTH = 2.0  # Someone who has halted may pause this many times longer.
_BRISK_PHONE_S = 0.11
_DRAWN_OUT_END_S = 0.25  # Of any utterance, however brisk.


class State(Enum):
    """What the words so far amount to."""

    SURE = auto()
    UNSURE = auto()
    MAY_GO_ON = auto()  # A complete command, and the start of a longer one.
    UNFINISHED = auto()
    NO_COMMAND = auto()


@dataclass
class Endpointer:
    """Keeps the times of one utterance, and says when it is due. All are seconds in the stream."""

    start_s: float
    end_s: float
    longest_pause_s: float = 0
    paused_s: float = 0

    def hear(self, start_s: float, end_s: float) -> None:
        """Note more speech."""
        pause_s = max(0, start_s - self.end_s)
        if self.speech_s > _CLICK_S:
            self.longest_pause_s = max(self.longest_pause_s, pause_s)
        self.paused_s += pause_s
        self.end_s = max(self.end_s, end_s)

    @property
    def speech_s(self) -> float:
        """How long the speaker has spoken, without the pauses."""
        return self.end_s - self.start_s - self.paused_s

    @property
    def faded_s(self) -> float:
        """The time before which no answer can be due."""
        return self.end_s + _FADED_S

    def earliest_s(self, levels: np.ndarray, now_s: float, limit_s: float) -> float:
        """Return when the utterance is first worth judging, given the power of each of its frames up to now."""
        spoken = levels[: max(1, len(levels) - round((now_s - self.end_s) / FRAME_S))]
        faint_s = FRAME_S * np.argmax(spoken[::-1] >= spoken.max() / _LOUD_RANGE)
        patience_s = _PAUSE_GROWTH * self.longest_pause_s if self.longest_pause_s > _HALT_S else 0
        return self.end_s + min(limit_s, max(_ANSWER_S - faint_s, _FADED_S, patience_s))

    def due_s(self, state: State, phones: int, usual_pause_s: float, limit_s: float) -> float:
        """Return when to answer, if no more speech comes.

        Args:
            phones: of the likeliest command, which tell the speaker's pace.
            usual_pause_s: inside this speaker's commands, as their recordings show.
            limit_s: the longest pause.
        """
        slowness = max(1, (self.speech_s - _DRAWN_OUT_END_S) / max(phones, 1) / _BRISK_PHONE_S)
        waits_s = {
            State.SURE: 0,
            State.UNSURE: _ASK_S,
            State.MAY_GO_ON: max(_GO_ON_S * slowness, _PAUSE_GROWTH * usual_pause_s),
            State.UNFINISHED: limit_s,
            State.NO_COMMAND: max(_GIVE_UP_S, _PAUSE_GROWTH * usual_pause_s),
        }
        return self.end_s + min(limit_s, waits_s[state])
