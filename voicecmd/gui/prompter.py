"""Asks for one sound or word at a time, records it, checks it and moves on."""

from collections.abc import Sequence

import numpy as np
from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QHideEvent
from PyQt6.QtWidgets import QDialog, QListWidget, QWidget

from voicecmd.app import teaching
from voicecmd.app.recorder import TakeRecorder
from voicecmd.gui import widgets
from voicecmd.gui.desk import Desk
from voicecmd.gui.plots import LevelMeter
from voicecmd.gui.words import Words
from voicecmd.phonetics import espeak
from voicecmd.phonetics.vowels import Prompt
from voicecmd.profile.checks import UNUSABLE
from voicecmd.profile.store import TAKE, VOWEL, Recording
from voicecmd.vocabulary import phrases


class Prompter(QWidget):
    """A prompt that is listed several times has a take for each. Recording it again replaces that take alone."""

    moved = pyqtSignal()
    finished = pyqtSignal()
    _taken = pyqtSignal(object)

    def __init__(self, desk: Desk, kind: str) -> None:
        super().__init__()
        self._desk, self._kind, self._words = desk, kind, Words()
        self.prompts: Sequence[Prompt] = ()
        self._doubtful: set[int] = set()
        self.recording = self._alone = False
        self.list = QListWidget()
        self.list.setAccessibleName(self.tr("Things to say"))
        self.list.setFixedWidth(150)
        self.list.ensurePolished()  # Or rows added before it is shown lack the theme's padding.
        self.prompt = widgets.label("", "prompt", centred=True, wrap=True)
        self._example, self.verdict = (
            widgets.label("", "faint", centred=True, wrap=True),
            widgets.label("", "warn", centred=True, wrap=True),
        )
        self.record = widgets.button("", self._toggle, "primary")
        self.skip = widgets.button(self.tr("Skip"), self._advance)
        self.replay = widgets.button(self.tr("Replay"), self._replay)
        self.redo = widgets.button(self.tr("Redo"), lambda: self.start(alone=True))
        self.erase = widgets.button(self.tr("Delete"), self._erase)
        hear = widgets.button(self.tr("Example"), self._say_example)
        buttons = widgets.row(None, self.record, hear, self.skip, self.replay, self.redo, self.erase, None)
        stage = widgets.card(None, self.prompt, self._example, self.verdict, None, LevelMeter(desk.feed), buttons)
        self.setLayout(widgets.row(self.list, (stage, 1)))
        self.list.currentRowChanged.connect(self._show)
        self._taken.connect(self._check)
        desk.recordings_changed.connect(self._show)
        self._show()

    @property
    def current(self) -> Prompt | None:
        return self.prompts[self.list.currentRow()] if 0 <= self.list.currentRow() < len(self.prompts) else None

    def ask_for(self, prompts: Sequence[Prompt]) -> None:
        if prompts != self.prompts:
            self.prompts, self._doubtful = prompts, set()
            self.list.clear()
            self.list.addItems([prompt.text for prompt in prompts])
            self.list.setCurrentRow(next((row for row in range(len(prompts)) if not self._take(row)), 0))
        self._show()

    def _take(self, row: int) -> Recording | None:
        prompt = self.prompts[row]
        takes = [
            r for r in self._desk.recordings if r.kind == self._kind and phrases.key(r.text) == phrases.key(prompt.text)
        ]
        turn = self.prompts[:row].count(prompt)
        return takes[turn] if turn < len(takes) else None

    def _show(self) -> None:
        for row in range(self.list.count()):
            sign = "⚠" if row in self._doubtful else "✓" if self._take(row) else "○"
            self.list.item(row).setText(f"{sign}  {self.prompts[row].text}")
        text, example = self.current or Prompt("")
        self.prompt.setText(text)
        self.prompt.setStyleSheet("font-size: 20pt" if len(text) > 14 else "")
        how = (
            self.tr("Hold this vowel for a moment, as in “{}”.").format(example)
            if example
            else self.tr("Say it once, clearly.")
        )
        self._example.setText(how if self.recording else self.tr("Press Record. It moves on by itself."))
        self.record.setText(self.tr("Stop") if self.recording else self.tr("Record"))
        self.record.setEnabled(bool(self.current))
        for button in (self.replay, self.redo, self.erase):
            button.setEnabled(bool(self.current and self._take(self.list.currentRow())))
        self.moved.emit()

    def start(self, *, alone: bool = False) -> None:
        recorder = TakeRecorder(teaching.PAUSES_S[self._kind])
        self.recording, self._alone = True, alone
        self._desk.listener.divert(
            lambda samples: None if (take := recorder.feed(samples)) is None else self._taken.emit(take)
        )
        self.verdict.clear()
        self._show()

    def stop(self) -> None:
        if self.recording:
            self.recording = False
            self._desk.listener.divert(None)
            self._show()

    def hideEvent(self, event: QHideEvent | None) -> None:
        self.stop()

    def _toggle(self) -> None:
        (self.stop if self.recording else self.start)()

    def _advance(self) -> None:
        if self.list.currentRow() + 1 < len(self.prompts):
            self.list.setCurrentRow(self.list.currentRow() + 1)
        else:
            self.stop()
            self.finished.emit()

    def _check(self, samples: np.ndarray) -> None:
        if not (self.recording and (prompt := self.current)):
            return
        row, desk = self.list.currentRow(), self._desk
        old, language = self._take(row), desk.vocabulary.language

        def judge(cautions: list[teaching.Caution]) -> None:
            self.verdict.setText(
                f"⚠  {prompt.text}: {' '.join(map(self._words.caution, cautions))}" if cautions else ""
            )
            desk.listener.load()
            if not any(caution.doubt in UNUSABLE for caution in cautions):
                (self._doubtful.add if cautions else self._doubtful.discard)(row)
                (self.stop if self._alone else self._advance)()

        store = teaching.enrol if self._kind == VOWEL else teaching.teach
        desk.jobs.run(self, lambda: store(desk.profile, language, [(prompt.text, samples)], replacing=old), judge)

    def _say_example(self) -> None:
        if prompt := self.current:
            text, language = ". ".join(filter(None, prompt)), self._desk.vocabulary.language
            self._desk.play(lambda: espeak.synthesise(text, language, words_per_minute=110))

    def _replay(self) -> None:
        if take := self._take(self.list.currentRow()):
            self._desk.play(lambda: take.samples)

    def _erase(self) -> None:
        if take := self._take(self.list.currentRow()):
            self._doubtful.discard(self.list.currentRow())
            self._desk.change_profile(lambda: self._desk.profile.change(remove=[take]))


class TakesDialog(QDialog):
    """Teaches one phrase."""

    def __init__(self, parent: QWidget, desk: Desk, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Record takes"))
        self.prompter = Prompter(desk, TAKE)
        self.prompter.ask_for([Prompt(text)] * 3)
        advice = widgets.label(
            self.tr("Say it your own way: it need not sound as it is spelled. One take will do; three are better."),
            wrap=True,
        )
        self.setLayout(
            widgets.column(
                advice, (self.prompter, 1), widgets.row(None, widgets.button(self.tr("Close"), self.accept)), margin=14
            )
        )
        self.resize(760, 380)
