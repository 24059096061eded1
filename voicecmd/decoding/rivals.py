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
from voicecmd.phonetics.phones import BLANK, PHONES
from voicecmd.phonetics.readings import LABEL, Word

_SLACK_STEPS = 3  # By which a rival may reach into the neighbouring words.
_FREQUENCY_WEIGHT = 0.5  # Of a common word's log frequency, against the sounds.
_USUAL_LOG_FREQUENCY = -9.0
_DOUBTED_WORDS = 3  # The worst-fitting words of a phrase, which common words are tried against.
_GOOD_FIT_NATS = -1.5  # No rival can gain much on a word that fits as well as this.
_KEPT = 2  # For each word.
_SIFTED = 200
# Sifting rewards a word for each heard phone that it holds, and charges it for its length.
_NATS_A_HEARD_STEP = 3.0
_STEPS_A_PHONE = 2.0
_NATS_A_PHONE = 1.5


class Rival(NamedTuple):
    """The hypothesis with one word changed."""

    words: tuple[Word, ...]
    labels: bytes  # The new word keeps every sound, so that "press center" is not "press enter".
    is_quantity: bool  # Another number or unit, which is as likely to be said as the listed one.
    log_prior: float


def labels_of(words: Sequence[Word]) -> bytes:
    """Return the labels of some words said in a row."""
    return readings.joined(word.labels for word in words)[0]


def _best(words: Sequence[Word], fits: np.ndarray, own: Word) -> list[int]:
    """Return the places of the best-fitting words that do not sound like one's own."""
    ranked = np.argsort(-fits)[: _KEPT + 1]
    return [place for place in ranked if np.isfinite(fits[place]) and words[place].labels != own.labels][:_KEPT]


class _Quantities:
    """Numbers, or units. The words of one group are forms of one word, and so not rivals."""

    def __init__(self, groups: Sequence[Sequence[str]], language: str) -> None:
        self.group_of = {text.casefold(): number for number, group in enumerate(groups) for text in group}
        words = (Word(text, readings.read(text, language).labels) for text in self.group_of)
        self._words = [word for word in words if word.labels]
        self._groups = np.array([self.group_of[word.text] for word in self._words])
        self._graph = Graph.of(self._words)

    def nearest(self, word: Word, scores: np.ndarray) -> list[tuple[Word, float]]:
        """Return the others that best fit (steps, labels) scores, with their log priors."""
        fits = Search(self._graph).advance(scores).finished()
        fits[self._groups == self.group_of[word.text.casefold()]] = -np.inf
        return [(self._words[place], 0.0) for place in _best(self._words, fits, word)]


class _Common:
    """A language's common words. They are too many to search, so they are first sifted by which phones they hold."""

    def __init__(self, language: str) -> None:
        self._phones, log_frequencies = common_words.of(language)
        self._log_priors = _FREQUENCY_WEIGHT * (log_frequencies - _USUAL_LOG_FREQUENCY)
        self._holds = np.zeros((len(self._phones), len(PHONES)), np.float32)
        np.put_along_axis(self._holds, self._phones.astype(np.intp), 1, axis=1)
        self._lengths = (self._phones != BLANK).sum(axis=1)

    def nearest(self, word: Word, scores: np.ndarray) -> list[tuple[Word, float]]:
        """Return the others that best fit (steps, labels) scores, with their log priors."""
        phones = scores[:, : len(PHONES)]
        unheard = phones.max(axis=0)  # What holding each phone must cost.
        heard_steps = np.exp(phones - np.logaddexp.reduce(phones, axis=1, keepdims=True)).sum(axis=0)
        worth = unheard + _NATS_A_HEARD_STEP * np.minimum(heard_steps, _STEPS_A_PHONE)
        worth[BLANK] = 0
        rough = self._holds @ worth - _NATS_A_PHONE * self._lengths + self._log_priors
        sifted = np.argpartition(-rough, _SIFTED)[:_SIFTED] if len(rough) > _SIFTED else np.arange(len(rough))
        words = [Word("", self._phones[row, : self._lengths[row]].astype(LABEL).tobytes()) for row in sifted]
        fits = Search(Graph.of(words)).advance(scores).finished() + self._log_priors[sifted]
        return [(words[place], self._log_priors[sifted[place]]) for place in _best(words, fits, word)]


class Rivals:
    """Finds rivals in one language."""

    def __init__(self, language: str) -> None:
        kinds = numbers.number_words(language), units.unit_words(language)
        self._quantities = [_Quantities(groups, language) for groups in kinds]
        self._common = _Common(language)

    def of(self, words: tuple[Word, ...], places: np.ndarray, gaps: np.ndarray, scores: np.ndarray) -> Iterator[Rival]:
        """Yield the rivals of a phrase, given its alignment's `places` and `gaps`, and (steps, labels) scores."""
        _, ends = readings.joined(word.labels for word in words)
        owners = np.searchsorted(ends, places, "right")
        fits = np.array([gaps[_near(owners == index)].sum() for index in range(len(words))])
        doubted = [index for index in np.argsort(fits)[:_DOUBTED_WORDS] if fits[index] < _GOOD_FIT_NATS]
        for index, word in enumerate(words):
            word_sets: list[_Quantities | _Common] = [
                each for each in self._quantities if word.text.casefold() in each.group_of
            ]
            if index in doubted:
                word_sets.append(self._common)
            for word_set in word_sets:
                for other, log_prior in word_set.nearest(word, _around(owners == index, gaps, scores)):
                    changed = (*words[:index], other, *words[index + 1 :])
                    labels = labels_of(words[:index]) + other.labels + labels_of(words[index + 1 :])
                    yield Rival(changed, labels, word_set is not self._common, log_prior)


def _near(inside: np.ndarray) -> np.ndarray:
    """Widen a mask of steps by _SLACK_STEPS on either side."""
    return np.convolve(inside, np.ones(2 * _SLACK_STEPS + 1))[_SLACK_STEPS:-_SLACK_STEPS] > 0


def _around(inside: np.ndarray, gaps: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Return the scores of one word's steps and a few more, in which a pause stands for its neighbours."""
    near = _near(inside)
    scores = scores[near]
    scores[:, BLANK] = np.where(inside[near], scores[:, BLANK], gaps[near])
    return scores


in_language = functools.cache(Rivals)
