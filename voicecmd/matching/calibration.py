"""Puts typed commands and taught takes on one scale: log odds against "any other sound".

`python -m benchmarks.calibrate` fits the weights, which are the same for every speaker, language and vocabulary.
"""

import numpy as np
from numpy.typing import ArrayLike

BY_NAME = {
    # A typed command. Gaps are in nats, from the best phones whatever they spell.
    "typed": 1.0,
    "spike_gap": 0.5,
    "span_gap": 0.115,
    "syllable_gap": 0.57,
    "phones": 0.885,
    "gap_per_phone": 0,
    "log_phones": 0,
    "doubt": 0,
    "speech_steps": 0.172,
    "log_commands": -0.68,
    "own_way": -4.5,
    # A taught one, from the fields of `takes.Match`.
    "taught": -5.0,
    "log_distance": -12.0,
    "far": -10,
    "log_rivals": 4.0,
    "log_spread": 4.0,
    "stretch": -3.0,
    "single": 0.0,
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
