"""The kinds of step, their parameters and their choices, in the user's language."""

import contextlib

from PyQt6.QtCore import QObject

from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import keys, steps
from voicecmd.vocabulary.steps import Action, Parameter, Step


class StepWords(QObject):
    """Each table is keyed by the names in `steps.KINDS`."""

    def kinds(self) -> dict[str, str]:
        return {
            "type": self.tr("Type"),
            "keys": self.tr("Press"),
            "hold": self.tr("Hold"),
            "keydown": self.tr("Key down"),
            "keyup": self.tr("Key up"),
            "scratch": self.tr("Take back text"),
            "copy": self.tr("Copy"),
            "open": self.tr("Open"),
            "run": self.tr("Run"),
            "launch": self.tr("Start program"),
            "switch": self.tr("Switch to"),
            "window": self.tr("Window"),
            "grid": self.tr("Grid"),
            "move": self.tr("Move pointer"),
            "click": self.tr("Click"),
            "drag": self.tr("Drag"),
            "scroll": self.tr("Scroll"),
            "say": self.tr("Say"),
            "play": self.tr("Play sound"),
            "group": self.tr("Switch group"),
            "vocabulary": self.tr("Vocabulary"),
            "wait": self.tr("Wait"),
            "again": self.tr("Repeat"),
        }

    def parameters(self) -> dict[str, str]:
        return {
            "text": self.tr("Text"),
            "keys": self.tr("Keys"),
            "seconds": self.tr("Seconds"),
            "texts": self.tr("Number of texts"),
            "address": self.tr("Web address or file"),
            "command": self.tr("Program and its arguments"),
            "program": self.tr("Program's name"),
            "change": self.tr("Change"),
            "cells": self.tr("Cell"),
            "direction": self.tr("Direction"),
            "pixels": self.tr("Pixels"),
            "button": self.tr("Button"),
            "edge": self.tr("Start or end"),
            "notches": self.tr("Notches"),
            "sound": self.tr("Sound file"),
            "group": self.tr("Group"),
            "state": self.tr("On or off"),
            "vocabulary": self.tr("Vocabulary"),
            "times": self.tr("Times"),
        }

    def choices(self, parameter: str) -> dict[str, str]:
        """Return the titles of a parameter's choices. A digit needs none."""
        return {
            "change": {
                "maximize": self.tr("Maximize"),
                "minimize": self.tr("Minimize"),
                "restore": self.tr("Restore"),
                "close": self.tr("Close"),
            },
            "cells": {"show": self.tr("Show"), "hide": self.tr("Hide")},
            "direction": {
                "down": self.tr("Down"),
                "up": self.tr("Up"),
                "left": self.tr("Left"),
                "right": self.tr("Right"),
            },
            "button": {
                "left": self.tr("Left button"),
                "right": self.tr("Right button"),
                "middle": self.tr("Middle button"),
                "double": self.tr("Double click"),
                "triple": self.tr("Triple click"),
            },
            "edge": {"start": self.tr("Pick up"), "end": self.tr("Drop")},
            "state": {"on": self.tr("Switch on"), "off": self.tr("Switch off"), "toggle": self.tr("Toggle")},
        }[parameter]

    def _argument(self, parameter: Parameter, text: str) -> str:
        if parameter.choices:
            return self.choices(parameter.name).get(text, text).lower()
        if parameter.name == "keys":
            with contextlib.suppress(VoicecmdError):  # It may still hold a {name}.
                return keys.describe(keys.chords(text))
        return text

    def _step(self, step: Step) -> str:
        parameters = steps.KINDS[step.kind].parameters
        if not parameters[0].rest:
            step = step._replace(arguments=tuple(map(self._argument, parameters, step.arguments)))
        return self.kinds()[step.kind] + str(step).removeprefix(step.kind)

    def action(self, action: Action) -> str:
        """Describe an action in a line, with the keys that it presses on this platform."""
        return "; ".join(map(self._step, action))
