"""Builds an action step by step, with no syntax to know."""

import shlex

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QKeySequence
from PyQt6.QtWidgets import QComboBox, QDialog, QFileDialog, QKeySequenceEdit, QLineEdit, QWidget

from voicecmd.actions.runner import CLICKS, DIRECTIONS, DRAGS
from voicecmd.gui import widgets
from voicecmd.gui.words import Words
from voicecmd.vocabulary.steps import Action, Step

_DEFAULTS = {
    "type": ("{phrase}",),
    "hold": ("", "1"),
    "scroll": ("down", "3"),
    "grid": ("show",),
    "wait": ("0.5",),
    "again": ("1",),
}


def _program_and_arguments(text: str) -> tuple[str, ...]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.escape, lexer.commenters = True, "", ""  # Windows paths keep their backslashes.
    try:
        return tuple(lexer) or ("",)
    except ValueError:  # A quotation mark is still open.
        return (text,)


class KeysDialog(QDialog):
    """Reads a chord from the keyboard."""

    chosen = pyqtSignal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.keys = QKeySequenceEdit()
        self.keys.setAccessibleName(self.tr("Keys"))
        self.keys.setMaximumSequenceLength(1)
        self.keys.keySequenceChanged.connect(self._finish)
        self.setLayout(widgets.column(widgets.label(self.tr("Press the keys now.")), self.keys, margin=14))

    def _finish(self, keys: QKeySequence) -> None:
        if not keys.isEmpty():
            self.chosen.emit(keys.toString().lower().replace(" ", ""))
            self.accept()


class _StepRow(QWidget):
    changed = pyqtSignal()
    replaced = pyqtSignal(object)  # By a step of another kind, or by None.

    def __init__(self, step: Step) -> None:
        super().__init__()
        self._kind = step.kind
        given = (shlex.join(step.arguments),) if step.kind == "run" and any(step.arguments) else step.arguments
        specs = self._specs()[step.kind]
        values = [*given, *_DEFAULTS.get(step.kind, ("",))[len(given) :]]
        self.fields = [self._field(spec, value) for spec, value in zip(specs, values, strict=False)]
        self.kind = widgets.combo(self.tr("Kind of step"), Words().kinds(), step.kind, self._change_kind)
        helpers = {"keys": self._capture, "hold": self._capture, "run": self._browse, "open": self._browse}
        extras = [widgets.button("…", helpers[step.kind])] if step.kind in helpers else []
        remove = widgets.button("✕", lambda: self.replaced.emit(None))
        for button, name in zip([remove, *extras], (self.tr("Remove this step"), self.tr("Choose")), strict=False):
            button.setAccessibleName(name)
            button.setToolTip(name)
        self.setLayout(widgets.row(self.kind, *((field, 1) for field in self.fields), *extras, remove))

    def _specs(self) -> dict[str, list[str | dict[str, str]]]:
        """Return, for each argument of each kind, its name or its choices."""
        text, keys, seconds = self.tr("Text"), self.tr("Keys"), self.tr("Seconds")
        clicks = self.tr("Left button"), self.tr("Right button"), self.tr("Middle button"), self.tr("Double click")
        directions = self.tr("Down"), self.tr("Up"), self.tr("Left"), self.tr("Right")
        return {
            "type": [text],
            "keys": [keys],
            "hold": [keys, seconds],
            "copy": [text],
            "open": [self.tr("Web address or file")],
            "run": [self.tr("Program and its arguments")],
            "grid": [
                {"show": self.tr("Show"), "hide": self.tr("Hide")} | {str(cell): str(cell) for cell in range(1, 10)}
            ],
            "click": [dict(zip(CLICKS, clicks, strict=True))],
            "drag": [dict(zip(DRAGS, (self.tr("Pick up"), self.tr("Drop")), strict=True))],
            "scroll": [dict(zip(DIRECTIONS, directions, strict=True)), self.tr("Notches")],
            "group": [self.tr("Group")],
            "wait": [seconds],
            "again": [self.tr("Times")],
        }

    def _field(self, spec: str | dict[str, str], value: str) -> QLineEdit | QComboBox:
        if isinstance(spec, dict):
            choices = spec if value in spec or not value else spec | {value: value}
            return widgets.combo(Words().kinds()[self._kind], choices, value, lambda _: self.changed.emit())
        field = widgets.line(spec, value)
        field.textChanged.connect(self.changed)
        return field

    def _change_kind(self, kind: str) -> None:
        if kind != self._kind:
            self.replaced.emit(Step(kind, _DEFAULTS.get(kind, ("",))))

    def _put(self, text: str) -> None:
        assert isinstance(self.fields[0], QLineEdit)
        self.fields[0].setText(text)

    def _capture(self) -> None:
        dialog = KeysDialog(self)
        dialog.chosen.connect(self._put)
        widgets.show(dialog)

    def _browse(self) -> None:
        if path := QFileDialog.getOpenFileName(self)[0]:
            self._put(shlex.quote(path) if self._kind == "run" else path)

    def step(self) -> Step:
        values = tuple(field.text() if isinstance(field, QLineEdit) else field.currentData() for field in self.fields)
        return Step(self._kind, _program_and_arguments(values[0]) if self._kind == "run" else values)


class ActionForm(QWidget):
    changed = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[_StepRow] = []
        self._steps = widgets.column()
        self.add = widgets.button(
            self.tr("Add a step"), lambda: self._replace(len(self.rows), Step("type", _DEFAULTS["type"]))
        )
        self.buttons = widgets.row(self.add, None)
        self.setLayout(widgets.column(self._steps, self.buttons))

    def action(self) -> Action:
        return tuple(row.step() for row in self.rows)

    def display(self, action: Action) -> None:
        for row in self.rows:
            row.hide()
            row.deleteLater()
        self.rows = [_StepRow(step) for step in action]
        for index, row in enumerate(self.rows):
            row.changed.connect(self.changed)
            row.replaced.connect(lambda step, index=index: self._replace(index, step))
            self._steps.addWidget(row)

    def _replace(self, index: int, step: Step | None) -> None:
        action = self.action()
        self.display((*action[:index], *([step] if step else []), *action[index + 1 :]))
        (self.rows[index].kind if step else self.add).setFocus()
        self.changed.emit()
