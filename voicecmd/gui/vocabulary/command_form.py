"""Everything about one command. Changes apply as they are typed."""

import contextlib
import dataclasses
from collections.abc import Callable

from PyQt6.QtCore import QCoreApplication, QTimer, pyqtSignal
from PyQt6.QtWidgets import QCheckBox, QLabel, QWidget

from voicecmd.decoding import confusable
from voicecmd.errors import VoicecmdError
from voicecmd.gui import widgets
from voicecmd.gui.action_form import ActionForm
from voicecmd.gui.desk import Desk
from voicecmd.gui.step_words import StepWords
from voicecmd.gui.voice.takes import TakesDialog
from voicecmd.phonetics import espeak, scripts
from voicecmd.vocabulary import phrases, steps, syntax
from voicecmd.vocabulary.commands import Command, Vocabulary
from voicecmd.vocabulary.matching import Match
from voicecmd.vocabulary.steps import Action

_TYPING_MS = 350
_TRY_S = 3
_READINGS_SHOWN = 4


def said_as(vocabulary: Vocabulary, command: Command, most: int) -> str:
    """Return a command's first few readings as words, or nothing if its phrase has a mistake."""
    try:
        return "  ·  ".join(vocabulary.readings(command, most))
    except VoicecmdError:
        return ""


def action_text(vocabulary: Vocabulary, command: Command, words: StepWords) -> str:
    """Describe what a command does, with its row's cells in place."""
    if missing := vocabulary.missing_column(command):
        return "⚠  " + QCoreApplication.translate("CommandTable", "Its “{}” is empty").format(missing)
    values = dict(command.columns) | ({"phrase": command.phrase} if vocabulary.is_fixed(command) else {})
    action = tuple(
        step._replace(arguments=tuple(phrases.fill(argument, values) for argument in step.arguments))
        for step in vocabulary.action_of(command)
    )
    return words.action(action)


def _ipa(reading: str, language: str) -> str:
    runs = scripts.runs(phrases.fill(reading, dict.fromkeys(phrases.names(reading), "")), language)
    return " ".join(espeak.ipa(run, reader) for run, reader in runs).replace(espeak.SEPARATOR, "")


class LikenessNote(QLabel):
    """Names the commands that a phrase may be taken for."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._text = ""
        widgets.make_plain(self, "warn", wrap=True)
        self.hide()

    def check(self, text: str, own: Command | None = None) -> None:
        """Look in the background for commands, other than `own`, that sound like a text."""
        self._text = text
        vocabulary = self._desk.vocabulary

        def look() -> list[str]:
            return confusable.near(text, vocabulary, own) if text == self._text else []

        def tell(near: list[str]) -> None:
            if text == self._text:
                self.setText("⚠  " + self.tr("Easily confused with: {}").format(", ".join(near)) if near else "")
                self.setVisible(bool(near))

        self._desk.jobs.run(self, look, tell)


class CommandForm(QWidget):
    """Shows one command, and emits `edited` with its old and new values. `selected` gives all that are selected."""

    edited = pyqtSignal(Command, Command)

    def __init__(self, desk: Desk, selected: Callable[[], list[Command]]) -> None:
        super().__init__()
        self._desk = desk
        self._selected = selected
        self.command: Command | None = None
        self._action_touched = False
        self._shown_action: Action = ()
        self._pause = widgets.timer(self, _TYPING_MS, self._commit)

        self.phrase = widgets.line(self.tr("Phrase"))
        self.also = widgets.line(self.tr("Also"), hint=self.tr("other phrasings | like this"))
        self.sounds_like = widgets.line(self.tr("Sounds like"), hint=self.tr("spell it as you say it"))
        self.group = widgets.line(self.tr("Group"), hint="")
        self.phrase.setMaxLength(phrases.LONGEST)
        self.sounds_like.setMaxLength(phrases.LONGEST)
        self.plain = QCheckBox(self.tr("Brackets and bars are ordinary text"))
        self.reading = widgets.label("", "faint", wrap=True)
        self.mistake = widgets.label("", "warn", wrap=True)
        self.likeness = LikenessNote(desk)
        self.ipa = QCheckBox(self.tr("Show IPA"))
        self.takes = widgets.button(self.tr("Record takes…"), self._record)
        self.action = ActionForm()
        self.try_it = widgets.button(self.tr("Try it"), self._try)
        self.action.buttons.insertWidget(1, self.try_it)
        self.confirm = QCheckBox(self.tr("Always ask before acting"))

        fields = self.phrase, self.also, self.sounds_like, self.group
        for field in fields:
            field.textEdited.connect(self._on_typing)
        self.plain.clicked.connect(self._on_typing)
        self.confirm.clicked.connect(self._on_typing)
        self.ipa.clicked.connect(self._show_readings)
        self.action.changed.connect(self._on_action)
        self.setLayout(
            widgets.column(
                widgets.form({field.accessibleName(): field for field in fields}),
                self.plain,
                widgets.row(widgets.label(self.tr("Said as"), "heading"), None, self.ipa),
                self.reading,
                self.mistake,
                self.likeness,
                widgets.row(widgets.button(self.tr("Hear it"), self._say), self.takes, None),
                widgets.label(self.tr("What it does"), "heading"),
                self.action,
                self.confirm,
                None,
                margin=4,
            )
        )
        self.display(None)

    def display(self, command: Command | None) -> None:
        """Show a command, unless it is the one being typed into."""
        self.flush()
        self.setEnabled(command is not None)
        vocabulary = self._desk.vocabulary
        if command and command is self.command and vocabulary.action_of(command) == self._shown_action:
            self._show_readings()  # The language or the lists may have changed.
            return
        self.command = command
        self._action_touched = False
        shown = command or Command("")
        texts = {
            self.phrase: shown.phrase,
            self.also: " | ".join(shown.also),
            self.sounds_like: shown.sounds_like,
            self.group: shown.group,
        }
        for field, text in texts.items():
            field.setText(text)
            field.setModified(False)
        self.also.setCursorPosition(0)
        self.plain.setChecked(shown.plain)
        self.confirm.setChecked(vocabulary.confirms(shown))
        self._shown_action = vocabulary.action_of(shown) if command else ()
        self.action.display(self._shown_action)
        self._show_readings()

    def flush(self) -> None:
        """Apply at once whatever has been typed."""
        if self._pause.isActive():
            self._commit()

    def _as_typed(self, old: Command) -> Command:
        """Return a command with the form's values."""
        confirm = self.confirm.isChecked()
        also = tuple(text[: phrases.LONGEST] for text in syntax.split_phrasings(self.also.text()))
        return dataclasses.replace(
            old,
            phrase=phrases.tidy(self.phrase.text()) or old.phrase,
            also=also if self.also.isModified() else old.also,
            sounds_like=phrases.tidy(self.sounds_like.text()),
            group=phrases.tidy(self.group.text()),
            plain=self.plain.isChecked(),
            confirm=old.confirm if confirm == self._desk.vocabulary.confirms(old) else confirm,
            action=self.action.action() if self._action_touched else old.action,
        )

    def _readings(self) -> list[str]:
        if self.command is None:
            return []
        typed = dataclasses.replace(self._as_typed(self.command), line=0)  # A mistake's place is in the field.
        return self._desk.vocabulary.readings(typed, _READINGS_SHOWN)

    def _show_readings(self) -> None:
        language = self._desk.vocabulary.language
        try:
            readings = self._readings()
            mistake = scripts.fault(readings[0], language) if readings else ""
        except VoicecmdError as error:
            readings = []
            mistake = str(error)
        lines = [f"{text}  [{_ipa(text, language)}]" for text in readings] if self.ipa.isChecked() else readings
        self.reading.setText("\n".join(lines))
        self.reading.setVisible(bool(lines))
        self.mistake.setText(f"⚠  {mistake}" if mistake else "")
        self.mistake.setVisible(bool(mistake))
        self.plain.setVisible(
            any(syntax.has_brackets(field.text()) for field in (self.phrase, self.sounds_like))
            or self.plain.isChecked()
        )
        self.likeness.check(self.sounds_like.text() or self.phrase.text(), self.command)

    def _on_typing(self) -> None:
        self._pause.start()
        self._show_readings()

    def _on_action(self) -> None:
        self._action_touched = True
        self._pause.start()

    def _commit(self) -> None:
        self._pause.stop()
        old = self.command
        if old is None or (new := self._as_typed(old)) == old:
            return
        self.command = new
        if self._action_touched:
            self._shown_action = self._desk.vocabulary.action_of(new)
        self.edited.emit(old, new)

    def _examples(self, commands: list[Command]) -> list[Match]:
        """Return a way to say each command that has no mistake in its phrase."""
        examples = []
        for command in commands:
            with contextlib.suppress(VoicecmdError):
                examples.append(self._desk.vocabulary.example(command))
        return examples

    def _say(self) -> None:
        self.flush()
        vocabulary = self._desk.vocabulary
        if self.command and (examples := self._examples([self.command])):
            spoken = Command.of(self.command.sounds_like or examples[0].text)
            self._desk.play(lambda: espeak.synthesise(said_as(vocabulary, spoken, 1), vocabulary.language))

    def _record(self) -> None:
        self.flush()
        if examples := self._examples(self._selected()):
            widgets.show(TakesDialog(self, self._desk, *(example.text for example in examples)))

    def _try(self) -> None:
        self.flush()
        vocabulary = self._desk.vocabulary
        command = self.command
        if command and not vocabulary.missing_column(command) and (examples := self._examples([command])):
            values = dict(command.columns) | {"phrase": examples[0].text} | dict(examples[0].slots)
            self._count_down(_TRY_S, steps.bind(vocabulary.action_of(command), values))

    def _count_down(self, left_s: int, action: Action) -> None:
        self.try_it.setEnabled(not left_s)
        self.try_it.setText(self.tr("Click where it should go: {}").format(left_s) if left_s else self.tr("Try it"))
        if left_s:
            QTimer.singleShot(1000, lambda: self._count_down(left_s - 1, action))
        else:
            self._desk.listener.runner.run(action)
