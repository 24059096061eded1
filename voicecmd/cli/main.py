"""Reads the command line, and turns a user's mistake into one message."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from voicecmd import signals
from voicecmd.errors import VoicecmdError


def parser() -> argparse.ArgumentParser:
    """Return the parser of every verb. This loads NumPy, whose threads must have been set by now."""
    from voicecmd.cli import hearing, listening, vocabularies, voices

    root = argparse.ArgumentParser(
        prog="voicecmd", description="Offline voice commands. With no verb, opens the window."
    )
    root.add_argument("--version", dest="run", action="store_const", const=_version, help="print the version")
    root.set_defaults(run=listening.window)
    verbs = root.add_subparsers(metavar="VERB")
    for module in (listening, hearing, voices, vocabularies):
        module.declare(verbs)
    return root


def _version(_options: argparse.Namespace) -> None:
    from importlib import metadata

    print("voicecmd", metadata.version("voicecmd"))


def warn(message: object) -> None:
    """Tell the user something on standard error."""
    sys.stderr.write(f"voicecmd: {message}\n")  # In one piece, since several threads warn.
    sys.stderr.flush()


def _interrupt() -> None:
    raise KeyboardInterrupt  # So that keys are released and drafts removed on the way out.


def _prepare_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if sys.platform == "win32" else stream.encoding  # A pipe there gets a legacy code page.
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a verb, and return its exit status."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our products are small, and idle threads spin.
    signals.install(_interrupt)
    _prepare_output()
    try:
        options = parser().parse_args(arguments)
        status = options.run(options) or 0
        sys.stdout.flush()
        return int(status)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains as it flushes at exit.
        return 0
    except KeyboardInterrupt:
        return 130
    except (VoicecmdError, OSError) as error:
        warn(error)
        return 1
