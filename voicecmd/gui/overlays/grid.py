"""The pointer's grid."""

from PyQt6.QtCore import QRect, QRectF, QSize, Qt
from PyQt6.QtGui import QColor, QPainter, QPaintEvent, QRegion

from voicecmd.actions.grid import Area
from voicecmd.gui.desk import Desk
from voicecmd.gui.overlays.above import BARE, Above
from voicecmd.vocabulary import controls

_COLOUR = "#d6217a"
_CENTRE = Qt.AlignmentFlag.AlignCenter
_LARGEST_BADGE = 30
_SMALLEST_BADGE = 12


class Grid(Above):
    """Nine numbered cells, and a line of advice. Nothing else of it exists, so it needs no compositor."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(BARE | Qt.WindowType.WindowTransparentForInput)
        self._desk = desk
        self.advice = ""
        self._banner = QRect()
        self._badges: list[QRect] = []
        desk.signals.grid.connect(self._cover)

    def _pixels(self, area: Area) -> QRect:
        width = self.width()
        height = self.height()
        return QRectF(area.x * width, area.y * height, area.size * width, area.size * height).toRect()

    def _cover(self, area: Area | None) -> None:
        if area:
            self.setGeometry(self.screen().virtualGeometry())
            cells = [self._pixels(area.cell(number)) for number in range(1, controls.CELLS + 1)]
            self._badges = [_badge(cell) for cell in cells]
            self._place_banner(area)
            shape = QRegion(self._banner)
            for cell, badge in zip(cells, self._badges, strict=True):
                outline = QRegion(cell.adjusted(-1, -1, 1, 1)) - QRegion(cell.adjusted(1, 1, -1, -1))
                shape = shape.united(outline).united(badge)
            self.setMask(shape)
            self.update()
        self.setVisible(area is not None)

    def _place_banner(self, area: Area) -> None:
        """Put the advice at the top or the bottom of the main screen, whichever is further from the cells."""
        cancel = self._desk.control_phrases[controls.CANCEL]
        self.advice = self.tr("Say a number to move there, or “{}”.").format(cancel)
        screen = self.screen().geometry().translated(-self.geometry().topLeft())
        self._banner = self.fontMetrics().boundingRect(self.advice).adjusted(-16, -8, 16, 8)
        self._banner.moveCenter(screen.center())
        if area.y + area.size / 2 > 0.6:
            self._banner.moveTop(screen.top() + 40)
        else:
            self._banner.moveBottom(screen.bottom() - 40)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(_COLOUR))
            painter.setPen(QColor("white"))
            painter.drawText(self._banner, _CENTRE, self.advice)
            font = painter.font()
            for number, badge in enumerate(self._badges, 1):
                font.setPixelSize(max(9, badge.height() - 8))
                painter.setFont(font)
                painter.drawText(badge, _CENTRE, str(number))


def _badge(cell: QRect) -> QRect:
    """Return where a cell's number goes, or nothing if it would hide the cell."""
    side = min(_LARGEST_BADGE, cell.height() - 6)
    return QRect(cell.topLeft(), QSize(side, side)) if side >= _SMALLEST_BADGE else QRect()
