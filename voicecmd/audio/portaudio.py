"""PortAudio itself: loading it, finding its devices, and playing sound."""

import sys
import threading
from types import ModuleType
from typing import Any

import numpy as np
import soxr

from voicecmd.dsp.frames import RATE
from voicecmd.errors import VoicecmdError

Device = dict[str, Any]  # As `sounddevice.query_devices` describes one.

_lock = threading.Lock()  # Looking for devices frees every stream, so nothing may be starting to play meanwhile.


def library() -> ModuleType:
    """Return the sounddevice module, which loads PortAudio when it is first imported."""
    try:
        import sounddevice
    except OSError:
        advice = "On Debian and Ubuntu: sudo apt install libportaudio2"
        raise VoicecmdError(f"PortAudio is not installed. {advice}") from None
    return sounddevice


def _host_api() -> int | None:
    """Return the one host API to use on Windows, where each lists every device, and MME cuts their names."""
    if sys.platform != "win32":
        return None
    names = [api["name"] for api in library().query_hostapis()]
    return names.index("Windows WASAPI") if "Windows WASAPI" in names else library().default.hostapi


def inputs() -> list[Device]:
    """Return the input devices, as they were when PortAudio last looked."""
    host_api = _host_api()
    found = [device for device in library().query_devices() if device["max_input_channels"]]
    return [device for device in found if host_api in (None, device["hostapi"])]


def default_input() -> Device | None:
    """Return the system's choice among `inputs`, if there is one."""
    host_api = _host_api()
    sounddevice = library()
    if host_api is None:
        index = sounddevice.default.device["input"]
    else:
        index = sounddevice.query_hostapis(host_api)["default_input_device"]
    return next((device for device in inputs() if device["index"] == index), None)


def rescan() -> None:
    """Make PortAudio look for devices again. No input may be open, and any sound being played is cut short."""
    sounddevice = library()
    with _lock:
        sounddevice.stop()  # Or the next `play` would close a freed stream, whose address the microphone has taken.
        sounddevice._terminate()
        sounddevice._initialize()


def play(samples: np.ndarray) -> None:
    """Start playing mono sound at RATE on the default output, at that device's own rate."""
    sounddevice = library()
    try:
        with _lock:
            rate = sounddevice.query_devices(kind="output")["default_samplerate"]
            sounddevice.play(soxr.resample(samples, RATE, rate), rate)
    except sounddevice.PortAudioError as error:
        raise VoicecmdError(f"Cannot play sound: {error}.") from None
