"""The right to act on a desktop, which one voicecmd holds at a time. Two would send every key twice."""

import getpass
import os
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from voicecmd import storage

if TYPE_CHECKING:
    from filelock import BaseFileLock


def _path() -> Path:
    screen = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY", "").removesuffix(".0")
    if sys.platform == "linux" and not screen:
        return storage.home() / "locks" / "acting"
    folder = os.environ.get("XDG_RUNTIME_DIR") or tempfile.gettempdir()
    return Path(folder, f"voicecmd-{storage.digest((getpass.getuser(), screen))}.lock")


class Claim:
    """A lock that the system frees however its process ends."""

    def __init__(self) -> None:
        self._lock: BaseFileLock | None = None

    def take(self) -> bool:
        """Try to hold the claim, and say whether this process now does."""
        import filelock  # Slow to load, and a dry run needs no claim.

        self._lock = self._lock or filelock.FileLock(_path(), thread_local=False)
        if not self._lock.is_locked:
            try:
                self._lock.acquire(blocking=False)
            except filelock.Timeout:
                return False
        return True

    def release(self) -> None:
        """Let another voicecmd act."""
        if self._lock:
            self._lock.release(force=True)
