"""The main window: it appears at once, and gains its pages when the desk is ready."""

import functools
import html

from PyQt6.QtCore import QByteArray, pyqtSignal
from PyQt6.QtGui import QCloseEvent
from PyQt6.QtWidgets import QListWidget, QStackedWidget, QSystemTrayIcon, QWidget

from voicecmd.app.listener import State
from voicecmd.errors import VoicecmdError
from voicecmd.gui import theme, widgets
from voicecmd.gui.desk import Desk
from voicecmd.gui.editor import EditorPage
from voicecmd.gui.first_run import FirstRun
from voicecmd.gui.listening import ListeningPage
from voicecmd.gui.overlays import Display, Grid
from voicecmd.gui.preferences import SettingsPage
from voicecmd.gui.tray import Tray
from voicecmd.gui.voice import VoicePage
from voicecmd.gui.words import Words


class Window(QWidget):
    left = pyqtSignal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self._theme, self.built = desk, desk.settings.theme, False
        self.setWindowTitle("voicecmd")
        self.setWindowIcon(theme.icon())
        self.names, self.pages = QListWidget(), QStackedWidget()
        self.names.setObjectName("pages")
        self.names.setAccessibleName(self.tr("Pages"))
        self.names.setFixedWidth(140)
        self.names.addItems([self.tr("Listen"), self.tr("Commands"), self.tr("Voice"), self.tr("Settings")])
        self.names.currentRowChanged.connect(self.pages.setCurrentIndex)
        self._state, self.problem = (
            widgets.label(self.tr("Starting…"), "heading", wrap=True),
            widgets.label("", "warn", wrap=True),
        )
        self._state.setFixedWidth(140)
        self._notice = widgets.card(
            widgets.row((self.problem, 1), widgets.button(self.tr("Dismiss"), lambda: self._notice.hide()))
        )
        self._notice.hide()
        self.setLayout(
            widgets.row(
                widgets.column(self.names, self._state), (widgets.column(self._notice, (self.pages, 1)), 1), margin=12
            )
        )
        if not self.restoreGeometry(QByteArray.fromHex(desk.settings.geometry.encode())):
            self.resize(1120, 660)
        desk.signals.problem.connect(self.report)
        desk.signals.state.connect(self._show_state)
        desk.settings_changed.connect(self._retheme)
        desk.ready.connect(self._build)
        widgets.shortcut(self, "Ctrl+Q", self.leave)

    def _build(self) -> None:
        desk = self.desk
        self.listening, self.editor = ListeningPage(desk), EditorPage(desk)
        self.voice, self.preferences = VoicePage(desk), SettingsPage(desk)
        for number, page in enumerate((self.listening, self.editor, self.voice, self.preferences)):
            self.pages.addWidget(page)
            widgets.shortcut(self, f"Ctrl+{number + 1}", functools.partial(self.names.setCurrentRow, number))
        widgets.shortcut(self, "Ctrl+M", self.listening.mute.click)
        self.names.setCurrentRow(0)
        self.display, self.grid, self.tray = Display(desk), Grid(desk), Tray(desk, self.come_forward, self.leave)
        self.tray.show()
        self.built = True
        if desk.first_run:
            widgets.show(FirstRun(self, desk))

    def come_forward(self) -> None:
        self.showNormal()
        self.activateWindow()

    def _retheme(self) -> None:
        if self._theme != self.desk.settings.theme:
            self._theme = self.desk.settings.theme
            theme.apply(self._theme)

    def _show_state(self, state: State) -> None:
        look = Words().state(state)
        self._state.setText(f"{look.sign}  {look.text}")
        self.setWindowTitle(f"voicecmd: {look.text}")

    def report(self, message: str) -> None:
        self.problem.setText(f"⚠  {message}")
        self._notice.show()
        if self.built and not self.isVisible():
            self.tray.showMessage("voicecmd", html.escape(message, quote=False))  # Notifications take markup.

    def leave(self) -> None:
        """Save and quit, or ask first if the vocabulary cannot be saved."""
        if self.built:
            self.editor.form.flush()
            self.desk.change(geometry=self.saveGeometry().toHex().data().decode())
            try:
                self.desk.document.save()
            except VoicecmdError as error:
                self.come_forward()
                widgets.confirm(self, f"{error}\n\n{self.tr('Quit, and lose your latest edits?')}", self.left.emit)
                return
        self.left.emit()

    def closeEvent(self, event: QCloseEvent | None) -> None:
        event.ignore()
        if self.built and self.desk.settings.tray and QSystemTrayIcon.isSystemTrayAvailable():
            self.hide()
        else:
            self.leave()
