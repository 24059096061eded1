"""The menu that makes, opens, renames, imports and shares vocabularies."""

import functools
from collections.abc import Callable
from pathlib import Path

from PyQt6.QtWidgets import QFileDialog, QInputDialog, QMenu, QPushButton, QWidget

from voicecmd.app import library
from voicecmd.gui import widgets
from voicecmd.gui.desk import Desk
from voicecmd.vocabulary import files
from voicecmd.vocabulary.commands import Vocabulary
from voicecmd.vocabulary.tables import exporting

_LISTS = "*.txt *.csv *.tsv *.xlsx *.xlsm"


def _add(menu: QMenu, text: str, action: Callable[[], object]) -> None:
    menu.addAction(text).triggered.connect(lambda _: action())


class FileMenu(QPushButton):
    """`open_file` opens a vocabulary's file, with `beside` in a tab of its own, or offers to import any other."""

    def __init__(self, page: QWidget, desk: Desk, open_file: Callable[..., None]) -> None:
        super().__init__()
        self._page = page
        self._desk = desk
        self._open_file = open_file
        self.setText(self.tr("Vocabulary") + "  ")
        menu = QMenu(self)
        self.setMenu(menu)
        _add(menu, self.tr("New"), functools.partial(self._start, "empty"))
        starters = menu.addMenu(self.tr("New from"))
        assert starters is not None
        for name in files.shipped():
            _add(starters, name, functools.partial(self._start, name))
        _add(menu, self.tr("Open…"), functools.partial(self._open, "*.toml"))
        _add(menu, self.tr("Open beside…"), functools.partial(self._open, "*.toml", beside=True))
        self.recent = QMenu(self.tr("Open recent"), menu)
        menu.addMenu(self.recent)
        menu.aboutToShow.connect(self._list_recent)
        _add(menu, self.tr("Rename…"), self._rename)
        menu.addSeparator()
        _add(menu, self.tr("Import a list…"), functools.partial(self._open, _LISTS))
        _add(menu, self.tr("Export as CSV…"), functools.partial(self._save_copy, ".csv", exporting.export))
        _add(menu, self.tr("Save a copy to share…"), functools.partial(self._save_copy, ".toml", files.save))

    def _list_recent(self) -> None:
        self.recent.clear()
        paths = self._desk.recent()
        for path in paths:
            _add(self.recent, path.stem.replace("&", "&&"), functools.partial(self._open_file, path))
        self.recent.setEnabled(bool(paths))

    def _start(self, name: str) -> None:
        language = self._desk.vocabulary.language if name == "empty" else ""
        self._desk.open(self._page, lambda: library.start(name, language))

    def _open(self, patterns: str, *, beside: bool = False) -> None:
        folder = str(self._desk.document.path.parent) if patterns != _LISTS else ""
        if path := QFileDialog.getOpenFileName(self._page, "", folder, f"{patterns};;*")[0]:
            self._open_file(Path(path), beside=beside)

    def _rename(self) -> None:
        dialog = QInputDialog(self._page)
        dialog.setWindowTitle(self.tr("Rename the vocabulary"))
        dialog.setLabelText(self.tr("New name"))
        dialog.setTextValue(self._desk.document.name)
        dialog.textValueSelected.connect(self._desk.rename)
        widgets.show(dialog)

    def _save_copy(self, suffix: str, write: Callable[..., None]) -> None:
        chosen = QFileDialog.getSaveFileName(self._page, "", self._desk.document.name + suffix, f"*{suffix}")[0]
        if not chosen:
            return
        # The dialog has asked before replacing the name that it gave, but not one that gains its suffix here.
        was_asked = Path(chosen).suffix.lower() == suffix
        path = Path(chosen if was_asked else chosen + suffix)
        vocabulary: Vocabulary = self._desk.vocabulary
        self._desk.jobs.run(self._page, lambda: write(vocabulary, path, overwrite=was_asked))
