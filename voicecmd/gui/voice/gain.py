"""Shows how many commands would have acted before enrolling, and after."""

import contextlib
import threading

from PyQt6.QtCore import QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QHideEvent, QPainter, QShowEvent
from PyQt6.QtWidgets import QProgressBar, QWidget

from voicecmd import storage
from voicecmd.app import gain
from voicecmd.app.gain import Gain, Tally
from voicecmd.gui import theme, widgets
from voicecmd.gui.desk import Desk
from voicecmd.gui.plots import Plot

_BAR_HEIGHT = 30
_GAP = 2
_COLOURS = ("good", "warn", "faint", "bad")  # In the order of a Tally.
_SIGNS = ("✓", "?", "–", "✗")


class _Cancelled(Exception):
    """The measurement is no longer wanted."""


class _Bar(Plot):
    """One tally, as a bar with a part for each outcome."""

    def __init__(self, name: str) -> None:
        super().__init__(name, _BAR_HEIGHT)
        self.setFixedHeight(_BAR_HEIGHT)
        self.tally = Tally()

    def draw(self, painter: QPainter, width: int, height: int) -> str:
        left = 0.0
        for count, colour, sign in zip(self.tally, _COLOURS, _SIGNS, strict=True):
            if not count:
                continue
            part = QRectF(left, 0, width * count / sum(self.tally) - _GAP, height)
            left = part.right() + _GAP
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(colour))
            painter.drawRoundedRect(part, 4, 4)
            text = f"{sign} {count}"
            fits = painter.fontMetrics().horizontalAdvance(f" {text} ") < part.width()
            painter.setPen(theme.colour("on_accent"))
            painter.drawText(part, Qt.AlignmentFlag.AlignCenter, text if fits else sign)
        return ""


class GainView(QWidget):
    """Measures while it is on show, whenever the recordings, the vocabularies or the settings have changed."""

    _progressed = pyqtSignal(int)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.gain: Gain | None = None
        self._measured: object = None
        self._cancel = threading.Event()
        self.headline = widgets.label("", "title", wrap=True)
        self._note = widgets.label("", "faint", wrap=True)
        self._progress = QProgressBar()
        self._progress.setAccessibleName(self.tr("Measuring…"))
        self._progress.setTextVisible(False)
        self._bars = [_Bar(self.tr("With no profile")), _Bar(self.tr("With your profile"))]
        self._captions = [widgets.label("", "faint", wrap=True) for _ in self._bars]
        rows: list[widgets.Item] = []
        for bar, caption in zip(self._bars, self._captions, strict=True):
            heading = widgets.label(bar.accessibleName(), "heading")
            rows.append(widgets.column(heading, bar, caption))
        chart = widgets.column(*rows)
        chart.setContentsMargins(0, 14, 0, 0)
        chart.setSpacing(20)
        self._chart = widgets.panel(chart)
        card = widgets.card(self.headline, self._note, self._progress, self._chart)
        card.layout().setContentsMargins(20, 18, 20, 20)
        self.setLayout(widgets.column(card, None))
        self._progressed.connect(self._progress.setValue)
        desk.recordings_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent | None) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent | None) -> None:
        if not self.gain:
            self._cancel.set()
            self._measured = None

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        profile = self._desk.profile
        settings = self._desk.settings
        vocabularies = self._desk.vocabularies
        language = self._desk.vocabulary.language
        sources = (storage.stamp(profile.path), language, vocabularies, settings.sensitivity, settings.pause_s)
        if sources == self._measured:
            return
        self._measured = sources
        self._cancel.set()
        cancel = self._cancel = threading.Event()

        def report(share: float) -> None:
            if cancel.is_set():
                raise _Cancelled
            self._progressed.emit(round(100 * share))

        def work() -> Gain | None:
            with contextlib.suppress(_Cancelled):
                return gain.measure(profile, vocabularies, language, settings, report)
            return None

        self.gain = None
        self.headline.setText(self.tr("Measuring…"))
        self._note.setText(self.tr("Your takes are being replayed, without your profile and with it."))
        self._chart.hide()
        self._progress.setValue(0)
        self._progress.show()
        self._desk.jobs.run(self, work, lambda measured: None if cancel.is_set() else self._display(measured))

    def _display(self, measured: Gain | None) -> None:
        self.gain = measured
        self._progress.hide()
        self._chart.setVisible(measured is not None)
        if not measured:
            self.headline.setText(self.tr("Nothing to measure yet"))
            self._note.setText(self.tr("Read {} or more commands aloud first.").format(gain.FEWEST_TAKES))
            return
        self.headline.setText(self._headline(measured))
        self._note.setText(self.tr("Each take was heard by a profile that was made without it."))
        summary = self.tr("✓ acted: {}     ? asked: {}     – ignored: {}     ✗ acted wrongly: {}")
        for bar, caption, tally in zip(self._bars, self._captions, (measured.before, measured.after), strict=True):
            bar.tally = tally
            bar.update()
            caption.setText(summary.format(*tally))

    def _headline(self, measured: Gain) -> str:
        if measured.after.acted > measured.before.acted:
            text = self.tr("{after} of {takes} would act at once, up from {before}")
        elif measured.after.acted < measured.before.acted:
            text = self.tr("{after} of {takes} would act at once, down from {before}")
        else:
            text = self.tr("{after} of {takes} would act at once, with your profile or without")
        return text.format(after=measured.after.acted, before=measured.before.acted, takes=measured.takes)
