"""Vocabularies as one decoding graph, and the way back from its paths to commands and their slots' values."""

import functools
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.decoding.graph import Builder, Graph
from voicecmd.decoding.search import Path, Search
from voicecmd.errors import VoicecmdError
from voicecmd.phonetics import readings, scripts
from voicecmd.phonetics.readings import Word
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.commands import Command, Vocabulary
from voicecmd.vocabulary.matching import Match

_LEAST_MEANINGS = 4  # Shortlisted however far they trail.
_DETOURED_PHRASES = 3
_DETOURS = 16  # Of each of those.
_CACHED_MATCHES = 2000


class Entry(NamedTuple):
    """A phrase of the graph: a command as it is written or, with `taught`, as the takes of that text say it."""

    vocabulary: int
    command: int
    taught: str = ""


class Hypothesis(NamedTuple):
    """Something that may have been said."""

    entry: Entry
    match: Match
    words: tuple[Word, ...] = ()
    cost: float = 0  # In nats, of the choices made inside the command.
    transcribed: bool = False  # Its one word is the phones heard in a take.


class Problem(NamedTuple):
    """A command that cannot be recognised as it is written. The message starts with its place."""

    vocabulary: int
    command: Command
    message: str


class Lexicon:
    """Every way to say some vocabularies' commands, as phones or, with `vowels_only`, as a vowel per syllable.

    Args:
        transcriptions: for each taught text, the phones that were heard in its takes.
        chain: lets every command chain, whatever its vocabulary says.
    """

    def __init__(
        self,
        vocabularies: Sequence[Vocabulary],
        transcriptions: Mapping[str, Sequence[bytes]] | None = None,
        *,
        vowels_only: bool = False,
        chain: bool = False,
    ) -> None:
        self.vocabularies = vocabularies
        self.problems: list[Problem] = []
        self.entries: list[Entry] = []
        self._vowels_only = vowels_only
        self._match = functools.lru_cache(_CACHED_MATCHES)(self._matched)
        builder = Builder()
        for number, vocabulary in enumerate(vocabularies):
            for index, command in enumerate(vocabulary.commands):
                self._add(builder, Entry(number, index), chain or vocabulary.chains(command))
        self.size = len(self.entries)
        self.taught = {text: self.find(text) for text in transcriptions or ()}
        for text, heard in (transcriptions or {}).items():
            for entry, *_ in self.taught[text]:
                chains = chain or vocabularies[entry.vocabulary].chains(self.command(entry))
                for labels in heard:
                    builder.add_word(len(self.entries), Word(text, labels), chains=chains)
                self.entries.append(entry._replace(taught=text))
        self.graph = Graph(builder)

    def command(self, entry: Entry) -> Command:
        """Return an entry's command."""
        return self.vocabularies[entry.vocabulary].commands[entry.command]

    def language(self, entry: Entry) -> str:
        """Return the language in which an entry is read."""
        return self.vocabularies[entry.vocabulary].language

    def _add(self, builder: Builder, entry: Entry, chains: bool) -> None:
        vocabulary = self.vocabularies[entry.vocabulary]
        command = self.command(entry)
        unread: list[str] = []

        def read(text: str) -> Sequence[Sequence[Word]]:
            found = self._read(text, vocabulary.language)
            if not found and (any(map(str.isalnum, text)) or text in command.phrasings):
                unread.append(text)
            return found

        try:
            tree = vocabulary.grammar(command)
        except VoicecmdError as error:
            self.problems.append(Problem(entry.vocabulary, command, str(error)))
        else:
            builder.add(len(self.entries), tree, read, chains=chains)
        self.entries.append(entry)
        for text in dict.fromkeys(unread):
            silent = f"{text!r} has no {'vowel' if self._vowels_only else 'sound'} to listen for"
            message = command.place + (scripts.fault(text, vocabulary.language) or silent)
            self.problems.append(Problem(entry.vocabulary, command, message))

    def _read(self, text: str, language: str) -> Sequence[Sequence[Word]]:
        if not self._vowels_only:
            return readings.words(text, language)
        vowels = readings.read(text, language).vowels
        return [[Word(text, vowels)]] if vowels else []

    def find(self, text: str) -> list[Hypothesis]:
        """Return the commands that a text says, in any letter case. Any thread may call this."""
        return [
            Hypothesis(Entry(number, index), match)
            for number, vocabulary in enumerate(self.vocabularies)
            for index, match in vocabulary.lookup(text)
        ]

    def spelled(self, found: Hypothesis) -> Hypothesis:
        """Return what `find` found, with the likeliest reading of its text."""
        said = self._read(found.match.text, self.language(found.entry))
        return found._replace(words=tuple(word[0] for word in said))

    def _hypothesis(self, entry: Entry, words: tuple[Word, ...], cost: float) -> Hypothesis | None:
        match = self._match(entry, entry.taught or " ".join(word.text for word in words))
        return match and Hypothesis(entry, match, words, cost, transcribed=bool(entry.taught))

    def _matched(self, entry: Entry, said: str) -> Match | None:
        return self.vocabularies[entry.vocabulary].match(self.command(entry), said)

    def _shortened(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """Yield the same with a word left out. No detour finds "five" where the best path has "five five"."""
        entry, _, words, cost, _ = hypothesis
        for place in range(len(words)):
            if shorter := self._hypothesis(entry, words[:place] + words[place + 1 :], cost * (1 - 1 / len(words))):
                yield shorter

    def _paths(
        self, search: Search, wanted: Callable[[Entry], bool], size: int, beam: float
    ) -> list[tuple[float, Path]]:
        """Return the best phrases' paths, and detours from the first few, each after the nats that it trails by."""
        finished = search.finished()
        ranked = np.argsort(-finished, kind="stable")[: np.isfinite(finished).sum()]
        places = (place for place in ranked if wanted(self.entries[self.graph.endings.targets[place]]))
        paths: list[tuple[float, Path]] = []
        for rank, place in enumerate(itertools.islice(places, size)):
            behind = finished.max() - finished[place]
            if behind > beam and rank >= _LEAST_MEANINGS:
                break
            paths.append((behind, search.path(place)))
            if rank < _DETOURED_PHRASES:
                detours = search.detours(place, beam - behind if rank else np.inf, _DETOURS)
                paths += [(behind + loss, path) for loss, path in detours]
        return sorted(paths, key=lambda pair: pair[0])

    def shortlist(self, search: Search, wanted: Callable[[Entry], bool], size: int, beam: float) -> list[Hypothesis]:
        """Return the hypotheses of a search's best `size` meanings within `beam` nats, best first."""
        found: dict[tuple[Entry, tuple[Word, ...]], Hypothesis] = {}
        meanings: set[object] = set()
        for behind, path in self._paths(search, wanted, size, beam):
            if len(meanings) >= (_LEAST_MEANINGS if behind > beam else size):
                break
            entry = self.entries[path[-1].finished]
            words = tuple(stretch.word for stretch in path)
            if hypothesis := self._hypothesis(entry, words, sum(stretch.cost for stretch in path)):
                found.setdefault((entry, words), hypothesis)
                meanings.add(self.meaning(hypothesis))
        best = list(found.values())
        if best and self.graph.repeats and len(best[0].words) > 1:
            best += self._shortened(best[0])
        return best

    def meaning(self, hypothesis: Hypothesis) -> tuple[object, ...]:
        """Return what two hypotheses share if it makes no difference which of them was said."""
        vocabulary = self.vocabularies[hypothesis.entry.vocabulary]
        command = self.command(hypothesis.entry)
        text, slots, partial = hypothesis.match
        if not (action := vocabulary.action_of(command)):
            return hypothesis.entry[:2], tuple(sorted(slots.items())), partial
        values = dict(command.columns) | {"phrase": text} | dict(slots)
        steps = tuple((step.kind, *(phrases.fill(given, values) for given in step.arguments)) for step in action)
        return hypothesis.entry.vocabulary, steps, vocabulary.confirms(command), partial
