"""What a platform must offer, and the one place where it is chosen."""

import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from voicecmd.actions.keys import Chord
from voicecmd.errors import VoicecmdError


class Desktop(Protocol):
    """Each method raises VoicecmdError when the platform cannot do it. One thread at a time may use an instance."""

    def type(self, text: str) -> None: ...

    def holding(self, chord: Chord) -> AbstractContextManager[None]:
        """Keep keys down inside a `with` block."""

    def point(self, x: float, y: float) -> None:
        """Move the pointer to shares of the screen's width and height."""

    def button(self, name: str, *, down: bool) -> None: ...

    def scroll(self, direction: str, notches: int) -> None: ...

    def focused(self) -> str:
        """Return the name of the program that has the keyboard, or nothing if it is not known."""

    def watch(self, key: str, on_change: Callable[[bool], None]) -> Callable[[], None]:
        """Report a key or button going down and up in any program, from another thread. Return what stops that."""

    def close(self) -> None: ...


def connect() -> Desktop:
    if sys.platform != "linux":
        from voicecmd.actions.portable import Portable

        return Portable()
    if os.environ.get("WAYLAND_DISPLAY"):
        from voicecmd.actions.wayland import Wayland

        return Wayland()
    if os.environ.get("DISPLAY"):
        from voicecmd.actions.x11 import X11

        return X11()
    raise VoicecmdError("There is no desktop: neither DISPLAY nor WAYLAND_DISPLAY is set.")
