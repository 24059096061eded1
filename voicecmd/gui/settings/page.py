"""The page of settings."""

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QCheckBox, QDoubleSpinBox, QSlider, QSpinBox, QWidget

from voicecmd.actions import launchers
from voicecmd.gui import widgets
from voicecmd.gui.desk import Desk
from voicecmd.gui.key_capture import KeyDialog
from voicecmd.gui.microphone import MicrophonePicker
from voicecmd.gui.settings.fields import Fields, form
from voicecmd.settings import FRONT_END

_SLEEP_AFTER_MINUTES = (1, 2, 5, 15, 30, 60)
_SENSITIVITY_STEPS = 10


class SettingsPage(QWidget):
    """Every change applies, and is saved, at once."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.fields = Fields(desk)
        self._launchers: dict[QCheckBox, launchers.Launcher] = {}
        hearing = self._hearing()
        lower = widgets.row((self._feedback(), 1), (self._window(), 1))
        self.papers = widgets.Fold(self.tr("The papers' method and vowel analysis"), self._papers())
        body = widgets.panel(widgets.column(hearing, lower, self.papers, None))
        body.setMaximumWidth(960)
        self.setLayout(widgets.column(widgets.label(self.tr("Settings"), "title"), widgets.scrolling(body)))
        desk.settings_changed.connect(self._refresh)
        self._refresh()

    def _hearing(self) -> QWidget:
        modes = (
            self.tr("Always on"),
            self.tr("Hold a key to talk"),
            self.tr("A key turns it on and off"),
            self.tr("Asleep until the wake phrase"),
        )
        self.talk_key = widgets.button("", self._capture_key)
        self.talk_key.setAccessibleName(self.tr("Key or mouse button"))
        self.talk_key.setMinimumWidth(200)
        pause = QDoubleSpinBox()
        pause.setDecimals(1)
        pause.setSingleStep(0.1)
        pause.setSuffix(self.tr(" s"))
        fields = form(
            MicrophonePicker(self._desk),
            self._beside(self.fields.combo("mode", self.tr("Listening"), modes), self.talk_key),
            self.fields.combo("sleep_after_s", self.tr("Go to sleep when unused"), self._sleep_times()),
            self.fields.spin("pause_s", self.tr("Longest pause in a command"), pause),
            self._sensitivity(),
        )
        chain = self.fields.check("chain", self.tr("Let any commands follow each other in one breath"))
        fields.addRow("", chain)
        return widgets.card(widgets.label(self.tr("Hearing"), "heading"), fields)

    @staticmethod
    def _beside(field: QWidget, other: QWidget) -> QWidget:
        pair = widgets.panel(widgets.row((field, 1), other))
        pair.setAccessibleName(field.accessibleName())
        return pair

    def _sleep_times(self) -> dict[float, str]:
        times_s = {60 * minutes for minutes in _SLEEP_AFTER_MINUTES} | {self._desk.settings.sleep_after_s}
        titles = {time_s: self.tr("After {} min").format(f"{time_s / 60:.3g}") for time_s in sorted(times_s) if time_s}
        return {0: self.tr("Never"), **titles}

    def _sensitivity(self) -> QWidget:
        self.sensitivity = QSlider(Qt.Orientation.Horizontal)
        self.sensitivity.setAccessibleName(self.tr("Sensitivity"))
        self.sensitivity.setRange(0, _SENSITIVITY_STEPS)
        self.sensitivity.setTracking(False)
        self.sensitivity.setValue(round(_SENSITIVITY_STEPS * self._desk.settings.sensitivity))
        self.sensitivity.valueChanged.connect(lambda step: self._desk.change(sensitivity=step / _SENSITIVITY_STEPS))
        low = widgets.label(self.tr("Asks more"), "faint")
        high = widgets.label(self.tr("Acts more"), "faint")
        scale = widgets.panel(widgets.row(low, self.sensitivity, high))
        scale.setAccessibleName(self.sensitivity.accessibleName())
        scale.setMinimumHeight(30)
        return scale

    def _feedback(self) -> QWidget:
        switches = [
            self.fields.check("display", self.tr("Keep a small display on top of other windows")),
            self.fields.check("cues", self.tr("Play a sound when it acts or asks")),
            self.fields.check("tray", self.tr("Keep listening in the tray when the window is closed")),
        ]
        if launchers.AVAILABLE:
            switches.append(self._launcher(launchers.MENU, self.tr("List voicecmd in the menu of programs")))
            switches.append(self._launcher(launchers.LOGIN, self.tr("Start voicecmd when I log in")))
        return widgets.card(widgets.label(self.tr("At the desk"), "heading"), *switches, None)

    def _launcher(self, launcher: launchers.Launcher, title: str) -> QCheckBox:
        box = QCheckBox(title)
        box.clicked.connect(lambda wanted: launcher.add() if wanted else launcher.remove())
        self._launchers[box] = launcher
        return box

    def _window(self) -> QWidget:
        system = self.tr("As the system")
        fields = form(
            self.fields.combo("theme", self.tr("Theme"), (system, self.tr("Light"), self.tr("Dark"))),
            self.fields.combo("interface", self.tr("Language, from the next start"), (system, "English", "Русский")),
        )
        return widgets.card(widgets.label(self.tr("Appearance"), "heading"), fields, None)

    def _papers(self) -> QWidget:
        methods = self.tr("Phone model, vowels and takes"), self.tr("The papers' criterion alone, with no neural model")
        presets = self.tr("Recommended"), self.tr("As in the article"), self.tr("As in the slides"), self.tr("Custom")
        spectra = self.tr("Levinson, mel-warped"), self.tr("Burg"), self.tr("Levinson")
        distances = (
            self.tr("Symmetric Itakura-Saito"),
            self.tr("Itakura-Saito"),
            self.tr("Spectral distortion"),
            self.tr("MFCC with deltas"),
        )
        decodings = self.tr("Fuzzy decoding"), self.tr("Simple voting"), self.tr("Sum of distances")
        fields = form(
            self.fields.combo("method", self.tr("Method"), methods),
            self.fields.combo("preset", self.tr("Vowel analysis"), presets),
            self.fields.combo("spectrum", self.tr("AR method"), spectra),
            self.fields.spin("order", self.tr("AR order"), QSpinBox()),
            self.fields.combo("distance", self.tr("Distance"), distances),
            self.fields.combo("decoding", self.tr("Decoding"), decodings),
        )
        return widgets.card(fields)

    def showEvent(self, event: QShowEvent | None) -> None:
        for box, launcher in self._launchers.items():
            box.setChecked(launcher.exists())

    def _capture_key(self) -> None:
        dialog = KeyDialog(self, talk_key=True)
        dialog.chosen.connect(lambda key: self._desk.change(talk_key=key))
        widgets.show(dialog)

    def _refresh(self) -> None:
        settings = self._desk.settings
        by_key = settings.mode in ("hold", "toggle")
        self.talk_key.setText(self.tr("Key: {}. Change…").format(settings.talk_key.upper().replace("&", "&&")))
        self.talk_key.setVisible(by_key)
        self.fields["sleep_after_s"].setEnabled(not by_key)
        for name in FRONT_END:
            self.fields[name].setEnabled(settings.preset == "custom")
            self.fields.refresh(name)
