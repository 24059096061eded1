"""The open question, with how to answer it by voice and buttons to answer it by hand."""

from PyQt6.QtWidgets import QWidget

from voicecmd.app.outcome import Question
from voicecmd.gui import widgets
from voicecmd.gui.candidates import Candidates
from voicecmd.gui.desk import Desk
from voicecmd.gui.step_words import StepWords
from voicecmd.gui.words import Words


class QuestionPanel(QWidget):
    """It is hidden while nothing is asked."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._question: Question | None = None
        self.title = widgets.label("", "question", wrap=True)
        self._action = widgets.label("", "faint", wrap=True)
        self.choices = Candidates()
        self.advice = widgets.label(wrap=True)
        self.yes = widgets.button(self.tr("Yes"), lambda: self.answer(1), "primary")
        self.no = widgets.button(self.tr("No"), desk.listener.dismiss)
        buttons = widgets.row((self.yes, 1), (self.no, 1))
        self.setLayout(widgets.column(self.title, self._action, self.choices, self.advice, buttons, None))
        self.choices.picked.connect(self.answer)
        desk.signals.question.connect(self._ask)
        self.hide()

    def answer(self, number: int) -> None:
        """Choose by hand among the choices that are on show."""
        if self._question:
            self._desk.listener.choose(self._question, number)

    def _ask(self, question: Question | None) -> None:
        self._question = question
        if question:
            words = Words()
            self.title.setText(words.question(question))
            self._action.setText(StepWords().action(question.to_confirm or ()))
            self._action.setVisible(bool(question.to_confirm))
            self.choices.display(question.choices)
            self.choices.setVisible(not question.yes_or_no)
            self.advice.setText(words.how_to_answer(question, self._desk.control_phrases))
            self.yes.setVisible(question.yes_or_no)
            self.no.setText(self.tr("No") if question.yes_or_no else self.tr("None of these"))
        self.setVisible(question is not None)
