"""What several verbs do with their options."""

import dataclasses
import json
from argparse import Namespace

from voicecmd.app.configuration import Configuration, Source, with_programs
from voicecmd.app.document import Document
from voicecmd.app.outcome import likely
from voicecmd.errors import VoicecmdError
from voicecmd.profile import store
from voicecmd.profile.store import Profile
from voicecmd.recognition.results import Status, Utterance
from voicecmd.settings import Settings
from voicecmd.vocabulary import files
from voicecmd.vocabulary.commands import Vocabulary


def _reading(options: Namespace) -> dict[str, str]:
    """Return the options that say how to read a vocabulary's file."""
    return {"column": options.column, "encoding": options.encoding}


def vocabulary(options: Namespace) -> Vocabulary:
    """Open the vocabulary of a verb that takes one."""
    return files.load(options.vocabulary, options.language, **_reading(options))


def documents(options: Namespace) -> list[Document]:
    """Open the vocabularies of a verb that takes several. A file that is named twice is opened once."""
    paths = dict.fromkeys(map(files.locate, options.vocabularies))
    return [Document(path, options.language, **_reading(options)) for path in paths]


def sources(options: Namespace) -> tuple[Source, ...]:
    """Open the vocabularies of a verb that takes several and does not follow their changes."""
    opened = documents(options)
    for document in opened:
        if not document.vocabulary.commands:
            raise VoicecmdError(f"{document.path} holds no commands.")
    return tuple(Source(document.name, with_programs(document.vocabulary), document.allows) for document in opened)


def profile(options: Namespace) -> Profile:
    """Return a profile that is to be read, so that a mistyped name does not pass for an empty one."""
    names = store.names()
    if options.profile not in names:
        raise VoicecmdError(f"There is no profile named {options.profile}. The profiles are: {', '.join(names)}.")
    return Profile(options.profile)


def settings(options: Namespace) -> Settings:
    """Return the defaults with the options applied. The window's stored settings play no part."""
    fields = {field.name for field in dataclasses.fields(Settings)} - {"vocabularies"}
    given = {name: value for name, value in vars(options).items() if name in fields and value is not None}
    return Settings(**given)


def configuration(options: Namespace) -> Configuration:
    """Return all that the options of `arguments.add_hearing` ask for."""
    return Configuration(sources(options), profile(options), settings(options))


def print_json(data: object) -> None:
    """Print one line of JSON, at once."""
    print(json.dumps(data), flush=True)


def summary(utterance: Utterance) -> str:
    """Return a line with an utterance's time, its verdict and its likeliest candidates."""
    best = utterance.candidates[:1]
    shown = best if utterance.status is Status.ACCEPTED else likely(utterance.candidates)[:3] or best
    ranking = "; ".join(f"{candidate.text} {candidate.score:.0%}" for candidate in shown)
    reason = f" ({utterance.reason})" if utterance.reason else ""
    return f"{utterance.start_s:7.2f} s  {utterance.status}{reason}: {ranking}"
