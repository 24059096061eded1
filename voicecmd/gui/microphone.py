"""Choosing the microphone, with a bar that shows whether it hears anything."""

from PyQt6.QtWidgets import QWidget

from voicecmd.gui import widgets
from voicecmd.gui.desk import Desk
from voicecmd.gui.plots import LevelMeter


class MicrophonePicker(QWidget):
    """A chosen microphone stays in the list while it is unplugged."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setAccessibleName(self.tr("Microphone"))
        self.devices = widgets.combo(self.tr("Microphone"), {}, on_pick=lambda name: desk.change(device=name))
        refresh = widgets.button(self.tr("Look again"), desk.listener.reopen)
        self.setLayout(widgets.column(widgets.row((self.devices, 1), refresh), LevelMeter(desk.feed)))
        desk.signals.devices.connect(self._list)
        self._list({})

    def _list(self, described: dict[str, str]) -> None:
        chosen = self._desk.settings.device
        choices = {"": self.tr("The system's default")} | described
        choices.setdefault(chosen, chosen)
        widgets.fill(self.devices, choices, chosen)
