"""The English words whose sound is known, from the CMU Pronouncing Dictionary. eSpeak NG guesses at all others.

The file is sorted. Each line is a word and, after tabs, its readings where eSpeak NG's one would not serve for them.
"""

import bisect
import functools
import gzip
from importlib import resources

FILE = "english.tsv.gz"


@functools.cache
def _lines() -> list[bytes]:
    return gzip.decompress(resources.files("voicecmd.assets").joinpath(FILE).read_bytes()).splitlines()


def other_readings(word: str) -> list[list[str]] | None:
    """Return the phones of a word's further readings, or None if the word is unknown."""
    key = word.lower().encode()
    lines = _lines()
    listed, *readings = lines[min(bisect.bisect_left(lines, key), len(lines) - 1)].split(b"\t")
    return [reading.decode().split() for reading in readings] if listed == key else None
