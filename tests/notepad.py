"""A text editor that fills the screen and records what it is sent, in the folder that is its argument."""

import sys
from pathlib import Path

from PyQt6.QtCore import QEvent, QObject, QTimer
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


class Spy(QObject):
    def eventFilter(self, _watched, event):
        kind = KINDS.get(event.type())
        if kind and not (kind.startswith("key") and event.isAutoRepeat()):
            if kind.startswith("key"):
                detail = QKeySequence(event.key()).toString()
            elif kind == "wheel":
                detail = event.angleDelta().y()
            else:
                detail = f"{event.button().name} {event.globalPosition().x():.0f} {event.globalPosition().y():.0f}"
            with (FOLDER / "events").open("a", encoding="utf-8") as file:
                file.write(f"{kind} {detail}\n")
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
editor, spy = QPlainTextEdit(), Spy()
editor.textChanged.connect(lambda: save("text"))
QShortcut(QKeySequence("Ctrl+S"), editor).activated.connect(lambda: save("saved"))
editor.setGeometry(application.primaryScreen().geometry())
editor.show()
editor.windowHandle().installEventFilter(spy)
QTimer.singleShot(300, announce)
application.exec()
