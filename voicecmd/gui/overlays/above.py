"""What the overlays have in common."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QWidget

_Type = Qt.WindowType
BARE = _Type.FramelessWindowHint | _Type.WindowDoesNotAcceptFocus | _Type.X11BypassWindowManagerHint


class Above(QWidget):
    """A window that stays on top, and appears without taking the keyboard."""

    def __init__(self, flags: Qt.WindowType = _Type.Widget) -> None:
        super().__init__(None, _Type.Tool | _Type.WindowStaysOnTopHint | flags)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
