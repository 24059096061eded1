"""The ranked commands, as numbered buttons with their confidence."""

from collections.abc import Sequence

from PyQt6.QtCore import QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QPainter, QPaintEvent
from PyQt6.QtWidgets import QPushButton, QWidget

from voicecmd.app.outcome import likely
from voicecmd.gui import theme, widgets
from voicecmd.recognition.results import Candidate
from voicecmd.vocabulary.controls import CHOICES

_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class _Row(QPushButton):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number
        self.candidate: Candidate | None = None
        self._text = ""
        self.setFixedHeight(36)
        self.setAutoDefault(False)
        self.setAccessibleName(str(number))

    def display(self, candidate: Candidate, text: str) -> None:
        self.candidate = candidate
        self._text = text
        self.setAccessibleName(f"{self.number}. {text}, {candidate.score:.0%}")
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if not self.candidate:
            return
        whole = QRectF(self.rect()).adjusted(12, 0, -12, -3)
        middle = whole.adjusted(22, 0, -48, 0)
        bar = QRectF(middle.left(), middle.bottom() - 3, middle.width() * self.candidate.score, 3)
        text = self.fontMetrics().elidedText(self._text, Qt.TextElideMode.ElideMiddle, int(middle.width()))
        with QPainter(self) as painter:
            painter.setPen(theme.colour("faint"))
            painter.drawText(whole, _MIDDLE, str(self.number))
            painter.drawText(whole, _MIDDLE | Qt.AlignmentFlag.AlignRight, f"{self.candidate.score:.0%}")
            painter.fillRect(bar, theme.colour("accent"))
            painter.setPen(theme.colour("text"))
            painter.drawText(middle, _MIDDLE, text)


class Candidates(QWidget):
    """`picked` carries the number and the candidate that was clicked."""

    picked = pyqtSignal(int, object)

    def __init__(self) -> None:
        super().__init__()
        self.rows = [_Row(number) for number in range(1, CHOICES + 1)]
        for row in self.rows:
            row.clicked.connect(lambda _=False, row=row: self.picked.emit(row.number, row.candidate))
        layout = widgets.column(*self.rows)
        layout.setSpacing(4)
        self.setLayout(layout)
        self.display(())

    def display(self, candidates: Sequence[Candidate]) -> None:
        """Show those that are at all likely. Namesakes are told apart by their groups."""
        shown = likely(tuple(candidates))
        texts = [candidate.text for candidate in shown]
        for row, candidate in zip(self.rows, shown, strict=False):
            is_namesake = texts.count(candidate.text) > 1
            group = candidate.command.group
            row.display(candidate, f"{candidate.text}  ({group})" if group and is_namesake else candidate.text)
        for row in self.rows:
            row.setEnabled(row.number <= len(shown))
            row.setVisible(row.number <= len(shown))
