"""What happens after the decision: sleep and waking, groups, choices, confirmation, approval and actions."""

import dataclasses
import time
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from voicecmd.actions import runner
from voicecmd.recognition.decision import Standing
from voicecmd.recognition.results import Candidate, Reason, Status, Utterance
from voicecmd.vocabulary import controls
from voicecmd.vocabulary.commands import Command, Group, Vocabulary
from voicecmd.vocabulary.steps import Action

CHOOSING_S = 10
_CONTROL = "\0"  # Starts the group of a control phrase, as no file's group can be expected to.


class Effect(StrEnum):
    NONE = "none"
    ACTS = "acts"
    NOT_APPROVED = "not approved"
    ASKS = "asks"
    SLEEPS = "sleeps"
    WAKES = "wakes"
    CANCELS = "cancels"


class Outcome(NamedTuple):
    """What the caller is to do about an utterance."""

    utterance: Utterance
    effect: Effect = Effect.NONE
    command: Candidate | None = None  # What was accepted or chosen.
    action: Action = ()
    choices: tuple[Candidate, ...] = ()
    confirmed: Utterance | None = None  # An earlier utterance that the user has now said was `command`.


def with_controls(vocabulary: Vocabulary) -> Vocabulary:
    """Return what to listen for: the commands, and the phrases that control listening."""
    said = controls.phrases_of(vocabulary)
    added = [Command(said[name], group=_CONTROL + name) for name in ("sleep", "wake", "cancel")]
    for number in range(1, controls.CHOICES + 1):
        added.append(Command(f"{said['choose']} {number}", group=f"{_CONTROL}choose {number}"))
        added.append(Command(str(number), group=f"{_CONTROL}answer {number}"))
    return dataclasses.replace(vocabulary, commands=vocabulary.commands + tuple(added))


def is_control(command: Command) -> bool:
    return command.group.startswith(_CONTROL)


def action_for(vocabulary: Vocabulary, candidate: Candidate) -> Action:
    values = dict(candidate.command.columns) | {"phrase": candidate.text} | dict(candidate.slots)
    return runner.bind(vocabulary.action_of(candidate.command), values)


class Session:
    """The state of a conversation. It touches no device, so it can be driven with made-up utterances.

    Attributes:
        approved: says whether a command's action may run.
        focused: names the program that has the keyboard.
        may_ask: when false, an unsure utterance offers no choices.
    """

    def __init__(self, vocabulary: Vocabulary, approved: Callable[[Command], bool], focused: Callable[[], str]) -> None:
        self.vocabulary, self.approved, self.focused = vocabulary, approved, focused
        self.asleep, self.may_ask, self.group = False, True, ""
        self._last: Outcome | None = None
        self._last_time = 0.0

    def _recent(self) -> Outcome | None:
        return self._last if time.monotonic() - self._last_time < CHOOSING_S else None

    def forget(self) -> None:
        """Close the choices on offer."""
        self._last = None

    def standing(self, command: Command) -> Standing:
        if is_control(command):
            name, _, number = command.group[1:].partition(" ")
            if name == "answer":
                asked = (recent := self._recent()) and int(number) <= len(recent.choices)
                return Standing.EXPECTED if asked else Standing.ABSENT
            active = self.asleep == (name == "wake") and (name != "choose" or bool(self._recent()))
        else:
            group = self.vocabulary.groups.get(command.group, Group())
            in_focus = group.program.casefold() in self.focused().casefold() if group.program else group.active
            active = command.enabled and not self.asleep and (in_focus or command.group == self.group)
        return Standing.ACTIVE if active else Standing.IGNORED

    def _offered(self, utterance: Utterance) -> tuple[Candidate, ...]:
        """Return the candidates that have a number."""
        active = [c for c in utterance.candidates if self.standing(c.command) is Standing.ACTIVE]
        return tuple(c for c in active if not c.command.group.startswith(_CONTROL + "choose"))[: controls.CHOICES]

    def handle(self, utterance: Utterance) -> Outcome:
        best = utterance.candidates[0]
        if self.asleep and utterance.status is not Status.ACCEPTED:
            return Outcome(dataclasses.replace(utterance, status=Status.REJECTED, reason=Reason.ASLEEP))
        if utterance.status is Status.ACCEPTED and is_control(best.command):
            return self._carry_out(Outcome(utterance, command=best))
        if utterance.status is Status.ACCEPTED and self.vocabulary.confirms(best.command):
            held = dataclasses.replace(utterance, status=Status.UNSURE, reason=Reason.CONFIRM)
            outcome = Outcome(held, Effect.ASKS, choices=(best,))
        elif utterance.status is Status.ACCEPTED:
            outcome = self._carry_out(Outcome(utterance, command=best))
        elif utterance.status is Status.UNSURE and self.may_ask and not is_control(best.command):
            outcome = Outcome(utterance, Effect.ASKS, choices=self._offered(utterance))
        else:
            return Outcome(utterance)
        self._last, self._last_time = outcome, time.monotonic()
        return outcome

    def choose(self, number: int, answer: Utterance | None = None) -> Outcome | None:
        """Pick a numbered candidate of the last utterance: to answer a question, or to correct what was accepted."""
        if not (recent := self._recent()):
            return None
        choices = recent.choices or self._offered(recent.utterance)
        if not 1 <= number <= len(choices) or choices[number - 1] == recent.command:
            return None
        self.forget()
        chosen = choices[number - 1]
        if not recent.choices and self.vocabulary.confirms(
            chosen.command
        ):  # It was not on show, so it is not confirmed.
            self._last = Outcome(
                dataclasses.replace(recent.utterance, status=Status.UNSURE, reason=Reason.CONFIRM),
                Effect.ASKS,
                choices=(chosen,),
            )
            return self._last
        if chosen.command not in self.vocabulary.commands and not is_control(
            chosen.command
        ):  # It was edited meanwhile.
            return None
        return self._carry_out(Outcome(answer or recent.utterance, command=chosen, confirmed=recent.utterance))

    def _carry_out(self, outcome: Outcome) -> Outcome:
        assert outcome.command
        command = outcome.command.command
        if is_control(command):
            name, _, number = command.group[1:].partition(" ")
            if number:
                return self.choose(int(number), outcome.utterance) or Outcome(outcome.utterance)
            self.forget()
            self.asleep = name == "sleep"
            return outcome._replace(
                effect={"sleep": Effect.SLEEPS, "wake": Effect.WAKES, "cancel": Effect.CANCELS}[name]
            )
        action = action_for(self.vocabulary, outcome.command)
        if action and not self.approved(command):
            return outcome._replace(effect=Effect.NOT_APPROVED, action=action)
        self.group = next((step.arguments[0] for step in reversed(action) if step.kind == "group"), self.group)
        return outcome._replace(effect=Effect.ACTS, action=action)
