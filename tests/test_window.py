"""The real window, on a real X server, listening to the virtual microphone."""

import contextlib
import logging
import sys

import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QAbstractButton, QApplication, QDialog, QWidget

from tests import rig, speech
from tests.screens import COMMANDS, LISTEN, SETTINGS, dialog, history, in_force, pick, stored
from voicecmd.actions import desktop
from voicecmd.app import log, teaching
from voicecmd.app.approval import Approvals
from voicecmd.app.observer import State
from voicecmd.audio import portaudio
from voicecmd.gui import app
from voicecmd.gui.key_capture import KeyDialog
from voicecmd.gui.vocabulary.options import OptionsDialog
from voicecmd.profile import store
from voicecmd.profile.store import Profile
from voicecmd.settings import Settings
from voicecmd.vocabulary import files


def approved(path, *commands):
    """Write an English vocabulary of these commands' TOML, and approve it."""
    path.write_text('version = 2\nlanguage = "en-us"\n' + "".join(f"[[command]]\n{text}\n" for text in commands))
    vocabulary = files.load(path)
    Approvals(path).grant(vocabulary, vocabulary.commands)
    return str(path)


@pytest.fixture
def say(microphone, qtbot):
    """Say something, and once every widget has been told, return the history's line for it."""

    def speak(window, text):
        with qtbot.waitSignal(window.desk.signals.heard, timeout=1000 * rig.PATIENCE_S):
            microphone.play(speech.room(speech.said(text), before=0.4))
        return history(window)[0]

    return speak


def test_syllables_are_ranked_by_vowels_alone(launch, wait, microphone):
    teaching.enrol(Profile(), "ru", speech.vowels())
    window = launch("малина", "бумага", "молоко", language="ru", method="homogeneity")
    page = window.listening
    assert not page.memberships.isVisible()
    page.details.button.click()
    microphone.play(speech.by_syllables("бу ма га"))
    wait(lambda: history(window))
    assert history(window)[0][0] == page.review.candidates.rows[0].candidate.text == "бумага"
    assert page.memberships.accessibleDescription() == "у, а, а"
    assert (page.spectrogram.captions[0].words, page.spectrogram.captions[0].vowels) == ("бумага", "vowels: у а а")


def test_a_close_call_is_chosen_by_key_learnt_and_unlearnt(launch, qtbot, wait, say):
    window = launch("write letter", "right letter", "open browser")
    page = window.listening
    say(window, "write letter")
    wait(page.question.isVisible)
    assert [row.isVisible() for row in page.question.choices.rows] == [True, True, False, False, False]
    assert "Say its number" in window.display.question.advice.text()
    second = page.question.choices.rows[1].candidate.text
    wait(window.isActiveWindow)
    qtbot.keyClick(window, Qt.Key.Key_2)
    wait(page.review.unlearn.isEnabled)
    assert history(window)[0][0] == second
    assert [(each.kind, each.text) for each in Profile().recordings()] == [(store.CORRECTION, second)]
    page.review.unlearn.click()
    wait(lambda: not Profile().recordings())


def test_history_says_why_and_a_lesson_stays_with_its_profile(launch, qtbot, wait, say):
    window = launch("open browser", "save file", "new tab")
    review = window.listening.review
    say(window, "save file")
    assert window.display.heading.text() == "save file"
    assert "Ignored" in say(window, "the weather was quite nice yesterday")[1]
    assert window.display.heading.text() == "Nothing was done"
    assert not Profile().recordings()
    review.meant.setText("New Tab")
    review.meant.returnPressed.emit()
    wait(review.unlearn.isEnabled)
    window.desk.change(profile="guest")
    assert not review.unlearn.isEnabled()
    window.desk.workspace.unlearn()
    window.desk.close()
    assert [recording.text for recording in Profile().recordings()] == ["new tab"]


def test_a_confirmation_says_how_to_answer_and_the_sleep_button_closes_it(launch, wait, say, tmp_path):
    marker = tmp_path / "ran"
    command = f'phrase = "delete everything"\nconfirm = true\naction = {{ run = ["touch", "{marker}"] }}'
    window = launch(vocabulary=approved(tmp_path / "mine.toml", command))
    panel = window.display.question
    say(window, "delete everything")
    wait(panel.isVisible)
    assert (panel.title.text(), panel.advice.text()) == ("Really do “delete everything”?", "Say “yes” or “no”.")
    window.listening.sleep.click()
    panel.yes.click()
    wait(lambda: window.desk.state is State.ASLEEP and not panel.isVisible())
    window.listening.sleep.click()
    say(window, "delete everything")
    assert not marker.exists()
    say(window, "yes")
    wait(marker.exists)
    assert not Profile().recordings()


def test_a_command_does_not_type_into_the_editor(launch, wait, say, tmp_path):
    path = approved(tmp_path / "mine.toml", 'phrase = "good morning"\naction = { type = "hello" }')
    window = launch(vocabulary=path, page=COMMANDS)
    window.editor.form.phrase.setFocus()
    wait(window.editor.form.phrase.hasFocus)
    say(window, "good morning")
    wait(lambda: history(window)[0][1].startswith("⚠  Failed") and window.notices.messages)
    window.editor.form.flush()
    assert window.desk.vocabulary.commands[0].phrase == "good morning"


def test_vocabularies_listen_together_and_one_switches_another(launch, qtbot, wait, say, tmp_path):
    switch = 'phrase = "leave the game"\naction = { vocabulary = ["off", "game"] }'
    window = launch(vocabulary=approved(tmp_path / "desk.toml", switch, 'phrase = "save file"'))
    approved(tmp_path / "game.toml", 'phrase = "fire weapon"', 'phrase = "(save|keep) file"')
    window.desk.open(window, lambda: tmp_path / "game.toml", beside=True)
    wait(lambda: "“save file” (desk, game)" in window.shelf.shared.text())
    assert say(window, "fire weapon")[1] == "✓  Recognised"
    say(window, "leave the game")
    wait(lambda: not window.shelf.switches[1].isChecked())
    assert "not active" in say(window, "fire weapon")[1]
    window.desk.close()

    again = launch(**vars(Settings.load()))
    assert [box.isChecked() for box in again.shelf.switches] == [True, False]
    assert again.desk.document.name == "game"
    in_force(qtbot, again, lambda: again.desk.close_vocabulary(again.desk.document))
    assert (again.shelf.tabs.count(), again.desk.recent()) == (1, [tmp_path / "game.toml"])


def test_the_sheet_lists_what_is_active_and_leaves_the_focus_alone(launch, wait, say, tmp_path):
    commands = 'phrase = "(louder|volume up) {n:1..10}"', 'phrase = "save file"', 'phrase = "fire"\nenabled = false'
    window = launch(vocabulary=approved(tmp_path / "mine.toml", *commands))
    sheet = window.sheet
    wait(window.isActiveWindow)
    say(window, "what can I say")
    wait(lambda: sheet.isVisible() and sheet.model.entries)
    patterns = [entry.pattern for entry in sheet.model.entries]
    assert patterns[:3] == ["(louder / volume up) ‹1–10›", "save file", "go to sleep"]
    assert "wake up" not in patterns and window.isActiveWindow()
    sheet.search.setText("VOLUME")
    assert [entry.example for entry in sheet.model.entries] == ["louder 6"]
    say(window, "never mind")
    assert not sheet.isVisible()


def test_the_grid_takes_a_bare_number_while_it_shows(launch, wait, say, tmp_path):
    window = launch(vocabulary=approved(tmp_path / "mine.toml", 'phrase = "show grid"\naction = { grid = "show" }'))
    say(window, "show grid")
    wait(window.grid.isVisible)
    assert "Say a number" in window.grid.advice and not window.display.isVisible()
    assert say(window, "seven") == ["7", "✓  Grid 7"]
    say(window, "never mind")
    wait(lambda: window.display.isVisible() and not window.grid.isVisible())
    assert "7" not in [entry.command.phrase for entry in window.desk.listener.active_commands()]


def test_states_are_shown_and_sounds_do_not_close_the_microphone(launch, wait, say):
    window = launch("open browser")
    portaudio.play(speech.quiet(0.1))
    window.listening.mute.click()
    wait(lambda: window.listening.state.text() == window.display.heading.text() == "Muted")
    assert window.tray.toolTip() == "voicecmd: Muted"
    assert window.display.isVisible() and QApplication.activeWindow() is not window.display
    window.tray.mute.trigger()
    wait(lambda: window.desk.state is State.LISTENING)
    portaudio.play(speech.quiet(0.1))
    assert say(window, "open browser")[0] == "open browser" and not window.notices.messages
    window.tray.sleep.trigger()
    wait(lambda: window.display.detail.text() == "Say “wake up”.")


def test_a_message_goes_with_its_cause(launch, wait):
    window = launch("open browser")
    path = window.desk.document.path
    text = path.read_text()
    path.write_text("[[command")
    wait(lambda: "last good version" in "".join(window.notices.messages))
    path.write_text(text)
    wait(lambda: not window.notices.isVisible())


def test_a_renamed_command_keeps_its_takes_and_takes_no_others(launch, wait):
    takes = [("open door", speech.clip("banana")), ("open", speech.clip("seat"))]
    teaching.teach(Profile(), "en-us", takes)
    window = launch("open door", "open", page=COMMANDS)

    def texts():
        return [recording.text for recording in Profile().recordings()]

    for typed in ("open do", "open", "open ga", "open gate"):
        window.editor.form.phrase.setText(typed)
        window.editor.form.phrase.textEdited.emit(typed)
        window.editor.form.flush()
    wait(lambda: texts() == ["open gate", "open"] and stored(window).commands[0].phrase == "open gate")
    for _ in range(4):
        window.desk.undo()
    wait(lambda: texts() == ["open door", "open"])


def test_settings_apply_and_are_remembered(launch, qtbot, wait):
    window = launch("open browser", page=SETTINGS)
    page = window.preferences
    recognizer = window.desk.recognizer
    pick(page.fields["theme"], "dark")
    pick(page.fields["mode"], "hold")
    page.talk_key.click()
    wait(dialog(window, KeyDialog).isActiveWindow)
    with contextlib.closing(desktop.connect()) as keyboard:
        keyboard.press("rightalt")
        keyboard.release("rightalt")
    wait(lambda: window.desk.state is State.WAITING and Settings.load().talk_key == "rightalt")
    assert QApplication.palette().window().color().lightness() < 64
    assert window.desk.workspace.prepared.recognizer is recognizer
    assert not page.fields["preset"].isVisible()
    in_force(qtbot, window, lambda: pick(page.fields["preset"], "slides"))
    assert page.fields["order"].value() == 20
    assert (Settings.load().theme, Settings.load().mode, Settings.load().preset) == ("dark", "hold", "slides")


def test_every_control_has_a_name_and_takes_the_keyboard(launch):
    window = launch()
    window.editor.new.setText("hello")
    window.editor.new.returnPressed.emit()
    OptionsDialog(window, window.desk)

    def is_ours(widget):
        takes_focus = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        is_qts = widget.objectName().startswith("qt_") or widget.parent().inherits("QComboBoxPrivateContainer")
        return takes_focus and not is_qts

    def is_named(widget):
        has_text = isinstance(widget, QAbstractButton) and widget.text()
        is_tabs = widget.inherits("QTabBar") or widget.parent().inherits("QTabBar")
        return widget.accessibleName() or has_text or is_tabs or isinstance(widget, QDialog)

    ours = [widget for top in (window, window.sheet) for widget in top.findChildren(QWidget) if is_ours(widget)]
    assert len(ours) > 50
    assert [widget for widget in ours if not is_named(widget)] == []


def test_a_damaged_profile_and_vocabulary_are_named_and_left_alone(launch, wait, say, tmp_path):
    Profile().change()
    Profile().path.write_bytes(b"not a database" * 100)
    broken = tmp_path / "broken.toml"
    broken.write_text("[[command")
    good = approved(tmp_path / "good.toml", 'phrase = "save file"')
    window = launch(vocabulary=str(broken), vocabularies=(str(broken), good), page=LISTEN)
    messages = "\n".join(window.notices.messages)
    assert Profile().path.name in messages and "broken.toml" in messages
    assert say(window, "save file") == ["save file", "✓  Recognised"]
    assert (Profile().path.read_bytes(), broken.read_text()) == (b"not a database" * 100, "[[command")


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_gives_a_dialog_and_a_log_without_the_users_text(qtbot, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr("threading.excepthook", None)
    monkeypatch.setattr(logging.getLogger("voicecmd"), "handlers", [])
    log.to_files()
    guard = app.Guard(None, print)
    guard.install()
    qtbot.addWidget(guard.box)
    guard.box.windowTitleChanged.connect(lambda title: int(title))
    guard.box.setWindowTitle("hunter two")
    assert guard.box.isVisible()
    assert "ValueError" in log.errors_path().read_text()
    assert "hunter" not in log.errors_path().read_text()


def test_the_app_starts_once_and_ends_cleanly_on_a_signal(microphone, home):
    with rig.voicecmd() as program:
        rig.until(lambda: "listening" in rig.read(home / "voicecmd.log"))
        with rig.voicecmd() as second:
            assert second.process.wait(rig.PATIENCE_S) == 0
        program.process.terminate()
        assert program.process.wait(rig.PATIENCE_S) == 0
    assert Settings.load().geometry and not (home / "errors.log").exists()
