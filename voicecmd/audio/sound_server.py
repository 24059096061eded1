"""The sources of PulseAudio or PipeWire, which PortAudio sees as one device.

When a source is unplugged, the server moves its streams to another, even to the speakers' monitor, and tells
PortAudio nothing. So we ask the server where our stream is.
"""

import contextlib
import os
import sys
from collections.abc import Iterator

DEVICE = "pulse"  # ALSA's way to the server.
ALIASES = ("", "default", DEVICE, "pipewire")  # Each stands for the server's default source.


class SoundServer:
    """A connection, for one thread at a time. Once the server has gone, it reports no sources."""

    def __init__(self) -> None:
        import pulsectl

        self._errors = (pulsectl.PulseError, pulsectl.PulseDisconnected)
        self._pulse = pulsectl.Pulse("voicecmd")
        self._indices: dict[str, int] = {}

    def sources(self) -> dict[str, str]:
        """Return each source's description, by its name."""
        with contextlib.suppress(*self._errors):
            return {source.name: source.description for source in self._pulse.source_list()}
        return {}

    def default_source(self) -> str:
        """Return the name of the source that the user has chosen for all programs."""
        with contextlib.suppress(*self._errors):
            return self._pulse.server_info().default_source_name or ""
        return ""

    def records_from(self, name: str) -> bool:
        """Say whether this process has a stream from that source."""
        with contextlib.suppress(*self._errors):
            if name not in self._indices:
                self._indices[name] = self._pulse.get_source_by_name(name).index
            streams = [stream for stream in self._pulse.source_output_list() if stream.source == self._indices[name]]
            return any(stream.proplist.get("application.process.id") == str(os.getpid()) for stream in streams)
        return False

    def close(self) -> None:
        """End the connection."""
        self._pulse.close()


def connect() -> SoundServer | None:
    """Return a connection, or None where no sound server runs."""
    if sys.platform != "linux":
        return None
    try:
        import pulsectl
    except OSError:  # There is no libpulse.
        return None
    with contextlib.suppress(pulsectl.PulseError):
        return SoundServer()
    return None


@contextlib.contextmanager
def routed_from(name: str) -> Iterator[None]:
    """Make a stream that is opened on DEVICE meanwhile record from this source."""
    before = os.environ.get("PULSE_SOURCE")
    os.environ["PULSE_SOURCE"] = name
    try:
        yield
    finally:
        if before is None:
            del os.environ["PULSE_SOURCE"]
        else:
            os.environ["PULSE_SOURCE"] = before
