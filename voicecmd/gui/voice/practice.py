"""Lists the commands that most often ask or get corrected, and offers to record them."""

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from voicecmd.app import enrolment
from voicecmd.app.enrolment import Trouble
from voicecmd.gui import widgets
from voicecmd.gui.desk import Desk
from voicecmd.gui.voice.takes import TakesDialog

_SHOWN = 200
_NUMBERS = Qt.AlignmentFlag.AlignCenter
_NUMBER_WIDTH = 110


class Practice(QWidget):
    """A command's counts start afresh once it has been practised."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._troubles: list[Trouble] = []
        headings = [self.tr("Command"), self.tr("Acted"), self.tr("Asked"), self.tr("Corrected")]
        self.table = QTableWidget(0, len(headings))
        widgets.plain_table(self.table, self.tr("Commands that give trouble"))
        self.table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.table.setHorizontalHeaderLabels(headings)
        header = self.table.horizontalHeader()
        header.setStretchLastSection(False)
        header.setDefaultSectionSize(_NUMBER_WIDTH)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        for column in range(1, len(headings)):
            self.table.horizontalHeaderItem(column).setTextAlignment(_NUMBERS)
        nothing = widgets.label(self.tr("No command has asked or been corrected yet."), "faint", centred=True)
        self._empty = widgets.card(nothing)
        self.practise = widgets.button(self.tr("Practise the selected"), self._practise, "primary")
        self.reset = widgets.button(self.tr("Reset their counts"), lambda: self._reset(self._selected()))
        self.setLayout(widgets.column((self.table, 1), (self._empty, 1), widgets.row(self.practise, self.reset, None)))
        self.table.itemSelectionChanged.connect(self._enable)
        desk.settings_changed.connect(self._refresh)
        self._display([])

    def showEvent(self, event: QShowEvent | None) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            profile = self._desk.profile
            vocabularies = self._desk.vocabularies
            language = self._desk.vocabulary.language
            self._desk.jobs.run(self, lambda: enrolment.troubles(profile, vocabularies, language), self._display)

    def _display(self, troubles: list[Trouble]) -> None:
        self._troubles = troubles[:_SHOWN]
        self.table.setRowCount(0)
        self.table.setRowCount(len(self._troubles))
        for row, (text, count) in enumerate(self._troubles):
            self.table.setItem(row, 0, QTableWidgetItem(text))
            for column, number in enumerate((count.acted, count.asked, count.corrected), 1):
                cell = QTableWidgetItem(str(number))
                cell.setTextAlignment(_NUMBERS)
                self.table.setItem(row, column, cell)
            if row < enrolment.PRACTISED:
                for column in range(self.table.columnCount()):
                    self.table.item(row, column).setSelected(True)
        self.table.setVisible(bool(troubles))
        self._empty.setVisible(not troubles)
        self._enable()

    def _selected(self) -> list[Trouble]:
        rows = sorted(index.row() for index in self.table.selectionModel().selectedRows())
        return [self._troubles[row] for row in rows if row < len(self._troubles)]

    def _enable(self) -> None:
        for button in (self.practise, self.reset):
            button.setEnabled(bool(self._selected()))

    def _practise(self) -> None:
        chosen = self._selected()
        dialog = TakesDialog(self, self._desk, *(trouble.text for trouble in chosen), afresh=True)

        def reset_practised() -> None:
            answered = zip(dialog.prompter.prompts, dialog.prompter.takes, strict=True)
            recorded = {prompt.text for prompt, take in answered if take}
            self._reset([trouble for trouble in chosen if trouble.text in recorded])

        dialog.finished.connect(reset_practised)
        widgets.show(dialog)

    def _reset(self, troubles: list[Trouble]) -> None:
        counts = self._desk.profile.counts
        language = self._desk.vocabulary.language
        phrases = [trouble.outcomes.phrase for trouble in troubles]
        self._desk.jobs.run(self, lambda: counts.reset(language, phrases), lambda _: self._refresh())
