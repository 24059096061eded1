"""The recognizer's states and verdicts, in the user's language. Each has a shape as well as a colour."""

from typing import NamedTuple

from PyQt6.QtCore import QObject

from voicecmd.app.listener import State
from voicecmd.app.session import Effect, Outcome
from voicecmd.app.teaching import Caution
from voicecmd.profile.checks import Doubt
from voicecmd.recognition.results import Reason, Status
from voicecmd.vocabulary.steps import Action


class Look(NamedTuple):
    sign: str
    colour: str
    text: str


class Words(QObject):
    def state(self, state: State) -> Look:
        return {
            State.STARTING: Look("◌", "faint", self.tr("Starting…")),
            State.LISTENING: Look("●", "good", self.tr("Listening")),
            State.WAITING: Look("○", "accent", self.tr("Waiting for the key")),
            State.ASLEEP: Look("☾", "warn", self.tr("Asleep")),
            State.MUTED: Look("⊘", "faint", self.tr("Muted")),
            State.NO_SIGNAL: Look("⚠", "bad", self.tr("No sound")),
            State.LOST: Look("⚠", "bad", self.tr("Microphone lost")),
        }[state]

    def outcome(self, outcome: Outcome) -> Look:
        effects = {
            Effect.ACTS: Look("✓", "good", self.action(outcome.action) or self.tr("Recognised")),
            Effect.NOT_APPROVED: Look("⚠", "warn", self.tr("Not done: approve its action under Commands")),
            Effect.SLEEPS: Look("✓", "good", self.tr("Went to sleep")),
            Effect.WAKES: Look("✓", "good", self.tr("Woke up")),
            Effect.CANCELS: Look("✓", "good", self.tr("Cancelled")),
        }
        reasons = {
            Reason.NONE: self.tr("There was nothing to choose"),
            Reason.CLOSE_CALL: self.tr("Unsure: another command sounds as likely"),
            Reason.UNCLEAR: self.tr("Unsure: it may not have been a command"),
            Reason.CONFIRM: self.tr("This command always asks first"),
            Reason.UNKNOWN: self.tr("Ignored: it sounded like no command"),
            Reason.INACTIVE: self.tr("Ignored: that command is not active now"),
            Reason.TOO_LONG: self.tr("Ignored: it was part of longer talk"),
            Reason.DAMAGED: self.tr("Ignored: some of the sound was lost"),
            Reason.ASLEEP: self.tr("Ignored: asleep"),
        }
        sign, colour = ("?", "warn") if outcome.utterance.status is Status.UNSURE else ("–", "faint")
        return effects.get(outcome.effect) or Look(sign, colour, reasons[outcome.utterance.reason])

    def kinds(self) -> dict[str, str]:
        return {
            "type": self.tr("Type"),
            "keys": self.tr("Press"),
            "hold": self.tr("Hold"),
            "copy": self.tr("Copy"),
            "open": self.tr("Open"),
            "run": self.tr("Run"),
            "grid": self.tr("Grid"),
            "click": self.tr("Click"),
            "drag": self.tr("Drag"),
            "scroll": self.tr("Scroll"),
            "group": self.tr("Switch group"),
            "wait": self.tr("Wait"),
            "again": self.tr("Repeat last"),
        }

    def action(self, action: Action) -> str:
        return "; ".join(self.kinds()[step.kind] + str(step).removeprefix(step.kind) for step in action)

    def caution(self, caution: Caution) -> str:
        return {
            Doubt.SILENT: self.tr("Nothing was heard."),
            Doubt.NO_VOWEL: self.tr("No vowel was heard."),
            Doubt.QUIET: self.tr("Too quiet: move closer."),
            Doubt.CLIPPED: self.tr("Too loud: move back."),
            Doubt.NOISY: self.tr("The room is noisy."),
            Doubt.SHORT: self.tr("Too short: hold it longer."),
            Doubt.UNLIKE: self.tr("Unlike the other takes of “{}”."),
            Doubt.ALIKE: self.tr("Sounds very like “{}”."),
        }[caution.doubt].format(caution.other)
