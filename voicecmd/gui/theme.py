"""Light and dark looks."""

from importlib import resources
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QIcon, QPalette
from PyQt6.QtWidgets import QApplication

_COLOURS = {  # Light, and dark.
    "window": ("#f3f4f7", "#1a1d23"),
    "card": ("#ffffff", "#252932"),
    "text": ("#1b1f27", "#e8eaef"),
    "faint": ("#5b6372", "#a2aab9"),
    "line": ("#d3d7df", "#3d4350"),
    "accent": ("#2563c9", "#7aabf7"),
    "on_accent": ("#ffffff", "#10141b"),
    "tint": ("#dde8fa", "#2c3d5b"),
    "good": ("#19713c", "#62cf8e"),
    "warn": ("#8f5a00", "#f0b755"),
    "bad": ("#b9272c", "#ff8a85"),
}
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
QFrame#overlay {{ background: {card}; border: 1px solid {faint}; }}
QLabel#title {{ font-size: 17pt; font-weight: 600; }}
QLabel#heading {{ font-weight: 600; }}
QLabel#prompt {{ font-size: 40pt; font-weight: 600; }}
QLabel#recording {{ font-weight: 600; color: {bad}; }}
QLabel#question {{ font-size: 12pt; font-weight: 600; color: {warn}; }}
QLabel#faint, QLabel[colour="faint"] {{ color: {faint}; }}
QLabel#warn, QLabel[colour="warn"] {{ color: {warn}; }}
QLabel[colour="good"] {{ color: {good}; }}
QLabel[colour="bad"] {{ color: {bad}; }}
QLabel[colour="accent"] {{ color: {accent}; }}
QPushButton {{ background: {card}; border: 1px solid {line}; border-radius: 6px; padding: 6px 12px; }}
QPushButton:hover, QPushButton:checked {{ background: {tint}; }}
QPushButton#primary {{ background: {accent}; color: {on_accent}; border-color: {accent}; font-weight: 600; }}
QPushButton:focus, QPushButton#primary:focus {{ border: 2px solid {text}; padding: 5px 11px; }}
QPushButton:disabled, QPushButton#primary:disabled {{ color: {faint}; background: {window}; border-color: {line}; }}
QPushButton#fold {{ background: transparent; border: 1px solid transparent; color: {faint}; padding: 4px 2px; }}
QPushButton#fold:hover, QPushButton#close:hover {{ color: {text}; }}
QPushButton#fold:focus, QPushButton#close:focus {{ border-color: {accent}; }}
QPushButton#close {{ background: transparent; border: 1px solid transparent; color: {faint}; padding: 0 5px; }}
QTabBar#shelf QPushButton#close {{ margin-right: 10px; }}
QTabWidget > QTabBar::tab {{
    background: transparent; color: {faint}; border: none; border-bottom: 2px solid {line}; padding: 7px 14px;
}}
QTabWidget > QTabBar::tab:hover {{ color: {text}; }}
QTabWidget > QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QTabWidget > QTabBar::tab:selected:focus {{ background: {tint}; }}
QTabBar#shelf {{ font-size: 12pt; font-weight: 600; }}
QTabBar#shelf::tab {{
    background: {card}; color: {faint}; border: 1px solid {line}; border-radius: 6px; padding: 6px 0; margin-right: 6px;
}}
QTabBar#shelf::tab:selected {{ background: {tint}; color: {text}; border-color: {accent}; }}
QTabBar#shelf QCheckBox {{ margin-left: 10px; spacing: 0; }}
QPushButton::menu-indicator {{ subcontrol-position: right center; right: 3px; }}
QLineEdit {{ background: {card}; border: 1px solid {line}; border-radius: 6px; padding: 5px; }}
QLineEdit:focus, QAbstractItemView:focus {{ border: 1px solid {accent}; }}
QComboBox, QAbstractSpinBox {{
    background: {card}; border: 1px solid {line}; border-radius: 6px; padding: 0 6px; min-height: 26px;
}}
QComboBox {{ combobox-popup: 0; }}
QComboBox:focus, QAbstractSpinBox:focus {{ border-color: {accent}; }}
QComboBox:disabled, QAbstractSpinBox:disabled {{ background: {window}; color: {faint}; }}
QComboBox::drop-down, QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {{ border: none; width: 22px; }}
QComboBox::down-arrow, QAbstractSpinBox::down-arrow {{ image: url("{down}"); width: 10px; height: 7px; }}
QAbstractSpinBox::up-arrow {{ image: url("{up}"); width: 10px; height: 7px; }}
QScrollBar {{ background: transparent; margin: 2px; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {line}; border-radius: 4px; min-width: 8px; min-height: 8px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:hover {{ background: {faint}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QAbstractItemView {{ background: {card}; border: 1px solid {line}; border-radius: 6px; }}
QHeaderView {{ border: none; background: transparent; }}
QHeaderView::section {{
    background: transparent; color: {faint}; border: none; border-bottom: 1px solid {line}; padding: 5px 3px;
}}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QListWidget::item {{ padding: 4px 6px; }}
QListWidget::item:selected {{ background: {tint}; color: {text}; }}
QListWidget#pages {{ background: transparent; border: none; font-size: 11pt; outline: none; }}
QListWidget#pages::item {{ padding: 10px; border-radius: 6px; }}
QListWidget#pages::item:focus {{ border: 1px solid {accent}; }}
QSlider::groove:horizontal {{ background: {line}; border-radius: 2px; height: 4px; }}
QSlider::handle:horizontal {{ background: {accent}; border-radius: 8px; width: 16px; margin: -6px 0; }}
QSlider::handle:horizontal:focus {{ background: {text}; }}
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
QAbstractScrollArea::corner {{ background: transparent; border: none; }}
"""


def _asset(name: str) -> str:
    return Path(str(resources.files("voicecmd.assets")), name).as_posix()


def _hex(name: str, *, dark: bool) -> str:
    in_light, in_dark = _COLOURS[name]
    return in_dark if dark else in_light


def colour(name: str) -> QColor:
    """Return one of the present theme's colours."""
    dark = QApplication.palette().window().color().lightness() < 128
    return QColor(_hex(name, dark=dark))


def apply(theme: str) -> None:
    """Give every window the light look, the dark one, or the system's."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = system_is_dark if theme == "system" else theme == "dark"
    colours = {name: _hex(name, dark=dark) for name in _COLOURS}
    palette = QPalette(QColor(colours["card"]), QColor(colours["window"]))
    for name, roles in _ROLES.items():
        for role in roles.split():
            palette.setColor(QPalette.ColorRole[role], QColor(colours[name]))
            if name == "text":
                palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], QColor(colours["faint"]))
    application.setPalette(palette)
    pictures = {name: _asset(f"{name}.svg") for name in ("check", "up", "down")}
    application.setStyleSheet(_SHEET.format(**pictures, **colours))


def icon() -> QIcon:
    return QIcon(_asset("icon.svg"))
