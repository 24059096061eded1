"""The ranked commands, as numbered buttons with their confidence."""

from collections.abc import Sequence

from PyQt6.QtCore import QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QPainter, QPaintEvent
from PyQt6.QtWidgets import QPushButton, QWidget

from voicecmd.gui import theme, widgets
from voicecmd.recognition.results import Candidate
from voicecmd.vocabulary.controls import CHOICES


class _Row(QPushButton):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number
        self.candidate: Candidate | None = None
        self.setFixedHeight(38)
        self.setAutoDefault(False)

    def display(self, candidate: Candidate | None) -> None:
        self.candidate = candidate
        self.setEnabled(candidate is not None)
        self.setAccessibleName(
            f"{self.number}. {candidate.text}, {candidate.score:.0%}" if candidate else str(self.number)
        )
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        middle, box = Qt.AlignmentFlag.AlignVCenter, QRectF(self.rect()).adjusted(12, 0, -12, -3)
        with QPainter(self) as painter:
            painter.setPen(theme.colour("faint"))
            painter.drawText(box, middle, str(self.number))
            if self.candidate:
                painter.drawText(box, middle | Qt.AlignmentFlag.AlignRight, f"{self.candidate.score:.0%}")
                box.adjust(22, 0, -48, 0)
                painter.fillRect(
                    QRectF(box.left(), box.bottom() - 4, box.width() * self.candidate.score, 3), theme.colour("accent")
                )
                painter.setPen(theme.colour("text"))
                painter.drawText(
                    box,
                    middle,
                    self.fontMetrics().elidedText(self.candidate.text, Qt.TextElideMode.ElideRight, int(box.width())),
                )


class Candidates(QWidget):
    picked = pyqtSignal(int, object)

    def __init__(self) -> None:
        super().__init__()
        self.rows = [_Row(number + 1) for number in range(CHOICES)]
        for row in self.rows:
            row.clicked.connect(lambda _=False, row=row: self.picked.emit(row.number, row.candidate))
        self.setLayout(widgets.column(*self.rows))
        self.display(())

    def display(self, candidates: Sequence[Candidate]) -> None:
        for index, row in enumerate(self.rows):
            row.display(candidates[index] if index < len(candidates) else None)
