"""The sounds of a language's commonest words: what someone has most likely said, if not a command."""

import math
from importlib import resources
from typing import NamedTuple

import numpy as np

from voicecmd.phonetics.phones import family

FILE = "common-words.npz"
MOST_PHONES = 14
_ZIPF_OF_CERTAINTY = 9  # The Zipf scale is the log10 of a word's count in a billion.


class CommonWords(NamedTuple):
    """A row for each word."""

    phones: np.ndarray  # (words, MOST_PHONES) indices in PHONES, padded with BLANK.
    log_frequencies: np.ndarray


def of(language: str) -> CommonWords:
    """Return a language's words, or none if it has no list. A stored row is ten times the Zipf value, then phones."""
    with resources.files("voicecmd.assets").joinpath(FILE).open("rb") as file, np.load(file) as lists:
        rows = lists.get(family(language), np.zeros((0, 1 + MOST_PHONES), np.uint8))
    return CommonWords(rows[:, 1:], (rows[:, 0] / 10 - _ZIPF_OF_CERTAINTY) * math.log(10))
