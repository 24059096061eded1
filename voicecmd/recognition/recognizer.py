"""The one streaming recognizer behind files, the microphone, the window and the Python API."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voicecmd.audio import files
from voicecmd.dsp.frames import HOP, RATE, TICK_S, Audio, Ticker
from voicecmd.dsp.noise import NoiseFloor
from voicecmd.errors import VoicecmdError
from voicecmd.matching import speaker
from voicecmd.matching.fused import Fused
from voicecmd.matching.homogeneity import Homogeneity
from voicecmd.matching.lexicon import Lexicon
from voicecmd.matching.matcher import Matcher
from voicecmd.profile.store import Profile
from voicecmd.recognition.decision import Decision, Standing, decide
from voicecmd.recognition.results import Candidate, Reason, Status, Utterance
from voicecmd.settings import Settings
from voicecmd.vocabulary.commands import Command, Vocabulary

LONGEST_S = 20
_LEAD_TICKS = 5  # 300 ms, kept from before a sound or a key press.
_ONSET_TICKS = 3  # Searched from before the first sign of speech.
_LINGER_TICKS = 3  # The model runs on after a sound, to have its say.
_QUICK_S = 0.15  # Of quiet after a sure and complete command. A stop consonant's closure is shorter.
_SETTLED_S = 0.36  # Further quiet changes no score.
_ASK_S = 0.6  # Before asking about a complete command.
_WAITS_S = {Status.ACCEPTED: _QUICK_S, Status.UNSURE: _ASK_S, Status.REJECTED: np.inf}
_HALT_S, _PAUSE_GROWTH = 0.2, 2.0  # Someone who has paused this long may pause that many times longer.


@dataclass
class _Attempt:
    """An utterance in progress."""

    ticks: list[tuple[Audio, bool]]  # Each with whether it was loud.
    start_s: float
    end_s: float
    spoilt: Reason
    longest_pause_s: float = 0
    decision: Decision | None = None

    @property
    def audio(self) -> Audio:
        return Audio.joined([tick for tick, _ in self.ticks])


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

    def reset(self) -> None:
        """Start a new stream."""
        self._ticker, self.noise = Ticker(), NoiseFloor()
        self._recent: deque[tuple[Audio, bool]] = deque(maxlen=_LEAD_TICKS)
        self._attempt: _Attempt | None = None
        self._ticks = self._awake_ticks = 0
        self._spoilt, self._spoilt_until_s = Reason.NONE, 0.0

    def adopt(self, other: "Recognizer") -> None:
        """Go on with this stream, using the vocabulary, profile and settings that another was made with."""
        self.settings, self.matcher, self._awake_ticks = other.settings, other.matcher, 0
        if self._attempt:
            self._replay(self._attempt.ticks)
            self.matcher.begin(len(self._attempt.ticks))
            self._attempt.decision = None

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
        if not (self._attempt or self._awake_ticks):
            return []
        now_s = self.now_s + self._ticker.waiting / RATE
        for tick in self._ticker.tail(self.noise.power, _LINGER_TICKS):
            self._follow(tick, loud=False, now_s=now_s)
        self._awake_ticks = 0
        return (
            [utterance]
            if self._attempt and (utterance := self._close(self._attempt, self._decide(self._attempt), now_s))
            else []
        )

    def press(self) -> None:
        """Start an utterance that lasts until `finish`, however long its pauses."""
        if not self._attempt:
            self._replay(list(self._recent))
            self._begin(len(self._recent), self.now_s - len(self._recent) * TICK_S)

    def recognize(self, audio: np.ndarray | Path | str) -> Iterator[Utterance]:
        """Start afresh, and yield the utterances of some samples or an audio file."""
        self.reset()
        for block in [audio] if isinstance(audio, np.ndarray) else files.blocks(Path(audio)):
            yield from self.feed(block)
        yield from self.finish()

    def partial(self) -> tuple[Candidate, ...]:
        """Return the ranking so far of the utterance in progress."""
        return self._decide(self._attempt).candidates if self._attempt else ()

    def _replay(self, ticks: list[tuple[Audio, bool]]) -> None:
        self.matcher.reset()
        for tick, loud in ticks:
            self.matcher.hear(tick, loud=loud)

    def _begin(self, ticks: int, start_s: float) -> None:
        spoilt = self._spoilt if self.now_s <= self._spoilt_until_s else Reason.NONE
        self._attempt = _Attempt(list(self._recent)[len(self._recent) - ticks :], max(0, start_s), start_s, spoilt)
        self.matcher.begin(ticks)

    def _advance(self, tick: Audio) -> Utterance | None:
        loud = self.noise.stands_out(tick.power)
        self._ticks += 1
        if not self._attempt and (self.by_key or not (loud or self._awake_ticks)):
            self._recent.append((tick, loud))
            self._awake_ticks = 0
            return None
        if not (self._attempt or self._awake_ticks):
            self._replay(list(self._recent))
        self._awake_ticks = _LINGER_TICKS if loud or self._attempt else self._awake_ticks - 1
        self._follow(tick, loud=loud, now_s=self.now_s)
        return self._endpoint(self._attempt) if self._attempt else None

    def _follow(self, tick: Audio, *, loud: bool, now_s: float) -> None:
        """Pass a tick to the matcher, and keep track of when speech starts and ends."""
        self._recent.append((tick, loud))
        if self._attempt:
            self._attempt.ticks.append((tick, loud))
        for half, speech in enumerate(self.matcher.hear(tick, loud=loud)):
            start_s = now_s - self.matcher.lag_s - (2 - half) * TICK_S / 2
            if speech and not self._attempt:
                self._begin(min(_ONSET_TICKS + 1, len(self._recent)), start_s)
            if speech and (attempt := self._attempt):
                attempt.longest_pause_s = max(attempt.longest_pause_s, start_s - attempt.end_s)
                attempt.end_s, attempt.decision = start_s + TICK_S / 2, None

    def _decide(self, attempt: _Attempt) -> Decision:
        scored = self.matcher.rank(attempt.audio, self.noise.power)
        return decide(scored, self.matcher.lexicon, self.standing, self.settings.sensitivity)

    def _endpoint(self, attempt: _Attempt) -> Utterance | None:
        """Close the utterance if the quiet since its last sound is long enough for what it holds."""
        quiet_s = self.now_s - self.matcher.lag_s - attempt.end_s + 1e-6
        if len(attempt.ticks) * TICK_S > LONGEST_S:
            self._spoil(Reason.TOO_LONG)
            return self._close(attempt, self._decide(attempt), self.now_s)
        if self.by_key or quiet_s < _QUICK_S:
            return None
        overdue = quiet_s >= self.settings.pause_s
        if not overdue and attempt.longest_pause_s > _HALT_S and quiet_s < _PAUSE_GROWTH * attempt.longest_pause_s:
            return None
        if not attempt.decision or quiet_s < _SETTLED_S:
            attempt.decision = self._decide(attempt)
        decision = attempt.decision
        wait_s = _WAITS_S[decision.status] if decision.candidates else _SETTLED_S
        if overdue or (quiet_s >= wait_s and not (decision.candidates and self.matcher.unfinished(decision.log_odds))):
            return self._close(attempt, decision, self.now_s)
        return None

    def _close(self, attempt: _Attempt, decision: Decision, now_s: float) -> Utterance | None:
        self._attempt = None
        self.matcher.end()
        if not decision.candidates:
            return None
        if attempt.spoilt:
            decision = decision._replace(status=Status.REJECTED, reason=attempt.spoilt)
        end_s = min(now_s, max(attempt.end_s, attempt.start_s + TICK_S / 2))
        return Utterance(min(attempt.start_s, end_s - HOP / RATE), end_s, now_s, *decision[:3], attempt.audio)
