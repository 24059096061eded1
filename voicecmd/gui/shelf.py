"""The open vocabularies, as tabs above the editor."""

from PyQt6.QtWidgets import QCheckBox, QTabBar, QWidget

from voicecmd.app.configuration import Prepared
from voicecmd.app.document import Document
from voicecmd.gui import widgets
from voicecmd.gui.desk import Desk

_Side = QTabBar.ButtonPosition
_MOST_NAMED = 4


class Shelf(QWidget):
    """Each tab has a box that switches its vocabulary on and off. Phrases that two of them share are named below."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._listed: list[tuple[Document, str]] = []
        self.tabs = QTabBar()
        self.tabs.setObjectName("shelf")
        self.tabs.setAccessibleName(self.tr("Open vocabularies"))
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        self.switches: list[QCheckBox] = []
        self.shared = widgets.label("", "warn", wrap=True)
        self.shared.hide()
        self.setLayout(widgets.column(self.tabs, self.shared))
        self.tabs.currentChanged.connect(lambda index: desk.show(desk.documents[index]))
        desk.vocabulary_changed.connect(self._refresh)
        desk.settings_changed.connect(self._refresh)
        desk.signals.prepared.connect(self._show_shared)
        self._refresh()

    def _refresh(self) -> None:
        desk = self._desk
        listed = [(document, document.name) for document in desk.documents]
        self.tabs.blockSignals(True)
        if listed != self._listed:
            self._listed = listed
            self.switches = []
            while self.tabs.count():
                self.tabs.removeTab(0)
            for document in desk.documents:
                self._add_tab(document)
        self.tabs.setCurrentIndex(desk.documents.index(desk.document))
        self.tabs.blockSignals(False)
        for document, switch in zip(desk.documents, self.switches, strict=True):
            switch.setChecked(document.name not in desk.settings.switched_off)

    def _add_tab(self, document: Document) -> None:
        desk = self._desk
        index = self.tabs.addTab(document.name.replace("&", "&&"))
        switch = QCheckBox()
        switch.setAccessibleName(self.tr("Listen for {}").format(document.name))
        switch.setToolTip(self.tr("Listen for these commands"))
        switch.clicked.connect(lambda on: desk.listener.switch(document.name, on=on))
        self.switches.append(switch)
        self.tabs.setTabButton(index, _Side.LeftSide, switch)
        if len(desk.documents) > 1:
            close = widgets.button("×", lambda: desk.close_vocabulary(document), "close")
            close.setAccessibleName(self.tr("Close {}").format(document.name))
            self.tabs.setTabButton(index, _Side.RightSide, close)
        else:
            self.tabs.setTabButton(index, _Side.RightSide, widgets.label("   "))  # Room after the name.

    def _show_shared(self, prepared: Prepared) -> None:
        names = [source.name for source in prepared.configuration.sources]
        named = [f"“{text}” ({names[first]}, {names[second]})" for text, first, second in prepared.shared[:_MOST_NAMED]]
        if len(prepared.shared) > _MOST_NAMED:
            named.append("…")
        message = self.tr("Phrases in two vocabularies: {count}. While both are on, the left one acts. {phrases}")
        self.shared.setText("⚠  " + message.format(count=len(prepared.shared), phrases=", ".join(named)))
        self.shared.setVisible(bool(prepared.shared))
