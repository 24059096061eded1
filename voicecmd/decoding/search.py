"""Viterbi search of a whole graph by token passing, with no beam.

Each label has two states: `held` while it sounds, and `after` in the pause that may follow. A token is one 32-bit
number: its score in the high bits and, as its back-pointer, the step at which it entered its word in the low ones.
Taking the greater of two tokens therefore carries the pointer along for nothing.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from voicecmd.decoding.graph import NO_PHRASE, START, Graph, Links
from voicecmd.phonetics.phones import BLANK
from voicecmd.phonetics.readings import Word

MOST_STEPS = 1024
RESUME_COST = 4.0  # A sound taken up again after a gap: a doubled letter across syllables, or a stammer.
_POINTER = MOST_STEPS - 1
_RESOLUTION = 64  # Parts of a nat.
_NEVER_NATS = -10_000  # Below any real path. It can fall for MOST_STEPS, and double, and still fit in an int32.


def _tokens(nats: np.ndarray | float) -> np.ndarray:
    return np.rint(np.multiply(nats, _RESOLUTION)).astype(np.int32) * np.int32(MOST_STEPS)


def _nats(tokens: np.ndarray) -> np.ndarray:
    nats = tokens // MOST_STEPS / _RESOLUTION
    return np.where(nats > _NEVER_NATS * 0.9, nats, -np.inf)


_NEVER = _tokens(_NEVER_NATS)
_RESUME = _tokens(RESUME_COST)


class Stretch(NamedTuple):
    """A word on a path, with any pause after it."""

    arc: int
    word: Word
    start: int  # In steps.
    stop: int
    cost: float  # Of the choices that it completes.
    finished: int  # The phrase that ends with it, or NO_PHRASE.


Path = tuple[Stretch, ...]


class Search:
    """One utterance's way through a graph. Without `chaining`, it holds one command."""

    def __init__(self, graph: Graph, *, chaining: bool = False) -> None:
        self.graph = graph
        self._held, self._after, self._best, self._entering, self._scratch = np.full((5, len(graph.labels)), _NEVER)
        self._best[START] = 0
        linked, self._link_places = np.unique(graph.links.arcs, return_inverse=True)
        self._linked_states = graph.last[linked]
        barred = (graph.links.finished != NO_PHRASE) & (not chaining)
        self._link_costs = _tokens(np.where(barred, -_NEVER_NATS * 0.95, graph.links.costs))
        self._exits: list[np.ndarray] = []  # Before each step, the token at the end of every arc that has a link.

    def advance(self, scores: np.ndarray) -> "Search":
        """Take (steps, labels) log scores of at most 0. A search can take MOST_STEPS in all."""
        graph, held, after, best, entering = self.graph, self._held, self._after, self._best, self._entering
        for row in _tokens(scores):
            self._exits.append(best[self._linked_states])
            step = len(self._exits) - 1
            nodes = np.maximum.reduceat(self._exits[step][self._link_places] - self._link_costs, graph.links.starts)
            entering[1:] = best[:-1]
            entering[graph.first] = (nodes & ~_POINTER | step)[graph.sources]
            np.maximum(held, np.subtract(after, _RESUME, out=self._scratch), out=held)
            np.maximum(held, entering, out=held)
            held += row.take(graph.labels, out=self._scratch, mode="wrap")
            np.add(best, row[BLANK], out=after)
            np.maximum(held, after, out=best)
        return self

    def _ending_tokens(self, rows: slice = slice(None)) -> np.ndarray:
        endings = self.graph.endings
        return self._best[self.graph.last[endings.arcs[rows]]] - _tokens(endings.costs[rows])

    def finished(self) -> np.ndarray:
        """Return the score of each phrase in `graph.endings.targets`, were the utterance to end here."""
        if not len(self.graph.endings.arcs):
            return np.zeros(0)
        return _nats(np.maximum.reduceat(self._ending_tokens(), self.graph.endings.starts))

    def best_in(self, states: np.ndarray) -> float:
        """Return the best score of any path that is now in one of some states."""
        return float(_nats(self._best[states].max(initial=_NEVER)))

    def path(self, place: int) -> Path:
        """Return the best path that finishes the phrase at this place in `finished`."""
        rows = self.graph.endings.rows(place)
        return self._ended_by(place, rows.start + int(self._ending_tokens(rows).argmax()))

    def detours(self, place: int, beam: float, most: int) -> list[tuple[float, Path]]:
        """Return the best paths that join a phrase's `path` by another word, each after the nats that it loses."""
        best = self.path(place)
        rows = self.graph.endings.rows(place)
        found = [(loss, len(best), rows.start + row) for loss, row in _runners_up(self._ending_tokens(rows), most)]
        for index, stretch in enumerate(best):
            rows, tokens = self._arrivals(stretch.arc, stretch.start)
            found += [(loss, index, rows.start + row) for loss, row in _runners_up(tokens, most)]

        def traced(index: int, row: int) -> Path:
            if index == len(best):
                return self._ended_by(place, row)
            return self._linked_by(row, best[index].start) + best[index:]

        return [(loss, traced(index, row)) for loss, index, row in sorted(found)[:most] if loss < beam]

    def _arrivals(self, arc: int, step: int) -> tuple[slice, np.ndarray]:
        """Return the links into an arc's node, and the token that each brought at a step."""
        rows = self.graph.links.rows(self.graph.sources[arc])
        return rows, self._exits[step][self._link_places[rows]] - self._link_costs[rows]

    def _ended_by(self, place: int, row: int) -> Path:
        endings = self.graph.endings
        token = self._best[self.graph.last[endings.arcs[row]]]
        path = self._traced(endings, row, token, len(self._exits))
        return (*path[:-1], path[-1]._replace(finished=int(endings.targets[place])))

    def _linked_by(self, row: int, step: int) -> Path:
        return self._traced(self.graph.links, row, self._exits[step][self._link_places[row]], step)

    def _traced(self, links: Links, row: int, token: int, stop: int) -> Path:
        """Follow the back-pointers from the token that took a link at a step."""
        path = []
        while (arc := int(links.arcs[row])) != START:
            start = int(token) & _POINTER
            path.append(Stretch(arc, self.graph.words[arc], start, stop, links.costs[row], int(links.finished[row])))
            rows, tokens = self._arrivals(arc, start)
            links = self.graph.links
            row = rows.start + int(tokens.argmax())
            token = tokens.max()
            stop = start
        return tuple(reversed(path))


def _runners_up(tokens: np.ndarray, most: int) -> Iterator[tuple[float, int]]:
    """Yield the nats by which each of the next best tokens trails the best, and its place."""
    order = np.argsort(-tokens, kind="stable")[: most + 1]
    best, *others = _nats(tokens[order]).tolist()
    return ((best - nats, place) for nats, place in zip(others, order[1:].tolist(), strict=True) if nats > -np.inf)


def commands_of(path: Path) -> list[Path]:
    """Split the path of a chain where each command ends."""
    ends = [index + 1 for index, stretch in enumerate(path) if stretch.finished != NO_PHRASE]
    return [path[start:stop] for start, stop in zip([0, *ends], ends, strict=False)]
