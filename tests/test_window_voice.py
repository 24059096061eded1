"""The first run and the Voice page, in the real window."""

import contextlib

import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QFileDialog, QInputDialog, QMessageBox

from tests import rig, speech
from tests.screens import COMMANDS, LISTEN, VOICE, choose, dialog, history, in_force, pick
from voicecmd.actions import launchers
from voicecmd.app import library, teaching
from voicecmd.gui import widgets
from voicecmd.gui.voice.enrolment import GAIN, WORDS
from voicecmd.gui.voice.first_run import FirstRun
from voicecmd.gui.voice.takes import TakesDialog
from voicecmd.profile import store
from voicecmd.profile.counts import Outcome
from voicecmd.profile.recordings import DeletedError
from voicecmd.profile.store import Profile
from voicecmd.settings import Settings
from voicecmd.vocabulary.commands import Vocabulary


@pytest.fixture
def answer(wait, microphone):
    """Return a function that says some words, or the prompt, and waits until a take is kept."""

    def say(prompter, words="", language="en-us", **voice):
        wait(lambda: prompter.is_recording)
        before = list(prompter.takes)
        microphone.play(speech.room(speech.said(words or prompter.prompt.text(), language, **voice), after=0.3))
        wait(lambda: prompter.takes != before)

    return say


def texts():
    return [recording.text for recording in Profile().recordings()]


def test_a_newcomer_enrols_adds_a_command_and_types_it_into_another_program(
    launch, qtbot, wait, microphone, answer, tmp_path, monkeypatch
):
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    window = launch()
    guide = dialog(window, FirstRun)
    pick(guide.language, "ru")
    guide.next.click()
    vowels = guide.enrolment.vowels
    wait(lambda: vowels.isVisible() and vowels.prompt.text() == "а")
    vowels.record.click()
    answer(vowels, language="ru", speed=90)
    guide.next.click()
    assert "новая вкладка" in guide.suggestion.text() and not vowels.is_recording
    wait(lambda: window.desk.recognizer.vowels)
    microphone.play(speech.clip("новая вкладка", "ru"))
    wait(lambda: guide.verdict.text() == "✓  Press ctrl+t")
    guide.next.click()
    wait(launchers.MENU.exists)

    window.names.setCurrentRow(COMMANDS)
    window.editor.new.setText("доброе утро")
    in_force(qtbot, window, lambda: qtbot.keyClick(window.editor.new, Qt.Key.Key_Return))
    with rig.Notepad(tmp_path) as notepad:
        microphone.play(speech.clip("доброе утро", "ru"))
        wait(lambda: notepad.text() == "доброе утро")
    assert texts() == ["а"] and not launchers.LOGIN.exists()
    assert Settings.load().vocabulary == str(window.desk.document.path)


def test_enrolment_resumes_runs_on_by_itself_and_shows_its_gain(launch, wait, microphone, answer):
    done = ["seat", "sit", "bait", "set", "sat", "spot", "thought", "boat", "boot", "but", "bird"]
    teaching.enrol(Profile(), "en-us", [(word, speech.clip(word)) for word in done])
    teaching.teach(Profile(), "en-us", [("lights", speech.clip("banana", pitch=pitch)) for pitch in (45, 55)])
    window = launch("open browser", "lights", page=VOICE)
    steps = window.voice.enrolment
    wait(lambda: steps.vowels.missing_rows == [8] and steps.vowels.prompt.text() == "foot")
    steps.vowels.record.click()
    microphone.play(speech.room(speech.said("hang on a second"), after=0.3))
    wait(lambda: "did not sound like “foot”" in steps.vowels.verdict.text())
    answer(steps.vowels)
    assert steps.currentIndex() == WORDS
    answer(steps.words, pitch=45)
    window.names.setCurrentRow(LISTEN)
    window.names.setCurrentRow(VOICE)
    assert not steps.words.is_recording
    steps.words.record.click()
    answer(steps.words, pitch=55)
    wait(lambda: steps.currentIndex() == GAIN and steps.gain.gain)
    assert steps.gain.headline.text() == "4 of 4 would act at once, up from 2"
    assert texts()[-3:] == ["foot", "open browser", "open browser"] and not history(window)


def test_the_prompts_follow_a_shorter_vocabulary(launch, wait):
    window = launch(*(f"window {number}" for number in range(30)), page=VOICE)
    words = window.voice.enrolment.words
    wait(lambda: len(words.prompts) == 30)
    words.list.setCurrentRow(29)
    window.desk.open(window, lambda: library.keep(Vocabulary.of(["lights"], "en-us"), "short"))
    wait(lambda: words.list.count() == 2 and words.prompt.text() == "lights")


def test_several_commands_are_taught_in_one_run_and_a_take_is_redone(launch, wait, microphone, answer):
    teaching.teach(Profile(), "en-us", [("save file", speech.clip("save file", pitch=pitch)) for pitch in (40, 60)])
    window = launch("lights", "save file")
    wait(lambda: window.desk.recordings)
    widgets.show(TakesDialog(window, window.desk, "lights", "save file"))
    prompter = dialog(window, TakesDialog).prompter
    prompter.record.click()
    microphone.play(speech.room(speech.said("banana"), after=0.3))
    wait(lambda: "say it the same way" in prompter.verdict.text())
    answer(prompter, "banana", pitch=55)
    answer(prompter, "banana", pitch=45)
    answer(prompter)
    assert texts() == ["save file"] * 2 + ["lights"] * 3 + ["save file"] and not prompter.is_recording

    before = list(prompter.takes)
    prompter.list.setCurrentRow(0)
    prompter.redo.click()
    microphone.play(speech.room(speech.said("banana") * 6, after=0.3).clip(-1, 1))
    wait(lambda: "Too loud" in prompter.verdict.text())
    assert prompter.takes[1:] == before[1:] and set(Profile().recordings()) == set(prompter.takes) != set(before)
    assert prompter.list.item(0).text() == "⚠  lights" and not prompter.is_recording
    prompter.erase.click()
    wait(lambda: prompter.missing_rows == [0])


def test_troublesome_commands_are_offered_for_practice(launch, wait, answer):
    teaching.teach(Profile(), "en-us", [("save file", speech.clip("save file", pitch=pitch)) for pitch in (30, 40, 60)])
    for phrase in ("open browser", "save file", "save file"):
        Profile().counts.add("en-us", phrase, Outcome.ASKED)
    window = launch("open browser", "save file", "lights", page=VOICE)
    practice = window.voice.practice
    window.voice.enrolment.setCurrentWidget(practice.parent())
    wait(lambda: practice.table.rowCount() == 2 and window.desk.recordings)
    assert [practice.table.item(0, column).text() for column in range(4)] == ["save file", "0", "2", "0"]
    practice.practise.click()
    takes = dialog(window, TakesDialog)
    assert len(takes.prompter.missing_rows) == 6
    takes.prompter.record.click()
    answer(takes.prompter)
    takes.accept()
    wait(lambda: practice.table.rowCount() == 1)
    assert practice.table.item(0, 0).text() == "open browser" and texts() == ["save file"] * 4


def can_be_read(desk):
    with contextlib.suppress(DeletedError):
        return all(len(recording.samples) for recording in desk.recordings)


def test_profiles_are_made_renamed_exported_imported_and_deleted(launch, wait, monkeypatch, tmp_path):
    teaching.enrol(Profile(), "ru", speech.vowels())
    window = launch("малина", language="ru", page=VOICE)
    wait(lambda: window.voice.enrolment.vowels.list.count() == 10 and window.voice.enrolment.words.prompts)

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
    wait(lambda: window.voice.enrolment.vowels.takes[0] is window.desk.recordings[0] and can_be_read(window.desk))
    choose(window.voice.menu, "Delete…")
    dialog(window, QMessageBox).button(QMessageBox.StandardButton.Yes).click()
    wait(lambda: store.names() == ["default", "guest"])
