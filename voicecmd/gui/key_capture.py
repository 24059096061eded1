"""Learns a chord, or the key to talk with, by having it pressed."""

import sys

from PyQt6.QtCore import QEvent, Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PyQt6.QtWidgets import QDialog, QWidget

from voicecmd.gui import widgets
from voicecmd.vocabulary import keys

_Button = Qt.MouseButton
_FIRST_BUTTONS = {_Button.MiddleButton: "mouse2", _Button.RightButton: "mouse3"}


def _native_names() -> dict[int, str]:
    """Return the named keys by the platform's own codes. Qt's keys tell neither left from right, nor Cmd from Ctrl."""
    if sys.platform == "win32":
        from voicecmd.actions.backends import windows_keys

        return {code % windows_keys.EXTENDED: name for name, code in reversed(windows_keys.NAMED.items())}
    if sys.platform == "darwin":
        from voicecmd.actions.backends import macos_keys

        return {code: name for name, code in macos_keys.NAMED.items()}
    from voicecmd.actions.backends import linux_keys

    return {code + linux_keys.X_OFFSET: name for name, (_, code) in linux_keys.NAMED.items()}


def _native_code(event: QKeyEvent) -> int:
    if sys.platform == "linux":
        return event.nativeScanCode()
    if sys.platform == "win32":
        from voicecmd.actions.backends import windows_keys

        return windows_keys.sided(event.nativeVirtualKey(), event.nativeScanCode())
    return event.nativeVirtualKey()


def _key_name(event: QKeyEvent) -> str:
    """Return a key's name in a vocabulary, or nothing if it has none."""
    if name := _native_names().get(_native_code(event)):
        return name
    character = QKeySequence(event.key()).toString().lower()
    if character == "+":
        return "plus"
    return character if len(character) == 1 else ""


class KeyDialog(QDialog):
    """Emits `chosen` with a chord as a `keys` step takes it or, with `talk_key`, with one key or mouse button."""

    chosen = pyqtSignal(str)

    def __init__(self, parent: QWidget, *, talk_key: bool = False) -> None:
        super().__init__(parent)
        self._talk_key = talk_key
        self._modifiers: list[str] = []
        prompt = self.tr("Press the key or mouse button to talk with.") if talk_key else self.tr("Press the keys now.")
        self.setWindowTitle("voicecmd")
        self.setAccessibleDescription(prompt)
        cancel = widgets.button(self.tr("Cancel"), self.reject)
        cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(widgets.column(widgets.label(prompt), widgets.row(None, cancel), margin=20))

    def _choose(self, *names: str) -> None:
        self.chosen.emit("+".join(names))
        self.accept()

    def _pressed(self, event: QKeyEvent) -> None:
        name = _key_name(event)
        if self._talk_key and name == "escape":
            self.reject()
        elif self._talk_key:
            self._choose(name if name and name.isascii() else f"code{_native_code(event)}")
        elif name in keys.MODIFIERS:
            self._modifiers.append(name)
        elif name:
            self._choose(*self._modifiers, name)

    def event(self, event: QEvent | None) -> bool:
        """Take every key, even Tab and those of shortcuts, which Qt would keep for itself."""
        if not isinstance(event, QKeyEvent):
            return super().event(event)
        event.accept()
        if event.isAutoRepeat() or not self.isVisible():
            return True
        if event.type() == QEvent.Type.KeyPress:
            self._pressed(event)
        elif event.type() == QEvent.Type.KeyRelease and self._modifiers:
            self._choose(*self._modifiers)
        return True

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        button = event.button()
        if self._talk_key and button != _Button.LeftButton:
            self._choose(_FIRST_BUTTONS.get(button, f"mouse{button.value.bit_length()}"))  # Qt gives each a bit.
