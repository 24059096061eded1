"""Sound from standard input, passed on as it comes."""

import queue
import sys
import threading
from collections.abc import Iterator

import numpy as np

from voicecmd.audio import files
from voicecmd.audio.stream import BLOCK_S, Block, Stream
from voicecmd.errors import VoicecmdError

NAME = "-"
_AHEAD = 4  # Blocks. A file that is piped in is read no faster than it is heard.
_PATIENCE_S = 0.3


def blocks(raw_rate: int | None = None) -> Iterator[np.ndarray]:
    """Yield standard input's sound as mono float32 at RATE.

    Args:
        raw_rate: the rate in Hz of 16-bit little-endian mono samples with no header, if that is what comes.
    """
    if sys.stdin is None or sys.stdin.isatty():
        raise VoicecmdError("Pipe some audio into standard input, or name a file.")
    try:
        yield from files.decode(sys.stdin.fileno(), BLOCK_S, raw_rate)
    except files.Undecodable as error:
        advice = "Pipe WAV or Ogg, or give --raw RATE for 16-bit mono samples with no header"
        raise VoicecmdError(f"Cannot read standard input: {error}. {advice}.") from None
    except VoicecmdError as error:
        raise VoicecmdError(f"Cannot read standard input: {error}.") from None


class Pipe(Stream):
    """Standard input, in place of a microphone."""

    name = NAME

    def __init__(self, raw_rate: int | None = None) -> None:
        super().__init__()
        self._room = threading.Semaphore(_AHEAD)
        threading.Thread(target=self._receive, args=[raw_rate], name="standard input", daemon=True).start()

    def _receive(self, raw_rate: int | None) -> None:
        try:
            for samples in blocks(raw_rate):
                self._room.acquire()
                self._queue.put(Block(samples))
            self._queue.put(EOFError())
        except Exception as error:  # The reader raises it.
            self._queue.put(error)

    def doze(self) -> None:
        """Return at once: the writer sets the pace, and may be far ahead."""

    def read(self) -> Block | None:
        """Return the next block, or None if none comes soon. Raise EOFError once the writer has finished."""
        try:
            entry = self._queue.get(timeout=_PATIENCE_S)
        except queue.Empty:
            return None
        if isinstance(entry, Exception):
            raise entry
        if entry:
            self._room.release()
        return entry

    def close(self) -> None:
        """Leave standard input open, since it is the process's own."""
