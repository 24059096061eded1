"""A text editor that fills the screen and records what it is sent, in the folder that is its argument."""

import sys
from pathlib import Path

from PyQt6.QtCore import QEvent, QObject, Qt, QTimer
from PyQt6.QtGui import QKeySequence, QShortcut
from PyQt6.QtWidgets import QApplication, QPlainTextEdit

FOLDER = Path(sys.argv[1])
KINDS = {
    QEvent.Type.KeyPress: "key down",
    QEvent.Type.KeyRelease: "key up",
    QEvent.Type.MouseButtonPress: "button down",
    QEvent.Type.MouseButtonRelease: "button up",
    QEvent.Type.Wheel: "wheel",
}


def detail(kind, event):
    if kind.startswith("key"):
        keypad = "Num+" if event.modifiers() & Qt.KeyboardModifier.KeypadModifier else ""
        return keypad + QKeySequence(event.key()).toString()
    if kind == "wheel":
        return event.angleDelta().y()
    place = event.globalPosition()
    return f"{event.button().name} {place.x():.0f} {place.y():.0f}"


def append(name, line):
    with (FOLDER / name).open("a", encoding="utf-8", errors="replace") as file:
        print(line, file=file)


class Spy(QObject):
    def eventFilter(self, _watched, event):
        kind = KINDS.get(event.type())
        if kind and not (kind.startswith("key") and event.isAutoRepeat()):
            append("times", event.timestamp())
            append("events", f"{kind} {detail(kind, event)}")
        if kind == "key down":
            append("codes", event.nativeScanCode())
        return False


def save(name):
    (FOLDER / "draft").write_text(editor.toPlainText(), encoding="utf-8")
    (FOLDER / "draft").replace(FOLDER / name)


def announce():
    if editor.isActiveWindow() or application.platformName() == "wayland":
        print("ready", flush=True)
        (FOLDER / "ready").touch()
    else:
        editor.activateWindow()
        QTimer.singleShot(20, announce)


application = QApplication(["notepad"])
application.setDesktopFileName("notepad")
editor = QPlainTextEdit()
editor.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
editor.textChanged.connect(lambda: save("text"))
QShortcut(QKeySequence("Ctrl+S"), editor).activated.connect(lambda: save("saved"))
editor.setGeometry(application.primaryScreen().geometry())
if application.platformName() == "xcb":  # There may be no window manager to ask.
    editor.show()
else:
    editor.setWindowFlag(Qt.WindowType.FramelessWindowHint)
    editor.showMaximized()
spy = Spy()
editor.windowHandle().installEventFilter(spy)
QTimer.singleShot(300, announce)
application.exec()
