"""The real window, on a real X server, listening to the virtual microphone."""

import gc
import sys

import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QInputDialog,
    QMessageBox,
    QWidget,
)

from tests import rig, speech
from voicecmd.app import teaching
from voicecmd.app.listener import State
from voicecmd.gui import app, theme
from voicecmd.gui.action_form import KeysDialog
from voicecmd.gui.approving import ApprovalDialog
from voicecmd.gui.desk import Desk
from voicecmd.gui.first_run import FirstRun
from voicecmd.gui.importing import ImportDialog
from voicecmd.gui.options import OptionsDialog
from voicecmd.gui.prompter import TakesDialog
from voicecmd.gui.window import Window
from voicecmd.profile import store
from voicecmd.profile.store import Profile
from voicecmd.settings import Settings
from voicecmd.vocabulary import files, library
from voicecmd.vocabulary.commands import Vocabulary
from voicecmd.vocabulary.steps import Step

LISTEN, COMMANDS, VOICE, SETTINGS = range(4)
AWAKE = (State.LISTENING, State.NO_SIGNAL, State.WAITING, State.ASLEEP)


@pytest.fixture
def wait(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=1000 * rig.PATIENCE_S)


@pytest.fixture
def launch(qtbot, wait, microphone):
    windows = []

    def open_window(*texts, language="en-us", page=LISTEN, **settings):
        if texts:
            settings["vocabulary"] = str(library.keep(Vocabulary.of(texts, language), "test"))
        theme.apply("light")
        window = Window(Desk(Settings(**settings)))
        windows.append(window)
        window.show()
        window.desk.start()
        wait(lambda: window.built and window.desk.state in AWAKE)
        window.names.setCurrentRow(page)
        window.activateWindow()
        return window

    yield open_window
    for window in windows:
        window.desk.close()
        for widget in (window.display, window.grid, window.tray, window):
            widget.deleteLater()
    qtbot.wait(10)
    gc.collect()


def dialog(window, kind):
    return next(found for found in window.findChildren(kind) if found.isVisible())


def in_force(qtbot, window, change):
    """Make a change, and wait until the listener has taken it in."""
    with qtbot.waitSignal(window.desk.signals.loaded, timeout=1000 * rig.PATIENCE_S):
        change()


def pick(combo, value):
    combo.setCurrentIndex(combo.findData(value))
    combo.activated.emit(combo.currentIndex())


def choose(button, text):
    next(action for action in button.menu().actions() if action.text() == text).trigger()


def history(window):
    table = window.listening.history
    return [[table.item(row, column).text() for column in (1, 2)] for row in range(table.rowCount())]


def stored(window):
    return files.load(window.desk.document.path)


def test_a_newcomer_enrols_adds_a_command_and_types_it_into_another_program(launch, qtbot, wait, microphone, tmp_path):
    window = launch()
    guide = dialog(window, FirstRun)
    pick(guide.language, "ru")
    guide.next.click()
    wait(lambda: guide.prompter.isVisible() and guide.prompter.prompt.text() == "а")
    guide.prompter.record.click()
    for count, vowel in enumerate("аоу", 1):
        wait(lambda vowel=vowel: guide.prompter.prompt.text() == vowel)
        microphone.play(speech.room(speech.said(vowel, "ru", 90), after=0.6))
        wait(lambda count=count: len(window.desk.recordings) == count)
    guide.next.click()
    assert "новая вкладка" in guide.suggestion.text()
    microphone.play(speech.clip("новая вкладка", "ru"))
    wait(lambda: guide.verdict.text() == "✓  Press ctrl+t")
    guide.next.click()

    window.names.setCurrentRow(COMMANDS)
    window.editor.new.setText("доброе утро")
    in_force(qtbot, window, lambda: qtbot.keyClick(window.editor.new, Qt.Key.Key_Return))
    with rig.Notepad(tmp_path) as notepad:
        microphone.play(speech.clip("доброе утро", "ru"))
        wait(lambda: notepad.text() == "доброе утро")
    assert [recording.text for recording in Profile().recordings()] == list("аоу")
    assert Settings.load().vocabulary == str(window.desk.document.path)


def test_syllables_are_ranked_by_vowels_alone(launch, wait, microphone):
    teaching.enrol(Profile(), "ru", speech.vowels())
    window = launch("малина", "бумага", "молоко", language="ru", method="homogeneity")
    microphone.play(speech.by_syllables("бу ма га"))
    wait(lambda: history(window))
    assert history(window)[0][0] == window.listening.candidates.rows[0].candidate.text == "бумага"
    assert window.listening.memberships.accessibleDescription() == "у, а, а"


def test_a_close_call_is_chosen_by_key_learnt_and_unlearnt(launch, qtbot, wait, microphone):
    window = launch("write letter", "right letter", "open browser")
    microphone.play(speech.clip("write letter"))
    wait(lambda: "Which did you mean" in window.listening.verdict.text())
    second = window.listening.candidates.rows[1].candidate.text
    wait(window.isActiveWindow)
    qtbot.keyClick(window, Qt.Key.Key_2)
    wait(window.listening.unlearn.isEnabled)
    assert history(window)[0][0] == second
    assert [(r.kind, r.text) for r in Profile().recordings()] == [(store.CORRECTION, second)]
    window.listening.unlearn.click()
    wait(lambda: not Profile().recordings())


def test_history_says_why_and_corrects_with_one_click(launch, wait, microphone):
    window = launch("open browser", "save file", "new tab")
    microphone.play(speech.clip("the weather was quite nice yesterday"))
    wait(lambda: history(window))
    assert "sounded like no command" in history(window)[0][1]
    assert not Profile().recordings()
    meant = window.listening.candidates.rows[2].candidate.text
    window.listening.candidates.rows[2].click()
    wait(lambda: [recording.text for recording in Profile().recordings()] == [meant])


def test_states_are_shown_in_the_window_the_display_and_the_tray(launch, wait):
    window = launch("open browser", display=True)
    window.listening.mute.click()
    wait(lambda: window.listening.state.text() == "Muted")
    wait(lambda: window.tray.toolTip() == "voicecmd: Muted")
    assert window.display.isVisible() and QApplication.activeWindow() is not window.display
    window.tray.mute.trigger()
    window.tray.sleep.trigger()
    wait(lambda: window.listening.state.text() == "Asleep")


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
    assert [c.phrase for c in window.desk.vocabulary.commands[3:]] == ["<b>one</b>", "two"]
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


def test_takes_are_recorded_for_a_row_and_one_is_redone(launch, wait, microphone):
    window = launch("lights", page=COMMANDS)
    window.editor.form.takes.click()
    prompter = dialog(window, TakesDialog).prompter
    prompter.record.click()
    microphone.play(speech.clip("banana"))
    wait(lambda: prompter.list.item(0).text() == "✓  lights" and prompter.list.currentRow() == 1)
    (first,) = Profile().recordings()
    prompter.list.setCurrentRow(0)
    prompter.redo.click()
    microphone.play(speech.room(speech.said("banana") * 20).clip(-1, 1))
    wait(lambda: "Too loud" in prompter.verdict.text())
    (second,) = Profile().recordings()
    assert second != first and not prompter.recording


def test_a_spreadsheet_is_previewed_and_imported(launch, wait, tmp_path):
    (path := tmp_path / "stock.csv").write_bytes("Склад\n\nКод;Товар\n7;аспирин\n9;анальгин\n".encode("cp1251"))
    window = launch("выход", language="ru", page=COMMANDS)
    window.editor.open(path)
    importer = dialog(window, ImportDialog)
    wait(lambda: "encoding" in importer.summary.text())
    pick(importer.encoding, "cp1251")
    wait(lambda: importer.commands)
    pick(importer.column, "2")
    wait(lambda: importer.preview.item(0, 0).text() == "аспирин")
    pick(importer.typed, "код")
    importer.accept()
    wait(lambda: len(stored(window).commands) == 3)
    assert stored(window).commands[1].action == (Step("type", ("{код}",)),)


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


def test_options_change_control_phrases_and_lists(launch, wait):
    window = launch("open {app}", page=COMMANDS)
    wait(lambda: "no list named" in window.editor.model.index(0, 4).data())
    window.editor.options.click()
    options = dialog(window, OptionsDialog)
    options.controls["wake"].setText("hello computer")
    for column, text in enumerate(["app", "editor", "gedit"]):
        options.lists.item(0, column).setText(text)
    options.accept()
    wait(lambda: stored(window).lists == {"app": {"editor": "gedit"}} and not window.editor.model.notes)
    assert stored(window).controls == {"wake": "hello computer"}


def test_profiles_are_made_renamed_exported_imported_and_deleted(launch, wait, monkeypatch, tmp_path):
    teaching.enrol(Profile(), "ru", speech.vowels())
    window = launch("малина", language="ru", page=VOICE)
    wait(lambda: window.voice.vowels.list.count() == 10 and window.voice.words.prompts)

    def name(entry, text):
        choose(window.voice.menu, entry)
        dialog(window, QInputDialog).setTextValue(text)
        dialog(window, QInputDialog).accept()
        wait(lambda: window.voice.profiles.currentText() == text)

    for function in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, function, lambda *_: (str(tmp_path / "copy"), ""))
    choose(window.voice.menu, "Export…")
    wait((tmp_path / "copy").exists)
    name("New…", "guest")
    wait(lambda: not window.desk.recordings)
    name("Import…", "laptop")
    name("Rename…", "headset")
    wait(lambda: len(window.desk.recordings) == 6)
    choose(window.voice.menu, "Delete…")
    dialog(window, QMessageBox).button(QMessageBox.StandardButton.Yes).click()
    wait(lambda: store.names() == ["default", "guest"])


def test_settings_apply_and_are_remembered(launch, wait):
    window = launch("open browser", page=SETTINGS)
    for name, value in {"theme": "dark", "mode": "hold", "preset": "slides"}.items():
        pick(window.preferences.fields[name], value)
    wait(lambda: window.desk.state is not State.LISTENING and window.listening.talk.isVisibleTo(window.listening))
    assert QApplication.palette().window().color().lightness() < 64
    assert window.preferences.fields["order"].value() == 20
    assert (Settings.load().theme, Settings.load().mode, Settings.load().preset) == ("dark", "hold", "slides")


def test_every_control_has_a_name_and_takes_the_keyboard(launch):
    window = launch()
    window.editor.new.setText("hello")
    window.editor.new.returnPressed.emit()
    OptionsDialog(window, window.desk)
    controls = [
        w for w in window.findChildren(QWidget) if w.focusPolicy() & Qt.FocusPolicy.TabFocus and not w.focusProxy()
    ]
    ours = [
        w
        for w in controls
        if not w.objectName().startswith("qt_") and not w.parent().inherits("QComboBoxPrivateContainer")
    ]
    unnamed = [
        w
        for w in ours
        if not (
            w.accessibleName()
            or (isinstance(w, QAbstractButton) and w.text())
            or w.inherits("QTabBar")
            or isinstance(w, QDialog)
        )
    ]
    assert len(ours) > 50 and not unnamed


def test_a_damaged_profile_and_vocabulary_are_named_and_left_alone(launch, wait, tmp_path):
    Profile().change()
    Profile().path.write_bytes(b"not a database" * 100)
    (path := tmp_path / "broken.toml").write_text("[[command")
    window = launch(vocabulary=str(path))
    wait(lambda: Profile().path.name in window.problem.text())
    assert (Profile().path.read_bytes(), path.read_text()) == (b"not a database" * 100, "[[command")


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_gives_a_dialog_and_a_log(qtbot, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr("threading.excepthook", None)
    guard = app.Guard(print)
    guard.install()
    qtbot.addWidget(guard.box)
    guard.box.windowTitleChanged.connect(lambda: 1 / 0)
    guard.box.setWindowTitle("other")
    assert guard.box.isVisible()
    assert "ZeroDivisionError" in guard.log_path.read_text()


def test_the_app_starts_once_and_ends_cleanly_on_a_signal(microphone, home):
    with rig.voicecmd() as program:
        rig.until((home / "settings.json").exists)
        with rig.voicecmd() as second:
            assert second.process.wait(rig.PATIENCE_S) == 0
        program.process.terminate()
        assert program.process.wait(rig.PATIENCE_S) == 0
    assert Settings.load().geometry and not (home / "errors.log").exists()
