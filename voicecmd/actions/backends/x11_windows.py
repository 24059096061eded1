"""Windows on X11, through the hints that window managers share (EWMH and ICCCM)."""

import contextlib
import os
from typing import Any

from Xlib import X, Xutil, error
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage

from voicecmd.actions.backends.base import OWN_NAME, Window
from voicecmd.errors import VoicecmdError

_FROM_USER = 2  # As a pager says it. A request from a mere program may be refused, as stealing the focus.
_REMOVE = 0
_ADD = 1


class WindowManager:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._root = display.screen().root

    def _numbers(self, window: Any, name: str) -> list[int]:
        found = window.get_full_property(self._display.get_atom(name), X.AnyPropertyType)
        return list(found.value) if found else []

    def _describe(self, window: Any) -> Window:
        names = window.get_wm_class() or ()
        own = OWN_NAME in names or os.getpid() in self._numbers(window, "_NET_WM_PID")
        return Window(" ".join(names), window.id, own)

    def focus(self) -> Window:
        window = self._display.get_input_focus().focus
        with contextlib.suppress(error.BadWindow):  # It closed meanwhile.
            while not isinstance(window, int):  # The focus may be in a child, and the root's parent is 0.
                if window.get_wm_class():
                    return self._describe(window)
                window = window.query_tree().parent
        return Window()

    def windows(self) -> list[Window]:
        furniture = {self._display.get_atom(f"_NET_WM_WINDOW_TYPE_{kind}") for kind in ("DESKTOP", "DOCK")}
        found = []
        for number in reversed(self._numbers(self._root, "_NET_CLIENT_LIST_STACKING")):
            window = self._display.create_resource_object("window", number)
            with contextlib.suppress(error.BadWindow):
                if furniture.isdisjoint(self._numbers(window, "_NET_WM_WINDOW_TYPE")):
                    found.append(self._describe(window))
        return found

    def _ask(self, window: int, name: str, *numbers: int) -> None:
        padded = [*numbers, 0, 0, 0, 0, 0][:5]
        message = ClientMessage(window=window, client_type=self._display.get_atom(name), data=(32, padded))
        self._root.send_event(message, event_mask=X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self._display.sync()

    def activate(self, window: Window) -> None:
        self._ask(window.window, "_NET_ACTIVE_WINDOW", _FROM_USER, X.CurrentTime)

    def arrange(self, change: str) -> None:
        active = self._numbers(self._root, "_NET_ACTIVE_WINDOW")
        if not any(active):
            raise VoicecmdError("No window has the focus.")
        if change == "close":
            self._ask(active[0], "_NET_CLOSE_WINDOW", X.CurrentTime, _FROM_USER)
        elif change == "minimize":
            self._ask(active[0], "WM_CHANGE_STATE", Xutil.IconicState)
        else:
            states = [self._display.get_atom(f"_NET_WM_STATE_MAXIMIZED_{axis}") for axis in ("VERT", "HORZ")]
            self._ask(active[0], "_NET_WM_STATE", _ADD if change == "maximize" else _REMOVE, *states, _FROM_USER)
