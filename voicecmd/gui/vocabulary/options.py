"""What belongs to a whole vocabulary: its language, default action, control phrases, groups and lists."""

import functools

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QCheckBox, QDialog, QTableWidget, QTableWidgetItem, QTabWidget, QWidget

from voicecmd.gui import widgets
from voicecmd.gui.action_form import ActionForm
from voicecmd.gui.desk import Desk
from voicecmd.gui.voice.takes import TakesDialog
from voicecmd.phonetics import espeak
from voicecmd.vocabulary import controls, phrases
from voicecmd.vocabulary.commands import Group, Vocabulary

_SPARE_ROWS = 30
_NAME, _PROGRAM, _ACTIVE, _CHAIN = range(4)  # The columns of the groups.


def language_choices() -> dict[str, str]:
    """Return the languages' names, by code, in the order of the names. Of several codes for one, the fullest counts."""
    by_preference = sorted(espeak.languages().items(), key=lambda item: ("-" in item[0], -len(item[0])))
    code_of = {name: code for code, name in by_preference}
    return {code: name for name, code in sorted(code_of.items())}


def _table(name: str, headings: list[str], rows: list[tuple[str, ...]]) -> QTableWidget:
    table = QTableWidget(len(rows), len(headings))
    widgets.plain_table(table, name)
    table.setShowGrid(True)
    table.setHorizontalHeaderLabels(headings)
    table.horizontalHeader().setDefaultSectionSize(600 // len(headings))
    for row, cells in enumerate(rows):
        for place, cell in enumerate(cells):
            table.setItem(row, place, QTableWidgetItem(cell))
    return table


def _cells(table: QTableWidget) -> list[list[str]]:
    return [[table.item(row, place).text() for place in range(table.columnCount())] for row in range(table.rowCount())]


class OptionsDialog(QDialog):
    """Changes the shown vocabulary when accepted."""

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent)
        self._desk = desk
        self.setWindowTitle(self.tr("Vocabulary options"))
        tabs = QTabWidget()
        tabs.setAccessibleName(self.windowTitle())
        pages = {
            self.tr("General"): self._general(desk.vocabulary),
            self.tr("Control phrases"): self._controls(desk.vocabulary),
            self.tr("Groups"): self._groups(desk.vocabulary),
            self.tr("Lists"): self._lists(desk.vocabulary),
        }
        for name, items in pages.items():
            tabs.addTab(widgets.panel(widgets.column(*items, margin=12)), name)
        self.setLayout(widgets.column(tabs, widgets.dialog_buttons(self, self.tr("Apply")), margin=14))
        self.resize(700, 460)
        self.accepted.connect(self._apply)

    def _general(self, vocabulary: Vocabulary) -> list[widgets.Item]:
        languages = language_choices()
        languages.setdefault(vocabulary.language, vocabulary.language)
        self.language = widgets.combo(self.tr("Language"), languages, vocabulary.language)
        self.chain = QCheckBox(self.tr("Commands may follow each other in one breath"))
        self.chain.setChecked(vocabulary.chain)
        self.action = ActionForm()
        self.action.display(vocabulary.action)
        self.confirm = QCheckBox(self.tr("Always ask before acting"))
        self.confirm.setChecked(vocabulary.confirm)
        heading = widgets.label(self.tr("What a command does when it has no action of its own"), "heading")
        language = widgets.form({self.tr("Language"): self.language})
        return [language, self.chain, heading, self.action, self.confirm, None]

    def _controls(self, vocabulary: Vocabulary) -> list[widgets.Item]:
        titles = {
            controls.SLEEP: self.tr("Go to sleep"),
            controls.WAKE: self.tr("Wake up"),
            controls.CANCEL: self.tr("Cancel"),
            controls.CHOOSE: self.tr("Choose a number"),
            controls.YES: self.tr("Yes"),
            controls.NO: self.tr("No"),
            controls.HELP: self.tr("What can I say?"),
        }
        usual = controls.phrases_of(Vocabulary(vocabulary.language))
        self.controls = {}
        rows = {}
        for name, title in titles.items():
            field = widgets.line(title, vocabulary.controls.get(name, ""), usual[name])
            field.setMaxLength(phrases.LONGEST - len(" 1"))
            teach = widgets.button(self.tr("Record takes…"), functools.partial(self._teach, name))
            self.controls[name] = field
            rows[title] = widgets.row(field, teach)
        return [widgets.form(rows), None]

    def _groups(self, vocabulary: Vocabulary) -> list[widgets.Item]:
        used = {command.group: Group() for command in vocabulary.commands if command.group} | dict(vocabulary.groups)
        headings = [self.tr("Group"), self.tr("Only in this program"), self.tr("On from the start"), self.tr("Chains")]
        rows: list[tuple[str, ...]] = [(name, group.program, "", "") for name, group in used.items()]
        self.groups = _table(self.tr("Groups"), headings, rows)
        for row, group in enumerate(used.values()):
            self.groups.item(row, _NAME).setFlags(Qt.ItemFlag.ItemIsEnabled)
            for column, is_on in {_ACTIVE: group.active, _CHAIN: self._chains(group)}.items():
                box = self.groups.item(row, column)
                box.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsUserCheckable)
                box.setCheckState(Qt.CheckState.Checked if is_on else Qt.CheckState.Unchecked)
        return [self.groups]

    def _chains(self, group: Group) -> bool:
        return self._desk.vocabulary.chain if group.chain is None else group.chain

    def _lists(self, vocabulary: Vocabulary) -> list[widgets.Item]:
        rows: list[tuple[str, ...]] = [
            (name, said, value) for name, entries in vocabulary.lists.items() for said, value in entries.items()
        ]
        headings = [self.tr("List"), self.tr("What is said"), self.tr("Its value")]
        self.lists = _table(self.tr("Lists"), headings, rows + [("", "", "")] * _SPARE_ROWS)
        advice = self.tr("A phrase such as “open {app}” accepts anything in the list named app.")
        return [widgets.label(advice, "faint", wrap=True), self.lists]

    def _teach(self, name: str) -> None:
        text = self.controls[name].text() or self.controls[name].placeholderText()
        numbered = [f"{text} {number + 1}" for number in range(controls.CHOICES)]
        widgets.show(TakesDialog(self, self._desk, *(numbered if name == controls.CHOOSE else [text])))

    def _edited_lists(self) -> dict[str, dict[str, str]]:
        lists: dict[str, dict[str, str]] = {}
        for name, written, value in _cells(self.lists):
            if name.strip() and (said := phrases.tidy(written)[: phrases.LONGEST]):
                was_empty = self._desk.vocabulary.lists.get(name, {}).get(said) == ""
                lists.setdefault(name.strip(), {})[said] = value if value or was_empty else said
        return lists

    def _edited_groups(self) -> dict[str, Group]:
        groups = dict(self._desk.vocabulary.groups)
        for row, cells in enumerate(_cells(self.groups)):
            name = cells[_NAME]
            old = groups.get(name, Group())
            chain = self._is_checked(row, _CHAIN)
            new = old._replace(
                program=cells[_PROGRAM].strip(),
                active=self._is_checked(row, _ACTIVE),
                chain=old.chain if chain == self._chains(old) else chain,
            )
            if new != old:
                groups[name] = new
        return groups

    def _is_checked(self, row: int, column: int) -> bool:
        return self.groups.item(row, column).checkState() == Qt.CheckState.Checked

    def _apply(self) -> None:
        typed = {name: phrases.tidy(field.text()) for name, field in self.controls.items()}
        self._desk.edit(
            language=self.language.currentData(),
            action=self.action.action(),
            confirm=self.confirm.isChecked(),
            chain=self.chain.isChecked(),
            controls={name: text for name, text in typed.items() if text},
            groups=self._edited_groups(),
            lists=self._edited_lists(),
        )
