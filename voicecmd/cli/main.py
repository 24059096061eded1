"""Reads the command line, and turns a user's mistake into one message. Each verb's code loads only when it is used."""

import argparse
import importlib
import io
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from voicecmd.errors import VoicecmdError

_OPTIONS: dict[str, dict[str, object]] = {
    "--language": {"default": "", "metavar": "L", "help": "an eSpeak NG code, such as en-us or ru"},
    "--profile": {"default": "default", "help": "whose voice"},
    "--vocabulary": {"metavar": "FILE", "help": "a list, table or TOML file, or the name of a shipped vocabulary"},
    "--column": {"default": "", "help": "of a table: the heading or number of the phrases' column"},
    "--encoding": {"default": "utf-8-sig", "help": "of a text file that is not UTF-8, such as cp1251"},
    "--from": {
        "dest": "source",
        "type": Path,
        "metavar": "LIST.tsv",
        "help": "rows of an audio path, a tab and its text",
    },
    "--device": {"default": "", "help": "the microphone's name, or a part of it"},
    "--json": {"action": "store_true", "help": "print JSON"},
    "--dry-run": {"action": "store_true", "help": "show actions instead of running them"},
    "--method": {"choices": ("fused", "homogeneity"), "help": "homogeneity uses the speaker's vowels alone"},
    "--preset": {"choices": ("default", "article", "slides"), "help": "the vowel analysis of either paper"},
    "--spectrum": {"help": "warped, burg or levinson"},
    "--order": {"type": int, "help": "of the AR model"},
    "--distance": {"help": "symmetric, itakura-saito, distortion or mfcc"},
    "--decoding": {"help": "fuzzy, voting or sum"},
    "--sensitivity": {"type": float, "help": "from 0, which asks more, to 1, which acts more (0.5)"},
    "--pause": {"dest": "pause_s", "type": float, "metavar": "S", "help": "the longest pause inside a command (1.1)"},
    "--mode": {"choices": ("always", "hold", "toggle", "wake"), "help": "when to listen (always)"},
    "--key": {"dest": "talk_key", "metavar": "KEY", "help": "to hold or toggle with (f9)"},
    "--snr": {"type": float, "metavar": "DB", "help": "add noise this far below the speech"},
    "--noise": {"type": Path, "metavar": "AUDIO", "help": "the noise to add, instead of white"},
    "--plot": {"type": Path, "metavar": "FILE", "help": "draw the results, as PNG, SVG or PDF"},
    "--type": {
        "dest": "typed",
        "default": "phrase",
        "metavar": "COLUMN",
        "help": "what new commands type (phrase); '' for nothing",
    },
    "--yes": {"action": "store_true", "help": "do not ask"},
    "--count": {"type": int, "default": 40, "help": "of words (40)"},
    "audio": {"nargs": "+", "metavar": "AUDIO"},
    "texts": {"nargs": "*", "metavar": "TEXT", "help": "what to prompt for"},
    "phrase": {},
    "file": {"type": Path},
    "name": {},
}
_FILE = "--language --vocabulary! --column --encoding"
_HEARING = f"{_FILE} --profile --json --method --preset --spectrum --order --distance --decoding --sensitivity --pause"
_RECORDING = "--language --from --profile --device --vocabulary --column --encoding"
# Each verb's function, options (! marks a required one) and help.
_VERBS = {
    "enrol": ("voices.enrol", f"{_RECORDING} texts", "record your vowels"),
    "teach": ("voices.teach", f"{_RECORDING} --count texts", "record commands your own way, or read words aloud"),
    "recognize": ("hearing.recognize", f"{_HEARING} audio", "recognise audio files; runs no action"),
    "listen": ("listening.listen", f"{_HEARING} --device --dry-run --mode --key", "listen to the microphone and act"),
    "say": ("listening.say", f"{_FILE} --dry-run phrase", "try a command without a microphone"),
    "evaluate": ("hearing.evaluate", f"{_HEARING} --from! --snr --noise --plot", "score labelled recordings"),
    "demo": ("hearing.demo", "", "enrol and recognise some synthetic speech"),
    "devices": ("listening.devices", "", "list the microphones"),
    "languages": ("vocabularies.languages", "", "list the language codes"),
    "vocabulary list": ("vocabularies.shipped", "", "list the shipped vocabularies"),
    "vocabulary check": ("vocabularies.check", f"{_FILE} --profile --json", "find confusable and unspeakable entries"),
    "vocabulary words": ("vocabularies.words", f"{_FILE} --count", "propose words to read aloud"),
    "vocabulary approve": ("vocabularies.approve", f"{_FILE} --yes", "read a vocabulary's actions and allow them"),
    "vocabulary import": ("vocabularies.import_", f"{_FILE} --type file", "add a list or table to a TOML vocabulary"),
    "vocabulary export": ("vocabularies.export", f"{_FILE} file", "write a vocabulary as CSV"),
    "profile list": ("voices.profiles", "", "list the profiles"),
    "profile export": ("voices.export", "--profile file", "write a profile to a file"),
    "profile import": ("voices.import_", "file name", "make a new profile from an exported one"),
    "profile forget": (
        "voices.forget",
        "--profile texts",
        "delete the recordings of some texts or, with none, all corrections",
    ),
}


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(
        prog="voicecmd", description="Offline voice commands. With no verb, opens the window."
    )
    root.set_defaults(run="listening.window")
    groups = {"": root.add_subparsers(metavar="VERB")}
    for words, (function, options, summary) in _VERBS.items():
        group, _, verb = words.rpartition(" ")
        if group not in groups:
            verbs = ", ".join(name.split()[1] for name in _VERBS if name.startswith(f"{group} "))
            groups[group] = groups[""].add_parser(group, help=verbs).add_subparsers(metavar="VERB", required=True)
        command = groups[group].add_parser(verb, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        command.set_defaults(run=function)
        for option in options.split():
            name = option.rstrip("!")
            command.add_argument(name, **_OPTIONS[name], **({"required": True} if option != name else {}))  # type: ignore[arg-type]
    return root


def warn(message: object) -> None:
    print(f"voicecmd: {message}", file=sys.stderr, flush=True)


def main(arguments: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our products are small, and idle threads spin.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    options = parser().parse_args(arguments)
    module, function = options.run.split(".")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = getattr(importlib.import_module(f"voicecmd.cli.{module}"), function)(options) or 0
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
