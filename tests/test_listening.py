"""`voicecmd listen` as a process of its own, on the virtual microphone."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests import rig
from tests.speech import room, said
from voicecmd import Profile
from voicecmd.actions import desktop
from voicecmd.vocabulary import files


@pytest.fixture
def words(tmp_path):
    (path := tmp_path / "words.toml").write_text(
        'language = "en-us"\n[[command]]\nphrase = "open browser"\n[[command]]\nphrase = "save file"\n'
    )
    return path


def listen(vocabulary, *options):
    return rig.voicecmd("listen", "--json", "--vocabulary", vocabulary, *options)


def speak(microphone, text):
    microphone.play(room(said(text), before=0.3, after=0.4)).wait()


def best(utterance):
    return utterance["status"], utterance["candidates"][0]["command"]


def streams():
    return subprocess.check_output(["pactl", "list", "short", "source-outputs"], text=True).splitlines()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_it_prints_at_once_and_a_signal_releases_the_microphone(microphone, words, home, ending):
    with listen(words) as program:
        program.expect("listening")
        speak(microphone, "save file")
        utterance = program.utterance()
        assert (utterance["file"], *best(utterance)) == (None, "accepted", "save file") and streams()
        program.process.send_signal(ending)
        assert program.process.wait(rig.PATIENCE_S) == 0
    rig.until(lambda: not streams())
    assert not home.exists()


def test_a_closed_pipe_ends_it_quietly(microphone, words):
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-m", "voicecmd", "listen", "--vocabulary", words], stdout=pipe, stderr=pipe, text=True
    ) as process:
        assert "listening" in process.stderr.readline()
        process.stdout.close()
        speak(microphone, "save file")
        assert (process.wait(rig.PATIENCE_S), process.stderr.read()) == (0, "")


def test_it_outlives_the_sound_server(microphone, words):
    with listen(words) as program:
        program.expect("listening")
        microphone.play(room(said("open browser"), before=0.2))
        time.sleep(0.6)
        microphone.kill()
        program.expect("microphone lost")
        microphone.start()
        program.expect("voicecmd: listening")
        time.sleep(1)  # Sound that starts at once may be the end of a sentence, and is rejected.
        speak(microphone, "save file")
        assert best(program.utterance()) == ("accepted", "save file")
    assert sum("accepted" in line for line in program.lines) == 1


def test_zeros_are_called_muted_and_a_missing_device_lists_the_others(microphone, words):
    with listen(words) as program, listen(words, "--device", "no such thing") as other:
        assert "The inputs are" in other.expect("no such thing") and other.process.wait() == 1
        assert "no permission" in program.expect("no signal")


def test_an_overflow_never_acts(microphone, words):
    """The process is stopped in mid-word, as a suspended or overloaded machine stops it."""
    with listen(words) as program:
        program.expect("listening")
        player = microphone.play(room(said("open browser", speed=90), before=0.2, after=0.5))
        time.sleep(0.8)
        program.process.send_signal(signal.SIGSTOP)
        time.sleep(0.7)
        program.process.send_signal(signal.SIGCONT)
        assert program.utterance()["reason"] == "sound was lost"
        player.wait()
        time.sleep(1.5)
        speak(microphone, "save file")
        assert best(json.loads(program.expect("accepted"))) == ("accepted", "save file")


def test_outside_edits_reload_and_wait_for_approval(microphone, words, run, tmp_path):
    original, marker = words.read_text(), tmp_path / "ran"
    with listen(words) as program:
        program.expect("listening")
        words.write_text(original + "[[command")
        program.expect("last good version")
        words.write_text(original + f'[[command]]\nphrase = "make a mark"\naction = {{ run = ["touch", "{marker}"] }}')
        program.expect("suspended (make a mark)")
        speak(microphone, "make a mark")
        assert program.utterance()["effect"] == "not approved" and not marker.exists()
        run("vocabulary", "approve", "--yes", "--vocabulary", words)
        speak(microphone, "make a mark")
        rig.until(marker.exists)


def test_hold_to_talk_and_dry_run(microphone, notepad):
    with listen("desk-en", "--mode", "hold", "--key", "f9", "--dry-run") as program:
        program.expect("waiting for the key")
        speak(microphone, "new tab")
        with desktop.connect().holding(["f9"]):
            speak(microphone, "select all")
        utterance = program.utterance()
    assert (*best(utterance), utterance["effect"]) == ("accepted", "select all", "would act")
    assert set(notepad.events()) == {"key down F9", "key up F9"}


def test_toggle_by_signals_and_waking(microphone, words):
    with listen(words, "--mode", "toggle") as toggled, listen(words, "--mode", "wake") as sleeper:
        toggled.expect("waiting for the key")
        sleeper.expect("asleep")
        speak(microphone, "open browser")
        assert sleeper.utterance()["reason"] == "asleep"
        speak(microphone, "wake up and listen")
        sleeper.expect('"wakes"')
        toggled.process.send_signal(signal.SIGUSR1)
        toggled.expect("listening")
        speak(microphone, "save file")
        assert best(toggled.utterance()) == best(sleeper.utterance()) == ("accepted", "save file")


def test_enrolling_prompts_and_records(microphone):
    with rig.voicecmd("enrol", "--language", "ru", "а", "о") as program:
        for vowel in "ао":
            program.expect(f"/2  {vowel}")
            microphone.play(room(said(vowel, "ru", 90), after=0.6))
        assert program.process.wait(rig.PATIENCE_S) == 0
    assert [recording.text for recording in Profile().recordings()] == ["а", "о"]


def test_a_task_by_voice_alone(microphone, run, tmp_path):
    """Open an editor, spell a word, select, copy, paste and save, with the shipped commands and one of our own."""
    rig.require("Xvfb", "xclip")
    spelling = files.shipped()["spelling-en"].read_text()
    letters = next(line for line in spelling.splitlines() if line.startswith("letter ="))
    editor = json.dumps(["timeout", "60", sys.executable, str(Path(__file__).with_name("notepad.py")), str(tmp_path)])
    text = files.shipped()["desk-en"].read_text().replace("[lists]", f"[lists]\n{letters}")
    text += f'[[command]]\nphrase = "open editor"\naction = {{ run = {editor} }}\n'
    (path := tmp_path / "task.toml").write_text(
        text + '[[command]]\nphrase = "spell {letter+}"\naction = { type = "{letter}" }'
    )
    run("vocabulary", "approve", "--yes", "--vocabulary", path)
    with listen(path) as program:
        program.expect("listening")
        try:
            for command in (
                "open editor",
                "spell hotel india",
                "select all",
                "copy that",
                "end of line",
                "paste here",
                "save file",
            ):
                speak(microphone, command)
                assert program.utterance()["effect"] == "acts"
                rig.until((tmp_path / "ready").exists)
            assert rig.until(lambda: rig.read(tmp_path / "saved")) == "hihi"
        finally:
            subprocess.run(["pkill", "-f", f"notepad.py {tmp_path}"], check=False)
