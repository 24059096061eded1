"""Everything about one command. Changes apply as they are typed."""

import dataclasses

from PyQt6.QtCore import QTimer, pyqtSignal
from PyQt6.QtWidgets import QCheckBox, QLabel, QWidget

from voicecmd.app import session
from voicecmd.decoding import confusable
from voicecmd.gui import widgets
from voicecmd.gui.action_form import ActionForm
from voicecmd.gui.desk import Desk
from voicecmd.gui.voice.takes import TakesDialog
from voicecmd.phonetics import espeak, readings
from voicecmd.recognition.results import Candidate
from voicecmd.vocabulary import phrases
from voicecmd.vocabulary.commands import Command
from voicecmd.vocabulary.steps import Action

_TYPING_MS = 350
_TRY_S = 3


def pronunciation(text: str, language: str) -> str:
    return " ".join(word if "{" in word else "".join(readings.read(word, language).phones()) for word in text.split())


class LikenessNote(QLabel):
    """Names the commands that a phrase may be taken for."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._text = desk, ""
        widgets.make_plain(self, "warn", wrap=True)
        self.hide()

    def check(self, text: str, own: Command | None = None) -> None:
        def tell(near: list[str]) -> None:
            if text == self._text:
                self.setText("⚠  " + self.tr("Easily confused with: {}").format(", ".join(near)) if near else "")
                self.setVisible(bool(near))

        self._text, vocabulary = text, self._desk.vocabulary
        self._desk.jobs.run(self, lambda: confusable.near(text, vocabulary, own) if text == self._text else [], tell)


class CommandForm(QWidget):
    edited = pyqtSignal(Command, Command)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.command: Command | None = None
        self._action_touched = False
        self._shown_action: Action = ()
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.setInterval(_TYPING_MS)
        self._pause.timeout.connect(self._commit)
        self.phrase, self.group = widgets.line(self.tr("Phrase")), widgets.line(self.tr("Group"), hint="")
        self.also = widgets.line(self.tr("Also"), hint=self.tr("other phrasings | like this"))
        self.sounds_like = widgets.line(self.tr("Sounds like"), hint=self.tr("spell it as you say it"))
        self._reading, self.likeness = widgets.label("", "faint", wrap=True), LikenessNote(desk)
        self.confirm = QCheckBox(self.tr("Always ask before acting"))
        self.action = ActionForm()
        self.try_it = widgets.button(self.tr("Try it"), self._try)
        self.action.buttons.insertWidget(1, self.try_it)
        self.takes = widgets.button(self.tr("Record takes…"), self._record)
        fields = self.phrase, self.also, self.sounds_like, self.group
        for field in fields:
            field.textEdited.connect(self._on_typing)
        for field in (self.phrase, self.sounds_like):
            field.setMaxLength(phrases.LONGEST)
        self.confirm.clicked.connect(self._on_typing)
        self.action.changed.connect(self._on_action)
        rows = widgets.form({field.accessibleName(): field for field in fields})
        sound = widgets.row(widgets.button(self.tr("Hear it"), self._say), self.takes, None)
        doing = widgets.label(self.tr("What it does"), "heading")
        self.setLayout(
            widgets.column(rows, self._reading, self.likeness, sound, doing, self.action, self.confirm, None, margin=4)
        )
        self.display(None)

    def display(self, command: Command | None) -> None:
        """Show a command, unless it is the one being typed into."""
        self.flush()
        self.setEnabled(command is not None)
        if command is self.command and command and self._desk.vocabulary.action_of(command) == self._shown_action:
            return
        self.command, self._action_touched = command, False
        shown, vocabulary = command or Command(""), self._desk.vocabulary
        self.phrase.setText(shown.phrase)
        self.also.setText(" | ".join(shown.also))
        self.sounds_like.setText(shown.sounds_like)
        self.group.setText(shown.group)
        self.confirm.setChecked(vocabulary.confirms(shown))
        self._shown_action = vocabulary.action_of(shown) if command else ()
        self.action.display(self._shown_action)
        self._show_sound()

    def _spoken(self) -> str:
        return self.sounds_like.text() or self.phrase.text()

    def _show_sound(self) -> None:
        self._reading.setText(
            f"[{pronunciation(self._spoken(), self._desk.vocabulary.language)}]" if self.command else ""
        )
        self.likeness.check(self._spoken(), self.command)

    def _on_typing(self) -> None:
        self._pause.start()
        self._show_sound()

    def _on_action(self) -> None:
        self._action_touched = True
        self._pause.start()

    def flush(self) -> None:
        if self._pause.isActive():
            self._commit()

    def _commit(self) -> None:
        self._pause.stop()
        if not (old := self.command):
            return
        confirm = self.confirm.isChecked()
        self.command = dataclasses.replace(
            old,
            phrase=phrases.tidy(self.phrase.text()) or old.phrase,
            also=tuple(filter(None, (phrases.tidy(text)[: phrases.LONGEST] for text in self.also.text().split("|")))),
            sounds_like=phrases.tidy(self.sounds_like.text()),
            group=phrases.tidy(self.group.text()),
            confirm=old.confirm if confirm == self._desk.vocabulary.confirms(old) else confirm,
            action=self.action.action() if self._action_touched else old.action,
        )
        if self.command == old:
            self.command = old
            return
        self._shown_action = (
            self._desk.vocabulary.action_of(self.command) if self._action_touched else self._shown_action
        )
        self.edited.emit(old, self.command)

    def _say(self) -> None:
        text, language = self._spoken(), self._desk.vocabulary.language
        self._desk.play(lambda: espeak.synthesise(text, language))

    def _record(self) -> None:
        self.flush()
        if self.command:
            widgets.show(TakesDialog(self, self._desk, self._example(self.command).text))

    def _example(self, command: Command) -> Candidate:
        """Return the command with the first value of each slot."""
        return Candidate(command, *phrases.example(command.phrase, self._desk.vocabulary.lists), 1)

    def _try(self) -> None:
        self.flush()
        if self.command:
            self._count_down(_TRY_S, session.action_for(self._desk.vocabulary, self._example(self.command)))

    def _count_down(self, left_s: int, action: Action) -> None:
        self.try_it.setEnabled(not left_s)
        self.try_it.setText(self.tr("Click where it should go: {}").format(left_s) if left_s else self.tr("Try it"))
        if left_s:
            QTimer.singleShot(1000, lambda: self._count_down(left_s - 1, action))
        else:
            self._desk.listener.runner.run(action)
