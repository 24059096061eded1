"""How often PocketSphinx and Whisper tiny rank the right command first, beside voicecmd on the same real clips.

Whisper needs the `training` extra, and is downloaded on the first run.
"""

import argparse
import difflib
import functools
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from benchmarks import cases
from benchmarks.cases import Case, Row
from benchmarks.sphinx import Sphinx
from voicecmd.dsp.frames import RATE
from voicecmd.phonetics import readings
from voicecmd.phonetics.phones import family

_WHISPER = "openai/whisper-tiny"

Peer = Callable[[np.ndarray], list[str]]  # From a clip to the commands heard in it.


@functools.cache
def _whisper_parts() -> tuple[Any, Any]:
    import transformers

    transformers.logging.set_verbosity_error()
    processor = transformers.WhisperProcessor.from_pretrained(_WHISPER)
    return processor, transformers.WhisperForConditionalGeneration.from_pretrained(_WHISPER)


class Whisper:
    """It is told the language, and its transcript is snapped to the command nearest in spelling and sound."""

    def __init__(self, case: Case) -> None:
        self._language = case.language
        self._commands = {self._form(command): command for command in case.words}

    def _form(self, text: str) -> str:
        letters = re.sub(r"\W", "", text.lower())
        return letters + "".join(readings.read(letters, self._language).phones())

    def __call__(self, samples: np.ndarray) -> list[str]:
        """Return the nearest command."""
        processor, model = _whisper_parts()
        features = processor(samples, sampling_rate=RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language=family(self._language), max_new_tokens=20)
        heard = self._form(processor.decode(tokens[0], skip_special_tokens=True))
        return [self._commands[form] for form in difflib.get_close_matches(heard, self._commands, n=1, cutoff=0)]


def _row(name: str, peer_of: Callable[[Case], Peer], kind: str, found: list[Case], size: int) -> Row:
    ours = []
    theirs = []
    for case in found:
        clips = [clip for clip in case.clips(size=2 * size) if clip.text][:size]
        peer = peer_of(case)
        ours += [trial.ranked[:1] == [trial.text] for trial in cases.trials(case.recognizer(), clips)]
        theirs += [peer(samples)[:1] == [text] for text, samples in clips]
    return name, f"`{kind}`", len(ours), 100 * np.mean(ours), 100 * np.mean(theirs)


def sphinx(options: argparse.Namespace) -> Iterator[Row]:
    """The English cases, with the commands as a grammar."""
    size = cases.scaled(options, 100)
    for kind in ("words/en", "desk"):
        found = [case for case in cases.find(options.speech, kind) if case.language == "en-us"]
        yield _row("PocketSphinx", lambda case: Sphinx.of_choices(case.words).recognize, kind, found, size)


def whisper(options: argparse.Namespace) -> Iterator[Row]:
    """Every language. It is slow, so the sample is small."""
    for kind in ("syllables", "words", "desk"):
        yield _row("Whisper tiny", Whisper, kind, cases.find(options.speech, kind), cases.scaled(options, 10))


if __name__ == "__main__":
    cases.run(cases.parser(__doc__), [sphinx, whisper], ["peer", "kind", "clips", "our top1", "its top1"])
