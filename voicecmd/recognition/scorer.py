"""The learned decision: a small network from a hypothesis's features to its log odds against any other sound."""

import functools
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from voicecmd.acoustic import bundle

FILE = "decision.json"
# Held-out speech has too few true repeats of a word to teach the network how near a take must be. So a hypothesis that
# rests on takes loses this many nats for each unit by which their fit falls short of the least.
_TAKE_NATS = 5.0
_LEAST_TAKE_FIT = 0.8
# The trials are thick with made near misses. In use, other speech is seldom so near to a command of known words, unless
# the vocabulary is crowded. Such a command gains up to this many nats, and none at this many `choices_a_phone`.
_SPARSE_NATS = 2.0
_CROWDED = 0.9
# In loud noise a question is better than a guess: a typed command loses this much for each nat of doubt past the usual.
_DOUBT_NATS = 10.0
_USUAL_DOUBT = 0.5


class Weights(NamedTuple):
    """Arrays of NumPy or, while they are fitted, of PyTorch."""

    mean: Any  # (features,)
    scale: Any  # (features,)
    linear: Any  # (features,)
    inner: Any  # (features, units)
    inner_bias: Any  # (units,)
    outer: Any  # (units,)
    bias: Any


def forward(rows: Any, weights: Weights) -> Any:
    """Return the log odds of (hypotheses, features) rows: a linear term, and one layer of softsign units."""
    standard = (rows - weights.mean) / weights.scale
    inner = standard @ weights.inner + weights.inner_bias
    return standard @ weights.linear + (inner / (1 + abs(inner))) @ weights.outer + weights.bias


@functools.cache
def _shipped() -> tuple[list[str], Weights]:
    stored = json.loads(bundle.read(FILE))
    return stored["features"], Weights(*(np.array(stored[name]) for name in Weights._fields))


def log_odds(features: Mapping[str, np.ndarray]) -> np.ndarray:
    """Score hypotheses with the shipped weights."""
    names, weights = _shipped()
    learnt = forward(np.column_stack([features[name] for name in names]), weights)
    take_shortfall = np.maximum(_LEAST_TAKE_FIT - features["take_fit"], 0)
    sparseness = (1 - features["guessed"]) * np.maximum(1 - features["choices_a_phone"] / _CROWDED, 0)
    excess_doubt = np.maximum(features["doubt"] - _USUAL_DOUBT, 0)
    if_taught = -_TAKE_NATS * take_shortfall
    if_typed = _SPARSE_NATS * sparseness - _DOUBT_NATS * excess_doubt
    return learnt + np.where(features["has_takes"], if_taught, if_typed)
