"""The Commands page, in the real window."""

import itertools

import openpyxl
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QApplication, QFileDialog, QInputDialog

from tests import rig, speech
from tests.screens import COMMANDS, choose, dialog, pick, stored
from voicecmd.app.outcome import Effect
from voicecmd.gui.approving import ApprovalDialog
from voicecmd.gui.vocabulary.importing import ImportDialog
from voicecmd.gui.vocabulary.options import OptionsDialog
from voicecmd.recognition.results import Status
from voicecmd.settings import Settings
from voicecmd.vocabulary import files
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


def test_options_change_control_phrases_and_lists(launch, qtbot, wait):
    window = launch("open", page=COMMANDS)
    qtbot.keyClicks(window.editor.form.phrase, " {app}")
    assert "character 6" in window.editor.form.mistake.text()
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


def test_readings_are_shown_as_words_and_as_ipa_on_request(launch):
    form = launch("Ibuprofen 200 mg", page=COMMANDS).editor.form
    assert form.reading.text().splitlines()[0] == "Ibuprofen two hundred milligrams"
    form.ipa.click()
    assert "mˈɪl" in form.reading.text()


def test_a_pasted_table_can_be_searched_and_its_cells_edited(launch, wait):
    window = launch("exit", page=COMMANDS)
    editor = window.editor
    QApplication.clipboard().setText("Ref\tWhat\tStrength\nA-1\tmorphine\t10 mg\nB-2\tmorphine\t20 mg\n")
    editor.paste.click()
    importer = dialog(window, ImportDialog)
    wait(importer.import_button.isEnabled)
    assert importer.column.currentText() == "What" and not importer.encoding.isVisible()
    importer.accept()
    wait(lambda: editor.model.rowCount() == 3)
    editor.search.setText("b-2")
    assert [editor.model.index(row, 0).data() for row in range(editor.model.rowCount())] == ["morphine 20 mg"]
    editor.model.setData(editor.model.index(0, editor.model.columns.index("strength")), "30 mg")
    wait(lambda: stored(window).commands[-1].phrase == "morphine 30 mg")


def test_pasted_alternatives_are_offered(launch, wait):
    window = launch("exit", page=COMMANDS)
    QApplication.clipboard().setText("[lower;drop] gear")
    window.editor.paste.click()
    importer = dialog(window, ImportDialog)
    wait(importer.import_button.isEnabled)
    assert importer.alternatives.isVisible() and "drop gear" in importer.preview.item(0, 1).text()


def test_a_vocabulary_is_renamed_shared_and_reopened(launch, wait, monkeypatch, tmp_path):
    window = launch("open browser", page=COMMANDS)
    menu = window.editor.menu
    choose(menu, "Rename…")
    dialog(window, QInputDialog).setTextValue("work")
    dialog(window, QInputDialog).accept()
    wait(lambda: window.desk.document.path.name == "work.toml")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "gift"), ""))
    choose(menu, "Save a copy to share…")
    wait((tmp_path / "gift.toml").exists)
    assert files.load(tmp_path / "gift.toml") == window.desk.vocabulary
    choose(menu, "New")
    wait(lambda: not window.desk.vocabulary.commands)
    menu.menu().aboutToShow.emit()
    next(action for action in menu.recent.actions() if action.text() == "work").trigger()
    wait(lambda: window.desk.document.name == "work")


def save_stock(path):
    """Save 2,000 rows: 500 of the shipped drug names, in four strengths each."""
    generics = [command.phrase for command in files.load("drugs-en").commands[::3]]
    brands = {"ibuprofen": "Nurofen", "paracetamol": "Panadol"}
    book = openpyxl.Workbook()
    book.active.append(["Code", "Generic", "Brand", "Strength", "Form"])
    rows = itertools.product(list(dict.fromkeys([*brands, *map(str.lower, generics)]))[:500], (20, 100, 200, 500))
    for code, (generic, strength) in enumerate(rows, 1):
        book.active.append([code, generic, brands.get(generic, ""), f"{strength} mg", "tablet"])
        book.active.cell(code + 1, 1).number_format = "00000"
    book.save(path)


def test_a_stock_workbook_is_imported_and_then_used_by_voice(launch, qtbot, wait, microphone, notepad, tmp_path):
    save_stock(path := tmp_path / "stock.xlsx")
    window = launch("open browser", page=COMMANDS)
    window.editor.open(path)
    importer = dialog(window, ImportDialog)
    wait(importer.import_button.isEnabled)
    pick(importer.typed, "code")
    wait(importer.import_button.isEnabled)
    importer.accept()
    wait(lambda: len(window.desk.prepared.configuration.sources[0].vocabulary.commands) == 2001)
    assert "Rows read: 2000. Added: 2000." in window.editor.account.text()
    window.hide()

    def say(text):
        with qtbot.waitSignal(window.desk.signals.heard, timeout=1000 * rig.PATIENCE_S) as heard:
            player = microphone.play(speech.clip(text))
        player.wait()
        return heard.args[0].outcome

    assert say("ibuprofen two hundred milligrams").effect is Effect.ACTS
    wait(lambda: notepad.text() == "00003")
    assert say("ibuprofen sixty milligrams").effect is not Effect.ACTS
    assert say("panadol five hundred milligrams").effect is Effect.ACTS
    wait(lambda: notepad.text() == "0000300008")
    asked = say("paracetamol").utterance
    assert asked.status is Status.UNSURE
    assert {candidate.text for candidate in asked.candidates[:4]} == {
        f"paracetamol {n} mg" for n in (20, 100, 200, 500)
    }
    assert notepad.text() == "0000300008"
