"""What every back end offers, and the account of held keys that they share."""

import abc
import contextlib
import threading
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import keys
from voicecmd.vocabulary.steps import Ability

OWN_NAME = "voicecmd"
CONTROL_CHARACTERS = {"\n": "enter", "\t": "tab", "\b": "backspace"}  # In typed text, these are keys.
DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}  # On the screen, as (x, y).


class Window(NamedTuple):
    """A top-level window. The default value stands for none, or for one that the desktop will not name."""

    program: str = ""  # Its program's names, separated by spaces.
    window: int = 0
    own: bool = False  # It is one of voicecmd's.


class Desktop(abc.ABC):
    """A connection to the desktop, for any thread. A method raises VoicecmdError for what `limits` names.

    Keys go by their names in `vocabulary.keys`. A back end turns each into codes of its own.
    """

    def __init__(self) -> None:
        self._keyboard_lock = threading.RLock()
        self._pressed: list[tuple[str, list[int]]] = []  # Each key that we hold, and its codes.

    def limits(self) -> dict[Ability, str]:
        """Return what cannot be done here, each with its reason and any cure."""
        return {}

    def require(self, ability: Ability) -> None:
        if reason := self.limits().get(ability):
            raise VoicecmdError(reason)

    def prepare(self) -> None:  # noqa: B027
        """Ask for any consent that acting needs. It blocks until the user answers."""

    def press(self, *chord: str) -> None:
        """Put keys down, unaffected by the modifiers that the user holds."""
        with self._keyboard_lock:
            before = self._codes_down()
            shortcut = not keys.SHORTCUT_MODIFIERS.isdisjoint(chord)
            wanted = [(key, self._codes(key, shortcut=shortcut)) for key in chord]
            fresh = list(dict.fromkeys(code for _, codes in wanted for code in codes if code not in before))
            with self._lifted(self._modifiers_down() - before - set(fresh)):
                self._pressed += wanted
                for code in fresh:
                    self._send_key(code, down=True)

    def release(self, *chord: str) -> None:
        """Undo `press`. A key that was pressed twice stays down until it is released twice."""
        with self._keyboard_lock:
            for key in reversed(chord):
                if held := next((held for held in self._pressed if held[0] == key), None):
                    self._pressed.remove(held)
                    for code in reversed(held[1]):
                        if code not in self._codes_down():
                            self._send_key(code, down=False)

    def type(self, text: str) -> None:
        """Type text in any script, unaffected by the layout and by any modifier that is held."""
        with self._keyboard_lock, self._lifted(self._modifiers_down()):
            self._type(text)

    def close(self) -> None:
        """Release every key, and disconnect."""
        self.release(*(key for key, _ in self._pressed))

    def _codes_down(self) -> set[int]:
        return {code for _, codes in self._pressed for code in codes}

    def _modifiers_down(self) -> set[int]:
        """Return the codes of the modifiers that are down: ours, and the user's where the desktop shows them."""
        return {code for key, codes in self._pressed if key in keys.MODIFIERS for code in codes}

    @contextlib.contextmanager
    def _lifted(self, codes: Collection[int]) -> Iterator[None]:
        """Let keys up for the length of a `with` block."""
        for code in codes:
            self._send_key(code, down=False)
        try:
            yield
        finally:
            for code in codes:
                self._send_key(code, down=True)

    def _tap(self, codes: list[int]) -> None:
        for code in codes:
            self._send_key(code, down=True)
        for code in reversed(codes):
            self._send_key(code, down=False)

    @abc.abstractmethod
    def _codes(self, key: str, *, shortcut: bool) -> list[int]:
        """Return the codes that make a key, Shift's first where it is needed. A `shortcut` has Ctrl, Alt or Super."""

    @abc.abstractmethod
    def _send_key(self, code: int, *, down: bool) -> None: ...

    @abc.abstractmethod
    def _type(self, text: str) -> None: ...

    @abc.abstractmethod
    def copy(self, text: str) -> None:
        """Put text on the clipboard."""

    @abc.abstractmethod
    def point(self, x: float, y: float) -> None:
        """Move the pointer to shares of the width and height of all screens together."""

    @abc.abstractmethod
    def move(self, x_pixels: int, y_pixels: int) -> None:
        """Move the pointer from where it is."""

    @abc.abstractmethod
    def button(self, name: str, *, down: bool) -> None:
        """Press or release the left, right or middle button."""

    @abc.abstractmethod
    def scroll(self, direction: str, notches: int) -> None: ...

    @abc.abstractmethod
    def focus(self) -> Window:
        """Return the window that has the keyboard. It never waits on another program for long."""

    @abc.abstractmethod
    def windows(self) -> list[Window]:
        """Return the open windows, the latest used first; none where the desktop will not tell."""

    @abc.abstractmethod
    def activate(self, window: Window) -> None:
        """Show a window and give it the keyboard."""

    @abc.abstractmethod
    def arrange(self, change: str) -> None:
        """Maximize, minimize, restore or close the window that has the keyboard."""

    @abc.abstractmethod
    def watch(self, key: str, on_change: Callable[[bool], None]) -> Callable[[], None]:
        """Report a talk key going down and up in any program, from another thread. Return what stops that."""
