"""Pictures of sound, drawn with QPainter."""

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent, QPen, QShowEvent
from PyQt6.QtWidgets import QProgressBar, QWidget

from voicecmd.dsp import frames
from voicecmd.dsp.frames import Audio
from voicecmd.gui import theme
from voicecmd.gui.feed import Feed
from voicecmd.matching.vowels import SpeakerVowels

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


class VowelPlot(Plot):
    def __init__(self, name: str) -> None:
        super().__init__(name, 130)
        self.vowels: SpeakerVowels | None = None
        self.chosen = 0  # A key.

    def display(self, vowels: SpeakerVowels | None, chosen: int) -> None:
        self.vowels, self.chosen = vowels, chosen
        self.update()


class Spectra(VowelPlot):
    def draw(self, painter: QPainter, width: int, height: int) -> str:
        if not self.vowels:
            return self.tr("Each vowel's spectrum appears here.")
        level_db = frames.decibels(self.vowels.spectra)
        base = height - painter.fontMetrics().height()
        painter.drawText(QRectF(0, base, width, height - base), Qt.AlignmentFlag.AlignLeft, self.tr("low"))
        painter.drawText(QRectF(0, base, width, height - base), Qt.AlignmentFlag.AlignRight, self.tr("high"))
        ys = 4 + (base - 8) * (level_db.max() - level_db) / (np.ptp(level_db) + 1e-9)
        xs = np.linspace(0, width, ys.shape[1])
        picked = np.array(self.vowels.keys)[self.vowels.classes] == self.chosen
        for index in np.argsort(picked):
            painter.setPen(QPen(theme.colour("accent" if picked[index] else "faint"), 3 if picked[index] else 0.5))
            painter.drawPolyline(*map(QPointF, xs, ys[index]))
        return ""


class VowelMap(VowelPlot):
    def draw(self, painter: QPainter, width: int, height: int) -> str:
        if not self.vowels or len(self.vowels.keys) < 3:
            return self.tr("With three vowels or more, this maps how far apart they lie.")
        places = self.vowels.map()
        places = (places - places.min(axis=0)) / (np.ptp(places, axis=0) + 1e-9)
        for key, name, (x, y) in zip(self.vowels.keys, self.vowels.names, places, strict=True):
            centre = QPointF(30 + x * (width - 60), 26 + y * (height - 36))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("accent" if key == self.chosen else "faint"))
            painter.drawEllipse(centre, *[7 if key == self.chosen else 4] * 2)
            painter.setPen(theme.colour("text"))
            painter.drawText(QRectF(centre.x() - 40, centre.y() - 26, 80, 20), _CENTRE, name)
        return ""
