"""The Commands page, in the real window."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import (
    QApplication,
)

from tests.screens import COMMANDS, dialog, pick, stored
from voicecmd.gui.approving import ApprovalDialog
from voicecmd.gui.vocabulary.importing import ImportDialog
from voicecmd.gui.vocabulary.options import OptionsDialog
from voicecmd.settings import Settings
from voicecmd.vocabulary.steps import Step


def test_editing_saves_at_once_and_can_be_undone(launch, qtbot, wait):
    window = launch("open browser", "hydroxyzine", page=COMMANDS)
    editor = window.editor
    qtbot.keyClicks(editor.new, "hydralazine")
    wait(lambda: "hydroxyzine" in editor.likeness.text())
    qtbot.keyClick(editor.new, Qt.Key.Key_Return)
    qtbot.keyClicks(editor.form.sounds_like, "high drala zeen")
    wait(lambda: stored(window).commands[-1].sounds_like == "high drala zeen")
    QApplication.clipboard().setText("<b>one</b>\n\ntwo\r\nOPEN BROWSER\n")
    editor.paste.click()
    wait(lambda: [c.phrase for c in window.desk.vocabulary.commands[3:]] == ["<b>one</b>", "two"])
    assert "Rows read: 3. Added: 2." in editor.account.text()
    editor.search.setText("hydr")
    editor.table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    assert [editor.model.index(row, 0).data() for row in range(editor.model.rowCount())] == [
        "hydralazine",
        "hydroxyzine",
    ]
    editor.table.selectAll()
    editor.delete.click()
    wait(lambda: len(stored(window).commands) == 3)
    editor.undo.click()
    wait(lambda: len(stored(window).commands) == 5)
    editor.redo.click()
    wait(lambda: len(stored(window).commands) == 3)


def test_half_typed_work_is_saved_on_close(launch, qtbot):
    window = launch("open", page=COMMANDS, tray=False)
    qtbot.keyClicks(window.editor.form.phrase, " browser")
    with qtbot.waitSignal(window.left):
        window.close()
    assert stored(window).commands[0].phrase == "open browser"
    assert Settings.load().geometry


def test_a_spreadsheet_is_previewed_and_imported(launch, wait, tmp_path):
    (path := tmp_path / "stock.csv").write_bytes("Склад\n\nКод;Товар\n7;аспирин\n9;анальгин\n".encode("cp1251"))
    window = launch("выход", language="ru", page=COMMANDS)
    window.editor.open(path)
    importer = dialog(window, ImportDialog)
    wait(lambda: "encoding" in importer.summary.text())
    pick(importer.encoding, "cp1251")
    wait(importer.import_button.isEnabled)
    pick(importer.typed, "код")
    wait(importer.import_button.isEnabled)
    assert [importer.preview.item(0, place).text() for place in range(3)] == ["аспирин", "аспирин", "Type 7"]
    importer.accept()
    wait(lambda: len(stored(window).commands) == 3)
    assert stored(window).commands[1].action == (Step("type", ("{код}",)),)


def test_options_change_control_phrases_and_lists(launch, wait):
    window = launch("open {app}", page=COMMANDS)
    wait(lambda: "no list named" in window.editor.model.index(0, 2).data())
    window.editor.options.click()
    options = dialog(window, OptionsDialog)
    options.controls["wake"].setText("hello computer")
    for column, text in enumerate(["app", "editor", "gedit"]):
        options.lists.item(0, column).setText(text)
    options.accept()
    wait(lambda: stored(window).lists == {"app": {"editor": "gedit"}} and not window.editor.model.notes)
    assert stored(window).controls == {"wake": "hello computer"}


def test_foreign_actions_wait_for_approval_even_after_an_edit(launch, qtbot, wait, tmp_path):
    (path := tmp_path / "gift.toml").write_text(
        'language = "en-us"\n[[command]]\nphrase = "go"\naction = { run = ["touch", "x"] }'
    )
    window = launch(vocabulary=str(path), page=COMMANDS)
    qtbot.keyClicks(window.editor.form.phrase, " on")
    wait(lambda: stored(window).commands[0].phrase == "go on" and window.editor.approval.isVisible())
    assert window.desk.document.pending()
    qtbot.wait(200)
    window.editor.review.click()
    assert "run touch x" in dialog(window, ApprovalDialog).listing.toPlainText()
    dialog(window, ApprovalDialog).accept()
    wait(lambda: not window.editor.approval.isVisible())
