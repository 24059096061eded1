"""Windows that stay above the program being driven, and never take its focus."""

import numpy as np
from PyQt6.QtCore import QByteArray, QPoint, QRect, Qt, QTimer
from PyQt6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QRegion
from PyQt6.QtWidgets import QApplication, QLayout, QWidget

from voicecmd.actions.runner import Area
from voicecmd.app.session import CHOOSING_S, Effect
from voicecmd.gui import theme, widgets
from voicecmd.gui.candidates import Candidates
from voicecmd.gui.desk import Desk
from voicecmd.gui.feed import Heard
from voicecmd.gui.words import Words
from voicecmd.recognition.results import Status

_Type = Qt.WindowType
_ABOVE = (
    _Type.Tool
    | _Type.FramelessWindowHint
    | _Type.WindowStaysOnTopHint
    | _Type.WindowDoesNotAcceptFocus
    | _Type.X11BypassWindowManagerHint
)


class Display(QWidget):
    """The state and the last command. Even when switched off, it appears to ask what would go unseen."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(None, _ABOVE)
        self._desk, self._words, self._grip = desk, Words(), QPoint()
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self.setWindowTitle(self.tr("voicecmd display"))
        self._sign, self._state, self.last = (
            widgets.label(),
            widgets.label("", "heading"),
            widgets.label("", "faint", wrap=True),
        )
        self.last.setFixedWidth(260)
        self.choices = Candidates()
        self.choices.picked.connect(lambda number, _: desk.listener.choose(number))
        self.setLayout(
            widgets.column(widgets.card(widgets.row(self._sign, self._state, None), self.last, self.choices))
        )
        self.layout().setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self._asking = QTimer(self)
        self._asking.setSingleShot(True)
        self._asking.timeout.connect(self._refresh)
        if not self.restoreGeometry(QByteArray.fromHex(desk.settings.display_geometry.encode())):
            self.move(self.screen().availableGeometry().topRight() + QPoint(-310, 40))
        desk.signals.state.connect(self._refresh)
        desk.settings_changed.connect(self._refresh)
        desk.signals.heard.connect(self._show)
        self._refresh()

    def _refresh(self) -> None:
        look, asking = self._words.state(self._desk.state), self._asking.isActive()
        self._sign.setText(look.sign)
        self._sign.setStyleSheet(f"color: {theme.colour(look.colour).name()}")
        self._state.setText(look.text)
        self.last.setVisible(bool(self.last.text()))
        self.choices.setVisible(asking)
        self.setVisible(self._desk.settings.display or (asking and not QApplication.activeWindow()))

    def _show(self, heard: Heard) -> None:
        outcome, look = heard.outcome, self._words.outcome(heard.outcome)
        if outcome.utterance.status is not Status.REJECTED:
            text = outcome.command.text if outcome.effect is Effect.ACTS else look.text
            self.last.setText(f"{look.sign}  {text}")
        if outcome.effect is Effect.ASKS:
            self.choices.display(outcome.choices)
            for row in self.choices.rows:
                row.setVisible(row.isEnabled())
            self._asking.start(1000 * CHOOSING_S)
        elif outcome.effect is not Effect.NONE:
            self._asking.stop()
        self._refresh()

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        self._grip = event.pos()

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        self.move(event.globalPosition().toPoint() - self._grip)

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self._desk.change(display_geometry=self.saveGeometry().toHex().data().decode())


class Grid(QWidget):
    """Nine numbered cells. Only its lines and numbers exist, so it needs no compositor, and clicks fall through."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(None, _ABOVE | _Type.WindowTransparentForInput)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._badges: list[QRect] = []
        desk.signals.grid.connect(self._cover)

    def _cover(self, area: Area | None) -> None:
        if area:
            self.setGeometry(self.screen().virtualGeometry())
            scale, shape, self._badges = np.array([self.width(), self.height()]), QRegion(), []
            for cell in map(area.cell, range(1, 10)):
                box = QRect(*np.rint([*(scale * cell[:2]), *(scale * cell.size)]).astype(int).tolist())
                side = min(30, box.height() - 6)
                self._badges.append(
                    QRect(box.topLeft() + QPoint(2, 2), box.topLeft() + QPoint(side, side)) if side >= 12 else QRect()
                )
                shape = shape.united(
                    QRegion(box.adjusted(-1, -1, 1, 1)).subtracted(QRegion(box.adjusted(1, 1, -1, -1)))
                ).united(self._badges[-1])
            self.setMask(shape)
            self.update()
        self.setVisible(area is not None)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("#d6217a"))
            painter.setPen(QColor("white"))
            for number, badge in enumerate(self._badges, 1):
                font = painter.font()
                font.setPixelSize(max(9, badge.height() - 8))
                painter.setFont(font)
                painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(number))
