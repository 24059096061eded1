"""The log. It tells of states, verdicts, kinds of step and faults, and never of audio, phrases or typed text."""

import logging
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

from voicecmd import storage

_LARGEST_FILE = 200_000  # Bytes. One older file is kept as well.
_logger = logging.getLogger("voicecmd")


class _Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def formatException(self, ei: Any) -> str:
        """Tell where an exception arose and of what type, but not its message, which may quote the user's text."""
        kind, _, trace = ei
        return "".join(["Traceback (most recent call last):\n", *traceback.format_tb(trace), kind.__name__])


def errors_path() -> Path:
    """Return the file that holds the tracebacks of unexpected errors."""
    return storage.home() / "errors.log"


def _add(handler: logging.Handler, level: int) -> None:
    handler.setLevel(level)
    handler.setFormatter(_Formatter())
    _logger.addHandler(handler)
    _logger.setLevel(logging.INFO)


def to_terminal() -> None:
    """Write the log to standard error."""
    _add(logging.StreamHandler(), logging.INFO)


def to_files() -> None:
    """Write the log to voicecmd.log, and its errors to errors.log too. Raises OSError if the folder is unusable."""
    storage.home().mkdir(parents=True, exist_ok=True)
    for path, level in ((storage.home() / "voicecmd.log", logging.INFO), (errors_path(), logging.ERROR)):
        _add(RotatingFileHandler(path, maxBytes=_LARGEST_FILE, backupCount=1, encoding="utf-8", delay=True), level)
