"""One reading of where an utterance began: its endpointer, its decoding, and what they make of it so far."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from voicecmd.dsp.frames import HOP, TICK_S, Audio
from voicecmd.recognition.decision import Decision
from voicecmd.recognition.endpointer import Endpointer, State
from voicecmd.recognition.method import Decoding, Method, Outlook, Ranking, Tick
from voicecmd.recognition.results import Reason, Status

_RIVAL_NATS = 5.0  # A longer command that trails the best by less than this may yet be said.
_CLEARLY_UNFINISHED_NATS = 25.0
_TAKE_RIVAL_NATS = 2.5
_ONSET_RISE = 30.0  # Of the latest frames' power over the quietest in the pause.
_ONSET_FRAMES = 6
_QUIET_FRAMES = 24


class Verdict(NamedTuple):
    """The decision on an utterance, or on one command of a chain."""

    ranking: Ranking
    decision: Decision


Judge = Callable[[Decoding], list[Verdict]]


class Attempt:
    """An utterance in progress.

    Attributes:
        spoilt: why it must be rejected whatever it sounds like, if it must.
        next_check_s: the time before which it cannot be due.
    """

    def __init__(self, method: Method, lead: Sequence[Tick], start_s: float, judge: Judge) -> None:
        self.endpointer = Endpointer(start_s, start_s)
        self.spoilt = Reason.NONE
        self.next_check_s = self.endpointer.faded_s
        self._judge = judge
        self.restart(method, lead)

    def restart(self, method: Method, ticks: Sequence[Tick]) -> None:
        """Decode afresh, from ticks that this method has heard."""
        self._method = method
        self._verdicts: list[Verdict] | None = None
        self._was_held = False
        self.decoding = method.begin()
        for tick in ticks:
            self.decoding.follow(tick)

    @property
    def audio(self) -> Audio:
        """All its sound."""
        return Audio.joined([tick.audio for tick in self.decoding.ticks])

    @property
    def length_s(self) -> float:
        """Of all its sound."""
        return len(self.decoding.ticks) * TICK_S

    def hear_speech(self, start_s: float, end_s: float) -> None:
        """Note that someone spoke between two times."""
        if end_s > self.endpointer.end_s:
            self.endpointer.hear(start_s, end_s)
            self.next_check_s = self.endpointer.faded_s
            self._verdicts = None
            self._was_held = False

    def verdicts(self) -> list[Verdict]:
        """Return the decision on the speech so far: one verdict, or one for each command of a chain."""
        if self._verdicts is None:
            self._verdicts = self._judge(self.decoding)
        return self._verdicts

    @property
    def status(self) -> Status:
        """Of the last verdict."""
        return self.verdicts()[-1].decision.status

    def is_ripe(self, now_s: float, limit_s: float) -> bool:
        """Say whether the quiet has lasted long enough for a verdict to be worth its cost."""
        if now_s < self.next_check_s:
            return False
        levels = self.audio.samples.reshape(-1, HOP).var(axis=1)
        self.next_check_s = self.endpointer.earliest_s(levels, now_s, limit_s)
        if now_s < self.next_check_s:
            return False
        # The model reports speech a little late, so a sound that has just begun earns one more tick.
        is_rising = levels[-_ONSET_FRAMES:].max() > max(_ONSET_RISE * levels[-_QUIET_FRAMES:].min(), levels.max() / 300)
        is_held = is_rising and not self._was_held
        self._was_held = True
        return not is_held

    def is_due(self, now_s: float, limit_s: float) -> bool:
        """Say whether a ripe utterance has waited long enough for what it holds."""
        outlook = self.decoding.outlook()
        is_unfinished = outlook.unfinished > outlook.finished + _CLEARLY_UNFINISHED_NATS and not outlook.is_hopeless
        if is_unfinished and not self._method.hears_sounds:
            state, phones = State.UNFINISHED, 0
        else:
            state, phones = self._state(outlook), self.verdicts()[-1].decision.phones
        self.next_check_s = self.endpointer.due_s(state, phones, self._method.usual_pause_s, limit_s)
        return now_s >= self.next_check_s

    def _state(self, outlook: Outlook) -> State:
        ranking, decision = self.verdicts()[-1]
        if not decision.candidates:
            return State.SURE
        opens_a_take = ranking.unfinished_log_odds > max(decision.log_odds, 0) - _TAKE_RIVAL_NATS
        is_taught_sound = decision.status is Status.ACCEPTED and not decision.phones
        opens_a_phrase = outlook.unfinished > outlook.finished - _RIVAL_NATS and not is_taught_sound
        may_go_on = opens_a_take or opens_a_phrase
        if decision.reason is Reason.UNKNOWN:
            return State.UNFINISHED if opens_a_take or (may_go_on and not outlook.is_hopeless) else State.NO_COMMAND
        if may_go_on:
            is_ahead = outlook.unfinished > outlook.finished + _RIVAL_NATS and decision.status is Status.UNSURE
            return State.UNFINISHED if is_ahead else State.MAY_GO_ON
        return State.UNSURE if decision.status is Status.UNSURE else State.SURE
