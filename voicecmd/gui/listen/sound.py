"""Pictures of what was heard: the spectrogram, and the speaker's vowels in each syllable."""

from collections import deque
from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QImage, QPainter, QPen

from voicecmd.dsp import frames, syllables
from voicecmd.dsp.frames import Audio
from voicecmd.gui import theme
from voicecmd.gui.desk import Desk
from voicecmd.gui.feed import Heard
from voicecmd.gui.plots import Plot, Watching, blend
from voicecmd.phonetics import vowels
from voicecmd.recognition.results import Status

_CENTRE = Qt.AlignmentFlag.AlignCenter
_FRAMES_PER_S = frames.RATE / frames.HOP
_SHOWN_FRAMES = 700
_RANGE_DB = 55
_LOWEST_TOP_DB = -5  # So that a quiet room is drawn as quiet.
_FAINT_DB = 10  # So little above the bottom of the range is all but invisible.
_SHADES = 64
_MOST_SYLLABLES = 6


class Vowels(NamedTuple):
    """The speaker's vowels by their symbols, and the (syllables, vowels) memberships of an utterance."""

    symbols: list[str]
    memberships: list[np.ndarray]

    @property
    def nearest(self) -> list[str]:
        """The symbol of each syllable's vowel."""
        return [self.symbols[shares.argmax()] for shares in self.memberships]


def vowels_in(heard: Heard, desk: Desk) -> Vowels:
    """Compare each syllable with the enrolled vowels. One that was enrolled by a key word goes by its IPA symbol."""
    enrolled = desk.recognizer.vowels if desk.recognizer else None
    if not enrolled:
        return Vowels([], [])
    named = zip(enrolled.names, enrolled.keys, strict=True)
    symbols = [name if len(name) == 1 else vowels.phone_of(key) for name, key in named]
    audio = (heard.outcome.corrected or heard.outcome.utterance).audio
    found = syllables.find(audio.power, heard.noise)
    return Vowels(symbols, [enrolled.memberships(audio.cut(syllable.nucleus), heard.noise) for syllable in found])


class _Caption(NamedTuple):
    start: float  # In frames, like `end`.
    end: float
    words: str
    vowels: str
    start_s: float  # The utterance's own.


class Spectrogram(Plot, Watching):
    """The last few seconds, with the recognised words under each command, and its vowels beside them."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("", 76)
        self._desk = desk
        self.feed = desk.feed
        self.setAccessibleName(self.tr("Spectrogram"))
        self._level_db = np.full((frames.BANDS, _SHOWN_FRAMES), -200, np.float32)
        self._frames = 0
        self.captions: deque[_Caption] = deque(maxlen=12)
        self._accent = ""
        self._shades: list[int] = []
        desk.signals.tick.connect(self._scroll)
        desk.signals.heard.connect(self._caption)

    def _scroll(self, tick: Audio) -> None:
        newest = frames.decibels(tick.power.T[::-1])
        self._level_db = np.hstack([self._level_db[:, newest.shape[1] :], newest])
        self._frames += newest.shape[1]
        self.update()

    def _caption(self, heard: Heard) -> None:
        utterance = heard.outcome.utterance
        is_captioned = any(caption.start_s == utterance.start_s for caption in self.captions)  # An answer by hand.
        if not self.isVisible() or utterance.status is Status.REJECTED or is_captioned:
            return
        start = self._frames - (utterance.decided_s - utterance.start_s) * _FRAMES_PER_S
        end = self._frames - (utterance.decided_s - utterance.end_s) * _FRAMES_PER_S
        nearest = [] if heard.outcome.corrected else vowels_in(heard, self._desk).nearest
        said = self.tr("vowels: {}").format(" ".join(nearest)) if nearest else ""
        mark = "?" if utterance.status is Status.UNSURE else ""
        self.captions.append(_Caption(start, end, utterance.candidates[0].text + mark, said, utterance.start_s))

    def _image(self) -> QImage:
        accent = theme.colour("accent").name()
        if accent != self._accent:
            self._accent = accent
            self._shades = [blend(share**1.3).rgb() for share in np.linspace(0, 1, _SHADES)]
        top_db = max(self._level_db.max(), _LOWEST_TOP_DB)
        shares = np.clip(1 + (self._level_db - top_db) / _RANGE_DB, 0, 1)
        pixels = (shares * (_SHADES - 1)).astype(np.uint8).tobytes()
        image = QImage(pixels, _SHOWN_FRAMES, frames.BANDS, _SHOWN_FRAMES, QImage.Format.Format_Indexed8)
        image.setColorTable(self._shades)
        return image

    def draw(self, painter: QPainter, width: int, height: int) -> str:
        if self._level_db.max() < _LOWEST_TOP_DB - _RANGE_DB + _FAINT_DB:
            return self.tr("Your speech appears here.")
        metrics = painter.fontMetrics()
        base = height - metrics.height() - 4
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(QRectF(0, 0, width, base - 3), self._image())
        limit = float(width)  # A caption ends before the next begins.
        for caption in reversed(self.captions):
            left, right = (width * (1 + (edge - self._frames) / _SHOWN_FRAMES) for edge in caption[:2])
            painter.setPen(QPen(theme.colour("text"), 2))
            painter.drawLine(QPointF(left + 2, base), QPointF(right - 2, base))
            box = QRectF(left + 2, base + 2, max(0, limit - left - 8), height - base)
            painter.drawText(box, metrics.elidedText(caption.words, Qt.TextElideMode.ElideRight, int(box.width())))
            box.setLeft(box.left() + metrics.horizontalAdvance(caption.words) + 12)
            if metrics.horizontalAdvance(caption.vowels) < box.width():
                painter.setPen(theme.colour("faint"))
                painter.drawText(box, caption.vowels)
            limit = left
        return ""


class Memberships(Plot):
    """A row for each syllable, a column for each of the speaker's vowels."""

    def __init__(self) -> None:
        super().__init__("", 110)
        self.setAccessibleName(self.tr("Vowel memberships"))
        self._vowels = Vowels([], [])

    def display(self, found: Vowels) -> None:
        self._vowels = found
        self.setAccessibleDescription(", ".join(found.nearest))
        self.update()

    def draw(self, painter: QPainter, width: int, height: int) -> str:
        rows = self._vowels.memberships[:_MOST_SYLLABLES]
        if not rows:
            return self.tr(
                "Once you have enrolled under Voice, this shows which of your vowels each syllable is nearest to."
            )
        cell = QRectF(0, 0, min(64, width / len(self._vowels.symbols)), min(28, height / (len(rows) + 1)))
        for place, symbol in enumerate(self._vowels.symbols):
            heading = cell.translated(place * cell.width(), 0)
            painter.setPen(theme.colour("text"))
            painter.drawText(heading, _CENTRE, symbol)
            for number, shares in enumerate(rows, 1):
                _draw_share(painter, heading.translated(0, number * cell.height()), shares[place])
        return ""


def _draw_share(painter: QPainter, cell: QRectF, share: float) -> None:
    box = cell.adjusted(1, 1, -1, -1)
    painter.fillRect(box, blend(0.06 + 0.94 * share))
    if share >= 0.05:
        painter.setPen(theme.colour("on_accent" if share > 0.65 else "text"))
        painter.drawText(box, _CENTRE, f"{100 * share:.0f}")
