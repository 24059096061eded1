"""Sway and its kin: a virtual keyboard, a virtual pointer, and the list of windows that task bars use."""

import contextlib
import functools
import tempfile
import time
from collections.abc import Callable

from voicecmd.actions.backends import linux_clipboard, linux_keys, wayland
from voicecmd.actions.backends.base import DIRECTIONS, OWN_NAME, Desktop, Window
from voicecmd.actions.backends.portal_shortcut import Shortcut
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary.steps import Ability

KEYBOARDS = "zwp_virtual_keyboard_manager_v1"
_POINTERS = "zwlr_virtual_pointer_manager_v1"
_TOPLEVELS = "zwlr_foreign_toplevel_manager_v1"

# The opcodes of the three protocols' requests and events.
_CREATE = 0
_KEYBOARD = {"keymap": 0, "key": 1, "modifiers": 2}
_POINTER = {"motion": 0, "motion_absolute": 1, "button": 2, "frame": 4, "axis_source": 5, "axis_discrete": 7}
_TOPLEVEL = {"maximize": 0, "restore": 1, "minimize": 2, "activate": 4, "close": 5, "destroy": 7}
_NEW_TOPLEVEL = 0
_APP_ID = 1
_STATE = 4
_CLOSED = 6

_ACTIVATED = 2
_XKB_TEXT = 1
_FIXED = 256  # A fixed-point number's 1.
_WHEEL = 0
_NOTCH = 15
_EXTENT = 1 << 16
_NUM_LOCK = 0x10
_MASKS = {
    linux_keys.NAMED[side + name][1]: mask
    for name, mask in {"shift": 0x1, "ctrl": 0x4, "alt": 0x8, "super": 0x40}.items()
    for side in ("", "right")
}
_EXTRA_CODE = 86  # The key that a US keyboard lacks, beside the left Shift.
_KEYMAP = """xkb_keymap {{
    xkb_keycodes {{ include "evdev" {names} }};
    xkb_types {{ include "complete" }};
    xkb_compat {{ include "complete" }};
    xkb_symbols {{ include "pc+us+inet(evdev)" {symbols} }};
}};\0"""


def _milliseconds() -> int:
    return round(time.monotonic() * 1000)


def _keymap(extra: dict[str, int]) -> bytes:
    """Return a US keymap in which some evdev codes make other characters."""
    names = [f"override <V{code}> = {code + linux_keys.X_OFFSET};" for code in extra.values()]
    symbols = [f"key <V{code}> {{ [ {linux_keys.keysym(key):#x} ] }};" for key, code in extra.items()]
    return _KEYMAP.format(names=" ".join(names), symbols=" ".join(symbols)).encode()


class Wlroots(Desktop):
    """The virtual keyboard has a layout and modifiers of its own, so the user's have no effect on it."""

    def __init__(self, connection: wayland.Connection) -> None:
        super().__init__()
        self._connection = connection
        self._seat = connection.bind("wl_seat")
        self._keyboard = connection.create(connection.bind(KEYBOARDS), _CREATE, self._seat)
        self._extra: dict[str, int] | None = None
        self._modifiers: set[int] = set()
        self._load({})
        if _POINTERS in connection.globals:
            self._pointer = connection.create(connection.bind(_POINTERS), _CREATE, self._seat)
        self._programs: dict[int, str] = {}  # By window, the latest used last.
        self._active = 0
        if _TOPLEVELS in connection.globals:
            connection.bind(_TOPLEVELS, self._on_toplevels)
        connection.sync()
        self._shortcut = Shortcut()

    def limits(self) -> dict[Ability, str]:
        protocols = {Ability.POINTER: _POINTERS, Ability.FOCUS: _TOPLEVELS, Ability.WINDOWS: _TOPLEVELS}
        lacking = {
            ability: f"This compositor does not offer {protocol}."
            for ability, protocol in protocols.items()
            if protocol not in self._connection.globals
        }
        return lacking | linux_clipboard.WAYLAND.limits() | self._shortcut.limits()

    def _require(self, protocol: str) -> None:
        if protocol not in self._connection.globals:
            raise VoicecmdError(f"This compositor does not offer {protocol}.")

    def _load(self, extra: dict[str, int]) -> None:
        if extra == self._extra:
            return
        self._extra = extra
        with tempfile.TemporaryFile(buffering=0) as file:
            size = file.write(_keymap(extra))
            self._connection.send(self._keyboard, _KEYBOARD["keymap"], _XKB_TEXT, size, files=(file.fileno(),))
        self._send_modifiers()

    def _send_modifiers(self) -> None:
        depressed = sum({_MASKS[code] for code in self._modifiers})
        self._connection.send(self._keyboard, _KEYBOARD["modifiers"], depressed, 0, _NUM_LOCK, 0)

    def _send_key(self, code: int, *, down: bool) -> None:
        self._connection.send(self._keyboard, _KEYBOARD["key"], _milliseconds(), code, int(down))
        if code in _MASKS:
            self._modifiers = self._modifiers | {code} if down else self._modifiers - {code}
            self._send_modifiers()
        self._connection.sync()

    def _codes(self, key: str, *, shortcut: bool) -> list[int]:
        if codes := linux_keys.us_codes(key):
            return codes
        self._load({key: _EXTRA_CODE})
        return [_EXTRA_CODE]

    def _type(self, text: str) -> None:
        """Characters go on printing keys only: some programs act on a key's place, and would see Escape or Enter."""
        keys = {character: linux_keys.name_of(character) for character in text}
        if all(map(linux_keys.us_codes, keys.values())):
            placed = set()
        else:
            placed = {character for character, key in keys.items() if key not in linux_keys.NAMED}
        for batch in linux_keys.batches(text, placed, len(linux_keys.PRINTING_CODES)):
            extra = dict(zip(sorted(placed.intersection(batch)), linux_keys.PRINTING_CODES, strict=False))
            self._load(extra)
            for character in batch:
                self._tap([extra[character]] if character in extra else linux_keys.us_codes(keys[character]))
        self._load({})

    def copy(self, text: str) -> None:
        linux_clipboard.WAYLAND.write(text)

    def _send_pointer(self, request: str, *arguments: int) -> None:
        self._require(_POINTERS)
        self._connection.send(self._pointer, _POINTER[request], _milliseconds(), *arguments)
        if request == "axis_discrete":
            self._connection.send(self._pointer, _POINTER["axis_source"], _WHEEL)
        self._connection.send(self._pointer, _POINTER["frame"])
        self._connection.sync()

    def point(self, x: float, y: float) -> None:
        self._send_pointer("motion_absolute", round(x * _EXTENT), round(y * _EXTENT), _EXTENT, _EXTENT)

    def move(self, x_pixels: int, y_pixels: int) -> None:
        self._send_pointer("motion", x_pixels * _FIXED, y_pixels * _FIXED)

    def button(self, name: str, *, down: bool) -> None:
        self._send_pointer("button", linux_keys.BUTTON_CODES[name], int(down))

    def scroll(self, direction: str, notches: int) -> None:
        x, y = DIRECTIONS[direction]
        axis = 0 if y else 1
        sign = x + y
        for _ in range(notches):
            self._send_pointer("axis_discrete", axis, sign * _NOTCH * _FIXED, sign)

    def _on_toplevels(self, opcode: int, arguments: wayland.Arguments) -> None:
        if opcode == _NEW_TOPLEVEL:
            window = arguments.word()
            self._programs[window] = ""
            self._connection.handlers[window] = functools.partial(self._on_toplevel, window)

    def _on_toplevel(self, window: int, opcode: int, arguments: wayland.Arguments) -> None:
        if opcode == _APP_ID:
            self._programs[window] = arguments.text()
        elif opcode == _STATE and _ACTIVATED in arguments.words():
            self._programs[window] = self._programs.pop(window)
            self._active = window
        elif opcode in (_STATE, _CLOSED) and self._active == window:
            self._active = 0
        if opcode == _CLOSED:
            del self._programs[window]
            del self._connection.handlers[window]
            self._connection.send(window, _TOPLEVEL["destroy"])

    def focus(self) -> Window:
        return next((window for window in self.windows() if window.window == self._active), Window())

    def windows(self) -> list[Window]:
        programs = self._programs.copy()
        return [Window(program, window, program == OWN_NAME) for window, program in reversed(programs.items())]

    def activate(self, window: Window) -> None:
        self._connection.send(window.window, _TOPLEVEL["activate"], self._seat)
        self._connection.sync()

    def arrange(self, change: str) -> None:
        self._require(_TOPLEVELS)
        if not self._active:
            raise VoicecmdError("No window has the focus.")
        self._connection.send(self._active, _TOPLEVEL[change])
        self._connection.sync()

    def watch(self, key: str, on_change: Callable[[bool], None]) -> Callable[[], None]:
        return self._shortcut.watch(key, on_change)

    def close(self) -> None:
        with contextlib.suppress(VoicecmdError):  # The compositor may have gone first.
            super().close()
        self._shortcut.close()
        self._connection.close()
