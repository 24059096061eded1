import itertools
import random

import numpy as np
import pytest

from voicecmd import Command, Vocabulary
from voicecmd.decoding import confusable, neighbours
from voicecmd.phonetics.phones import PHONES


def names(vocabulary):
    return [pair[1:] for pair in confusable.pairs(vocabulary)]


def edit_distance(first, second, costs):
    row = [confusable._GAP * place for place in range(len(second) + 1)]
    for ours in first:
        above, row = row, [row[0] + confusable._GAP]
        for place, theirs in enumerate(second):
            row.append(min(above[place] + costs[ours, theirs], min(above[place + 1], row[place]) + confusable._GAP))
    return row[-1]


def test_the_band_loses_no_near_pair():
    rng = random.Random(0)
    chains = [[rng.randrange(1, len(PHONES)) for _ in range(length)] for length in (1, 2, 5, 14)]
    for _ in range(60):
        chain = list(rng.choice(chains))
        place = rng.randrange(len(chain) + 1)
        chain[place : place + rng.randrange(2)] = [rng.randrange(1, len(PHONES))] * rng.randrange(3)
        chains.append(chain or [1])
    costs = confusable._costs("en-us")
    first, second = np.array(list(itertools.permutations(range(len(chains)), 2))).T
    packed = confusable._Chains([np.array(chain, np.uint16).tobytes() for chain in chains])
    found = confusable._distances(packed, first, second, costs)
    exact = np.array(
        [edit_distance(chains[one], chains[other], costs) for one, other in zip(first, second, strict=True)]
    )
    listed = np.isfinite(found)
    assert found[listed] == pytest.approx(exact[listed], abs=1e-3)
    assert listed[exact < confusable._ONE_PHONE].all() and listed.sum() > 100


def test_near_twins_are_found_among_too_many_to_compare():
    rng = np.random.default_rng(0)
    originals = rng.standard_normal((3000, 40))
    vectors = np.concatenate([originals, originals + 0.2 * rng.standard_normal(originals.shape)])
    found = neighbours.near_pairs(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
    assert np.count_nonzero(found[:, 1] - found[:, 0] == 3000) > 0.98 * 3000
    assert len(found) < 12 * len(vectors)


def test_entries_one_phone_apart_are_found_whatever_their_signatures():
    chains = [[1, 2, 3, 4], [1, 9, 3, 4], [5, 6, 7], [5, 6, 7, 8], [4, 3, 2, 1], [20, 21], [20, 21]]
    packed = confusable._Chains([np.array(chain, np.uint16).tobytes() for chain in chains])
    assert neighbours.distinct([confusable._one_phone_apart(packed)]).tolist() == [[0, 1], [2, 3], [5, 6]]


def test_alternatives_and_other_phrasings_are_compared():
    commands = (
        Command("(write|compose) mail"),
        Command("kitchen", also=("right mail",)),
        Command("sea", also=("see",)),
    )
    assert names(Vocabulary("en-us", commands)) == [("(write|compose) mail", "kitchen")]


def test_numbers_are_compared_as_they_are_said():
    assert names(Vocabulary.of(["room 4", "room for", "kitchen"], "en-us")) == [("room 4", "room for")]


def test_a_lists_entries_compete_only_with_each_other_and_not_with_synonyms():
    lists = {"colour": {"red": "1", "bread": "2", "violet": "3", "violette": "3"}, "tool": {"led": "4", "hammer": "5"}}
    commands = (Command("paint {colour}"), Command("fill {colour} with {tool}"), Command("dead"))
    assert names(Vocabulary("en-us", commands, lists)) == [("bread", "red")]


def test_a_phrase_being_typed_is_compared_with_the_other_commands():
    vocabulary = Vocabulary.of(["right", "light", "open browser"], "en-us")
    assert confusable.near("write", vocabulary) == ["right", "light"]
    assert confusable.near("write", vocabulary, vocabulary.commands[0]) == ["light"]
    assert confusable.near("(write|compose)", vocabulary) == ["right", "light"]
    assert not any(confusable.near(text, vocabulary) for text in ("banana", "(write", "{colour}", ""))
    assert not confusable.near("write", Vocabulary("en-us"))
