"""Pictures of sound, drawn with QPainter."""

from collections import deque

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QHideEvent, QImage, QPainter, QPaintEvent, QPen, QShowEvent
from PyQt6.QtWidgets import QProgressBar, QWidget

from voicecmd.dsp import frames
from voicecmd.dsp.frames import Audio
from voicecmd.gui import theme
from voicecmd.gui.feed import Feed, Heard
from voicecmd.matching.vowels import SpeakerVowels

_CENTRE = Qt.AlignmentFlag.AlignCenter
_SHOWN_FRAMES = 700
_RANGE_DB = 55


def _blend(share: float) -> QColor:
    """Return a colour between the card's and the accent."""
    low, high = (np.array(theme.colour(name).getRgb()) for name in ("card", "accent"))
    return QColor(*(low + share * (high - low)).astype(int).tolist())


class Watching(QWidget):
    """Asks for live sound only while it is on show."""

    feed: Feed

    def showEvent(self, event: QShowEvent | None) -> None:
        self.feed.watchers.add(self)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self.feed.watchers.discard(self)


class LevelMeter(QProgressBar, Watching):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.feed = feed
        self.setAccessibleName(self.tr("Microphone level"))
        self.setRange(-66, -6)
        self.setValue(self.minimum())
        self.setTextVisible(False)
        feed.signals.tick.connect(self._show)

    showEvent, hideEvent = Watching.showEvent, Watching.hideEvent

    def _show(self, tick: Audio) -> None:
        self.setValue(
            int(np.clip(frames.decibels(tick.samples.var()), max(self.minimum(), self.value() - 4), self.maximum()))
        )


class Plot(QWidget):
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


class Spectrogram(Plot, Watching):
    """The last few seconds, with a bracket under each syllable and the vowel heard in it."""

    def __init__(self, feed: Feed) -> None:
        super().__init__("", 110)
        self.feed = feed
        self.setAccessibleName(self.tr("Spectrogram"))
        self._level_db = np.full((frames.BANDS, _SHOWN_FRAMES), -200, np.float32)
        self._frames = 0
        self._marks: deque[tuple[int, int, str]] = deque(maxlen=40)
        self._shades: tuple[str, list[int]] = "", []
        feed.signals.tick.connect(self._scroll)
        feed.signals.heard.connect(self._mark)

    def _scroll(self, tick: Audio) -> None:
        self._level_db = np.hstack([self._level_db[:, len(tick.power) :], frames.decibels(tick.power.T[::-1])])
        self._frames += len(tick.power)
        self.update()

    def _mark(self, heard: Heard) -> None:
        if self.isVisible() and heard.outcome.confirmed is not heard.outcome.utterance:
            start = self._frames - len(heard.outcome.utterance.audio.power)
            names = [heard.vowels[shares.argmax()] for shares in heard.memberships] or [""] * len(heard.syllables)
            self._marks += [
                (start + s.span.start, start + s.span.stop, n) for s, n in zip(heard.syllables, names, strict=True)
            ]

    def draw(self, painter: QPainter, width: int, height: int) -> str:
        if self._shades[0] != (accent := theme.colour("accent").name()):
            self._shades = accent, [_blend((shade / 63) ** 1.3).rgb() for shade in range(64)]
        top_db = max(self._level_db.max(), -5)
        shades = np.clip((self._level_db - top_db) * (63 / _RANGE_DB) + 63, 0, 63).astype(np.uint8).tobytes()
        image = QImage(shades, _SHOWN_FRAMES, frames.BANDS, _SHOWN_FRAMES, QImage.Format.Format_Indexed8)
        image.setColorTable(self._shades[1])
        base = height - painter.fontMetrics().height() - 6
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(QRectF(0, 0, width, base - 3), image)
        painter.setPen(QPen(theme.colour("text"), 2))
        for *edges, vowel in self._marks:
            left, right = (width * (1 + (edge - self._frames) / _SHOWN_FRAMES) for edge in edges)
            if right > 0:
                painter.drawLine(QPointF(left + 2, base), QPointF(right - 2, base))
                painter.drawText(QRectF((left + right) / 2 - 40, base, 80, height - base), _CENTRE, vowel)
        return ""


class Memberships(Plot):
    """A row for each syllable, a column for each of the speaker's vowels."""

    def __init__(self) -> None:
        super().__init__("", 120)
        self.setAccessibleName(self.tr("Vowel memberships"))
        self._heard: Heard | None = None

    def display(self, heard: Heard) -> None:
        self._heard = heard
        self.setAccessibleDescription(", ".join(heard.vowels[shares.argmax()] for shares in heard.memberships))
        self.update()

    def draw(self, painter: QPainter, width: int, height: int) -> str:
        if not self._heard or not self._heard.memberships:
            return self.tr(
                "Once you have enrolled under Voice, this shows which of your vowels each syllable is nearest to."
            )
        rows, vowels = self._heard.memberships[:6], self._heard.vowels
        cell = QRectF(0, 0, width / len(vowels), min(30, height / (len(rows) + 1)))
        for place, vowel in enumerate(vowels):
            painter.setPen(theme.colour("text"))
            name = painter.fontMetrics().elidedText(vowel, Qt.TextElideMode.ElideRight, int(cell.width()))
            painter.drawText(cell.translated(place * cell.width(), 0), _CENTRE, name)
            for number, shares in enumerate(rows, 1):
                box = cell.translated(place * cell.width(), number * cell.height()).adjusted(1, 1, -1, -1)
                painter.fillRect(box, _blend(0.06 + 0.94 * shares[place]))
                painter.setPen(theme.colour("on_accent" if shares[place] > 0.65 else "text"))
                painter.drawText(box, _CENTRE, f"{100 * shares[place]:.0f}" if shares[place] >= 0.05 else "")
        return ""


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
