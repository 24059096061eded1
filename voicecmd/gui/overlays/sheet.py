"""The sheet that answers "what can I say"."""

from PyQt6.QtCore import QAbstractTableModel, QModelIndex, QPoint, Qt
from PyQt6.QtWidgets import QAbstractItemView, QScrollBar, QTableView

from voicecmd.app.catalogue import Entry
from voicecmd.app.outcome import Effect
from voicecmd.gui import theme, widgets
from voicecmd.gui.desk import TAKES_SPOKEN_TEXT, Desk
from voicecmd.gui.feed import Heard
from voicecmd.gui.overlays.above import Above
from voicecmd.vocabulary import controls

_TOP = QModelIndex()
_Role = Qt.ItemDataRole
GROUP, EXAMPLE, PATTERN = range(3)


class _Entries(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []

    def fill(self, entries: list[Entry]) -> None:
        self.beginResetModel()
        self.entries = entries
        self.endResetModel()

    def rowCount(self, parent: QModelIndex = _TOP) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: QModelIndex = _TOP) -> int:
        return 3

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> str | None:
        if role == _Role.DisplayRole and orientation is Qt.Orientation.Horizontal:
            return (self.tr("Group"), self.tr("What to say"), self.tr("All the ways"))[section]
        return None

    def _group(self, row: int) -> str:
        entry = self.entries[row]
        return self.tr("voicecmd itself") if entry.source is None else entry.command.group or entry.source

    def data(self, index: QModelIndex, role: int = _Role.DisplayRole) -> object:
        row = index.row()
        if role == _Role.ForegroundRole:
            return theme.colour("text" if index.column() == EXAMPLE else "faint")
        if role != _Role.DisplayRole:
            return None
        if index.column() == GROUP:
            return "" if row and self._group(row - 1) == self._group(row) else self._group(row)
        entry = self.entries[row]
        if index.column() == EXAMPLE:
            return entry.example
        return "" if entry.pattern == entry.example else entry.pattern


class Sheet(Above):
    """The commands that are active now. It takes the keyboard only when it is clicked."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._active: list[Entry] = []
        self.setWindowTitle(self.tr("What can I say?"))
        self.setProperty(TAKES_SPOKEN_TEXT, True)
        self.search = widgets.line(self.tr("Search"))
        self.search.setClearButtonEnabled(True)
        self._count = widgets.label("", "faint")
        self._advice = widgets.label("", "faint", wrap=True)
        self.model = _Entries()
        self.table = QTableView()
        self.table.setModel(self.model)
        widgets.plain_table(self.table, self.tr("Commands that are active now"))
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.table.setColumnWidth(GROUP, 115)
        self.table.setColumnWidth(EXAMPLE, 250)
        top = widgets.row((self.search, 1), self._count)
        self.setLayout(widgets.column(top, (self.table, 1), self._advice, margin=12))
        screen = self.screen().availableGeometry()
        self.resize(min(900, screen.width() - 80), min(900, screen.height() - 120))
        self.move(screen.topLeft() + QPoint(40, 50))

        widgets.shortcut(self, "Escape", self.hide)
        self.search.textChanged.connect(self._filter)
        desk.signals.heard.connect(self._on_heard)
        desk.signals.state.connect(self._refresh_if_visible)
        desk.signals.prepared.connect(self._refresh_if_visible)
        desk.signals.switched.connect(self._refresh_if_visible)

    def open(self) -> None:
        """Show what is active, from the top."""
        self.search.clear()
        self.show()
        self.raise_()
        self._refresh_if_visible()

    def _refresh_if_visible(self) -> None:
        if self.isVisible():
            self._desk.jobs.run(self, self._desk.listener.active_commands, self._fill)

    def _fill(self, active: list[Entry]) -> None:
        said = self._desk.control_phrases
        advice = self.tr("Words in [brackets] may be left out. Say “{help}” for the next page, or “{cancel}” to close.")
        self._advice.setText(advice.format(help=said[controls.HELP], cancel=said[controls.CANCEL]))
        if active != self._active:
            self._active = active
            self._filter()

    def _filter(self) -> None:
        words = self.search.text().casefold().split()
        self.model.fill([entry for entry in self._active if entry.mentions(words)] if words else self._active)
        self._count.setText(self.tr("Commands: {}").format(len(self.model.entries)))

    def _turn_page(self) -> None:
        bar = self.table.verticalScrollBar()
        if bar.value() == bar.maximum():
            bar.setValue(0)
        else:
            bar.triggerAction(QScrollBar.SliderAction.SliderPageStepAdd)

    def _on_heard(self, heard: Heard) -> None:
        effect = heard.outcome.effect
        if effect is Effect.HELPS and self.isVisible():
            self._turn_page()
        elif effect is Effect.HELPS:
            self.open()
        elif effect in (Effect.CANCELS, Effect.SLEEPS):
            self.hide()
        elif effect is Effect.ACTS:  # It may have switched a group, or the focus.
            self._refresh_if_visible()
