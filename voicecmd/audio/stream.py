"""Live sound: blocks that one thread receives and another reads."""

import abc
import queue
import threading
from typing import NamedTuple

import numpy as np

BLOCK_S = 0.05
_DOZE_S = 0.33  # Less than the shortest command and the quiet after it, so no answer comes later for it.


class Block(NamedTuple):
    """A piece of a stream."""

    samples: np.ndarray  # Mono, at RATE.
    after_gap: bool = False  # Sound was lost just before it.


class Stream(abc.ABC):
    """An open source of sound. A subclass fills `_queue` from a thread of its own."""

    name: str

    def __init__(self) -> None:
        self._queue: queue.SimpleQueue = queue.SimpleQueue()
        self._interrupted = threading.Event()

    @property
    def backlog(self) -> int:
        """The number of blocks that can be read without waiting."""
        return self._queue.qsize()

    def interrupt(self) -> None:
        """Make `read` return None, once it has returned the blocks that came before. For any thread."""
        self._queue.put(None)
        self._interrupted.set()

    def doze(self) -> None:
        """Let a few blocks gather, unless interrupted. Waking for each costs more than hearing it does."""
        self._interrupted.clear()
        if self._queue.empty():
            self._interrupted.wait(_DOZE_S)

    @abc.abstractmethod
    def read(self) -> Block | None:
        """Wait for the next block, or return None if there is none yet. Raise EOFError at the end of the sound."""

    @abc.abstractmethod
    def close(self) -> None:
        """Release the source."""
