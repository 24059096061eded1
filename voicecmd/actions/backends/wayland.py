"""A small Wayland client: enough of the wire format to bind globals, send requests and receive events.

Python's bindings to libwayland need a compiler, and the format is only 32-bit words and counted strings.
"""

import contextlib
import itertools
import os
import queue
import socket
import struct
import threading
from collections.abc import Callable
from pathlib import Path

from voicecmd.errors import VoicecmdError

_DISPLAY = 1
_SYNC = 0
_GET_REGISTRY = 1
_ERROR = 0
_GLOBAL = 0
_BIND = 0
_HEADER = struct.Struct("=II")  # The object; the message's size in the upper half, and its opcode in the lower.
_WORD = struct.Struct("=I")
_PATIENCE_S = 5


class Arguments:
    """Reads the arguments of an event, in order."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def word(self) -> int:
        (value,) = _WORD.unpack_from(self._data)
        self._data = self._data[_WORD.size :]
        return int(value)

    def _counted(self) -> bytes:
        size = self.word()
        value = self._data[:size]
        self._data = self._data[size + -size % _WORD.size :]
        return value

    def words(self) -> list[int]:
        return [value for (value,) in _WORD.iter_unpack(self._counted())]

    def text(self) -> str:
        return self._counted().rstrip(b"\0").decode(errors="replace")


Handler = Callable[[int, Arguments], None]  # Given an event's opcode and arguments, on the connection's thread.


def _packed(argument: int | str) -> bytes:
    if isinstance(argument, int):
        return _WORD.pack(argument % 2**32)
    text = argument.encode() + b"\0"
    return _WORD.pack(len(text)) + text + bytes(-len(text) % _WORD.size)


class Connection:
    """A connection to the compositor that WAYLAND_DISPLAY names.

    Attributes:
        globals: the number of each interface on offer, by its name.
        handlers: what receives each object's events.
    """

    def __init__(self) -> None:
        path = Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ["WAYLAND_DISPLAY"])
        self._socket = socket.socket(socket.AF_UNIX)
        try:
            self._socket.connect(str(path))
        except OSError as error:
            self._socket.close()
            raise VoicecmdError(f"Cannot reach the Wayland compositor at {path}: {error.strerror}.") from None
        self.globals: dict[str, int] = {}
        self.handlers: dict[int, Handler] = {_DISPLAY: self._on_display}
        self._failure = "it does not answer"
        self._numbers = itertools.count(_DISPLAY + 1)
        self._lock = threading.RLock()
        threading.Thread(target=self._receive, name="wayland", daemon=True).start()
        self._registry = self.create(_DISPLAY, _GET_REGISTRY, handler=self._on_registry)
        self.sync()

    def _on_display(self, opcode: int, arguments: Arguments) -> None:
        if opcode == _ERROR:
            _object = arguments.word()
            _code = arguments.word()
            self._failure = arguments.text()

    def _on_registry(self, opcode: int, arguments: Arguments) -> None:
        if opcode == _GLOBAL:
            number = arguments.word()
            self.globals.setdefault(arguments.text(), number)

    def _receive(self) -> None:
        """Hand out events until either side hangs up. The next request then reports that."""
        with contextlib.suppress(OSError, VoicecmdError), self._socket, self._socket.makefile("rb") as stream:
            while len(header := stream.read(_HEADER.size)) == _HEADER.size:
                sender, size_and_opcode = _HEADER.unpack(header)
                size, opcode = divmod(size_and_opcode, 1 << 16)
                arguments = Arguments(stream.read(size - _HEADER.size))
                if handler := self.handlers.get(sender):
                    handler(opcode, arguments)

    def send(self, target: int, opcode: int, *arguments: int | str, files: tuple[int, ...] = ()) -> None:
        """Send a request, with any file descriptors that it takes."""
        body = b"".join(map(_packed, arguments))
        header = _HEADER.pack(target, (_HEADER.size + len(body)) << 16 | opcode)
        try:
            with self._lock:
                socket.send_fds(self._socket, [header + body], files)
        except OSError:
            raise VoicecmdError(f"The Wayland compositor is gone: {self._failure}.") from None

    def create(self, target: int, opcode: int, *arguments: int | str, handler: Handler | None = None) -> int:
        """Send a request whose last argument is a new object, and return that object."""
        with self._lock:  # The compositor must learn of new objects in the order of their numbers.
            number = next(self._numbers)
            if handler:
                self.handlers[number] = handler
            self.send(target, opcode, *arguments, number)
        return number

    def bind(self, interface: str, handler: Handler | None = None) -> int:
        """Return an object for the first version of a global."""
        return self.create(self._registry, _BIND, self.globals[interface], interface, 1, handler=handler)

    def sync(self) -> None:
        """Wait until the compositor has dealt with all that was sent."""
        done: queue.SimpleQueue[int] = queue.SimpleQueue()
        callback = self.create(_DISPLAY, _SYNC, handler=lambda opcode, _: done.put(opcode))
        try:
            done.get(timeout=_PATIENCE_S)
        except queue.Empty:
            raise VoicecmdError(f"The Wayland compositor failed: {self._failure}.") from None
        finally:
            del self.handlers[callback]

    def close(self) -> None:
        with contextlib.suppress(OSError):  # The compositor may have hung up first.
            self._socket.shutdown(socket.SHUT_RDWR)
