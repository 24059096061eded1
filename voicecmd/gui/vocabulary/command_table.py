"""The commands as rows. Searching and sorting are done on plain lists, which outruns Qt's proxy a hundredfold."""

import dataclasses
import enum
import re
from collections import Counter

from PyQt6.QtCore import QAbstractTableModel, QModelIndex, Qt, pyqtSignal

from voicecmd.gui.desk import Desk
from voicecmd.gui.step_words import StepWords
from voicecmd.gui.vocabulary.command_form import action_text, said_as
from voicecmd.profile.store import VOWEL
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.commands import Command

_Role = Qt.ItemDataRole
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class Field(enum.Enum):
    """The columns that are no cells of an imported table."""

    PHRASE = enum.auto()
    READING = enum.auto()
    GROUP = enum.auto()
    TAKES = enum.auto()
    ACTION = enum.auto()


Column = Field | str  # A text is the name of an imported column.


def _natural(text: str) -> list[str | int]:
    """Return a key by which 5 mg sorts before 10 mg."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d{1,18})", text.casefold()))]


class CommandTable(QAbstractTableModel):
    """The shown vocabulary's commands. `rows` holds the indices, in `commands`, of those on show."""

    edited = pyqtSignal(Command, Command)
    cell_edited = pyqtSignal(int, str, str)  # The command's index, the column, and the new cell.

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._words = StepWords()
        self._vocabulary = desk.vocabulary
        self.rows: list[int] = []
        self.columns: list[Column] = []
        self.notes: dict[Command, str] = {}
        self._takes: Counter[str] = Counter()
        self._search: list[str] = []
        self._sorted_by: Column | None = None
        self._descending = False
        self._headings = {
            Field.PHRASE: self.tr("Phrase"),
            Field.READING: self.tr("Said as"),
            Field.GROUP: self.tr("Group"),
            Field.TAKES: self.tr("Takes"),
            Field.ACTION: self.tr("Action"),
        }

    @property
    def commands(self) -> tuple[Command, ...]:
        return self._vocabulary.commands

    def search(self, text: str) -> None:
        """Show only the commands that hold every word of a text, in their phrasings, group or cells."""
        self._search = phrases.key(text).split()
        self.refresh()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted_by = self.columns[column] if 0 <= column < len(self.columns) else None
        self._descending = order == Qt.SortOrder.DescendingOrder
        self.refresh()

    def refresh(self) -> None:
        """Take in the vocabulary and the recordings as they now are."""
        self.beginResetModel()
        self._vocabulary = self._desk.vocabulary
        self._takes = Counter(phrases.key(take.text) for take in self._desk.recordings if take.kind != VOWEL)
        self.columns = self._columns_in_use()
        self.rows = [index for index, command in enumerate(self.commands) if self._is_wanted(command)]
        if self._sorted_by in self.columns:
            column = Field.PHRASE if self._sorted_by is Field.READING else self._sorted_by
            self.rows.sort(
                key=lambda index: _natural(self._text(self.commands[index], column)), reverse=self._descending
            )
        self.endResetModel()

    def _columns_in_use(self) -> list[Column]:
        """Return the columns that have something to show. A table's cells take the room of the readings."""
        cells = self._vocabulary.column_names
        columns: list[Column] = [Field.PHRASE] if cells else [Field.PHRASE, Field.READING]
        if any(command.group for command in self.commands):
            columns.append(Field.GROUP)
        if self._takes:
            columns.append(Field.TAKES)
        return [*columns, Field.ACTION, *cells]

    def _is_wanted(self, command: Command) -> bool:
        if not self._search:
            return True
        texts = command.phrase, command.group, *command.also, *(cell for _, cell in command.columns)
        searched = " ".join(texts).casefold()
        return all(word in searched for word in self._search)

    def _text(self, command: Command, column: Column) -> str:
        match column:
            case Field.PHRASE:
                return command.phrase
            case Field.READING:
                return said_as(self._vocabulary, command, 1)
            case Field.GROUP:
                return command.group
            case Field.TAKES:
                return str(self._takes[phrases.key(command.phrase)] or "")
            case Field.ACTION:
                note = self.notes.get(command)
                return f"⚠  {note}" if note else action_text(self._vocabulary, command, self._words)
        return dict(command.columns).get(column, "")

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> str | None:
        if role != _Role.DisplayRole or orientation != Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        column = self.columns[section]
        return self._headings[column] if isinstance(column, Field) else column.replace("_", " ").capitalize()

    def flags(self, index: QModelIndex) -> Qt.ItemFlag:
        column = self.columns[index.column()]
        if column is Field.PHRASE:
            return _PLAIN | Qt.ItemFlag.ItemIsUserCheckable
        return _PLAIN if isinstance(column, Field) else _PLAIN | Qt.ItemFlag.ItemIsEditable

    def data(self, index: QModelIndex, role: int = _Role.DisplayRole) -> object:
        command = self.commands[self.rows[index.row()]]
        column = self.columns[index.column()]
        if role in (_Role.DisplayRole, _Role.EditRole):
            return self._text(command, column)
        if role == _Role.CheckStateRole and column is Field.PHRASE:
            return Qt.CheckState.Checked if command.enabled else Qt.CheckState.Unchecked
        return None

    def setData(self, index: QModelIndex, value: object, role: int = _Role.EditRole) -> bool:
        command = self.commands[self.rows[index.row()]]
        column = self.columns[index.column()]
        if isinstance(column, Field):
            self.edited.emit(command, dataclasses.replace(command, enabled=not command.enabled))
        elif (cell := phrases.tidy(str(value))) != self._text(command, column):
            self.cell_edited.emit(self.rows[index.row()], column, cell)
        return True
