"""Seeing keys and buttons on X11, whichever program has the keyboard."""

import collections
import contextlib
import struct
import threading
from collections.abc import Callable
from typing import Any

from Xlib import X, error
from Xlib.display import Display
from Xlib.ext import record, xinput

_EVENT_BYTES = 32
_STARTING_S = 2
_NOTHING: dict[str, Any] = {
    "core_requests": (0, 0),
    "core_replies": (0, 0),
    "ext_requests": (0, 0, 0, 0),
    "ext_replies": (0, 0, 0, 0),
    "delivered_events": (0, 0),
    "errors": (0, 0),
    "client_started": False,
    "client_died": False,
}


class Watcher:
    """Reports one key or button from a thread of its own, through the RECORD extension."""

    def __init__(self, press_kind: int, code: int, on_change: Callable[[bool], None]) -> None:
        self._press_kind = press_kind
        self._code = code
        self._on_change = on_change
        self._overlooked: collections.deque[int] = collections.deque()
        self._started = threading.Event()
        self._display = Display()
        wanted = _NOTHING | {"device_events": (press_kind, press_kind + 1)}  # Each release's kind follows its press's.
        self._context = self._display.record_create_context(0, [record.AllClients], [wanted])
        threading.Thread(target=self._listen, name="talk key", daemon=True).start()
        self._started.wait(_STARTING_S)

    def _listen(self) -> None:
        with contextlib.suppress(error.ConnectionClosedError), contextlib.closing(self._display):
            self._display.record_enable_context(self._context, self._receive)

    def _receive(self, reply: Any) -> None:
        self._started.set()
        if reply.category != record.FromServer:
            return
        for start in range(0, len(reply.data), _EVENT_BYTES):
            kind, code = reply.data[start : start + 2]
            if code != self._code:
                continue
            if self._overlooked:
                self._overlooked.pop()
            else:
                self._on_change(kind == self._press_kind)

    def overlook(self, keycode: int) -> None:
        """Leave the next change of a key unreported, because voicecmd is about to make it."""
        if self._press_kind == X.KeyPress and keycode == self._code:
            self._overlooked.append(keycode)

    def stop(self, other: Display) -> None:
        """Stop, by way of another connection: the watcher's own is busy."""
        other.record_disable_context(self._context)
        other.sync()


class Releases:
    """Notes which keys are released from now on. Raw events show that even for a key that X takes to be up."""

    def __init__(self) -> None:
        self._display = Display()
        self._display.xinput_query_version()
        self._display.screen().root.xinput_select_events([(xinput.AllMasterDevices, xinput.RawKeyReleaseMask)])
        self._display.sync()

    def keycodes(self) -> collections.Counter[int]:
        """Return how often each key has been released."""
        self._display.sync()
        counts: collections.Counter[int] = collections.Counter()
        while self._display.pending_events():
            event = self._display.next_event()
            if getattr(event, "evtype", None) == xinput.RawKeyRelease:
                _device, _time, keycode = struct.unpack_from("=HII", event.data)
                counts[keycode] += 1
        return counts

    def close(self) -> None:
        self._display.close()
