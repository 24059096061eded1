"""Building actions, in the real window."""

import pytest
from PyQt6.QtWidgets import QAbstractButton, QWidget

from tests import rig
from tests.screens import COMMANDS, dialog, pick, stored
from voicecmd.actions import desktop
from voicecmd.gui.action_form import ActionForm
from voicecmd.gui.key_capture import KeyDialog
from voicecmd.gui.step_words import StepWords
from voicecmd.vocabulary import steps
from voicecmd.vocabulary.steps import Step


def press_in(window, wait, *chord):
    """Press real keys, or a button, once a window has the keyboard."""
    rig.require("Xvfb")
    hand = desktop.connect()
    wait(lambda: window.activateWindow() or window.isActiveWindow())
    if chord == ("middle",):
        centre = window.geometry().topLeft() + window.rect().center() / 2
        screen = window.screen().size()
        hand.point(centre.x() / screen.width(), centre.y() / screen.height())
        hand.button("middle", down=True)
        hand.button("middle", down=False)
    else:
        hand.press(*chord)
    hand.close()


def test_an_action_is_built_without_syntax_and_tried(launch, wait, tmp_path):
    window = launch("everything", page=COMMANDS)
    form = window.editor.form
    form.action.add.click()
    form.action.add.click()
    pick(form.action.rows[1].kind, "keys")
    next(button for button in form.action.rows[1].findChildren(QAbstractButton) if button.text() == "…").click()
    press_in(dialog(window, KeyDialog), wait, "ctrl", "s")
    wait(lambda: stored(window).commands[0].action == (Step("type", ("{phrase}",)), Step("keys", ("ctrl+s",))))
    with rig.Notepad(tmp_path):
        form.try_it.click()
        wait(lambda: rig.read(tmp_path / "saved") == "everything")


def test_an_action_is_described_by_its_real_keys_and_choices():
    action = steps.from_data([{"keys": "shift+word+left", "times": 2}, {"keys": "{key}"}, {"click": "right"}])
    assert StepWords().action(action) == "Press shift+ctrl+left ×2; Press {key}; Click right button"


def test_every_kind_has_a_row_and_a_mistake_is_shown_but_not_kept(qtbot):
    form = ActionForm()
    qtbot.addWidget(form)
    action = tuple(map(steps.new, steps.KINDS))
    form.display(action)
    assert [row.kind.currentData() for row in form.rows] == list(steps.KINDS)
    row = form.rows[list(steps.KINDS).index("keys")]
    row.fields[0].setText("ctrl+frob")
    assert form.action() == action and "frob" in row.problem.text() and not row.problem.isHidden()
    row.fields[0].setText("ctrl+f")
    row.times.setText("3")
    assert Step("keys", ("ctrl+f",), "3") in form.action() and row.problem.isHidden()


@pytest.mark.parametrize(
    ("pressed", "name"), [("rightctrl", "rightctrl"), ("numpad0", "numpad0"), ("tab", "tab"), ("middle", "mouse2")]
)
def test_the_talk_key_is_captured_by_pressing_it(qtbot, wait, pressed, name):
    parent = QWidget()
    qtbot.addWidget(parent)
    capture = KeyDialog(parent, talk_key=True)
    chosen = []
    capture.chosen.connect(chosen.append)
    capture.open()
    press_in(capture, wait, pressed)
    wait(lambda: chosen == [name])
