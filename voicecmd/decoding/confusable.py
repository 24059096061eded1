"""Commands that sound alike, by an edit distance whose costs come from the phone model's own confusions."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.acoustic import streaming
from voicecmd.matching.vowels import SpeakerVowels
from voicecmd.phonetics import readings, vowels
from voicecmd.phonetics.phones import INDEX, PHONES
from voicecmd.phonetics.readings import LABEL
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.commands import Command, Vocabulary

_ONE_PHONE, _FARTHEST = 7.0, 14.0  # One well-heard phone of difference costs about 5, and never more than the first.
_GAP = 4.0  # A phone that only one of the two has.
_NEIGHBOURS = 12  # Of each phrase, by its pairs of sounds, that are compared in full.
_BLOCK = 1024
_FLUENT = np.array([INDEX[fluent] for fluent, _ in readings.LABELS])


class Pair(NamedTuple):
    distance: float
    first: str
    second: str


@functools.lru_cache(maxsize=4)
def _costs(language: str, speaker: SpeakerVowels | None = None) -> np.ndarray:
    """Return (PHONES, PHONES): minus the log of how often two phones are taken for each other."""
    heard = streaming.confusions() @ readings.likeness(language)[:, : len(PHONES)]
    odds = heard / heard.diagonal()[:, None]
    costs = -np.log(np.minimum((odds + odds.T) / 2 + 1e-3, 1))
    if speaker:  # Two vowels that this speaker says alike are nearer than the model would have them, and the reverse.
        own = [INDEX[vowels.phone_of(key)] for key in speaker.keys]
        mixed = speaker.decoder.confusions + speaker.decoder.confusions.T
        theirs = -np.log(np.minimum(mixed / mixed.diagonal()[:, None] + 0.01, 1))
        costs[np.ix_(own, own)] = (costs[np.ix_(own, own)] + np.minimum(theirs, theirs.T)) / 2
    np.fill_diagonal(costs, 0)
    return costs.astype(np.float32)


def _padded(chains: Sequence[bytes]) -> tuple[np.ndarray, np.ndarray]:
    lengths = np.array([len(chain) // LABEL().itemsize for chain in chains])
    phones = np.zeros((len(chains), lengths.max()), np.uint8)
    phones[np.arange(lengths.max()) < lengths[:, None]] = _FLUENT[np.frombuffer(b"".join(chains), LABEL)]
    return phones, lengths


def _distances(first: Sequence[bytes], second: Sequence[bytes], costs: np.ndarray) -> np.ndarray:
    """Return the edit distance of each chain to its partner, or infinity where it is too great for their length."""
    (a, a_lengths), (b, b_lengths) = _padded(first), _padded(second)
    ramp = _GAP * np.arange(b.shape[1] + 1, dtype=np.float32)[:, None]
    row, result = np.repeat(ramp, len(a), axis=1), np.zeros(len(a))
    for place in range(a.shape[1]):
        moved = row + _GAP
        np.minimum(moved[1:], row[:-1] + costs[a[:, place], b.T], out=moved[1:])
        row = np.minimum.accumulate(moved - ramp, axis=0) + ramp
        done = np.flatnonzero(a_lengths == place + 1)
        result[done] = row[b_lengths[done], done]
    return np.where(result < np.clip(2.5 + 0.45 * (a_lengths + b_lengths), _ONE_PHONE, _FARTHEST), result, np.inf)


def any_alike(labels: bytes, others: Sequence[bytes], language: str) -> bool:
    return bool((_distances([labels] * len(others), others, _costs(language)) < _FARTHEST).any())


def _spoken(vocabulary: Vocabulary, without: Command | None = None) -> list[tuple[Command, str, bytes]]:
    """Return each phrasing without slots, with its command and its labels."""
    entries = (
        (command, text)
        for command in vocabulary.commands
        if command.enabled and command is not without
        for text in command.phrasings
    )
    return [
        (c, text, labels)
        for c, text in entries
        if "{" not in text and (labels := readings.read(text, vocabulary.language).labels)
    ]


def near(text: str, vocabulary: Vocabulary, own: Command | None = None) -> list[str]:
    """Return up to three commands, other than `own`, that a text would be confused with."""
    labels = readings.read(text, vocabulary.language).labels if "{" not in text else b""
    rivals = [
        (c, chain) for c, _, chain in _spoken(vocabulary, own) if abs(len(chain) - len(labels)) // 2 * _GAP < _FARTHEST
    ]
    if not (labels and rivals):
        return []
    distances = _distances([labels] * len(rivals), [chain for _, chain in rivals], _costs(vocabulary.language))
    return [rivals[index][0].phrase for index in np.argsort(distances)[:3] if distances[index] < _FARTHEST]


def _signatures(chains: Sequence[bytes], costs: np.ndarray) -> np.ndarray:
    """Return a unit vector per chain, near for chains with like sounds in like places."""
    sizes, axes = np.linalg.eigh(np.exp(-costs[1:, 1:] / 2))
    sounds = np.pad((axes * np.sqrt(np.maximum(sizes, 0)))[:, -24:], ((1, 0), (0, 0))).astype(np.float32)
    vectors = []
    for start in range(0, len(chains), _BLOCK):
        phones, lengths = _padded(chains[start : start + _BLOCK])
        places = (np.arange(phones.shape[1]) + 0.5) / lengths[:, None]
        waves = np.cos(np.pi * places[:, None] * np.arange(6)[:, None]).astype(np.float32)
        vectors.append((waves @ sounds[phones]).reshape(len(phones), -1))
    signatures = np.concatenate(vectors)
    return signatures / np.linalg.norm(signatures, axis=1, keepdims=True)


def pairs(vocabulary: Vocabulary, speaker: SpeakerVowels | None = None) -> list[Pair]:
    """Return the pairs of commands that are easily confused, the nearest first."""
    spoken = _spoken(vocabulary)
    for name, values in vocabulary.lists.items():
        read = ((said, readings.read(said, vocabulary.language).labels) for said in values)
        spoken += [(Command(said, group=f"{{{name}}}"), said, labels) for said, labels in read if labels]
    if len(spoken) < 2:
        return []
    spoken.sort(key=lambda entry: len(entry[2]))
    chains, costs = [labels for *_, labels in spoken], _costs(vocabulary.language, speaker)
    signatures, lengths = _signatures(chains, costs), np.array([len(chain) // LABEL().itemsize for chain in chains])
    found: dict[tuple[str, ...], float] = {}
    for start in range(0, len(chains), _BLOCK):
        # Only later chains, and of those only such as are short enough to be near.
        stop = np.searchsorted(lengths, lengths[start : start + _BLOCK].max() + _FARTHEST / _GAP, "right")
        likeness = signatures[start : start + _BLOCK] @ signatures[start:stop].T
        likeness[np.tril_indices(len(likeness))] = -2
        count = min(_NEIGHBOURS, likeness.shape[1] - 1)
        rows, columns = np.repeat(np.arange(len(likeness)), count), np.argpartition(-likeness, count)[:, :count].ravel()
        first, second = (start + side[columns > rows] for side in (rows, columns))
        if len(first):
            distances = _distances([chains[i] for i in first], [chains[i] for i in second], costs)
            for a, b, distance in zip(
                *(column[distances < _FARTHEST].tolist() for column in (first, second, distances)), strict=True
            ):
                one, other = spoken[a][0], spoken[b][0]
                if one is not other and (one.group == other.group or "{" not in one.group + other.group):
                    names = tuple(sorted((one.phrase, other.phrase), key=phrases.key))
                    found[names] = min(distance, found.get(names, distance))
    return sorted(Pair(round(distance, 1), *names) for names, distance in found.items())


def vowels_to_enrol(vocabulary: Vocabulary, speaker: SpeakerVowels | None) -> list[str]:
    """Return the prompts of the vowels that the commands use and the speaker has not recorded."""
    language = vocabulary.language
    texts = [text for _, text, _ in _spoken(vocabulary)] + [
        said for values in vocabulary.lists.values() for said in values
    ]
    used = set(np.frombuffer(b"".join(readings.read(text, language).vowels for text in texts), LABEL).tolist())
    keys = {prompt.text: vowels.key_of(prompt.text, language) for prompt in vowels.prompts(language, texts)}
    if not (keys and used):
        return []
    needed = (vowels.stand_ins(tuple(keys.values()))[:, sorted(used)] == 1).any(axis=1)
    return [
        text
        for (text, key), wanted in zip(keys.items(), needed, strict=True)
        if wanted and not (speaker and key in speaker.keys)
    ]
