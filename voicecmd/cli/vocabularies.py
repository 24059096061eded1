"""The verbs that look at and change vocabularies."""

import sys
from argparse import Namespace
from pathlib import Path

from voicecmd.app import approval
from voicecmd.app.document import Document
from voicecmd.cli import arguments, common
from voicecmd.decoding import confusable
from voicecmd.decoding.lexicon import Lexicon
from voicecmd.errors import VoicecmdError
from voicecmd.matching.vowels import FrontEnd
from voicecmd.phonetics import coverage, espeak
from voicecmd.recognition import speaker
from voicecmd.vocabulary import files, tables
from voicecmd.vocabulary.commands import Vocabulary


def languages(_options: Namespace) -> None:
    for code, name in espeak.languages().items():
        print(f"{code:22}{name}")


def shipped(_options: Namespace) -> None:
    for name, path in files.shipped().items():
        print(f"{name:14}{len(files.load(path).commands):5} commands   {path}")


def check(options: Namespace) -> None:
    vocabulary = common.vocabulary(options)
    language = vocabulary.language
    enrolled = speaker.enrolled_vowels(common.profile(options).recordings(language), language, FrontEnd())
    problems = [c.place + problem for c, problem in Lexicon(vocabulary.commands, vocabulary.lists, language).problems]
    pairs, to_enrol = confusable.pairs(vocabulary, enrolled), confusable.vowels_to_enrol(vocabulary, enrolled)
    if options.json:
        common.print_json(
            {
                "commands": len(vocabulary.commands),
                "problems": problems,
                "pairs": [pair._asdict() for pair in pairs],
                "vowels_to_enrol": to_enrol,
            }
        )
        return
    print(
        f"Commands: {len(vocabulary.commands)}",
        *problems,
        f"Vowels still to enrol: {' '.join(to_enrol) or 'none'}",
        sep="\n",
    )
    print(f"Pairs that are easily confused, worst first: {len(pairs)}")
    for distance, first, second in pairs:
        print(f"{distance:5.1f}  {first}  ~  {second}")


def words(options: Namespace) -> None:
    vocabulary = common.vocabulary(options)
    print(
        "\n".join(coverage.words_to_read([c.phrase for c in vocabulary.commands], vocabulary.language, options.count))
    )


def approve(options: Namespace) -> int:
    vocabulary, approvals = common.vocabulary(options), approval.Approvals(files.locate(options.vocabulary))
    if not (pending := approvals.pending(vocabulary)):
        print("Nothing awaits approval.")
        return 0
    print(*approval.listing(vocabulary, pending), sep="\n")
    if not options.yes:
        print(f"Allow these {len(pending)} actions to run as you? [y/N] ", end="", flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            print("Nothing was approved.")
            return 1
    approvals.grant(vocabulary, pending)
    print(f"Approved {len(pending)} actions.")
    return 0


def import_(options: Namespace) -> None:
    target = Path(options.vocabulary)
    if target.suffix.lower() != ".toml" or options.file.suffix.lower() == ".toml":
        raise VoicecmdError("Import a list, CSV, TSV or XLSX file into a vocabulary whose name ends in .toml.")
    language = options.language or (files.load(target).language if target.exists() else "")
    imported = files.load(options.file, language, column=options.column, encoding=options.encoding)
    typed = tables.heading(options.typed)
    if typed not in (
        "",
        "phrase",
        *(columns := dict.fromkeys(name for c in imported.commands for name, _ in c.columns)),
    ):
        raise VoicecmdError(f"--type is one of: {', '.join(['phrase', *columns])}.")
    if not target.exists():
        files.save(Vocabulary(imported.language), target)
    document = Document(target, language)
    before = len(document.vocabulary.commands)
    document.edit(tables.merge(document.vocabulary, imported.commands, typed))
    document.close()
    print(f"Read {len(imported.commands)} commands, {len(document.vocabulary.commands) - before} of them new.")


def export(options: Namespace) -> None:
    if options.file.resolve() == files.locate(options.vocabulary):
        raise VoicecmdError("Export to another file than the vocabulary itself.")
    tables.export(common.vocabulary(options), options.file)


def declare(verbs: arguments.Verbs) -> None:
    """Add this module's verbs and their options."""
    arguments.verb(verbs, "languages", languages, "list the language codes")
    verbs = arguments.group(verbs, "vocabulary", "list, check, words, approve, import, export")
    arguments.verb(verbs, "list", shipped, "list the shipped vocabularies")

    parser = arguments.verb(verbs, "check", check, "find confusable and unspeakable entries")
    arguments.add_vocabulary(parser)
    arguments.add_profile(parser)
    arguments.add_json(parser)

    parser = arguments.verb(verbs, "words", words, "propose words to read aloud")
    arguments.add_vocabulary(parser)
    parser.add_argument("--count", type=int, default=40, help="of words (40)")

    parser = arguments.verb(verbs, "approve", approve, "read a vocabulary's actions and allow them")
    arguments.add_vocabulary(parser)
    parser.add_argument("--yes", action="store_true", help="do not ask")

    parser = arguments.verb(verbs, "import", import_, "add a list or table to a TOML vocabulary")
    arguments.add_vocabulary(parser)
    parser.add_argument(
        "--type", dest="typed", default="phrase", metavar="COLUMN", help="what new commands type (phrase); '' for none"
    )
    parser.add_argument("file", type=Path)

    parser = arguments.verb(verbs, "export", export, "write a vocabulary as CSV")
    arguments.add_vocabulary(parser)
    parser.add_argument("file", type=Path)
