"""How the running program reports to a window, a terminal or another program."""

import contextlib
import logging
import threading
from collections.abc import Iterator
from enum import StrEnum

import numpy as np

from voicecmd.actions.grid import Area
from voicecmd.app.configuration import Prepared
from voicecmd.app.document import Document
from voicecmd.app.outcome import Outcome, Question
from voicecmd.errors import VoicecmdError
from voicecmd.recognition.recognizer import Recognizer

_log = logging.getLogger(__name__)


class State(StrEnum):
    """Whether commands are being heard, and if not, why."""

    STARTING = "starting"
    LISTENING = "listening"
    WAITING = "waiting for the key"
    ASLEEP = "asleep"
    MUTED = "muted"
    NO_SIGNAL = "no signal: the microphone is muted, or voicecmd has no permission to use it"
    LOST = "microphone lost"
    STOPPED = "stopped"


class Observer:
    """Override what you need. Calls come from several threads, and must not block."""

    def watching(self) -> bool:
        """Say whether sound is wanted as it comes. If not, that of a quiet room comes in bursts."""
        return False

    def state(self, state: State) -> None:
        """The state has changed."""

    def devices(self, described: dict[str, str]) -> None:
        """These inputs, each a name and a description, have just been found."""

    def sound(self, samples: np.ndarray, recognizer: Recognizer) -> None:
        """A block was heard. The recognizer may be asked for its `partial` ranking."""

    def outcome(self, outcome: Outcome) -> None:
        """An utterance was decided, or a choice made."""

    def question(self, question: Question | None) -> None:
        """A question has opened, or the last has closed."""

    def switched(self, off: frozenset[str]) -> None:
        """The vocabularies of these names, and no others, are now switched off."""

    def learnt(self, text: str) -> None:
        """The profile has gained a correction."""

    def loaded(self, prepared: Prepared) -> None:
        """A vocabulary, a profile or a setting of the recognizer has come into force."""

    def reloaded(self, document: Document) -> None:
        """A vocabulary's file was changed elsewhere, and has been read again."""

    def grid(self, area: Area | None) -> None:
        """The pointer's grid has moved, or is to be hidden."""

    def problem(self, message: str) -> None:
        """Something failed, and listening goes on."""

    def solved(self, message: str) -> None:
        """A problem that was reported no longer holds."""


class Problems:
    """What is wrong now, by topic. Each problem is reported once, and withdrawn when its cause goes. For any thread."""

    def __init__(self, observer: Observer) -> None:
        self._observer = observer
        self._messages: dict[str, str] = {}
        self._lock = threading.Lock()

    def report(self, topic: str, message: str) -> None:
        """Make this the topic's problem. An empty message says that there is none."""
        with self._lock:
            before = self._messages.get(topic, "")
            self._messages[topic] = message
            if message == before:
                return
            if before:
                self._observer.solved(before)
            if message:
                _log.warning("problem with %s", topic)  # The message may quote what was typed.
                self._observer.problem(message)

    def clear(self, topic: str) -> None:
        """Withdraw the topic's problem, if it has one."""
        self.report(topic, "")

    @contextlib.contextmanager
    def catching(self, topic: str) -> Iterator[None]:
        """Report a user's error in a block as the topic's problem, and clear the topic if there is none."""
        try:
            yield
        except VoicecmdError as error:
            self.report(topic, str(error))
        else:
            self.clear(topic)
