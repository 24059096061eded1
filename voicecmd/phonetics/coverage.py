"""A short list to read aloud that covers a vocabulary's sounds."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from voicecmd.phonetics import readings

_CONSIDERED = 3000


def words_to_read(phrases: Sequence[str], language: str, count: int = 40) -> list[str]:
    """Choose phrases one by one, each time the one richest in sounds not yet heard."""
    plain = [phrase for phrase in dict.fromkeys(phrases) if "{" not in phrase]
    sounds = {
        phrase: set(readings.read(phrase, language).phones()) for phrase in plain[:: len(plain) // _CONSIDERED + 1]
    }
    sounds = {phrase: phones for phrase, phones in sounds.items() if phones}
    inventory = list(Counter(phone for phones in sounds.values() for phone in phones))
    holds = np.array([[phone in phones for phone in inventory] for phones in sounds.values()], float)
    effort = np.sqrt([len(phrase) for phrase in sounds])
    wanted, candidates, chosen = np.ones(len(inventory)), list(sounds), []
    for _ in range(min(count, len(candidates))):
        best = int((holds @ wanted / effort).argmax())
        chosen.append(candidates[best])
        wanted[holds[best] > 0] /= 2
        effort[best] = np.inf
    return chosen
