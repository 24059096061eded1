"""The desktop's side of listening: it runs actions, plays sounds, and knows which program has the keyboard."""

import contextlib
import dataclasses
import math
import time
from collections.abc import Callable
from concurrent.futures import Future

import numpy as np

from voicecmd.actions.desktop import Desktop
from voicecmd.actions.grid import Area
from voicecmd.actions.runner import Runner
from voicecmd.app.claim import Claim
from voicecmd.app.configuration import Configuration
from voicecmd.app.observer import Observer, Problems
from voicecmd.app.outcome import Effect, Outcome
from voicecmd.audio import portaudio
from voicecmd.dsp.frames import RATE
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import steps
from voicecmd.vocabulary.steps import Ability

_FOCUS_S = 0.25  # How long the name of the focused program is trusted.
_ECHO_S = 0.4  # For a played sound to start, and to die away.
_SECOND = "Another voicecmd acts on this desktop. Until it sleeps or quits, this one only shows what it hears."


class Actor:
    """Carries outcomes out.

    Args:
        own_focus: says whether voicecmd's own window has the keyboard, where the caller knows.

    Attributes:
        grid: whether the pointer's grid is showing.
    """

    def __init__(self, observer: Observer, problems: Problems, own_focus: Callable[[], bool] | None = None) -> None:
        self._observer = observer
        self._problems = problems
        self.runner = Runner(self._report, self._on_grid, play=self.play, own_focus=own_focus)
        self.grid = False
        self._claim = Claim()
        self._last: Future[bool] | None = None
        self._deaf_until = 0.0
        self._focus = ""
        self._focus_time = -math.inf

    def _report(self, message: str) -> None:
        self._problems.clear("action")  # The same failure again is news.
        self._problems.report("action", message)

    def _on_grid(self, area: Area | None) -> None:
        self.grid = area is not None
        self._observer.grid(area)

    @property
    def desktop(self) -> Desktop | None:
        """The connection to the desktop, if there is one."""
        with contextlib.suppress(VoicecmdError):
            return self.runner.desktop
        return None

    def focused(self) -> str:
        """Return the name of the program that has the keyboard, or nothing if it is not known."""
        now = time.monotonic()
        if now - self._focus_time > _FOCUS_S:
            self._focus_time = now
            self._focus = ""
            with contextlib.suppress(VoicecmdError):
                self._focus = self.runner.desktop.focus().program
        return self._focus

    def claim(self) -> bool:
        """Try to become the one voicecmd that acts here, and say whether this is it."""
        held = self._claim.take()
        self._problems.report("claim", "" if held else _SECOND)
        return held

    def stand_down(self) -> None:
        """Stop what is running, and let another voicecmd act."""
        self.runner.cancel()
        self._claim.release()
        self._problems.clear("claim")

    def act(self, outcome: Outcome) -> Outcome:
        """Start an outcome's action, and return the outcome with what became of that."""
        assert outcome.command
        if not self.claim():
            return dataclasses.replace(outcome, effect=Effect.YIELDS)
        if not outcome.utterance.chained:
            self._last = None
            self._problems.clear("action")
        language = outcome.configuration.language_of(outcome.command)
        self._last = self.runner.run(outcome.action, language, after=self._last)
        self._check_switches(outcome)
        return dataclasses.replace(outcome, done=self._last)

    def _check_switches(self, outcome: Outcome) -> None:
        names = [source.name for source in outcome.configuration.sources]
        for step in outcome.action:
            if step.kind == "vocabulary" and step.arguments[1] not in names:
                self._report(f"{step}: no open vocabulary has that name. These are open: {', '.join(names)}.")

    def wait(self) -> None:
        """Return once every action that was started has ended."""
        if self._last:
            self._last.result()

    def get_ready_for(self, configuration: Configuration) -> None:
        """Ask for any consent that these vocabularies need, and report what this desktop cannot do for them."""
        needed = _needs(configuration)
        if needed & {Ability.KEYS, Ability.POINTER, Ability.WINDOWS}:
            self.runner.prepare()
        with self._problems.catching("desktop"):
            limits = self.runner.desktop.limits() if needed else {}
            if reasons := [reason for ability, reason in limits.items() if ability in needed]:
                raise VoicecmdError(" ".join(dict.fromkeys(reasons)))

    def play(self, samples: np.ndarray) -> None:
        """Start playing sound at RATE, which the microphone might pick up and which must not be obeyed."""
        self._deaf_until = time.monotonic() + len(samples) / RATE + _ECHO_S
        portaudio.play(samples)

    @property
    def is_sounding(self) -> bool:
        """Whether a sound of our own may be reaching the microphone."""
        return time.monotonic() < self._deaf_until

    def close(self) -> None:
        """Release every key and button, and the desktop."""
        self.runner.close()
        self._claim.release()


def _needs(configuration: Configuration) -> set[Ability]:
    needed: set[Ability] = set()
    for source in configuration.sources:
        vocabulary = source.vocabulary
        for action in set(map(vocabulary.action_of, vocabulary.commands)):
            needed |= steps.needs(action)
        if any(group.program for group in vocabulary.groups.values()):
            needed.add(Ability.FOCUS)
    return needed
