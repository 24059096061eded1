"""Shows what a list or a spreadsheet would add, before it does."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from PyQt6.QtCore import QCoreApplication, pyqtSignal
from PyQt6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QDialog,
    QFormLayout,
    QHeaderView,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from voicecmd.errors import VoicecmdError
from voicecmd.gui import widgets
from voicecmd.gui.desk import Desk
from voicecmd.gui.step_words import StepWords
from voicecmd.gui.vocabulary.command_form import action_text, said_as
from voicecmd.vocabulary import files, phrases
from voicecmd.vocabulary.commands import Command, Vocabulary
from voicecmd.vocabulary.tables import foreign, importing, table
from voicecmd.vocabulary.tables.importing import Account, Choices
from voicecmd.vocabulary.tables.sheets import Sheet
from voicecmd.vocabulary.tables.table import Table

Result = TypeVar("Result")

_PREVIEW_ROWS = 200
_ENCODINGS = "utf-8-sig utf-16 cp1251 cp1252 cp1250 cp1253 cp1254 cp1256 koi8-r gb18030 shift_jis"


def account_text(account: Account) -> str:
    """Return an import's counts, and then a line for each thing that the user should know."""
    counts = QCoreApplication.translate(
        "ImportDialog",
        "Rows read: {read}. Added: {added}. Changed: {changed}. Merged as repeats: {repeats}. Skipped: {skipped}.",
    ).format(
        read=account.read,
        added=account.added,
        changed=account.changed,
        repeats=len(account.repeats),
        skipped=len(account.skipped),
    )
    return "\n".join([f"{account.sheet}. {counts}" if account.sheet else counts, *account.lines()])


class ColumnPicker(QPushButton):
    """Chooses any number of columns from a menu, and keeps them in the order in which they were chosen."""

    picked = pyqtSignal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAutoDefault(False)
        self.setStyleSheet("text-align: left; padding-left: 7px")
        self.setMenu(QMenu(self))
        self.columns: list[str] = []
        self._titles: Mapping[str, str] = {}

    def offer(self, titles: Mapping[str, str], chosen: Sequence[str]) -> None:
        """List some columns, given with their titles."""
        self._titles = titles
        self.columns = [column for column in chosen if column in titles]
        self.menu().clear()
        for column, title in titles.items():
            action = self.menu().addAction(title.replace("&", "&&"))
            action.setCheckable(True)
            action.setChecked(column in chosen)
            action.triggered.connect(lambda _, column=column: self._toggle(column))
        self._show_chosen()

    def _toggle(self, column: str) -> None:
        if column in self.columns:
            self.columns.remove(column)
        else:
            self.columns.append(column)
        self._show_chosen()
        self.picked.emit()

    def _show_chosen(self) -> None:
        text = ", ".join(self._titles[column] for column in self.columns)
        self.setText(text.replace("&", "&&") or self.tr("None"))


class _Preview(NamedTuple):
    account: Account
    rows: list[tuple[str, str, str]]


class ImportDialog(QDialog):
    """When accepted, `table` and `choices` say what to import. `source` is a file, or a pasted text."""

    def __init__(self, parent: QWidget, desk: Desk, source: Path | str) -> None:
        super().__init__(parent)
        self._desk = desk
        self._source = source
        self._sheet: Sheet | None = None
        self._latest_job = 0
        self.table: Table | None = None
        name = source.name if isinstance(source, Path) else self.tr("the pasted list")
        self.setWindowTitle(self.tr("Import {}").format(name))

        encodings = {encoding: encoding.removesuffix("-sig").upper() for encoding in _ENCODINGS.split()}
        self.encoding = widgets.combo(self.tr("Encoding"), encodings, on_pick=lambda _: self._read())
        self.sheet = widgets.combo(self.tr("Sheet"), {}, on_pick=lambda _: self._read())
        self.column = widgets.combo(self.tr("Column to listen for"), {}, on_pick=lambda _: self._find_table())
        self.typed = widgets.combo(self.tr("When one is said"), {}, on_pick=lambda _: self._try_merging())
        self.details = ColumnPicker(self.tr("Said after the name"))
        self.aliases = ColumnPicker(self.tr("Other names"))
        self.key = widgets.combo(self.tr("Find rows again by"), {}, on_pick=lambda _: self._try_merging())
        self.headed = QCheckBox(self.tr("The first full row holds headings"))
        self.alternatives = QCheckBox(self.tr("Read [a;b] and (a|b) as alternatives"))
        self.alternatives.setChecked(True)
        self.headed.clicked.connect(self._find_table)
        for signal in (self.details.picked, self.aliases.picked, self.alternatives.clicked):
            signal.connect(self._try_merging)

        self.preview = QTableWidget(0, 3)
        widgets.plain_table(self.preview, self.tr("Preview"))
        self.preview.setHorizontalHeaderLabels([self.tr("Phrase"), self.tr("Said as"), self.tr("Action")])
        self.preview.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.preview.horizontalHeader().setStretchLastSection(False)
        self.preview.setColumnWidth(0, 220)
        self.preview.setColumnWidth(2, 170)
        self.preview.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.summary = widgets.label(wrap=True)
        self.remarks = QPlainTextEdit()
        self.remarks.setAccessibleName(self.tr("Remarks"))
        self.remarks.setReadOnly(True)
        self.remarks.setStyleSheet("QPlainTextEdit { background: transparent; border: none }")
        self.remarks.document().setDocumentMargin(0)
        self.remarks.setTabChangesFocus(True)
        self.remarks.setMaximumHeight(4 * self.fontMetrics().lineSpacing())
        buttons = widgets.dialog_buttons(self, self.tr("Import"))
        self.import_button = buttons.findChild(QPushButton, "primary")

        self._forms = [
            self._form(self.encoding, self.sheet, self.column, self.typed),
            self._form(self.details, self.aliases, self.key),
        ]
        options = widgets.row(*((form, 1) for form in self._forms))
        options.setSpacing(24)
        self.setLayout(
            widgets.column(
                options,
                self.headed,
                self.alternatives,
                (self.preview, 1),
                self.summary,
                self.remarks,
                buttons,
                margin=14,
            )
        )
        self.resize(860, 580)
        self._show_options()
        self._read()

    @property
    def choices(self) -> Choices:
        """What the controls say."""
        return Choices(
            typed=self.typed.currentData(),
            key=self.key.currentData(),
            details=tuple(self.details.columns) if self._has_columns() else None,
            aliases=tuple(self.aliases.columns) if self._has_columns() else None,
            alternatives=self.alternatives.isChecked(),
        )

    @staticmethod
    def _form(*fields: QWidget) -> QFormLayout:
        return widgets.form({field.accessibleName(): field for field in fields})

    def _has_columns(self) -> bool:
        return self.table is not None and len(self.table.columns) > 1

    def _show_options(self) -> None:
        """Show only the controls that apply to this source."""
        sheet = self._sheet
        is_table = sheet is not None and not sheet.is_list
        source_form, columns_form = self._forms
        source_form.setRowVisible(self.encoding, isinstance(self._source, Path) and not files.is_workbook(self._source))
        source_form.setRowVisible(self.sheet, self.sheet.count() > 1)
        source_form.setRowVisible(self.column, is_table)
        source_form.setRowVisible(self.typed, sheet is not None)
        for row in range(columns_form.rowCount()):
            columns_form.setRowVisible(row, self._has_columns())
        self.headed.setVisible(is_table)
        texts = [row.cells[0] for row in sheet.rows] if sheet and sheet.is_list else []
        self.alternatives.setVisible(foreign.has_alternatives(texts))

    def _run(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        """Do a step in the background. Its error is shown here, and a later step makes its result stale."""
        self._latest_job += 1
        job = self._latest_job
        self.import_button.setEnabled(False)
        self.summary.setText(self.tr("Reading the file…"))
        self.remarks.hide()

        def attempt() -> Result | VoicecmdError:
            try:
                return work()
            except VoicecmdError as error:
                return error

        def finish(result: Result | VoicecmdError) -> None:
            if job != self._latest_job:
                return
            if isinstance(result, VoicecmdError):
                self._refuse(str(result))
            else:
                then(result)
            self._show_options()

        self._desk.jobs.run(self, attempt, finish)

    def _refuse(self, cause: str) -> None:
        self.preview.setRowCount(0)
        self.summary.setText(f"⚠  {cause}")

    def _read(self) -> None:
        source = self._source
        encoding = self.encoding.currentData()
        sheet_name = self.sheet.currentData() or ""
        self._sheet = None
        self.table = None
        if isinstance(source, Path):
            self._run(lambda: files.read_sheet(source, encoding=encoding, sheet=sheet_name), self._offer_columns)
        else:
            self._run(lambda: files.sheet_of_text(source), self._offer_columns)

    def _offer_columns(self, sheet: Sheet) -> None:
        widgets.fill(self.sheet, {name: name for name in sheet.sheet_names}, sheet.name)
        if not sheet.rows:
            self._refuse(self.tr("The file is empty."))
            return
        self._sheet = sheet
        guess = table.guess(sheet, self._desk.vocabulary.layout.name)
        columns = {str(number): cell for number, cell in enumerate(guess.cells, 1) if cell}
        widgets.fill(self.column, columns, str(guess.place + 1))
        self.headed.setChecked(guess.has_headings)
        self._find_table()

    def _find_table(self) -> None:
        if sheet := self._sheet:
            has_headings = self.headed.isChecked()
            column = self.column.currentData()
            self._run(lambda: table.of(sheet, column, has_headings=has_headings), self._offer_roles)

    def _offer_roles(self, found: Table) -> None:
        self.table = found
        vocabulary = self._desk.vocabulary
        titles = {
            column: title or column
            for column, title in zip(found.columns, found.titles, strict=True)
            if column != found.name and column not in table.FIELDS
        }
        layout = importing.layout_of(found, Choices(), vocabulary.layout)
        self.details.offer(titles, layout.details)
        self.aliases.offer(titles, layout.aliases)
        widgets.fill(self.key, {"": self.tr("Name and details")} | titles, layout.key)

        typed = {table.PHRASE: self.tr("Type it")}
        typed |= {column: self.tr("Type its “{}”").format(title) for column, title in titles.items()}
        typed[""] = self.tr("Do what this vocabulary does by default")
        default_names = {name for step in vocabulary.action for text in step.arguments for name in phrases.names(text)}
        follows_default = bool(default_names & titles.keys())
        widgets.fill(self.typed, typed, "" if follows_default else table.PHRASE)
        self._try_merging()

    def _try_merging(self) -> None:
        if found := self.table:
            vocabulary = self._desk.vocabulary
            choices = self.choices
            words = StepWords()
            self._run(lambda: _preview(vocabulary, found, choices, words), self._show_preview)

    def _show_preview(self, preview: _Preview) -> None:
        self.preview.setRowCount(len(preview.rows))
        for row, cells in enumerate(preview.rows):
            for place, text in enumerate(cells):
                self.preview.setItem(row, place, QTableWidgetItem(text))
        counts, _, remarks = account_text(preview.account).partition("\n")
        self.summary.setText(counts)
        self.remarks.setPlainText(remarks)
        self.remarks.setVisible(bool(remarks))
        self.import_button.setEnabled(bool(preview.rows))


def _preview(vocabulary: Vocabulary, found: Table, choices: Choices, words: StepWords) -> _Preview:
    merged, account = importing.merge(vocabulary, found, choices)

    def cells(command: Command) -> tuple[str, str, str]:
        return command.phrase, said_as(merged, command, 3), action_text(merged, command, words)

    return _Preview(account, [cells(merged.commands[place]) for place in account.places[:_PREVIEW_ROWS]])
