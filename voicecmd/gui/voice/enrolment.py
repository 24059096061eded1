"""The guided enrolment: vowels, commands read aloud, and what they gain."""

from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QTabWidget, QWidget

from voicecmd.app import enrolment
from voicecmd.gui import widgets
from voicecmd.gui.desk import Desk
from voicecmd.gui.voice.gain import GainView
from voicecmd.gui.voice.plots import Spectra, VowelMap
from voicecmd.gui.voice.prompter import Prompter
from voicecmd.matching.vowels import FrontEnd, SpeakerVowels
from voicecmd.phonetics.vowels import Prompt
from voicecmd.profile.store import TAKE, VOWEL
from voicecmd.recognition import speaker

VOWELS, WORDS, GAIN = range(3)


def step(advice: str, *items: widgets.Item) -> QWidget:
    """Return a tab's page, which opens with a line of advice."""
    layout = widgets.column(widgets.label(advice, "faint", wrap=True), *items)
    layout.setContentsMargins(0, 10, 0, 0)
    return widgets.panel(layout)


class Enrolment(QTabWidget):
    """One run goes through every step by itself. All progress is in the profile, so it can be left at any point."""

    def __init__(self, desk: Desk, *, with_plots: bool = True) -> None:
        super().__init__()
        self._desk = desk
        self._enrolled: SpeakerVowels | None = None
        self._is_resumed = False
        self.setDocumentMode(True)
        self.setAccessibleName(self.tr("Steps"))
        self.tabBar().setDrawBase(False)
        self.vowels = Prompter(desk, VOWEL)
        self.words = Prompter(desk, TAKE)
        self.gain = GainView(desk)
        self._plots = [Spectra(self.tr("AR spectra")), VowelMap(self.tr("Map of your vowels"))] if with_plots else []
        cards = [widgets.card(widgets.label(plot.accessibleName(), "heading"), (plot, 1)) for plot in self._plots]
        plots = [(widgets.row(*cards), 1)] if cards else []
        advice = self.tr("Say each of these once, so that it learns your vowels. This takes under a minute.")
        self.addTab(step(advice, (self.vowels, 2), *plots), "")
        advice = self.tr("Read some of your commands aloud. This tunes the profile for all the others too.")
        self.addTab(step(advice, (self.words, 1)), "")
        advice = self.tr("See what would have become of the commands that you read.")
        self.addTab(step(advice, (self.gain, 1)), self.tr("3. Your gain"))
        self._name_steps()
        self.vowels.moved.connect(self._draw)
        self.vowels.recordings_changed.connect(self._analyse)
        self.vowels.recordings_changed.connect(self._name_steps)
        self.words.recordings_changed.connect(self._name_steps)
        self.vowels.finished.connect(self._go_on_to_words)
        self.words.finished.connect(lambda: self.setCurrentIndex(GAIN))
        desk.vocabulary_changed.connect(self._prepare)

    def showEvent(self, event: QShowEvent | None) -> None:
        super().showEvent(event)
        self._prepare()
        self._analyse()

    def stop(self) -> None:
        """End any run, as when the profile is about to change."""
        self.vowels.stop()
        self.words.stop()

    def _prepare(self) -> None:
        if not self.isVisible():
            return
        vocabulary = self._desk.vocabulary
        vocabularies = self._desk.vocabularies
        profile = self._desk.profile

        def choose() -> tuple[list[Prompt], list[Prompt]]:
            recordings = profile.recordings(vocabulary.language)
            return enrolment.vowel_prompts(vocabulary), enrolment.reading_prompts(
                vocabularies, vocabulary.language, recordings
            )

        def ask(prompts: tuple[list[Prompt], list[Prompt]]) -> None:
            if vocabulary is not self._desk.vocabulary:
                return
            self.vowels.ask_for(prompts[VOWELS])
            self.words.ask_for(prompts[WORDS])
            self._resume()

        self._desk.jobs.run(self, choose, ask)

    def _resume(self) -> None:
        """Open at the first step that is unfinished, the first time that the steps are shown."""
        if not self._is_resumed and self.currentIndex() == VOWELS and not self.vowels.missing_rows:
            self.setCurrentIndex(WORDS)
        self._is_resumed = True

    def _go_on_to_words(self) -> None:
        if self.words.missing_rows:
            self.setCurrentIndex(WORDS)
            self.words.start()
            self.words.record.setFocus()

    def _name_steps(self) -> None:
        names = {VOWELS: self.tr("1. Vowels"), WORDS: self.tr("2. Read aloud")}
        for index, prompter in ((VOWELS, self.vowels), (WORDS, self.words)):
            is_done = prompter.takes and not prompter.missing_rows
            self.setTabText(index, f"{names[index]}  ✓" if is_done else names[index])

    def _analyse(self) -> None:
        if not (self._plots and self.isVisible()):
            return
        recordings = self.vowels.recordings
        language = self._desk.vocabulary.language

        def keep(enrolled: SpeakerVowels | None) -> None:
            if recordings is self.vowels.recordings:
                self._enrolled = enrolled
                self._draw()

        self._desk.jobs.run(self, lambda: speaker.enrolled_vowels(recordings, language, FrontEnd()), keep)

    def _draw(self) -> None:
        keys = dict(zip(self._enrolled.names, self._enrolled.keys, strict=True)) if self._enrolled else {}
        for plot in self._plots:
            plot.display(self._enrolled, keys.get(self.vowels.prompt.text(), 0))
