"""Short ways to make Qt's widgets: named for screen readers, and showing users' text as plain text."""

from collections.abc import Callable, Mapping
from typing import Any

from PyQt6.QtCore import Qt, QTimer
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
    """Keep a label from reading its text as markup. `style` is a name in the theme's sheet."""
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
    menu = QMenu(widget)
    widget.setMenu(menu)
    for name, action in entries.items():
        menu.addAction(name).triggered.connect(lambda _=False, action=action: action())
    return widget


def line(name: str, text: str = "", hint: str | None = None) -> QLineEdit:
    """Return a text field, which shows its name while it is empty unless it has another hint."""
    widget = QLineEdit(text)
    widget.setAccessibleName(name)
    widget.setPlaceholderText(name if hint is None else hint)
    return widget


def fill(widget: QComboBox, choices: Mapping[Any, str], current: object) -> None:
    """Make a combo box offer these values by their titles."""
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
    """Lay fields out, each beside its name."""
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
    """Give a table the app's look: whole rows are selected, and there are no lines."""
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
    """Return Cancel, and a button with this text that accepts the dialog."""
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
    """Ask before something that cannot be undone. Cancel is the default."""
    buttons = QMessageBox.StandardButton
    box = QMessageBox(QMessageBox.Icon.Warning, "voicecmd", question, buttons.Yes | buttons.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(buttons.Cancel)
    box.button(buttons.Yes).clicked.connect(lambda: on_yes())
    show(box)


def timer(owner: QWidget, interval_ms: int, action: Callable[[], object]) -> QTimer:
    """Return a timer that, each time it is started, acts once."""
    once = QTimer(owner)
    once.setSingleShot(True)
    once.setInterval(interval_ms)
    once.timeout.connect(action)
    return once


def show_in_colour(widget: QLabel, text: str, colour: str) -> None:
    """Set a label's text, in one of the theme's colours."""
    widget.setText(text)
    if widget.property("colour") != colour:
        widget.setProperty("colour", colour)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def geometry_of(window: QWidget) -> str:
    """Return a window's place and size, as the settings hold them."""
    return window.saveGeometry().toHex().data().decode()


class Fold(QWidget):
    """A title that shows and hides what is under it. It starts folded."""

    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__()
        self._title = title
        self._content = content
        self.button = QPushButton()
        self.button.setObjectName("fold")
        self.button.setAccessibleName(title)
        self.button.setAutoDefault(False)
        self.button.setCheckable(True)
        self.toggled = self.button.toggled
        self.toggled.connect(self._show)
        self.setLayout(column(row(self.button, None), content))
        self._show(False)

    @property
    def is_open(self) -> bool:
        return self.button.isChecked()

    def _show(self, is_open: bool) -> None:
        self.button.setText(f"{'▾' if is_open else '▸'}  {self._title}")
        self._content.setVisible(is_open)
