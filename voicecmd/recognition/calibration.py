"""Puts typed commands and taught takes on one scale: log odds against "any other sound".

`python -m benchmarks.calibrate` fits the weights, which are the same for every speaker, language and vocabulary.
"""

import numpy as np
from numpy.typing import ArrayLike

BY_NAME = {
    "typed": 4.647,
    "spike_gap": 0.171,  # From the best phones of any kind, in nats.
    "span_gap": 0.076,
    "gap_per_phone": 1.035,
    "clear_gap": 0.114,  # A gap says more where the model is sure of what it hears.
    "syllable_gap": 0.458,  # By the papers' criterion, from its best.
    "phones": 0.555,
    "slow_phones": 0.284,  # The same, in speech by syllables.
    "speech_steps": 0.078,
    "log_commands": -0.796,
    "own_distance": -5.0,  # To the command's takes, if it has any.
    "behind": -30.0,  # How much nearer another text's takes are.
    "taught": 9.851,
    "distance": -46.419,
    "rivals": 11.168,
    "spread": 14.711,
    "doubt": 7.644,  # Speech that the model finds unclear, as in noise, lies farther from any take.
    "log_steps": -2.765,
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
