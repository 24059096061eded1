"""Pictures of a speaker's vowels."""

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QPainter, QPen

from voicecmd.dsp import frames
from voicecmd.gui import theme
from voicecmd.gui.plots import Plot
from voicecmd.matching.vowels import SpeakerVowels

_LEAST_HEIGHT = 110
_PADDING = 4
_MAP_MARGIN = 30
_LABEL_HEIGHT = 20


def _scaled(values: np.ndarray, axis: int | None = None) -> np.ndarray:
    """Return values stretched to run from 0 to 1."""
    return (values - values.min(axis=axis)) / (np.ptp(values, axis=axis) + 1e-9)


class VowelPlot(Plot):
    """Shows all of a speaker's vowels, and picks one out."""

    def __init__(self, name: str) -> None:
        super().__init__(name, _LEAST_HEIGHT)
        self.vowels: SpeakerVowels | None = None
        self.chosen_key = 0

    def display(self, vowels: SpeakerVowels | None, chosen_key: int) -> None:
        """Show these vowels. No vowel has the key 0."""
        self.vowels = vowels
        self.chosen_key = chosen_key
        self.update()


class Spectra(VowelPlot):
    """Each vowel's AR spectrum."""

    def draw(self, painter: QPainter, width: int, height: int) -> str:
        if not self.vowels:
            return self.tr("Each vowel's spectrum appears here.")
        base = height - painter.fontMetrics().height()
        axis = QRectF(0, base, width, height - base)
        painter.drawText(axis, Qt.AlignmentFlag.AlignLeft, self.tr("low"))
        painter.drawText(axis, Qt.AlignmentFlag.AlignRight, self.tr("high"))
        ys = _PADDING + (base - 2 * _PADDING) * _scaled(-frames.decibels(self.vowels.spectra))
        xs = np.linspace(0, width, ys.shape[1])
        is_chosen = np.array(self.vowels.keys)[self.vowels.classes] == self.chosen_key
        for curves, pen in (
            (ys[~is_chosen], QPen(theme.colour("faint"), 0.5)),
            (ys[is_chosen], QPen(theme.colour("accent"), 3)),
        ):
            painter.setPen(pen)
            for curve in curves:
                painter.drawPolyline(*map(QPointF, xs, curve))
        return ""


class VowelMap(VowelPlot):
    """The vowels as points, as far apart as they sound."""

    def draw(self, painter: QPainter, width: int, height: int) -> str:
        if not self.vowels or len(self.vowels.keys) < 3:
            return self.tr("With three vowels or more, this maps how far apart they lie.")
        area = QRectF(0, 0, width, height).adjusted(_MAP_MARGIN, _MAP_MARGIN, -_MAP_MARGIN, -2 * _PADDING)
        places = _scaled(self.vowels.map(), axis=0)
        for key, name, (x, y) in zip(self.vowels.keys, self.vowels.names, places, strict=True):
            centre = area.topLeft() + QPointF(x * area.width(), y * area.height())
            radius = 7 if key == self.chosen_key else 4
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("accent" if key == self.chosen_key else "faint"))
            painter.drawEllipse(centre, radius, radius)
            label = QRectF(-_MAP_MARGIN, -_LABEL_HEIGHT - radius, 2 * _MAP_MARGIN, _LABEL_HEIGHT)
            painter.setPen(theme.colour("text"))
            painter.drawText(label.translated(centre), Qt.AlignmentFlag.AlignCenter, name)
        return ""
