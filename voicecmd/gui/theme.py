"""Light and dark looks."""

from importlib import resources
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QIcon, QPalette
from PyQt6.QtWidgets import QApplication

_NAMES = ("window", "card", "text", "faint", "line", "accent", "on_accent", "tint", "good", "warn", "bad")
_LIGHT = (
    "#f3f4f7",
    "#ffffff",
    "#1b1f27",
    "#5b6372",
    "#d3d7df",
    "#2563c9",
    "#ffffff",
    "#dde8fa",
    "#19713c",
    "#8f5a00",
    "#b9272c",
)
_DARK = (
    "#1a1d23",
    "#252932",
    "#e8eaef",
    "#a2aab9",
    "#3d4350",
    "#7aabf7",
    "#10141b",
    "#2c3d5b",
    "#62cf8e",
    "#f0b755",
    "#ff8a85",
)
_ROLES = {
    "window": "Window AlternateBase",
    "card": "Base Button ToolTipBase",
    "text": "WindowText Text ButtonText ToolTipText HighlightedText",
    "faint": "PlaceholderText",
    "tint": "Highlight",
    "accent": "Link Accent",
}
_SHEET = """
QFrame#card {{ background: {card}; border: 1px solid {line}; border-radius: 8px; }}
QLabel#title {{ font-size: 17pt; font-weight: 600; }}
QLabel#heading {{ font-weight: 600; }}
QLabel#prompt {{ font-size: 40pt; font-weight: 600; }}
QLabel#faint {{ color: {faint}; }}
QLabel#warn {{ color: {warn}; }}
QPushButton {{ background: {card}; border: 1px solid {line}; border-radius: 6px; padding: 6px 12px; }}
QPushButton:hover, QPushButton:checked {{ background: {tint}; }}
QPushButton#primary {{ background: {accent}; color: {on_accent}; border-color: {accent}; font-weight: 600; }}
QPushButton:focus, QPushButton#primary:focus {{ border: 2px solid {text}; padding: 5px 11px; }}
QPushButton:disabled, QPushButton#primary:disabled {{ color: {faint}; background: {window}; border-color: {line}; }}
QPushButton::menu-indicator {{ subcontrol-position: right center; right: 3px; }}
QLineEdit {{ background: {card}; border: 1px solid {line}; border-radius: 6px; padding: 5px; }}
QLineEdit:focus, QAbstractItemView:focus {{ border: 1px solid {accent}; }}
QComboBox, QAbstractSpinBox {{ min-height: 26px; }}
QAbstractItemView {{ background: {card}; border: 1px solid {line}; border-radius: 6px; }}
QHeaderView {{ border: none; }}
QHeaderView::section {{
    background: {card}; color: {faint}; border: none; border-bottom: 1px solid {line}; padding: 5px 3px;
}}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QListWidget::item {{ padding: 4px 6px; }}
QListWidget::item:selected {{ background: {tint}; color: {text}; }}
QListWidget#pages {{ background: transparent; border: none; font-size: 11pt; outline: none; }}
QListWidget#pages::item {{ padding: 10px; border-radius: 6px; }}
QListWidget#pages::item:focus {{ border: 1px solid {accent}; }}
QProgressBar {{ background: {line}; border: none; border-radius: 4px; max-height: 8px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 4px; }}
QCheckBox::indicator, QTableView::indicator {{
    width: 14px; height: 14px; border: 1px solid {faint}; border-radius: 3px; background: {card};
}}
QCheckBox::indicator:checked, QTableView::indicator:checked {{
    background: #2563c9; border-color: #2563c9; image: url("{check}");
}}
QCheckBox::indicator:focus {{ border-color: {text}; }}
QScrollArea {{ border: none; }}
"""


def _asset(name: str) -> str:
    return Path(str(resources.files("voicecmd.assets")), name).as_posix()


def _colours(dark: bool) -> dict[str, str]:
    return dict(zip(_NAMES, _DARK if dark else _LIGHT, strict=True))


def colour(name: str) -> QColor:
    return QColor(_colours(QApplication.palette().window().color().lightness() < 128)[name])


def apply(theme: str) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    colours = _colours(
        application.styleHints().colorScheme() == Qt.ColorScheme.Dark if theme == "system" else theme == "dark"
    )
    palette = QPalette(QColor(colours["card"]), QColor(colours["window"]))
    for name, roles in _ROLES.items():
        for role in roles.split():
            palette.setColor(QPalette.ColorRole[role], QColor(colours[name]))
            if name == "text":
                palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], QColor(colours["faint"]))
    application.setPalette(palette)
    application.setStyleSheet(_SHEET.format(check=_asset("check.svg"), **colours))


def icon() -> QIcon:
    return QIcon(_asset("icon.svg"))
