"""X11, through the XTEST and RECORD extensions."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from Xlib import XK, X, error
from Xlib.display import Display
from Xlib.ext import record

from voicecmd.actions.keys import NAMED, TALK_BUTTONS, Chord
from voicecmd.errors import VoicecmdError

_BUTTONS = {"left": 1, "middle": 2, "right": 3}
_WHEEL = {"up": 4, "down": 5, "left": 6, "right": 7}
# When no Latin layout is loaded, a game's keys go by their place.
_PLACES = {
    k: [first + at]
    for first, row in ((24, "qwertyuiop[]"), (38, "asdfghjkl;'`"), (52, "zxcvbnm,./"))
    for at, k in enumerate(row)
}
_LATER_LAYOUT = 0x6000  # In the modifier mask.
_SETTLE_S = 0.25  # For programs to read a borrowed key before it changes meaning.
_EVENT_BYTES = 32


def _keysym(name: str) -> int:
    name = {"\n": "enter", "\t": "tab"}.get(name, name)
    if name in NAMED:
        return int(XK.string_to_keysym(NAMED[name].replace("XF86", "XF86_")))
    return ord(name) if ord(name) < 256 else 0x1000000 + ord(name)


class X11:
    def __init__(self) -> None:
        XK.load_keysym_group("xf86")
        try:
            self._display = Display()
        except error.DisplayError as problem:
            raise VoicecmdError(f"Cannot reach the X server: {problem}.") from None
        self._root = self._display.screen().root

    def _keymap(self) -> dict[int, list[int]]:
        """Return each keycode's keysyms now: layouts change while we run."""
        while self._display.pending_events():
            self._display.next_event()
        first, last = self._display.display.info.min_keycode, self._display.display.info.max_keycode
        return dict(enumerate(map(list, self._display.get_keyboard_mapping(first, last - first + 1)), first))

    def _send(self, kind: int, detail: int = 0, **place: int) -> None:
        self._display.xtest_fake_input(kind, detail, **place)
        self._display.sync()

    @contextlib.contextmanager
    def _down(self, codes: list[int]) -> Iterator[None]:
        with contextlib.ExitStack() as releases:
            for code in codes:
                self._send(X.KeyPress, code)
                releases.callback(self._send, X.KeyRelease, code)
            yield

    @staticmethod
    def _codes(name: str, keymap: dict[int, list[int]]) -> list[int]:
        """Return the keys that make a character or named key, Shift first where it is needed."""
        keysym = _keysym(name)
        for level in (0, 1, 2, 3):
            for code, keysyms in keymap.items():
                if keysyms[level : level + 1] == [keysym]:
                    return (X11._codes("shift", keymap) if level % 2 else []) + [code]
        return []

    @staticmethod
    def _spare(keymap: dict[int, list[int]]) -> list[int]:
        if not (spare := [code for code, keysyms in keymap.items() if not any(keysyms) and code > 8]):
            raise VoicecmdError("The keyboard has no unused key to stand in for one that it lacks.")
        return spare

    @contextlib.contextmanager
    def _borrowing(self, codes: dict[str, int]) -> Iterator[None]:
        """Give unused keycodes the meanings of keys that the layout lacks, for a while."""
        try:
            for name, code in codes.items():
                self._display.change_keyboard_mapping(code, [[_keysym(name)] * 2])
            yield
        finally:
            time.sleep(_SETTLE_S if codes else 0)
            for code in codes.values():
                self._display.change_keyboard_mapping(code, [[X.NoSymbol] * 2])
            self._display.sync()

    @contextlib.contextmanager
    def holding(self, chord: Chord) -> Iterator[None]:
        keymap, shortcut = self._keymap(), not {"ctrl", "alt", "super"}.isdisjoint(chord)
        codes = {name: self._codes(name, keymap) or ([] if shortcut else _PLACES.get(name, [])) for name in chord}
        missing = [name for name in chord if not codes[name]]
        borrowed = dict(zip(missing, self._spare(keymap), strict=False)) if missing else {}
        keys = dict.fromkeys(code for name in chord for code in codes[name] or [borrowed[name]])
        with self._borrowing(borrowed), self._down(list(keys)):
            yield

    def _tap(self, codes: list[int]) -> None:
        with self._down(codes):
            pass

    def type(self, text: str) -> None:
        keymap, mask = self._keymap(), self._root.query_pointer().mask
        layout = {code: keysyms[:2] for code, keysyms in keymap.items()}
        codes = {c: self._codes(c, layout) if c.isspace() or not mask & _LATER_LAYOUT else [] for c in set(text)}
        spare = [] if all(codes.values()) else self._spare(keymap)
        with contextlib.ExitStack() as undo:
            if mask & X.LockMask:
                self._tap(caps_lock := self._codes("capslock", keymap))
                undo.callback(self._tap, caps_lock)
            while text:  # As much at a time as the spare keys can cover.
                missing = list(dict.fromkeys(character for character in text if not codes[character]))
                end = text.index(missing[len(spare)]) if len(missing) > len(spare) else len(text)
                with self._borrowing(borrowed := dict(zip(missing, spare, strict=False))):
                    for character in text[:end]:
                        self._tap(codes[character] or [borrowed[character]])
                text = text[end:]

    def point(self, x: float, y: float) -> None:
        size = self._root.get_geometry()
        self._send(X.MotionNotify, x=round(x * size.width), y=round(y * size.height))

    def button(self, name: str, *, down: bool) -> None:
        self._send(X.ButtonPress if down else X.ButtonRelease, _BUTTONS[name])

    def scroll(self, direction: str, notches: int) -> None:
        for kind in (X.ButtonPress, X.ButtonRelease) * notches:
            self._send(kind, _WHEEL[direction])

    def focused(self) -> str:
        window = self._display.get_input_focus().focus
        with contextlib.suppress(error.BadWindow):  # It closed meanwhile.
            while not isinstance(window, int):
                if names := window.get_wm_class():
                    return " ".join(names)
                window = window.query_tree().parent
        return ""

    def watch(self, key: str, on_change: Callable[[bool], None]) -> Callable[[], None]:
        codes = [TALK_BUTTONS[key]] if key in TALK_BUTTONS else self._codes(key, self._keymap())
        if not codes:
            raise VoicecmdError(f"The keyboard has no key {key}.")
        kinds = (X.ButtonPress, X.ButtonRelease) if key in TALK_BUTTONS else (X.KeyPress, X.KeyRelease)
        nothing: dict[str, Any] = dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0))
        nothing |= {"ext_requests": (0,) * 4, "ext_replies": (0,) * 4, "client_started": False, "client_died": False}
        recorder, started = Display(), threading.Event()
        context = recorder.record_create_context(0, [record.AllClients], [nothing | {"device_events": kinds}])

        def receive(reply: Any) -> None:
            started.set()
            for at in range(0, len(reply.data) if reply.category == record.FromServer else 0, _EVENT_BYTES):
                if reply.data[at + 1] == codes[-1]:
                    on_change(reply.data[at] == kinds[0])

        def listen() -> None:
            with contextlib.suppress(error.ConnectionClosedError), contextlib.closing(recorder):
                recorder.record_enable_context(context, receive)

        def stop() -> None:
            self._display.record_disable_context(context)
            self._display.sync()

        threading.Thread(target=listen, name="talk key", daemon=True).start()
        started.wait(2)
        return stop

    def close(self) -> None:
        self._display.close()
