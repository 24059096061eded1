"""Commands from CSV, TSV and XLSX, as spreadsheets save them, and back to CSV."""

import csv
import dataclasses
import io
import itertools
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from voicecmd import storage
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import phrases, syntax
from voicecmd.vocabulary.commands import LARGEST_FILE, MOST_ENTRIES, Command, Vocabulary, check_size, distinct, identity
from voicecmd.vocabulary.steps import Step

SUFFIXES = (".csv", ".tsv", ".xlsx")
Rows = list[tuple[int, list[str]]]  # Each with its line.

PHRASE_HEADINGS = ("phrase", "command", "name", "фраза", "команда", "название")
_TITLE_ROWS = 20  # How far down a heading may stand.
_FORMULA = re.compile(r"'*[=+\-@]")


def _cell(written: str) -> str:
    text = phrases.tidy(written)
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _filled(rows: Iterable[tuple[int, Iterable[object]]], tidy: Callable[[str], str]) -> Rows:
    tidied = ((line, ["" if cell is None else tidy(str(cell)) for cell in row]) for line, row in rows)
    kept = list(itertools.islice(((line, row) for line, row in tidied if any(row)), MOST_ENTRIES + _TITLE_ROWS + 1))
    check_size(len(kept) - _TITLE_ROWS)
    return kept


def _workbook_rows(path: Path, tidy: Callable[[str], str]) -> Rows:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > 4 * LARGEST_FILE:
                raise VoicecmdError("the workbook is too large to be a vocabulary")
        with path.open("rb") as file:
            sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
            tables = (
                _filled(enumerate(sheet.iter_rows(values_only=True), 1), tidy)
                for sheet in sheets
                if sheet.sheet_state == "visible"
            )
            return max(tables, key=len, default=[])  # Not a cover sheet.
    except VoicecmdError:
        raise
    except Exception as error:  # A damaged workbook can make openpyxl raise almost anything.
        raise VoicecmdError(f"not a readable XLSX workbook ({error})") from None


def _separator(lines: list[str]) -> str:
    """Return the separator that splits the most rows into equally many cells, or a tab if none splits most."""

    def agreement(separator: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in csv.reader(lines, delimiter=separator, skipinitialspace=True) if row)
        width, count = max(widths.items(), key=lambda item: item[::-1], default=(1, 0))
        return count * (width > 1), -"\t;,|".index(separator)

    return max("\t;,|", key=agreement)


def read_rows(path: Path, encoding: str = "utf-8-sig", *, tidy: Callable[[str], str] = _cell) -> Rows:
    """Return the tidied cells of every row that has any."""
    if path.suffix.lower() == ".xlsx":
        return _workbook_rows(path, tidy)
    lines = io.StringIO(storage.read_text(path, encoding)).readlines()
    hint = re.fullmatch(r'"?sep=(.)"?\n', lines[0]) if lines else None
    try:
        separator = hint[1] if hint else _separator(lines[:200])
        reader = csv.reader(["\n", *lines[1:]] if hint else lines, delimiter=separator, skipinitialspace=True)
        return _filled(((reader.line_num, row) for row in reader), tidy)
    except csv.Error as error:
        raise VoicecmdError(f"not a readable table ({error})") from None


def first_full_row(rows: Rows) -> int:
    """Return the index of the first row past any titles: they fill one cell where the table fills more."""
    return next((index for index, (_, row) in enumerate(rows[:_TITLE_ROWS]) if sum(map(bool, row)) > 1), 0)


def _find(rows: Rows, column: str) -> tuple[int, int]:
    """Return the index of the heading row, or -1 if there is none, and of the phrases' column."""
    for wanted in [phrases.key(column)] if column and not column.isdecimal() else PHRASE_HEADINGS:
        for index, (_, row) in enumerate(rows[:_TITLE_ROWS]):
            if wanted in (cells := [cell.casefold() for cell in row]):
                return index, int(column) - 1 if column.isdecimal() else cells.index(wanted)
    used = {place for _, row in rows for place, cell in enumerate(row) if cell}
    if column.isdecimal() and int(column) - 1 in used:
        return -1, int(column) - 1
    if not column and len(used) <= 1:
        return -1, min(used, default=0)
    found = ", ".join(filter(None, rows[first_full_row(rows)][1])) if rows else "nothing"
    problem = f"no column is {column!r}" if column else "no column is headed phrase, command or name"
    raise VoicecmdError(f"{problem}. Choose one with --column, by heading or number. The first full row has: {found}")


def heading(text: str) -> str:
    """Return the name by which actions know a column."""
    return phrases.key(text).replace(" ", "_")


def commands_in(rows: Rows, column: str = "") -> tuple[Command, ...]:
    """Return a table's commands. `column` is a heading or a number from 1; the other columns go along by name."""
    heading_row, place = _find(rows, column)
    headings = list(map(heading, rows[heading_row][1])) if heading_row >= 0 else []
    commands = []
    for line, row in rows[heading_row + 1 :]:
        names = [name or f"column{number}" for number, (_, name) in enumerate(itertools.zip_longest(row, headings), 1)]
        cells = dict.fromkeys(filter(None, headings), "") | {
            name: cell for name, cell in zip(names, row, strict=False) if cell
        }
        cells.pop(names[place] if place < len(names) else "", None)
        if phrase := "".join(row[place : place + 1]):
            also = tuple(filter(None, map(str.strip, cells.pop("also", "").split("|"))))
            known = cells.pop("sounds_like", ""), cells.pop("group", "")
            commands.append(
                Command(
                    phrase,
                    also,
                    *known,
                    columns=tuple(cells.items()),
                    plain=any(map(syntax.has_marks, (phrase, *also, known[0]))),
                    line=line,
                )
            )
    return distinct(commands)


def merge(vocabulary: Vocabulary, imported: Sequence[Command], typed: str = "") -> Vocabulary:
    """Add new commands and refresh the columns of known ones, whose pronunciations, groups and actions stay.

    New commands type their column named `typed`, such as `phrase`; without it they follow the default action.
    """
    action = (Step("type", (f"{{{typed}}}",)),) if typed else None
    if action and not vocabulary.commands:
        vocabulary = dataclasses.replace(vocabulary, action=action)
    action = None if action == vocabulary.action else action
    commands = list(vocabulary.commands)
    keys = {phrases.key(command.phrase) for command in imported}
    namesakes = {identity(c): index for index, c in enumerate(commands) if phrases.key(c.phrase) in keys}
    known = {(key, ""): index for (key, _), index in namesakes.items()} | namesakes
    for command in imported:
        if (index := known.get(identity(command))) is None:
            commands.append(dataclasses.replace(command, line=0, action=action))
            continue
        old = commands[index]
        columns = tuple((dict(old.columns) | dict(command.columns)).items())
        also = tuple(dict.fromkeys(old.also + command.also))
        commands[index] = dataclasses.replace(
            old, columns=columns, also=also, sounds_like=old.sounds_like or command.sounds_like
        )
    return dataclasses.replace(vocabulary, commands=tuple(commands))


def export(vocabulary: Vocabulary, path: Path) -> None:
    """Write CSV for a spreadsheet. An apostrophe keeps text such as =1+1 from running as a formula."""
    extra = list(dict.fromkeys(name for command in vocabulary.commands for name, _ in command.columns))
    rows = [["phrase", "also", "sounds_like", "group", *extra]] + [
        [c.phrase, " | ".join(c.also), c.sounds_like, c.group, *(dict(c.columns).get(name, "") for name in extra)]
        for c in vocabulary.commands
    ]
    text = io.StringIO()
    csv.writer(text).writerows(
        [["'" + cell if _FORMULA.match(cell.lstrip()) else cell for cell in row] for row in rows]
    )
    storage.write(path, text.getvalue().encode("utf-8-sig"))
