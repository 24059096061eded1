"""The listener's reports, as Qt signals, with what the window draws worked out on the listener's thread."""

import time
from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import QObject, pyqtSignal

from voicecmd.actions.runner import Area
from voicecmd.app.listener import Observer, State
from voicecmd.app.session import Outcome
from voicecmd.dsp import syllables
from voicecmd.dsp.frames import Ticker
from voicecmd.profile.store import Change
from voicecmd.recognition.recognizer import Recognizer

_PARTIAL_S = 0.18


class Heard(NamedTuple):
    outcome: Outcome
    syllables: list[syllables.Syllable]
    vowels: list[str]
    memberships: list[np.ndarray]  # For each syllable, of each of `vowels`.


class Signals(QObject):
    state = pyqtSignal(State)
    devices = pyqtSignal(list)
    tick = pyqtSignal(object)
    partial = pyqtSignal(tuple)
    heard = pyqtSignal(object)
    learnt = pyqtSignal(str, object)
    loaded = pyqtSignal(object)
    grid = pyqtSignal(object)
    problem = pyqtSignal(str)


class Feed(Observer):
    def __init__(self) -> None:
        self.signals = Signals()
        self.watchers: set[object] = set()  # Widgets on show. With none, ticks and partial rankings are not worked out.
        self._ticker, self._next_partial = Ticker(), 0.0
        self._recognizer: Recognizer | None = None

    def watching(self) -> bool:
        return bool(self.watchers)

    def state(self, state: State) -> None:
        self.signals.state.emit(state)

    def devices(self, names: list[str]) -> None:
        self.signals.devices.emit(names)

    def sound(self, samples: np.ndarray, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        if self.watchers:
            for tick in self._ticker.feed(samples):
                self.signals.tick.emit(tick)
            if time.monotonic() > self._next_partial and (candidates := recognizer.partial()):
                self._next_partial = time.monotonic() + _PARTIAL_S
                self.signals.partial.emit(candidates)

    def outcome(self, outcome: Outcome) -> None:
        assert self._recognizer
        audio, noise, vowels = outcome.utterance.audio, self._recognizer.noise.power, self._recognizer.matcher.vowels
        found = syllables.find(audio.power, noise)
        memberships = [vowels.memberships(audio.cut(syllable.nucleus), noise) for syllable in found] if vowels else []
        self.signals.heard.emit(Heard(outcome, found, vowels.names if vowels else [], memberships))

    def learnt(self, text: str, change: Change) -> None:
        self.signals.learnt.emit(text, change)

    def loaded(self, recognizer: Recognizer) -> None:
        self._recognizer = self._recognizer or recognizer
        self.signals.loaded.emit(recognizer.matcher)

    def grid(self, area: Area | None) -> None:
        self.signals.grid.emit(area)

    def ended(self) -> None:
        self.state(State.LOST)

    def problem(self, message: str) -> None:
        self.signals.problem.emit(message)
