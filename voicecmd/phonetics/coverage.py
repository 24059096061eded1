"""A short list to read aloud that covers a vocabulary's sounds."""

from collections.abc import Sequence

import numpy as np

from voicecmd.phonetics import readings
from voicecmd.phonetics.phones import PHONES

_CONSIDERED = 3000


def words_to_read(texts: Sequence[str], language: str, count: int = 40) -> list[str]:
    """Choose texts one by one, each time the one that is richest, for its length, in phones not yet heard."""
    plain = [text for text in dict.fromkeys(texts) if "{" not in text]
    considered = plain[:: len(plain) // _CONSIDERED + 1]
    phones_of = {text: phones for text in considered if (phones := set(readings.read(text, language).phones()))}
    candidates = list(phones_of)
    holds = np.array([[phone in phones for phone in PHONES] for phones in phones_of.values()])
    effort = np.sqrt([len(text) for text in candidates])
    worth = np.ones(len(PHONES))
    unread = np.ones(len(candidates), bool)
    chosen = []
    for _ in range(min(count, len(candidates))):
        best = int(np.where(unread, holds @ worth / effort, -np.inf).argmax())
        chosen.append(candidates[best])
        unread[best] = False
        worth[holds[best]] /= 2
    return chosen
