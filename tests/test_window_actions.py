"""Building actions, in the real window."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import (
    QAbstractButton,
)

from tests import rig
from tests.screens import COMMANDS, dialog, pick, stored
from voicecmd.gui.action_form import KeysDialog
from voicecmd.vocabulary.steps import Step


def test_an_action_is_built_without_syntax_and_tried(launch, qtbot, wait, tmp_path):
    window = launch("everything", page=COMMANDS)
    form = window.editor.form
    form.action.add.click()
    form.action.add.click()
    pick(form.action.rows[1].kind, "keys")
    next(b for b in form.action.rows[1].findChildren(QAbstractButton) if b.text() == "…").click()
    qtbot.keyClick(dialog(window, KeysDialog).keys, Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    wait(lambda: stored(window).commands[0].action == (Step("type", ("{phrase}",)), Step("keys", ("ctrl+s",))))
    assert not window.desk.document.pending()
    with rig.Notepad(tmp_path):
        form.try_it.click()
        wait(lambda: rig.read(tmp_path / "saved") == "everything")
