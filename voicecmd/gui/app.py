"""Starts the window, and stands between an unexpected exception and the user."""

import contextlib
import hashlib
import signal
import socket
import sys
import threading
import time
import traceback
from collections.abc import Callable
from importlib import resources
from types import TracebackType

from PyQt6.QtCore import QLibraryInfo, QLocale, QObject, QSocketNotifier, Qt, QTimer, QTranslator, pyqtSignal
from PyQt6.QtNetwork import QLocalServer, QLocalSocket
from PyQt6.QtWidgets import QApplication, QMessageBox

from voicecmd import signals, storage
from voicecmd.errors import VoicecmdError
from voicecmd.gui import theme
from voicecmd.gui.desk import Desk
from voicecmd.gui.window import Window
from voicecmd.settings import Settings

_LOG_CHARACTERS = 100_000


class Guard(QObject):
    """Shows a user's mistake in the window, and logs anything else and says so. PyQt would abort."""

    _raised = pyqtSignal(object)

    def __init__(self, report: Callable[[str], None]) -> None:
        super().__init__()
        self._report, self.log_path = report, storage.home() / "errors.log"
        self.box = QMessageBox(QMessageBox.Icon.Critical, "voicecmd", "")
        self.box.setTextFormat(Qt.TextFormat.PlainText)
        self._raised.connect(self._show)

    def install(self) -> None:
        sys.excepthook = self._catch
        threading.excepthook = lambda failure: self._raised.emit(failure.exc_value)

    def _catch(self, _kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        self._raised.emit(error)

    def _show(self, error: BaseException) -> None:
        if isinstance(error, VoicecmdError):
            self._report(str(error))
            return
        details = "".join(traceback.format_exception(error))
        with contextlib.suppress(VoicecmdError):
            earlier = storage.read_text(self.log_path)[-_LOG_CHARACTERS:] if self.log_path.exists() else ""
            storage.write(self.log_path, f"{earlier}{time.ctime()}\n{details}\n".encode(errors="replace"))
        self.box.setText(self.tr("Something went wrong inside voicecmd. The details are in {}.").format(self.log_path))
        self.box.setDetailedText(details)
        self.box.show()


def translate(application: QApplication, interface: str) -> list[QTranslator]:
    locale = QLocale.system() if interface == "system" else QLocale(interface)
    folders = {
        "voicecmd": str(resources.files("voicecmd.assets")),
        "qtbase": QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath),
    }
    translators = [QTranslator(application) for _ in folders]
    for translator, (name, folder) in zip(translators, folders.items(), strict=True):
        if translator.load(f"{name}_{locale.name()}", folder):
            application.installTranslator(translator)
    return translators


def _sole_instance() -> QLocalServer | None:
    """Return a server that later launches call, or None after calling an earlier one. Two would act twice."""
    name = "voicecmd-" + hashlib.sha256(bytes(storage.home().resolve())).hexdigest()[:16]
    caller, server = QLocalSocket(), QLocalServer()
    caller.connectToServer(name)
    if caller.waitForConnected(500):
        return None
    server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
    server.listen(name)
    return server


def main() -> int:
    application = QApplication(["voicecmd"])
    if not (server := _sole_instance()):
        return 0
    application.setStyle("Fusion")
    application.setDesktopFileName("voicecmd")
    application.setQuitOnLastWindowClosed(False)
    try:
        settings, problem = Settings.load(), ""
    except VoicecmdError as error:
        settings, problem = Settings(), str(error)
    translate(application, settings.interface)
    theme.apply(settings.theme)
    desk = Desk(settings)
    application.styleHints().colorSchemeChanged.connect(lambda: theme.apply(desk.settings.theme))
    window = Window(desk)
    window.left.connect(lambda: application.exit(0))
    server.newConnection.connect(lambda: server.nextPendingConnection().deleteLater())
    server.newConnection.connect(window.come_forward)
    guard = Guard(window.report)
    guard.install()
    if problem:
        window.report(problem)

    # Python runs signal handlers only when it runs at all, so a signal must wake Qt's loop.
    woken, waker = socket.socketpair()
    waker.setblocking(False)
    signal.set_wakeup_fd(waker.fileno())
    notifier = QSocketNotifier(woken.fileno(), QSocketNotifier.Type.Read)  # type: ignore[call-overload]
    notifier.activated.connect(lambda: woken.recv(64))
    signals.install(
        lambda: QTimer.singleShot(0, window.leave), lambda down: desk.listener.talk(down) if window.built else None
    )

    window.show()
    desk.start()
    try:
        return application.exec()
    finally:
        desk.close()
