"""Where utterances begin and end. After a real pause it keeps two readings, and lets the evidence choose.

The *whole* attempt holds everything since the last answer, as one command. The *latest* holds only what came after
the last real pause, as a new command.
"""

import math
from collections import deque
from typing import NamedTuple

from voicecmd.dsp.frames import FRAME_S, TICK_S, Audio
from voicecmd.recognition.attempt import Attempt, Judge
from voicecmd.recognition.endpointer import REAL_PAUSE_S, Endpointer
from voicecmd.recognition.method import Method, Outlook, Tick
from voicecmd.recognition.results import Reason, Status, Utterance

LONGEST_S = 20
LEAD_TICKS = 6  # 360 ms, kept from before speech or a key press.
_SPOILT_S = 0.6  # After a gap in the sound, speech that starts this soon may have lost its beginning.
_PAUSE_CONTRAST = 1.5  # A pause between commands is this many times longer than any inside the next.
_STRAY_NATS = 4.0  # What it costs to leave speech unexplained, besides _STRAY_NATS_A_STEP.
_STRAY_NATS_A_STEP = 1.0
_SPLIT_NATS = 8.0  # By which a fresh start must beat going on.
_MARGIN_S = 0.06  # Of sound kept around a command that is cut from a chain.


class _Pause(NamedTuple):
    """A real pause, and how the whole attempt stood when it ended."""

    length_s: float
    ticks: int
    endpointer: Endpointer
    outlook: Outlook


class Segmenter:
    """Turns ticks that a method has heard into utterances."""

    def __init__(self, method: Method, judge: Judge) -> None:
        self.whole: Attempt | None = None
        self._latest: tuple[_Pause, Attempt] | None = None
        self._method = method
        self._judge = judge
        self._lead: deque[Tick] = deque(maxlen=LEAD_TICKS)
        self._spoilt = Reason.NONE
        self._spoilt_until_s = -math.inf

    @property
    def _attempts(self) -> list[Attempt]:
        return [attempt for attempt in (self.whole, self._latest and self._latest[1]) if attempt]

    @property
    def next_check_s(self) -> float:
        """The time before which nothing can be due."""
        return min((attempt.next_check_s for attempt in self._attempts), default=math.inf)

    def wake(self) -> None:
        """Start afresh after a silence that the method has not heard."""
        self._method.reset()
        self._lead.clear()

    def switch_to(self, method: Method) -> None:
        """Go on with another method, which hears the utterance in progress again."""
        ticks = self.whole.decoding.ticks if self.whole else list(self._lead)
        self._method = method
        self.wake()
        heard = method.hear(ticks) if ticks else []
        self._lead += heard
        for attempt in self._attempts:
            attempt.restart(method, heard[len(heard) - len(attempt.decoding.ticks) :])

    def spoil(self, reason: Reason, now_s: float) -> None:
        """Reject whatever is being said, or starts at once."""
        self._spoilt = reason
        self._spoilt_until_s = now_s + _SPOILT_S
        for attempt in self._attempts:
            attempt.spoilt = reason

    def begin(self, start_s: float) -> None:
        """Start an utterance."""
        self.whole = self._attempt_from(start_s)

    def _attempt_from(self, start_s: float) -> Attempt:
        attempt = Attempt(self._method, self._lead, start_s, self._judge)
        if start_s <= self._spoilt_until_s:
            attempt.spoilt = self._spoilt
        return attempt

    def follow(self, tick: Tick, *, may_split: bool) -> None:
        """Take in one tick."""
        starts_s = [tick.end_s - self._method.lag_s - TICK_S * share for share in (1, 0.5)]
        spoken_s = [start_s for start_s, speech in zip(starts_s, tick.speech, strict=True) if speech]
        if spoken_s and not self.whole:
            self.begin(spoken_s[0])
        elif spoken_s and self.whole and may_split:
            self._note_pause(self.whole, spoken_s[0])
        self._lead.append(tick)
        for attempt in self._attempts:
            attempt.decoding.follow(tick)
            if spoken_s:
                attempt.hear_speech(spoken_s[0], spoken_s[-1] + TICK_S / 2)

    def _note_pause(self, whole: Attempt, resumed_s: float) -> None:
        length_s = resumed_s - whole.endpointer.end_s
        if length_s >= REAL_PAUSE_S and not (self._latest and _goes_on(*self._latest, length_s)):
            endpointer = Endpointer(**vars(whole.endpointer))
            pause = _Pause(length_s, len(whole.decoding.ticks) - 1, endpointer, whole.decoding.outlook())
            self._latest = pause, self._attempt_from(resumed_s)

    def poll(self, now_s: float, limit_s: float) -> list[Utterance]:
        """Return the utterances that are over, given the longest pause. If that is infinite, no pause ends one."""
        if self.whole and self.whole.length_s > LONGEST_S:
            return self._cut_off(self.whole, now_s)
        if limit_s == math.inf:
            return []
        over = []
        if self._latest:
            latest = self._latest[1]
            latest.next_check_s = max(latest.next_check_s, latest.endpointer.end_s + min(limit_s, REAL_PAUSE_S))
            if latest.is_ripe(now_s, limit_s):
                latest.next_check_s = math.inf
                over += self._split(now_s)
        if self.whole and self.whole.is_ripe(now_s, limit_s) and self.whole.is_due(now_s, limit_s):
            over += self.finish(now_s)
        return over

    def finish(self, now_s: float) -> list[Utterance]:
        """End any utterance in progress."""
        over = self._split(now_s)
        if self.whole:
            over += _utterances(self.whole, now_s)
        self.whole = None
        self._latest = None
        self._lead.clear()
        return over

    def _cut_off(self, whole: Attempt, now_s: float) -> list[Utterance]:
        """Reject an utterance that has gone on too long, but for what follows its last real pause."""
        if not self._latest:
            self.spoil(Reason.TOO_LONG, now_s)
            return self.finish(now_s)
        whole.spoilt = Reason.TOO_LONG
        return self._start_again(whole, *self._latest, now_s)

    def _split(self, now_s: float) -> list[Utterance]:
        if self.whole and self._latest and _starts_afresh(self.whole, *self._latest):
            return self._start_again(self.whole, *self._latest, now_s)
        return []

    def _start_again(self, whole: Attempt, pause: _Pause, latest: Attempt, now_s: float) -> list[Utterance]:
        """Let the latest attempt take over, and return what came before its pause."""
        before = Attempt(self._method, whole.decoding.ticks[: pause.ticks], pause.endpointer.start_s, self._judge)
        before.endpointer = pause.endpointer
        before.spoilt = whole.spoilt
        latest.next_check_s = now_s
        self.whole = latest
        self._latest = None
        return _utterances(before, now_s)


def _goes_on(pause: _Pause, latest: Attempt, length_s: float) -> bool:
    """Say whether a further pause of this length lies inside the command that the latest attempt has begun."""
    outlook = latest.decoding.outlook()
    is_begun = outlook.unfinished > outlook.finished and not outlook.is_hopeless
    return is_begun and length_s * _PAUSE_CONTRAST < pause.length_s


def _starts_afresh(whole: Attempt, pause: _Pause, latest: Attempt) -> bool:
    """Say whether the speech since a pause is a command of its own, and not the rest of what came before."""
    outlook = latest.decoding.outlook()
    if not outlook.speech_steps or latest.endpointer.longest_pause_s * _PAUSE_CONTRAST > pause.length_s:
        return False
    decision = latest.verdicts()[0].decision
    if not decision.candidates or decision.reason is Reason.UNKNOWN:
        return False
    best = decision.candidates[0]
    of_whole = whole.verdicts()[0].decision.candidates[:1]
    if any((each.command, each.slots) == (best.command, best.slots) for each in of_whole):
        return True  # What came before the pause adds nothing to it.
    if whole.status is Status.ACCEPTED:
        return False
    if decision.by_takes:
        return True
    before = max(pause.outlook.best, -_STRAY_NATS - _STRAY_NATS_A_STEP * pause.outlook.speech_steps)
    return before + outlook.finished > whole.decoding.outlook().best + _SPLIT_NATS


def _utterances(attempt: Attempt, now_s: float) -> list[Utterance]:
    """Return an attempt's verdicts as utterances. A chain stops at a command that is not accepted."""
    if not attempt.decoding.ticks:
        return []
    audio = attempt.audio
    audio_start_s = attempt.decoding.ticks[0].end_s - TICK_S
    found: list[Utterance] = []
    objection = attempt.spoilt
    for ranking, (status, reason, candidates, *_) in attempt.verdicts():
        if not candidates:
            continue
        start_s = max(attempt.endpointer.start_s, ranking.start_s, 0)
        end_s = min(now_s, max(min(attempt.endpointer.end_s, ranking.end_s), start_s + TICK_S / 2))
        sound = _between(audio, ranking.start_s - audio_start_s, ranking.end_s - audio_start_s)
        times_s = max(0, min(start_s, end_s - FRAME_S)), end_s, now_s
        verdict = (Status.REJECTED, objection) if objection else (status, reason)
        found.append(Utterance(*times_s, *verdict, candidates, sound, chained=bool(found)))
        if status is not Status.ACCEPTED:
            objection = objection or Reason.AFTER_DOUBT
    return found


def _between(audio: Audio, start_s: float, end_s: float) -> Audio:
    first = max(0, start_s - _MARGIN_S) / FRAME_S
    last = min(len(audio.power), (end_s + _MARGIN_S) / FRAME_S)
    return audio.cut(slice(int(first), int(last)))
