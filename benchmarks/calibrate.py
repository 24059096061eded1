"""Fits the weights of voicecmd/matching/calibration.py, and prints what they give on cases left out of the fit.

Every clip counts twice: as it is, and as an unlisted word, heard with its third of the commands removed.
"""

import itertools
import pickle
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy.optimize
import scipy.special

from benchmarks import cases
from voicecmd import Recognizer, load_vocabulary
from voicecmd.dsp.frames import RATE
from voicecmd.recognition.calibration import BY_NAME, WEIGHTS
from voicecmd.recognition.decision import ACCEPT_LOG_ODDS
from voicecmd.recognition.matcher import Scored

# The kind, its SNR, takes of each command, and clips of each case.
SETS = [
    ("syllables", 45, 3, 70),
    ("syllables", 10, 3, 35),
    ("words", 45, 3, 200),
    ("words", 10, 3, 80),
    ("desk", 45, 3, 400),
    ("desk", 10, 3, 150),
    ("taught", 45, 3, 50),
    ("taught", 45, 1, 20),
    ("taught", 10, 3, 25),
]
KEPT = 16  # Hypotheses of each utterance.
# An unlisted word's say in the fit, among typed and among taught commands, where the aim is stricter; a noisy clip's.
UNLISTED_WEIGHTS, NOISY_WEIGHT = (0.6, 1.4), 0.5
HELD = ("own_distance", "behind", "contradicted")  # The cases seldom argue against these, so a fit would overdo them.


class Examples(NamedTuple):
    """One utterance, or an array of them."""

    group: np.ndarray
    case: np.ndarray
    listed: np.ndarray
    evidence: np.ndarray
    real: np.ndarray  # Which rows of the evidence hold a hypothesis.
    right: np.ndarray  # Which rows are right; one more stands for "any other sound".

    def only(self, chosen: np.ndarray) -> "Examples":
        return Examples(*(column[chosen] for column in self))

    def shares(self, weights: np.ndarray) -> np.ndarray:
        log_odds = np.where(self.real, self.evidence @ weights, -1e3)
        return scipy.special.softmax(np.pad(log_odds, ((0, 0), (0, 1))), axis=1)


def example(group: str, case: cases.Case, text: str, scored: list[Scored]) -> Examples:
    best = {}
    for entry in sorted(scored, key=lambda entry: -entry.log_odds):
        best.setdefault((entry.hypothesis.text, bool(entry.hypothesis.labels)), entry.evidence)
    evidence, right = np.zeros((KEPT, len(WEIGHTS))), [False] * KEPT + [not text]
    for place, ((said, _), row) in enumerate(itertools.islice(best.items(), KEPT)):
        evidence[place], right[place] = row.clip(-300), said == text
    return Examples(group, case.name, bool(text), evidence, np.arange(KEPT) < len(best), right)


def rankings(recognizer: Recognizer, clips: cases.Clips) -> Iterator[list[list[Scored]]]:
    """Yield the last rankings of each clip's utterances, the longest first."""
    latest, inner = [], recognizer.matcher.rank

    def rank(*given: object) -> list[Scored]:
        latest[:] = inner(*given)
        return latest

    recognizer.matcher.rank = rank
    for _, samples in clips:
        recognizer.reset()
        padded = np.pad(samples, (0, RATE // 2), "reflect")
        blocks = np.array_split(padded, len(padded) * 5 // RATE)
        heard = [(u.start_s - u.end_s, list(latest)) for block in blocks for u in recognizer.feed(block)]
        yield [scored for _, scored in sorted(heard, key=lambda pair: pair[0])] or [[]]


def examples(group: str, case: cases.Case, recognizer: Recognizer, clips: cases.Clips) -> list[Examples]:
    """Return an example of each clip's longest utterance."""
    heard = rankings(recognizer, clips)
    return [example(group, case, text, scored[0]) for (text, _), scored in zip(clips, heard, strict=True)]


def of_commands(speech: Path, kind: str, snr_db: int, each: int, limit: int) -> list[Examples]:
    found, group = [], f"{kind}, {snr_db} dB, {each}"
    for case in cases.find(speech, kind):
        clips = case.clips("test", snr_db, limit)
        texts = sorted({text for text, _ in clips if text})
        for without in ((), texts[::3], texts[1::3], texts[2::3]):
            chosen = [("", samples) for text, samples in clips if text in without] if without else clips
            found += examples(group, case, case.recognizer(each=each, without=without), chosen)
    return found


def of_half_taught(speech: Path) -> list[Examples]:
    found = []
    for case, snr_db, each in itertools.product(cases.find(speech, "taught/fsdd"), (45, 10), (3, 1)):
        group, clips = f"half taught, {snr_db} dB, {each}", case.clips("test", snr_db, 30)
        for _, recognizer in case.half_taught(each):
            found += examples(group, case, recognizer, clips)
    return found


def of_talk(speech: Path) -> list[Examples]:
    (idle,), taught = cases.find(speech, "idle"), next(cases.find(speech, "taught"))
    listeners, talk = (
        (idle.recognizer(), Recognizer(load_vocabulary("drugs-en")), taught.recognizer()),
        idle.clips("test"),
    )
    heard = [scored for recognizer in listeners for clip in rankings(recognizer, talk) for scored in clip]
    return [example("idle", idle, "", scored) for scored in heard]


def fit(found: Examples, start: np.ndarray) -> np.ndarray:
    scale = found.evidence[found.real].std(axis=0).clip(0.1, 10)
    noisy, taught = np.char.find(found.group, "10 dB") > 0, np.char.startswith(found.group, "taught")
    importance = np.where(found.listed, 1, np.take(UNLISTED_WEIGHTS, taught)) * np.where(noisy, NOISY_WEIGHT, 1)

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        given = found.shares(scaled / scale)
        truth = (given * found.right).sum(axis=1, keepdims=True)
        floored = truth + 1e-3  # A mislabelled clip has a bounded say.
        pull = importance[:, None] * given * (truth - found.right) / floored
        return -importance @ np.log(floored[:, 0]), np.tensordot(pull[:, :-1], found.evidence, 2) / scale

    bounds = [
        (value, value) if name in HELD else (None, None) for name, value in zip(BY_NAME, start * scale, strict=True)
    ]
    return scipy.optimize.minimize(loss, start * scale, jac=True, method="L-BFGS-B", bounds=bounds).x / scale


def figures(found: Examples, shares: np.ndarray) -> str:
    correct = found.right[np.arange(len(shares)), shares[:, :-1].argmax(axis=1)]
    sure = np.where(correct, (shares * found.right)[:, :-1].sum(axis=1), shares[:, :-1].max(axis=1))
    acts, rows = sure > scipy.special.expit(ACCEPT_LOG_ODDS), []
    for group in dict.fromkeys(found.group.tolist()):
        known, unknown = (found.group == group) & found.listed, (found.group == group) & ~found.listed
        outcomes = correct[known], (acts & correct)[known], (acts & ~correct)[known], acts[unknown]
        rows.append([group, *(100 * outcome.mean() if len(outcome) else "" for outcome in outcomes)])
    return cases.table(["kind, SNR, takes", "top1", "right", "wrong", "stray"], rows)


def collect(speech: Path) -> Examples:
    with ProcessPoolExecutor(2) as pool:
        jobs = [pool.submit(of_commands, speech, *chosen) for chosen in SETS]
        jobs += [pool.submit(part, speech) for part in (of_half_taught, of_talk)]
        return Examples(*map(np.array, zip(*(row for job in jobs for row in job.result()), strict=True)))


def main() -> None:
    parser = cases.parser(__doc__)
    parser.add_argument("--keep", type=Path, help="a file that holds the rankings, to fit again without recognising")
    options = parser.parse_args()
    kept = options.keep and options.keep.exists()
    found = Examples(*pickle.loads(options.keep.read_bytes())) if kept else collect(options.speech)
    if options.keep and not kept:
        options.keep.write_bytes(pickle.dumps(tuple(found)))
    weights = fit(found, WEIGHTS)
    left_out = found.shares(weights)
    print(dict(zip(BY_NAME, weights.round(3).tolist(), strict=True)), figures(found, left_out), sep="\n")
    for case in set(found.case):
        own = found.case == case
        left_out[own] = found.only(own).shares(fit(found.only(~own), weights))
    print("Each case left out of its own fit:", figures(found, left_out), sep="\n")


if __name__ == "__main__":
    main()
