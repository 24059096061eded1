"""The trees of one vocabulary's commands and lists, each built once."""

import threading
from collections.abc import Collection

from voicecmd.errors import VoicecmdError
from voicecmd.phonetics import numbers
from voicecmd.vocabulary import entries, grammar, phrases, ranges, syntax
from voicecmd.vocabulary.grammar import Node

MOST_WORDS = 1_000_000  # In one phrase or list, with every list in it written out wherever it is used.
_DEEPEST_LIST = 8


class Trees:
    """Parses phrases in one language, with one set of lists. Safe from any thread."""

    def __init__(self, language: str, lists: phrases.Lists, plain_lists: Collection[str]) -> None:
        self._language = language
        self._lists = lists
        self._plain_lists = plain_lists
        self._lock = threading.RLock()
        self._list_trees: dict[str, Node] = {}
        self._phrase_trees: dict[str, Node] = {}
        self._open_lists: list[str] = []
        self._sizes: dict[Node, int] = {}

    def phrase(self, phrase: str) -> Node:
        """Return a phrase's tree, or raise PhraseError."""
        if not syntax.has_marks(phrase):
            return self.text(phrase)
        with self._lock:
            if phrase not in self._phrase_trees:
                tree = syntax.parse(phrase, self)
                if "{" in phrase and self._size(tree) > MOST_WORDS:
                    raise syntax.PhraseError(f"with its lists, a phrase holds at most {MOST_WORDS:,} words", 0)
                self._phrase_trees[phrase] = tree
            return self._phrase_trees[phrase]

    def text(self, text: str, *, after_number: bool = False) -> Node:
        """Return the readings of a text that holds no syntax."""
        return entries.readings(text, self._language, after_number=after_number)

    def numbers(self, values: range, *, before: str) -> Node:
        """Return the readings of a range that follows the word `before`."""
        return ranges.number_range(values, self._language, numbers.case_after(before, self._language))

    def listed(self, name: str) -> Node:
        """Return the choice among a list's entries."""
        if name not in self._lists or not (self._lists[name] or name in self._plain_lists):
            raise VoicecmdError(f"there is no list named {name!r}")
        if name in self._open_lists:
            raise VoicecmdError(f"the list {name} holds itself")
        if len(self._open_lists) == _DEEPEST_LIST:
            raise VoicecmdError(f"lists hold lists at most {_DEEPEST_LIST} deep")
        if name not in self._list_trees:
            self._open_lists.append(name)
            try:
                self._list_trees[name] = grammar.choice([self._entry(name, said) for said in self._lists[name]])
            finally:
                self._open_lists.pop()
        return self._list_trees[name]

    def _entry(self, name: str, said: str) -> Node:
        value = self._lists[name][said]
        if name in self._plain_lists or not syntax.has_marks(said):
            return grammar.Value(self.text(said), value)
        try:
            return grammar.Value(self.phrase(said), None if value == said else value)
        except syntax.PhraseError as error:
            raise VoicecmdError(f"in the list {name}, at character {error.offset + 1} of {said!r}: {error}") from None

    def _size(self, node: Node) -> int:
        """Count the leaves of a node written out as a tree."""
        match node:
            case grammar.Words():
                return 1
            case grammar.Sequence(children) | grammar.Choice(children):
                if node not in self._sizes:
                    self._sizes[node] = sum(map(self._size, children))
                return self._sizes[node]
        return self._size(node.item)
