"""The states and verdicts, in the user's language. Each has a shape as well as a colour."""

from collections.abc import Mapping
from typing import NamedTuple

from PyQt6.QtCore import QObject

from voicecmd.app.observer import State
from voicecmd.app.outcome import Effect, Outcome, Question, likely
from voicecmd.gui.step_words import StepWords
from voicecmd.recognition.results import Reason, Status
from voicecmd.settings import Settings
from voicecmd.vocabulary import controls


class Look(NamedTuple):
    """How to show something. `colour` is one of the theme's names."""

    sign: str
    colour: str
    text: str

    def __str__(self) -> str:
        return f"{self.sign}  {self.text}"


class Words(QObject):
    """Where a method takes `said`, that is the phrase of each control."""

    def state(self, state: State) -> Look:
        return {
            State.STARTING: Look("◌", "faint", self.tr("Starting…")),
            State.LISTENING: Look("●", "good", self.tr("Listening")),
            State.WAITING: Look("○", "accent", self.tr("Waiting for the key")),
            State.ASLEEP: Look("☾", "warn", self.tr("Asleep")),
            State.MUTED: Look("⊘", "faint", self.tr("Muted")),
            State.NO_SIGNAL: Look("⚠", "bad", self.tr("No sound")),
            State.LOST: Look("⚠", "bad", self.tr("Microphone lost")),
            State.STOPPED: Look("⚠", "bad", self.tr("Stopped")),
        }[state]

    def hint(self, state: State, settings: Settings, said: Mapping[str, str]) -> str:
        """Return what the user can do next."""
        listening = self.tr("Say a command, “{help}” or “{sleep}”.")
        waiting = self.tr("Hold {} and speak.") if settings.mode == "hold" else self.tr("Press {} to listen.")
        return {
            State.STARTING: "",
            State.LISTENING: listening.format(help=said[controls.HELP], sleep=said[controls.SLEEP]),
            State.WAITING: waiting.format(settings.talk_key.upper()),
            State.ASLEEP: self.tr("Say “{}”.").format(said[controls.WAKE]),
            State.MUTED: self.tr("The microphone is closed."),
            State.NO_SIGNAL: self.tr("The microphone is muted, or voicecmd has no permission to use it."),
            State.LOST: self.tr("Plug it in again, or choose another under Settings."),
            State.STOPPED: self.tr("A fault ended listening. Start voicecmd again."),
        }[state]

    def heard(self, outcome: Outcome) -> str:
        """Return what was heard, which for a rejected utterance is at best a guess, in brackets."""
        if not likely(outcome.utterance.candidates):
            return "…"
        text = (outcome.command or outcome.utterance.candidates[0]).text
        return f"({text})" if outcome.utterance.status is Status.REJECTED else text

    def outcome(self, outcome: Outcome) -> Look:
        """Return what was done, or why nothing was."""
        action = StepWords().action(outcome.action)
        if outcome.failed:
            return Look("⚠", "bad", self.tr("Failed: {}").format(action))
        done = Look("✓", "good", action or self.tr("Recognised"))
        effects = {
            Effect.ACTS: done,
            Effect.WOULD_ACT: done,
            Effect.NOT_APPROVED: Look("⚠", "warn", self.tr("Not done: approve its action under Commands")),
            Effect.LACKS_A_VALUE: Look("⚠", "warn", self.tr("Not done: its row lacks a value that the action needs")),
            Effect.NOTHING_TO_REPEAT: Look("–", "faint", self.tr("There was nothing to repeat")),
            Effect.YIELDS: Look("–", "faint", self.tr("Left to the other voicecmd that is running")),
            Effect.SLEEPS: Look("✓", "good", self.tr("Went to sleep")),
            Effect.WAKES: Look("✓", "good", self.tr("Woke up")),
            Effect.CANCELS: Look("✓", "good", self.tr("Cancelled")),
            Effect.HELPS: Look("✓", "good", self.tr("Showed the commands")),
        }
        if outcome.effect in effects:
            return effects[outcome.effect]
        reason = self._reason(outcome.utterance.reason)
        return Look("?", "warn", reason) if outcome.utterance.status is Status.UNSURE else Look("–", "faint", reason)

    def _reason(self, reason: Reason) -> str:
        return {
            Reason.NONE: self.tr("There was nothing to choose"),
            Reason.CLOSE_CALL: self.tr("Unsure: another command sounds as likely"),
            Reason.UNCLEAR: self.tr("Unsure: it may not have been a command"),
            Reason.PARTIAL: self.tr("Unsure: that is only the start of a name"),
            Reason.AFTER_DOUBT: self.tr("Ignored: the command before it did not act"),
            Reason.CONFIRM: self.tr("This command always asks first"),
            Reason.UNKNOWN: self.tr("Ignored: it sounded like no command"),
            Reason.INACTIVE: self.tr("Ignored: that command is not active now"),
            Reason.TOO_LONG: self.tr("Ignored: it was part of longer talk"),
            Reason.DAMAGED: self.tr("Ignored: some of the sound was lost"),
            Reason.ASLEEP: self.tr("Ignored: asleep"),
        }[reason]

    def question(self, question: Question) -> str:
        if question.to_confirm is not None:
            return self.tr("Really do “{}”?").format(question.choices[0].text)
        if question.yes_or_no:
            return self.tr("Did you mean “{}”?").format(question.choices[0].text)
        return self.tr("Which did you mean?")

    def how_to_answer(self, question: Question, said: Mapping[str, str]) -> str:
        if question.yes_or_no:
            return self.tr("Say “{yes}” or “{no}”.").format(yes=said[controls.YES], no=said[controls.NO])
        return self.tr("Say its number, or “{}”.").format(said[controls.NO])
