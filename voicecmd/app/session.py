"""What happens after the decision: sleep and waking, groups, questions, repeats, chains and approval."""

import dataclasses
import time
from collections.abc import Callable
from typing import NamedTuple

from voicecmd.app.configuration import Configuration, Homonyms
from voicecmd.app.outcome import Effect, Outcome, Question, likely
from voicecmd.recognition.results import Candidate, Prior, Reason, Status, Utterance
from voicecmd.vocabulary import controls, steps
from voicecmd.vocabulary.commands import Command, Group
from voicecmd.vocabulary.steps import Action, Step

CHOOSING_S = 10
_ANSWERS = (controls.YES, controls.NO, controls.NUMBER)
_MISHEARD = (Reason.NONE, Reason.CLOSE_CALL, Reason.UNCLEAR)  # Not, for one, the mere start of a name.


class _Done(NamedTuple):
    """The last command that acted, which `again` repeats."""

    candidate: Candidate
    action: Action


class Session:
    """The state of a conversation. It touches no device, so it can be driven with made-up utterances.

    Args:
        focused: names the program that has the keyboard.
        clock: gives the time in seconds.

    Attributes:
        may_ask: when false, an unsure utterance offers no choices.
        grid: whether the pointer's grid is showing.
        group: the group that a `group` step last switched to.
        switched_off: the names of the vocabularies that are open but ignored.
    """

    def __init__(
        self,
        configuration: Configuration,
        homonyms: Homonyms,
        focused: Callable[[], str],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.configuration = configuration
        self._homonyms = homonyms
        self._focused = focused
        self._clock = clock
        self.may_ask = True
        self.grid = False
        self.group = ""
        self.switched_off = frozenset(configuration.settings.switched_off)
        self._asleep = False
        self._question: Question | None = None
        self._alternatives: Question | None = None  # To what last acted. Nothing is asked, but one can be chosen.
        self._previous: _Done | None = None
        self._chain_stopped = False

    def configure(self, configuration: Configuration, homonyms: Homonyms) -> None:
        """Go on with other vocabularies. What was asked or done with one that has changed is forgotten."""
        before = self.configuration.sources
        self.configuration = configuration
        self._homonyms = homonyms
        if configuration.sources != before:
            self.dismiss()
        if self._previous and not self._survives(self._previous.candidate, Configuration(before)):
            self._previous = None

    def _survives(self, candidate: Candidate, before: Configuration) -> bool:
        """Say whether a command is still in its place, and does the same."""
        if self.configuration.name_of(candidate) != before.name_of(candidate):
            return False
        present = candidate.command in self.configuration.vocabularies[candidate.vocabulary].commands
        return present and self.configuration.action_for(candidate) == before.action_for(candidate)

    @property
    def asleep(self) -> bool:
        """Whether only the wake phrase counts. Setting it closes any question."""
        return self._asleep

    @asleep.setter
    def asleep(self, asleep: bool) -> None:
        self._asleep = asleep
        self._previous = None
        self.dismiss()

    @property
    def question(self) -> Question | None:
        """The question that is open now."""
        return self._if_open(self._question)

    def _if_open(self, question: Question | None) -> Question | None:
        return question if question and self._clock() < question.closes_s else None

    def dismiss(self) -> None:
        """Close the choices on offer."""
        self._question = None
        self._alternatives = None

    def switch(self, name: str, *, on: bool) -> None:
        """Switch an open vocabulary on or off."""
        self.switched_off = self.switched_off - {name} if on else self.switched_off | {name}

    # What is listened for.

    def prior(self, vocabulary: int, command: Command) -> Prior:
        """Say how a command stands now. No command, and no answer, is ever favoured over another that is active."""
        if vocabulary >= len(self.configuration.sources):
            return self._control_prior(command)
        if not self._is_active(vocabulary, command):
            return Prior.IGNORED
        for _, homonym in self._said_as_answers():
            if not homonym.slots and (homonym.vocabulary, homonym.command) == (vocabulary, command):
                return Prior.IGNORED  # Or it would be heard in the answer's place.
        return Prior.ACTIVE

    def _control_prior(self, control: Command) -> Prior:
        if self._is_wanted(control):
            return Prior.ACTIVE
        return Prior.ABSENT if control.group in _ANSWERS else Prior.IGNORED

    def _said_as_answers(self) -> list[tuple[Command, Candidate]]:
        """Return each answer that is awaited now, with each of the user's commands that is said the same way."""
        awaited = [control for control in self._homonyms if control.group in _ANSWERS and self._is_wanted(control)]
        return [(control, homonym) for control in awaited for homonym in self._homonyms[control]]

    def _is_wanted(self, control: Command) -> bool:
        if self._asleep:
            return control.group == controls.WAKE
        question = self.question
        match control.group:
            case controls.WAKE:
                return False
            case controls.YES:
                return question is not None and question.yes_or_no
            case controls.NO:
                return question is not None
            case controls.CHOOSE:
                return bool(question or self._if_open(self._alternatives))
            case controls.NUMBER if question:  # A bare "one" is too like other words to confirm anything.
                return question.to_confirm is None and controls.number_of(control) <= len(question.choices)
            case controls.NUMBER:
                return self.grid
        return True

    def _is_active(self, vocabulary: int, command: Command) -> bool:
        source = self.configuration.sources[vocabulary]
        if self._asleep or not command.enabled:
            return False
        if source.name in self.switched_off and not _switches_on(source.vocabulary.action_of(command), source.name):
            return False
        group = source.vocabulary.groups.get(command.group, Group())
        if self.group and command.group == self.group:
            return True
        return group.program.casefold() in self._focused().casefold() if group.program else group.active

    # What is done about it.

    def handle(self, utterance: Utterance) -> Outcome:
        """Take in an utterance, and say what is to be done."""
        if utterance.chained and self._chain_stopped:
            return self._reject(utterance, Reason.AFTER_DOUBT)
        outcome = self._respond(utterance)
        self._chain_stopped = outcome.effect is not Effect.ACTS
        return outcome

    def _respond(self, utterance: Utterance) -> Outcome:
        best = utterance.candidates[0]
        accepted = utterance.status is Status.ACCEPTED
        control = self._control_in(best)
        if accepted and control and self._is_wanted(control):
            return self._obey(self._outcome(utterance, command=best), control)
        if self._asleep:
            return self._reject(utterance, Reason.ASLEEP)
        if accepted and (control or not self._is_active(best.vocabulary, best.command)):
            return self._reject(utterance, Reason.INACTIVE)  # An earlier command of its chain has changed that.
        if accepted:
            self.dismiss()
            outcome = self._attempt(self._outcome(utterance, command=best), best)
            if outcome.effect is not Effect.ASKS:
                self._alternatives = Question(utterance, likely(utterance.candidates), self._clock() + CHOOSING_S)
            return outcome
        if utterance.status is Status.UNSURE and not control:
            return self._offer(utterance)
        return self._outcome(utterance)

    def _outcome(self, utterance: Utterance, command: Candidate | None = None) -> Outcome:
        return Outcome(utterance, self.configuration, command=command)

    def _reject(self, utterance: Utterance, reason: Reason) -> Outcome:
        return self._outcome(dataclasses.replace(utterance, status=Status.REJECTED, reason=reason))

    def _control_in(self, candidate: Candidate) -> Command | None:
        """Return the control that a candidate is, or stands for, as the 2 of `{0..100}` stands for an answer."""
        if self.configuration.is_control(candidate):
            return candidate.command
        for control, homonym in self._said_as_answers():
            if homonym.slots and (homonym.command, homonym.slots) == (candidate.command, candidate.slots):
                return control
        return None

    def _obey(self, outcome: Outcome, control: Command) -> Outcome:
        question = self.question
        match control.group:
            case controls.SLEEP | controls.WAKE:
                self.asleep = control.group == controls.SLEEP
                return dataclasses.replace(outcome, effect=Effect.SLEEPS if self._asleep else Effect.WAKES)
            case controls.CANCEL | controls.NO:
                self.dismiss()
                return dataclasses.replace(outcome, effect=Effect.CANCELS)
            case controls.HELP:
                return dataclasses.replace(outcome, effect=Effect.HELPS)
            case controls.NUMBER if not question:
                self._previous = None
                return dataclasses.replace(outcome, effect=Effect.ACTS, action=(Step("grid", (control.phrase,)),))
        number = 1 if control.group == controls.YES else controls.number_of(control)
        offer = question or self._alternatives
        chosen = self.choose(offer, number, outcome.utterance) if offer else None
        return chosen or self._outcome(outcome.utterance)

    def _can_be_chosen(self, candidate: Candidate) -> bool:
        return not self.configuration.is_control(candidate) and self._is_active(candidate.vocabulary, candidate.command)

    def _offer(self, utterance: Utterance) -> Outcome:
        """Ask which command an unsure utterance was. A confirmation that is awaited stays as it is."""
        confirming = self.question is not None and self.question.to_confirm is not None
        choices = likely(tuple(filter(self._can_be_chosen, utterance.candidates)))
        if confirming or not choices or not self.may_ask:
            return self._outcome(utterance)
        doubtful = utterance.reason in _MISHEARD
        question = Question(utterance, choices, self._clock() + CHOOSING_S, doubtful=doubtful)
        if question.yes_or_no and self._needs_confirming(choices[0]):  # Then one yes settles both doubts.
            question = dataclasses.replace(question, to_confirm=self._action_for(choices[0]) or ())
        return self._ask(utterance, question)

    def _ask(self, utterance: Utterance, question: Question) -> Outcome:
        self.dismiss()
        self._question = question
        return Outcome(utterance, self.configuration, Effect.ASKS, question=question)

    def choose(self, question: Question, number: int, answer: Utterance | None = None) -> Outcome | None:
        """Pick a numbered choice, by voice with `answer` or else by hand. Return None if it is no longer on offer."""
        is_open = question in (self.question, self._if_open(self._alternatives))
        has_acted = question is self._alternatives and number == 1
        if not is_open or has_acted or not 1 <= number <= len(question.choices):
            return None
        chosen = question.choices[number - 1]
        if not self._can_be_chosen(chosen):
            return None
        self.dismiss()
        outcome = self._outcome(answer or question.utterance, command=chosen)
        if question.doubtful:
            outcome = dataclasses.replace(outcome, corrected=question.utterance)
        return self._attempt(outcome, chosen, confirmed=question.to_confirm is not None)

    def _repeats(self, candidate: Candidate) -> bool:
        return steps.repeats_previous(self.configuration.action_for(candidate))

    def _involved(self, candidate: Candidate) -> list[Candidate]:
        """Return the commands that would act: this one, and any that it repeats."""
        if self._previous and self._repeats(candidate):
            return [candidate, self._previous.candidate]
        return [candidate]

    def _needs_confirming(self, candidate: Candidate) -> bool:
        vocabularies = self.configuration.vocabularies
        return any(vocabularies[each.vocabulary].confirms(each.command) for each in self._involved(candidate))

    def _is_approved(self, candidate: Candidate) -> bool:
        source = self.configuration.sources[candidate.vocabulary]
        return source.allows(source.vocabulary, candidate.command)

    def _action_for(self, candidate: Candidate) -> Action | None:
        """Return the steps to run, or None if they would repeat a command that is not there to repeat."""
        action = self.configuration.action_for(candidate)
        if not steps.repeats_previous(action):
            return action
        if self._previous and self._can_be_chosen(self._previous.candidate):
            return steps.with_previous(action, self._previous.action)
        return None

    def _attempt(self, outcome: Outcome, candidate: Candidate, *, confirmed: bool = False) -> Outcome:
        """Let a command act, unless it is incomplete, unapproved or unconfirmed. Every command passes here."""
        action = self._action_for(candidate)
        if action is None:
            return dataclasses.replace(outcome, effect=Effect.NOTHING_TO_REPEAT)
        if self.configuration.vocabularies[candidate.vocabulary].missing_column(candidate.command):
            return dataclasses.replace(outcome, effect=Effect.LACKS_A_VALUE)
        if not all(map(self._is_approved, self._involved(candidate))):
            return dataclasses.replace(outcome, effect=Effect.NOT_APPROVED, action=action)
        if self._needs_confirming(candidate) and not confirmed:
            question = Question(
                outcome.corrected or outcome.utterance,
                (candidate,),
                self._clock() + CHOOSING_S,
                to_confirm=action,
                doubtful=outcome.corrected is not None,
            )
            held = dataclasses.replace(outcome.utterance, status=Status.UNSURE, reason=Reason.CONFIRM)
            return self._ask(held, question)
        if not self._repeats(candidate):
            self._previous = _Done(candidate, action)
        self._follow(action)
        return dataclasses.replace(outcome, effect=Effect.ACTS, action=action)

    def _follow(self, action: Action) -> None:
        """Carry out the steps that change what is listened for, before the next utterance can begin."""
        for step in action:
            if step.kind == "group":
                (self.group,) = step.arguments
            elif step.kind == "vocabulary":
                how, name = step.arguments
                self.switch(name, on=name in self.switched_off if how == "toggle" else how == "on")


def _switches_on(action: Action, name: str) -> bool:
    """Say whether an action switches a vocabulary on. Such a command is heard even while its own is off."""
    return any(step.kind == "vocabulary" and step.arguments in (("on", name), ("toggle", name)) for step in action)
