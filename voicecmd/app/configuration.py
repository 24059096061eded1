"""All that listening depends on, as one immutable value, and the recognizer that is made from it."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from voicecmd import storage
from voicecmd.actions import programs
from voicecmd.errors import VoicecmdError
from voicecmd.profile.store import Profile
from voicecmd.recognition.recognizer import Recognizer
from voicecmd.recognition.results import Candidate
from voicecmd.settings import Settings
from voicecmd.vocabulary import controls, overlap, steps
from voicecmd.vocabulary.commands import Command, Vocabulary
from voicecmd.vocabulary.steps import Action

Homonyms = Mapping[Command, list[Candidate]]  # The user's commands that are said as a control phrase is.


def _installed(language: str) -> dict[str, str]:
    return programs.spoken_names(language, None)


def with_programs(vocabulary: Vocabulary, names: Callable[[str], dict[str, str]] = _installed) -> Vocabulary:
    """Fill a vocabulary's built-in list `{program}`, if it uses that. `names` gives the list for a language."""
    if not vocabulary.supplied or vocabulary.supplied_lists:
        return vocabulary
    return vocabulary.with_lists({"program": names(vocabulary.language)})


@dataclass(frozen=True)
class Source:
    """A vocabulary as it stands, with its name and what says whether one of its commands may act."""

    name: str
    vocabulary: Vocabulary
    allows: Callable[[Vocabulary, Command], bool] = field(default=lambda _vocabulary, _command: True, repr=False)


@dataclass(frozen=True)
class Configuration:
    """The vocabularies, the profile and the settings.

    A candidate's `vocabulary` is an index into `vocabularies`: the sources' first, and then the control phrases'.
    """

    sources: tuple[Source, ...]
    profile: Profile | None = None
    settings: Settings = field(default_factory=Settings)
    profile_stamp: storage.Stamp = None
    with_controls: bool = False  # Live listening has control phrases; recognising files does not.

    @functools.cached_property
    def vocabularies(self) -> tuple[Vocabulary, ...]:
        """All that is listened for."""
        own = [source.vocabulary for source in self.sources]
        return (*own, *controls.vocabularies_for(own)) if self.with_controls else tuple(own)

    @functools.cached_property
    def control_phrases(self) -> dict[str, str]:
        """What to tell the user to say for each control."""
        return controls.phrases_of(*(source.vocabulary for source in self.sources))

    def is_control(self, candidate: Candidate) -> bool:
        """Say whether a candidate is a control phrase, whose group then names the control."""
        return candidate.vocabulary >= len(self.sources)

    def name_of(self, candidate: Candidate) -> str | None:
        """Return the name of a candidate's vocabulary, or None for a control phrase."""
        return None if self.is_control(candidate) else self.sources[candidate.vocabulary].name

    def language_of(self, candidate: Candidate) -> str:
        """Return the eSpeak NG code of a candidate's vocabulary."""
        return self.vocabularies[candidate.vocabulary].language

    def action_for(self, candidate: Candidate) -> Action:
        """Return a candidate's action, with its columns, phrase and slots filled in."""
        values = dict(candidate.command.columns) | {"phrase": candidate.text} | dict(candidate.slots)
        return steps.bind(self.vocabularies[candidate.vocabulary].action_of(candidate.command), values)

    def said_by(self, text: str) -> Candidate:
        """Return the first command that a whole text says and that is switched on, or raise."""
        found = [
            (index, vocabulary.commands[place], match)
            for index, vocabulary in enumerate(self.vocabularies)
            for place, match in vocabulary.lookup(text)
            if vocabulary.commands[place].enabled
        ]
        for index, command, match in found:
            if not match.partial:
                return Candidate(command, match.text, match.slots, 1.0, index)
        if found:
            names = "; ".join(command.phrase for _, command, _ in found[: controls.CHOICES])
            raise VoicecmdError(f"{text!r} is only the start of a command, such as: {names}.")
        raise VoicecmdError(f"No command that is switched on matches {text!r}.")

    def sounds_like(self, other: "Configuration") -> bool:
        """Say whether one recognizer serves both configurations."""
        return self._heard == other._heard

    @property
    def _heard(self) -> tuple[object, ...]:
        vocabularies = [source.vocabulary for source in self.sources]
        return vocabularies, self.profile, self.profile_stamp, self.settings.hearing


class Prepared(NamedTuple):
    """A configuration that is ready to listen with."""

    configuration: Configuration
    recognizer: Recognizer
    homonyms: Homonyms
    shared: list[overlap.Shared]

    def warnings(self) -> list[str]:
        """Return a line for each entry that cannot be said, and for each phrase that two vocabularies share."""
        names = [source.name for source in self.configuration.sources]
        lines = []
        for index, _, message in self.recognizer.unspeakable:
            name = names[index] if index < len(names) else "control phrases"
            lines.append(f"{name}: {message}")
        return lines + [shared.describe(names) for shared in self.shared]


def prepare(configuration: Configuration) -> Prepared:
    """Make the recognizer of the commands and the control phrases. With a large profile this takes seconds."""
    own = len(configuration.sources)
    recognizer = Recognizer(configuration.vocabularies, configuration.profile, configuration.settings)
    homonyms = {}
    for vocabulary in configuration.vocabularies[own:]:
        for control in vocabulary.commands:
            if found := [candidate for candidate in recognizer.find(control.phrase) if candidate.vocabulary < own]:
                homonyms[control] = found
    return Prepared(configuration, recognizer, homonyms, overlap.shared(configuration.vocabularies[:own]))
