"""Reads the command line, and turns a user's mistake into one message."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import metadata

from voicecmd.errors import VoicecmdError


def parser() -> argparse.ArgumentParser:
    """Return the parser of every verb. This loads NumPy, whose threads must have been set by now."""
    from voicecmd.cli import hearing, listening, vocabularies, voices

    root = argparse.ArgumentParser(
        prog="voicecmd", description="Offline voice commands. With no verb, opens the window."
    )
    root.add_argument("--version", action="version", version=f"voicecmd {metadata.version('voicecmd')}")
    root.set_defaults(run=listening.window)
    verbs = root.add_subparsers(metavar="VERB")
    for module in (listening, hearing, voices, vocabularies):
        module.declare(verbs)
    return root


def warn(message: object) -> None:
    """Tell the user something on standard error."""
    print(f"voicecmd: {message}", file=sys.stderr, flush=True)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a verb, and return its exit status."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our products are small, and idle threads spin.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    options = parser().parse_args(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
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
