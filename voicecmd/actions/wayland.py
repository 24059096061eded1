"""Wayland: keys through wtype, where the compositor has virtual keyboards; the pointer and focus through Sway."""

import contextlib
import json
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from typing import Any

from voicecmd.actions.keys import MODIFIERS, NAMED, Chord
from voicecmd.errors import VoicecmdError

_BUTTONS = {"left": "button1", "middle": "button2", "right": "button3"}
_WHEEL = {"up": "button4", "down": "button5", "left": "button6", "right": "button7"}
_ELSEWHERE = "GNOME and KDE accept no virtual keyboard: choose their X11 session."


class Wayland:
    @contextlib.contextmanager
    def _wtype(self, arguments: list[str], text: str = "") -> Iterator[None]:
        """Run wtype. It waits at the argument `-` until the block ends, or this program does."""
        if not shutil.which("wtype"):
            raise VoicecmdError(f"Typing on Wayland needs the program wtype. {_ELSEWHERE}")
        pipe, environment = subprocess.PIPE, os.environ | {"LC_ALL": "C.UTF-8"}
        process = subprocess.Popen(["wtype", *arguments], stdin=pipe, stderr=pipe, env=environment, encoding="utf-8")
        try:
            yield
        finally:
            complaint = process.communicate(text)[1]
        if process.returncode:
            raise VoicecmdError(f"wtype failed: {complaint.strip()}. {_ELSEWHERE}")

    def type(self, text: str) -> None:
        with self._wtype(["-"], text):
            pass

    def holding(self, chord: Chord) -> contextlib.AbstractContextManager[None]:
        down = [
            ("-M", name.replace("super", "logo"))
            if name in MODIFIERS
            else ("-P", NAMED.get(name) or f"U{ord(name):04X}")
            for name in chord
        ]
        up = [(option.lower(), name) for option, name in reversed(down)]
        return self._wtype([word for pair in [*down, ("-",), *up] for word in pair])

    @staticmethod
    def _sway(*arguments: str) -> Any:
        if not os.environ.get("SWAYSOCK"):
            raise VoicecmdError(
                "On Wayland, the pointer can be driven only under Sway. Elsewhere choose an X11 session."
            )
        done = subprocess.run(["swaymsg", "--raw", *arguments], capture_output=True, text=True, check=False)
        if done.returncode:
            raise VoicecmdError(f"swaymsg failed: {(done.stderr or done.stdout).strip()}")
        return json.loads(done.stdout)

    def point(self, x: float, y: float) -> None:
        screen = self._sway("-t", "get_tree")["rect"]
        self._sway(f"seat - cursor set {round(x * screen['width'])} {round(y * screen['height'])}")

    def button(self, name: str, *, down: bool) -> None:
        self._sway(f"seat - cursor {'press' if down else 'release'} {_BUTTONS[name]}")

    def scroll(self, direction: str, notches: int) -> None:
        self._sway(";".join([f"seat - cursor press {_WHEEL[direction]}"] * notches))

    def focused(self) -> str:
        nodes = [self._sway("-t", "get_tree")] if os.environ.get("SWAYSOCK") else []
        for node in nodes:
            if node["focused"]:
                return str(node.get("app_id") or node.get("window_properties", {}).get("class", ""))
            nodes += node["nodes"] + node["floating_nodes"]
        return ""

    def watch(self, key: str, on_change: Callable[[bool], None]) -> Callable[[], None]:
        raise VoicecmdError(
            "Wayland shows no program the keys of others. In the compositor, bind the key's press to "
            "`pkill -USR1 -x voicecmd` and its release to `pkill -USR2 -x voicecmd`."
        )

    def close(self) -> None:
        """Nothing stays open."""
