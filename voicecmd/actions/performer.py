"""What each kind of step does."""

import os
import re
import sys
import threading
import time
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from voicecmd.actions import processes, programs
from voicecmd.actions.backends.base import DIRECTIONS, Desktop, Window
from voicecmd.actions.grid import Area
from voicecmd.actions.turns import Turns
from voicecmd.audio import files
from voicecmd.dsp.frames import RATE
from voicecmd.errors import VoicecmdError
from voicecmd.phonetics import espeak
from voicecmd.vocabulary import keys, steps
from voicecmd.vocabulary.keys import Chord
from voicecmd.vocabulary.steps import Ability

_TAP_S = 0.035  # A key or button is down this long, and then up as long: two frames of a program that polls at 60 Hz.
_STARTING_S = 10  # For a program to open its window.
_SWITCHING_S = 1  # For the focus to move.
_POLL_S = 0.02
_SCRATCHING_S = 60  # After this, the cursor may well have been moved by hand.
_CLICKS = {"double": 2, "triple": 3}
_LEAVING = {"alt", "super", "rightsuper", "print", *keys.MEDIA}  # A chord with one of these is not an edit.
_KEEP_TYPED = {"type", "scratch", "copy", "say", "play", "wait", "group", "vocabulary", "move", "scroll", "grid"}
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f]")


class Job:
    """One run of an action: its place in the queue, and the keys that it has left down."""

    def __init__(self, turns: Turns, cancelled: threading.Event, language: str) -> None:
        self._turns = turns
        self.turn = turns.take()
        self.cancelled = cancelled
        self.language = language
        self.keys_down: list[str] = []

    def pause(self, seconds: float) -> None:
        """Wait, unless the action is cancelled."""
        self.cancelled.wait(seconds)

    def rejoin(self) -> None:
        """Wait for another turn, having ended the last."""
        self.turn = self._turns.take()
        self.turn.wait()

    def until(self, condition: Callable[[], object], seconds: float) -> bool:
        """Wait for a condition, and say whether it came."""
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline or self.cancelled.wait(_POLL_S):
                return False
        return True


class Performer:
    """Does steps, and remembers what they leave behind: keys down, a drag, the grid and typed text.

    Only the job whose turn it is may call it. Each kind of `steps.KINDS` is the method of that name.
    """

    def __init__(
        self,
        connect: Callable[[], Desktop],
        on_problem: Callable[[str], None],
        on_grid: Callable[[Area | None], None],
        play: Callable[[np.ndarray], None],
        own_focus: Callable[[], bool],
    ) -> None:
        self._connect = connect
        self._on_problem = on_problem
        self._on_grid = on_grid
        self._start_playing = play
        self._own_focus = own_focus
        self._area = Area()
        self._dragging = False
        self._keys_down: list[str] = []
        self._typed: list[int] = []  # The length of each text that lies right before the cursor.
        self._typed_into = Window()
        self._typed_at = 0.0

    @property
    def _desktop(self) -> Desktop:
        return self._connect()

    def perform(self, job: Job, kind: str, values: list[Any]) -> None:
        if kind not in _KEEP_TYPED:
            self._typed.clear()
        getattr(self, f"_{kind}")(job, *values)

    def release(self, names: Iterable[str]) -> None:
        """Let up those of these keys that a `keydown` step left down."""
        held = [key for key in self._keys_down if key in names]
        self._keys_down = [key for key in self._keys_down if key not in held]
        if held:
            self._desktop.release(*held)

    def let_go(self) -> None:
        self._hide_grid()
        self.release(self._keys_down)
        if self._dragging:
            self._dragging = False
            self._desktop.button("left", down=False)

    def _refuse_own_window(self, chords: Iterable[Chord] = ((),)) -> None:
        edits = any(_LEAVING.isdisjoint(chord) for chord in chords)
        if edits and self._own_focus():
            raise VoicecmdError("not sent, because voicecmd's own window has the focus; switch to another program")

    def _type(self, _job: Job, text: str) -> None:
        self._refuse_own_window()
        text = unicodedata.normalize("NFC", text.replace("\r\n", "\n"))
        window = self._desktop.focus()
        earlier = self._typed if self._can_scratch() else []
        self._typed = []
        self._desktop.type(text)
        if not _CONTROL_CHARACTER.search(text):  # Enter or Tab may have sent the text, or left its field.
            self._typed = [*earlier, len(text)]
            self._typed_into = window
            self._typed_at = time.monotonic()

    def _can_scratch(self) -> bool:
        recent = time.monotonic() - self._typed_at < _SCRATCHING_S
        return bool(self._typed) and recent and self._desktop.focus() == self._typed_into

    def _scratch(self, _job: Job, texts: int) -> None:
        self._refuse_own_window()
        if not self._can_scratch():
            raise VoicecmdError("there is nothing to take back: only text that was just typed can be")
        kept = max(0, len(self._typed) - texts)
        length = sum(self._typed[kept:])
        del self._typed[kept:]
        self._desktop.type("\b" * length)

    def _keys(self, job: Job, chords: list[Chord]) -> None:
        self._refuse_own_window(chords)
        for chord in chords:
            if job.cancelled.is_set():
                return
            self._desktop.press(*chord)
            time.sleep(_TAP_S)
            self._desktop.release(*chord)
            time.sleep(_TAP_S)

    def _hold(self, job: Job, chords: list[Chord], seconds: float) -> None:
        """Later commands go ahead during a hold. The rest of its own action waits for it."""
        self._refuse_own_window(chords)
        for chord in chords:
            if job.cancelled.is_set():
                return
            self._desktop.press(*chord)
            job.turn.end()
            try:
                job.pause(max(seconds, _TAP_S))
                self._desktop.release(*chord)
                time.sleep(_TAP_S)
            finally:
                job.rejoin()

    def _keydown(self, job: Job, chords: list[Chord]) -> None:
        self._refuse_own_window(chords)
        for chord in chords:
            fresh = [key for key in chord if key not in self._keys_down]
            self._desktop.press(*fresh)
            self._keys_down += fresh
            job.keys_down += fresh
        time.sleep(_TAP_S)

    def _keyup(self, _job: Job, chords: list[Chord] | None) -> None:
        self.release(self._keys_down if chords is None else [key for chord in chords for key in chord])
        time.sleep(_TAP_S)

    def _copy(self, _job: Job, text: str) -> None:
        self._desktop.copy(text)

    def _open(self, _job: Job, address: str) -> None:
        processes.open_address(address, self._on_problem)

    def _run(self, _job: Job, *command: str) -> None:
        processes.start(command, self._on_problem)

    def _launch(self, job: Job, name: str) -> None:
        """Start a program, and hold later commands back until its window has the keyboard."""
        program = programs.find(name)
        if not program:
            self._bring_forward(job, name, programs.windows_of(name, None, self._desktop))
            return
        focused = self._desktop.focus()
        known = set(self._desktop.windows())
        if sys.platform == "win32":
            os.startfile(program.command[0])
        else:
            processes.start(program.command, self._on_problem, program.folder)
        if Ability.FOCUS in self._desktop.limits():
            return

        def opened() -> list[Window]:
            return [window for window in programs.windows_of(name, program, self._desktop) if window not in known]

        was_focused = focused in programs.windows_of(name, program, self._desktop)  # It may open no other window.
        patience_s = _SWITCHING_S if was_focused else _STARTING_S
        job.until(lambda: opened() or self._desktop.focus() not in (focused, Window()), patience_s)
        if windows := opened():
            self._bring_forward(job, name, windows)

    def _switch(self, job: Job, name: str) -> None:
        """Go to a program's window: the next one if we are in one already. With none, start the program."""
        self._desktop.require(Ability.FOCUS)
        windows = programs.windows_of(name, programs.find(name), self._desktop)
        if not windows:
            self._launch(job, name)
        elif self._desktop.focus() in windows:
            self._bring_forward(job, name, windows[-1:])
        else:
            self._bring_forward(job, name, windows)

    def _bring_forward(self, job: Job, name: str, windows: list[Window]) -> None:
        if not windows:
            raise VoicecmdError(f"no program named {name!r} is installed or running")
        self._desktop.activate(windows[0])
        job.until(lambda: self._desktop.focus() == windows[0], _SWITCHING_S)

    def _window(self, _job: Job, change: str) -> None:
        self._desktop.arrange(change)

    def _hide_grid(self) -> None:
        self._area = Area()
        self._on_grid(None)

    def _grid(self, _job: Job, cells: str) -> None:
        if cells == "hide":
            self._hide_grid()
            return
        if cells == "show":
            self._area = Area()
        else:
            for cell in cells:
                self._area = self._area.cell(int(cell))
            self._desktop.point(*self._area.centre)
        self._on_grid(self._area)

    def _move(self, _job: Job, direction: str, pixels: int) -> None:
        x, y = DIRECTIONS[direction]
        self._desktop.move(x * pixels, y * pixels)

    def _button(self, name: str, *, down: bool) -> None:
        self._desktop.button(name, down=down)
        time.sleep(_TAP_S)

    def _click(self, _job: Job, which: str) -> None:
        self._hide_grid()
        name = "left" if which in _CLICKS else which
        for _ in range(_CLICKS.get(which, 1)):
            self._button(name, down=True)
            self._button(name, down=False)

    def _drag(self, _job: Job, edge: str) -> None:
        self._hide_grid()
        if self._dragging != (edge == "start"):
            self._button("left", down=edge == "start")
            self._dragging = edge == "start"

    def _scroll(self, _job: Job, direction: str, notches: int) -> None:
        self._desktop.scroll(direction, notches)

    def _sound(self, job: Job, samples: np.ndarray) -> None:
        """Play to the end, letting later commands go ahead."""
        self._start_playing(samples)
        job.turn.end()
        job.pause(len(samples) / RATE)
        job.rejoin()

    def _say(self, job: Job, text: str) -> None:
        if text.strip():
            self._sound(job, espeak.synthesise(text, job.language))

    def _play(self, job: Job, path: str) -> None:
        self._sound(job, files.read(Path(path).expanduser(), steps.LONGEST_S))

    def _group(self, _job: Job, _name: str) -> None:
        """The session switches groups, before the next utterance can begin."""

    def _vocabulary(self, _job: Job, _state: str, _name: str) -> None:
        """The session switches vocabularies too."""

    def _wait(self, job: Job, seconds: float) -> None:
        job.pause(seconds)
