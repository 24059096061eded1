"""Starting other programs: with no shell, and in the environment that the user's own would have."""

import os
import re
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path, PureWindowsPath

from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import steps

_PATIENCE_S = 5
_BATCH_SYNTAX = re.compile(r'[&|<>^%!"\r\n]')


def environment() -> dict[str, str]:
    """Return our environment, less the paths that the standalone bundle set to its own libraries."""
    variables = dict(os.environ)
    if getattr(sys, "frozen", False):
        for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
            variables.pop(name, None)
        if original := variables.pop("LD_LIBRARY_PATH_ORIG", None):
            variables["LD_LIBRARY_PATH"] = original
    return variables


def output(command: Sequence[str]) -> str:
    """Return what a quick program prints, or nothing if it fails or is missing."""
    try:
        done = subprocess.run(command, capture_output=True, env=environment(), timeout=_PATIENCE_S, check=True)
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode(errors="replace")


def _refuse_batch_syntax(command: Sequence[str]) -> None:
    """Windows hands a batch file's arguments to its shell, where no quoting is safe."""
    suffix = PureWindowsPath(command[0].rstrip(". ")).suffix.lower()
    if suffix in (".bat", ".cmd") and (found := _BATCH_SYNTAX.search(" ".join(command))):
        raise VoicecmdError(f"a batch file cannot be given {found[0]!r}, which Windows would read as a command")


def start(command: Sequence[str], on_problem: Callable[[str], None], folder: str | None = None) -> None:
    """Start a program that may outlive us. If it ends in failure, that is reported from another thread."""
    if sys.platform == "win32":
        _refuse_batch_syntax(command)
    quiet = subprocess.DEVNULL
    try:
        process = subprocess.Popen(
            command, stdin=quiet, stdout=quiet, stderr=quiet, cwd=folder, env=environment(), start_new_session=True
        )
    except OSError as error:
        raise VoicecmdError(f"cannot start {command[0]!r}: {error.strerror}") from None

    def reap() -> None:
        if process.wait():
            on_problem(f"{command[0]} ended with status {process.returncode}")

    threading.Thread(target=reap, name="child", daemon=True).start()


def open_address(address: str, on_problem: Callable[[str], None]) -> None:
    """Open a URL or a file with its usual program."""
    if not steps.URL.match(address):
        address = str(Path(address).expanduser().absolute())  # So that it cannot be taken for an option.
    if sys.platform == "win32":
        os.startfile(address)
    else:
        start(["open" if sys.platform == "darwin" else "xdg-open", address], on_problem)
