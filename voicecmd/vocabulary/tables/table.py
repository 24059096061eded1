"""A sheet as a table: its headings, and what each column is for."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.tables import sheets
from voicecmd.vocabulary.tables.sheets import TITLE_ROWS, Remark, Row, Sheet

PHRASE = "phrase"
FIELDS = ("also", "sounds_like", "group", "syntax")  # Headings that fill a command's own fields.
MOST_DETAILS = 3

_NAME_HEADINGS = (PHRASE, "command", "name", "фраза", "команда", "название")
_LIKELY_NAME = re.compile(
    r"((generic|drug|item|product|medicine|medication|song|track)(_?(name|title))?|title"
    r"|(наименование|название)(_\w+)?|препарат|товар|мнн)"
)
_QUANTITY_HEADING = re.compile(r"(strength|dose|dosage|size|concentration|дозировка|доза|размер)(_?\(.*\))?")
_DETAIL_HEADING = re.compile(r"(dosage_|dose_)?form|formulation|colou?r|variant|(лекарственная_)?форма(_выпуска)?|цвет")
_ALIAS_HEADING = re.compile(r"(brand|trade)(_?names?)?|synonyms?|alias(es)?|торговое_(название|наименование)|синонимы?")
_QUANTITY = re.compile(r"\d[\d.,]* ?(mg|mcg|µg|μg|g|ml|iu|мг|мкг|г|мл|ме)\b.*", re.IGNORECASE)
_TOTAL = re.compile(r"((grand )?totals?|итого|всего):?", re.IGNORECASE)
_WORDS = re.compile(r"[^\W\d_]{3}")
_SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Table:
    """Rows under their headings, all of one width.

    Attributes:
        titles: the headings as written; empty texts where the table has none.
        columns: the names by which actions and options know the columns.
        name: the column that holds the phrases.
        skipped: the lines that are no part of the table.
    """

    sheet: Sheet
    titles: list[str]
    columns: list[str]
    name: str
    rows: list[Row]
    skipped: tuple[Remark, ...] = ()

    def column(self, wanted: str) -> str:
        """Return the name of a column that is given by heading, or by number from 1."""
        if column_name(wanted) in self.columns:
            return column_name(wanted)
        if wanted.isdecimal() and 0 < int(wanted) <= len(self.columns):
            return self.columns[int(wanted) - 1]
        raise VoicecmdError(f"no column is {wanted!r}. The columns are: {', '.join(self.columns)}")

    def likely_details(self) -> tuple[str, ...]:
        """Return the columns that people say after a name, such as a strength and a form."""
        others = [column for column in self.columns if column != self.name]
        quantities = [column for column in others if _QUANTITY_HEADING.fullmatch(column) or self._holds_doses(column)]
        return tuple([*quantities[:1], *filter(_DETAIL_HEADING.fullmatch, others)][:MOST_DETAILS])

    def likely_aliases(self) -> tuple[str, ...]:
        """Return the columns that hold other names, such as brands."""
        return tuple(column for column in self.columns if column != self.name and _ALIAS_HEADING.fullmatch(column))

    def _holds_doses(self, column: str) -> bool:
        cells = [row.cells[self.columns.index(column)] for row in self.rows[:_SAMPLE_ROWS]]
        return sum(1 for cell in cells if _QUANTITY.fullmatch(cell)) > len(cells) / 2


def column_name(heading: str) -> str:
    """Return the name by which actions know a column."""
    return phrases.key(re.sub("[{}]", "", heading)).replace(" ", "_")


def of(sheet: Sheet, column: str = "", *, has_headings: bool | None = None) -> Table:
    """Find a sheet's headings and the column of its phrases.

    Args:
        column: that column, by heading or by number from 1. Without it, a usual heading such as `name` tells.
        has_headings: whether the first full row holds headings. By default it does if it has a known one.
    """
    if sheet.is_list:
        return Table(sheet, [""], [PHRASE], PHRASE, sheet.rows)
    heading_row, place = _find(sheet.rows, column)
    if has_headings and heading_row is None:
        heading_row = first_full_row(sheet.rows)
    if has_headings is False or heading_row is None:
        return _table(sheet, [], place, sheet.rows, [])

    titles = sheet.rows[heading_row].cells
    body = sheet.rows[heading_row + 1 :]
    if len(titles) == 1 and sheet.separator not in ("", "\t"):  # One column, whose commas are a part of its names.
        return of(sheets.from_separated(sheet.text, "\t"), column, has_headings=has_headings)
    for row in body:
        if sheet.separator and any(row.cells[len(titles) :]):
            cure = f'put a cell that holds {sheet.separator!r} in "quotes"'
            raise VoicecmdError(f"line {row.line} has more cells than the table has headings; {cure}")
    skipped = [Remark(row.line, "above the headings") for row in sheet.rows[:heading_row]]
    folded = list(map(str.casefold, titles))
    again = {row.line for row in body if len(titles) > 1 and list(map(str.casefold, row.cells)) == folded}
    skipped += [Remark(line, "the headings again") for line in sorted(again)]
    if body and _is_total(body[-1], place, len(titles)):
        skipped.append(Remark(body.pop().line, "a total"))
    return _table(sheet, titles, place, [row for row in body if row.line not in again], skipped)


def _is_total(row: Row, place: int, width: int) -> bool:
    """Tell whether a row sums the others up: it is named so, and leaves some cells empty."""
    return bool(_TOTAL.fullmatch("".join(row.cells[place : place + 1]))) and _fullness(row) < width


def _table(sheet: Sheet, titles: list[str], place: int, rows: list[Row], skipped: list[Remark]) -> Table:
    """Make a table of the columns that have a heading or a cell."""
    used = sorted({place} | _used_places([Row(0, titles), *rows]))
    width = used[-1] + 1
    titles = [*titles, *[""] * width][:width]
    seen: Counter[str] = Counter()
    columns = []
    for index, title in enumerate(titles):
        name = column_name(title) or f"column{index + 1}"
        seen[name] += 1
        columns.append(name if seen[name] == 1 else f"{name}_{seen[name]}")

    def kept(cells: Sequence[str]) -> list[str]:
        return [cells[index] if index < len(cells) else "" for index in used]

    body = [Row(row.line, kept(row.cells)) for row in rows]
    return Table(sheet, kept(titles), kept(columns), columns[place], body, tuple(skipped))


def _used_places(rows: Sequence[Row]) -> set[int]:
    return {place for row in rows for place, cell in enumerate(row.cells) if cell}


def _fullness(row: Row) -> int:
    return sum(1 for cell in row.cells if cell)


def first_full_row(rows: Sequence[Row]) -> int:
    """Return the index of the first row past any titles, which fill fewer cells than most rows do."""
    usual = Counter(map(_fullness, rows[:_SAMPLE_ROWS])).most_common(1)
    return next((index for index, row in enumerate(rows[:TITLE_ROWS]) if _fullness(row) >= usual[0][0]), 0)


def _find(rows: Sequence[Row], column: str) -> tuple[int | None, int]:
    """Return the index of the heading row, if there is one, and the place of the phrases' column."""
    used = _used_places(rows)
    top = [[column_name(cell) for cell in row.cells] for row in rows[:TITLE_ROWS]]
    if column and not column.isdecimal():
        found = _heading(top, re.compile(re.escape(column_name(column))))
    else:
        # Further down a single column, "name" is more likely to be an entry than a heading.
        found = _usual_heading(top[:3] if len(used) == 1 else top, is_single=len(used) == 1)
    if column.isdecimal() and int(column) - 1 in used:
        return (found[0] if found else None), int(column) - 1
    if found and not column.isdecimal():
        return found
    if not column and len(used) <= 1:
        return None, min(used, default=0)
    cells = ", ".join(filter(None, rows[first_full_row(rows)].cells)) if rows else "nothing"
    problem = f"no column is {column!r}" if column else "no column is headed phrase, command or name"
    raise VoicecmdError(f"{problem}. Choose one with --column, by heading or number. The first full row has: {cells}")


def _usual_heading(top: list[list[str]], *, is_single: bool) -> tuple[int, int] | None:
    for heading in _NAME_HEADINGS:
        if found := _heading(top, re.compile(heading)):
            return found
    return _heading(top[:1] if is_single else top, _LIKELY_NAME)


def _heading(top: list[list[str]], wanted: re.Pattern[str]) -> tuple[int, int] | None:
    """Return the row and place of a heading. A row of several headings counts before a title of the same word."""
    found = [
        (row, place) for row, cells in enumerate(top) for place, cell in enumerate(cells) if wanted.fullmatch(cell)
    ]
    near_first = [(row, place) for row, place in found if row <= found[0][0] + 2 and sum(map(bool, top[row])) > 1]
    return next(iter(near_first or found), None)


def known_heading(sheet: Sheet, column: str) -> str:
    """Return a column's name if the sheet has such a heading, or else nothing."""
    headings = {column_name(cell) for row in sheet.rows[:TITLE_ROWS] if _fullness(row) > 1 for cell in row.cells}
    return column if column in headings else ""


class Guess(NamedTuple):
    """A first reading of a sheet, for the user to correct: its top row's cells, and the place of the phrases."""

    cells: list[str]
    place: int
    has_headings: bool


def guess(sheet: Sheet, earlier_name: str = "") -> Guess:
    """Guess the phrases' column: the one used before, one with a usual heading, or the one with the most words."""
    rows = sheet.rows
    try:
        heading_row, place = (None, 0) if sheet.is_list else _find(rows, known_heading(sheet, earlier_name))
    except VoicecmdError:
        sample = rows[first_full_row(rows) :][:_SAMPLE_ROWS]
        places = [place for place, cell in enumerate(sample[0].cells) if cell]
        has_headings = not any(re.search(r"\d", cell) for cell in sample[0].cells)
        return Guess(sample[0].cells, max(places, key=lambda place: _wordiness(sample, place)), has_headings)
    return Guess(rows[heading_row or 0].cells, place, heading_row is not None)


def _wordiness(rows: Sequence[Row], place: int) -> int:
    """Count a column's different cells that begin with a word, as codes and prices do not."""
    cells = {row.cells[place] for row in rows if place < len(row.cells)}
    return sum(1 for cell in cells if _WORDS.match(cell) and not re.fullmatch(r"\S*\d\S*", cell))
