"""The answer to "what can I say"."""

import contextlib
import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from voicecmd.app.session import Session
from voicecmd.errors import VoicecmdError
from voicecmd.recognition.results import Prior
from voicecmd.vocabulary import controls, syntax
from voicecmd.vocabulary.commands import Command, Group, Vocabulary

_SLOT = re.compile(r"\{[^{}]*\}")
_BAR = re.compile(r"\s*\|\s*")


def _example(vocabulary: Vocabulary, command: Command) -> str:
    with contextlib.suppress(VoicecmdError):  # The editor reports a phrase with a mistake.
        return vocabulary.example(command).text
    return ""


def _readable_slot(found: re.Match[str]) -> str:
    for slot in syntax.slots_in(found[0]):
        name = f"{slot.numbers[0]}–{slot.numbers[-1]}" if slot.numbers else slot.list_name.replace("_", " ")
        return f"‹{name}…›" if slot.repeats else f"‹{name}›"
    return found[0]


@dataclass(frozen=True, slots=True)
class Entry:
    """A command that is listened for. `source` is its vocabulary's name, or None for a control phrase."""

    source: str | None
    command: Command
    vocabulary: Vocabulary = field(compare=False, repr=False)

    @property
    def pattern(self) -> str:
        """Its phrasings for a reader: `(a|b) {n:1..9}` is shown as `(a / b) ‹1–9›`."""
        texts = (self.command.phrase, *self.command.also)
        if self.command.plain:
            return "  ·  ".join(texts)
        return "  ·  ".join(_BAR.sub(" / ", _SLOT.sub(_readable_slot, text)) for text in texts)

    @property
    def example(self) -> str:
        """One way to say it."""
        return _example(self.vocabulary, self.command)

    def mentions(self, words: Sequence[str]) -> bool:
        """Say whether each of these case-folded words is in its phrasings, its group or the lists that it uses."""
        texts = [self.command.phrase, *self.command.also, self.command.group]
        if any("{" in text for text in texts):
            for name in self.vocabulary.lists_used(self.command):
                texts += self.vocabulary.lists[name]
        searched = " ".join(texts).casefold()
        return all(word in searched for word in words)


def active_commands(session: Session) -> list[Entry]:
    """Return the commands that are listened for now, by group, and then the control phrases that take no number."""
    configuration = session.configuration
    names = [source.name for source in configuration.sources]
    entries: list[Entry] = []
    for index, (name, vocabulary) in enumerate(itertools.zip_longest(names, configuration.vocabularies)):
        groups: dict[str, list[Entry]] = {}
        for command in vocabulary.commands:
            takes_a_number = name is None and command.group in (controls.CHOOSE, controls.NUMBER)
            if not takes_a_number and session.prior(index, command) is Prior.ACTIVE:
                groups.setdefault(command.group, []).append(Entry(name, command, vocabulary))
        entries += itertools.chain.from_iterable(groups.values())
    return entries


def every_example(vocabularies: Sequence[Vocabulary]) -> list[str]:
    """Return one way to say each command."""
    return [_example(vocabulary, command) for vocabulary in vocabularies for command in vocabulary.commands]


def examples(vocabularies: Sequence[Vocabulary], count: int) -> list[str]:
    """Return some things to say, spread over these vocabularies' commands that are always active."""
    usable = []
    for vocabulary in vocabularies:
        step = max(1, len(vocabulary.commands) // (2 * count))
        for command in vocabulary.commands[::step]:
            group = vocabulary.groups.get(command.group, Group())
            if command.enabled and group.active and not group.program and not vocabulary.confirms(command):
                usable.append((vocabulary, command))
    spread = usable[:: max(1, len(usable) // count)][:count]
    return [text for vocabulary, command in spread if (text := _example(vocabulary, command))]
