"""What each part of the recognizer adds, on real speech: its figures with the part, and with it switched off.

Each side gets the threshold at which 5% of the unlisted clips act. The decision is not fitted again without the part.
"""

import argparse
import functools
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np

from benchmarks import cases, scores
from benchmarks.cases import Row
from voicecmd import Settings
from voicecmd.acoustic import adaptation, encoder
from voicecmd.acoustic.posteriors import Posteriors
from voicecmd.decoding import rivals
from voicecmd.dsp.frames import Audio
from voicecmd.matching import fuzzy
from voicecmd.matching.vowels import FrontEnd, SpeakerVowels
from voicecmd.recognition import streams, taught
from voicecmd.recognition.fused import FusedDecoding


class Sample(NamedTuple):
    """So many clips from each case whose name starts with `prefix`."""

    prefix: str
    size: int
    snr_db: int = cases.QUIET_DB


_NOISY_SYLLABLES = Sample("syllables", 60, snr_db=10)


def _answers(speech: Path, sample: Sample) -> list[scores.Answer]:
    found = cases.find(speech, sample.prefix)
    return [answer for case in found for answer in scores.of_case(case, sample.size, sample.snr_db)]


_usual_answers = functools.cache(_answers)


def _rows(options: argparse.Namespace, part: str, off: AbstractContextManager, *samples: Sample) -> Iterator[Row]:
    for sample in samples:
        sized = sample._replace(size=cases.scaled(options, sample.size))
        with_it = _usual_answers(options.speech, sized)
        with off:
            without_it = _answers(options.speech, sized)
        yield part, f"`{sample.prefix}` at {sample.snr_db} dB", *scores.comparison(with_it, without_it)


def second_pass(options: argparse.Namespace) -> Iterator[Row]:
    """The first pass's posteriors stand in for the encoder's. The speakers have no profile."""

    def first_again(decoding: FusedDecoding, first: Posteriors, audio: Audio, noise: np.ndarray) -> streams.Streams:
        # Streams takes a copy for a second pass, so rivals are still tried.
        return streams.of(first, Posteriors(*first), audio, decoding._method.language)

    off = mock.patch.object(FusedDecoding, "_with_second_pass", first_again)
    return _rows(options, "second pass", off, Sample("desk/gsc", 400), Sample("misses", 100))


def common_words(options: argparse.Namespace) -> Iterator[Row]:
    """No word is doubted, so only numbers and units have rivals."""
    off = mock.patch.object(rivals, "_DOUBTED_WORDS", 0)
    return _rows(options, "common words as rivals", off, Sample("desk/gsc", 400), Sample("misses", 100))


def memberships(options: argparse.Namespace) -> Iterator[Row]:
    """Every syllable belongs wholly to every enrolled vowel."""
    off = mock.patch.object(SpeakerVowels, "memberships", lambda vowels, *_: np.ones(len(vowels.keys)))
    return _rows(options, "the vowels' memberships", off, _NOISY_SYLLABLES)


def fuzzy_decoding(options: argparse.Namespace) -> Iterator[Row]:
    """The frames of a vowel vote."""
    off = mock.patch.object(fuzzy.Decoder, "memberships", fuzzy.Decoder.votes)
    return _rows(options, "fuzzy decoding, against voting", off, _NOISY_SYLLABLES)


def ar_spectra(options: argparse.Namespace) -> Iterator[Row]:
    """Vowels are compared by their cepstra."""
    off = mock.patch.object(Settings, "front_end", FrontEnd(distance="mfcc"))
    return _rows(options, "AR spectra, against MFCC", off, _NOISY_SYLLABLES)


def take_criterion(options: argparse.Namespace) -> Iterator[Row]:
    """The embedding counts twice in a take's fit, and criterion (21) not at all. It still shortlists the takes."""
    off = mock.patch.object(taught, "_WEIGHTS", taught._WEIGHTS * [2, 0])
    return _rows(options, "(21) in the take fit", off, Sample("taught/arabic-1", 120), Sample("taught/fsdd", 50, 10))


def speaker_adaptation(options: argparse.Namespace) -> Iterator[Row]:
    """The encoder keeps its shipped output layer."""
    off = mock.patch.object(adaptation, "adapted", lambda *_: encoder.output_layer())
    return _rows(options, "adaptation", off, Sample("words", 120), Sample("learners/child-0", 15))


if __name__ == "__main__":
    parts = [second_pass, common_words, memberships, fuzzy_decoding, ar_spectra, take_criterion, speaker_adaptation]
    cases.run(cases.parser(__doc__), parts, ["part", "speech", *scores.HEADINGS])
