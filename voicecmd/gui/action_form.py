"""Builds an action step by step, with no syntax to know."""

import functools
import shlex

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QComboBox, QFileDialog, QLineEdit, QPushButton, QWidget

from voicecmd.errors import VoicecmdError
from voicecmd.gui import theme, widgets
from voicecmd.gui.key_capture import KeyDialog
from voicecmd.gui.step_words import StepWords
from voicecmd.vocabulary import steps
from voicecmd.vocabulary.steps import Action, Parameter, Step

_COUNTABLE = {"type", "keys", "click"}  # Other kinds show a count only if their file gave them one.
_COUNT_WIDTH = 56
_BUTTON_WIDTH = 28


def _program_and_arguments(text: str) -> tuple[str, ...]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split = True
    lexer.escape = ""  # Windows paths keep their backslashes.
    lexer.commenters = ""
    try:
        return tuple(lexer) or ("",)
    except ValueError:  # A quotation mark is still open.
        return (text,)


def _field_texts(step: Step) -> tuple[str, ...]:
    if steps.KINDS[step.kind].parameters[0].rest:
        return (shlex.join(step.arguments) if any(step.arguments) else "",)
    return step.arguments + steps.new(step.kind).arguments[len(step.arguments) :]


def _small_button(sign: str, name: str) -> QPushButton:
    button = QPushButton(sign)
    button.setFixedWidth(_BUTTON_WIDTH)
    button.setStyleSheet("padding-left: 0; padding-right: 0")
    button.setAutoDefault(False)
    button.setAccessibleName(name)
    button.setToolTip(name)
    return button


class _StepRow(QWidget):
    """One step's fields. While they hold a mistake the row says so, and `step` stays the last sound one."""

    changed = pyqtSignal()
    replaced = pyqtSignal(object)  # By a step of another kind, or by None.

    def __init__(self, step: Step) -> None:
        super().__init__()
        self.step = step
        self._parameters = steps.KINDS[step.kind].parameters
        self._words = StepWords(self)
        self.kind = widgets.combo(self.tr("Kind of step"), self._words.kinds(), step.kind, self._change_kind)
        self.kind.view().setMinimumWidth(self.kind.view().sizeHintForColumn(0))  # Its list shows long titles whole.
        self.kind.setToolTip(self.kind.currentText())
        self.fields = [self._field(*pair) for pair in zip(self._parameters, _field_texts(step), strict=True)]
        self.times = widgets.line(self.tr("Times"), step.times if step.counted else "", "×1")
        self.times.setToolTip(self.tr("Times"))
        self.times.setFixedWidth(_COUNT_WIDTH)
        self.times.setCursorPosition(0)
        self.times.textChanged.connect(self._edited)
        remove = _small_button("✕", self.tr("Remove this step"))
        remove.clicked.connect(lambda: self.replaced.emit(None))
        self.problem = widgets.label(wrap=True)
        self.problem.setStyleSheet(f"color: {theme.colour('bad').name()}")
        first, *others = self.fields
        line = widgets.row(
            self.kind, (first, 2), *self._choosers(), *((field, 1) for field in others), self.times, remove
        )
        self.setLayout(widgets.column(line, self.problem))
        self.times.setVisible(step.kind in _COUNTABLE or step.counted)
        self.problem.hide()

    def _field(self, parameter: Parameter, text: str) -> QLineEdit | QComboBox:
        name = self._words.parameters()[parameter.name]
        if parameter.choices:
            titles = self._words.choices(parameter.name)
            choices = {choice: titles.get(choice, choice) for choice in (*parameter.choices, text) if choice}
            return widgets.combo(name, choices, text, lambda _: self._edited())
        field = widgets.line(name, text)
        field.setToolTip(name)
        field.setCursorPosition(0)
        field.textChanged.connect(self._edited)
        return field

    def _choosers(self) -> list[QPushButton]:
        """Return the button that fills the first field, if anything can."""
        helpers = {"keys": self._capture, "command": self._browse, "address": self._browse, "sound": self._browse}
        if not (helper := helpers.get(self._parameters[0].name)):
            return []
        button = _small_button("…", self.tr("Choose"))
        button.clicked.connect(lambda: helper())
        return [button]

    def _change_kind(self, kind: str) -> None:
        if kind != self.step.kind:
            self.replaced.emit(steps.new(kind))

    def _put(self, text: str) -> None:
        assert isinstance(self.fields[0], QLineEdit)
        self.fields[0].setText(text)

    def _capture(self) -> None:
        dialog = KeyDialog(self)
        dialog.chosen.connect(self._put)
        widgets.show(dialog)

    def _browse(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self)
        if path:
            self._put(shlex.quote(path) if self._parameters[0].rest else path)

    def _edited(self) -> None:
        texts = tuple(field.text() if isinstance(field, QLineEdit) else field.currentData() for field in self.fields)
        arguments = _program_and_arguments(texts[0]) if self._parameters[0].rest else texts
        step = Step(self.step.kind, arguments, self.times.text().strip() or "1")
        try:
            steps.check(step)
        except VoicecmdError as error:
            reason = str(error).removeprefix(f"{step.kind}: ").partition("; a key")[0]
            self.problem.setText(self.tr("Not saved: {}").format(reason))
            self.problem.show()
            return
        self.problem.hide()
        self.step = step
        self.changed.emit()


class ActionForm(QWidget):
    """A row for each step of an action. `action` is always one that a file can hold."""

    changed = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[_StepRow] = []
        self._steps = widgets.column()
        self.add = widgets.button(self.tr("Add a step"), lambda: self._replace(len(self.rows), steps.new("type")))
        self.buttons = widgets.row(self.add, None)
        self.setLayout(widgets.column(self._steps, self.buttons))

    def action(self) -> Action:
        return tuple(row.step for row in self.rows)

    def display(self, action: Action) -> None:
        for row in self.rows:
            row.hide()
            row.deleteLater()
        self.rows = [_StepRow(step) for step in action]
        for index, row in enumerate(self.rows):
            row.changed.connect(self.changed)
            row.replaced.connect(functools.partial(self._replace, index))
            self._steps.addWidget(row)

    def _replace(self, index: int, step: Step | None) -> None:
        action = list(self.action())
        action[index : index + 1] = [step] if step else []
        self.display(tuple(action))
        focused = self.rows[index].kind if step else self.add
        focused.setFocus()
        self.changed.emit()
