"""Shows what a list or a spreadsheet would add, before it does."""

from pathlib import Path

from PyQt6.QtWidgets import QAbstractItemView, QCheckBox, QDialog, QTableWidget, QTableWidgetItem, QWidget

from voicecmd.errors import VoicecmdError
from voicecmd.gui import widgets
from voicecmd.gui.desk import Desk
from voicecmd.vocabulary import files, tables
from voicecmd.vocabulary.commands import Command

_PREVIEW_ROWS = 200
_ENCODINGS = (
    "utf-8-sig",
    "utf-16",
    "cp1251",
    "cp1252",
    "cp1250",
    "cp1253",
    "cp1254",
    "cp1256",
    "koi8-r",
    "gb18030",
    "shift_jis",
)


class ImportDialog(QDialog):
    """When accepted, `commands` is what to add, and `typed` what they are to type: a column's name, or nothing."""

    def __init__(self, parent: QWidget, desk: Desk, path: Path) -> None:
        super().__init__(parent)
        self._desk, self._path = desk, path
        self.commands: tuple[Command, ...] = ()
        self.setWindowTitle(self.tr("Import {}").format(path.name))
        self.encoding = widgets.combo(
            self.tr("Encoding"),
            {name: name.removesuffix("-sig").upper() for name in _ENCODINGS},
            on_pick=lambda _: self._read(),
        )
        self.column = widgets.combo(self.tr("Column to listen for"), {}, on_pick=lambda _: self._parse())
        self.headed = QCheckBox(self.tr("The first full row holds headings"))
        self.headed.setChecked(True)
        self.headed.clicked.connect(self._parse)
        self.typed = widgets.combo(self.tr("When one is said"), {})
        self.summary = widgets.label(wrap=True)
        self.preview = QTableWidget()
        widgets.plain_table(self.preview, self.tr("Preview"))
        self.preview.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self._buttons = widgets.dialog_buttons(self, self.tr("Import"))
        options = widgets.form({field.accessibleName(): field for field in (self.encoding, self.column, self.typed)})
        self.setLayout(widgets.column(options, self.headed, (self.preview, 1), self.summary, self._buttons, margin=14))
        self.resize(680, 520)
        self._rows: tables.Rows = []
        self._read()

    def _read(self) -> None:
        encoding = self.encoding.currentData()

        def work() -> tables.Rows | str:
            try:
                return files.read_rows(self._path, encoding)
            except VoicecmdError as error:
                return str(error)

        self._show(())
        self._desk.jobs.run(self, work, self._offer_columns, self.tr("Reading the file…"))

    def _offer_columns(self, rows: tables.Rows | str) -> None:
        if isinstance(rows, str) or not rows:
            self.summary.setText(f"⚠  {rows or self.tr('The file is empty.')}")
            return
        self._rows = rows
        cells = rows[tables.first_full_row(rows)][1]
        columns = {str(number): cell for number, cell in enumerate(cells, 1) if cell}
        usual = next((number for number, cell in columns.items() if cell.casefold() in tables.PHRASE_HEADINGS), None)
        widgets.fill(self.column, columns, usual)
        self.headed.setChecked(len(columns) > 1 or bool(usual))
        self._parse()

    def _parse(self) -> None:
        rows, column = self._rows, self.column.currentText() if self.headed.isChecked() else self.column.currentData()
        self._desk.jobs.run(self, lambda: tables.commands_in(rows, column), self._show, self.tr("Reading the file…"))

    def _show(self, commands: tuple[Command, ...]) -> None:
        self.commands, shown = commands, commands[:_PREVIEW_ROWS]
        names = list(dict.fromkeys(name for command in shown for name, _ in command.columns))
        choices = {"phrase": self.tr("Type it")} | {name: self.tr("Type its “{}”").format(name) for name in names}
        widgets.fill(self.typed, choices | {"": self.tr("Do what this vocabulary does by default")}, "phrase")
        self.preview.setRowCount(len(shown))
        self.preview.setColumnCount(len(names) + 1)
        self.preview.setHorizontalHeaderLabels([self.tr("Phrase"), *names])
        for row, command in enumerate(shown):
            for place, text in enumerate([command.phrase, *(dict(command.columns).get(name, "") for name in names)]):
                self.preview.setItem(row, place, QTableWidgetItem(text))
        self.preview.setColumnWidth(0, 240)
        self.summary.setText(
            self.tr("Commands: {}. Those you have already keep their takes and pronunciations.").format(len(commands))
        )
        self._buttons.findChild(QWidget, "primary").setEnabled(bool(commands))
