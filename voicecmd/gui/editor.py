"""The page that edits the vocabulary."""

import functools
from collections.abc import Callable
from pathlib import Path

from PyQt6.QtCore import QItemSelectionModel, Qt
from PyQt6.QtGui import QHideEvent, QKeySequence
from PyQt6.QtWidgets import QApplication, QFileDialog, QTableView, QWidget

from voicecmd.gui import widgets
from voicecmd.gui.approving import ApprovalDialog
from voicecmd.gui.command_form import CommandForm, LikenessNote
from voicecmd.gui.command_table import CommandTable
from voicecmd.gui.desk import Desk
from voicecmd.gui.importing import ImportDialog
from voicecmd.gui.options import OptionsDialog
from voicecmd.vocabulary import files, library, phrases, tables
from voicecmd.vocabulary.commands import Command, Vocabulary

_COLUMN_WIDTHS = (190, 130, 80, 55, 60)  # The last stretches.
_ONLY_THIS_ROW = QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows


class EditorPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._place = desk, 0  # Of the selected command.
        self._pending: list[Command] = []
        self._title, self._count = widgets.label("", "title"), widgets.label("", "faint")
        self._title.setMaximumWidth(420)
        self.new, self.likeness = widgets.line(self.tr("Type a new command and press Enter")), LikenessNote(desk)
        self.new.setMaxLength(phrases.LONGEST)
        self.search = widgets.line(self.tr("Search"))
        self.search.setClearButtonEnabled(True)
        self.model, self.table, self.form = CommandTable(desk), QTableView(), CommandForm(desk)
        self.table.setModel(self.model)
        widgets.plain_table(self.table, self.tr("Commands"))
        self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.table.setSortingEnabled(True)
        for column, width in enumerate(_COLUMN_WIDTHS):
            self.table.setColumnWidth(column, width)
        self.undo, self.redo = widgets.button(self.tr("Undo"), self._undo), widgets.button(self.tr("Redo"), desk.redo)
        self.delete, self.paste = (
            widgets.button(self.tr("Delete"), self._delete),
            widgets.button(self.tr("Paste a list"), self._paste),
        )
        self.review = widgets.button(self.tr("Review…"), self._review, "primary")
        self._unapproved = widgets.label("", "warn", wrap=True)
        self.approval = widgets.card(widgets.row((self._unapproved, 1), self.review))
        self.approval.hide()
        entries: dict[str, Callable[[], object]] = {
            self.tr("New"): functools.partial(self._start, "empty"),
            self.tr("Open…"): self._open,
        }
        entries |= {
            self.tr("New from {}").format(name): functools.partial(self._start, name) for name in files.shipped()
        }
        entries |= {self.tr("Import a list…"): self._import, self.tr("Export as CSV…"): self._export}
        self.menu = widgets.menu_button(self.tr("Vocabulary"), entries)
        self.options = widgets.button(self.tr("Options…"), lambda: widgets.show(OptionsDialog(self, desk)))

        side = widgets.scrolling(self.form)
        side.setFixedWidth(370)
        left = widgets.column(
            widgets.row((self.new, 2), (self.search, 1)),
            self.likeness,
            (self.table, 1),
            widgets.row(self.paste, self.delete, None, self.undo, self.redo),
        )
        head = widgets.row(self._title, self._count, None, self.menu, self.options)
        self.setLayout(widgets.column(head, self.approval, (widgets.row((left, 1), side), 1)))

        self.new.returnPressed.connect(lambda: self._add([self.new.text()]))
        self.new.returnPressed.connect(self.new.clear)
        self.new.textChanged.connect(self.likeness.check)
        self.search.textChanged.connect(self.model.search)
        self.model.modelReset.connect(self._reselect)
        self.model.edited.connect(self._replace, Qt.ConnectionType.QueuedConnection)
        self.form.edited.connect(self._replace)
        self.table.selectionModel().currentRowChanged.connect(self._select)
        keys = QKeySequence.StandardKey
        widgets.shortcut(self.table, keys.Delete, self._delete, local=True)
        widgets.shortcut(self.table, keys.Paste, self._paste, local=True)
        for key, action in {
            keys.Undo: self._undo,
            keys.Redo: desk.redo,
            keys.Find: self.search.setFocus,
            keys.New: self.new.setFocus,
        }.items():
            widgets.shortcut(self, key, action)
        desk.vocabulary_changed.connect(self._refresh)
        desk.recordings_changed.connect(self.model.refresh)
        desk.signals.loaded.connect(self._annotate)
        self._refresh()

    def hideEvent(self, event: QHideEvent | None) -> None:
        self.form.flush()

    def _refresh(self) -> None:
        document = self._desk.document
        self._title.setText(document.path.stem)
        self._count.setText(
            self.tr("{language}; commands: {count}").format(
                language=document.vocabulary.language, count=len(document.vocabulary.commands)
            )
        )
        self.undo.setEnabled(document.can_undo)
        self.redo.setEnabled(document.can_redo)
        self.model.refresh()

    def _reselect(self) -> None:
        rows = self.model.rows
        if rows:
            nearest = 0 if self.search.text() else min(self._place, len(rows) - 1)
            index = self.model.index(rows.index(self._place) if self._place in rows else nearest, 0)
            # Unlike `selectRow`, this ignores a Shift or Ctrl that is still held from a shortcut.
            self.table.selectionModel().setCurrentIndex(index, _ONLY_THIS_ROW)
        else:
            self.form.display(None)
        self.delete.setEnabled(bool(rows))

    def _select(self) -> None:
        if (row := self.table.currentIndex().row()) >= 0:
            self._place = self.model.rows[row]
            self.form.flush()
            self.form.display(self.model.commands[self._place])

    def _annotate(self) -> None:
        def show(pending: list[Command]) -> None:
            self._pending = pending
            self.model.notes = dict.fromkeys(pending, self.tr("Not approved")) | self._desk.unspeakable()
            self._unapproved.setText(
                "⚠  " + self.tr("Actions that do nothing until you approve them: {}").format(len(pending))
            )
            self.approval.setVisible(bool(pending))
            self.table.viewport().update()

        self._desk.jobs.run(self, self._desk.document.pending, show)

    def _review(self) -> None:
        document, vocabulary, pending = self._desk.document, self._desk.vocabulary, self._pending
        dialog = ApprovalDialog(self, vocabulary, pending)
        dialog.accepted.connect(
            lambda: self._desk.jobs.run(
                self, lambda: document.approvals.grant(vocabulary, pending), lambda _: self._annotate()
            )
        )
        widgets.show(dialog)

    def _replace(self, old: Command, new: Command) -> None:
        self._desk.edit(
            commands=tuple(new if command is old else command for command in self._desk.vocabulary.commands)
        )

    def _undo(self) -> None:
        self.form.flush()
        self._desk.undo()

    def _add(self, lines: list[str]) -> None:
        self.form.flush()
        vocabulary = self._desk.vocabulary
        self._place = len(vocabulary.commands)
        self.search.clear()
        added = Vocabulary.of(lines, vocabulary.language).commands
        self._desk.replace(tables.merge(vocabulary, added, "" if vocabulary.action else "phrase"))

    def _paste(self) -> None:
        self._add([line.split("\t")[0] for line in QApplication.clipboard().text().splitlines()])

    def _delete(self) -> None:
        self.form.flush()
        doomed = {
            self.model.rows[row]
            for span in self.table.selectionModel().selection()
            for row in range(span.top(), span.bottom() + 1)
        }
        self._desk.edit(
            commands=tuple(command for place, command in enumerate(self.model.commands) if place not in doomed)
        )

    def _start(self, name: str) -> None:
        language = self._desk.vocabulary.language if name == "empty" else ""
        self._desk.open(self, lambda: library.start(name, language))

    def _open(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "", str(self._desk.document.path.parent))[0]:
            self.open(Path(path))

    def open(self, path: Path) -> None:
        """Open a vocabulary, or offer to import any other kind of file."""
        if path.suffix.lower() == ".toml":
            self._desk.open(self, lambda: library.editable(path))
            return
        desk, dialog = self._desk, ImportDialog(self, self._desk, path)

        def add() -> None:
            commands, typed = dialog.commands, dialog.typed.currentData()
            desk.jobs.run(
                self, lambda: tables.merge(desk.vocabulary, commands, typed), desk.replace, self.tr("Importing…")
            )

        dialog.accepted.connect(add)
        widgets.show(dialog)

    def _import(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "", "", "*.txt *.csv *.tsv *.xlsx")[0]:
            self.open(Path(path))

    def _export(self) -> None:
        if path := QFileDialog.getSaveFileName(self, "", f"{self._desk.document.path.stem}.csv", "*.csv")[0]:
            self._desk.jobs.run(self, lambda: tables.export(self._desk.vocabulary, Path(path)))
