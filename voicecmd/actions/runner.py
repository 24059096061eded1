"""Runs actions one after another on a thread of their own, so that none can stall listening."""

import contextlib
import functools
import os
import re
import subprocess
import sys
import threading
import urllib.parse
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from voicecmd.actions import desktop, keys
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.steps import Action, Step, describe

LONGEST_S = 60
MOST_TIMES = 100
CLICKS = ("left", "right", "middle", "double")
DRAGS = ("start", "end")
DIRECTIONS = ("down", "up", "left", "right")
_TAP_S = 0.02  # Games poll the keyboard once a frame.
_SLOW_S = 5
_URL = re.compile(r"[A-Za-z][\w+.-]+:")


class Area(NamedTuple):
    """The part of the screen that the grid covers, in shares of it. Its cells count 1 to 9 from the top left."""

    x: float = 0
    y: float = 0
    size: float = 1

    def cell(self, number: int) -> "Area":
        row, column = divmod(number - 1, 3)
        return Area(self.x + column * self.size / 3, self.y + row * self.size / 3, self.size / 3)


def bind(action: Action, values: Mapping[str, str]) -> Action:
    """Fill in an action's `{names}`. A value never becomes more than a part of one argument, or of a URL's query."""
    quoted = {name: urllib.parse.quote(value, safe="") for name, value in values.items()}
    return tuple(
        Step(kind, tuple(phrases.fill(a, quoted if kind == "open" and _URL.match(a) else values) for a in arguments))
        for kind, arguments in action
    )


def _number(text: str, most: float) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= float(text) <= most:
            return float(text)
    raise VoicecmdError(f"expected a number from 0 to {most}; found {text!r}")


def _one_of(text: str, choices: Collection[str]) -> str:
    if text not in choices:
        raise VoicecmdError(f"expected one of {', '.join(choices)}; found {text!r}")
    return text


class Runner:
    """Call `run` from any thread; the callbacks come from the runner's own."""

    def __init__(
        self, on_problem: Callable[[str], None], on_grid: Callable[[Area | None], None] = lambda _: None
    ) -> None:
        self._on_problem, self._on_grid = on_problem, on_grid
        self._thread = ThreadPoolExecutor(1, "actions")
        self._cancelled = threading.Event()
        self._last: Action = ()
        self._area = Area()
        self._dragging = False

    @functools.cached_property
    def _desktop(self) -> desktop.Desktop:
        return desktop.connect()

    def run(self, action: Action) -> Future[bool]:
        """Queue a bound action. The result says whether it ran without a problem."""
        return self._thread.submit(self._guarded, action, self._cancelled)

    def cancel(self) -> None:
        """Cut short what is running, drop what is waiting, and let go of every key and button."""
        self._cancelled.set()
        self._cancelled = threading.Event()
        self._thread.submit(self._let_go)

    def close(self) -> None:
        self._cancelled.set()
        self._thread.shutdown()
        self._let_go()
        if connection := vars(self).pop("_desktop", None):
            connection.close()

    def _let_go(self) -> None:
        if self._dragging:
            self._drag("end")
        self._grid("hide")

    def _guarded(self, action: Action, cancelled: threading.Event) -> bool:
        self._interrupted = cancelled
        planned_s = LONGEST_S * any(step.kind in ("hold", "wait", "again") for step in action)
        alarm = threading.Timer(_SLOW_S + planned_s, self._on_problem, [f"{describe(action)}: this is taking long"])
        alarm.daemon = True
        alarm.start()
        try:
            self._perform(action)
        except Exception as error:  # Whatever a back end raises, listening goes on.
            self._on_problem(f"{describe(action)}: {error}")
            return False
        finally:
            alarm.cancel()
        self._last = self._last if any(step.kind == "again" for step in action) else action
        return True

    def _perform(self, action: Action) -> None:
        for kind, arguments in action:
            if not self._interrupted.is_set():
                getattr(self, f"_{kind}")(*arguments)

    def _type(self, text: str) -> None:
        self._desktop.type(text)

    def _keys(self, names: str) -> None:
        self._hold(names, str(_TAP_S))

    def _hold(self, names: str, seconds: str) -> None:
        duration_s = _number(seconds, LONGEST_S)
        for chord in keys.chords(names):
            with self._desktop.holding(chord):
                self._interrupted.wait(duration_s)

    def _wait(self, seconds: str) -> None:
        self._interrupted.wait(_number(seconds, LONGEST_S))

    def _copy(self, text: str) -> None:
        import pyperclip

        pyperclip.copy(text)

    def _open(self, target: str) -> None:
        target = target if _URL.match(target) else os.path.abspath(os.path.expanduser(target))  # noqa: PTH100, PTH111
        if sys.platform == "win32":
            os.startfile(target)
        else:
            self._run("open" if sys.platform == "darwin" else "xdg-open", target)

    def _run(self, *command: str) -> None:
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)

        def reap() -> None:
            if process.wait():
                self._on_problem(f"{command[0]} ended with status {process.returncode}")

        threading.Thread(target=reap, daemon=True).start()

    def _grid(self, cells: str) -> None:
        if cells in ("show", "hide"):
            self._area = Area()
        else:
            for cell in cells:
                self._area = self._area.cell(int(_one_of(cell, "123456789")))
            self._desktop.point(self._area.x + self._area.size / 2, self._area.y + self._area.size / 2)
        self._on_grid(None if cells == "hide" else self._area)

    def _click(self, which: str) -> None:
        self._grid("hide")
        for down in (True, False) * (1 + (_one_of(which, CLICKS) == "double")):
            self._desktop.button("left" if which == "double" else which, down=down)

    def _drag(self, edge: str) -> None:
        self._grid("hide")
        self._desktop.button("left", down=_one_of(edge, DRAGS) == "start")
        self._dragging = edge == "start"

    def _scroll(self, direction: str, notches: str = "3") -> None:
        self._desktop.scroll(_one_of(direction, DIRECTIONS), int(_number(notches, MOST_TIMES)))

    def _group(self, _name: str) -> None:
        """The session switches groups, before the next utterance can begin."""

    def _again(self, times: str) -> None:
        for _ in range(int(_number(times, MOST_TIMES))):
            self._perform(self._last)
