"""Runs made sessions through the recognizer, as far as its table of features."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple
from unittest import mock

import numpy as np

from training.decision.sessions import LONG_WORD, Session, words_of
from voicecmd import Settings
from voicecmd.decoding import rivals
from voicecmd.decoding.lexicon import Hypothesis
from voicecmd.dsp import syllables
from voicecmd.dsp.frames import Audio, Ticker
from voicecmd.phonetics import common_words, dictionary, readings
from voicecmd.phonetics.phones import BLANK
from voicecmd.profile.recordings import TAKE, Recording
from voicecmd.profile.store import Selection
from voicecmd.recognition.fused import Fused
from voicecmd.recognition.method import Tick
from voicecmd.recognition.results import Prior

UNLISTED = 0  # The meaning of any other sound, and of a rival with an unlisted number or unit.
_LONG_PHONES = 6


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
    """Hide long words from both word lists. Held-out speech has too few unknown names to show how they behave."""
    known = dictionary.other_readings
    common = common_words.of("en")
    is_short = common.phones[:, _LONG_PHONES - 1] == BLANK
    with (
        mock.patch.object(dictionary, "other_readings", lambda word: known(word) if len(word) < LONG_WORD else None),
        mock.patch.object(common_words, "of", lambda _: common_words.CommonWords(*(each[is_short] for each in common))),
        mock.patch.object(readings, "words", readings.words.__wrapped__),
        mock.patch.object(rivals, "in_language", functools.cache(rivals.Rivals)),
    ):
        yield


def of(session: Session) -> list[Trial]:
    """Return a session's trials."""
    language = session.vocabulary.language
    takes = [Recording.of(TAKE, language, text, samples.astype(np.float32)) for text, samples in session.takes]
    with _without_long_words() if session.guesses else contextlib.nullcontext():
        method = Fused([session.vocabulary], Selection(takes), Settings())
        found = [
            trial(method, said.astype(np.float32), functools.partial(_says, text)) for text, said in session.trials
        ]
    return [each for each in found if each]


def _says(text: str, hypothesis: Hypothesis) -> bool:
    return words_of(hypothesis.match.text) == words_of(text)
