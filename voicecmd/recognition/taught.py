"""How well an utterance fits the takes of each taught text, by the encoder's embedding and by criterion (21).

A distance alone says little, since people differ in how steadily they repeat themselves. So each is set against the
distance to other texts, and against the *spread* of the text's own takes.
"""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from voicecmd.matching import takes
from voicecmd.matching.templates import Match, Template, TemplateBank

_LATEST = 3  # Of a text's takes, which give its transcriptions and its spread.
_SAMPLED_TEXTS = 10  # That give the speaker's usual spread.
_COMPARED_TEXTS = 8  # The nearest by criterion (21), whose embeddings are compared too.
_RIVALS = 3
_UNRELATED = 0.6  # The embedding's distance between unrelated words, which stands in for a missing rival.
# Each has a value for the embedding and one for criterion (21).
_USUAL_SPREADS = np.array([0.14, 0.38])
_LEAST_DISTANCES = np.array([0.04, 0.2])
_WEIGHTS = np.array([1.0, 2.5])  # The logarithms of the second vary that much less.

Item = TypeVar("Item")


class Take(NamedTuple):
    """One spoken take, analysed."""

    text: str
    embedding: np.ndarray  # (steps, width), without its pauses.
    template: Template
    transcription: bytes  # The phones that were heard in it.


def _mean_apart(items: Sequence[Item], distances: Callable[[Item, Sequence[Item]], np.ndarray]) -> float:
    return float(np.concatenate([distances(items[index], items[:index]) for index in range(1, len(items))]).mean())


def _template_distances(query: Template, others: Sequence[Template]) -> np.ndarray:
    return TemplateBank([("", template) for template in others]).distances(query)


class Taught:
    """A speaker's spoken takes. There must be at least one."""

    def __init__(self, spoken: Sequence[Take]) -> None:
        self.bank = TemplateBank([(take.text, take.template) for take in spoken])
        self._takes: dict[str, list[Take]] = defaultdict(list)
        for take in spoken:
            self._takes[take.text].append(take)
        self.transcriptions = {
            text: [take.transcription for take in own[-_LATEST:]] for text, own in self._takes.items()
        }
        self._own_spreads = functools.cache(self._measured_spreads)
        repeated = list(filter(self.is_repeated, self._takes))[:_SAMPLED_TEXTS]
        self._usual_spreads = np.mean([_USUAL_SPREADS, *map(self._own_spreads, repeated)], axis=0)

    def _measured_spreads(self, text: str) -> np.ndarray:
        latest = self._takes[text][-_LATEST:]
        by_embedding = _mean_apart([take.embedding for take in latest], takes.warped_distances)
        by_template = _mean_apart([take.template for take in latest], _template_distances)
        return np.maximum([by_embedding, by_template], _LEAST_DISTANCES)

    def is_repeated(self, text: str) -> bool:
        """Say whether a text has several takes, and so a spread of its own."""
        return len(self._takes.get(text, ())) > 1

    def _spreads(self, text: str) -> np.ndarray:
        if not self.is_repeated(text):
            return self._usual_spreads
        return (self._own_spreads(text) + self._usual_spreads) / 2

    def fits(self, embedding: np.ndarray, match: Match, texts: Iterable[str]) -> dict[str, float]:
        """Return the fit of those texts that have takes: about 2 for the one that was said, and below 0 for others.

        Args:
            embedding: of the utterance, without its pauses.
            match: of the utterance with `bank`.
        """
        wanted = [text for text in dict.fromkeys(texts) if text in self._takes]
        compared = list(dict.fromkeys([*wanted, *list(match.distances)[:_COMPARED_TEXTS]]))
        distances = takes.text_distances(embedding, [[take.embedding for take in self._takes[t]] for t in compared])
        rival = np.sort([*np.sort(distances)[1:], *[_UNRELATED] * _RIVALS])[:_RIVALS].mean()
        rivals = np.maximum([rival, match.rival_distance], _LEAST_DISTANCES)
        found = {}
        for text, distance in zip(wanted, distances, strict=False):
            own = np.maximum([distance, match.distances[text]], _LEAST_DISTANCES)
            # A far text is not worth the cost of measuring its spread.
            spreads = self._spreads(text) if distance < 2 * distances.min() else self._usual_spreads
            found[text] = float(_WEIGHTS @ (np.log(rivals / own) + np.log(spreads / own)))
        return found
