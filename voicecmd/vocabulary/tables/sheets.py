"""A sheet of text cells, and how to read one from CSV, TSV or pasted text."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from voicecmd import storage
from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.commands import check_size

TITLE_ROWS = 20  # How far down the headings may stand.
FORMULA = re.compile(r"'*[=+\-@]")  # How a cell begins that a spreadsheet would compute.

_SEPARATORS = "\t;,|"  # The earlier wins a tie.
_SAMPLE_LINES = 200
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?[,;]*\n')
_CODE_FENCE = re.compile(r"```\w*")  # Around a list that was copied from a chat or from Markdown.
_QUOTED_NUMBER = re.compile(r'="([^"]*)"')  # How programs keep Excel from dropping the zeros of 00042.


class Row(NamedTuple):
    """The cells that begin on a line of the file."""

    line: int
    cells: list[str]


class Remark(NamedTuple):
    """Something that the user should know about a line."""

    line: int
    text: str


@dataclass(frozen=True)
class Sheet:
    """The rows that hold anything.

    Attributes:
        name: the sheet's, among a workbook's `sheet_names`.
        text: the text that the rows were split from, at `separator`.
        is_list: it is a plain list, with one entry a line and no headings.
        remarks: the cells that could not be read, and so were left empty.
    """

    rows: list[Row]
    name: str = ""
    sheet_names: tuple[str, ...] = ()
    text: str = ""
    separator: str = ""
    is_list: bool = False
    remarks: tuple[Remark, ...] = ()


def read_text(path: Path, encoding: str) -> str:
    """Return a file's text. Excel's "Unicode text" announces itself as UTF-16 in its first two bytes."""
    try:
        with path.open("rb") as file:
            is_utf_16 = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    except OSError as error:
        raise VoicecmdError(f"Cannot read {path}: {error.strerror}.") from None
    text = storage.read_text(path, "utf-16" if is_utf_16 else encoding)
    if "\0" in text:
        raise VoicecmdError(f"{path} is not text, or needs its encoding, such as --encoding utf-16-le.")
    return text


def tidy_cell(written: str) -> str:
    """Return what a spreadsheet shows for a cell of a text file."""
    text = phrases.tidy(written)
    if quoted := _QUOTED_NUMBER.fullmatch(text):
        return quoted[1]
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def filled(rows: Iterable[Row]) -> list[Row]:
    """Return the rows that hold anything, refusing as soon as there are too many."""
    kept: list[Row] = []
    for row in rows:
        if any(row.cells) and not _CODE_FENCE.fullmatch("".join(row.cells)):
            kept.append(row)
            check_size(len(kept) - TITLE_ROWS)
    return kept


def from_lines(text: str) -> Sheet:
    """Return a plain list's sheet."""
    rows = (Row(line, [phrases.tidy(entry)]) for line, entry in enumerate(io.StringIO(text, newline=None), 1))
    return Sheet(filled(rows), text=text, is_list=True)


def from_separated(text: str, separator: str = "", *, tidy: Callable[[str], str] = tidy_cell) -> Sheet:
    """Return the sheet of CSV or TSV text, finding its separator unless it is given."""
    lines = io.StringIO(text, newline=None).readlines()
    if lines and (hint := _SEPARATOR_HINT.fullmatch(lines[0])):
        separator = separator or hint[1]
        lines[0] = "\n"
    try:
        separator = separator or _likeliest_separator(lines[:_SAMPLE_LINES])
        rows = filled(Row(line, list(map(tidy, cells))) for line, cells in _records(lines, separator))
    except csv.Error as error:
        raise VoicecmdError(f"not a readable table ({error}); look for a quotation mark that is never closed") from None
    return Sheet(rows, text=text, separator=separator)


def _likeliest_separator(lines: list[str]) -> str:
    """Return the separator that splits the most rows into equally many cells, or a tab if none splits most."""

    def agreement(separator: str) -> int:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if "".join(row).strip())
        split = max((count for width, count in widths.items() if width > 1), default=0)
        return split if split >= widths[1] or split > 1 else 0

    return max(_SEPARATORS, key=agreement)


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each record's first line and cells, refusing one in which an open quote has swallowed other rows."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    width = 1
    for cells in reader:
        written = lines[start : reader.line_num]
        if any("\n" in cell for cell in cells):
            is_open = "".join(written).count('"') % 2 == 1
            holds_rows = width > 1 and all(line.count(separator) == width - 1 for line in written)
            if is_open or holds_rows:
                raise VoicecmdError(f'line {start + 1}: a quotation mark is never closed; close it, or write it as ""')
        yield start + 1, cells
        width = max(width, len(cells))
        start = reader.line_num
