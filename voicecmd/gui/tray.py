"""The tray icon, and the sounds that say what happened while the window is out of sight."""

from collections.abc import Callable

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QIcon, QPainter, QPixmap
from PyQt6.QtWidgets import QMenu, QSystemTrayIcon

from voicecmd.app.observer import State
from voicecmd.app.outcome import Effect
from voicecmd.audio import portaudio
from voicecmd.dsp.frames import RATE
from voicecmd.gui import theme
from voicecmd.gui.desk import Desk
from voicecmd.gui.feed import Heard
from voicecmd.gui.words import Look, Words

_CUES_HZ = {Effect.ACTS: [1320], Effect.ASKS: [990, 1320], Effect.SLEEPS: [990, 660], Effect.WAKES: [660, 990]}


def cue(effect: Effect) -> np.ndarray:
    """Return an effect's short tones, at RATE."""
    time_s = np.arange(RATE // 16) / RATE
    envelope = 0.15 * np.hanning(len(time_s))
    return np.concatenate([envelope * np.sin(2 * np.pi * hz * time_s) for hz in _CUES_HZ[effect]])


def _icon(look: Look) -> QIcon:
    image = QPixmap(64, 64)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(theme.colour(look.colour))
        painter.setPen(theme.colour("on_accent"))
        painter.drawRoundedRect(2, 2, 60, 60, 14, 14)
        font = painter.font()
        font.setPixelSize(44)
        painter.setFont(font)
        painter.drawText(image.rect(), Qt.AlignmentFlag.AlignCenter, look.sign)
    return QIcon(image)


class Tray(QSystemTrayIcon):
    """Its icon is the state's sign."""

    def __init__(
        self, desk: Desk, show_window: Callable[[], None], show_sheet: Callable[[], None], leave: Callable[[], None]
    ) -> None:
        super().__init__()
        self._desk = desk
        self.menu = QMenu()
        self.menu.addAction(self.tr("Show the window"), show_window)
        self.menu.addAction(self.tr("What can I say?"), show_sheet)
        self.sleep = self.menu.addAction("", lambda: desk.listener.sleep(desk.state is not State.ASLEEP))
        self.mute = self.menu.addAction("", lambda: desk.listener.mute(desk.state is not State.MUTED))
        self.menu.addAction(self.tr("Quit"), leave)
        self.setContextMenu(self.menu)
        self.activated.connect(lambda reason: show_window() if reason == self.ActivationReason.Trigger else None)
        desk.signals.state.connect(self._refresh)
        desk.signals.heard.connect(self._sound)
        self._refresh()

    def _refresh(self) -> None:
        state = self._desk.state
        look = Words().state(state)
        self.setIcon(_icon(look))
        self.setToolTip(f"voicecmd: {look.text}")
        self.sleep.setText(self.tr("Wake") if state is State.ASLEEP else self.tr("Sleep"))
        self.mute.setText(self.tr("Unmute") if state is State.MUTED else self.tr("Mute"))

    def _sound(self, heard: Heard) -> None:
        if self._desk.settings.cues and heard.outcome.effect in _CUES_HZ:
            self._desk.jobs.run(self, lambda: portaudio.play(cue(heard.outcome.effect)))
