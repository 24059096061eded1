"""The options that several verbs share. Each verb's module declares its own in a function named `declare`."""

from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

Verbs: TypeAlias = "_SubParsersAction[ArgumentParser]"
VOCABULARY_HELP = "a list, table or TOML file, or the name of a shipped vocabulary"


def verb(verbs: Verbs, name: str, run: Callable[[Namespace], int | None], summary: str) -> ArgumentParser:
    """Add a verb. `run` is given the options, and returns the exit status, or None for success."""
    parser = verbs.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
    parser.set_defaults(run=run)
    return parser


def group(verbs: Verbs, name: str, summary: str) -> Verbs:
    """Add a word, such as `profile`, that has verbs of its own."""
    return verbs.add_parser(name, help=summary).add_subparsers(metavar="VERB", required=True)


def add_reading(parser: ArgumentParser) -> None:
    """Add the options that say how to read a vocabulary's file."""
    parser.add_argument("--language", default="", metavar="L", help="an eSpeak NG code, such as en-us or ru")
    parser.add_argument("--column", default="", help="of a table: the heading or number of the phrases' column")
    parser.add_argument("--encoding", default="utf-8-sig", help="of a text file that is not UTF-8, such as cp1251")


def add_vocabulary(parser: ArgumentParser, *, required: bool = True) -> None:
    """Add `--vocabulary`, for a verb that takes one."""
    parser.add_argument("--vocabulary", metavar="FILE", required=required, help=VOCABULARY_HELP)
    add_reading(parser)


def add_vocabularies(parser: ArgumentParser) -> None:
    """Add `--vocabulary`, for a verb that takes several. Its value is `options.vocabularies`."""
    parser.add_argument(
        "--vocabulary",
        dest="vocabularies",
        action="append",
        metavar="FILE",
        required=True,
        help=f"{VOCABULARY_HELP}; repeat it for several",
    )
    add_reading(parser)


def add_raw(parser: ArgumentParser) -> None:
    parser.add_argument("--raw", type=int, metavar="RATE", help="standard input is 16-bit mono with no header")


def add_profile(parser: ArgumentParser) -> None:
    parser.add_argument("--profile", default="default", help="whose voice")


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_device(parser: ArgumentParser) -> None:
    parser.add_argument("--device", default="", help="the microphone's name, or a part of it")


def add_recordings(parser: ArgumentParser, *, required: bool = False) -> None:
    """Add `--from`, whose value is `options.source`."""
    parser.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="LIST.tsv",
        required=required,
        help="rows of an audio path, a tab and its text",
    )


def add_hearing(parser: ArgumentParser) -> None:
    """Add all that a recognizer is made from."""
    add_vocabularies(parser)
    add_profile(parser)
    add_json(parser)
    parser.add_argument("--chain", action="store_true", help="let commands follow each other with no pause")
    parser.add_argument("--sensitivity", type=float, help="from 0, which asks more, to 1, which acts more (0.5)")
    parser.add_argument("--pause", dest="pause_s", type=float, metavar="S", help="the longest pause inside a command")
    papers = parser.add_argument_group("the papers' method")
    papers.add_argument("--method", choices=("fused", "homogeneity"), help="homogeneity uses your vowels alone")
    papers.add_argument("--preset", choices=("default", "article", "slides"), help="the vowel analysis of either paper")
    papers.add_argument("--spectrum", help="warped, burg or levinson")
    papers.add_argument("--order", type=int, help="of the AR model")
    papers.add_argument("--distance", help="symmetric, itakura-saito, distortion or mfcc")
    papers.add_argument("--decoding", help="fuzzy, voting or sum")
