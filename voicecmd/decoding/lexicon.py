"""A vocabulary as a search graph, and the way back from its scores to commands and their slots' values."""

import functools
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.decoding import search
from voicecmd.decoding.search import Part
from voicecmd.errors import VoicecmdError
from voicecmd.phonetics import readings
from voicecmd.vocabulary import commands, phrases
from voicecmd.vocabulary.commands import Command
from voicecmd.vocabulary.phrases import Slot

_RIVALS = 3  # Kept for each value said in a slot.


class Hypothesis(NamedTuple):
    command: int
    text: str
    slots: Mapping[str, str]
    labels: bytes
    spoken: tuple[str, ...] = ()  # The spellings behind the labels.
    cost: float = 0  # Of choosing these values from their slots.


class _Form(NamedTuple):
    """A phrasing with slots. Plain words are a slot with no name and one value."""

    slots: list[Slot]
    said: list[list[str]]  # For each slot, the values that can be spoken.
    parts: tuple[Part, ...]


class Lexicon:
    """Every phrasing of some commands, as phones or, with `vowels_only`, as a vowel per syllable."""

    def __init__(
        self, entries: Sequence[Command], lists: phrases.Lists, language: str, *, vowels_only: bool = False
    ) -> None:
        self.commands, self.language, self._lists, self._side = entries, language, lists, int(vowels_only)
        self.problems: list[tuple[Command, str]] = []
        self._forms: dict[int, _Form] = {}
        self._phrases: list[search.Phrase] = []
        self._found: dict[str, list[Hypothesis]] = {}
        self._size = len(entries)
        self._texts: list[str] = []
        owners = []
        for index, command in enumerate(entries):
            for text in command.phrasings:
                if phrase := self._slotted(command, text) if "{" in text else self._chain(command, text):
                    self._phrases.append(phrase)
                    self._texts.append(text)
                    owners.append(index)
        self._owners = np.array(owners, np.intp)
        self.graph = search.Graph(self._phrases)

    def _chain(self, command: Command, text: str) -> bytes:
        if not (labels := readings.read(text, self.language)[self._side]):
            self.problems.append((command, f"{text!r} has no {'vowel' if self._side else 'sound'} to listen for"))
        return labels

    def _slotted(self, command: Command, text: str) -> tuple[Part, ...]:
        try:
            pieces = phrases.parse(text, self._lists)
        except VoicecmdError as error:
            self.problems.append((command, str(error)))
            return ()
        self._size += sum(len(piece.values) for piece in pieces if isinstance(piece, Slot))
        commands.check_size(self._size)
        slots, said, parts = [], [], []
        for piece in pieces:
            if isinstance(piece, Slot) or readings.read(piece, self.language)[self._side]:
                slot = piece if isinstance(piece, Slot) else Slot("", {piece: ""}, False)
                chains = {value: chain for value in slot.values if (chain := self._chain(command, value))}
                if not chains:
                    return ()
                slots.append(slot)
                said.append(list(chains))
                parts.append(Part(list(chains.values()), slot.repeats))
        self._forms[len(self._phrases)] = _Form(slots, said, tuple(parts))
        return tuple(parts)

    def _filled(self, index: int, choices: list[tuple[int, int]]) -> Hypothesis:
        form, slots = self._forms[index], dict[str, str]()
        words = [form.said[part][value] for part, value in choices]
        for (part, _), word in zip(choices, words, strict=True):
            if name := form.slots[part].name:
                slots[name] = slots.get(name, "") + form.slots[part].values[word]
        labels = b"".join(form.parts[part].chains[value] for part, value in choices)
        return Hypothesis(
            int(self._owners[index]),
            " ".join(words),
            slots,
            labels,
            tuple(words),
            sum(form.parts[p].cost for p, _ in choices),
        )

    def _variants(self, index: int, scores: np.ndarray) -> Iterator[Hypothesis]:
        """Yield the best values of a phrasing's slots, then the best that differ from them in one place."""
        parts = self._forms[index].parts
        best, _ = search.trace(parts, scores)
        yield self._filled(index, best)
        others = []
        for at, (part, value) in enumerate(best):
            if parts[part].repeats and [p for p, _ in best].count(part) > 1:
                yield self._filled(index, best[:at] + best[at + 1 :])
            others += [
                [*best[:at], (part, other), *best[at + 1 :]]
                for other in range(len(parts[part].chains))
                if other != value
            ]
        if others:
            chains = [b"".join(parts[part].chains[value] for part, value in choices) for choices in others]
            fits = search.Search.of(chains).run(scores)
            yield from (self._filled(index, others[at]) for at in np.argsort(-fits)[: _RIVALS + len(best)])

    def shortlist(self, finished: np.ndarray, scores: np.ndarray, size: int, beam: float) -> list[Hypothesis]:
        """Return hypotheses for the best phrasings. One with slots must be in the first three, or within `beam`.

        Args:
            finished: each phrasing's score from a search of `graph`.
            scores: the (frames, labels) that the search was given.
        """
        best = np.argpartition(-finished, size)[:size] if len(finished) > size else np.arange(len(finished))
        found: list[Hypothesis] = []
        for index in best[np.lexsort((best, -finished[best]))].tolist():
            if isinstance(labels := self._phrases[index], bytes):
                found.append(
                    Hypothesis(
                        int(self._owners[index]),
                        self.commands[self._owners[index]].phrase,
                        {},
                        labels,
                        (self._texts[index],),
                    )
                )
            elif finished[index] > search.NEVER / 2 and (
                len(found) < 3 or finished[index] > finished[best].max() - beam
            ):
                found += self._variants(index, scores)
        return found

    @functools.cached_property
    def _by_key(self) -> dict[str, list[int]]:
        owners = defaultdict(list)
        for index, command in enumerate(self.commands):
            for text in (command.phrase, *command.also):
                owners[phrases.key(text)].append(index)
        return owners

    def find(self, text: str) -> list[Hypothesis]:
        """Return the commands that a text says, in any letter case. They come without labels."""
        if text not in self._found:
            plain = [index for index in self._by_key.get(phrases.key(text), ()) if "{" not in text]
            found = [Hypothesis(index, self.commands[index].phrase, {}, b"") for index in dict.fromkeys(plain)]
            for index, form in self._forms.items():
                if (slots := phrases.match(form.slots, text)) is not None:
                    found.append(Hypothesis(int(self._owners[index]), phrases.tidy(text), slots, b""))
            self._found[text] = found
        return self._found[text]
