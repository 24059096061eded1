"""The problems that still hold, above the pages."""

from PyQt6.QtWidgets import QWidget

from voicecmd.gui import widgets

_MOST = 3


class Notices(QWidget):
    """Each stays until its cause goes, or it is dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self.messages: list[str] = []
        self._text = widgets.label("", "warn", wrap=True)
        dismiss = widgets.button(self.tr("Dismiss"), lambda: self._show([]))
        self.setLayout(widgets.column(widgets.card(widgets.row((self._text, 1), dismiss))))
        self.hide()

    def add(self, message: str) -> None:
        """Show a problem, below any others."""
        others = [each for each in self.messages if each != message]
        self._show([*others, message][-_MOST:])

    def remove(self, message: str) -> None:
        """Take a problem away, if it is on show."""
        self._show([each for each in self.messages if each != message])

    def _show(self, messages: list[str]) -> None:
        self.messages = messages
        self._text.setText("\n".join(f"⚠  {message}" for message in messages))
        self.setVisible(bool(messages))
