"""Turns that threads take in the order of asking."""

import threading


class Turn:
    """A place in a queue. Each turn must be ended, or the later ones never begin."""

    def __init__(self, earlier: threading.Event) -> None:
        self._earlier = earlier
        self.ended = threading.Event()

    def wait(self) -> None:
        self._earlier.wait()

    def end(self) -> None:
        self.ended.set()


class Turns:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last_ended = threading.Event()
        self._last_ended.set()

    def take(self) -> Turn:
        """Join the end of the queue, without waiting."""
        with self._lock:
            turn = Turn(self._last_ended)
            self._last_ended = turn.ended
        return turn
