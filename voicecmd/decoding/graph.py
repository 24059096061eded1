"""The decoding graph: words as arcs between nodes, compiled from grammars and laid out in flat arrays.

An arc is a row of labels, and each label is a state of the search. Phrases that begin alike share their arcs, and a
choice costs the sum of its options, never their product with another's. Skips and loops are resolved into *links*,
each from the end of an arc straight to a node from which other arcs leave.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.errors import VoicecmdError
from voicecmd.phonetics.phones import BLANK
from voicecmd.phonetics.readings import LABEL, Word
from voicecmd.vocabulary import grammar

START = 0  # Both the first node, and the arc of silence that leads to it.
NO_PHRASE = -1
MOST_WORDS = 600_000
_REPEAT_COST = 2.0  # Nats, for each further round of a repeated item.
_CHAIN_COST = 6.0  # For each further command in one breath.

Reader = Callable[[str], Sequence[Sequence[Word]]]  # For each word of a text, its readings.


class Links(NamedTuple):
    """Ways from the ends of arcs to targets, sorted by target. Each array but the last two has a row for each."""

    arcs: np.ndarray
    costs: np.ndarray
    finished: np.ndarray  # The phrase that a chain completes on the way, or NO_PHRASE.
    targets: np.ndarray  # Each once.
    starts: np.ndarray  # Where each target's rows begin.

    @classmethod
    def of(cls, rows: Iterable[tuple[int, int, float, int]]) -> "Links":
        """Gather rows of a target, an arc, a cost and a finished phrase."""
        table = np.array(list(rows), float).reshape(-1, 4)
        targets, arcs, costs, finished = table[np.argsort(table[:, 0], kind="stable")].T
        distinct, starts = np.unique(targets.astype(np.intp), return_index=True)
        return cls(arcs.astype(np.intp), costs, finished.astype(np.intp), distinct, starts)

    def rows(self, place: int) -> slice:
        """Return the rows that lead to `targets[place]`."""
        stop = self.starts[place + 1] if place + 1 < len(self.starts) else len(self.arcs)
        return slice(self.starts[place], stop)


class Builder:
    """Compiles phrases one by one."""

    def __init__(self) -> None:
        self.words = [Word("", LABEL(BLANK).tobytes())]
        self.sources = [START]
        self.targets = [START]
        self.skips: dict[int, list[tuple[int, float]]] = defaultdict(list)
        self.ends: dict[int, list[int]] = defaultdict(list)  # The phrases that end at each node.
        self.chaining: set[int] = set()
        self.repeats = False
        self._nodes = 1
        self._shared: dict[tuple[object, ...], int] = {}
        self.chain_start = self._node()
        self.skips[START].append((self.chain_start, 0))

    def add(self, phrase: int, tree: grammar.Node, read: Reader, *, chains: bool = False) -> None:
        """Add a way to say the phrase with this number."""
        end = self._after(self.chain_start if chains else START, tree, read)
        if end is not None:
            self._finish(end, phrase, chains)

    def add_word(self, phrase: int, word: Word, *, chains: bool = False) -> None:
        """Add a phrase that is already read."""
        self._finish(self._after_word(self.chain_start if chains else START, (word,)), phrase, chains)

    def _finish(self, end: int, phrase: int, chains: bool) -> None:
        self.ends[end].append(phrase)
        if chains:
            self.chaining.add(phrase)

    def _node(self) -> int:
        self._nodes += 1
        return self._nodes - 1

    def _after_word(self, source: int, readings: Sequence[Word]) -> int:
        key = (source, *readings)
        if key not in self._shared:
            if len(self.words) > MOST_WORDS:
                raise VoicecmdError(f"commands can hold at most {MOST_WORDS:,} words, counting a list at each use")
            self._shared[key] = self._node()
            for reading in readings:
                self.words.append(reading)
                self.sources.append(source)
                self.targets.append(self._shared[key])
        return self._shared[key]

    def _after(self, source: int, tree: grammar.Node, read: Reader) -> int | None:
        """Return the node that saying a tree leads to, or None if it cannot be said.

        Nothing else ever leads to that node, which is why phrases can share it.
        """
        match tree:
            case grammar.Words(text):
                words = read(text)
                for readings in words:
                    source = self._after_word(source, readings)
                return source if words or not any(map(str.isalnum, text)) else None
            case grammar.Sequence(items):
                for item in items:
                    if (following := self._after(source, item, read)) is None:
                        return None
                    source = following
                return source
            case grammar.Choice(options):
                return self._after_choice(source, tree, options, read)
            case grammar.Repeat(item):
                return self._after_repeat(source, item, read)
        return self._after(source, tree.item, read)

    def _after_choice(
        self, source: int, choice: grammar.Choice, options: Sequence[grammar.Node], read: Reader
    ) -> int | None:
        if (source, choice) not in self._shared:
            ends = [end for option in options if (end := self._after(source, option, read)) is not None]
            if not ends:
                return None
            self._shared[source, choice] = self._node()
            for end in ends:
                self.skips[end].append((self._shared[source, choice], math.log(len(ends)) / 2))
        return self._shared[source, choice]

    def _after_repeat(self, source: int, item: grammar.Node, read: Reader) -> int | None:
        entry = self._node()
        end = self._after(entry, item, read)
        if end is not None:
            self.skips[source].append((entry, 0))
            self.skips[end].append((entry, _REPEAT_COST))
            self.repeats = True
        return end

    def reach(self, node: int) -> dict[int, float]:
        """Return the nodes that can be reached from one without a sound, and the least cost of each."""
        costs = {node: 0.0}
        unexplored = [node]
        while unexplored:
            here = unexplored.pop()
            for there, cost in self.skips.get(here, ()):
                if costs[here] + cost < costs.get(there, math.inf):
                    costs[there] = costs[here] + cost
                    unexplored.append(there)
        return costs


class Graph:
    """A finished graph.

    Attributes:
        words: of each arc.
        labels: of each state. Arc k holds the states from `first[k]` to `last[k]`.
        links: to the nodes that arcs leave from; `sources` gives each arc's node as a place among their targets.
        endings: links whose targets are phrases.
        repeats: whether any item may be said again and again.
    """

    def __init__(self, builder: Builder) -> None:
        self.words = builder.words
        self.repeats = builder.repeats
        self.labels = np.frombuffer(b"".join(word.labels for word in self.words), LABEL).astype(np.intp)
        lengths = np.array([len(word.labels) for word in self.words]) // LABEL().itemsize
        self.last = np.cumsum(lengths) - 1
        self.first = self.last - lengths + 1

        left = set(builder.sources)
        chain_starts = [(node, cost) for node, cost in builder.reach(builder.chain_start).items() if node in left]
        links = []
        endings = []
        for arc, target in enumerate(builder.targets):
            for node, cost in builder.reach(target).items():
                if node in left:
                    links.append((node, arc, cost, NO_PHRASE))
                phrases = builder.ends.get(node, ()) if arc != START else ()
                endings += [(phrase, arc, cost, NO_PHRASE) for phrase in phrases]
                if phrases and phrases[0] in builder.chaining:
                    links += [(start, arc, cost + extra + _CHAIN_COST, phrases[0]) for start, extra in chain_starts]
        self.links = Links.of(links)
        self.endings = Links.of(endings)
        self.sources = np.searchsorted(self.links.targets, builder.sources)
        self.chains = bool(builder.chaining)

    @classmethod
    def of(cls, words: Iterable[Word]) -> "Graph":
        """Return the graph in which word k alone is phrase k."""
        builder = Builder()
        for phrase, word in enumerate(words):
            builder.add_word(phrase, word)
        return cls(builder)

    def states_before(self, marked: np.ndarray) -> np.ndarray:
        """Return the states that a marked one can follow in the same command, given a flag for each label."""
        seen = np.cumsum(marked[self.labels])
        lengths = self.last - self.first + 1
        goes_on = np.zeros(len(self.words), bool)
        goes_on[self.links.arcs[self.links.finished == NO_PHRASE]] = True
        return np.flatnonzero((np.repeat(seen[self.last], lengths) > seen) | np.repeat(goes_on, lengths))
