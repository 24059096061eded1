"""A language's commonest words: what someone has most likely said, if not a command."""

import math
import zipfile
from importlib import resources

from voicecmd.phonetics import readings
from voicecmd.phonetics.phones import INDEX, family
from voicecmd.phonetics.readings import Word

FILE = "common-words.zip"
_ZIPF_OF_CERTAINTY = 9  # The Zipf scale is the log10 of a word's count in a billion.


def of(language: str) -> dict[Word, float]:
    """Return words with the log of their frequencies, or none for a language that has no list."""
    name = f"{family(language)}.tsv"
    with resources.files("voicecmd.assets").joinpath(FILE).open("rb") as file, zipfile.ZipFile(file) as archive:
        lines = archive.read(name).decode().splitlines() if name in archive.namelist() else []
    found = {}
    for line in lines:
        text, zipf, phones = line.split("\t")
        labels = readings.packed(map(INDEX.__getitem__, phones.split()))
        found[Word(text, labels)] = (float(zipf) - _ZIPF_OF_CERTAINTY) * math.log(10)
    return found
