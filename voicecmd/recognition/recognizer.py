"""The one streaming recognizer behind files, the microphone, the window and the Python API."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from voicecmd.audio import files
from voicecmd.decoding.lexicon import Entry, Problem
from voicecmd.dsp.frames import FRAME_S, RATE, TICK_S, Audio, Ticker
from voicecmd.dsp.noise import NoiseFloor
from voicecmd.errors import VoicecmdError
from voicecmd.matching.vowels import SpeakerVowels
from voicecmd.profile.store import Profile, Selection
from voicecmd.recognition.attempt import Verdict
from voicecmd.recognition.decision import decide
from voicecmd.recognition.fused import Fused
from voicecmd.recognition.homogeneity import Homogeneity
from voicecmd.recognition.method import Decoding, Method, Ranking, Tick
from voicecmd.recognition.results import Candidate, Prior, Reason, Status, Utterance
from voicecmd.recognition.segmenter import LEAD_TICKS, Segmenter
from voicecmd.settings import Settings
from voicecmd.vocabulary import overlap
from voicecmd.vocabulary.commands import Command, Vocabulary

_LINGER_TICKS = 3  # The model runs on after a sound, to have its say.
_BATCH_TICKS = 4  # Four cost the model little more than one, so ticks wait while no answer could be due.


def _unless_disabled(vocabulary: int, command: Command) -> Prior:
    return Prior.ACTIVE if command.enabled else Prior.IGNORED


class Recognizer:
    """Turns a stream of mono 16 kHz samples into utterances. Blocks of any size give the same result.

    It runs no action and never changes the profile. Use it from one thread at a time. Of several vocabularies, the
    first gives the language in which the models listen and the profile is read.

    Attributes:
        prior: says whether a command may be accepted now, given the index of its vocabulary.
        by_key: when set, only what comes between `press` and `finish` is heard.
    """

    def __init__(
        self,
        vocabulary: Vocabulary | Sequence[Vocabulary],
        profile: Profile | Selection | None = None,
        settings: Settings | None = None,
    ) -> None:
        vocabularies = (vocabulary,) if isinstance(vocabulary, Vocabulary) else tuple(vocabulary)
        if not vocabularies:
            raise VoicecmdError("A recognizer needs at least one vocabulary.")
        self.settings = settings or Settings()
        method = Homogeneity if self.settings.method == "homogeneity" else Fused
        self.method: Method = method(vocabularies, profile or Selection([]), self.settings)
        self.prior: Callable[[int, Command], Prior] = _unless_disabled
        self.by_key = False
        self.reset()

    @property
    def unspeakable(self) -> list[Problem]:
        """The commands that cannot be recognised as they are written."""
        return self.method.lexicon.problems

    @property
    def problems(self) -> list[str]:
        """What is wrong with each of them, and the phrases that two vocabularies share."""
        vocabularies = self.method.lexicon.vocabularies
        names = [f"vocabulary {number}" for number, _ in enumerate(vocabularies, 1)]
        shared = [phrase.describe(names) for phrase in overlap.shared(vocabularies)]
        return [problem.message for problem in self.unspeakable] + shared

    @property
    def vowels(self) -> SpeakerVowels | None:
        """The speaker's enrolled vowels."""
        return self.method.vowels

    @property
    def now_s(self) -> float:
        """How much of the stream has been heard."""
        return self._ticks * TICK_S

    @property
    def idle(self) -> bool:
        """Whether nothing is being heard but the room."""
        return not (self._segmenter.whole or self._awake_ticks)

    def find(self, text: str) -> list[Candidate]:
        """Return the commands that a text says. Any thread may call this."""
        lexicon = self.method.lexicon
        return [
            Candidate(lexicon.command(entry), match.text, match.slots, 1.0, entry.vocabulary)
            for entry, match, *_ in lexicon.find(text)
        ]

    def reset(self) -> None:
        """Start a new stream."""
        self.noise = NoiseFloor()
        self._ticker = Ticker()
        self._segmenter = Segmenter(self.method, self._judge)
        self._unheard: deque[Tick] = deque()  # By the method.
        self._ticks = 0
        self._awake_ticks = 0

    def adopt(self, other: "Recognizer") -> None:
        """Go on with this stream, using the vocabularies, profile and settings that another was made with."""
        self.settings = other.settings
        self.method = other.method
        self._segmenter.switch_to(self.method)

    def note_gap(self) -> None:
        """Report that sound was lost just now: the utterance that it touches will be rejected."""
        self._segmenter.spoil(Reason.DAMAGED, self.now_s)

    def feed(self, samples: np.ndarray) -> list[Utterance]:
        """Take in more sound, and return the utterances that it completes."""
        if samples.ndim != 1 or not np.isfinite(samples).all():
            raise VoicecmdError("Samples must be a one-dimensional array of finite numbers.")
        return [utterance for tick in self._ticker.feed(samples) for utterance in self._advance(tick)]

    def finish(self) -> list[Utterance]:
        """End the stream, or a key press: decide at once on any utterance in progress."""
        if self.idle:
            return []
        tail = enumerate(self._ticker.tail(self.noise.power, _LINGER_TICKS), 1)
        self._unheard += [Tick(audio, self.now_s + number * TICK_S, False) for number, audio in tail]
        self._catch_up()
        self._awake_ticks = 0
        return self._segmenter.finish(self.now_s + self._ticker.waiting / RATE)

    def press(self) -> None:
        """Start an utterance that lasts until `finish`, however long its pauses."""
        if not self._segmenter.whole:
            self._segmenter.wake()
            self._segmenter.begin(self.now_s - len(self._unheard) * TICK_S)

    def recognize(self, audio: np.ndarray | Path | str) -> Iterator[Utterance]:
        """Start afresh, and yield the utterances of some samples or an audio file."""
        self.reset()
        for block in [audio] if isinstance(audio, np.ndarray) else files.blocks(Path(audio)):
            yield from self.feed(block)
        yield from self.finish()

    def partial(self) -> tuple[Candidate, ...]:
        """Return a rough ranking of the utterance in progress."""
        if not (attempt := self._segmenter.whole):
            return ()
        whole, _ = attempt.decoding.rank(self._prior_of, self.noise.power, quick=True)
        return self._verdict(whole).decision.candidates

    def _advance(self, audio: Audio) -> list[Utterance]:
        self._ticks += 1
        loud = self.noise.stands_out(audio.power)
        self._unheard.append(Tick(audio, self.now_s, loud))
        segmenter = self._segmenter
        if not segmenter.whole and (self.by_key or not (loud or self._awake_ticks)):
            while len(self._unheard) > LEAD_TICKS:
                self._unheard.popleft()
            self._awake_ticks = 0
            return []
        if self.idle:
            segmenter.wake()
        self._awake_ticks = _LINGER_TICKS if loud or segmenter.whole else self._awake_ticks - 1
        may_be_due = not self.by_key and self.now_s >= segmenter.next_check_s
        if may_be_due or len(self._unheard) >= _BATCH_TICKS or not self._awake_ticks:
            self._catch_up()
            return segmenter.poll(self.now_s + FRAME_S / 1000, np.inf if self.by_key else self.settings.pause_s)
        return []

    def _catch_up(self) -> None:
        """Pass the waiting ticks through the method."""
        for tick in self.method.hear(list(self._unheard)):
            self._segmenter.follow(tick, may_split=not self.by_key)
        self._unheard.clear()

    def _prior_of(self, entry: Entry) -> Prior:
        return self.prior(entry.vocabulary, self.method.lexicon.command(entry))

    def _verdict(self, ranking: Ranking) -> Verdict:
        return Verdict(ranking, decide(ranking.scored, self.method.lexicon, self._prior_of, self.settings.sensitivity))

    def _judge(self, decoding: Decoding) -> list[Verdict]:
        """Take an utterance as one command if it surely is one, and as a chain only if every part is a command."""
        whole, parts = decoding.rank(self._prior_of, self.noise.power)
        single = self._verdict(whole)
        if single.decision.status is Status.ACCEPTED or not parts:
            return [single]
        chain = [self._verdict(part) for part in parts]
        is_talk = any(decision.status is Status.REJECTED or decision.reason is Reason.PARTIAL for _, decision in chain)
        return [single] if is_talk else chain
