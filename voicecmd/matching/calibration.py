"""Puts typed commands and taught takes on one scale: log odds against "any other sound".

`python -m benchmarks.calibrate` fits the weights, which are the same for every speaker, language and vocabulary.
"""

import numpy as np
from numpy.typing import ArrayLike

BY_NAME = {
    "typed": 3.46,
    "spike_gap": 0.14,  # From the best phones of any kind, in nats.
    "span_gap": 0.076,
    "gap_per_phone": 0.931,
    "clear_gap": 0.132,  # A gap says more where the model is sure of what it hears.
    "syllable_gap": 0.304,  # By the papers' criterion, from its best.
    "phones": 0.552,
    "speech_steps": 0.115,
    "log_commands": -0.699,
    "own_distance": -5.0,  # To the command's takes, if it has any.
    "behind": -30.0,  # How much nearer another text's takes are.
    "taught": 3.179,
    "distance": -43.039,
    "rivals": 11.06,
    "spread": 21.083,
    "contradicted": -4.0,
}
WEIGHTS = np.array(list(BY_NAME.values()))
SHARPNESS = 0.5  # About what the four gaps together make of one nat, in a word of usual length and clarity.


def evidence(**values: ArrayLike) -> np.ndarray:
    """Return a row of named values for each hypothesis. The first value has one entry for each."""
    rows = np.zeros((np.size(next(iter(values.values()))), len(BY_NAME)))
    for place, name in enumerate(BY_NAME):
        if name in values:
            rows[:, place] = values[name]
    return rows
