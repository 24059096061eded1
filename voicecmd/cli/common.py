"""What several verbs do with their options."""

import dataclasses
import json
from argparse import Namespace

from voicecmd.cli.main import warn
from voicecmd.errors import VoicecmdError
from voicecmd.matching.vowels import PRESETS
from voicecmd.profile import store
from voicecmd.profile.store import Profile
from voicecmd.recognition.recognizer import Recognizer
from voicecmd.recognition.results import Status, Utterance
from voicecmd.settings import Settings
from voicecmd.vocabulary import files
from voicecmd.vocabulary.commands import Vocabulary

_FRONT_END = ("spectrum", "order", "distance", "decoding")


def vocabulary(options: Namespace) -> Vocabulary:
    return files.load(options.vocabulary, options.language, column=options.column, encoding=options.encoding)


def profile(options: Namespace) -> Profile:
    """Return a profile that is to be read, so that a mistyped name does not pass for an empty one."""
    if options.profile not in store.names():
        raise VoicecmdError(
            f"There is no profile named {options.profile}. The profiles are: {', '.join(store.names())}."
        )
    return Profile(options.profile)


def settings(options: Namespace) -> Settings:
    """Return the defaults with the options applied. The window's stored settings play no part."""
    fields = {field.name for field in dataclasses.fields(Settings)}
    given = {name: value for name, value in vars(options).items() if name in fields and value is not None}
    if given.keys() & set(_FRONT_END):
        preset = PRESETS[given.get("preset", "default")]
        given = {name: getattr(preset, name) for name in _FRONT_END} | given | {"preset": "custom"}
    return Settings(**given)


def recognizer(options: Namespace) -> Recognizer:
    listed = vocabulary(options)
    if not listed.commands:
        raise VoicecmdError(f"{options.vocabulary} holds no commands.")
    made = Recognizer(listed, profile(options), settings(options))
    for problem in made.problems:
        warn(f"{options.vocabulary}: {problem}")
    return made


def print_json(data: object) -> None:
    print(json.dumps(data), flush=True)


def summary(utterance: Utterance) -> str:
    shown = utterance.candidates[: 1 if utterance.status is Status.ACCEPTED else 3]
    ranking = "; ".join(f"{candidate.text} {candidate.score:.0%}" for candidate in shown)
    return (
        f"{utterance.start_s:7.2f} s  {utterance.status}{f' ({utterance.reason})' * bool(utterance.reason)}: {ranking}"
    )
