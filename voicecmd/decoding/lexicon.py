"""Vocabularies as one decoding graph, and the way back from its paths to commands and their slots' values."""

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

_LEAST_PHRASES = 5  # Shortlisted however far they trail.
_DETOURED_PHRASES = 3
_DETOURS = 12  # Of each of those.


class Entry(NamedTuple):
    """A phrase of the graph: a command as it is written or, with `taught`, as it was said in takes of that text."""

    vocabulary: int
    command: int
    taught: str = ""


class Hypothesis(NamedTuple):
    """Something that may have been said."""

    entry: Entry
    match: Match
    words: tuple[Word, ...] = ()
    cost: float = 0  # In nats, of the choices made inside the command.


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
        said = entry.taught or " ".join(word.text for word in words)
        match = self.vocabularies[entry.vocabulary].match(self.command(entry), said)
        return match and Hypothesis(entry, match, words, cost)

    def _along(self, path: Path) -> Hypothesis | None:
        words = tuple(stretch.word for stretch in path)
        return self._hypothesis(self.entries[path[-1].finished], words, sum(stretch.cost for stretch in path))

    def _shortened(self, hypothesis: Hypothesis) -> Iterator[Hypothesis | None]:
        """Yield the same with a word left out. No detour finds "five" where the best path has "five five"."""
        words = hypothesis.words
        for place in range(len(words)):
            cost = hypothesis.cost * (1 - 1 / len(words))
            yield self._hypothesis(hypothesis.entry, words[:place] + words[place + 1 :], cost)

    def shortlist(self, search: Search, wanted: Callable[[Entry], bool], size: int, beam: float) -> list[Hypothesis]:
        """Return the best paths of up to `size` phrases within `beam` nats, and detours from the first few."""
        finished = search.finished()
        found: list[Hypothesis | None] = []
        taken = 0
        for place in np.argsort(-finished, kind="stable"):
            behind = finished.max() - finished[place] if np.isfinite(finished[place]) else np.inf
            if taken == size or behind == np.inf or (behind > beam and taken >= _LEAST_PHRASES):
                break
            if not wanted(self.entries[self.graph.endings.targets[place]]):
                continue
            found.append(best := self._along(search.path(place)))
            if taken == 0 or (taken < _DETOURED_PHRASES and behind < beam):
                found += map(self._along, search.detours(place, np.inf if taken == 0 else beam - behind, _DETOURS))
            if taken == 0 and best and self.graph.repeats and len(best.words) > 1:
                found += self._shortened(best)
            taken += 1
        return list({(each.entry, each.words): each for each in found if each}.values())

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
