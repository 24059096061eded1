"""Viterbi search of many phrases at once, exhaustive, on flat arrays.

A phrase is a row of parts, and a part a choice of chains of labels. Each label has two states: `held` while it
sounds, and `after` in the blank that may follow. Label 0 is the blank. Parts meet at junctions, so a slot costs
the sum of its values, not their product with other slots'.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

LABEL = np.uint16
NEVER = np.float32(-1e30)
_AGAIN = np.float32(-4)  # A sound said again after a gap: a doubled letter across syllables, or a stammer.
_VALUE_COST = 1.0  # For each value said in a slot, besides half the log of their number.


class Part(NamedTuple):
    chains: Sequence[bytes]  # Arrays of LABEL.
    repeats: bool = False

    @property
    def cost(self) -> float:
        return _VALUE_COST * (len(self.chains) > 1) + math.log(len(self.chains)) / 2


Phrase = bytes | tuple[Part, ...]  # Most are one plain chain.


class Graph:
    def __init__(self, phrases: Sequence[Phrase]) -> None:
        self.size = len(phrases)
        slotted = [index for index, phrase in enumerate(phrases) if not isinstance(phrase, bytes)]
        chains = [phrase for phrase in phrases if isinstance(phrase, bytes)]
        self._plain = np.delete(np.arange(self.size), slotted)
        self.choices: list[tuple[int, int]] = []  # Part and value of each chain past the plain ones.
        sources, costs, starts, ends = [0] * len(chains), [0.0] * len(chains), [], []
        for index in slotted:
            junction = 0
            for number, part in enumerate(phrases[index]):
                assert isinstance(part, Part)
                starts.append(len(chains) - len(self._plain))
                for source in [junction, len(starts)][: 1 + part.repeats]:
                    chains += part.chains
                    sources += [source] * len(part.chains)
                    costs += [part.cost] * len(part.chains)
                    self.choices += [(number, value) for value in range(len(part.chains))]
                junction = len(starts)
            ends.append(junction)
        self._slotted, self._starts, self._ends = (np.array(x, np.intp) for x in (slotted, starts, ends))
        self.sources, self.costs = np.array(sources, np.intp), np.array(costs, np.float32)
        self.labels = np.frombuffer(b"".join(chains), LABEL).astype(np.intp)
        lengths = np.fromiter(map(len, chains), np.intp, len(chains)) // LABEL().itemsize
        self.last = np.cumsum(lengths) - 1
        self.first = self.last - lengths + 1
        self.plain_chains = len(self._plain)
        targets = np.searchsorted(self._starts, np.arange(len(self.choices)), "right")
        closed = np.concatenate([np.ones(self.plain_chains, bool), ~np.isin(targets, self.sources)])
        self.closed = np.flatnonzero(closed)  # The chains that nothing can follow.

    def junctions(self, top: np.ndarray, silence: float) -> np.ndarray:
        """Return the best score at each junction. Junction 0 is the start, reached by silence."""
        inner = np.maximum.reduceat(top[self.last[self.plain_chains :]], self._starts)
        return np.concatenate([[silence], inner], dtype=np.float32)

    def finished(self, top: np.ndarray) -> np.ndarray:
        """Return each phrase's score, were it to end here."""
        scores = np.empty(self.size, np.float32)
        scores[self._plain] = top[self.last[: self.plain_chains]]
        scores[self._slotted] = self.junctions(top, 0)[self._ends]
        return scores

    def chains_into(self, junction: int) -> np.ndarray:
        bounds = [*self._starts, len(self.choices)]
        return self.plain_chains + np.arange(bounds[junction - 1], bounds[junction])


class Search:
    """One utterance's way through a graph."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.silence = 0.0
        self.enter, self.held, self.after, self.top = np.full((4, len(graph.labels)), NEVER)
        self._scratch = np.empty_like(self.top)

    @classmethod
    def of(cls, phrases: Sequence[Phrase]) -> "Search":
        return cls(Graph(phrases))

    def step(self, scores: np.ndarray) -> None:
        """Advance by one frame, given its float32 log score for each label."""
        graph, held, scratch = self.graph, self.held, self._scratch
        self.enter[1:] = self.top[:-1]
        if graph.choices:
            self.enter[graph.first] = graph.junctions(self.top, self.silence)[graph.sources] - graph.costs
        else:
            self.enter[graph.first] = self.silence
        np.maximum(held, np.add(self.after, _AGAIN, out=scratch), out=held)
        np.maximum(held, self.enter, out=held)
        held += scores.take(graph.labels, out=scratch, mode="wrap")
        np.add(self.top, scores[0], out=self.after)
        np.maximum(held, self.after, out=self.top)
        self.silence += float(scores[0])

    def run(self, scores: np.ndarray) -> np.ndarray:
        """Advance by (frames, labels) scores, and return each phrase's score."""
        for row in scores:
            self.step(row)
        return self.graph.finished(self.top)

    def best_unfinished(self) -> float:
        """Return the best score of any path with more to say, but for those inside the best finished chain."""
        graph, scores = self.graph, self._scratch
        np.copyto(scores, self.top)
        if len(graph.closed):
            best = graph.closed[scores[graph.last[graph.closed]].argmax()]
            scores[graph.first[best] : graph.last[best]] = scores[graph.last[graph.closed]] = NEVER
        return float(scores.max(initial=NEVER))


def in_streams(chains: Sequence[bytes], streams: Sequence[np.ndarray]) -> np.ndarray:
    """Return (streams, chains) totals in several streams of (frames, labels) scores, each aligned on its own.

    Taken against its own blank, every stream can share one, and so one search.
    """
    width = streams[0].shape[1]
    graph = Graph(list(chains) * len(streams))
    graph.labels += np.repeat(np.arange(len(streams)) * width, len(graph.labels) // len(streams))
    totals = Search(graph).run(np.hstack([stream - stream[:, :1] for stream in streams]))
    return totals.reshape(len(streams), -1) + [[stream[:, 0].sum()] for stream in streams]


def trace(phrase: tuple[Part, ...], scores: np.ndarray) -> tuple[list[tuple[int, int]], np.ndarray]:
    """Return the best path through one phrase: the (part, value) pairs said, and each frame's label."""
    graph, history = Graph([phrase]), []
    search = Search(graph)
    for row in scores:
        before = search.held.copy(), search.after.copy()
        search.step(row)
        history.append((*before, search.enter.copy()))

    def best_into(junction: int, held: np.ndarray, after: np.ndarray) -> int:
        chains = graph.chains_into(junction)
        return int(chains[np.maximum(held[graph.last[chains]], after[graph.last[chains]]).argmax()])

    chains, labels = [best_into(len(phrase), search.held, search.after)], np.zeros(len(scores), np.intp)
    state = graph.last[chains[-1]]
    sounding = search.held[state] > search.after[state]
    for frame in reversed(range(len(scores))):
        held, after, enter = history[frame]
        if sounding:
            labels[frame] = graph.labels[state]
            if enter[state] <= max(held[state], after[state] + _AGAIN):
                sounding = held[state] >= after[state] + _AGAIN
                continue
            if state > graph.first[chains[-1]]:
                state -= 1
            elif source := graph.sources[chains[-1]]:
                chains.append(best_into(source, held, after))
                state = graph.last[chains[-1]]
            else:
                break
        sounding = held[state] > after[state]
    return [graph.choices[chain] for chain in reversed(chains)], labels
