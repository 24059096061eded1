"""What comes of an utterance: an action, a question, or a change in listening."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any

from voicecmd.app.configuration import Configuration
from voicecmd.recognition.results import Candidate, Utterance
from voicecmd.vocabulary import controls, steps
from voicecmd.vocabulary.steps import Action

_LEAST_SCORE = 0.005  # Less would be shown as 0%.


class Effect(StrEnum):
    """What was done about an utterance."""

    NONE = "none"
    ACTS = "acts"
    WOULD_ACT = "would act"
    NOT_APPROVED = "not approved"
    LACKS_A_VALUE = "lacks a value"
    NOTHING_TO_REPEAT = "nothing to repeat"
    YIELDS = "left to another voicecmd"
    ASKS = "asks"
    SLEEPS = "sleeps"
    WAKES = "wakes"
    CANCELS = "cancels"
    HELPS = "helps"


def likely(candidates: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
    """Return the candidates that are worth showing. Their places here are the numbers that choose them."""
    return tuple(candidate for candidate in candidates if candidate.score > _LEAST_SCORE)[: controls.CHOICES]


@dataclass(frozen=True, eq=False)
class Question:
    """Numbered choices for an utterance, which are open until a time of the session's clock."""

    utterance: Utterance
    choices: tuple[Candidate, ...]
    closes_s: float
    to_confirm: Action | None = None  # What the one choice will do, if it may only act after a yes.
    doubtful: bool = True  # The utterance was not heard surely as the choice, so an answer teaches the profile.

    @property
    def yes_or_no(self) -> bool:
        """Whether there is a single choice."""
        return len(self.choices) == 1


@dataclass(frozen=True)
class Outcome:
    """An utterance, and what was done about it.

    Attributes:
        command: what was accepted or chosen.
        action: that command's steps, with their values filled in.
        question: what is now asked.
        corrected: an earlier utterance that the user has now said was `command`.
        done: once the action has ended, says whether it worked. None if no action was started.
        time: when it was decided, in the local time zone.
    """

    utterance: Utterance
    configuration: Configuration = field(repr=False)
    effect: Effect = Effect.NONE
    command: Candidate | None = None
    action: Action = ()
    question: Question | None = None
    corrected: Utterance | None = None
    done: Future[bool] | None = None
    time: datetime = field(default_factory=lambda: datetime.now().astimezone())

    @property
    def choices(self) -> tuple[Candidate, ...]:
        """The candidates that the user is asked to choose from."""
        return self.question.choices if self.question else ()

    @property
    def failed(self) -> bool | None:
        """Whether the action failed, or None while it is still running."""
        if self.done is None:
            return False
        return not self.done.result() if self.done.done() else None

    def to_json(self) -> dict[str, Any]:
        """Return the line that `voicecmd listen --json` prints."""
        return utterance_to_json(self.utterance, self.configuration) | {
            "time": self.time.isoformat(timespec="milliseconds"),
            "effect": self.effect,
            "action": steps.describe(self.action),
            "steps": steps.to_data(self.action),
            "failed": self.failed,
            "choices": [choice.text for choice in self.choices],
        }


def utterance_to_json(utterance: Utterance, configuration: Configuration, file: str | None = None) -> dict[str, Any]:
    """Return an utterance's own JSON, with each candidate's vocabulary, group and columns."""
    data = utterance.to_json(file)
    for fields, candidate in zip(data["candidates"], utterance.candidates, strict=True):
        fields["vocabulary"] = configuration.name_of(candidate)
        fields["group"] = candidate.command.group
        fields["columns"] = dict(candidate.command.columns)
    return data | {"chained": utterance.chained}
