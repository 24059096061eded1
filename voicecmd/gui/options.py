"""What belongs to a whole vocabulary: its language, default action, control phrases, groups and lists."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QCheckBox, QDialog, QTableWidget, QTableWidgetItem, QTabWidget, QWidget

from voicecmd.gui import widgets
from voicecmd.gui.action_form import ActionForm
from voicecmd.gui.desk import Desk
from voicecmd.gui.voice.takes import TakesDialog
from voicecmd.phonetics import espeak
from voicecmd.phonetics.vowels import Prompt
from voicecmd.vocabulary import controls, phrases
from voicecmd.vocabulary.commands import Group

_SPARE_ROWS = 30


def language_choices() -> dict[str, str]:
    by_name = {
        name: code
        for code, name in sorted(espeak.languages().items(), key=lambda item: ("-" in item[0], -len(item[0])))
    }
    return {code: name for name, code in sorted(by_name.items())}


def _table(name: str, headings: list[str], rows: list[tuple[str, ...]]) -> QTableWidget:
    table = QTableWidget(len(rows), len(headings))
    widgets.plain_table(table, name)
    table.setShowGrid(True)
    table.setHorizontalHeaderLabels(headings)
    table.horizontalHeader().setDefaultSectionSize(190)
    for row, cells in enumerate(rows):
        for place, cell in enumerate(cells):
            table.setItem(row, place, QTableWidgetItem(cell))
    return table


def _cells(table: QTableWidget) -> list[list[str]]:
    return [[table.item(row, place).text() for place in range(table.columnCount())] for row in range(table.rowCount())]


class OptionsDialog(QDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent)
        self._desk, vocabulary = desk, desk.vocabulary
        self.setWindowTitle(self.tr("Vocabulary options"))
        languages = language_choices()
        languages.setdefault(vocabulary.language, vocabulary.language)
        self.language = widgets.combo(self.tr("Language"), languages, vocabulary.language)
        self.action, self.confirm = ActionForm(), QCheckBox(self.tr("Always ask before acting"))
        self.action.display(vocabulary.action)
        self.confirm.setChecked(vocabulary.confirm)
        heading = widgets.label(self.tr("What a command does when it has no action of its own"), "heading")

        names = self.tr("Go to sleep"), self.tr("Wake up"), self.tr("Cancel"), self.tr("Choose a number")
        names += self.tr("Yes"), self.tr("No"), self.tr("What can I say?")
        said = controls.phrases_of(vocabulary)
        self.controls = {
            key: widgets.line(name, vocabulary.controls.get(key, ""), said[key])
            for key, name in zip(controls.NAMES, names, strict=True)
        }
        rows = {}
        for key, field in self.controls.items():
            field.setMaxLength(phrases.LONGEST - 2)
            teach = widgets.button(self.tr("Record takes…"), lambda key=key: self._teach(key))  # type: ignore[misc]
            rows[field.accessibleName()] = widgets.row(field, teach)

        used = dict.fromkeys(filter(None, (command.group for command in vocabulary.commands)), Group()) | dict(
            vocabulary.groups
        )
        headings = [self.tr("Group"), self.tr("Only in this program"), self.tr("On from the start")]
        self.groups = _table(self.tr("Groups"), headings, [(name, group.program, "") for name, group in used.items()])
        for row, group in enumerate(used.values()):
            self.groups.item(row, 0).setFlags(Qt.ItemFlag.ItemIsEnabled)
            self.groups.item(row, 2).setCheckState(Qt.CheckState.Checked if group.active else Qt.CheckState.Unchecked)
        values: list[tuple[str, ...]] = [
            (name, *pair) for name, listed in vocabulary.lists.items() for pair in listed.items()
        ]
        self.lists = _table(
            self.tr("Lists"),
            [self.tr("List"), self.tr("What is said"), self.tr("Its value")],
            values + [("", "", "")] * _SPARE_ROWS,
        )
        advice = widgets.label(
            self.tr("A phrase such as “open {app}” accepts anything in the list named app."), "faint", wrap=True
        )

        tabs = QTabWidget()
        tabs.setAccessibleName(self.windowTitle())
        pages = {
            self.tr("General"): (
                widgets.form({self.tr("Language"): self.language}),
                heading,
                self.action,
                self.confirm,
                None,
            ),
            self.tr("Control phrases"): (widgets.form(rows), None),
            self.tr("Groups"): (self.groups,),
            self.tr("Lists"): (advice, self.lists),
        }
        for name, items in pages.items():
            tabs.addTab(widgets.panel(widgets.column(*items, margin=12)), name)
        self.setLayout(widgets.column(tabs, widgets.dialog_buttons(self, self.tr("Apply")), margin=14))
        self.resize(680, 440)
        self.accepted.connect(self._apply)

    def _teach(self, name: str) -> None:
        text = self.controls[name].text() or self.controls[name].placeholderText()
        dialog = TakesDialog(self, self._desk, text)
        if name == "choose":
            dialog.prompter.ask_for([Prompt(f"{text} {number + 1}") for number in range(controls.CHOICES)])
        widgets.show(dialog)

    def _apply(self) -> None:
        vocabulary, lists = self._desk.vocabulary, dict[str, dict[str, str]]()
        for name, said, value in _cells(self.lists):
            if name.strip() and said.strip():
                lists.setdefault(name.strip(), {})[phrases.tidy(said)[: phrases.LONGEST]] = value or said
        groups = dict(vocabulary.groups)
        for row, (name, program, _) in enumerate(_cells(self.groups)):
            active = self.groups.item(row, 2).checkState() == Qt.CheckState.Checked
            if (
                group := groups.get(name, Group())._replace(program=program.strip(), active=active)
            ) != Group() or name in groups:
                groups[name] = group
        self._desk.edit(
            language=self.language.currentData(),
            action=self.action.action(),
            confirm=self.confirm.isChecked(),
            controls={
                name: phrases.tidy(field.text()) for name, field in self.controls.items() if field.text().strip()
            },
            groups=groups,
            lists=lists,
        )
