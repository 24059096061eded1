"""Writing a vocabulary's commands as CSV, in the form that importing reads."""

import csv
import io
from pathlib import Path

from voicecmd import storage
from voicecmd.vocabulary import syntax
from voicecmd.vocabulary.commands import Command, Layout, Vocabulary
from voicecmd.vocabulary.tables import naming
from voicecmd.vocabulary.tables.sheets import FORMULA
from voicecmd.vocabulary.tables.table import PHRASE


def export(vocabulary: Vocabulary, path: Path, *, overwrite: bool = False) -> None:
    """Write CSV for a spreadsheet. An apostrophe keeps text such as =1+1 from running as a formula."""
    layout = vocabulary.layout if vocabulary.layout.name else Layout(PHRASE)
    rows = [_cells(command, layout) for command in vocabulary.commands]
    headings = list(
        dict.fromkeys([layout.name, "also", "sounds_like", "group", *(name for row in rows for name in row)])
    )
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_as_text, headings))
    writer.writerows([_as_text(row.get(heading, "")) for heading in headings] for row in rows)
    storage.write(path, text.getvalue().encode("utf-8-sig"), overwrite=overwrite)


def _cells(command: Command, layout: Layout) -> dict[str, str]:
    row = naming.bare(command, layout)
    name = naming.name_of(row, layout)
    also = row.also if row.phrase == name else (row.phrase, *row.also)
    cells = dict(row.columns) | {layout.name: name, "also": " | ".join(also)}
    cells |= {"sounds_like": row.sounds_like, "group": row.group}
    if not row.plain and any(map(syntax.has_marks, (row.phrase, *row.phrasings))):
        cells["syntax"] = "yes"
    return cells


def _as_text(cell: str) -> str:
    return f"'{cell}" if FORMULA.match(cell.lstrip()) else cell
