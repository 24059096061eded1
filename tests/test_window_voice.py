"""The first run and the Voice page, in the real window."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import (
    QFileDialog,
    QInputDialog,
    QMessageBox,
)

from tests import rig, speech
from tests.screens import COMMANDS, VOICE, choose, dialog, in_force, pick
from voicecmd.app import teaching
from voicecmd.gui.first_run import FirstRun
from voicecmd.gui.prompter import TakesDialog
from voicecmd.profile import store
from voicecmd.profile.store import Profile
from voicecmd.settings import Settings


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
