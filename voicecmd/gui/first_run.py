"""From a first launch to a first command."""

from PyQt6.QtWidgets import QDialog, QListWidget, QStackedWidget, QWidget

from voicecmd.gui import widgets
from voicecmd.gui.candidates import Candidates
from voicecmd.gui.desk import Desk
from voicecmd.gui.feed import Heard
from voicecmd.gui.microphone import MicrophonePicker
from voicecmd.gui.options import language_choices
from voicecmd.gui.plots import LevelMeter
from voicecmd.gui.prompter import Prompter
from voicecmd.gui.voice import vowel_prompts
from voicecmd.gui.words import Words
from voicecmd.profile.store import VOWEL
from voicecmd.vocabulary import library, phrases

_SETUP, _VOWELS, _TRIAL = range(3)


class FirstRun(QDialog):
    """No action runs while it is open."""

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent)
        self._desk, self._made = desk, ("empty", desk.vocabulary.language)
        desk.listener.dry_run = True
        self.setWindowTitle(self.tr("Welcome to voicecmd"))
        self.language = widgets.combo(
            self.tr("Language you will speak"),
            language_choices(),
            desk.vocabulary.language,
            lambda _: self._offer_starters(),
        )
        self.starters = QListWidget()
        self.starters.setAccessibleName(self.tr("Commands to start with"))
        self.prompter, self.candidates = Prompter(desk, VOWEL), Candidates()
        self.suggestion, self.verdict = (
            widgets.label("", "title", wrap=True, centred=True),
            widgets.label("", "heading", centred=True),
        )
        fields = {
            self.language.accessibleName(): self.language,
            self.tr("Microphone"): MicrophonePicker(desk),
            self.starters.accessibleName(): self.starters,
        }
        self.steps = QStackedWidget()
        for title, advice, *body in (
            (
                self.tr("Welcome"),
                self.tr("Everything stays on this computer. Say something, and the bar should move."),
                widgets.form(fields),
            ),
            (
                self.tr("Say your vowels"),
                self.tr("This takes under a minute and makes recognition surer. You can do it later."),
                (self.prompter, 1),
            ),
            (
                self.tr("Try it"),
                self.tr("Commands start to act once you finish here."),
                None,
                self.suggestion,
                None,
                LevelMeter(desk.feed),
                self.verdict,
                self.candidates,
            ),
        ):
            self.steps.addWidget(
                widgets.panel(
                    widgets.column(widgets.label(title, "title"), widgets.label(advice, "faint", wrap=True), *body)
                )
            )
        self._counter = widgets.label("", "faint")
        self.back = widgets.button(self.tr("Back"), lambda: self._go(self.steps.currentIndex() - 1))
        self.next = widgets.button("", self._forward, "primary")
        self.next.setDefault(True)
        self.setLayout(
            widgets.column((self.steps, 1), widgets.row(self._counter, None, self.back, self.next), margin=18)
        )
        self.resize(780, 470)
        self.prompter.finished.connect(lambda: self._go(_TRIAL))
        desk.vocabulary_changed.connect(self._on_vocabulary)
        desk.signals.heard.connect(self._show)
        self.finished.connect(self._finish)
        self._offer_starters()
        self._go(_SETUP)

    def _offer_starters(self) -> None:
        names = {
            "desk": self.tr("Desk control: windows, tabs, editing, the pointer"),
            "spelling": self.tr("A spelling alphabet with digits"),
            "drugs": self.tr("Drug names"),
            "towns": self.tr("Russian towns"),
            "numbers": self.tr("Numbers from 0 to 100"),
            "empty": self.tr("None: I will add my own"),
        }
        self.starters.clear()
        self.starters.addItems([names[name.split("-")[0]] for name in library.starters(self.language.currentData())])
        self.starters.setCurrentRow(0)

    def _go(self, step: int) -> None:
        self.steps.setCurrentIndex(step)
        self._counter.setText(self.tr("Step {} of 3").format(step + 1))
        self.back.setVisible(step > _SETUP)
        self.next.setObjectName("" if step == _VOWELS else "primary")
        self.next.style().polish(self.next)
        self.next.setText((self.tr("Next"), self.tr("Skip the rest"), self.tr("Finish"))[step])

    def _forward(self) -> None:
        language, step = self.language.currentData(), self.steps.currentIndex()
        choice = library.starters(language)[self.starters.currentRow()], language
        if step == _TRIAL:
            self.accept()
        elif step == _VOWELS:
            self._go(_TRIAL)
        elif choice == self._made:
            self._on_vocabulary()
        else:
            self._made = choice
            self._desk.open(self, lambda: library.start(*choice))

    def _on_vocabulary(self) -> None:
        vocabulary = self._desk.vocabulary
        examples = [phrases.example(command.phrase, vocabulary.lists)[0] for command in vocabulary.commands[:3]]
        self.suggestion.setText(
            "   ".join(f"“{text}”" for text in examples) or self.tr("Add your first command under Commands.")
        )
        self.prompter.ask_for(vowel_prompts(self._desk))
        self._go(_VOWELS)
        self.prompter.record.setFocus()

    def _show(self, heard: Heard) -> None:
        look = Words().outcome(heard.outcome)
        self.verdict.setText(f"{look.sign}  {look.text}")
        self.candidates.display(heard.outcome.utterance.candidates)

    def _finish(self) -> None:
        self._desk.listener.dry_run = False
