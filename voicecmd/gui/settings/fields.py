"""Widgets that each show one setting, and change it at once."""

from collections.abc import Mapping, Sequence
from typing import Any

from PyQt6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QFormLayout, QSpinBox, QWidget

from voicecmd.gui import widgets
from voicecmd.gui.desk import Desk
from voicecmd.settings import CHOICES, FRONT_END, RANGES


def form(*fields: QWidget) -> QFormLayout:
    """Lay fields out, each beside its name."""
    return widgets.form({field.accessibleName(): field for field in fields})


class Fields(dict[str, QWidget]):
    """Makes the widgets, and holds them by their settings' names."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    def _value(self, name: str) -> Any:
        settings = self._desk.settings
        return getattr(settings.front_end if name in FRONT_END else settings, name)

    def _set(self, name: str, value: object) -> None:
        if name == "preset":
            self._desk.change(preset=value, **dict.fromkeys(FRONT_END))
        else:
            self._desk.change(**{name: value})

    def combo(self, name: str, title: str, choices: Sequence[str] | Mapping[Any, str]) -> QComboBox:
        """Offer some values by their titles. A sequence has a title for each of the setting's CHOICES."""
        titled = choices if isinstance(choices, Mapping) else dict(zip(CHOICES[name], choices, strict=True))
        field = widgets.combo(title, titled, self._value(name), lambda value: self._set(name, value))
        self[name] = field
        return field

    def spin(self, name: str, title: str, field: QSpinBox | QDoubleSpinBox) -> QWidget:
        """Make a spin box offer the setting's range."""
        low, high = RANGES[name]
        field.setAccessibleName(title)
        field.setKeyboardTracking(False)
        field.setProperty("minimum", low)
        field.setProperty("maximum", high)
        field.setProperty("value", self._value(name))
        field.valueChanged.connect(lambda value: self._set(name, value))
        self[name] = field
        return field

    def check(self, name: str, title: str) -> QCheckBox:
        """Offer a setting that is on or off."""
        field = QCheckBox(title)
        field.setChecked(self._value(name))
        field.toggled.connect(lambda checked: self._set(name, checked))
        self[name] = field
        return field

    def refresh(self, name: str) -> None:
        """Show the present value of a combo or spin box that another setting has changed."""
        field = self[name]
        field.blockSignals(True)
        if isinstance(field, QComboBox):
            field.setCurrentIndex(field.findData(self._value(name)))
        else:
            field.setProperty("value", self._value(name))
        field.blockSignals(False)
