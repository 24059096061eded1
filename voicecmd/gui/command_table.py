"""The commands as rows. Searching and sorting are done on plain lists, which outruns Qt's proxy a hundredfold."""

import dataclasses
from collections import Counter
from typing import Any

from PyQt6.QtCore import QAbstractTableModel, QModelIndex, Qt, pyqtSignal

from voicecmd.gui.command_form import pronunciation
from voicecmd.gui.desk import Desk
from voicecmd.gui.words import Words
from voicecmd.profile.store import VOWEL
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.commands import Command

PHRASE, SOUND, GROUP, TAKES, ACTION = range(5)
_Role = Qt.ItemDataRole
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_CHECKABLE = _PLAIN | Qt.ItemFlag.ItemIsUserCheckable


class CommandTable(QAbstractTableModel):
    edited = pyqtSignal(Command, Command)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._words = desk, Words()
        self.rows: list[int] = []  # Places in `commands`.
        self.commands: tuple[Command, ...] = ()
        self.notes: dict[Command, str] = {}
        self._takes: Counter[str] = Counter()
        self._search, self._order = "", (-1, False)
        self._headings = (
            self.tr("Phrase"),
            self.tr("Pronunciation"),
            self.tr("Group"),
            self.tr("Takes"),
            self.tr("Action"),
        )

    def search(self, text: str) -> None:
        self._search = phrases.key(text)
        self.refresh()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = column, order == Qt.SortOrder.DescendingOrder
        self.refresh()

    def refresh(self) -> None:
        self.beginResetModel()
        self.commands = commands = self._desk.vocabulary.commands
        self._takes = Counter(phrases.key(r.text) for r in self._desk.recordings if r.kind != VOWEL)
        self.rows = list(range(len(commands)))
        if wanted := self._search:
            self.rows = [
                i for i, c in enumerate(commands) if wanted in f"{c.phrase}\n{c.group}\n{' '.join(c.also)}".casefold()
            ]
        column, descending = self._order
        if column >= 0:
            action_of = self._desk.vocabulary.action_of
            keys: dict[int, Any] = {
                TAKES: lambda i: self._takes[phrases.key(commands[i].phrase)],
                ACTION: lambda i: action_of(commands[i]),
            }
            self.rows.sort(
                key=keys.get(
                    column, lambda i: self._text(commands[i], GROUP if column == GROUP else PHRASE).casefold()
                ),
                reverse=descending,
            )
        self.endResetModel()

    def _text(self, command: Command, column: int) -> str:
        if column == SOUND:
            return pronunciation(command.phrasings[0], self._desk.vocabulary.language)
        if column == TAKES:
            return str(self._takes[phrases.key(command.phrase)] or "")
        if column == ACTION:
            note = self.notes.get(command)
            return f"⚠  {note}" if note else self._words.action(self._desk.vocabulary.action_of(command))
        return command.phrase if column == PHRASE else command.group

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: QModelIndex | None = None) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> str | None:
        return (
            self._headings[section] if role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal else None
        )

    def flags(self, index: QModelIndex) -> Qt.ItemFlag:
        return _CHECKABLE if index.column() == PHRASE else _PLAIN

    def data(self, index: QModelIndex, role: int = _Role.DisplayRole) -> object:
        if role == _Role.DisplayRole:
            return self._text(self.commands[self.rows[index.row()]], index.column())
        if role == _Role.CheckStateRole and index.column() == PHRASE:
            return Qt.CheckState.Checked if self.commands[self.rows[index.row()]].enabled else Qt.CheckState.Unchecked
        return None

    def setData(self, index: QModelIndex, value: object, role: int = _Role.CheckStateRole) -> bool:
        command = self.commands[self.rows[index.row()]]
        self.edited.emit(command, dataclasses.replace(command, enabled=not command.enabled))
        return True
