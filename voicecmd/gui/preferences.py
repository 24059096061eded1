"""The page of settings."""

from collections.abc import Mapping

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QFormLayout, QSlider, QSpinBox, QWidget

from voicecmd.actions import keys
from voicecmd.gui import widgets
from voicecmd.gui.desk import Desk
from voicecmd.gui.plots import LevelMeter
from voicecmd.settings import CHOICES, RANGES

_TALK_KEYS = (
    *(f"f{number}" for number in range(1, 13)),
    "rightctrl",
    "rightshift",
    "scrolllock",
    "pause",
    "menu",
    *keys.TALK_BUTTONS,
)


class MicrophonePicker(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setAccessibleName(self.tr("Microphone"))
        self.devices = widgets.combo(self.tr("Microphone"), {}, on_pick=lambda name: desk.change(device=name))
        refresh = widgets.button(self.tr("Look again"), desk.listener.reopen)
        self.setLayout(widgets.column(widgets.row((self.devices, 1), refresh), LevelMeter(desk.feed)))
        desk.signals.devices.connect(self._list)
        self._list([])

    def _list(self, names: list[str]) -> None:
        chosen = self._desk.settings.device
        widgets.fill(
            self.devices, {name: name for name in ["", *names, chosen]} | {"": self.tr("The system's default")}, chosen
        )


class SettingsPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, settings = desk, desk.settings
        self.fields: dict[str, QWidget] = {}
        self.sensitivity = QSlider(Qt.Orientation.Horizontal)
        self.sensitivity.setAccessibleName(self.tr("Sensitivity"))
        self.sensitivity.setRange(0, 10)
        self.sensitivity.setTracking(False)
        self.sensitivity.setValue(round(10 * settings.sensitivity))
        self.sensitivity.valueChanged.connect(lambda value: desk.change(sensitivity=value / 10))
        scale = widgets.row(
            widgets.label(self.tr("Asks more"), "faint"), self.sensitivity, widgets.label(self.tr("Acts more"), "faint")
        )
        pause = QDoubleSpinBox()
        pause.setDecimals(1)
        pause.setSingleStep(0.1)
        pause.setSuffix(self.tr(" s"))
        system = self.tr("As the system")
        modes = (
            self.tr("Always on"),
            self.tr("Hold a key to talk"),
            self.tr("A key turns it on and off"),
            self.tr("Asleep until the wake phrase"),
        )
        listening = self._form(
            MicrophonePicker(desk),
            self._combo("mode", self.tr("Listening"), modes),
            self._combo(
                "talk_key",
                self.tr("Key or mouse button"),
                {key: key.upper() for key in (*_TALK_KEYS, settings.talk_key)},
            ),
            self._spin("pause_s", self.tr("Longest pause in a command"), pause),
        )
        listening.addRow(self.tr("Sensitivity"), scale)
        looks = self._form(
            self._combo("theme", self.tr("Theme"), (system, self.tr("Light"), self.tr("Dark"))),
            self._combo("interface", self.tr("Language, from the next start"), (system, "English", "Русский")),
        )
        switches = (
            self._check("display", self.tr("Keep a small display on top of other windows")),
            self._check("cues", self.tr("Play a sound when it acts or asks")),
            self._check("tray", self.tr("Keep listening in the tray when the window is closed")),
        )
        distances = (
            self.tr("Symmetric Itakura-Saito"),
            self.tr("Itakura-Saito"),
            self.tr("Spectral distortion"),
            self.tr("MFCC with deltas"),
        )
        advanced = self._form(
            self._combo(
                "method",
                self.tr("Method"),
                (self.tr("Phone model, vowels and takes"), self.tr("Vowels alone, by syllables")),
            ),
            self._combo(
                "preset",
                self.tr("Vowel analysis"),
                (self.tr("Recommended"), self.tr("As in the article"), self.tr("As in the slides"), self.tr("Custom")),
            ),
            self._combo(
                "spectrum",
                self.tr("AR method"),
                (self.tr("Levinson, mel-warped"), self.tr("Burg"), self.tr("Levinson")),
            ),
            self._spin("order", self.tr("AR order"), QSpinBox()),
            self._combo("distance", self.tr("Distance"), distances),
            self._combo(
                "decoding",
                self.tr("Decoding"),
                (self.tr("Fuzzy decoding"), self.tr("Simple voting"), self.tr("Sum of distances")),
            ),
        )
        cards = [
            widgets.card(widgets.label(self.tr("Hearing"), "heading"), listening, None),
            widgets.card(widgets.label(self.tr("At the desk"), "heading"), looks, *switches, None),
            widgets.card(widgets.label(self.tr("Advanced"), "heading"), advanced, None),
        ]
        body = widgets.panel(widgets.column(cards[0], widgets.row((cards[1], 1), (cards[2], 1)), None))
        body.setMaximumWidth(1100)
        self.setLayout(widgets.column(widgets.label(self.tr("Settings"), "title"), widgets.scrolling(body)))
        desk.settings_changed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        settings = self._desk.settings
        self.fields["talk_key"].setEnabled(settings.mode in ("hold", "toggle"))
        for name in ("spectrum", "order", "distance", "decoding"):
            field, value = self.fields[name], getattr(settings.front_end, name)
            field.setEnabled(settings.preset == "custom")
            field.blockSignals(True)
            if name in CHOICES:
                field.setProperty("currentIndex", CHOICES[name].index(value))
            else:
                field.setProperty("value", value)
            field.blockSignals(False)

    @staticmethod
    def _form(*fields: QWidget) -> QFormLayout:
        return widgets.form({field.accessibleName(): field for field in fields})

    def _combo(self, name: str, title: str, choices: tuple[str, ...] | Mapping[str, str]) -> QComboBox:
        named = dict(zip(CHOICES[name], choices, strict=True)) if isinstance(choices, tuple) else choices
        field = self.fields[name] = widgets.combo(
            title, named, getattr(self._desk.settings, name), lambda value: self._desk.change(**{name: value})
        )
        return field

    def _spin(self, name: str, title: str, field: QSpinBox | QDoubleSpinBox) -> QWidget:
        field.setAccessibleName(title)
        field.setKeyboardTracking(False)
        for part, value in zip(
            ("minimum", "maximum", "value"), [*RANGES[name], getattr(self._desk.settings, name)], strict=True
        ):
            field.setProperty(part, value)
        field.valueChanged.connect(lambda value: self._desk.change(**{name: value}))
        self.fields[name] = field
        return field

    def _check(self, name: str, title: str) -> QCheckBox:
        field = self.fields[name] = QCheckBox(title)
        field.setChecked(getattr(self._desk.settings, name))
        field.toggled.connect(lambda checked: self._desk.change(**{name: checked}))
        return field
