"""The page that edits the vocabulary."""

import dataclasses
import textwrap
from collections.abc import Callable
from pathlib import Path

from PyQt6.QtCore import QItemSelectionModel, Qt
from PyQt6.QtGui import QHideEvent, QKeySequence
from PyQt6.QtWidgets import QAbstractItemView, QApplication, QTableView, QWidget

from voicecmd.app import library
from voicecmd.gui import widgets
from voicecmd.gui.approving import ApprovalDialog
from voicecmd.gui.desk import Desk
from voicecmd.gui.vocabulary.command_form import CommandForm, LikenessNote
from voicecmd.gui.vocabulary.command_table import Column, CommandTable, Field
from voicecmd.gui.vocabulary.file_menu import FileMenu
from voicecmd.gui.vocabulary.importing import ImportDialog, account_text
from voicecmd.gui.vocabulary.options import OptionsDialog
from voicecmd.vocabulary import files, phrases, syntax
from voicecmd.vocabulary.commands import Command, Vocabulary
from voicecmd.vocabulary.tables import foreign, importing, naming, table
from voicecmd.vocabulary.tables.importing import Account, Choices
from voicecmd.vocabulary.tables.table import Table

_FORM_WIDTH = 340
_WIDEST_COLUMN = 210
_NARROWEST: dict[Column, int] = {Field.PHRASE: 150, Field.READING: 150, Field.ACTION: 130}
_ROWS_MEASURED = 50
_ACCOUNT_LINES = 4
_ONLY_THIS_ROW = QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows
_Trigger = QAbstractItemView.EditTrigger


class EditorPage(QWidget):
    """The shown vocabulary's commands as a table, beside a form for the selected one."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._place = 0  # Of the selected command, in the vocabulary.
        self._column = 0
        self._sized_for: object = None
        self._pending: list[Command] = []

        self._count = widgets.label("", "faint")
        self.menu = FileMenu(self, desk, self.open)
        self.options = widgets.button(self.tr("Options…"), self._show_options)
        self.review = widgets.button(self.tr("Review…"), self._review, "primary")
        self._unapproved = widgets.label("", "warn", wrap=True)
        self.approval = widgets.card(widgets.row((self._unapproved, 1), self.review))
        self.approval.hide()
        self.account = widgets.label(wrap=True)
        dismiss = widgets.button(self.tr("Dismiss"), lambda: self._account_card.hide())
        self._account_card = widgets.card(widgets.row((self.account, 1), dismiss))
        self._account_card.hide()

        self.new = widgets.line(self.tr("Type a new command and press Enter"))
        self.new.setMaxLength(phrases.LONGEST)
        self.likeness = LikenessNote(desk)
        self.search = widgets.line(self.tr("Search"))
        self.search.setClearButtonEnabled(True)
        self.model = CommandTable(desk)
        self.table = self._make_table()
        self.form = CommandForm(desk, self._selected_commands)
        self.paste = widgets.button(self.tr("Paste a list"), self._paste)
        self.delete = widgets.button(self.tr("Delete"), self._delete)
        self.undo = widgets.button(self.tr("Undo"), self._undo)
        self.redo = widgets.button(self.tr("Redo"), desk.redo)

        self._lay_out()
        self._connect()
        self._refresh()

    def _make_table(self) -> QTableView:
        view = QTableView()
        view.setModel(self.model)
        widgets.plain_table(view, self.tr("Commands"))
        view.setEditTriggers(_Trigger.DoubleClicked | _Trigger.EditKeyPressed)
        view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        view.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        view.horizontalHeader().setResizeContentsPrecision(_ROWS_MEASURED)
        view.setSortingEnabled(True)
        return view

    def _lay_out(self) -> None:
        side = widgets.scrolling(self.form)
        side.setFixedWidth(_FORM_WIDTH)
        left = widgets.column(
            widgets.row((self.new, 2), (self.search, 1)),
            self.likeness,
            (self.table, 1),
            widgets.row(self.paste, self.delete, None, self.undo, self.redo),
        )
        head = widgets.row(self._count, None, self.menu, self.options)
        self.setLayout(widgets.column(head, self.approval, self._account_card, (widgets.row((left, 1), side), 1)))

    def _connect(self) -> None:
        self.new.returnPressed.connect(self._add_typed)
        self.new.textChanged.connect(self.likeness.check)
        self.search.textChanged.connect(self.model.search)
        self.model.modelReset.connect(self._reselect)
        # Queued, since an edit resets the model, which must not happen inside its own setData.
        self.model.edited.connect(self._replace, Qt.ConnectionType.QueuedConnection)
        self.model.cell_edited.connect(self._set_cell, Qt.ConnectionType.QueuedConnection)
        self.form.edited.connect(self._replace)
        self.table.selectionModel().currentChanged.connect(self._select)

        keys = QKeySequence.StandardKey
        widgets.shortcut(self.table, keys.Delete, self._delete, local=True)
        widgets.shortcut(self.table, keys.Paste, self._paste, local=True)
        widgets.shortcut(self, keys.Undo, self._undo)
        widgets.shortcut(self, keys.Redo, self._desk.redo)
        widgets.shortcut(self, keys.Find, self.search.setFocus)
        widgets.shortcut(self, keys.New, self.new.setFocus)

        self._desk.about_to_switch.connect(self._leave_vocabulary)
        self._desk.vocabulary_changed.connect(self._refresh)
        self._desk.recordings_changed.connect(self._refresh)
        self._desk.signals.loaded.connect(self._annotate)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self.form.flush()

    # Showing the vocabulary.

    def _leave_vocabulary(self) -> None:
        self.form.flush()
        self._place = 0
        self._account_card.hide()

    def _refresh(self) -> None:
        document = self._desk.document
        vocabulary = document.vocabulary
        count = self.tr("{language}; commands: {count}")
        self._count.setText(count.format(language=vocabulary.language, count=len(vocabulary.commands)))
        self.undo.setEnabled(document.can_undo)
        self.redo.setEnabled(document.can_redo)
        self.model.refresh()
        self._size_columns()

    def _size_columns(self) -> None:
        """Fit the columns to their first rows, but only when they change, so that the user's own widths stay."""
        shown = self._desk.document, self.model.columns, min(len(self.model.commands), _ROWS_MEASURED)
        if shown == self._sized_for:
            return
        self._sized_for = shown
        for place, column in enumerate(self.model.columns):
            self.table.resizeColumnToContents(place)
            least = _NARROWEST.get(column, 0)
            self.table.setColumnWidth(place, min(max(self.table.columnWidth(place) + 10, least), _WIDEST_COLUMN))

    def _reselect(self) -> None:
        rows = self.model.rows
        self.delete.setEnabled(bool(rows))
        if not rows:
            self.form.display(None)
            return
        nearest = 0 if self.search.text() else min(self._place, len(rows) - 1)
        row = rows.index(self._place) if self._place in rows else nearest
        index = self.model.index(row, min(self._column, len(self.model.columns) - 1))
        # Unlike `selectRow`, this ignores a Shift or Ctrl that is still held from a shortcut.
        self.table.selectionModel().setCurrentIndex(index, _ONLY_THIS_ROW)

    def _select(self) -> None:
        current = self.table.currentIndex()
        if current.isValid():
            self._place = self.model.rows[current.row()]
            self._column = current.column()
            self.form.flush()
            self.form.display(self.model.commands[self._place])

    def _selected_places(self) -> set[int]:
        spans = self.table.selectionModel().selection()
        return {self.model.rows[row] for span in spans for row in range(span.top(), span.bottom() + 1)}

    def _selected_commands(self) -> list[Command]:
        return [self.model.commands[place] for place in sorted(self._selected_places())]

    def _annotate(self) -> None:
        """Mark the commands that await approval or cannot be recognised."""
        document = self._desk.document

        def show(pending: list[Command]) -> None:
            if document is not self._desk.document:
                return
            self._pending = pending
            self.model.notes = dict.fromkeys(pending, self.tr("Not approved")) | self._desk.unspeakable()
            warning = self.tr("Actions that do nothing until you approve them: {}").format(len(pending))
            self._unapproved.setText(f"⚠  {warning}")
            self.approval.setVisible(bool(pending))
            self.table.viewport().update()

        self._desk.jobs.run(self, document.pending, show)

    def _review(self) -> None:
        approvals = self._desk.document.approvals
        vocabulary = self._desk.vocabulary
        pending = self._pending

        def grant() -> None:
            self._desk.jobs.run(self, lambda: approvals.grant(vocabulary, pending), lambda _: self._annotate())

        dialog = ApprovalDialog(self, vocabulary, pending)
        dialog.accepted.connect(grant)
        widgets.show(dialog)

    # Changing it.

    def _show_options(self) -> None:
        self.form.flush()
        widgets.show(OptionsDialog(self, self._desk))

    def _replace(self, old: Command, new: Command) -> None:
        commands = self._desk.vocabulary.commands
        self._desk.edit(commands=tuple(new if command is old else command for command in commands))

    def _set_cell(self, place: int, column: str, cell: str) -> None:
        self.form.flush()
        self._desk.replace(naming.with_cell(self._desk.vocabulary, place, column, cell))

    def _undo(self) -> None:
        self.form.flush()
        self._desk.undo()

    def _add_typed(self) -> None:
        """Add the phrase that was typed, or select the command that has it already."""
        self.form.flush()
        text = phrases.tidy(self.new.text())
        self.new.clear()
        if not text:
            return
        vocabulary = self._desk.vocabulary
        known = [phrases.key(command.phrase) for command in vocabulary.commands]
        self.search.clear()
        if phrases.key(text) in known:
            self._place = known.index(phrases.key(text))
            self._reselect()
            return
        self._place = len(known)
        added = Command(text) if syntax.is_well_formed(text) else Command.of(text)
        if not vocabulary.commands and not vocabulary.action:
            vocabulary = dataclasses.replace(vocabulary, action=library.TYPE_PHRASE)
        elif not vocabulary.action or vocabulary.missing_column(added):
            added = dataclasses.replace(added, action=library.TYPE_PHRASE)
        self._desk.replace(dataclasses.replace(vocabulary, commands=(*vocabulary.commands, added)))

    def _delete(self) -> None:
        doomed = self._selected_places()
        self.form.flush()
        kept = (command for place, command in enumerate(self.model.commands) if place not in doomed)
        self._desk.edit(commands=tuple(kept))

    def _paste(self) -> None:
        """Add a plain list at once. A table, or a list with alternatives, is previewed first."""
        self.form.flush()
        text = QApplication.clipboard().text()
        if "\t" in text or foreign.has_alternatives([text]):
            self._preview(text)
        elif text.strip():
            self._import(lambda: table.of(files.sheet_of_text(text)), Choices())

    def open(self, path: Path, *, beside: bool = False) -> None:
        """Open a vocabulary, or offer to import any other kind of file."""
        self.form.flush()
        if path.suffix.lower() == ".toml":
            self._desk.open(self, lambda: library.editable(path), beside=beside)
        else:
            self._preview(path)

    def _preview(self, source: Path | str) -> None:
        dialog = ImportDialog(self, self._desk, source)

        def accept() -> None:
            if found := dialog.table:
                self._import(lambda: found, dialog.choices)

        dialog.accepted.connect(accept)
        widgets.show(dialog)

    def _import(self, read: Callable[[], Table], choices: Choices) -> None:
        document = self._desk.document
        before = document.vocabulary

        def finish(result: tuple[Vocabulary, Account]) -> None:
            if self._desk.document is not document:
                return
            if document.vocabulary is not before:  # It was edited meanwhile, and that edit must stay.
                self._import(read, choices)
                return
            merged, account = result
            self._place = account.places[0] if account.places else self._place
            self.search.clear()
            self._desk.replace(merged, imported=True)
            self._show_account(account)

        self._desk.jobs.run(self, lambda: importing.merge(before, read(), choices), finish, self.tr("Importing…"))

    def _show_account(self, account: Account) -> None:
        lines = [textwrap.shorten(line, 240, placeholder=" …") for line in account_text(account).splitlines()]
        if len(lines) > _ACCOUNT_LINES:
            lines[_ACCOUNT_LINES:] = ["…"]
        self.account.setText("\n".join(lines))
        self._account_card.show()
