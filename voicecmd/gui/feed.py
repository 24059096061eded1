"""The workspace's reports, which come from its threads, as Qt signals."""

import time
from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import QObject, pyqtSignal

from voicecmd.actions.grid import Area
from voicecmd.app.configuration import Prepared
from voicecmd.app.document import Document
from voicecmd.app.observer import Observer, State
from voicecmd.app.outcome import Outcome, Question
from voicecmd.dsp.frames import Ticker
from voicecmd.recognition.recognizer import Recognizer

_PARTIAL_S = 0.18  # Between rankings of an utterance in progress.


class Heard(NamedTuple):
    """An outcome, and the room's power in each band at the time."""

    outcome: Outcome
    noise: np.ndarray


class Signals(QObject):
    """Most of these pass on the `Observer` method of the same name."""

    state = pyqtSignal(State)
    devices = pyqtSignal(object)
    tick = pyqtSignal(object)  # An `Audio`, while something is watching.
    partial = pyqtSignal(tuple)  # Candidates, while something is watching.
    heard = pyqtSignal(object)  # A `Heard`.
    failed = pyqtSignal(object)  # An `Outcome` whose action has now failed.
    question = pyqtSignal(object)
    switched = pyqtSignal(object)
    learnt = pyqtSignal(str)
    prepared = pyqtSignal(object)
    loaded = pyqtSignal(object)  # The recognizer of what was prepared.
    reloaded = pyqtSignal(object)
    grid = pyqtSignal(object)
    problem = pyqtSignal(str)
    solved = pyqtSignal(str)


class Feed(Observer):
    """Emits `signals`.

    Attributes:
        watchers: the widgets on show that draw live sound. With none, no ticks or partial rankings are worked out.
    """

    def __init__(self) -> None:
        self.signals = Signals()
        self.watchers: set[object] = set()
        self._ticker = Ticker()
        self._next_partial = 0.0
        self._hearing: Recognizer | None = None

    def watching(self) -> bool:
        return bool(self.watchers)

    def state(self, state: State) -> None:
        self.signals.state.emit(state)

    def devices(self, described: dict[str, str]) -> None:
        self.signals.devices.emit(described)

    def sound(self, samples: np.ndarray, recognizer: Recognizer) -> None:
        if not self.watchers:
            return
        for tick in self._ticker.feed(samples):
            self.signals.tick.emit(tick)
        if time.monotonic() > self._next_partial and (candidates := recognizer.partial()):
            self._next_partial = time.monotonic() + _PARTIAL_S
            self.signals.partial.emit(candidates)

    def outcome(self, outcome: Outcome) -> None:
        assert self._hearing
        self.signals.heard.emit(Heard(outcome, self._hearing.noise.power))
        if outcome.done:
            outcome.done.add_done_callback(lambda _: self._report_failure(outcome))

    def _report_failure(self, outcome: Outcome) -> None:
        if outcome.failed:
            self.signals.failed.emit(outcome)

    def question(self, question: Question | None) -> None:
        self.signals.question.emit(question)

    def switched(self, off: frozenset[str]) -> None:
        self.signals.switched.emit(off)

    def learnt(self, text: str) -> None:
        self.signals.learnt.emit(text)

    def loaded(self, prepared: Prepared) -> None:
        self._hearing = self._hearing or prepared.recognizer  # The first goes on hearing, and adopts the later ones.
        self.signals.prepared.emit(prepared)
        self.signals.loaded.emit(prepared.recognizer)

    def reloaded(self, document: Document) -> None:
        self.signals.reloaded.emit(document)

    def grid(self, area: Area | None) -> None:
        self.signals.grid.emit(area)

    def problem(self, message: str) -> None:
        self.signals.problem.emit(message)

    def solved(self, message: str) -> None:
        self.signals.solved.emit(message)
