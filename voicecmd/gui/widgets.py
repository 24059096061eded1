"""Short ways to make Qt's widgets: named for screen readers, and showing users' text as plain text."""

from collections.abc import Callable, Mapping
from typing import Any

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QKeySequence, QShortcut
from PyQt6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QTableView,
    QVBoxLayout,
    QWidget,
)

Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None  # With a share of the spare room; None is a spring.


def make_plain(widget: QLabel, style: str, *, wrap: bool) -> None:
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setObjectName(style)
    widget.setWordWrap(wrap)


def label(text: str = "", style: str = "", *, wrap: bool = False, centred: bool = False) -> QLabel:
    widget = QLabel(text)
    make_plain(widget, style, wrap=wrap)
    if centred:
        widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return widget


def button(text: str, on_click: Callable[[], object], style: str = "") -> QPushButton:
    widget = QPushButton(text)
    widget.setObjectName(style)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: on_click())
    return widget


def menu_button(text: str, entries: Mapping[str, Callable[[], object]]) -> QPushButton:
    widget = QPushButton(text + "  ")
    widget.setMenu(menu := QMenu(widget))
    for name, action in entries.items():
        menu.addAction(name).triggered.connect(lambda _=False, action=action: action())
    return widget


def line(name: str, text: str = "", hint: str | None = None) -> QLineEdit:
    widget = QLineEdit(text)
    widget.setAccessibleName(name)
    widget.setPlaceholderText(name if hint is None else hint)
    return widget


def fill(widget: QComboBox, choices: Mapping[Any, str], current: object) -> None:
    widget.clear()
    for value, text in choices.items():
        widget.addItem(text, value)
    widget.setCurrentIndex(list(choices).index(current) if current in choices else 0)


def combo(
    name: str, choices: Mapping[Any, str], current: object = None, on_pick: Callable[[Any], object] | None = None
) -> QComboBox:
    widget = QComboBox()
    widget.setAccessibleName(name)
    widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    widget.setMinimumContentsLength(10)
    fill(widget, choices, current)
    if on_pick:
        widget.activated.connect(lambda _: on_pick(widget.currentData()))
    return widget


def _filled(layout: QBoxLayout, items: tuple[Item, ...], margin: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(8)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout


def row(*items: Item, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, margin)


def column(*items: Item, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, margin)


def form(rows: Mapping[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setSpacing(8)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in rows.items():
        layout.addRow(name, field)
        layout.labelForField(field).setFixedHeight(30)  # Level with the field's own text.
    return layout


def panel(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def card(*items: Item) -> QFrame:
    frame = QFrame()
    frame.setObjectName("card")
    frame.setLayout(column(*items, margin=12))
    return frame


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def plain_table(view: QTableView, name: str) -> None:
    view.setAccessibleName(name)
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setTabKeyNavigation(False)
    view.verticalHeader().hide()
    view.horizontalHeader().setStretchLastSection(True)
    view.horizontalHeader().setHighlightSections(False)
    view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)


def shortcut(
    owner: QWidget, keys: str | QKeySequence.StandardKey, action: Callable[[], object], *, local: bool = False
) -> None:
    """Bind keys while `owner` is on show or, with `local`, while it has the focus."""
    binding = QShortcut(QKeySequence(keys), owner)
    binding.setContext(Qt.ShortcutContext.WidgetShortcut if local else Qt.ShortcutContext.WindowShortcut)
    binding.activated.connect(action)


def dialog_buttons(dialog: QDialog, accept: str) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    buttons.addButton(accept, QDialogButtonBox.ButtonRole.AcceptRole).setObjectName("primary")
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def show(dialog: QDialog) -> None:
    """Open a dialog without blocking, and free it when it closes."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def confirm(parent: QWidget, question: str, on_yes: Callable[[], object]) -> None:
    buttons = QMessageBox.StandardButton
    box = QMessageBox(QMessageBox.Icon.Warning, "voicecmd", question, buttons.Yes | buttons.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(buttons.Cancel)
    box.button(buttons.Yes).clicked.connect(lambda: on_yes())
    show(box)
