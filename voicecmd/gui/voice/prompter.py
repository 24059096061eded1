"""Asks for one sound or word at a time, records it, checks it and moves on."""

from collections.abc import Collection, Sequence

import numpy as np
from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QHideEvent
from PyQt6.QtWidgets import QListWidget, QWidget

from voicecmd.app import enrolment, teaching
from voicecmd.app.prompting import Answer, PromptRecorder
from voicecmd.gui import widgets
from voicecmd.gui.desk import Desk
from voicecmd.gui.plots import LevelMeter
from voicecmd.phonetics import espeak
from voicecmd.phonetics.vowels import Prompt
from voicecmd.profile.checks import UNUSABLE, Doubt
from voicecmd.profile.store import VOWEL, Recording

_LIST_WIDTH = 190
_LARGE_TEXT_LENGTH = 16  # A longer prompt is set smaller.
_EXAMPLE_WORDS_PER_MINUTE = 110


class Prompter(QWidget):
    """A prompt that is listed several times has a take for each. Recording it again replaces that take alone.

    Attributes:
        takes: each prompt's recording, or None.
        recordings: the profile's, in the vocabulary's language. During a run they are ahead of the desk's.
    """

    moved = pyqtSignal()
    recordings_changed = pyqtSignal()
    finished = pyqtSignal()
    _answered = pyqtSignal(object)
    _hearing = pyqtSignal(bool)

    def __init__(self, desk: Desk, kind: str, *, ignoring: Collection[Recording] = ()) -> None:
        """Ask for recordings of a kind. Those in `ignoring` do not count as answers, and are never replaced."""
        super().__init__()
        self._desk = desk
        self._kind = kind
        self._ignored = set(ignoring)
        self.prompts: Sequence[Prompt] = ()
        self.takes: list[Recording | None] = []
        self.recordings = desk.recordings
        self._doubtful: set[Recording] = set()
        self._recorder: PromptRecorder | None = None
        self._rows_to_go: list[int] = []
        self._is_hearing = False
        self._is_unloaded = False  # The profile has takes that the recognizer lacks.
        self._lay_out()
        self.list.currentRowChanged.connect(self._show)
        self._answered.connect(self._keep)
        self._hearing.connect(self._note_hearing)
        desk.recordings_changed.connect(self._follow_desk)
        self._show()

    def _lay_out(self) -> None:
        self.list = QListWidget()
        self.list.setAccessibleName(self.tr("Things to say"))
        self.list.setFixedWidth(_LIST_WIDTH)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.ensurePolished()  # Or rows added before it is shown lack the theme's padding.
        self.progress = widgets.label("", "faint")
        self.state = widgets.label("", "recording")
        self.prompt = widgets.label("", "prompt", centred=True, wrap=True)
        self._hint = widgets.label("", "faint", centred=True, wrap=True)
        self.verdict = widgets.label("", "warn", centred=True, wrap=True)
        self.verdict.setMinimumHeight(2 * self.verdict.fontMetrics().lineSpacing())  # So that the prompt stays put.
        self.record = widgets.button("", self._toggle, "primary")
        self.record.setMinimumWidth(96)
        self.example = widgets.button(self.tr("Example"), self._say_example)
        self.skip = widgets.button(self.tr("Skip"), self._skip)
        self.replay = widgets.button(self.tr("Replay"), self._replay)
        self.redo = widgets.button(self.tr("Redo"), lambda: self._start([self.list.currentRow()]))
        self.erase = widgets.button(self.tr("Delete"), self._erase)
        stage = widgets.card(
            widgets.row(self.progress, None, self.state),
            None,
            self.prompt,
            self._hint,
            self.verdict,
            None,
            LevelMeter(self._desk.feed),
            widgets.row(self.record, self.example, self.skip, None, self.replay, self.redo, self.erase),
        )
        self.setLayout(widgets.row(self.list, (stage, 1)))

    @property
    def current(self) -> Prompt | None:
        """The prompt on show."""
        row = self.list.currentRow()
        return self.prompts[row] if 0 <= row < len(self.takes) else None

    @property
    def is_recording(self) -> bool:
        """Whether the microphone is ours, and no command is heard."""
        return self._recorder is not None

    @property
    def missing_rows(self) -> list[int]:
        """The rows of the prompts that have no take."""
        return [row for row, take in enumerate(self.takes) if take is None]

    @property
    def _current_take(self) -> Recording | None:
        return self.takes[self.list.currentRow()] if self.current else None

    def ask_for(self, prompts: Sequence[Prompt]) -> None:
        """Show some prompts, starting at the first that has no take."""
        if prompts == self.prompts:
            return
        self.stop()
        self.takes = []  # No row is current while the list and the prompts disagree.
        self.list.clear()
        self.list.addItems([prompt.text for prompt in prompts])
        self.prompts = prompts
        self.takes = [None] * len(prompts)
        self._assign(self.recordings)
        self.list.setCurrentRow(next(iter(self.missing_rows), 0))

    def start(self) -> None:
        """Record the prompt on show and those that lack a take or, if none does, all from there on."""
        if not self.current:
            return
        here = self.list.currentRow()
        rows = self.missing_rows or range(here, len(self.prompts))
        self._start(sorted({here, *rows}, key=lambda row: (row < here, row)))

    def stop(self) -> None:
        """Give the microphone back, and listen with the new takes."""
        if self._recorder:
            self._recorder = None
            self._desk.listener.divert(None)
            self._show()
        if self._is_unloaded:
            self._is_unloaded = False
            self._desk.change_profile(lambda: None)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self.stop()

    def _start(self, rows: list[int]) -> None:
        desk = self._desk
        recorder = PromptRecorder(desk.profile, desk.vocabulary.language, self._kind, desk.settings.pause_s)

        def tap(samples: np.ndarray) -> None:
            was_hearing = recorder.is_hearing
            answer = recorder.feed(samples)
            if self._recorder is not recorder:  # It was stopped meanwhile, and the widget may be gone.
                return
            if recorder.is_hearing != was_hearing:
                self._hearing.emit(recorder.is_hearing)
            if answer:
                self._answered.emit(answer)

        self._recorder = recorder
        self._rows_to_go = rows
        self._is_hearing = False
        self.verdict.clear()
        self._show()
        desk.listener.divert(tap)

    def _toggle(self) -> None:
        if self.is_recording:
            self.stop()
        else:
            self.start()

    def _skip(self) -> None:
        row = self.list.currentRow()
        self.verdict.clear()
        if self.is_recording:
            self._advance({row})
        else:
            self.list.setCurrentRow((row + 1) % len(self.prompts))

    def _advance(self, done_rows: set[int]) -> None:
        self._rows_to_go = [row for row in self._rows_to_go if row not in done_rows]
        if self._rows_to_go:
            self.list.setCurrentRow(self._rows_to_go[0])
            return
        self.stop()
        self.finished.emit()

    def _follow_desk(self) -> None:
        if not self._is_unloaded:
            self._assign(self._desk.recordings)

    def _assign(self, recordings: list[Recording]) -> None:
        """Leave each row its take if that is still there, and share the other recordings among the empty rows."""
        self.recordings = recordings
        held = {recording: recording for recording in recordings}
        self.takes = [take and held.get(take) for take in self.takes]
        spoken_for = {*self.takes, *self._ignored}
        spare = [recording for recording in recordings if recording not in spoken_for]
        rows = self.missing_rows
        found = enrolment.answers([self.prompts[row] for row in rows], self._kind, spare)
        for row, take in zip(rows, found, strict=True):
            self.takes[row] = take
        self._show()
        self.recordings_changed.emit()

    def _keep(self, answer: Answer) -> None:
        if not (self.is_recording and self.current and self.current.text == answer.text):
            return
        if not answer.takes:
            self.verdict.setText(f"⚠  {self._asking_again(answer.text)}")
            return
        profile = self._desk.profile
        language = self._desk.vocabulary.language
        replaced = self._current_take

        def store() -> tuple[list[teaching.Caution], list[Recording]]:
            takes = [(answer.text, samples) for samples in answer.takes]
            cautions = teaching.keep(profile, language, self._kind, takes, replacing=replaced)
            return cautions, profile.recordings(language)

        self._desk.jobs.run(self, store, lambda stored: self._judge(answer.text, *stored))

    def _judge(self, text: str, cautions: list[teaching.Caution], recordings: list[Recording]) -> None:
        advice = " ".join(dict.fromkeys(map(self._advice, cautions)))
        self.verdict.setText(f"⚠  {text}: {advice}" if cautions else "")
        before = self.takes
        self._is_unloaded = True
        self._assign(recordings)
        gained = {row: take for row, take in enumerate(self.takes) if take and take != before[row]}
        if cautions:
            self._doubtful.update(gained.values())
            self._show()
        if not self.is_recording:
            self.stop()
        elif not any(caution.doubt in UNUSABLE for caution in cautions):
            self._advance(set(gained))

    def _asking_again(self, text: str) -> str:
        message = self.tr("That did not sound like “{}”. Say it again; if it is your way, say it the same way.")
        return message.format(text)

    def _advice(self, caution: teaching.Caution) -> str:
        return {
            Doubt.SILENT: self.tr("Nothing was heard."),
            Doubt.NO_VOWEL: self.tr("No vowel was heard."),
            Doubt.OTHER_SPEECH: self.tr("Other speech was heard."),
            Doubt.QUIET: self.tr("Too quiet: move closer."),
            Doubt.CLIPPED: self.tr("Too loud: move back."),
            Doubt.NOISY: self.tr("The room is noisy."),
            Doubt.SHORT: self.tr("Too short: hold it longer."),
            Doubt.UNLIKE: self.tr("Unlike the other takes of “{}”."),
            Doubt.ALIKE: self.tr("Sounds very like “{}”."),
        }[caution.doubt].format(caution.other)

    def _note_hearing(self, is_hearing: bool) -> None:
        self._is_hearing = is_hearing
        self._show()

    def _show(self) -> None:
        for row, take in enumerate(self.takes):
            sign = "⚠" if take in self._doubtful else "✓" if take else "○"
            self.list.item(row).setText(f"{sign}  {self.prompts[row].text}")
        prompt = self.current
        text = prompt.text if prompt else ""
        if self._recorder and prompt:
            self._recorder.ask(text)
        self.prompt.setText(text)
        self.prompt.setStyleSheet("font-size: 24pt" if len(text) > _LARGE_TEXT_LENGTH else "")
        self._hint.setText(self._hint_for(prompt))
        done = len(self.takes) - len(self.missing_rows)
        self.progress.setText(self.tr("{} of {} recorded").format(done, len(self.takes)) if self.takes else "")
        state = self.tr("Hearing you…") if self._is_hearing else self.tr("Recording")
        self.state.setText(f"●  {state}" if self.is_recording else "")
        self.record.setText(self.tr("Stop") if self.is_recording else self.tr("Record"))
        for button in (self.record, self.example, self.skip):
            button.setEnabled(prompt is not None)
        for button in (self.replay, self.redo, self.erase):
            button.setEnabled(self._current_take is not None)
        self.moved.emit()

    def _hint_for(self, prompt: Prompt | None) -> str:
        if not prompt:
            return self.tr("There is nothing to say yet. Add some commands under Commands.")
        if not self.is_recording:
            if self.missing_rows:
                return self.tr("Press Record. It moves on by itself, and you can stop at any time.")
            return self.tr("All are recorded.")
        if prompt.example:
            return self.tr("Hold this vowel for a moment, as in “{}”.").format(prompt.example)
        if self._kind == VOWEL:
            return self.tr("Say it once, clearly.")
        turns = [row for row, listed in enumerate(self.prompts) if listed == prompt]
        if len(turns) > 1:
            turn = turns.index(self.list.currentRow()) + 1
            return self.tr("Take {} of {}. Say it once, at your own pace.").format(turn, len(turns))
        return self.tr("Say it once, at your own pace.")

    def _say_example(self) -> None:
        if prompt := self.current:
            text = ". ".join(filter(None, prompt))
            language = self._desk.vocabulary.language
            self._desk.play(lambda: espeak.synthesise(text, language, words_per_minute=_EXAMPLE_WORDS_PER_MINUTE))

    def _replay(self) -> None:
        if take := self._current_take:
            self._desk.play(lambda: take.samples)

    def _erase(self) -> None:
        if take := self._current_take:
            profile = self._desk.profile
            self.stop()
            self._desk.change_profile(lambda: profile.forget([take]))
