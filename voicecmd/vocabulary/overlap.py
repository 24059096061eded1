"""Phrases that two vocabularies share. While both are on, the earlier vocabulary's command acts."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import grammar, phrases
from voicecmd.vocabulary.commands import Command, Vocabulary
from voicecmd.vocabulary.grammar import Node

_MOST_TEXTS = 300  # Of one command, or of one part of it.


class Shared(NamedTuple):
    """A text, and the indices of two vocabularies that both listen for it."""

    text: str
    first: int
    second: int

    def describe(self, names: Sequence[str]) -> str:
        """Return a line for the user, given every vocabulary's name."""
        first = names[self.first]
        return f"{self.text!r} is in both {first} and {names[self.second]}; while both are on, that of {first} acts"


def _texts(node: Node) -> list[str]:
    """Return the first ways to say a node, as they are written."""
    found: Iterator[str]
    match node:
        case grammar.Words(text) | grammar.Written(_, text):
            return [text]
        case grammar.Partial():
            return []
        case grammar.Number(_, values):
            found = map(str, values)
        case grammar.Sequence(items):
            found = map(" ".join, itertools.product(*map(_texts, items)))
        case grammar.Choice(options):
            found = itertools.chain.from_iterable(map(_texts, options))
        case _:
            return _texts(node.item)
    return list(itertools.islice(found, _MOST_TEXTS))


def _said_for(vocabulary: Vocabulary, command: Command) -> Sequence[str]:
    if vocabulary.is_fixed(command) and not command.also:
        return command.phrasings
    with contextlib.suppress(VoicecmdError):  # The recognizer reports a phrase with a mistake.
        return _texts(vocabulary.grammar(command))
    return ()


def shared(vocabularies: Sequence[Vocabulary]) -> list[Shared]:
    """Return one text for each command that is said as one of an earlier vocabulary is."""
    if len(vocabularies) < 2:
        return []
    found = []
    first_of: dict[str, int] = {}
    for index, vocabulary in enumerate(vocabularies):
        for command in vocabulary.commands:
            said = map(phrases.tidy, _said_for(vocabulary, command) if command.enabled else ())
            firsts = [(text, first_of.setdefault(text.casefold(), index)) for text in said]
            found += [Shared(text, first, index) for text, first in firsts if first != index][:1]
    return found
