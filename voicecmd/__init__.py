"""Offline voice commands. docs/python.md describes this interface."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voicecmd.api import *  # noqa: F403


def __getattr__(name: str) -> object:
    """Import the interface on first use, so that the command line can set NumPy's threads before NumPy loads."""
    if name[0].isupper() or name in ("load_vocabulary", "read_audio", "listen", "enrol", "teach", "__all__"):
        return getattr(importlib.import_module("voicecmd.api"), name)
    raise AttributeError(f"module 'voicecmd' has no attribute {name!r}")
