"""Measures what a profile gains its speaker, by cross-validation on their own takes."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import NamedTuple

from voicecmd.app.enrolment import in_language
from voicecmd.profile.store import TAKE, Profile, Recording
from voicecmd.recognition.recognizer import Recognizer
from voicecmd.recognition.results import Status
from voicecmd.settings import Settings
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.commands import Command, Vocabulary

FEWEST_TAKES = 4
_MOST_TAKES = 60
_FOLDS = 4

_Meaning = tuple[Command, dict[str, str]]  # With its slots' values.


class Tally(NamedTuple):
    """What would have become of some takes, had they been said as commands."""

    acted: int = 0
    asked: int = 0
    ignored: int = 0
    wrong: int = 0  # Another command would have acted.


class Gain(NamedTuple):
    """The outcomes of the same takes with no profile, and with a profile that had not heard them."""

    takes: int
    before: Tally
    after: Tally


def _meanings(text: str, vocabularies: Sequence[Vocabulary]) -> list[_Meaning]:
    return [
        (vocabulary.commands[index], dict(match.slots))
        for vocabulary in vocabularies
        for index, match in vocabulary.lookup(text)
        if vocabulary.commands[index].enabled and not match.partial
    ]


def _outcome(recognizer: Recognizer, take: Recording, meanings: list[_Meaning]) -> str:
    """Return the field of a Tally that a take counts in."""
    utterances = list(recognizer.recognize(take.samples))
    accepted = [utterance.candidates[0] for utterance in utterances if utterance.status is Status.ACCEPTED]
    if not accepted:
        return "asked" if any(utterance.status is Status.UNSURE for utterance in utterances) else "ignored"
    is_right = len(accepted) == 1 and (accepted[0].command, dict(accepted[0].slots)) in meanings
    return "acted" if is_right else "wrong"


def _tally(outcomes: list[str]) -> Tally:
    return Tally(*map(outcomes.count, Tally._fields))


def measure(
    profile: Profile,
    vocabularies: Sequence[Vocabulary],
    language: str,
    settings: Settings,
    progress: Callable[[float], object] = lambda _: None,
) -> Gain | None:
    """Replay the latest takes that are commands of the vocabularies in a language, or return None if too few are.

    Each quarter of those takes is heard with a profile made of all the other recordings. Corrections are not
    replayed, since they were kept for having failed.

    Args:
        progress: is told the share of the work that is done, and may raise to stop it.
    """
    vocabularies = in_language(vocabularies, language)
    recordings = profile.recordings(language)
    tests: dict[Recording, list[_Meaning]] = {}
    for recording in reversed(recordings):
        if recording.kind == TAKE and len(tests) < _MOST_TAKES and (found := _meanings(recording.text, vocabularies)):
            tests[recording] = found
    if len(tests) < FEWEST_TAKES:
        return None

    settings = dataclasses.replace(settings, method=Settings.method)
    by_text = sorted(tests, key=lambda take: phrases.key(take.text))  # One text's takes then fall in different folds.
    stranger = Recognizer(vocabularies, None, settings)
    before = []
    after = []
    for fold in range(_FOLDS):
        left_out = by_text[fold::_FOLDS]
        rest = profile.select(recording for recording in recordings if recording not in left_out)
        fitted = Recognizer(vocabularies, rest, settings)
        for take in left_out:
            before.append(_outcome(stranger, take, tests[take]))
            after.append(_outcome(fitted, take, tests[take]))
            progress(len(after) / len(tests))
    return Gain(len(tests), _tally(before), _tally(after))
