"""The page for a speaker's profile: enrolment, practice, and the profiles themselves."""

from collections.abc import Callable
from pathlib import Path

from PyQt6.QtWidgets import QFileDialog, QInputDialog, QWidget

from voicecmd.gui import widgets
from voicecmd.gui.desk import Desk
from voicecmd.gui.voice.enrolment import Enrolment, step
from voicecmd.gui.voice.practice import Practice
from voicecmd.profile import store
from voicecmd.profile.store import Profile


class VoicePage(QWidget):
    """Works on the profile that the desk listens with."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.profiles = widgets.combo(self.tr("Profile"), {}, on_pick=self._pick)
        self.profiles.setMinimumWidth(200)
        entries = {
            self.tr("New…"): lambda: self._ask_name(self._add),
            self.tr("Rename…"): lambda: self._ask_name(self._rename, desk.profile.name),
            self.tr("Export…"): self._export,
            self.tr("Import…"): self._import,
            self.tr("Forget corrections…"): self._forget,
            self.tr("Delete…"): self._delete,
        }
        self.menu = widgets.menu_button(self.tr("Profiles"), entries)
        self.enrolment = Enrolment(desk)
        self.practice = Practice(desk)
        advice = self.tr("These commands most often ask or get corrected. New takes make them surer.")
        self.enrolment.addTab(step(advice, (self.practice, 1)), self.tr("Practise"))
        heading = widgets.row(widgets.label(self.tr("Your voice"), "title"), None, self.profiles, self.menu)
        self.setLayout(widgets.column(heading, (self.enrolment, 1)))
        desk.settings_changed.connect(self._list_profiles)
        self._list_profiles()

    def _list_profiles(self) -> None:
        current = self._desk.profile.name
        widgets.fill(self.profiles, {name: name for name in sorted({current, *store.names()})}, current)

    def _pick(self, name: str) -> None:
        self.enrolment.stop()
        self._desk.change(profile=name)

    def _switch(self, work: Callable[[], Profile]) -> None:
        self.enrolment.stop()
        self._desk.change_profile(work, lambda profile: self._pick(profile.name))

    def _add(self, name: str, source: Path | None = None) -> None:
        self._switch(lambda: Profile.create(name, source))

    def _rename(self, name: str) -> None:
        profile = self._desk.profile
        if name != profile.name:
            self._switch(lambda: profile.rename(name))

    def _ask_name(self, then: Callable[[str], None], suggestion: str = "") -> None:
        dialog = QInputDialog(self)
        dialog.setLabelText(self.tr("Name of the profile:"))
        dialog.setTextValue(suggestion)
        dialog.textValueSelected.connect(lambda name: then(name.strip()))
        widgets.show(dialog)

    def _export(self) -> None:
        profile = self._desk.profile
        if path := QFileDialog.getSaveFileName(self, "", profile.path.name, f"*{store.SUFFIX}")[0]:
            self._desk.jobs.run(self, lambda: profile.export(path, overwrite=True))  # The dialog has asked.

    def _import(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "", "", f"*{store.SUFFIX}")[0]:
            self._ask_name(lambda name: self._add(name, Path(path)), Path(path).stem)

    def _forget(self) -> None:
        profile = self._desk.profile
        question = self.tr("Forget everything learnt from corrections? Your vowels and takes stay.")
        widgets.confirm(self, question, lambda: self._desk.change_profile(profile.forget_corrections))

    def _delete(self) -> None:
        profile = self._desk.profile

        def delete() -> Profile:
            profile.delete()
            return Profile()

        question = self.tr("Delete the profile “{}” and all its recordings?").format(profile.name)
        widgets.confirm(self, question, lambda: self._switch(delete))
