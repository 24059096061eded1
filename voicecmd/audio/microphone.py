"""The microphone, through PortAudio. Its callback thread only copies blocks into a queue."""

import contextlib
import math
import os
import queue
import time
from typing import Any

import numpy as np

from voicecmd.audio import portaudio, sound_server
from voicecmd.audio.convert import Converter
from voicecmd.audio.sound_server import SoundServer
from voicecmd.audio.stream import BLOCK_S, Block, Stream
from voicecmd.errors import VoicecmdError

_BACKLOG_S = 3.0  # Sound that has waited longer is too stale to act on.
_LATE_S = 0.5  # A sound server may drop or hoard sound while we are held up this long, and flag nothing.
_CATCH_UP_S = 0.1  # For hoarded sound to arrive.
_STALLED_S = 1.0  # PortAudio reports no unplugging: the blocks just stop.
_ROUTE_CHECK_S = 0.3  # Too short for a command to be said into another source, and decided.


class MicrophoneLost(VoicecmdError):
    """The device is absent, busy, or has stopped."""


def _connect() -> SoundServer | None:
    """Return the sound server, if there is one that PortAudio can reach."""
    reachable = any(device["name"] == sound_server.DEVICE for device in portaudio.inputs())
    return sound_server.connect() if reachable else None


def _described(server: SoundServer | None) -> dict[str, str]:
    hardware = {device["name"]: device["name"] for device in portaudio.inputs()}
    return server.sources() | hardware if server else hardware


def devices() -> dict[str, str]:
    """Return the description of each input by its name: the sound server's sources, and then PortAudio's devices."""
    server = _connect()
    try:
        return _described(server)
    finally:
        if server:
            server.close()


def _full_name(part: str, described: dict[str, str]) -> str:
    """Return the one input whose name or description holds all the words of `part`."""
    if part in described:
        return part
    words = part.casefold().split()
    found = [name for name, text in described.items() if all(word in f"{name} {text}".casefold() for word in words)]
    if len(found) > 1:  # A headset has a microphone and a monitor, and a server's source hides the hardware under it.
        found = [name for name in found if described[name] != name and not name.endswith(".monitor")] or found
    if len(found) != 1:
        raise ValueError("several inputs match that" if found else "no input matches that")
    return found[0]


class Microphone(Stream):
    """An open input, at its own rate. It never moves to another source.

    Args:
        name: an input's name, a part of its name or description, or nothing for the default.
        exact: take only the input of that very name, as when waiting for one that was unplugged.
    """

    def __init__(self, name: str = "", *, exact: bool = False) -> None:
        super().__init__()
        self._received = math.inf
        self._stale_until = 0.0
        self._route_checked = 0.0
        self._server = _connect()
        described = _described(self._server)
        try:
            self.name = self._default(name) or (name if exact else _full_name(name, described))
            if self.name not in described:
                raise ValueError("it is not there")
            self._open()
        except (ValueError, portaudio.library().PortAudioError) as error:
            self._disconnect()
            known = f"The inputs are: {'; '.join(described)}" if described else "There are no inputs"
            raise MicrophoneLost(f"Cannot open the microphone {name or '(default)'}: {error}. {known}.") from None

    def _default(self, name: str) -> str:
        """Return the input that is meant, if this name asks for the default one."""
        if self._server and name in sound_server.ALIASES:
            return os.environ.get("PULSE_SOURCE") or self._server.default_source()
        if name:
            return ""
        if device := portaudio.default_input():
            return device["name"]
        raise ValueError("the system names none")

    def _open(self) -> None:
        by_name = {device["name"]: device for device in portaudio.inputs()}
        route: contextlib.AbstractContextManager[None]
        if self.name in by_name:
            self._disconnect()
            device = by_name[self.name]
            route = contextlib.nullcontext()
        else:
            device = by_name[sound_server.DEVICE]
            route = sound_server.routed_from(self.name)
        rate = device["default_samplerate"]
        channels = min(2, device["max_input_channels"])
        self._converter = Converter(rate, channels)
        with route:
            self._stream = portaudio.library().InputStream(
                samplerate=rate,
                blocksize=round(rate * BLOCK_S),
                device=device["index"],
                channels=channels,
                dtype="float32",
                latency=BLOCK_S,
                callback=self._receive,
            )
            self._stream.start()

    def _receive(self, samples: np.ndarray, _count: int, _time: Any, status: Any) -> None:
        now = time.monotonic()
        full = self.backlog > _BACKLOG_S / BLOCK_S
        if full or now - self._received > _LATE_S:
            self._stale_until = now + _CATCH_UP_S
        self._received = now
        if not full:
            after_gap = now < self._stale_until or status.input_overflow
            self._queue.put((samples.copy(), after_gap))

    def _check_route(self) -> None:
        now = time.monotonic()
        if self._server and now - self._route_checked > _ROUTE_CHECK_S:
            self._route_checked = now
            if not self._server.records_from(self.name):
                raise MicrophoneLost(f"The microphone {self.name} has gone.")

    def read(self) -> Block | None:
        """Wait for the next block, or return None if interrupted. Raise MicrophoneLost if the input has gone."""
        try:
            entry = self._queue.get(timeout=_STALLED_S)
        except queue.Empty:
            raise MicrophoneLost(f"The microphone {self.name} has stopped.") from None
        if entry is None:
            return None
        self._check_route()
        samples, after_gap = entry
        return Block(self._converter.feed(samples), after_gap)

    def _disconnect(self) -> None:
        if self._server:
            self._server.close()
        self._server = None

    def close(self) -> None:
        """Release the input."""
        self._stream.close()
        self._disconnect()
