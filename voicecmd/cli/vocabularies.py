"""The verbs that look at and change vocabularies."""

import sys
from argparse import Namespace
from pathlib import Path

from voicecmd import storage
from voicecmd.app import approval
from voicecmd.app.document import Document
from voicecmd.cli import arguments, common
from voicecmd.errors import VoicecmdError
from voicecmd.phonetics import espeak
from voicecmd.vocabulary import checking, files
from voicecmd.vocabulary.commands import Vocabulary
from voicecmd.vocabulary.tables import exporting, importing, table


def languages(_options: Namespace) -> None:
    for code, name in espeak.languages().items():
        print(f"{code:22}{name}")


def shipped(_options: Namespace) -> None:
    for name, path in files.shipped().items():
        print(f"{name:14}{len(files.load(path).commands):5} commands   {path}")


def check(options: Namespace) -> None:
    from voicecmd.decoding import confusable
    from voicecmd.matching.vowels import FrontEnd
    from voicecmd.recognition import speaker

    vocabulary, account = files.load_with_account(
        options.vocabulary, options.language, column=options.column, encoding=options.encoding
    )
    recordings = common.profile(options).recordings(vocabulary.language)
    enrolled = speaker.enrolled_vowels(recordings, vocabulary.language, FrontEnd())
    problems = checking.problems(vocabulary)
    rows = _account_lines(account, Path(options.vocabulary)) if account else []
    pairs = confusable.pairs(vocabulary, enrolled)
    to_enrol = confusable.vowels_to_enrol(vocabulary, enrolled)
    if options.json:
        report = {"commands": len(vocabulary.commands), "problems": problems, "rows": rows}
        common.print_json(report | {"pairs": [pair._asdict() for pair in pairs], "vowels_to_enrol": to_enrol})
        return
    print(f"Commands: {len(vocabulary.commands)}", *rows, *problems, sep="\n")
    print(f"Vowels still to enrol: {' '.join(to_enrol) or 'none'}")
    print(f"Pairs that are easily confused, worst first: {len(pairs)}")
    for distance, first, second in pairs:
        print(f"{distance:5.1f}  {first}  ~  {second}")


def words(options: Namespace) -> None:
    from voicecmd.app import enrolment

    vocabulary = common.vocabulary(options)
    prompts = enrolment.reading_prompts([vocabulary], vocabulary.language, count=options.count)
    print(*dict.fromkeys(prompt.text for prompt in prompts), sep="\n")


def approve(options: Namespace) -> int:
    vocabulary = common.vocabulary(options)
    approvals = approval.Approvals(files.locate(options.vocabulary))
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
    sheet = files.read_sheet(options.file, encoding=options.encoding, sheet=options.sheet)
    choices = importing.Choices(options.typed, options.key, options.details, options.aliases, not options.plain)

    with storage.locked(target):
        document = Document(target) if target.exists() else None
        before = _in_language(document.vocabulary if document else None, options.language, target)
        with files.naming_file(options.file):
            rows = table.of(sheet, options.column or table.known_heading(sheet, before.layout.name))
            merged, account = importing.merge(before, rows, choices)
        if document is None:
            files.save(before, target)
            document = Document(target)
        document.edit(merged, imported=True)
        document.save()

    print(*_account_lines(account, options.file), sep="\n")
    if waiting := len(document.pending()):
        print(f"Awaiting approval: {waiting}. Read them with `voicecmd vocabulary approve --vocabulary {target}`.")


def _in_language(vocabulary: Vocabulary | None, language: str, path: Path) -> Vocabulary:
    """Return the vocabulary to import into, or a new one, refusing a language other than its own."""
    if vocabulary is None:
        if not language:
            raise VoicecmdError(f"{path} is new, and needs a language, such as --language en-us.")
        return Vocabulary(espeak.language_code(language))
    if language and espeak.language_code(language) != vocabulary.language:
        raise VoicecmdError(f"{path} is in {vocabulary.language}, not {language}. Import into another vocabulary.")
    return vocabulary


def _account_lines(account: importing.Account, path: Path) -> list[str]:
    source = f"{path.name}, sheet {account.sheet}" if account.sheet else path.name
    lines = [
        f"Rows read from {source}: {account.read}. Added {account.added}, changed {account.changed}, "
        f"unchanged {account.unchanged}, merged as repeats {len(account.repeats)}, skipped {len(account.skipped)}."
    ]
    if account.other_sheets:
        lines.append(f"Not read: {', '.join(account.other_sheets)}. `vocabulary import --sheet` takes another.")
    return lines + account.lines()


def export(options: Namespace) -> None:
    if options.file.resolve() == files.locate(options.vocabulary):
        raise VoicecmdError("Export to another file than the vocabulary itself.")
    if options.file.suffix.lower() not in (".csv", ".toml"):
        raise VoicecmdError(
            "Export to a name that ends in .csv, for a spreadsheet, or .toml, to share with its actions."
        )
    if options.file.exists() and not options.force:
        raise VoicecmdError(f"{options.file} already exists. Choose another name, or replace it with --force.")
    write = files.save if options.file.suffix.lower() == ".toml" else exporting.export
    write(common.vocabulary(options), options.file, overwrite=options.force)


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
    parser.add_argument("--sheet", default="", help="of a workbook (the active one)")
    parser.add_argument(
        "--type",
        dest="typed",
        metavar="COLUMN",
        help="what new commands type; '' for nothing (they follow the vocabulary's action, or type their phrase)",
    )
    parser.add_argument("--key", metavar="COLUMN", help="identifies a row when importing again (its name and details)")
    parser.add_argument(
        "--detail", dest="details", action="append", metavar="COLUMN", help="is said after the name; '' for none"
    )
    parser.add_argument(
        "--alias", dest="aliases", action="append", metavar="COLUMN", help="holds another name; '' for none"
    )
    parser.add_argument("--plain", action="store_true", help="take [a;b] and (a|b) in a plain list as ordinary text")
    parser.add_argument("file", type=Path)

    parser = arguments.verb(verbs, "export", export, "write a vocabulary as CSV, or as TOML with its actions")
    arguments.add_vocabulary(parser)
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")
    parser.add_argument("file", type=Path)
