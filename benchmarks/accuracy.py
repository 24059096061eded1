"""Runs the scorer over every condition that the docs report or, with --quick, guards against a drop."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import cases

KINDS = ("syllables", "words", "desk", "taught")
CONDITIONS = ("", "--snr 10", "--snr 10 --noise kitchen", "--unlisted", "--join 10")
RUNS = [f"{kind} {condition}".strip() for kind in KINDS for condition in CONDITIONS] + [
    "taught --takes 1",
    "idle",
    "syllables -- --method homogeneity",
    "syllables --no-vowels",
    "syllables --no-vowels --snr 10",
    "words --takes 0",
    "words --takes 0 --no-vowels",
    "words --takes 0 --no-vowels --snr 10",
]
# The least and most that each figure may be: a few clips off what was measured.
QUICK = {
    "syllables --limit 25": {"top1": (94, 100), "right": (80, 100), "wrong": (0, 3)},
    "syllables --limit 25 -- --method homogeneity": {"top1": (28, 100), "top3": (48, 100)},
    "words --limit 50": {"top1": (90, 100), "right": (72, 100), "wrong": (0, 3)},
    "desk --limit 60 --snr 10": {"top1": (80, 100), "wrong": (0, 4)},
    "taught/arabic-1 --limit 60": {"top1": (95, 100), "right": (82, 100), "wrong": (0, 2)},
    "idle --limit 2": {"triggers_per_hour": (0, 0)},
}
FIGURES = ("top1", "top3", "right", "wrong", "stray", "triggers_per_hour", "delay_ms")


def score(speech: Path, run: str) -> list[dict]:
    """Return the figures of each case, and last those of them all."""
    command = [sys.executable, speech / "score.py", "--command", f'"{sys.executable}" -m voicecmd', *run.split()]
    return list(map(json.loads, subprocess.check_output(command, text=True).splitlines()))


def main() -> int:
    parser = cases.parser(__doc__)
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    if options.quick and not (options.speech / "score.py").exists():
        print(f"Skipped the real-speech check: there are no recordings in {options.speech}.")
        return 0
    runs = list(QUICK) if options.quick else RUNS
    with ThreadPoolExecutor(2) as pool:
        results = dict(zip(runs, pool.map(lambda run: score(options.speech, run), runs), strict=True))
    rows = [(f"`{run}`", found[-1]) for run, found in results.items()]
    rows += [(f"`{figures['case']}`", figures) for kind in KINDS[:3] for figures in results.get(kind, [])[:-1]]
    print(
        cases.table(["run", *FIGURES], [[name, *(figures.get(key, "") for key in FIGURES)] for name, figures in rows])
    )
    drops = [
        f"{run}: {name} is {results[run][-1][name]}, outside {low} to {high}"
        for run in runs
        for name, (low, high) in QUICK.get(run, {}).items()
        if not low <= results[run][-1][name] <= high
    ]
    print(*drops, sep="\n")
    return bool(drops)


if __name__ == "__main__":
    sys.exit(main())
