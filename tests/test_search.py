"""The search and the time warping, against plain and slow statements of the same thing."""

import itertools

import librosa
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicecmd.decoding import search
from voicecmd.decoding.search import Part, Search
from voicecmd.matching.takes import Takes

chains = st.lists(st.integers(1, 3), min_size=1, max_size=3)


def packed(labels):
    return np.array(labels, search.LABEL).tobytes()


def random_scores(seed, frames):
    return np.log(np.random.default_rng(seed).dirichlet(np.full(4, 0.3), frames) + 1e-4).astype(np.float32)


def by_enumeration(chain, scores):
    """Try every path: at each frame, how many labels have begun and whether the last is sounding."""

    def best(frame, begun, sounding):
        if frame == len(scores):
            return 0 if begun == len(chain) else -np.inf
        options = [scores[frame, 0] + best(frame + 1, begun, False)]
        if begun:
            options.append(scores[frame, chain[begun - 1]] - 4 * (not sounding) + best(frame + 1, begun, True))
        if begun < len(chain):
            options.append(scores[frame, chain[begun]] + best(frame + 1, begun + 1, True))
        return max(options)

    return best(0, 0, False)


@given(st.lists(chains, min_size=1, max_size=3), st.integers(0, 99))
def test_every_phrase_gets_the_score_of_its_best_path(phrases, seed):
    scores = random_scores(seed, 6)
    found = Search.of(list(map(packed, phrases))).run(scores)
    assert found == pytest.approx([by_enumeration(chain, scores) for chain in phrases], abs=1e-3)


@given(st.lists(st.lists(chains, min_size=1, max_size=3), min_size=1, max_size=3), st.integers(0, 99))
def test_slots_score_as_the_best_of_their_combinations_and_are_traced(slots, seed):
    scores, parts = random_scores(seed, 12), tuple(Part(list(map(packed, values))) for values in slots)
    combinations = [b"".join(values) for values in itertools.product(*(part.chains for part in parts))]
    best = Search.of(combinations).run(scores).max()
    assert Search.of([packed([1]), parts]).run(scores)[1] + sum(part.cost for part in parts) == pytest.approx(
        best, abs=1e-3
    )
    choices, _ = search.trace(parts, scores)
    traced = b"".join(parts[part].chains[value] for part, value in choices)
    assert Search.of([traced]).run(scores)[0] == pytest.approx(best, abs=1e-3)


def test_a_repeating_slot_hears_each_value():
    labels = [1, 0, 2, 2, 0, 0, 2, 0, 3]
    scores = np.log(np.eye(4, dtype=np.float32)[labels] + 1e-6)
    choices, path = search.trace((Part([packed([1])]), Part([packed([2]), packed([3])], repeats=True)), scores)
    assert choices == [(0, 0), (1, 0), (1, 0), (1, 1)]
    assert path.tolist() == labels


def test_streams_searched_together_score_as_they_do_apart():
    phrases, streams = [packed([1, 2]), packed([3])], [random_scores(seed, 8) for seed in (1, 2)]
    assert search.in_streams(phrases, streams) == pytest.approx(
        np.array([Search.of(phrases).run(s) for s in streams]), abs=1e-3
    )


def test_time_warping_agrees_with_librosa():
    rng = np.random.default_rng(0)
    query, *takes = (rng.normal(size=(length, 6)).astype(np.float32) for length in (70, 5, 30))
    found = Takes([("one", takes[0]), ("two", takes[1])]).distances(query)
    for distance, take in zip(found, takes, strict=True):
        total = librosa.sequence.dtw(
            query.T, take.T, metric="cosine", weights_mul=np.array([2.0, 1, 1]), backtrack=False
        )
        assert distance == pytest.approx((total[-1, -1] + total[0, 0]) / (len(query) + len(take)), abs=1e-4)
