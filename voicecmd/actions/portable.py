"""Windows and macOS, through pynput. On Windows, keys go as scan codes, which games need, through PyDirectInput."""

import contextlib
import ctypes
import sys
from collections.abc import Callable, Iterator
from typing import Any

from pynput import keyboard, mouse

from voicecmd.actions.keys import TALK_BUTTONS, Chord
from voicecmd.errors import VoicecmdError

_KEYS = {
    "super": "cmd",
    "escape": "esc",
    "pageup": "page_up",
    "pagedown": "page_down",
    "print": "print_screen",
    "capslock": "caps_lock",
    "scrolllock": "scroll_lock",
    "rightctrl": "ctrl_r",
    "rightshift": "shift_r",
    "volumeup": "media_volume_up",
    "volumedown": "media_volume_down",
    "mute": "media_volume_mute",
    "play": "media_play_pause",
    "nexttrack": "media_next",
    "previoustrack": "media_previous",
}
_SCANNED = {"rightctrl": "ctrlright", "rightshift": "shiftright"}
_BUTTONS = dict(zip(TALK_BUTTONS, ("middle", "right", "x1", "x2"), strict=True))
_WHEEL = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


def _key(name: str) -> Any:
    try:
        return keyboard.KeyCode.from_char(name) if len(name) == 1 else keyboard.Key[_KEYS.get(name, name)]
    except KeyError:
        raise VoicecmdError(f"This system has no key {name}.") from None


class Portable:
    def __init__(self) -> None:
        self._keyboard, self._mouse = keyboard.Controller(), mouse.Controller()

    def type(self, text: str) -> None:
        self._keyboard.type(text)

    def _touch(self, name: str, down: bool) -> None:
        if sys.platform == "win32":
            import pydirectinput

            pydirectinput.FAILSAFE = False  # Or a pointer in a corner would keep a key from being released.
            if (scanned := _SCANNED.get(name, name)) in pydirectinput.KEYBOARD_MAPPING:
                (pydirectinput.keyDown if down else pydirectinput.keyUp)(scanned, _pause=False, auto_shift=True)
                return
        self._keyboard.touch(_key(name), down)

    @contextlib.contextmanager
    def holding(self, chord: Chord) -> Iterator[None]:
        with contextlib.ExitStack() as releases:
            for name in chord:
                self._touch(name, True)
                releases.callback(self._touch, name, False)
            yield

    def point(self, x: float, y: float) -> None:
        if sys.platform == "win32":
            width, height = map(ctypes.windll.user32.GetSystemMetrics, (0, 1))
        else:
            import Quartz

            width, height = Quartz.CGDisplayBounds(Quartz.CGMainDisplayID()).size
        self._mouse.position = round(x * width), round(y * height)

    def button(self, name: str, *, down: bool) -> None:
        (self._mouse.press if down else self._mouse.release)(mouse.Button[name])

    def scroll(self, direction: str, notches: int) -> None:
        self._mouse.scroll(*(notches * share for share in _WHEEL[direction]))

    def focused(self) -> str:
        if sys.platform == "win32":
            import psutil

            process, windows = ctypes.c_ulong(), ctypes.windll.user32
            windows.GetWindowThreadProcessId(windows.GetForegroundWindow(), ctypes.byref(process))
            with contextlib.suppress(psutil.Error):
                return psutil.Process(process.value).name()
            return ""
        import AppKit

        return str(AppKit.NSWorkspace.sharedWorkspace().activeApplication()["NSApplicationName"])

    def watch(self, key: str, on_change: Callable[[bool], None]) -> Callable[[], None]:
        def clicked(_x: int, _y: int, button: Any, down: bool) -> None:
            if button.name == _BUTTONS[key]:
                on_change(down)

        def reporter(down: bool) -> Callable[[Any], None]:
            return lambda seen: on_change(down) if wanted in (seen, listener.canonical(seen)) else None

        if key in _BUTTONS:
            listener = mouse.Listener(on_click=clicked)
        else:
            wanted, listener = _key(key), keyboard.Listener(reporter(True), reporter(False))
        listener.start()
        return listener.stop

    def close(self) -> None:
        """Nothing stays open."""
