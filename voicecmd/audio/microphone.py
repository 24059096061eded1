"""The microphone, through PortAudio. Its callback thread only copies blocks into a queue."""

import math
import queue
import threading
import time
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from voicecmd.audio.convert import Converter
from voicecmd.dsp.frames import RATE
from voicecmd.errors import VoicecmdError

BLOCK_S = 0.05
_DOZE_S = 0.33  # Less than the shortest command and the quiet after it, so no answer comes later for it.
_BACKLOG_S = 3.0  # Sound that has waited longer is too stale to act on.
_LATE_S, _CATCH_UP_S = 0.5, 0.1  # A sound server may drop or hoard sound while we are held up, and flag nothing.
_STALLED_S = 1.0  # PortAudio reports no unplugging: the blocks just stop.


class MicrophoneLost(VoicecmdError):
    """The device is absent, busy, or has stopped."""


class Block(NamedTuple):
    samples: np.ndarray  # Mono, at RATE.
    after_gap: bool  # Sound was lost just before it.


def _sounddevice() -> ModuleType:
    try:
        import sounddevice
    except OSError:
        raise VoicecmdError(
            "PortAudio is not installed. On Debian and Ubuntu: sudo apt install libportaudio2"
        ) from None
    return sounddevice


def devices() -> list[str]:
    """Return the names of the input devices, as they were when PortAudio last looked."""
    return list(dict.fromkeys(d["name"] for d in _sounddevice().query_devices() if d["max_input_channels"]))


def rescan() -> None:
    """Make PortAudio look for devices again. Any open stream is closed."""
    _sounddevice()._terminate()
    _sounddevice()._initialize()


def play(samples: np.ndarray) -> None:
    """Start playing sound at RATE on the default output, at that device's own rate."""
    import soxr

    sounddevice = _sounddevice()
    try:
        rate = sounddevice.query_devices(kind="output")["default_samplerate"]
        sounddevice.play(soxr.resample(samples, RATE, rate), rate)
    except sounddevice.PortAudioError as error:
        raise VoicecmdError(f"Cannot play sound: {error}.") from None


class Microphone:
    """An open input, at its own rate. `name` is a device's name, a part of it, or empty for the default."""

    def __init__(self, name: str = "") -> None:
        sounddevice = _sounddevice()
        self._blocks: queue.SimpleQueue[tuple[np.ndarray, bool] | None] = queue.SimpleQueue()
        self._received, self._stale_until, self._interrupted = math.inf, 0.0, threading.Event()
        try:
            exact = [d for d in sounddevice.query_devices() if d["name"] == name and d["max_input_channels"]]
            device = exact[0] if exact else sounddevice.query_devices(name or None, "input")
            rate, channels = device["default_samplerate"], min(2, device["max_input_channels"])
            self.name: str = device["name"]
            self._converter = Converter(rate, channels)
            self._stream = sounddevice.InputStream(
                rate, round(rate * BLOCK_S), device["index"], channels, "float32", BLOCK_S, callback=self._receive
            )
            self._stream.start()
        except (ValueError, sounddevice.PortAudioError) as error:
            known = f"The inputs are: {'; '.join(devices())}" if devices() else "There are no inputs"
            raise MicrophoneLost(f"Cannot open the microphone {name or '(default)'}: {error}. {known}.") from None

    def _receive(self, samples: np.ndarray, _count: int, _time: Any, status: Any) -> None:
        now, full = time.monotonic(), self._blocks.qsize() > _BACKLOG_S / BLOCK_S
        if full or now - self._received > _LATE_S:
            self._stale_until = now + _CATCH_UP_S
        self._received = now
        if not full:
            self._blocks.put((samples.copy(), now < self._stale_until or status.input_overflow))

    @property
    def backlog(self) -> int:
        return self._blocks.qsize()

    def interrupt(self) -> None:
        """Make `read` return None, once it has returned the blocks that came before. For any thread."""
        self._blocks.put(None)
        self._interrupted.set()

    def doze(self) -> None:
        """Let a few blocks gather, unless interrupted. Waking for each costs more than hearing it does."""
        self._interrupted.clear()
        if self._blocks.empty():
            self._interrupted.wait(_DOZE_S)

    def read(self) -> Block | None:
        try:
            entry = self._blocks.get(timeout=_STALLED_S)
        except queue.Empty:
            raise MicrophoneLost(f"The microphone {self.name} has stopped.") from None
        return entry and Block(self._converter.feed(entry[0]), entry[1])

    def close(self) -> None:
        self._stream.close()
