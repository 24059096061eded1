"""The dialog that records takes of one command, or of many in one run."""

from PyQt6.QtWidgets import QDialog, QWidget

from voicecmd.app import enrolment
from voicecmd.gui import widgets
from voicecmd.gui.desk import Desk
from voicecmd.gui.voice.prompter import Prompter
from voicecmd.profile.store import TAKE


class TakesDialog(QDialog):
    """Asks for three takes of each text. Takes that it already has count towards them, unless `afresh` is set."""

    def __init__(self, parent: QWidget, desk: Desk, *texts: str, afresh: bool = False) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Record takes"))
        self.prompter = Prompter(desk, TAKE, ignoring=desk.recordings if afresh else ())
        self.prompter.ask_for(enrolment.teaching_prompts(texts))
        advice = self.tr("Say each one your own way: it need not sound as it is spelled.")
        close = widgets.button(self.tr("Close"), self.accept)
        self.setLayout(
            widgets.column(widgets.label(advice, wrap=True), (self.prompter, 1), widgets.row(None, close), margin=14)
        )
        self.resize(820, 440)
        self.prompter.record.setFocus()
        self.prompter.finished.connect(close.setFocus)
