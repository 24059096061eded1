"""What the process's signals mean, the same for the window and for `listen`."""

import signal
import sys
from collections.abc import Callable


def install(stop: Callable[[], object], talk: Callable[[bool], object]) -> None:
    """Ctrl-C and SIGTERM stop cleanly. SIGUSR1 and SIGUSR2 are the talk key going down and up."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop())
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, lambda *_: stop())
        signal.signal(signal.SIGUSR1, lambda *_: talk(True))
        signal.signal(signal.SIGUSR2, lambda *_: talk(False))
