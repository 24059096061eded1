"""Repeats the papers' experiments, and rewrites the tables of docs/papers.md."""

import dataclasses
import functools
import re
from pathlib import Path

import numpy as np
import scipy.stats

from benchmarks import cases, faces
from voicecmd import Vocabulary
from voicecmd.decoding.lexicon import Lexicon
from voicecmd.dsp import syllables
from voicecmd.dsp.frames import Audio
from voicecmd.matching import criteria, fuzzy
from voicecmd.matching.vowels import PRESETS, FrontEnd
from voicecmd.phonetics import readings, vowels
from voicecmd.profile.store import VOWEL, Recording
from voicecmd.recognition import speaker
from voicecmd.recognition.homogeneity import Homogeneity

PAGE = Path("docs/papers.md")
# What the slides report for voting and fuzzy decoding: on vowels, and on drug names.
PUBLISHED = {
    "mfcc": ("80 / 85", "89.5 / 93"),
    "itakura-saito": ("81.5 / 86", "90 / 93.5"),
    "distortion": ("77 / 82", "87 / 91"),
    "symmetric": ("", ""),
}
ALPHAS = (0.001, 0.005, 0.05, 0.1, 0.5, 1, 1.5, None)


@functools.cache
def prepared(case: cases.Case, snr_db: int) -> tuple[list[Recording], Lexicon, list[tuple[str, Audio]]]:
    enrolled = [Recording.of(VOWEL, case.language, *clip) for clip in case.clips("vowels")]
    lexicon = Lexicon(Vocabulary.of(case.words, case.language).commands, {}, case.language, vowels_only=True)
    return enrolled, lexicon, [(text, Audio.of(samples)) for text, samples in case.clips("test", snr_db)]


def outcomes(speech: Path, front_end: FrontEnd, snr_db: int = cases.QUIET_DB) -> tuple[np.ndarray, np.ndarray]:
    """Return whether each vowel was right, in the names whose syllables were all found, and whether each name was."""
    by_vowel, by_name = [], []
    for case in cases.find(speech, "syllables"):
        enrolled, lexicon, clips = prepared(case, snr_db)
        known = speaker.enrolled_vowels(enrolled, case.language, front_end)
        for text, audio in clips:
            noise = audio.power[:40].mean(axis=0)
            ranked = Homogeneity(lexicon, known).rank(audio, noise)
            by_name.append(bool(ranked) and max(ranked, key=lambda entry: entry.log_odds).hypothesis.text == text)
            found, keys = (
                syllables.find(audio.power, noise),
                np.frombuffer(readings.read(text, case.language).vowels, np.uint16),
            )
            for syllable, key in zip(found, keys, strict=True) if len(found) == len(keys) else ():
                heard = known.keys[known.memberships(audio.cut(syllable.nucleus), noise).argmax()]
                meant = known.keys[vowels.stand_ins(known.keys)[:, key].argmax()]
                by_vowel.append(vowels.phone_of(heard) == vowels.phone_of(meant))
    return np.array(by_vowel), np.array(by_name)


def pair(first: np.ndarray, second: np.ndarray) -> str:
    return f"{100 * first.mean():.1f} / {100 * second.mean():.1f}"


def mcnemar(first: np.ndarray, second: np.ndarray) -> str:
    return f"{scipy.stats.binomtest(int((first & ~second).sum()), max(1, int((first != second).sum()))).pvalue:.2g}"


def criteria_table(speech: Path) -> str:
    rows = []
    for preset in ("article", "default"):
        for snr_db in (cases.QUIET_DB, 25, 15, 10):
            plain, symmetric = (
                outcomes(speech, dataclasses.replace(PRESETS[preset], distance=d), snr_db)
                for d in ("itakura-saito", "symmetric")
            )
            rows.append(
                [
                    preset,
                    snr_db,
                    *(show(a, b) for a, b in zip(plain, symmetric, strict=True) for show in (pair, mcnemar)),
                ]
            )
    return cases.table(["front end", "SNR, dB", "vowels, (20) / (21)", "p", "names, (20) / (21)", "p"], rows)


def decoding_table(speech: Path) -> str:
    rows = []
    for preset in ("slides", "default"):
        for distance, published in list(PUBLISHED.items())[preset == "default" :]:
            base = dataclasses.replace(PRESETS[preset], distance=distance, alpha=None)
            voting, decoded = (outcomes(speech, dataclasses.replace(base, decoding=d)) for d in ("voting", "fuzzy"))
            theirs = published if preset == "slides" else ("", "")
            rows.append(
                [preset, distance, pair(voting[0], decoded[0]), theirs[0], pair(voting[1], decoded[1]), theirs[1]]
            )
    return cases.table(["front end", "distance", "vowels", "published", "names", "published"], rows)


def alpha_table(speech: Path) -> str:
    rows = [
        [p, *(pair(*outcomes(speech, dataclasses.replace(PRESETS[p], alpha=a))) for a in ALPHAS)]
        for p in ("slides", "default")
    ]
    return cases.table(["alpha", *(str(alpha or "automatic") for alpha in ALPHAS)], rows)


def gaussian_errors(frames: int, references: int) -> str:
    """Return the error rates of voting and of fuzzy decoding, on ten classes of correlation from 0 to 0.9."""

    def covariances(correlations: np.ndarray) -> np.ndarray:
        return np.eye(2) + correlations.clip(-0.99, 0.99)[:, None, None] * (1 - np.eye(2))

    rng, classes, errors = np.random.default_rng(0), np.repeat(np.arange(10), references), []
    for _ in range(60):
        known = covariances(rng.normal(classes / 10, 0.03))
        decoder = fuzzy.Decoder(criteria.gaussian_kl(known[:, None], known), classes, 2)
        for truth in np.repeat(np.arange(10), 5):
            distances = criteria.gaussian_kl(covariances(rng.normal(truth / 10, 0.07, frames))[:, None], known)
            errors.append([decode(distances).argmax() != truth for decode in (decoder.votes, decoder.memberships)])
    return pair(*np.array(errors).T)


def gaussian_table(_speech: Path) -> str:
    lengths = (1, 3, 5, 10, 20, 50)
    rows = [[references, *(gaussian_errors(frames, references) for frames in lengths)] for references in (1, 3, 5, 10)]
    return cases.table(["references a class", *(f"T = {frames}" for frames in lengths)], rows)


def main() -> None:
    parser = cases.parser(__doc__)
    parser.add_argument("--faces", type=Path, help="folder of the AT&T faces; without it, that table is left as it is")
    options = parser.parse_args()
    tables = {
        make.__name__: make(options.speech) for make in (criteria_table, decoding_table, alpha_table, gaussian_table)
    }
    if options.faces:
        tables["faces_table"] = cases.table(["distance", "published recall", "ours"], faces.rows(options.faces))
    page = PAGE.read_text(encoding="utf-8")
    for name, table in tables.items():
        page = re.sub(rf"<!-- {name} -->\n(\|.*\n)*", f"<!-- {name} -->\n{table}", page)
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
