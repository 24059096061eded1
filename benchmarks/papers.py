"""Repeats the papers' experiments, and prints the tables of docs/papers.md."""

import argparse
import dataclasses
import functools
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy.stats

from benchmarks import cases, faces
from voicecmd import Settings
from voicecmd.dsp import syllables
from voicecmd.dsp.frames import Audio
from voicecmd.matching import criteria, fuzzy
from voicecmd.matching.vowels import PRESETS, FrontEnd, SpeakerVowels
from voicecmd.phonetics import readings, vowels
from voicecmd.profile.store import Recording, Selection
from voicecmd.recognition import speaker
from voicecmd.recognition.homogeneity import Homogeneity
from voicecmd.recognition.method import Tick
from voicecmd.recognition.results import Prior

PAGE = Path("docs/papers.md")
# What the slides report for voting and fuzzy decoding: on vowels, and on drug names.
PUBLISHED = {
    ("slides", "mfcc"): ("80 / 85", "89.5 / 93"),
    ("slides", "itakura-saito"): ("81.5 / 86", "90 / 93.5"),
    ("slides", "distortion"): ("77 / 82", "87 / 91"),
    ("slides", "symmetric"): ("", ""),
    ("default", "itakura-saito"): ("", ""),
    ("default", "distortion"): ("", ""),
    ("default", "symmetric"): ("", ""),
}
ALPHAS = (0.001, 0.005, 0.05, 0.1, 0.5, 1, 1.5, None)
_ROOM_FRAMES = 40  # With which every clip opens.
_CLASSES = 10  # Of correlated Gaussians.


class Outcomes(NamedTuple):
    """Whether each was right."""

    vowels: np.ndarray  # In the names whose syllables were all found.
    names: np.ndarray


@functools.cache
def _enrolled(case: cases.Case) -> tuple[list[Recording], Homogeneity]:
    recordings = case.vowels()
    return recordings, Homogeneity([case.vocabulary()], Selection(recordings), Settings())


@functools.cache
def _heard(case: cases.Case, size: int, snr_db: int) -> list[tuple[str, Audio]]:
    whole = size >= len(case.rows())
    return [(text, Audio.of(samples)) for text, samples in case.clips("test", None if whole else size, snr_db)]


def _best_name(method: Homogeneity, audio: Audio, noise: np.ndarray) -> str:
    decoding = method.begin()
    decoding.follow(Tick(audio, end_s=0, loud=True))
    ranking, _ = decoding.rank(lambda _entry: Prior.ACTIVE, noise)
    best = max(ranking.scored, key=lambda scored: scored.log_odds, default=None)
    return best.hypothesis.match.text if best else ""


def _vowels_right(known: SpeakerVowels, keys: np.ndarray, audio: Audio, noise: np.ndarray) -> list[bool]:
    """Say whether each vowel of a name was heard as its key; return nothing unless every syllable was found."""
    found = syllables.find(audio.power, noise)
    if len(found) != len(keys):
        return []
    right = []
    for syllable, key in zip(found, keys, strict=True):
        heard = known.keys[known.memberships(audio.cut(syllable.nucleus), noise).argmax()]
        meant = known.keys[vowels.stand_ins(known.keys)[:, key].argmax()]
        right.append(vowels.phone_of(heard) == vowels.phone_of(meant))
    return right


def _outcomes(options: argparse.Namespace, front_end: FrontEnd, snr_db: int = cases.QUIET_DB) -> Outcomes:
    by_vowel = []
    by_name = []
    for case in cases.find(options.speech, "syllables"):
        recordings, method = _enrolled(case)
        method.vowels = speaker.enrolled_vowels(recordings, case.language, front_end)
        for text, audio in _heard(case, cases.scaled(options, 100), snr_db):
            noise = audio.power[:_ROOM_FRAMES].mean(axis=0)
            keys = np.frombuffer(readings.read(text, case.language).vowels, readings.LABEL)
            by_vowel += _vowels_right(method.vowels, keys, audio, noise)
            by_name.append(_best_name(method, audio, noise) == text)
    return Outcomes(np.array(by_vowel), np.array(by_name))


def _pair(first: np.ndarray, second: np.ndarray) -> str:
    return f"{100 * first.mean():.1f} / {100 * second.mean():.1f}"


def _mcnemar(first: np.ndarray, second: np.ndarray) -> str:
    only_first = int((first & ~second).sum())
    differing = int((first != second).sum())
    return f"{scipy.stats.binomtest(only_first, max(1, differing)).pvalue:.2g}"


def criteria_table(options: argparse.Namespace) -> str:
    """Criterion (20) against (21), at four levels of noise."""
    rows = []
    for preset in ("article", "default"):
        for snr_db in (cases.QUIET_DB, 25, 15, 10):
            plain = _outcomes(options, dataclasses.replace(PRESETS[preset], distance="itakura-saito"), snr_db)
            symmetric = _outcomes(options, dataclasses.replace(PRESETS[preset], distance="symmetric"), snr_db)
            by_vowel = [_pair(plain.vowels, symmetric.vowels), _mcnemar(plain.vowels, symmetric.vowels)]
            by_name = [_pair(plain.names, symmetric.names), _mcnemar(plain.names, symmetric.names)]
            rows.append([preset, snr_db, *by_vowel, *by_name])
    return cases.table(["front end", "SNR, dB", "vowels, (20) / (21)", "p", "names, (20) / (21)", "p"], rows)


def decoding_table(options: argparse.Namespace) -> str:
    """Voting against fuzzy decoding."""
    rows = []
    for (preset, distance), (published_vowels, published_names) in PUBLISHED.items():
        front_end = dataclasses.replace(PRESETS[preset], distance=distance, alpha=None)
        voted = _outcomes(options, dataclasses.replace(front_end, decoding="voting"))
        decoded = _outcomes(options, dataclasses.replace(front_end, decoding="fuzzy"))
        by_vowel = _pair(voted.vowels, decoded.vowels)
        by_name = _pair(voted.names, decoded.names)
        rows.append([preset, distance, by_vowel, published_vowels, by_name, published_names])
    return cases.table(["front end", "distance", "vowels", "published", "names", "published"], rows)


def alpha_table(options: argparse.Namespace) -> str:
    """Fuzzy decoding with each smoothing factor."""
    rows = []
    for preset in ("slides", "default"):
        front_ends = [dataclasses.replace(PRESETS[preset], alpha=alpha) for alpha in ALPHAS]
        rows.append([preset, *(_pair(*_outcomes(options, front_end)) for front_end in front_ends)])
    return cases.table(["alpha", *(str(alpha or "automatic") for alpha in ALPHAS)], rows)


def _covariances(correlations: np.ndarray) -> np.ndarray:
    """Return (correlations, 2, 2) matrices with unit variances."""
    return np.eye(2) + correlations.clip(-0.99, 0.99)[:, None, None] * (1 - np.eye(2))


def _gaussian_errors(frames: int, references: int, rounds: int) -> str:
    """Return the error rates of voting and of fuzzy decoding, on ten classes of correlation from 0 to 0.9."""
    rng = np.random.default_rng(0)
    classes = np.repeat(np.arange(_CLASSES), references)
    by_voting = []
    by_decoding = []
    for _ in range(rounds):
        known = _covariances(rng.normal(classes / _CLASSES, 0.03))
        decoder = fuzzy.Decoder(criteria.gaussian_kl(known[:, None], known), classes, freedom=2)
        for truth in np.repeat(np.arange(_CLASSES), 5):
            observed = _covariances(rng.normal(truth / _CLASSES, 0.07, frames))
            distances = criteria.gaussian_kl(observed[:, None], known)
            by_voting.append(decoder.votes(distances).argmax() != truth)
            by_decoding.append(decoder.memberships(distances).argmax() != truth)
    return _pair(np.array(by_voting), np.array(by_decoding))


def gaussian_table(options: argparse.Namespace) -> str:
    """The slides' synthetic experiment."""
    lengths = (1, 3, 5, 10, 20, 50)
    rounds = cases.scaled(options, 60)
    rows = []
    for references in (1, 3, 5, 10):
        rows.append([references, *(_gaussian_errors(frames, references, rounds) for frames in lengths)])
    return cases.table(["references a class", *(f"T = {frames}" for frames in lengths)], rows)


def faces_table(options: argparse.Namespace) -> str:
    """The article's Table 2."""
    return cases.table(["distance", "published recall", "ours"], faces.rows(options.faces, cases.scaled(options, 40)))


def main() -> None:
    """Print the chosen tables, and perhaps put them in the page."""
    tables = [criteria_table, decoding_table, alpha_table, gaussian_table, faces_table]
    parser = cases.parser(__doc__)
    parser.add_argument("--faces", type=Path, help="folder of the AT&T faces; without it, that table is left out")
    parser.add_argument("--write", action="store_true", help=f"also replace the tables in {PAGE}")
    options = cases.parse(parser, tables)
    if not options.faces:
        tables.remove(faces_table)
    for make in cases.chosen(options, tables):
        marker = f"<!-- {make.__name__} -->\n"
        table = marker + make(options)
        print(table)
        if options.write:
            page = re.sub(rf"{marker}(\|.*\n)*", table, PAGE.read_text(encoding="utf-8"))
            PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
