"""Starts the window, and stands between an unexpected exception and the user."""

import contextlib
import logging
import os
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from importlib import resources
from types import TracebackType

from PyQt6.QtCore import QLibraryInfo, QLocale, QObject, QSocketNotifier, Qt, QTimer, QTranslator, pyqtSignal
from PyQt6.QtNetwork import QLocalServer, QLocalSocket
from PyQt6.QtWidgets import QApplication, QMessageBox

from voicecmd import signals, storage
from voicecmd.app import log
from voicecmd.errors import VoicecmdError
from voicecmd.gui import theme
from voicecmd.gui.desk import Desk
from voicecmd.gui.window import Window
from voicecmd.settings import Settings

_log = logging.getLogger(__name__)


class Guard(QObject):
    """Shows a user's mistake in the window, and logs anything else and says so. PyQt would abort."""

    _raised = pyqtSignal(object)

    def __init__(self, parent: QObject, report: Callable[[str], None]) -> None:
        super().__init__(parent)
        self._report = report
        self.box = QMessageBox(QMessageBox.Icon.Critical, "voicecmd", "")
        self.box.setTextFormat(Qt.TextFormat.PlainText)
        self._raised.connect(self._show)

    def install(self) -> None:
        """Catch what any thread leaves uncaught."""
        sys.excepthook = self._catch
        threading.excepthook = lambda failure: self._raised.emit(failure.exc_value)

    def _catch(self, _kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        self._raised.emit(error)

    def _show(self, error: BaseException) -> None:
        if isinstance(error, VoicecmdError):
            self._report(str(error))
            return
        _log.error("unexpected error", exc_info=error)
        message = self.tr("Something went wrong inside voicecmd. The details are in {}.")
        self.box.setText(message.format(log.errors_path()))
        self.box.setDetailedText("".join(traceback.format_exception(error)))
        self.box.show()


def translate(application: QApplication, interface: str) -> list[QTranslator]:
    """Install the translations of voicecmd and of Qt, for a language's code or for `system`."""
    locale = QLocale.system() if interface == "system" else QLocale(interface)
    folders = {
        "voicecmd": str(resources.files("voicecmd.assets")),
        "qtbase": QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath),
    }
    translators = []
    for name, folder in folders.items():
        translator = QTranslator(application)
        if translator.load(f"{name}_{locale.name()}", folder):
            application.installTranslator(translator)
            translators.append(translator)
    return translators


def _arguments() -> list[str]:
    """Prefer XWayland: Wayland itself lets no window stay on top, choose its place, or refuse the keyboard."""
    if os.environ.get("WAYLAND_DISPLAY") and os.environ.get("DISPLAY") and not os.environ.get("QT_QPA_PLATFORM"):
        return ["voicecmd", "-platform", "xcb;wayland"]
    return ["voicecmd"]


def _sole_instance() -> QLocalServer | None:
    """Return a server that later launches call, or None after calling an earlier one."""
    name = f"voicecmd-{storage.digest(str(storage.home().resolve()))[:16]}"
    caller = QLocalSocket()
    caller.connectToServer(name)
    if caller.waitForConnected(500):
        return None
    server = QLocalServer()
    server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
    server.listen(name)
    return server


@contextlib.contextmanager
def _woken_by_signals() -> Iterator[None]:
    """Python runs signal handlers only when it runs at all, so a signal must wake Qt's loop."""
    woken, waker = socket.socketpair()
    with woken, waker:
        waker.setblocking(False)
        signal.set_wakeup_fd(waker.fileno())
        notifier = QSocketNotifier(woken.fileno(), QSocketNotifier.Type.Read)  # type: ignore[call-overload]
        notifier.activated.connect(lambda: woken.recv(64))
        try:
            yield
        finally:
            signal.set_wakeup_fd(-1)


def main() -> int:
    """Open the window, or bring forward the one that is open, and return the exit status."""
    application = QApplication(_arguments())
    server = _sole_instance()
    if not server:
        return 0
    application.setStyle("Fusion")
    application.setDesktopFileName("voicecmd")
    application.setQuitOnLastWindowClosed(False)
    with contextlib.suppress(OSError):  # Saving the settings will say what is wrong with the folder.
        log.to_files()
    problem = ""
    try:
        settings = Settings.load()
    except VoicecmdError as error:
        settings = Settings()
        problem = str(error)
    translate(application, settings.interface)
    theme.apply(settings.theme)
    desk = Desk(settings)
    window = Window(desk)
    Guard(window, window.report).install()
    if problem:
        window.report(problem)

    application.styleHints().colorSchemeChanged.connect(lambda: theme.apply(desk.settings.theme))
    window.left.connect(lambda: application.exit(0))
    server.newConnection.connect(lambda: server.nextPendingConnection().deleteLater())
    server.newConnection.connect(window.come_forward)

    def talk(down: bool) -> None:
        if window.built:
            desk.listener.talk(down)

    signals.install(lambda: QTimer.singleShot(0, window.leave), talk)
    window.show()
    desk.start()
    with contextlib.closing(desk), _woken_by_signals():
        return application.exec()
