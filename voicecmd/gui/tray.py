"""The tray icon, and the sounds that say what happened while the window is out of sight."""

from collections.abc import Callable

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QIcon, QPainter, QPixmap
from PyQt6.QtWidgets import QMenu, QSystemTrayIcon

from voicecmd.app.listener import State
from voicecmd.app.session import Effect
from voicecmd.audio import microphone
from voicecmd.dsp.frames import RATE
from voicecmd.gui import theme
from voicecmd.gui.desk import Desk
from voicecmd.gui.feed import Heard
from voicecmd.gui.words import Look, Words

_CUES_HZ = {Effect.ACTS: [1320], Effect.ASKS: [990, 1320], Effect.SLEEPS: [990, 660], Effect.WAKES: [660, 990]}


def cue(effect: Effect) -> np.ndarray:
    time_s = np.arange(RATE // 16) / RATE
    return np.concatenate([0.15 * np.hanning(len(time_s)) * np.sin(2 * np.pi * hz * time_s) for hz in _CUES_HZ[effect]])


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
    def __init__(self, desk: Desk, show_window: Callable[[], None], leave: Callable[[], None]) -> None:
        super().__init__()
        self._desk, self.menu = desk, QMenu()
        self.menu.addAction(self.tr("Show the window"), show_window)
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
        self.setIcon(_icon(look := Words().state(state)))
        self.setToolTip(f"voicecmd: {look.text}")
        self.sleep.setText(self.tr("Wake") if state is State.ASLEEP else self.tr("Sleep"))
        self.mute.setText(self.tr("Unmute") if state is State.MUTED else self.tr("Mute"))

    def _sound(self, heard: Heard) -> None:
        if self._desk.settings.cues and heard.outcome.effect in _CUES_HZ:
            self._desk.jobs.run(self, lambda: microphone.play(cue(heard.outcome.effect)))
