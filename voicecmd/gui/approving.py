"""Shows the actions that came from elsewhere, for the user to allow."""

from PyQt6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from voicecmd.app import approval
from voicecmd.gui import widgets
from voicecmd.vocabulary.commands import Command, Vocabulary


class ApprovalDialog(QDialog):
    """Accepting it approves nothing by itself: the caller grants what was shown."""

    def __init__(self, parent: QWidget, vocabulary: Vocabulary, commands: list[Command]) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Approve actions"))
        self.listing = QPlainTextEdit("\n".join(approval.listing(vocabulary, commands)))
        self.listing.setReadOnly(True)
        self.listing.setAccessibleName(self.tr("Actions"))
        advice = self.tr(
            "These actions were not written here. They can type, press keys and run programs as you. "
            "Approve them only if you understand them."
        )
        buttons = widgets.dialog_buttons(self, self.tr("Approve all"))
        self.setLayout(widgets.column(widgets.label(advice, wrap=True), self.listing, buttons, margin=14))
        self.resize(680, 460)
