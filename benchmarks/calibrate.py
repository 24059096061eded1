"""Fits the weights of voicecmd/matching/calibration.py, and prints them with what each threshold would give.

Every clip counts twice: as it is, and with its own command struck from the ranking, as an unlisted word.
"""

import pickle
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import scipy.optimize
import scipy.special

from benchmarks import cases
from voicecmd.dsp.frames import RATE
from voicecmd.matching.calibration import BY_NAME, WEIGHTS
from voicecmd.matching.matcher import Scored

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
KEPT = 16  # Hypotheses of each clip.
UNLISTED_WEIGHT, NOISY_WEIGHT = 0.6, 0.5
Ranking = tuple[str, str, list[Scored]]


def rankings(speech: Path, kind: str, snr_db: int, each: int, limit: int) -> list[Ranking]:
    """Return the set's name, the text said, and the last ranking of the clip's longest utterance."""
    found = []
    for case in cases.find(speech, kind):
        recognizer, latest = case.recognizer(each=each), []

        def rank(*given: object, inner=recognizer.matcher.rank, latest=latest) -> list[Scored]:
            latest[:] = inner(*given)
            return latest

        recognizer.matcher.rank = rank
        for text, samples in case.clips("test", snr_db, limit):
            recognizer.reset()
            heard = [
                (u.end_s - u.start_s, list(latest))
                for block in np.array_split(np.pad(samples, (0, RATE // 2), "reflect"), 20)
                for u in recognizer.feed(block)
            ]
            found.append(
                (f"{kind}, {snr_db} dB, {each}", text, max(heard, key=lambda pair: pair[0], default=(0, []))[1])
            )
    return found


def examples(found: list[Ranking]) -> tuple[np.ndarray, ...]:
    """Return each example's set, whether it is listed, its evidence, and which rows are real and which right."""
    rows = []
    for name, text, scored in found:
        best = {}
        for entry in sorted(scored, key=lambda entry: -entry.log_odds):
            best.setdefault((entry.hypothesis.text, bool(entry.hypothesis.labels)), entry.evidence)
        for listed in (True, False)[not text :]:
            kept = [(said, evidence) for (said, _), evidence in best.items() if listed or said != text][:KEPT]
            evidence = np.zeros((KEPT, len(WEIGHTS)))
            evidence[: len(kept)] = np.reshape([row for _, row in kept], (-1, len(WEIGHTS)))
            right = [said == text for said, _ in kept] + [False] * (KEPT - len(kept)) + [not listed]
            rows.append((name, listed, evidence.clip(-300), np.arange(KEPT) < len(kept), right))
    return tuple(map(np.array, zip(*rows, strict=True)))


def fit(found: list[Ranking]) -> None:
    names, listed, evidence, real, right = examples(found)
    scale = evidence[real].std(axis=0).clip(0.1, 10)
    importance = np.where(listed, 1, UNLISTED_WEIGHT) * np.where(np.char.find(names, "10 dB") > 0, NOISY_WEIGHT, 1)

    def shares(weights: np.ndarray) -> np.ndarray:
        return scipy.special.softmax(np.pad(np.where(real, evidence @ weights, -1e3), ((0, 0), (0, 1))), axis=1)

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        given = shares(scaled / scale)
        truth = (given * right).sum(
            axis=1, keepdims=True
        )  # Floored below, so that a mislabelled clip has a bounded say.
        pull = importance[:, None] * (given * truth - given * right) / (truth + 1e-3)
        return -importance @ np.log(truth[:, 0] + 1e-3), np.einsum("nk,nkf->f", pull[:, :-1], evidence) / scale

    result = scipy.optimize.minimize(loss, WEIGHTS * scale, jac=True, method="L-BFGS-B")
    print(f"loss {result.fun:.1f}", dict(zip(BY_NAME, (result.x / scale).round(3).tolist(), strict=True)))
    given = shares(result.x / scale)
    correct = right[np.arange(len(right)), given[:, :-1].argmax(axis=1)]
    sure = np.where(correct, (given * right)[:, :-1].sum(axis=1), given[:, :-1].max(axis=1))
    thresholds, rows = (0.5, 0.75, 1.0, 1.25), []
    for name in dict.fromkeys(names.tolist()):
        known, unknown = (names == name) & listed, (names == name) & ~listed
        acts = [sure > scipy.special.expit(threshold) for threshold in thresholds]
        figures = [[(act & correct)[known], (act & ~correct)[known], act[unknown]] for act in acts]
        rows.append(
            [name, 100 * correct[known].mean(), *(" / ".join(f"{100 * x.mean():.1f}" for x in f) for f in figures)]
        )
    print(cases.table(["set", "top1", *(f"right / wrong / stray at {threshold}" for threshold in thresholds)], rows))


def main() -> None:
    parser = cases.parser(__doc__)
    parser.add_argument("--keep", type=Path, help="a file that holds the rankings, to fit again without recognising")
    options = parser.parse_args()
    if options.keep and options.keep.exists():
        found = pickle.loads(options.keep.read_bytes())
    else:
        with ProcessPoolExecutor(2) as pool:
            found = [
                row
                for job in [pool.submit(rankings, options.speech, *chosen) for chosen in SETS]
                for row in job.result()
            ]
        if options.keep:
            options.keep.write_bytes(pickle.dumps(found))
    fit(found)


if __name__ == "__main__":
    main()
