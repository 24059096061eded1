"""Puts typed commands and taught takes on one scale: log odds against "any other sound".

`python -m benchmarks.calibrate` fits the weights, which are the same for every speaker, language and vocabulary.
"""

import numpy as np
from numpy.typing import ArrayLike

BY_NAME = {
    "typed": 3.869,
    "spike_gap": 0.274,  # From the best phones of any kind, in nats.
    "span_gap": 0.077,
    "gap_per_phone": 1.048,
    "syllable_gap": 0.305,  # By the papers' criterion, from its best.
    "phones": 0.523,
    "speech_steps": 0.116,
    "log_commands": -0.772,
    "own_distance": -5.0,  # To the command's takes, if it has any.
    "behind": -30.0,  # How much nearer another text's takes are.
    "taught": 3.109,
    "distance": -42.556,
    "rivals": 11.031,
    "spread": 20.805,
    "contradicted": -4.0,
}
WEIGHTS = np.array(list(BY_NAME.values()))
SHARPNESS = BY_NAME["spike_gap"] + BY_NAME["span_gap"]


def evidence(**values: ArrayLike) -> np.ndarray:
    """Return a row of named values for each hypothesis. The first value has one entry for each."""
    rows = np.zeros((np.size(next(iter(values.values()))), len(BY_NAME)))
    for place, name in enumerate(BY_NAME):
        if name in values:
            rows[:, place] = values[name]
    return rows
