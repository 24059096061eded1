"""The one streaming recognizer behind files, the microphone, the window and the Python API."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voicecmd.audio import files
from voicecmd.decoding.lexicon import Lexicon
from voicecmd.dsp.frames import HOP, RATE, TICK_S, Audio, Ticker
from voicecmd.dsp.noise import NoiseFloor
from voicecmd.errors import VoicecmdError
from voicecmd.profile.store import Profile
from voicecmd.recognition import speaker
from voicecmd.recognition.decision import Decision, Standing, decide
from voicecmd.recognition.fused import Fused
from voicecmd.recognition.homogeneity import Homogeneity
from voicecmd.recognition.matcher import Matcher, Tick
from voicecmd.recognition.results import Candidate, Reason, Status, Utterance
from voicecmd.settings import Settings
from voicecmd.vocabulary.commands import Command, Vocabulary

LONGEST_S = 20
_LEAD_TICKS = 5  # 300 ms, kept from before a sound or a key press.
_ONSET_TICKS = 4  # Searched up to the first sign of speech.
_LINGER_TICKS = 3  # The model runs on after a sound, to have its say.
_BATCH_TICKS = 4  # Four cost the model little more than one, so ticks wait while no answer could be due.
# The quiet after which to look for an answer: quickly; once late sounds are in; and before asking.
_QUICK_S, _SETTLED_S, _ASK_S = _CHECKS_S = 0.12, 0.27, 0.6
_WAITS_S = {Status.ACCEPTED: _QUICK_S, Status.UNSURE: _ASK_S, Status.REJECTED: np.inf}
_HALT_S, _PAUSE_GROWTH = 0.2, 2.0  # Someone who has paused this long may pause that many times longer.


@dataclass
class _Attempt:
    """An utterance in progress."""

    ticks: list[Tick]
    start_s: float
    end_s: float
    spoilt: Reason
    longest_pause_s: float = 0
    next_check_s: float = _QUICK_S

    @property
    def audio(self) -> Audio:
        return Audio.joined([tick.audio for tick in self.ticks])


def _matcher(vocabulary: Vocabulary, profile: Profile | None, settings: Settings) -> Matcher:
    recordings = tuple(profile.recordings(vocabulary.language)) if profile else ()
    vowels_only = settings.method == "homogeneity"
    lexicon = Lexicon(vocabulary.commands, vocabulary.lists, vocabulary.language, vowels_only=vowels_only)
    if not vowels_only:
        return Fused(lexicon, speaker.analyse(recordings, vocabulary.language, settings.front_end))
    if not (enrolled := speaker.enrolled_vowels(recordings, vocabulary.language, settings.front_end)):
        raise VoicecmdError(
            f"The homogeneity method needs your vowels: run `voicecmd enrol --language {vocabulary.language}`."
        )
    return Homogeneity(lexicon, enrolled)


class Recognizer:
    """Turns a stream of mono 16 kHz samples into utterances. Blocks of any size give the same result.

    It runs no action and never changes the profile. Use it from one thread at a time.

    Attributes:
        standing: says whether a command may be accepted now.
        by_key: when set, only what comes between `press` and `release` is heard.
    """

    def __init__(
        self, vocabulary: Vocabulary, profile: Profile | None = None, settings: Settings | None = None
    ) -> None:
        self.settings = settings or Settings()
        self.matcher = _matcher(vocabulary, profile, self.settings)
        self.standing: Callable[[Command], Standing] = lambda command: (
            Standing.ACTIVE if command.enabled else Standing.IGNORED
        )
        self.by_key = False
        self.reset()

    @property
    def problems(self) -> list[str]:
        """The entries that cannot be recognised as they are written."""
        return [command.place + problem for command, problem in self.matcher.lexicon.problems]

    @property
    def now_s(self) -> float:
        return self._ticks * TICK_S

    @property
    def idle(self) -> bool:
        """Whether nothing is being heard but the room."""
        return not (self._attempt or self._awake_ticks)

    def reset(self) -> None:
        """Start a new stream."""
        self._ticker, self.noise = Ticker(), NoiseFloor()
        self._unheard: list[Tick] = []  # By the matcher.
        self._recent: deque[Tick] = deque(maxlen=_ONSET_TICKS)  # Heard, outside any utterance.
        self._attempt: _Attempt | None = None
        self._ticks = self._awake_ticks = 0
        self._spoilt, self._spoilt_until_s = Reason.NONE, -1.0

    def adopt(self, other: "Recognizer") -> None:
        """Go on with this stream, using the vocabulary, profile and settings that another was made with."""
        self.settings, self.matcher = other.settings, other.matcher
        self._unheard[:0] = self._attempt.ticks if self._attempt else self._recent
        self._recent.clear()
        self.matcher.reset()
        if self._attempt:
            self._attempt.ticks = []
            self.matcher.begin()

    def note_gap(self) -> None:
        """Report that sound was lost just now: the utterance that it touches will be rejected."""
        self._spoil(Reason.DAMAGED)

    def _spoil(self, reason: Reason) -> None:
        self._spoilt, self._spoilt_until_s = reason, self.now_s + _ASK_S
        if self._attempt:
            self._attempt.spoilt = reason

    def feed(self, samples: np.ndarray) -> list[Utterance]:
        """Take in more sound, and return the utterances that it completes."""
        if samples.ndim != 1 or not np.isfinite(samples).all():
            raise VoicecmdError("Samples must be a one-dimensional array of finite numbers.")
        return [utterance for tick in self._ticker.feed(samples) if (utterance := self._advance(tick))]

    def finish(self) -> list[Utterance]:
        """End the stream, or a key press: decide at once on any utterance in progress."""
        if self.idle:
            return []
        tail = enumerate(self._ticker.tail(self.noise.power, _LINGER_TICKS), 1)
        self._unheard += [Tick(audio, self.now_s + number * TICK_S, False) for number, audio in tail]
        self._catch_up()
        self._awake_ticks, attempt = 0, self._attempt
        utterance = attempt and self._close(attempt, self._decide(attempt), self.now_s + self._ticker.waiting / RATE)
        return [utterance] if utterance else []

    def press(self) -> None:
        """Start an utterance that lasts until `finish`, however long its pauses."""
        if not self._attempt:
            self._wake()
            self._begin(self.now_s - len(self._unheard) * TICK_S)

    def recognize(self, audio: np.ndarray | Path | str) -> Iterator[Utterance]:
        """Start afresh, and yield the utterances of some samples or an audio file."""
        self.reset()
        for block in [audio] if isinstance(audio, np.ndarray) else files.blocks(Path(audio)):
            yield from self.feed(block)
        yield from self.finish()

    def partial(self) -> tuple[Candidate, ...]:
        """Return the ranking so far of the utterance in progress."""
        return self._decide(self._attempt).candidates if self._attempt else ()

    def _wake(self) -> None:
        self.matcher.reset()
        self._recent.clear()

    def _begin(self, start_s: float) -> None:
        spoilt = self._spoilt if start_s <= self._spoilt_until_s else Reason.NONE
        self._attempt = _Attempt(list(self._recent), max(0, start_s), start_s, spoilt)
        self._recent.clear()
        self.matcher.begin()
        for tick in self._attempt.ticks:
            self.matcher.follow(tick)

    def _advance(self, audio: Audio) -> Utterance | None:
        self._ticks += 1
        loud = self.noise.stands_out(audio.power)
        self._unheard.append(Tick(audio, self.now_s, loud))
        if not self._attempt and (self.by_key or not (loud or self._awake_ticks)):
            del self._unheard[:-_LEAD_TICKS]
            self._awake_ticks = 0
            return None
        if self.idle:
            self._wake()
        self._awake_ticks = _LINGER_TICKS if loud or self._attempt else self._awake_ticks - 1
        if len(self._unheard) >= _BATCH_TICKS or self._check_is_due() or not self._awake_ticks:
            self._catch_up()
        if self._attempt and len(self._attempt.ticks) * TICK_S > LONGEST_S:
            self._spoil(Reason.TOO_LONG)
            return self._close(self._attempt, self._decide(self._attempt), self.now_s)
        return self._endpoint(self._attempt) if self._attempt and self._check_is_due() else None

    def _catch_up(self) -> None:
        """Pass the waiting ticks to the matcher, and keep track of when speech starts and ends."""
        ticks, self._unheard = self.matcher.hear(self._unheard), []
        for tick in ticks:
            if self._attempt:
                self._attempt.ticks.append(tick)
                self.matcher.follow(tick)
            else:
                self._recent.append(tick)
            for half, speech in enumerate(tick.speech):
                start_s = tick.end_s - self.matcher.lag_s - (2 - half) * TICK_S / 2
                if speech and not self._attempt:
                    self._begin(start_s)
                if speech and (attempt := self._attempt) and start_s + TICK_S / 2 > attempt.end_s:
                    attempt.longest_pause_s = max(attempt.longest_pause_s, start_s - attempt.end_s)
                    attempt.end_s, attempt.next_check_s = start_s + TICK_S / 2, _QUICK_S

    def _quiet_s(self, attempt: _Attempt) -> float:
        return self.now_s - self.matcher.lag_s - attempt.end_s + 1e-6

    def _check_is_due(self) -> bool:
        return (
            not self.by_key and self._attempt is not None and self._quiet_s(self._attempt) >= self._attempt.next_check_s
        )

    def _decide(self, attempt: _Attempt) -> Decision:
        scored = self.matcher.rank(attempt.audio, self.noise.power) if attempt.ticks else []
        return decide(scored, self.matcher.lexicon, self.standing, self.settings.sensitivity)

    def _endpoint(self, attempt: _Attempt) -> Utterance | None:
        """Close the utterance if the quiet since its last sound is long enough for what it holds."""
        quiet_s, longest_s = self._quiet_s(attempt), self.settings.pause_s
        patience_s = min(longest_s, _PAUSE_GROWTH * attempt.longest_pause_s * (attempt.longest_pause_s > _HALT_S))
        if quiet_s < patience_s:
            attempt.next_check_s = patience_s
            return None
        decision = self._decide(attempt)
        wait_s = _WAITS_S[decision.status] if decision.candidates else _SETTLED_S
        unfinished = decision.candidates and self.matcher.unfinished(decision.log_odds)
        if quiet_s >= (longest_s if unfinished else min(wait_s, longest_s)):
            return self._close(attempt, decision, self.now_s)
        settled = quiet_s >= _SETTLED_S and (unfinished or decision.status is Status.REJECTED)
        attempt.next_check_s = min(check_s for check_s in (*_CHECKS_S * (not settled), longest_s) if check_s > quiet_s)
        return None

    def _close(self, attempt: _Attempt, decision: Decision, now_s: float) -> Utterance | None:
        self._attempt = None
        if not decision.candidates:
            return None
        if attempt.spoilt:
            decision = decision._replace(status=Status.REJECTED, reason=attempt.spoilt)
        end_s = min(now_s, max(attempt.end_s, attempt.start_s + TICK_S / 2))
        return Utterance(max(0, min(attempt.start_s, end_s - HOP / RATE)), end_s, now_s, *decision[:3], attempt.audio)
