"""The page for a speaker's profile: vowels, and words read aloud."""

from collections.abc import Callable
from pathlib import Path

from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QFileDialog, QInputDialog, QTabWidget, QWidget

from voicecmd.gui import widgets
from voicecmd.gui.desk import Desk
from voicecmd.gui.plots import Spectra, VowelMap
from voicecmd.gui.prompter import Prompter
from voicecmd.matching.vowels import FrontEnd, SpeakerVowels
from voicecmd.phonetics import coverage, vowels
from voicecmd.profile import store
from voicecmd.profile.store import Profile
from voicecmd.recognition import speaker


def vowel_prompts(desk: Desk) -> list[vowels.Prompt]:
    return vowels.prompts(desk.vocabulary.language, (command.phrase for command in desk.vocabulary.commands))


class VoicePage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._enrolled: SpeakerVowels | None = None
        self.profiles = widgets.combo(self.tr("Profile"), {}, on_pick=lambda name: desk.change(profile=name))
        self.profiles.setMinimumWidth(200)
        entries = {
            self.tr("New…"): lambda: self._ask_name(self.add),
            self.tr("Rename…"): lambda: self._ask_name(self.rename),
            self.tr("Export…"): self._export,
            self.tr("Import…"): self._import,
            self.tr("Forget corrections…"): self._forget,
            self.tr("Delete…"): self._delete,
        }
        self.menu = widgets.menu_button(self.tr("Profiles"), entries)
        self.vowels, self.words = Prompter(desk, store.VOWEL), Prompter(desk, store.TAKE)
        self._spectra, self._map = Spectra(self.tr("AR spectra")), VowelMap(self.tr("Map of your vowels"))
        plots = [
            widgets.card(widgets.label(plot.accessibleName(), "heading"), (plot, 1))
            for plot in (self._spectra, self._map)
        ]
        advice = self.tr("Optional. Reading these commands aloud tunes the profile for all the others too.")
        self.tabs = QTabWidget()
        self.tabs.setDocumentMode(True)
        self.tabs.setAccessibleName(self.tr("Steps"))
        self.tabs.addTab(
            widgets.panel(widgets.column((self.vowels, 3), (widgets.row(*plots), 2), margin=6)), self.tr("1. Vowels")
        )
        self.tabs.addTab(
            widgets.panel(widgets.column(widgets.label(advice, "faint"), (self.words, 1), margin=6)),
            self.tr("2. Read aloud"),
        )
        self.setLayout(
            widgets.column(
                widgets.row(widgets.label(self.tr("Your voice"), "title"), None, self.profiles, self.menu),
                (self.tabs, 1),
            )
        )
        self.vowels.moved.connect(self._draw)
        self.vowels.finished.connect(lambda: self.tabs.setCurrentIndex(1))
        desk.recordings_changed.connect(self._analyse)
        desk.settings_changed.connect(self._list_profiles)
        self._list_profiles()

    def showEvent(self, event: QShowEvent | None) -> None:
        desk = self._desk
        phrases, language = [command.phrase for command in desk.vocabulary.commands], desk.vocabulary.language
        desk.jobs.run(self, lambda: vowel_prompts(desk), self.vowels.ask_for)
        desk.jobs.run(
            self, lambda: list(map(vowels.Prompt, coverage.words_to_read(phrases, language))), self.words.ask_for
        )
        self._analyse()

    def _list_profiles(self) -> None:
        name = self._desk.profile.name
        widgets.fill(self.profiles, {name: name for name in sorted({name, *store.names()})}, name)

    def _analyse(self) -> None:
        def keep(enrolled: SpeakerVowels | None) -> None:
            self._enrolled = enrolled
            self._draw()

        recordings, language = self._desk.recordings, self._desk.vocabulary.language
        self._desk.jobs.run(self, lambda: speaker.enrolled_vowels(recordings, language, FrontEnd()), keep)

    def _draw(self) -> None:
        names = dict(zip(self._enrolled.names, self._enrolled.keys, strict=True)) if self._enrolled else {}
        for plot in (self._spectra, self._map):
            plot.display(self._enrolled, names.get(self.vowels.prompt.text(), 0))

    def _switch(self, work: Callable[[], Profile]) -> None:
        self._desk.change_profile(work, lambda profile: self._desk.change(profile=profile.name))

    def add(self, name: str, source: Path | None = None) -> None:
        self._switch(lambda: Profile.create(name, source))

    def rename(self, name: str) -> None:
        self._switch(lambda: self._desk.profile.rename(name))

    def _ask_name(self, then: Callable[[str], None]) -> None:
        dialog = QInputDialog(self)
        dialog.setLabelText(self.tr("Name of the profile:"))
        dialog.textValueSelected.connect(lambda name: then(name.strip()))
        widgets.show(dialog)

    def _export(self) -> None:
        profile = self._desk.profile
        if path := QFileDialog.getSaveFileName(self, "", profile.path.name, f"*{store.SUFFIX}")[0]:
            self._desk.jobs.run(self, lambda: profile.export(path, overwrite=True))

    def _import(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "", "", f"*{store.SUFFIX}")[0]:
            self._ask_name(lambda name: self.add(name, Path(path)))

    def _forget(self) -> None:
        question = self.tr("Forget everything learnt from corrections? Your vowels and takes stay.")
        widgets.confirm(self, question, lambda: self._desk.change_profile(self._desk.profile.forget_corrections))

    def _delete(self) -> None:
        def delete() -> Profile:
            self._desk.profile.delete()
            return Profile()

        question = self.tr("Delete the profile “{}” and all its recordings?").format(self._desk.profile.name)
        widgets.confirm(self, question, lambda: self._switch(delete))
