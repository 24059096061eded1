"""Commands that sound alike, by an edit distance whose costs come from the phone model's own confusions.

Distances are in nats: minus the log of how often one text would be heard as the other.
"""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.acoustic import streaming
from voicecmd.decoding import neighbours
from voicecmd.errors import VoicecmdError
from voicecmd.matching.vowels import SpeakerVowels
from voicecmd.phonetics import readings, spoken, vowels
from voicecmd.phonetics.phones import INDEX, PHONES
from voicecmd.vocabulary import entries, grammar, phrases
from voicecmd.vocabulary.commands import Command, Vocabulary

_ONE_PHONE = 7.0  # One well-heard phone of difference costs about 5, and never more than this.
_FARTHEST = 14.0
_LIMIT_BASE = 2.5  # Between those two, the limit of confusion grows with the texts' length.
_LIMIT_PER_PHONE = 0.45
_GAP = 4.0  # A phone that only one of the two has.
_BAND = int(_FARTHEST // _GAP)  # So no near pair's phones are ever further out of step than this.
_READINGS = 4  # Of one command or list entry.
_SOUND_AXES = 20
_PLACE_WAVES = 6
_BLOCK = 8192
_SUGGESTIONS = 3
_CACHED_ENDINGS = 20_000
_FLUENT = np.array([INDEX[fluent] for fluent, _ in readings.LABELS], np.uint8)


class Pair(NamedTuple):
    """Two phrases, or two entries of one list."""

    distance: float
    first: str
    second: str


class _Entry(NamedTuple):
    """One way to say something."""

    name: str
    said: str
    meaning: object  # Entries that mean the same may be confused freely.


class _Chains:
    """Sequences of labels, as their fluent phones end to end."""

    def __init__(self, chains: Sequence[bytes]) -> None:
        self.lengths = np.array([len(chain) for chain in chains]) // readings.LABEL().itemsize
        self._starts = np.cumsum(self.lengths) - self.lengths
        self._phones = _FLUENT[np.frombuffer(b"".join(chains), readings.LABEL)]

    def padded(self, chosen: np.ndarray, width: int, *, lead: int = 0) -> np.ndarray:
        """Return (lead + width, chosen) phones, with blanks before and after each chain."""
        places = np.arange(-lead, width)[:, None]
        phones = self._phones.take(self._starts[chosen] + places, mode="clip")
        return np.where((places >= 0) & (places < self.lengths[chosen]), phones, np.uint8(0))


@functools.lru_cache(maxsize=4)
def _costs(language: str, speaker: SpeakerVowels | None = None) -> np.ndarray:
    """Return (PHONES, PHONES): minus the log of how often two phones are taken for each other."""
    heard = streaming.confusions() @ readings.likeness(language)[:, : len(PHONES)]
    odds = heard / heard.diagonal()[:, None]
    costs = -np.log(np.minimum((odds + odds.T) / 2 + 1e-3, 1))
    if speaker:  # Two vowels that this speaker says alike are nearer than the model would have them, and the reverse.
        phones = [INDEX[vowels.phone_of(key)] for key in speaker.keys]
        enrolled = np.ix_(phones, phones)
        mixed = speaker.decoder.confusions + speaker.decoder.confusions.T
        own_costs = -np.log(np.minimum(mixed / mixed.diagonal()[:, None] + 0.01, 1))
        costs[enrolled] = (costs[enrolled] + np.minimum(own_costs, own_costs.T)) / 2
    np.fill_diagonal(costs, 0)
    return costs.astype(np.float32)


def _banded_edits(chains: _Chains, first: np.ndarray, second: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """Return the edit distances of some pairs, where every first chain has one length and no second is far off it."""
    length = chains.lengths[first[0]]
    ours = chains.padded(first, length).astype(np.uint16) * len(PHONES)
    theirs = chains.padded(second, length + _BAND, lead=_BAND)
    # Row k holds the cost of the first chain so far against as many of the second's phones, plus k - _BAND.
    shifts = np.arange(-_BAND, _BAND + 1, dtype=np.float32)
    totals = np.repeat(np.where(shifts < 0, np.inf, _GAP * shifts)[:, None], len(first), axis=1)
    for place in range(length):
        deleted = totals[1:] + _GAP
        totals += costs.take(ours[place] + theirs[place : place + len(shifts)])
        np.minimum(totals[:-1], deleted, out=totals[:-1])
        for row in range(1, len(shifts)):
            np.minimum(totals[row], totals[row - 1] + _GAP, out=totals[row])
    return totals[chains.lengths[second] - length + _BAND, np.arange(len(first))]


def _distances(chains: _Chains, first: np.ndarray, second: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """Return the edit distance of each pair of chains, or infinity where it is too great for their length."""
    first_lengths = chains.lengths[first]
    second_lengths = chains.lengths[second]
    distances = np.full(len(first), np.inf, np.float32)
    is_close = np.abs(first_lengths - second_lengths) <= _BAND
    for length in np.flatnonzero(np.bincount(first_lengths)):
        chosen = np.flatnonzero(is_close & (first_lengths == length))
        for start in range(0, len(chosen), _BLOCK):
            block = chosen[start : start + _BLOCK]
            distances[block] = _banded_edits(chains, first[block], second[block], costs)
    limits = np.clip(_LIMIT_BASE + _LIMIT_PER_PHONE * (first_lengths + second_lengths), _ONE_PHONE, _FARTHEST)
    return np.where(distances < limits, distances, np.inf)


def _distances_from(labels: bytes, others: Sequence[bytes], language: str) -> np.ndarray:
    numbers = np.arange(len(others))
    return _distances(_Chains([labels, *others]), np.zeros_like(numbers), numbers + 1, _costs(language))


def _signatures(chains: _Chains, costs: np.ndarray) -> np.ndarray:
    """Return a unit vector for each chain. They lie near for chains with like sounds in like places."""
    sizes, axes = np.linalg.eigh(np.exp(-costs / 2))
    sounds = (axes * np.sqrt(np.maximum(sizes, 0)))[:, -_SOUND_AXES:].astype(np.float32)
    signatures = np.empty((len(chains.lengths), _PLACE_WAVES * _SOUND_AXES), np.float32)
    for length in np.flatnonzero(np.bincount(chains.lengths)).tolist():
        places = (np.arange(length) + 0.5) / length
        waves = np.cos(np.pi * np.outer(np.arange(_PLACE_WAVES), places)).astype(np.float32)
        chosen = np.flatnonzero(chains.lengths == length)
        for block in np.array_split(chosen, len(chosen) // _BLOCK + 1):
            vectors = (waves @ sounds[chains.padded(block, length).T]).reshape(len(block), -1)
            signatures[block] = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return signatures


def _one_phone_apart(chains: _Chains) -> np.ndarray:
    """Return (pairs, 2) chains that are the same, or become so when one phone is struck from either or both."""
    worth = np.random.default_rng(0).integers(1 << 48, size=(chains.lengths.max() + 1, len(PHONES)))
    hashes = []
    owners = []
    for length in np.flatnonzero(np.bincount(chains.lengths)).tolist():
        chosen = np.flatnonzero(chains.lengths == length).astype(np.int32)
        phones = chains.padded(chosen, length)
        places = np.arange(length)[:, None]
        in_place = worth[places + 1, phones]
        moved_up = worth[places, phones]
        before = np.cumsum(in_place, axis=0) - in_place
        after = moved_up.sum(axis=0) - np.cumsum(moved_up, axis=0)
        hashes += [in_place.sum(axis=0), (before + after).ravel()]
        owners.append(np.tile(chosen, length + 1))
    return neighbours.equal_pairs(np.concatenate(hashes), np.concatenate(owners))


def _labels(said: str, language: str) -> bytes:
    """Read a text word by word, since the entries of a long list share most of their words."""
    return b"".join([readings.read(word, language).labels for word in said.split()])


def _plain_readings(node: grammar.Node) -> list[str]:
    return [said for said in itertools.islice(grammar.readings(node), _READINGS) if "{" not in said]


@functools.lru_cache(maxsize=_CACHED_ENDINGS)
def _in_words(text: str, language: str) -> str:
    return next(grammar.readings(entries.readings(text, language)), text)


def _plainest(text: str, language: str) -> str:
    """Return one way to say a fixed text. Only its ending, such as "100 mg", needs a tree, and many share that."""
    words = text.split()
    start = next((place for place, word in enumerate(words) if not spoken.is_ordinary(word, language)), None)
    if start is None:
        return text
    if start and not words[start][0].isdigit():  # "VIII" and "St." are read by the word before them.
        start -= 1
    return " ".join([*words[:start], _in_words(" ".join(words[start:]), language)])


def _lists_in(node: grammar.Node, found: dict[grammar.Node, list[_Entry]]) -> None:
    """Add the entries of each list under a node. `found` also marks the other choices as seen."""
    match node:
        case grammar.Sequence(items):
            for item in items:
                _lists_in(item, found)
        case grammar.Choice(options) if node not in found:
            found[node] = []
            for option in options:
                if isinstance(option, grammar.Value):
                    name = grammar.example(option)
                    meaning = name if option.value is None else option.value
                    found[node] += [_Entry(name, said, meaning) for said in _plain_readings(option.item)]
                _lists_in(option, found)
        case grammar.Number() | grammar.Written():
            pass
        case grammar.Wrapper(item) | grammar.Repeat(item):
            _lists_in(item, found)


def _ways(vocabulary: Vocabulary, command: Command, lists: dict[grammar.Node, list[_Entry]]) -> list[str]:
    """Return some ways to say a command that have no slot, and add to `lists` those that it uses."""
    if command.phrasings == (command.phrase,) and vocabulary.is_fixed(command):
        return [_plainest(command.phrase, vocabulary.language)]
    try:
        _lists_in(vocabulary.grammar(command), lists)
    except VoicecmdError:  # A phrase with a mistake says nothing.
        return []
    return [said for said in vocabulary.readings(command, _READINGS * len(command.phrasings)) if "{" not in said]


def _pools(vocabulary: Vocabulary) -> list[list[_Entry]]:
    """Return the sets of entries that compete with each other: the commands, and then each list."""
    commands = []
    lists: dict[grammar.Node, list[_Entry]] = {}
    for command in vocabulary.commands:
        if command.enabled:
            commands += [_Entry(command.phrase, said, id(command)) for said in _ways(vocabulary, command, lists)]
    return [commands, *filter(None, lists.values())]


def _speakable(pool: Sequence[_Entry], language: str) -> tuple[list[_Entry], list[bytes]]:
    """Return the entries that can be spoken, and their labels."""
    chains = [_labels(entry.said, language) for entry in pool]
    return list(itertools.compress(pool, chains)), list(filter(None, chains))


def near(text: str, vocabulary: Vocabulary, own: Command | None = None) -> list[str]:
    """Return up to three commands, other than `own`, that a text would be confused with, the nearest first."""
    language = vocabulary.language
    typed = Vocabulary(language, (Command(text),))
    _, candidates = _speakable(_pools(typed)[0], language)
    if not candidates:
        return []
    others = [entry for entry in _pools(vocabulary)[0] if entry.meaning != id(own)]
    rivals, chains = _speakable(others, language)
    distances = np.min([_distances_from(labels, chains, language) for labels in candidates], axis=0)
    names = [rivals[index].name for index in np.argsort(distances)[: np.isfinite(distances).sum()]]
    return list(dict.fromkeys(names))[:_SUGGESTIONS]


def _pairs_among(pool: Sequence[_Entry], language: str, costs: np.ndarray) -> Iterator[Pair]:
    pool, labels = _speakable(pool, language)
    if len(pool) < 2:
        return
    chains = _Chains(labels)
    candidates = neighbours.distinct([neighbours.near_pairs(_signatures(chains, costs)), _one_phone_apart(chains)])
    distances = _distances(chains, candidates[:, 0], candidates[:, 1], costs)
    confusable = np.flatnonzero(np.isfinite(distances))
    keys = [phrases.key(entry.name) for entry in pool]
    for block in np.array_split(confusable, len(confusable) // _BLOCK + 1):
        rounded = distances[block].astype(float).round(1).tolist()
        for (one, other), distance in zip(candidates[block].tolist(), rounded, strict=True):
            if pool[one].meaning != pool[other].meaning:
                first, second = (one, other) if keys[one] <= keys[other] else (other, one)
                yield Pair(distance, pool[first].name, pool[second].name)


def pairs(vocabulary: Vocabulary, speaker: SpeakerVowels | None = None) -> list[Pair]:
    """Return the commands, and the entries of each list, that are easily confused, the nearest pair first.

    Each is compared with the dozen or so that most resemble it, so a crowd of like entries is not listed in full.
    Beyond 4,096 entries, the search for those is approximate.
    """
    costs = _costs(vocabulary.language, speaker)
    found = sorted(pair for pool in _pools(vocabulary) for pair in _pairs_among(pool, vocabulary.language, costs))
    nearest: dict[tuple[str, str], Pair] = {}
    for pair in found:
        nearest.setdefault((pair.first, pair.second), pair)
    return list(nearest.values())


def vowels_to_enrol(vocabulary: Vocabulary, speaker: SpeakerVowels | None) -> list[str]:
    """Return the prompts of the vowels that the commands use and the speaker has not recorded."""
    language = vocabulary.language
    texts = [text for command in vocabulary.commands if command.enabled for text in command.phrasings]
    texts += [said for values in vocabulary.lists.values() for said in values]
    words = dict.fromkeys(word for text in texts for word in text.split() if "{" not in word)
    heard = b"".join([readings.read(word, language).vowels for word in words])
    used = np.flatnonzero(np.bincount(np.frombuffer(heard, readings.LABEL)))
    keys = {prompt.text: vowels.key_of(prompt.text, language) for prompt in vowels.prompts(language, words)}
    if not (keys and len(used)):
        return []
    stands_in = (vowels.stand_ins(tuple(keys.values()))[:, used] == 1).any(axis=1)
    enrolled = speaker.keys if speaker else ()
    return [text for text in itertools.compress(keys, stands_in) if keys[text] not in enrolled]
