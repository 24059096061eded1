"""How often the best candidate is right, against its score, over real clips that are listed and unlisted.

The figures depend on the share of unlisted clips, which is printed with them.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from benchmarks import cases, scores
from voicecmd import evaluation

# Clips of each case.
_SIZES = {"desk": 120, "words": 120, "crowd": 100, "misses": 60, "syllables": 20, "taught/fsdd": 40}
_EDGES_PERCENT = (0, 10, 30, 50, 70, 90, 97, 99, 100)


class Band(NamedTuple):
    """The answers whose scores lie between two edges. Figures are percentages."""

    name: str
    clips: int
    mean_score: float
    correct: float
    low: float  # The ends of its 95% interval.
    high: float


def bands(answers: Sequence[scores.Answer]) -> list[Band]:
    """Group answers by score, leaving out empty groups."""
    percents = 100 * np.array([answer.score for answer in answers])
    correct = np.array([answer.correct for answer in answers])
    places = np.digitize(percents, _EDGES_PERCENT[1:-1])
    found = []
    for place in np.unique(places):
        inside = places == place
        name = f"{_EDGES_PERCENT[place]} to {_EDGES_PERCENT[place + 1]}"
        share = evaluation.share(correct[inside].tolist())
        mean_score = float(percents[inside].mean())
        found.append(Band(name, int(inside.sum()), mean_score, share["percent"], share["low"], share["high"]))
    return found


def draw(found: Sequence[Band], title: str, path: Path) -> None:
    """Save the reliability plot."""
    figure = Figure((5, 5), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 100], [0, 100], color="grey", linestyle="--", label="a perfect score")
    axes.errorbar(
        [band.mean_score for band in found],
        [band.correct for band in found],
        yerr=[[band.correct - band.low for band in found], [band.high - band.correct for band in found]],
        marker="o",
        capsize=3,
        label="voicecmd, with 95% intervals",
    )
    axes.set(title=title, xlabel="score of the best candidate, %", ylabel="how often it is right, %")
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left")
    figure.savefig(path, dpi=110)


def main() -> None:
    """Print the table, and draw the plot."""
    parser = cases.parser(__doc__)
    parser.add_argument("--plot", type=Path, default=Path("docs/reliability.png"), help="default: %(default)s")
    parser.add_argument("--only", nargs="+", choices=_SIZES, default=list(_SIZES), help="the kinds of case to use")
    options = cases.parse(parser)

    answers = []
    for kind in options.only:
        for case in cases.find(options.speech, kind):
            answers += scores.of_case(case, cases.scaled(options, _SIZES[kind]), cases.QUIET_DB)
    unlisted = sum(not answer.listed for answer in answers)
    title = f"{len(answers):,} real clips, {unlisted:,} of them unlisted"
    found = bands(answers)
    rows = [[*band[:4], f"{band.low} to {band.high}"] for band in found]
    print(title, cases.table(["score, %", "clips", "mean score", "right, %", "95% interval"], rows), sep="\n\n")
    draw(found, title, options.plot)


if __name__ == "__main__":
    main()
