"""Windows, through SendInput. A key goes with its virtual key, for shortcuts, and its scan code, for games."""

import contextlib
import ctypes
import os
import re
import struct
import sys
import time
from collections.abc import Callable, Collection, Iterator
from ctypes import wintypes
from pathlib import Path
from typing import Any

import pyperclip

from voicecmd.actions.backends import windows_keys
from voicecmd.actions.backends.base import CONTROL_CHARACTERS, DIRECTIONS, Desktop, Window
from voicecmd.errors import VoicecmdError

assert sys.platform == "win32"

_MOUSE = 0
_KEYBOARD = 1
_EXTENDED_KEY = 0x1
_KEY_UP = 0x2
_UNICODE = 0x4
_TO_SCAN_CODE = 0
_IS_DOWN = 0x8000
_UNASSIGNED_KEY = 0xE8
_MOVE = 0x1
_ABSOLUTE_ON_ALL_SCREENS = 0x8000 | 0x4000
_EXTENT = 65535
_BUTTONS = {"left": (0x2, 0x4), "right": (0x8, 0x10), "middle": (0x20, 0x40)}  # Down, and up.
_WHEEL = 0x800
_SIDE_WHEEL = 0x1000
_NOTCH = 120
_SYSTEM_COMMAND = 0x112
_COMMANDS = {"minimize": 0xF020, "maximize": 0xF030, "close": 0xF060, "restore": 0xF120}
_RESTORE = 9
_OWNER = 4
_EXTENDED_STYLE = -20
_TOOL_WINDOW = 0x80
_CLOAKED = 14
_QUERY_LIMITED = 0x1000
_LONGEST_PATH = 32768
_SURROGATE_PAIR = re.compile("([\U00010000-\U0010ffff])")
_CATCHING_UP_S = 0.1
_TALK_BUTTONS = {"mouse2": "middle", "mouse3": "right", "mouse4": "x1", "mouse5": "x2"}
_KEY_DOWN_MESSAGES = (0x100, 0x104)
_MARK = 0x766F6963  # On our own events, so that they are not taken for the talk key.


class _MouseInput(ctypes.Structure):
    _fields_ = (
        ("x", wintypes.LONG),
        ("y", wintypes.LONG),
        ("amount", wintypes.LONG),
        ("flags", wintypes.DWORD),
        ("time", wintypes.DWORD),
        ("mark", ctypes.c_size_t),
    )


class _KeyInput(ctypes.Structure):
    _fields_ = (
        ("key", wintypes.WORD),
        ("scan", wintypes.WORD),
        ("flags", wintypes.DWORD),
        ("time", wintypes.DWORD),
        ("mark", ctypes.c_size_t),
    )


class _Event(ctypes.Union):
    _fields_ = (("mouse", _MouseInput), ("key", _KeyInput))


class _Input(ctypes.Structure):
    _fields_ = (("kind", wintypes.DWORD), ("event", _Event))


_Visitor = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
_user = ctypes.WinDLL("user32", use_last_error=True)  # Our own copy: pynput declares other types on the shared one.
_user.GetForegroundWindow.restype = wintypes.HWND
_user.GetKeyboardLayout.restype = wintypes.HKL
_user.VkKeyScanExW.argtypes = (wintypes.WCHAR, wintypes.HKL)
_user.VkKeyScanExW.restype = wintypes.SHORT
_user.MapVirtualKeyExW.argtypes = (wintypes.UINT, wintypes.UINT, wintypes.HKL)
_kernel = ctypes.WinDLL("kernel32")
_kernel.OpenProcess.restype = wintypes.HANDLE


def _send(inputs: list[_Input]) -> None:
    array = (_Input * len(inputs))(*inputs)
    if _user.SendInput(len(inputs), array, ctypes.sizeof(_Input)) != len(inputs):
        raise VoicecmdError("Windows blocked the input: the screen is locked, or the program runs as administrator.")


def _key_input(key: int, scan: int, flags: int) -> _Input:
    return _Input(_KEYBOARD, _Event(key=_KeyInput(key, scan, flags, mark=_MARK)))


def _send_mouse(flags: int, x: int = 0, y: int = 0, amount: int = 0) -> None:
    _send([_Input(_MOUSE, _Event(mouse=_MouseInput(x, y, amount, flags, mark=_MARK)))])


def _layout() -> int:
    """Return the keyboard layout of the program in front, which need not be ours."""
    thread = _user.GetWindowThreadProcessId(wintypes.HWND(_user.GetForegroundWindow()), None)
    return int(_user.GetKeyboardLayout(thread) or 0)


def _program_of(process: int) -> str:
    """Return the name of a process's file, or nothing if it has gone or is protected."""
    handle = wintypes.HANDLE(_kernel.OpenProcess(_QUERY_LIMITED, False, process))
    if not handle:
        return ""
    path = ctypes.create_unicode_buffer(_LONGEST_PATH)
    _kernel.QueryFullProcessImageNameW(handle, 0, path, ctypes.byref(wintypes.DWORD(len(path))))
    _kernel.CloseHandle(handle)
    return Path(path.value).name


def _describe(handle: int) -> Window:
    process = wintypes.DWORD()
    _user.GetWindowThreadProcessId(wintypes.HWND(handle), ctypes.byref(process))
    return Window(_program_of(process.value), handle, process.value == os.getpid())


def _in_task_bar(handle: int) -> bool:
    window = wintypes.HWND(handle)
    cloaked = wintypes.DWORD()  # Such as a suspended app, which counts as visible.
    ctypes.windll.dwmapi.DwmGetWindowAttribute(window, _CLOAKED, ctypes.byref(cloaked), ctypes.sizeof(cloaked))
    secondary = _user.GetWindow(window, _OWNER) or _user.GetWindowLongW(window, _EXTENDED_STYLE) & _TOOL_WINDOW
    shown = _user.IsWindowVisible(window) and _user.GetWindowTextLengthW(window)
    return bool(shown and not secondary and not cloaked.value)


class Windows(Desktop):
    def __init__(self) -> None:
        super().__init__()
        self._batch: list[_Input] | None = None

    def _emit(self, event: _Input) -> None:
        if self._batch is None:
            _send([event])
        else:
            self._batch.append(event)

    def _codes(self, key: str, *, shortcut: bool) -> list[int]:
        if key in windows_keys.NAMED:
            return [windows_keys.NAMED[key]]
        found = _user.VkKeyScanExW(key, _layout()) if ord(key) <= 0xFFFF else -1
        if found >= 0:
            shifts, code = divmod(found, 0x100)
            needed = [name for bit, name in ((1, "shift"), (2, "ctrl"), (4, "alt")) if shifts & bit]
            return [*(windows_keys.NAMED[name] for name in needed), code]
        if key.isascii() and key.isalnum():  # A layout in another script keeps the Latin virtual keys.
            return [ord(key.upper())]
        if key in windows_keys.US_SIGNS:
            return [windows_keys.US_SIGNS[key]]
        raise VoicecmdError(f"The keyboard has no key {key}.")

    def _send_key(self, code: int, *, down: bool) -> None:
        extended, key = divmod(code, windows_keys.EXTENDED)
        flags = (_EXTENDED_KEY if extended else 0) | (0 if down else _KEY_UP)
        self._emit(_key_input(key, _user.MapVirtualKeyExW(key, _TO_SCAN_CODE, _layout()), flags))

    def _modifiers_down(self) -> set[int]:
        return {
            code for code in windows_keys.MODIFIERS if _user.GetAsyncKeyState(code % windows_keys.EXTENDED) & _IS_DOWN
        }

    @contextlib.contextmanager
    def _lifted(self, codes: Collection[int]) -> Iterator[None]:
        """Send all as one batch, which Windows keeps the user's own keys out of."""
        blank = [_UNASSIGNED_KEY] if codes else []  # Tapped so that Alt or Win is not pressed alone, for a menu.
        self._batch = []
        try:
            self._tap(blank)
            with super()._lifted(codes):
                yield
            self._tap(blank)
            _send(self._batch)
        finally:
            self._batch = None

    def type(self, text: str) -> None:
        """Qt's programs let a surrogate pair, such as an emoji, overtake the keys before it, so those go first."""
        for index, piece in enumerate(filter(None, _SURROGATE_PAIR.split(text))):
            if index:
                time.sleep(_CATCHING_UP_S)
            super().type(piece)

    def _type(self, text: str) -> None:
        for character in text:
            if character in CONTROL_CHARACTERS:
                self._tap([windows_keys.NAMED[CONTROL_CHARACTERS[character]]])
                continue
            for (unit,) in struct.iter_unpack("<H", character.encode("utf-16-le")):
                self._emit(_key_input(0, unit, _UNICODE))
                self._emit(_key_input(0, unit, _UNICODE | _KEY_UP))

    def copy(self, text: str) -> None:
        pyperclip.copy(text)

    def point(self, x: float, y: float) -> None:
        _send_mouse(_MOVE | _ABSOLUTE_ON_ALL_SCREENS, round(x * _EXTENT), round(y * _EXTENT))

    def move(self, x_pixels: int, y_pixels: int) -> None:
        place = wintypes.POINT()  # A relative event would be accelerated.
        _user.GetCursorPos(ctypes.byref(place))
        _user.SetCursorPos(place.x + x_pixels, place.y + y_pixels)

    def button(self, name: str, *, down: bool) -> None:
        pressing, releasing = _BUTTONS[name]
        _send_mouse(pressing if down else releasing)

    def scroll(self, direction: str, notches: int) -> None:
        x, y = DIRECTIONS[direction]
        for _ in range(notches):
            _send_mouse(_WHEEL if y else _SIDE_WHEEL, amount=(x - y) * _NOTCH)

    def focus(self) -> Window:
        handle = _user.GetForegroundWindow()
        return _describe(handle) if handle else Window()

    def windows(self) -> list[Window]:
        handles = []

        def visit(handle: int, _parameter: int) -> bool:
            handles.append(handle)
            return True

        _user.EnumWindows(_Visitor(visit), 0)
        return [_describe(handle) for handle in handles if _in_task_bar(handle)]

    def activate(self, window: Window) -> None:
        handle = wintypes.HWND(window.window)
        if _user.IsIconic(handle):
            _user.ShowWindowAsync(handle, _RESTORE)
        with self._keyboard_lock:
            self._tap([_UNASSIGNED_KEY])  # Only the source of the last input may move the focus.
        _user.SetForegroundWindow(handle)

    def arrange(self, change: str) -> None:
        if not (handle := _user.GetForegroundWindow()):
            raise VoicecmdError("No window has the focus.")
        _user.PostMessageW(wintypes.HWND(handle), _SYSTEM_COMMAND, _COMMANDS[change], 0)

    def _key_listener(self, key: str, on_change: Callable[[bool], None]) -> Any:
        from pynput import keyboard

        code = int(key.removeprefix("code")) if key.startswith("code") else self._codes(key, shortcut=False)[-1]

        def notice(message: int, event: Any) -> bool:
            if event.vkCode == code % windows_keys.EXTENDED and event.dwExtraInfo != _MARK:
                on_change(message in _KEY_DOWN_MESSAGES)
            return False  # pynput need not translate it. Other programs still get it.

        return keyboard.Listener(win32_event_filter=notice)

    @staticmethod
    def _button_listener(key: str, on_change: Callable[[bool], None]) -> Any:
        from pynput import mouse

        if key not in _TALK_BUTTONS:
            raise VoicecmdError(f"Windows reports no button {key}.")

        def notice(_x: int, _y: int, button: Any, down: bool) -> None:
            if button.name == _TALK_BUTTONS[key]:
                on_change(down)

        return mouse.Listener(on_click=notice)

    def watch(self, key: str, on_change: Callable[[bool], None]) -> Callable[[], None]:
        make = self._button_listener if key.startswith("mouse") else self._key_listener
        listener = make(key, on_change)
        listener.start()
        listener.wait()
        return listener.stop
