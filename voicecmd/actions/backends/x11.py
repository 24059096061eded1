"""X11: input through the XTEST extension, and windows through the window manager's hints (EWMH)."""

import collections
import contextlib
import time
from collections.abc import Callable, Collection, Iterator

import Xlib.threaded  # noqa: F401  (It makes a connection safe to share between threads.)
from Xlib import X, error
from Xlib.display import Display

from voicecmd.actions.backends import linux_clipboard, linux_keys, x11_watch
from voicecmd.actions.backends.base import Desktop, Window
from voicecmd.actions.backends.x11_windows import WindowManager
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary.steps import Ability

_BUTTONS = {"left": 1, "middle": 2, "right": 3}
_WHEEL = {"up": 4, "down": 5, "left": 6, "right": 7}
_TALK_BUTTONS = {2: 2, 3: 3}  # X keeps 4 to 7 for the wheel, so later buttons are numbered 4 higher.
_LATER_LAYOUT = 0x6000  # In the modifier mask.
_LOCKS = {linux_keys.keysym("capslock"), linux_keys.keysym("numlock")}
_SETTLE_S = 0.25  # For programs to read a borrowed key before it changes meaning.

Keymap = dict[int, list[int]]  # Each keycode's keysyms: plain and shifted in the first layout, then in the second.


def _find(key: str, keymap: Keymap, levels: int) -> list[int]:
    """Return the keycodes that make a key within the first levels of a keymap, Shift's first; or none."""
    if key in linux_keys.BY_PLACE:
        return _by_place(key)
    keysym = linux_keys.keysym(key)
    for level in range(levels):
        for code, keysyms in keymap.items():
            if keysyms[level : level + 1] == [keysym]:
                return [*_find("shift", keymap, 1), code] if level % 2 else [code]
    return []


def _by_place(key: str) -> list[int]:
    return [code + linux_keys.X_OFFSET for code in linux_keys.us_codes(key)]


def _spare(keymap: Keymap) -> list[int]:
    spare = [code for code, keysyms in keymap.items() if not any(keysyms) and code > linux_keys.X_OFFSET]
    if not spare:
        raise VoicecmdError("The keyboard has no unused key to stand in for one that it lacks.")
    return spare


class X11(Desktop):
    def __init__(self) -> None:
        super().__init__()
        try:
            self._display = Display()
        except error.DisplayError as problem:
            raise VoicecmdError(f"Cannot reach the X server: {problem}.") from None
        self._root = self._display.screen().root
        self._manager = WindowManager(self._display)
        self._borrowed: dict[str, int] = {}
        self._released: collections.Counter[int] = collections.Counter()  # By us, since modifiers were last lifted.
        self._watchers: list[x11_watch.Watcher] = []

    def limits(self) -> dict[Ability, str]:
        return linux_clipboard.X11.limits()

    def _keymap(self) -> Keymap:
        """Return the keymap as it is now: layouts change while we run."""
        info = self._display.display.info
        rows = self._display.get_keyboard_mapping(info.min_keycode, info.max_keycode - info.min_keycode + 1)
        while self._display.pending_events():  # Every client is sent news of a changed keymap.
            self._display.next_event()
        return dict(enumerate(map(list, rows), info.min_keycode))

    def _send(self, kind: int, detail: int = 0, **place: int) -> None:
        self._display.xtest_fake_input(kind, detail, **place)
        self._display.sync()

    def _send_key(self, code: int, *, down: bool) -> None:
        self._send(X.KeyPress if down else X.KeyRelease, code)
        if not down:
            self._released[code] += 1

    def _borrow(self, key: str) -> list[int]:
        """Give an unused keycode the meaning of a key that the layout lacks."""
        if key not in self._borrowed:
            self._borrowed[key] = _spare(self._keymap())[0]
            self._display.change_keyboard_mapping(self._borrowed[key], [[linux_keys.keysym(key)] * 2])
        return [self._borrowed[key]]

    def _give_back(self) -> None:
        idle = [key for key, code in self._borrowed.items() if code not in self._codes_down()]
        if idle:
            time.sleep(_SETTLE_S)
        for key in idle:
            self._display.change_keyboard_mapping(self._borrowed.pop(key), [[X.NoSymbol] * 2])
        self._display.sync()

    def _codes(self, key: str, *, shortcut: bool) -> list[int]:
        if codes := _find(key, self._keymap(), levels=4):
            return codes
        # With no Latin layout loaded, a game wants the key's place, and a shortcut its letter.
        if len(key) == 1 and not shortcut and _by_place(key):
            return _by_place(key)
        return self._borrow(key)

    def release(self, *chord: str) -> None:
        with self._keyboard_lock:
            super().release(*chord)
            self._give_back()

    def _modifiers_down(self) -> set[int]:
        bits = self._display.query_keymap()
        modifiers = {code for row in self._display.get_modifier_mapping() for code in row if code}
        down = {code for code in modifiers if bits[code // 8] & (1 << code % 8)}
        return {code for code in down if self._display.keycode_to_keysym(code, 0) not in _LOCKS}

    @contextlib.contextmanager
    def _lifted(self, codes: Collection[int]) -> Iterator[None]:
        """Let keys up for a while. One that the user lets go of meanwhile stays up."""
        if not codes:
            yield
            return
        blank = _spare(self._keymap())[-1:]  # Tapped so that Alt or Super is not pressed alone, which opens a menu.
        self._tap(blank)
        with contextlib.closing(x11_watch.Releases()) as releases:
            self._released.clear()
            for code in codes:
                self._send_unwatched(code, down=False)
            try:
                yield
            finally:
                let_go = releases.keycodes() - self._released
                for code in set(codes) - let_go.keys():
                    self._send_unwatched(code, down=True)
                self._tap(blank)

    def _send_unwatched(self, code: int, *, down: bool) -> None:
        for watcher in self._watchers:
            watcher.overlook(code)
        self._send_key(code, down=down)

    def _type(self, text: str) -> None:
        keymap = self._keymap()
        mask = self._root.query_pointer().mask
        codes = {}
        for character in set(text):
            key = linux_keys.name_of(character)
            usable = key in linux_keys.NAMED or not mask & _LATER_LAYOUT
            codes[character] = _find(key, keymap, levels=2) if usable else []
        lacking = {character for character in codes if not codes[character]}
        room = len(_spare(keymap)) if lacking else 0
        caps_lock = _find("capslock", keymap, levels=1) if mask & X.LockMask else []
        self._tap(caps_lock)
        try:
            for batch in linux_keys.batches(text, lacking, room):
                codes |= {character: self._borrow(character) for character in lacking.intersection(batch)}
                for character in batch:
                    self._tap(codes[character])
                self._give_back()
        finally:
            self._tap(caps_lock)

    def copy(self, text: str) -> None:
        linux_clipboard.X11.write(text)

    def point(self, x: float, y: float) -> None:
        size = self._root.get_geometry()
        self._send(X.MotionNotify, x=round(x * size.width), y=round(y * size.height))

    def move(self, x_pixels: int, y_pixels: int) -> None:
        relative = 1
        self._send(X.MotionNotify, relative, x=x_pixels, y=y_pixels)

    def button(self, name: str, *, down: bool) -> None:
        self._send(X.ButtonPress if down else X.ButtonRelease, _BUTTONS[name])

    def scroll(self, direction: str, notches: int) -> None:
        for _ in range(notches):
            self._send(X.ButtonPress, _WHEEL[direction])
            self._send(X.ButtonRelease, _WHEEL[direction])

    def focus(self) -> Window:
        return self._manager.focus()

    def windows(self) -> list[Window]:
        return self._manager.windows()

    def activate(self, window: Window) -> None:
        self._manager.activate(window)

    def arrange(self, change: str) -> None:
        self._manager.arrange(change)

    def _talk_code(self, key: str) -> int:
        if key.startswith("code"):
            return int(key.removeprefix("code"))
        codes = _find(key, self._keymap(), levels=4) or _by_place(key)
        if not codes:
            raise VoicecmdError(f"The keyboard has no key {key}.")
        return codes[-1]

    def watch(self, key: str, on_change: Callable[[bool], None]) -> Callable[[], None]:
        if key.startswith("mouse"):
            number = int(key.removeprefix("mouse"))
            watcher = x11_watch.Watcher(X.ButtonPress, _TALK_BUTTONS.get(number, number + 4), on_change)
        else:
            watcher = x11_watch.Watcher(X.KeyPress, self._talk_code(key), on_change)
        self._watchers.append(watcher)

        def stop() -> None:
            if watcher in self._watchers:
                self._watchers.remove(watcher)
                watcher.stop(self._display)

        return stop

    def close(self) -> None:
        with contextlib.suppress(error.ConnectionClosedError):
            super().close()
            while self._watchers:
                self._watchers.pop().stop(self._display)
            self._display.close()
