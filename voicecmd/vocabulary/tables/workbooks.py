"""Reading one sheet of an XLSX or XLSM workbook, with each cell as the spreadsheet shows it."""

import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from voicecmd.errors import VoicecmdError
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.commands import LARGEST_FILE
from voicecmd.vocabulary.tables import cell_formats, sheets
from voicecmd.vocabulary.tables.sheets import Remark, Row, Sheet

SUFFIXES = (".xlsx", ".xlsm")
_LARGEST_UNPACKED = 4 * LARGEST_FILE


def read(path: Path, sheet_name: str = "") -> Sheet:
    """Return the named sheet or, given no name, the one that was active when the workbook was saved."""
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNPACKED:
                raise VoicecmdError("the workbook is too large to be a vocabulary")
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):  # Of features that openpyxl skips.
            return _sheet(openpyxl.load_workbook(file, read_only=True, data_only=True), sheet_name)
    except VoicecmdError:
        raise
    except Exception as error:  # A damaged workbook can make openpyxl raise almost anything.
        raise VoicecmdError(f"not a readable XLSX workbook, or one locked by a password ({error})") from None


def _sheet(workbook: Any, name: str) -> Sheet:
    visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    names = tuple(sheet.title for sheet in visible)
    if name:
        candidates = [sheet for sheet in visible if phrases.key(sheet.title) == phrases.key(name)]
    else:
        candidates = sorted(visible, key=lambda sheet: sheet is not workbook.active)
    if not candidates:
        raise VoicecmdError(f"there is no sheet named {name!r}. The sheets are: {', '.join(names)}")

    for chosen in [*candidates, candidates[0]]:  # A cover, which is empty or holds only a title, gives way.
        remarks: list[Remark] = []
        rows = sheets.filled(_rows(chosen, remarks))
        if len(rows) > 1:
            break
    uncomputed, merged = _survey(chosen)
    _repeat_merged(rows, merged)
    return Sheet(rows, chosen.title, names, remarks=tuple(sorted(remarks + uncomputed)))


def _rows(sheet: Any, remarks: list[Remark]) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs understate a sheet's size.
    for line, cells in enumerate(sheet.iter_rows(), 1):
        texts = []
        for cell in cells:
            try:
                texts.append(_text(cell))
            except VoicecmdError as error:
                texts.append("")
                remarks.append(Remark(line, f"{cell.coordinate} is left empty: {error}"))
        while texts and not texts[-1]:
            texts.pop()
        yield Row(line, texts)


def _text(cell: Any) -> str:
    if cell.value is None:
        return ""
    if cell.data_type == "e":
        raise VoicecmdError(f"it shows the error {cell.value}")
    if isinstance(cell.value, str):
        return phrases.tidy(cell.value.replace("_x000D_", " "))  # Excel's spelling of a carriage return.
    return phrases.tidy(cell_formats.shown(cell.value, cell.number_format))


def _survey(sheet: Any) -> tuple[list[Remark], list[str]]:
    """Return the formulas with no stored value, and the merged ranges. A streamed openpyxl sheet tells of neither."""
    from openpyxl.utils.cell import coordinate_to_tuple

    uncomputed = []
    merged = []
    with sheet._get_source() as source:
        for _, element in ElementTree.iterparse(source):
            namespace, _, tag = element.tag.partition("}")
            if tag == "mergeCell":
                merged.append(element.attrib["ref"])
            elif tag == "row":
                element.clear()
            elif tag == "c" and element.find(f"{namespace}}}f") is not None:
                has_value = element.get("t") == "str" or element.findtext(f"{namespace}}}v")
                if not has_value and (place := element.get("r")):
                    cause = "its formula has no stored value; open and save the workbook in a spreadsheet"
                    uncomputed.append(Remark(coordinate_to_tuple(place)[0], f"{place} is left empty: {cause}"))
    return uncomputed, merged


def _repeat_merged(rows: list[Row], merged: list[str]) -> None:
    """Give a cell that spans several rows, such as one name beside its strengths, to each of them."""
    from openpyxl.utils.cell import range_boundaries

    index_of_line = {row.line: index for index, row in enumerate(rows)}
    for span in merged:
        left, top, _, bottom = range_boundaries(span)
        if top not in index_of_line or left is None or bottom is None:
            continue
        first = index_of_line[top]
        text = "".join(rows[first].cells[left - 1 : left])
        for row in rows[first + 1 : first + 1 + bottom - top]:
            if row.line <= bottom:
                row.cells.extend([""] * (left - len(row.cells)))
                row.cells[left - 1] = text
