"""From a first launch to a first command."""

import contextlib

from PyQt6.QtWidgets import QCheckBox, QDialog, QListWidget, QStackedWidget, QWidget

from voicecmd.actions import launchers
from voicecmd.app import library
from voicecmd.errors import VoicecmdError
from voicecmd.gui import widgets
from voicecmd.gui.candidates import Candidates
from voicecmd.gui.desk import Desk
from voicecmd.gui.feed import Heard
from voicecmd.gui.microphone import MicrophonePicker
from voicecmd.gui.plots import LevelMeter
from voicecmd.gui.vocabulary.options import language_choices
from voicecmd.gui.voice.enrolment import GAIN, Enrolment
from voicecmd.gui.words import Words

_SETUP, _ENROLMENT, _TRIAL = range(3)
_SUGGESTIONS = 3


def _page(title: str, advice: str, *items: widgets.Item) -> QWidget:
    heading = (widgets.label(title, "title"), widgets.label(advice, "faint", wrap=True))
    return widgets.panel(widgets.column(*heading, *items))


class FirstRun(QDialog):
    """No action runs while it is open."""

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent)
        self._desk = desk
        self._started_with = ("empty", desk.vocabulary.language)
        desk.listener.dry_run = True
        self.setWindowTitle(self.tr("Welcome to voicecmd"))
        self.steps = QStackedWidget()
        for page in (self._setup_page(), self._enrolment_page(), self._trial_page()):
            self.steps.addWidget(page)
        self._counter = widgets.label("", "faint")
        self.back = widgets.button(self.tr("Back"), lambda: self._go(self.steps.currentIndex() - 1))
        self.next = widgets.button("", self._forward, "primary")
        self.next.setDefault(True)
        footer = widgets.row(self._counter, None, self.back, self.next)
        self.setLayout(widgets.column((self.steps, 1), footer, margin=18))
        self.resize(840, 540)
        self.enrolment.currentChanged.connect(self._name_next)
        desk.vocabulary_changed.connect(self._on_vocabulary)
        desk.signals.heard.connect(self._show)
        self.accepted.connect(self._add_launchers)
        self.finished.connect(self._finish)
        self._offer_starters()
        self._go(_SETUP)

    def _setup_page(self) -> QWidget:
        self.language = widgets.combo(
            self.tr("Language you will speak"),
            language_choices(),
            self._desk.vocabulary.language,
            lambda _: self._offer_starters(),
        )
        self.starters = QListWidget()
        self.starters.setAccessibleName(self.tr("Commands to start with"))
        fields = {
            self.language.accessibleName(): self.language,
            self.tr("Microphone"): MicrophonePicker(self._desk),
            self.starters.accessibleName(): self.starters,
        }
        form = widgets.form(fields)
        form.setContentsMargins(0, 16, 0, 0)
        form.setVerticalSpacing(16)
        advice = self.tr("Everything stays on this computer. Say something, and the bar should move.")
        return _page(self.tr("Welcome"), advice, form, None)

    def _enrolment_page(self) -> QWidget:
        self.enrolment = Enrolment(self._desk, with_plots=False)
        advice = self.tr("This is optional. You can leave at any point, and carry on later under Voice.")
        return _page(self.tr("Let it learn your voice"), advice, (self.enrolment, 1))

    def _trial_page(self) -> QWidget:
        self.suggestion = widgets.label("", "title", wrap=True, centred=True)
        self.verdict = widgets.label("", "heading", centred=True)
        self.candidates = Candidates()
        self.in_menu = QCheckBox(self.tr("Add voicecmd to the applications menu"))
        self.in_menu.setChecked(True)
        self.at_login = QCheckBox(self.tr("Start voicecmd when I log in"))
        offers = {self.in_menu: launchers.MENU, self.at_login: launchers.LOGIN} if launchers.AVAILABLE else {}
        self._offers = {box: launcher for box, launcher in offers.items() if not launcher.exists()}
        stage = widgets.card(None, self.suggestion, None, LevelMeter(self._desk.feed), self.verdict, self.candidates)
        advice = self.tr("Say one of these. Commands start to act once you finish here.")
        return _page(self.tr("Try it"), advice, (stage, 1), *self._offers)

    def _offer_starters(self) -> None:
        names = {
            "desk": self.tr("Desk control: windows, tabs, editing, the pointer"),
            "spelling": self.tr("A spelling alphabet with digits"),
            "drugs": self.tr("Drug names"),
            "towns": self.tr("Russian towns"),
            "numbers": self.tr("Numbers from 0 to 100"),
            "empty": self.tr("None: I will add my own"),
        }
        kinds = [starter.split("-")[0] for starter in library.starters(self.language.currentData())]
        self.starters.clear()
        self.starters.addItems([names.get(kind, kind) for kind in kinds])
        self.starters.setCurrentRow(0)

    def _go(self, step: int) -> None:
        self.steps.setCurrentIndex(step)
        self._counter.setText(self.tr("Step {} of 3").format(step + 1))
        self.back.setVisible(step > _SETUP)
        self._name_next()

    def _name_next(self) -> None:
        step = self.steps.currentIndex()
        skips = step == _ENROLMENT and self.enrolment.currentIndex() != GAIN
        if skips:
            self.next.setText(self.tr("Skip the rest"))
        else:
            self.next.setText(self.tr("Finish") if step == _TRIAL else self.tr("Next"))
        self.next.setObjectName("" if skips else "primary")
        self.next.style().polish(self.next)

    def _forward(self) -> None:
        step = self.steps.currentIndex()
        language = self.language.currentData()
        choice = (library.starters(language)[self.starters.currentRow()], language)
        if step == _TRIAL:
            self.accept()
        elif step == _ENROLMENT:
            self._go(_TRIAL)
        elif choice == self._started_with:
            self._on_vocabulary()
        else:
            self._started_with = choice
            self._desk.open(self, lambda: library.start(*choice))

    def _on_vocabulary(self) -> None:
        vocabulary = self._desk.vocabulary
        examples = []
        for command in vocabulary.commands[:_SUGGESTIONS]:
            with contextlib.suppress(VoicecmdError):
                examples.append(f"“{vocabulary.example(command).text}”")
        self.suggestion.setText("\n".join(examples) or self.tr("Add your first command under Commands."))
        if self.steps.currentIndex() == _SETUP:
            self._go(_ENROLMENT)

    def _show(self, heard: Heard) -> None:
        look = Words().outcome(heard.outcome)
        self.verdict.setText(f"{look.sign}  {look.text}")
        self.candidates.display(heard.outcome.utterance.candidates)

    def _add_launchers(self) -> None:
        for box, launcher in self._offers.items():
            if box.isChecked():
                self._desk.jobs.run(self._desk, launcher.add)

    def _finish(self) -> None:
        self._desk.listener.dry_run = False
