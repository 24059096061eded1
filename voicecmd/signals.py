"""What the process's signals mean, the same for the window and for every verb."""

import signal
import sys
from collections.abc import Callable


def install(stop: Callable[[], object], talk: Callable[[bool], object] = lambda _down: None) -> None:
    """Ctrl-C, SIGTERM and a closed terminal call `stop`. SIGUSR1 and SIGUSR2 are the talk key going down and up.

    The talk key is sent to every voicecmd process, so one that has no use for it must still survive it.
    """
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop())
    if sys.platform == "win32":
        return
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As under nohup.
        signal.signal(signal.SIGHUP, lambda *_: stop())
    signal.signal(signal.SIGUSR1, lambda *_: talk(True))
    signal.signal(signal.SIGUSR2, lambda *_: talk(False))
