"""Runs made sessions through the recognizer, as far as its table of features."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple
from unittest import mock

import numpy as np

from training.decision.sessions import Session, words_of
from voicecmd import Settings
from voicecmd.decoding.lexicon import Hypothesis
from voicecmd.dsp import syllables
from voicecmd.dsp.frames import Audio, Ticker
from voicecmd.phonetics import dictionary, readings
from voicecmd.profile.recordings import TAKE, Recording
from voicecmd.profile.store import Selection
from voicecmd.recognition.fused import Fused
from voicecmd.recognition.method import Tick
from voicecmd.recognition.results import Prior

UNLISTED = 0  # The meaning of any other sound, and of a rival with an unlisted number or unit.
_LONG_WORD = 6  # Letters.


class Trial(NamedTuple):
    """One utterance's hypotheses, and the truth."""

    features: dict[str, np.ndarray]
    meanings: np.ndarray  # Of each hypothesis, numbered from 1.
    right: int  # UNLISTED if no hypothesis is right.


def trial(method: Fused, samples: np.ndarray, is_right: Callable[[Hypothesis], bool]) -> Trial | None:
    """Hear some samples as one utterance. Returns None if they hold no speech."""
    ticks = [Tick(audio, 0, True) for audio in Ticker().feed(samples)]
    method.reset()
    decoding = method.begin()
    for tick in method.hear(ticks):
        decoding.follow(tick)
    audio = Audio.joined([tick.audio for tick in ticks])
    noise = syllables.room(audio.power)
    heard = decoding.streams(audio, noise)
    if not heard or not (table := decoding.table(heard[1], lambda entry: Prior.ACTIVE, noise)):
        return None
    numbers: dict[object, int] = {}
    meanings = [
        numbers.setdefault(method.lexicon.meaning(hypothesis), len(numbers) + 1) if listed else UNLISTED
        for hypothesis, listed in zip(table.hypotheses, table.listed, strict=True)
    ]
    right = [number for hypothesis, number in zip(table.hypotheses, meanings, strict=True) if is_right(hypothesis)]
    return Trial(table.features, np.array(meanings), max(right, default=UNLISTED))


@contextlib.contextmanager
def _without_long_words() -> Iterator[None]:
    """Hide the dictionary's long words. Held-out speech has too few unknown names to show how guesses behave."""
    known = dictionary.other_readings
    readings.words.cache_clear()
    with mock.patch.object(dictionary, "other_readings", lambda word: known(word) if len(word) < _LONG_WORD else None):
        yield
    readings.words.cache_clear()


def of(session: Session) -> Iterator[Trial]:
    """Yield a session's trials."""
    language = session.vocabulary.language
    takes = [Recording.of(TAKE, language, text, samples.astype(np.float32)) for text, samples in session.takes]
    with _without_long_words() if session.guesses else contextlib.nullcontext():
        method = Fused([session.vocabulary], Selection(takes), Settings())
    for text, samples in session.trials:
        if found := trial(method, samples.astype(np.float32), functools.partial(_says, text)):
            yield found


def _says(text: str, hypothesis: Hypothesis) -> bool:
    return words_of(hypothesis.match.text) == words_of(text)
