"""Phrases that differ from the best hypothesis in one word, whether or not any vocabulary lists them.

A number is tried against every other number, a unit against the other units, and a badly fitting word against the
language's common words. So one wrong word is found, however long and good the rest of the phrase is.
"""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.decoding.graph import Graph
from voicecmd.decoding.search import Search
from voicecmd.phonetics import common_words, numbers, readings, units
from voicecmd.phonetics.phones import BLANK
from voicecmd.phonetics.readings import Word

_SLACK_STEPS = 3  # By which a rival may reach into the neighbouring words.
_FREQUENCY_WEIGHT = 0.5  # Of a common word's log frequency, against the sounds.
_USUAL_LOG_FREQUENCY = -9.0
_DOUBTED_WORDS = 3  # The worst-fitting words of a phrase, which common words are tried against.
_GOOD_FIT_NATS = -1.5  # No rival can gain much on a word that fits as well as this.
_KEPT = 2  # For each word.


class Rival(NamedTuple):
    """The hypothesis with one word changed."""

    words: tuple[Word, ...]
    is_quantity: bool  # Another number or unit, which is as likely to be said as the listed one.
    log_prior: float


class _WordSet:
    """Words to try in one place of a phrase. Those of one group are forms of one word, and not rivals."""

    def __init__(self, groups: Sequence[Sequence[Word]], log_priors: Sequence[float] | None = None) -> None:
        self._words = [word for group in groups for word in group]
        self._groups = np.array([number for number, group in enumerate(groups) for _ in group])
        self._log_priors = np.zeros(len(self._words)) if log_priors is None else np.array(log_priors)
        self._graph = Graph.of(self._words)
        self.group_of = {word.text.casefold(): group for word, group in zip(self._words, self._groups, strict=True)}

    @classmethod
    def read(cls, groups: Sequence[Sequence[str]], language: str) -> "_WordSet":
        spoken = [[Word(text, readings.read(text, language).labels) for text in group] for group in groups]
        return cls([[word for word in group if word.labels] for group in spoken])

    def nearest(self, word: Word, scores: np.ndarray) -> list[tuple[Word, float]]:
        """Return the other words that best fit (steps, labels) scores, with their log priors."""
        fits = Search(self._graph).advance(scores).finished() + self._log_priors
        fits[self._groups == self.group_of.get(word.text.casefold(), -1)] = -np.inf
        best = np.argsort(-fits)[: _KEPT + 1]
        found = [(self._words[index], self._log_priors[index]) for index in best if np.isfinite(fits[index])]
        return [(other, log_prior) for other, log_prior in found if other.labels != word.labels][:_KEPT]


class Rivals:
    """Finds rivals in one language."""

    def __init__(self, language: str) -> None:
        self._quantities = [
            _WordSet.read(groups, language) for groups in (numbers.number_words(language), units.unit_words(language))
        ]
        common = common_words.of(language)
        log_priors = [_FREQUENCY_WEIGHT * (log_frequency - _USUAL_LOG_FREQUENCY) for log_frequency in common.values()]
        self._common = _WordSet([[word] for word in common], log_priors)

    def of(self, words: tuple[Word, ...], places: np.ndarray, gaps: np.ndarray, scores: np.ndarray) -> Iterator[Rival]:
        """Yield the rivals of a phrase, given its alignment's `places` and `gaps`, and (steps, labels) scores."""
        _, ends = readings.joined(word.labels for word in words)
        owners = np.searchsorted(ends, places, "right")
        fits = np.bincount(owners, gaps, len(words))
        doubted = [index for index in np.argsort(fits)[:_DOUBTED_WORDS] if fits[index] < _GOOD_FIT_NATS]
        for index, word in enumerate(words):
            word_sets = [each for each in self._quantities if word.text.casefold() in each.group_of]
            if index in doubted:
                word_sets.append(self._common)
            for word_set in word_sets:
                for other, log_prior in word_set.nearest(word, _around(owners == index, gaps, scores)):
                    changed = (*words[:index], other, *words[index + 1 :])
                    yield Rival(changed, word_set is not self._common, log_prior)


def _around(inside: np.ndarray, gaps: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Return the scores of one word's steps and a few more, in which a pause stands for its neighbours."""
    near = np.convolve(inside, np.ones(2 * _SLACK_STEPS + 1))[_SLACK_STEPS:-_SLACK_STEPS] > 0
    scores = scores[near]
    scores[:, BLANK] = np.where(inside[near], scores[:, BLANK], gaps[near])
    return scores


in_language = functools.cache(Rivals)
