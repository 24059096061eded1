"""The latest utterances, newest first. They are kept in memory alone."""

from collections import deque

from PyQt6.QtCore import QAbstractTableModel, QModelIndex, Qt

from voicecmd.app.outcome import Outcome
from voicecmd.gui import theme
from voicecmd.gui.feed import Heard
from voicecmd.gui.words import Words
from voicecmd.recognition.results import Status

_REMEMBERED = 50
_TOP = QModelIndex()
_Role = Qt.ItemDataRole
TIME, HEARD, RESULT = range(3)


class History(QAbstractTableModel):
    """A row's text is worked out only when it is drawn, so a hidden window pays nothing for it."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: deque[Heard] = deque()
        self._words = Words()

    def add(self, heard: Heard) -> None:
        """Put an utterance on top, and forget the oldest if there are too many."""
        if len(self.entries) == _REMEMBERED:
            self.beginRemoveRows(_TOP, _REMEMBERED - 1, _REMEMBERED - 1)
            self.entries.pop()
            self.endRemoveRows()
        self.beginInsertRows(_TOP, 0, 0)
        self.entries.appendleft(heard)
        self.endInsertRows()

    def refresh(self) -> None:
        """Draw the results again, since an action has failed."""
        self.dataChanged.emit(self.index(0, RESULT), self.index(len(self.entries) - 1, RESULT))

    def rowCount(self, parent: QModelIndex = _TOP) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: QModelIndex = _TOP) -> int:
        return 3

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> str | None:
        if role == _Role.DisplayRole and orientation is Qt.Orientation.Horizontal:
            return (self.tr("Time"), self.tr("Heard"), self.tr("Result"))[section]
        return None

    def data(self, index: QModelIndex, role: int = _Role.DisplayRole) -> object:
        outcome = self.entries[index.row()].outcome
        if role == _Role.DisplayRole:
            return self._text(outcome, index.column())
        if role == _Role.ForegroundRole:
            return theme.colour(self._colour(outcome, index.column()))
        return None

    def _text(self, outcome: Outcome, column: int) -> str:
        if column == TIME:
            return "↳" if outcome.utterance.chained else f"{outcome.time:%H:%M:%S}"
        return self._words.heard(outcome) if column == HEARD else str(self._words.outcome(outcome))

    def _colour(self, outcome: Outcome, column: int) -> str:
        if column == RESULT:
            return self._words.outcome(outcome).colour
        return "faint" if column == TIME or outcome.utterance.status is Status.REJECTED else "text"
