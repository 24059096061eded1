"""Scores a recognizer on labelled recordings."""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from voicecmd.dsp import frames
from voicecmd.recognition.recognizer import Recognizer
from voicecmd.recognition.results import Status
from voicecmd.vocabulary import phrases

_Z = 1.96  # For 95% intervals.
_CONFUSIONS = 10
_LABEL_LENGTH = 24


class Trial(NamedTuple):
    """What a recognizer made of one clip, as the texts of its candidates."""

    text: str  # Empty, or not in the vocabulary, when nothing should be accepted.
    listed: bool
    ranked: list[str]
    accepted: list[str]
    status: Status


def with_noise(
    samples: np.ndarray, snr_db: float, rng: np.random.Generator, noise: np.ndarray | None = None
) -> np.ndarray:
    """Return a clip with 0.5 s added before it and 1 s after, in noise.

    The noise is white, or a stretch of `noise`. It lies `snr_db` below the frames within 20 dB of the clip's loudest.
    """
    power = frames.split(samples, frames.HOP, frames.HOP).var(axis=1)
    level = np.sqrt(power[power >= power.max() / 100].mean()) if len(power) else 0
    padded = np.pad(samples, (frames.RATE // 2, frames.RATE))
    if noise is None:
        bed = rng.standard_normal(len(padded))
    else:
        bed = np.resize(np.roll(noise, rng.integers(len(noise))), len(padded))
    unit_bed = bed / (bed.std() + 1e-12)
    return (padded + unit_bed * level * 10 ** (-snr_db / 20)).astype(np.float32)


def trial(recognizer: Recognizer, samples: np.ndarray, text: str) -> Trial:
    """Recognise one clip. Its ranking is that of its accepted utterance, or else of its longest."""
    heard = list(recognizer.recognize(samples))
    accepted = [utterance for utterance in heard if utterance.status is Status.ACCEPTED]
    main = max(accepted or heard, key=lambda utterance: utterance.end_s - utterance.start_s, default=None)
    meant = recognizer.find(text)
    return Trial(
        text=meant[0].text if meant else phrases.tidy(text),
        listed=bool(meant),
        ranked=[candidate.text for candidate in main.candidates] if main else [],
        accepted=[utterance.candidates[0].text for utterance in accepted],
        status=main.status if main else Status.REJECTED,
    )


def share(outcomes: Sequence[bool]) -> dict[str, float]:
    """Return the `percent` that are true, its Wilson interval from `low` to `high`, and the count that it is `of`."""
    count = len(outcomes)
    rate = sum(outcomes) / count
    centre = rate + _Z**2 / (2 * count)
    scale = 1 + _Z**2 / count
    reach = _Z * math.sqrt(rate * (1 - rate) / count + (_Z / (2 * count)) ** 2)
    values = {"percent": rate, "low": max(0, centre - reach) / scale, "high": (centre + reach) / scale}
    return {name: round(100 * value, 1) for name, value in values.items()} | {"of": count}


def report(trials: Sequence[Trial]) -> dict[str, Any]:
    """Return the number of `clips`, each of the `figures` as from `share`, and the commonest `confusions`."""
    listed = [t for t in trials if t.listed]
    outcomes = {
        "top1": [t.ranked[:1] == [t.text] for t in listed],
        "top3": [t.text in t.ranked[:3] for t in listed],
        "right": [t.accepted == [t.text] for t in listed],
        "wrong": [t.accepted not in ([], [t.text]) for t in listed],
        "unsure": [t.status is Status.UNSURE for t in listed],
        "rejected": [t.status is Status.REJECTED for t in listed],
        "stray": [bool(t.accepted) for t in trials if not t.listed],
    }
    confusions = Counter((t.text, t.ranked[0]) for t in listed if t.ranked[:1] not in ([], [t.text]))
    commonest = confusions.most_common(_CONFUSIONS)
    return {
        "clips": len(trials),
        "figures": {name: share(values) for name, values in outcomes.items() if values},
        "confusions": [{"said": said, "heard": heard, "count": count} for (said, heard), count in commonest],
    }


def plot(results: dict[str, Any], path: Path) -> None:
    """Draw a report, in the image format that the path's suffix names."""
    from matplotlib.figure import Figure

    figure = Figure((11, 4), layout="constrained")
    left, right = figure.subplots(1, 2)
    rows = results["figures"].values()
    percents = [row["percent"] for row in rows]
    below = [row["percent"] - row["low"] for row in rows]
    above = [row["high"] - row["percent"] for row in rows]
    bars = left.bar(list(results["figures"]), percents, yerr=[below, above], capsize=4)
    left.bar_label(bars, fmt="%.1f")
    left.set(title=f"{results['clips']} clips, with 95% intervals", ylabel="%", ylim=(0, 108))

    pairs = results["confusions"][::-1]
    right.barh(range(len(pairs)), [pair["count"] for pair in pairs])
    labels = [f"{pair['said'][:_LABEL_LENGTH]} → {pair['heard'][:_LABEL_LENGTH]}" for pair in pairs]
    right.set_yticks(range(len(pairs)), labels, parse_math=False)
    right.set(title="Commonest confusions" if pairs else "No confusions", xlabel="clips")
    right.xaxis.get_major_locator().set_params(integer=True)
    figure.savefig(path)
