"""The main window: it appears at once, and gains its pages when the desk is ready."""

import functools
import html

from PyQt6.QtCore import QByteArray, pyqtSignal
from PyQt6.QtGui import QCloseEvent
from PyQt6.QtWidgets import QListWidget, QStackedWidget, QSystemTrayIcon, QWidget

from voicecmd.app.observer import State
from voicecmd.errors import VoicecmdError
from voicecmd.gui import theme, widgets
from voicecmd.gui.desk import Desk
from voicecmd.gui.listen.page import ListeningPage
from voicecmd.gui.notices import Notices
from voicecmd.gui.overlays.display import Display
from voicecmd.gui.overlays.grid import Grid
from voicecmd.gui.overlays.sheet import Sheet
from voicecmd.gui.settings.page import SettingsPage
from voicecmd.gui.shelf import Shelf
from voicecmd.gui.tray import Tray
from voicecmd.gui.vocabulary.editor import EditorPage
from voicecmd.gui.voice.first_run import FirstRun
from voicecmd.gui.voice.page import VoicePage
from voicecmd.gui.words import Words

_SIDE_WIDTH = 140


class Window(QWidget):
    """`left` is emitted when the user quits, once all is saved."""

    left = pyqtSignal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.built = False
        self._theme = desk.settings.theme
        self.setWindowTitle("voicecmd")
        self.setWindowIcon(theme.icon())
        self.pages = QStackedWidget()
        self.names = QListWidget()
        self.names.setObjectName("pages")
        self.names.setAccessibleName(self.tr("Pages"))
        self.names.setFixedWidth(_SIDE_WIDTH)
        self.names.addItems([self.tr("Listen"), self.tr("Commands"), self.tr("Voice"), self.tr("Settings")])
        self._state = widgets.label(self.tr("Starting…"), "heading", wrap=True)
        self._state.setFixedWidth(_SIDE_WIDTH)
        self.notices = Notices()
        side = widgets.column(self.names, self._state)
        body = widgets.column(self.notices, (self.pages, 1))
        self.setLayout(widgets.row(side, (body, 1), margin=12))
        if not self.restoreGeometry(QByteArray.fromHex(desk.settings.geometry.encode())):
            self.resize(1120, 660)

        self.names.currentRowChanged.connect(self.pages.setCurrentIndex)
        desk.signals.problem.connect(self.report)
        desk.signals.solved.connect(self.notices.remove)
        desk.signals.state.connect(self._show_state)
        desk.settings_changed.connect(self._retheme)
        desk.ready.connect(self._build)
        widgets.shortcut(self, "Ctrl+Q", self.leave)

    def _build(self) -> None:
        desk = self.desk
        self.listening = ListeningPage(desk)
        self.shelf = Shelf(desk)
        self.editor = EditorPage(desk)
        self.voice = VoicePage(desk)
        self.preferences = SettingsPage(desk)
        commands = widgets.panel(widgets.column(self.shelf, (self.editor, 1)))
        for number, page in enumerate((self.listening, commands, self.voice, self.preferences)):
            self.pages.addWidget(page)
            widgets.shortcut(self, f"Ctrl+{number + 1}", functools.partial(self.names.setCurrentRow, number))
        self.names.setCurrentRow(0)
        self.display = Display(desk)
        self.grid = Grid(desk)
        self.sheet = Sheet(desk)
        self.tray = Tray(desk, self.come_forward, self.open_sheet, self.leave)
        self.tray.show()
        self.listening.help_wanted.connect(self.open_sheet)
        widgets.shortcut(self, "F1", self.open_sheet)
        widgets.shortcut(self, "Ctrl+M", self.listening.mute.click)
        self.built = True
        if desk.first_run:
            widgets.show(FirstRun(self, desk))

    def come_forward(self) -> None:
        """Show the window, and give it the keyboard."""
        self.showNormal()
        self.activateWindow()

    def open_sheet(self) -> None:
        """Show what can be said, ready for a search, since it was asked for by hand."""
        self.sheet.open()
        self.sheet.activateWindow()

    def _retheme(self) -> None:
        if self._theme != self.desk.settings.theme:
            self._theme = self.desk.settings.theme
            theme.apply(self._theme)

    def _show_state(self, state: State) -> None:
        look = Words().state(state)
        self._state.setText(str(look))
        self.setWindowTitle(f"voicecmd: {look.text}")

    def report(self, message: str) -> None:
        """Show a problem in the window and, while that is out of sight, as a notification."""
        self.notices.add(message)
        if self.built and not self.isVisible():
            self.tray.showMessage("voicecmd", html.escape(message, quote=False))  # Notifications take markup.

    def leave(self) -> None:
        """Save and quit, or ask first if a vocabulary cannot be saved."""
        if self.built:
            self.editor.form.flush()
            self.desk.change(geometry=widgets.geometry_of(self))
            try:
                self.desk.workspace.save()
            except VoicecmdError as error:
                self.come_forward()
                question = self.tr("Quit, and lose your latest edits?")
                widgets.confirm(self, f"{error}\n\n{question}", self.left.emit)
                return
        self.left.emit()

    def closeEvent(self, event: QCloseEvent | None) -> None:
        event.ignore()
        if self.built and self.desk.settings.tray and QSystemTrayIcon.isSystemTrayAvailable():
            self.hide()
        else:
            self.leave()
