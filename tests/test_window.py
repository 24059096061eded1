"""The real window, on a real X server, listening to the virtual microphone."""

import sys

import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QWidget,
)

from tests import rig, speech
from tests.screens import SETTINGS, history, pick
from voicecmd.app import teaching
from voicecmd.app.listener import State
from voicecmd.gui import app
from voicecmd.gui.options import OptionsDialog
from voicecmd.profile import store
from voicecmd.profile.store import Profile
from voicecmd.settings import Settings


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
