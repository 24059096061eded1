"""Records answers to prompts, and tells them from whatever else is said meanwhile."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.app import teaching
from voicecmd.app.recorder import TakeRecorder
from voicecmd.dsp.frames import Audio
from voicecmd.matching.stored import templates_of
from voicecmd.matching.templates import Template, TemplateBank
from voicecmd.profile.store import VOWEL, Profile, Recording
from voicecmd.recognition import speaker
from voicecmd.recognition.recognizer import Recognizer
from voicecmd.recognition.results import Status
from voicecmd.vocabulary.commands import Vocabulary

_VOWEL_PAUSE_S = 0.45
_LEAST_PAUSE_S = 2.0  # Someone who reads is slower than the same person giving a command.
_SAME_SOUND = 0.5  # Between templates. Nine takes in ten lie nearer to another of their text.
_SAME_LENGTH = 0.7  # Of the shorter of two takes to the longer.


def _status_as(text: str, language: str, samples: np.ndarray) -> Status:
    """Return how some sound fares as one utterance, whatever its pauses, where a text is the only command."""
    recognizer = Recognizer(Vocabulary.of([text], language))
    recognizer.by_key = True
    recognizer.press()
    utterances = recognizer.feed(samples) + recognizer.finish()
    return utterances[0].status if len(utterances) == 1 else Status.REJECTED


def _are_alike(first: Template, second: Template) -> bool:
    shorter, longer = sorted([first.weights.sum(), second.weights.sum()])
    return shorter >= _SAME_LENGTH * longer and TemplateBank([("", first)]).distances(second)[0] < _SAME_SOUND


class Answer(NamedTuple):
    """What was said at a prompt. With no takes, it was something else, and the prompt is to be asked again."""

    text: str
    takes: Sequence[np.ndarray]


class _Prompt:
    """An answer must sound like the text, or like its earlier takes, or be said the same way twice running."""

    def __init__(self, profile: Profile, language: str, kind: str, text: str) -> None:
        self.text = text
        self._profile = profile
        self._language = language
        self._kind = kind
        self._doubted: tuple[np.ndarray, Template] | None = None

    def is_whole(self, samples: np.ndarray) -> bool:
        template = Template.of(Audio.of(samples))
        if template and (self._repeats_doubted(template) or self._repeats_take(template)):
            return True
        return _status_as(self.text, self._language, samples) is Status.ACCEPTED

    def answer(self, samples: np.ndarray) -> Answer:
        audio = Audio.of(samples)
        template = Template.of(audio)
        if not template or (self._kind == VOWEL and teaching.has_extra_syllables(audio, self.text, self._language)):
            return Answer(self.text, [])
        if self._doubted and self._repeats_doubted(template):
            takes = [self._doubted[0], samples]
        elif self._repeats_take(template) or self._is_as_spelled(samples):
            takes = [samples]
        else:
            takes = []
        self._doubted = None if takes else (samples, template)
        return Answer(self.text, takes)

    def _is_as_spelled(self, samples: np.ndarray) -> bool:
        status = _status_as(self.text, self._language, samples)
        if status is Status.REJECTED:
            return False
        if status is Status.ACCEPTED and len(self.text) == 1:  # A held vowel's phones waver.
            return True
        # With no rival, a command is accepted more readily than a recording deserves to be kept.
        return speaker.sounds_like(Recording.of(self._kind, self._language, self.text, samples), self._language)

    def _repeats_doubted(self, template: Template) -> bool:
        return self._doubted is not None and _are_alike(self._doubted[1], template)

    def _repeats_take(self, template: Template) -> bool:
        takes = templates_of(self._profile.derived, self._profile.takes_of(self._language, self.text))
        return any(_are_alike(take, template) for take in takes.values())


class PromptRecorder:
    """Listens for one prompt after another. `ask` may be called from another thread than `feed`.

    Args:
        kind: VOWEL or TAKE.
        pause_s: the longest pause inside a command, from the settings.
    """

    def __init__(self, profile: Profile, language: str, kind: str, pause_s: float) -> None:
        self._profile = profile
        self._language = language
        self._kind = kind
        self._recorder = TakeRecorder(_VOWEL_PAUSE_S if kind == VOWEL else max(pause_s, _LEAST_PAUSE_S))
        self._prompt: _Prompt | None = None

    @property
    def is_hearing(self) -> bool:
        """Whether an answer has begun."""
        return self._recorder.is_hearing

    def ask(self, text: str) -> None:
        """Listen for this text from now on."""
        if not (self._prompt and self._prompt.text == text):
            self._prompt = _Prompt(self._profile, self._language, self._kind, text)

    def feed(self, samples: np.ndarray) -> Answer | None:
        """Take in mono samples at 16 kHz, and return an answer if they complete one."""
        if not (prompt := self._prompt):
            return None
        self._recorder.is_whole = prompt.is_whole
        take = self._recorder.feed(samples)
        return None if take is None else prompt.answer(take)
