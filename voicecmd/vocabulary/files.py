"""Opening and saving vocabularies: TOML, tables, plain lists, and the shipped ones by name."""

import contextlib
import dataclasses
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

from voicecmd import storage
from voicecmd.errors import VoicecmdError
from voicecmd.phonetics import espeak
from voicecmd.vocabulary import toml_format
from voicecmd.vocabulary.commands import LARGEST_FILE, Vocabulary
from voicecmd.vocabulary.tables import foreign, importing, sheets, table, workbooks
from voicecmd.vocabulary.tables.sheets import Sheet

_SEPARATED = (".csv", ".tsv")


def shipped() -> dict[str, Path]:
    """Return the files of the vocabularies that come with voicecmd, by name."""
    folder = Path(str(resources.files("voicecmd.vocabularies")))
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def locate(name: str | Path) -> Path:
    """Return the file of that path or, failing that, the shipped vocabulary of that name."""
    path = Path(name) if Path(name).is_file() else shipped().get(str(name))
    if path is None:
        raise VoicecmdError(f"There is no vocabulary file {name}. The shipped ones are {', '.join(shipped())}.")
    if path.stat().st_size > LARGEST_FILE:
        raise VoicecmdError(f"{path} is larger than the {LARGEST_FILE >> 20} MB that a vocabulary may be.")
    return path.resolve()


def read_sheet(path: Path, *, encoding: str = "utf-8-sig", sheet: str = "") -> Sheet:
    """Return the cells of a workbook's sheet, a table or a plain list."""
    with naming_file(locate(path)):
        foreign.check_suffix(path)
        if is_workbook(path):
            return workbooks.read(path, sheet)
        if sheet:
            raise VoicecmdError("only a workbook has sheets")
        text = sheets.read_text(path, encoding)
        return sheets.from_separated(text) if path.suffix.lower() in _SEPARATED else sheet_of_text(text)


def is_workbook(path: Path) -> bool:
    """Tell whether a file has sheets, and so no encoding."""
    return path.suffix.lower() in workbooks.SUFFIXES


def sheet_of_text(text: str) -> Sheet:
    """Return the cells of a pasted text or a text file: a table if tabs divide most lines, or else a plain list."""
    foreign.check_content(text)
    lines = [line for line in text.splitlines() if line.strip()]
    divided = sum(1 for line in lines if "\t" in line.strip())
    return sheets.from_separated(text, "\t") if divided > len(lines) / 2 else sheets.from_lines(text)


@contextlib.contextmanager
def naming_file(path: Path) -> Iterator[None]:
    """Begin the message of any error with a file's path."""
    try:
        yield
    except VoicecmdError as error:
        raise VoicecmdError(str(error) if path.name in str(error) else f"{path}: {error}") from None


def load(name: str | Path, language: str = "", *, column: str = "", encoding: str = "utf-8-sig") -> Vocabulary:
    """Open a vocabulary. `language` is needed where the file names none, and overrides one that it does."""
    return load_with_account(name, language, column=column, encoding=encoding)[0]


def load_with_account(
    name: str | Path, language: str = "", *, column: str = "", encoding: str = "utf-8-sig"
) -> tuple[Vocabulary, importing.Account | None]:
    """Open a vocabulary as `load` does, and tell what became of the rows of a list or table."""
    path = locate(name)
    account = None
    with naming_file(path):
        if path.suffix.lower() == ".toml":
            vocabulary = toml_format.loads(sheets.read_text(path, encoding))
        else:
            rows = table.of(read_sheet(path, encoding=encoding), column)
            vocabulary, account = importing.merge(Vocabulary(""), rows, importing.Choices(typed=""))
    if not (language or vocabulary.language):
        raise VoicecmdError(f"{path} names no language. Give one, such as --language en-us.")
    return dataclasses.replace(vocabulary, language=espeak.language_code(language or vocabulary.language)), account


def save(vocabulary: Vocabulary, path: Path, *, overwrite: bool = True) -> None:
    """Write a vocabulary as TOML, whole or not at all."""
    storage.write(path, toml_format.dumps(vocabulary).encode(), overwrite=overwrite)
