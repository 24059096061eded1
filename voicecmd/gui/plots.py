"""Pictures of sound, drawn with QPainter."""

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent, QShowEvent
from PyQt6.QtWidgets import QProgressBar, QWidget

from voicecmd.dsp import frames
from voicecmd.dsp.frames import Audio
from voicecmd.gui import theme
from voicecmd.gui.feed import Feed

_CENTRE = Qt.AlignmentFlag.AlignCenter
_QUIET_DB = -66
_LOUD_DB = -6
_FALL_DB = 4  # In a tick.


def blend(share: float) -> QColor:
    """Return a colour between the card's and the accent."""
    low = np.array(theme.colour("card").getRgb())
    high = np.array(theme.colour("accent").getRgb())
    return QColor(*(low + share * (high - low)).astype(int).tolist())


class Watching(QWidget):
    """Asks for live sound only while it is on show."""

    feed: Feed

    def showEvent(self, event: QShowEvent | None) -> None:
        self.feed.watchers.add(self)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self.feed.watchers.discard(self)


class LevelMeter(QProgressBar, Watching):
    """The microphone's level, which rises at once and falls slowly."""

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.feed = feed
        self.setAccessibleName(self.tr("Microphone level"))
        self.setRange(_QUIET_DB, _LOUD_DB)
        self.setValue(self.minimum())
        self.setTextVisible(False)
        feed.signals.tick.connect(self._show)

    showEvent = Watching.showEvent
    hideEvent = Watching.hideEvent

    def _show(self, tick: Audio) -> None:
        level_db = frames.decibels(tick.samples.var())
        lowest_db = max(_QUIET_DB, self.value() - _FALL_DB)
        self.setValue(int(np.clip(level_db, lowest_db, _LOUD_DB)))


class Plot(QWidget):
    """A picture that a subclass draws, or a sentence that says why there is none yet."""

    def __init__(self, name: str, least_height: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(160, least_height)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.colour("faint"))
            if hint := self.draw(painter, self.width(), self.height()):
                painter.drawText(self.rect(), _CENTRE | Qt.TextFlag.TextWordWrap, hint)

    def draw(self, painter: QPainter, width: int, height: int) -> str:
        """Paint, or return what to say instead."""
        raise NotImplementedError
