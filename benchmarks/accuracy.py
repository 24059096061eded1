"""Runs the scorer over every condition that the docs report or, with --quick, guards against a drop."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import cases

UNTRAINED = "--takes 0 --no-vowels"
KITCHEN = "--snr 10 --noise kitchen"
PARTS = {
    "quiet": [
        "desk",
        "crowd",
        f"words {UNTRAINED}",
        f"words {UNTRAINED} --unlisted",
        "syllables",
        "syllables --unlisted",
        "taught",
        "taught --unlisted",
        "phrases/orders",
        "misses",
        "phrases/child-digits",
        "spelled",
        "idle",
    ],
    "noise": [
        *(f"{kind} {KITCHEN}" for kind in ("desk", "words", "taught")),
        *(f"{kind} --channel {channel}" for channel in ("room", "headset") for kind in ("desk", "words")),
        *(f"phrases/orders --noise picovoice --snr {snr_db}" for snr_db in (6, 15, 24)),
    ],
    "pace": [
        "desk --join 10 --gap 0.7",
        *(f"taught/{name} --unlisted{joining}" for name in ("fsdd", "dsp") for joining in ("", " --join 10 --gap 0.7")),
        *(f"{kind} --join 3 --gap 0.05 -- --chain" for kind in ("crowd", "taught/dsp")),
    ],
    "enrolment": [
        "words",
        "words --unlisted",
        *(f"learners {profile} {unlisted}" for profile in (UNTRAINED, "") for unlisted in ("", "--unlisted")),
        f"syllables --snr 10 {UNTRAINED}",
        "syllables --snr 10",
        "syllables -- --method homogeneity",
        "taught -- --method homogeneity",
    ],
}
# The least and most that each figure may be: a few clips off what was measured.
QUICK = {
    "syllables --limit 15": {"top1": (95, 100), "right": (80, 100), "wrong": (0, 2)},
    "syllables --limit 25 -- --method homogeneity": {"top1": (28, 100), "top3": (48, 100)},
    "words --limit 50": {"top1": (94, 100), "right": (88, 100), "wrong": (0, 2)},
    "desk --limit 60 --snr 10": {"top1": (85, 100), "wrong": (0, 3)},
    "misses --limit 60": {"right": (70, 100), "stray": (0, 10)},
    "taught/arabic-1 --limit 60": {"top1": (97, 100), "right": (92, 100), "wrong": (0, 2)},
    "idle --limit 2": {"triggers_per_hour": (0, 0)},
}
FIGURES = ("top1", "right", "wrong", "stray", "triggers_per_hour", "delay_ms")


def score(speech: Path, run: str) -> dict[str, float]:
    """Return the figures of all a run's cases together."""
    command = [sys.executable, speech / "score.py", "--command", f'"{sys.executable}" -m voicecmd', *run.split()]
    figures = json.loads(subprocess.check_output(command, text=True).splitlines()[-1])
    print(run, figures, file=sys.stderr, flush=True)
    return figures


def main() -> int:
    parser = cases.parser(__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--only", choices=PARTS, action="append")
    options = parser.parse_args()
    if options.quick and not (options.speech / "score.py").exists():
        print(f"Skipped the real-speech check: there are no recordings in {options.speech}.")
        return 0
    runs = list(QUICK) if options.quick else [run for part in options.only or PARTS for run in PARTS[part]]
    with ThreadPoolExecutor(2) as pool:
        results = dict(zip(runs, pool.map(lambda run: score(options.speech, run), runs), strict=True))
    rows = [
        [f"`{' '.join(run.split())}`", *(found.get(name, "") for name in FIGURES)] for run, found in results.items()
    ]
    print(cases.table(["run", *FIGURES], rows))
    drops = [
        f"{run}: {name} is {results[run][name]}, outside {low} to {high}"
        for run in runs
        for name, (low, high) in QUICK.get(run, {}).items()
        if not low <= results[run][name] <= high
    ]
    print(*drops, sep="\n")
    return bool(drops)


if __name__ == "__main__":
    sys.exit(main())
