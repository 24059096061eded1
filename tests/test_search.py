"""The graph, the search, forced alignment and time warping, against plain and slow statements of the same thing."""

import functools
import itertools

import librosa
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicecmd import VoicecmdError
from voicecmd.decoding import graph
from voicecmd.decoding.alignment import align
from voicecmd.decoding.graph import Builder, Graph
from voicecmd.decoding.search import RESUME_COST, Search, commands_of
from voicecmd.matching.takes import warped_distances
from voicecmd.phonetics.readings import Word, packed
from voicecmd.vocabulary.grammar import NOTHING, Choice, Repeat, Sequence, Words

ROUNDING = 0.15  # Tokens hold scores in 64ths of a nat.
texts = st.text("123", min_size=1, max_size=2)
trees = st.recursive(
    texts.map(Words) | st.just(NOTHING),
    lambda inner: st.builds(
        lambda kind, items: kind(tuple(items)),
        st.sampled_from([Sequence, Choice]),
        st.lists(inner, min_size=1, max_size=3),
    ),
    max_leaves=5,
)


def read(text):
    """Each digit is a label."""
    return [[Word(word, packed(map(int, word)))] for word in text.split()]


def graph_of(*phrases, chains=False):
    builder = Builder()
    for number, tree in enumerate(phrases):
        builder.add(number, tree, read, chains=chains)
    return Graph(builder)


def random_scores(seed, steps):
    return np.log(np.random.default_rng(seed).dirichlet(np.full(4, 0.3), steps) * 0.999 + 1e-4).astype(np.float32)


def clear_scores(labels):
    return np.log(np.eye(4, dtype=np.float32)[list(map(int, labels))] * 0.999 + 1e-4)


def by_enumeration(text, scores):
    """Try every path: at each step, how many labels have begun and whether the last is sounding."""
    chain = list(map(int, text))

    @functools.cache
    def best(step, begun, sounding):
        if step == len(scores):
            return 0 if begun == len(chain) else -np.inf
        options = [scores[step, 0] + best(step + 1, begun, False)]
        if begun:
            resuming = 0 if sounding else RESUME_COST
            options.append(scores[step, chain[begun - 1]] - resuming + best(step + 1, begun, True))
        if begun < len(chain):
            options.append(scores[step, chain[begun]] + best(step + 1, begun + 1, True))
        return max(options)

    return best(0, 0, False)


def expanded(tree):
    """Return every text that a tree says, with the cost of its choices."""
    if isinstance(tree, Words):
        return [(tree.text, 0)]
    if isinstance(tree, Choice):
        cost = np.log(len(tree.options)) / 2
        return [(text, cost + more) for option in tree.options for text, more in expanded(option)]
    ways = itertools.product(*map(expanded, tree.items))
    return [("".join(text for text, _ in way), sum(cost for _, cost in way)) for way in ways]


def spoken(path):
    return [stretch.word.text for stretch in path]


@given(st.lists(trees, min_size=1, max_size=3), st.integers(0, 99))
def test_every_phrase_scores_as_the_best_of_its_expansions_and_is_traced(phrases, seed):
    scores = random_scores(seed, 10)
    search = Search(graph_of(*phrases)).advance(scores[:4]).advance(scores[4:])
    sayable = [number for number, tree in enumerate(phrases) if any(text for text, _ in expanded(tree))]
    assert search.graph.endings.targets.tolist() == sayable
    for place, (number, found) in enumerate(zip(sayable, search.finished(), strict=True)):
        best = max(by_enumeration(text, scores) - cost for text, cost in expanded(phrases[number]) if text)
        assert found == pytest.approx(best, abs=ROUNDING)
        traced = "".join(spoken(search.path(place)))
        costs = [cost for text, cost in expanded(phrases[number]) if text == traced]
        assert by_enumeration(traced, scores) - min(costs) == pytest.approx(best, abs=ROUNDING)


def test_phrases_share_their_beginnings_and_choices_add_up():
    digit = Choice((Words("1"), Words("2"), Words("3")))
    start = Sequence((digit,) * 8)
    assert len(graph_of(Sequence((start, Words("1"))), Sequence((start, Words("2")))).words) == 1 + 3 * 8 + 2


def test_a_repeat_hears_each_round_with_its_times():
    tree = Sequence((Words("1"), Repeat(Choice((Words("2"), Words("3"))))))
    path = Search(graph_of(tree)).advance(clear_scores("010220000203")).path(0)
    assert [(stretch.word.text, stretch.start) for stretch in path] == [("1", 1), ("2", 3), ("2", 9), ("3", 11)]


def test_detours_differ_in_one_word_and_come_best_first():
    digit = Choice((Words("1"), Words("2"), Words("3")))
    scores = clear_scores("11022")
    scores[3:, 3] = -1
    scores[:2, 2] = -2
    search = Search(graph_of(Sequence((digit, digit)))).advance(scores)
    assert spoken(search.path(0)) == ["1", "2"]
    assert [(round(loss), spoken(path)) for loss, path in search.detours(0, beam=6, most=5)] == [
        (2, ["1", "3"]),
        (4, ["2", "2"]),
    ]


def test_a_chain_is_split_into_commands_only_when_chaining():
    chained = graph_of(Words("1 2"), Words("3"), chains=True)
    scores = clear_scores("112233331122")
    path = Search(chained, chaining=True).advance(scores).path(0)
    assert [(spoken(part), part[-1].finished) for part in commands_of(path)] == [
        (["1", "2"], 0),
        (["3"], 1),
        (["1", "2"], 0),
    ]
    assert spoken(Search(chained).advance(scores).path(0)) == ["1", "2"]


def test_a_graph_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(graph, "MOST_WORDS", 5)
    with pytest.raises(VoicecmdError, match="at most 5 words"):
        graph_of(Words("1 2 3 1 2 3 1"))


@given(st.lists(st.text("123", min_size=1, max_size=4), min_size=1, max_size=3), st.integers(0, 99))
def test_forced_alignment_finds_the_best_path_in_each_stream(chains, seed):
    streams = [random_scores(seed, 7), random_scores(seed + 100, 7)]
    found = align([packed(map(int, chain)) for chain in chains], streams)
    expected = [[by_enumeration(chain, scores) for chain in chains] for scores in streams]
    assert found.totals == pytest.approx(np.array(expected), abs=1e-3)
    assert found.gaps.sum(axis=2) == pytest.approx(found.totals, abs=1e-3)


def test_time_warping_agrees_with_librosa():
    rng = np.random.default_rng(0)
    query, *takes = (rng.normal(size=(length, 6)).astype(np.float32) for length in (70, 5, 30))
    for distance, take in zip(warped_distances(query, takes), takes, strict=True):
        total = librosa.sequence.dtw(
            query.T, take.T, metric="cosine", weights_mul=np.array([2.0, 1, 1]), backtrack=False
        )
        assert distance == pytest.approx((total[-1, -1] + total[0, 0]) / (len(query) + len(take)), abs=1e-4)
