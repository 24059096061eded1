"""`voicecmd listen` as a process of its own, on the virtual microphone."""

import contextlib
import json
import signal
import subprocess
import sys
import threading
import time
from datetime import datetime

import pytest

import voicecmd
from tests import rig, speech
from tests.speech import room, said
from voicecmd import Profile
from voicecmd.actions import desktop
from voicecmd.app.configuration import Configuration, Source
from voicecmd.vocabulary.commands import MOST_ENTRIES, Vocabulary


@pytest.fixture
def words(tmp_path):
    (path := tmp_path / "words.toml").write_text(
        'language = "en-us"\n[[command]]\nphrase = "open browser"\n[[command]]\nphrase = "save file"\n'
    )
    return path


def listen(vocabulary, *options):
    return rig.voicecmd("listen", "--json", "--vocabulary", vocabulary, *options)


def speak(microphone, text):
    microphone.play(room(said(text), before=0.3, after=0.4)).wait(rig.PATIENCE_S)


def best(utterance):
    return utterance["status"], utterance["candidates"][0]["command"]


def streams():
    return subprocess.check_output(["pactl", "list", "short", "source-outputs"], text=True).splitlines()


def test_it_prints_at_once_and_a_signal_releases_the_microphone(microphone, words, home):
    with listen(words) as program:
        program.expect("listening")
        speak(microphone, "save file")
        utterance = program.utterance()
        assert (utterance["file"], *best(utterance)) == (None, "accepted", "save file") and streams()
        program.process.send_signal(signal.SIGTERM)
        assert program.process.wait(rig.PATIENCE_S) == 0
    rig.until(lambda: not streams())
    assert not list(home.rglob("*.voiceprofile"))


def pcm(*parts):
    return (room(*parts) * 32767).astype("<i2").tobytes()


def listen_to_a_pipe(vocabulary):
    return rig.voicecmd("listen", "--json", "--vocabulary", vocabulary, "--raw", 16000, "-", stdin=subprocess.PIPE)


def pipe_in(program, text):
    program.process.stdin.buffer.write(pcm(said(text)))
    program.process.stdin.buffer.flush()


def test_a_closed_pipe_ends_it_quietly(words):
    command = [sys.executable, "-m", "voicecmd", "listen", "--vocabulary", words, "--raw", "16000", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        process.stdin.write(pcm(said("save file")))
        process.stdin.flush()
        assert (process.wait(rig.PATIENCE_S), process.stderr.read()) == (0, b"voicecmd: listening\n")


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
        player.wait(rig.PATIENCE_S)
        time.sleep(1.5)
        speak(microphone, "save file")
        assert best(json.loads(program.expect("accepted"))) == ("accepted", "save file")


def test_outside_edits_reload_and_wait_for_approval(words, run, tmp_path):
    original, marker = words.read_text(), tmp_path / "ran"
    with listen_to_a_pipe(words) as program:
        program.expect("listening")
        words.write_text(original + "[[command")
        program.expect("last good version")
        words.write_text(original + f'[[command]]\nphrase = "make a mark"\naction = {{ run = ["touch", "{marker}"] }}')
        program.expect("suspended (make a mark)")
        pipe_in(program, "make a mark")
        assert program.utterance()["effect"] == "not approved" and not marker.exists()
        run("vocabulary", "approve", "--yes", "--vocabulary", words)
        pipe_in(program, "make a mark")
        rig.until(marker.exists)


def test_hold_to_talk_and_dry_run(microphone, notepad):
    with listen("desk-en", "--mode", "hold", "--key", "f9", "--dry-run") as program:
        program.expect("waiting for the key")
        speak(microphone, "new tab")
        with contextlib.closing(desktop.connect()) as keyboard:
            keyboard.press("f9")
            speak(microphone, "select all")
            keyboard.release("f9")
        utterance = program.utterance()
    assert (utterance["candidates"][0]["text"], utterance["effect"]) == ("select all", "would act")
    assert set(notepad.events()) == {"key down F9", "key up F9"}


def test_toggle_by_signals(microphone, words):
    with listen(words, "--mode", "toggle") as toggled:
        toggled.expect("waiting for the key")
        speak(microphone, "open browser")
        toggled.process.send_signal(signal.SIGUSR1)
        toggled.expect("listening")
        speak(microphone, "save file")
        assert best(toggled.utterance()) == ("accepted", "save file")


def test_enrolling_prompts_and_records(microphone):
    with rig.voicecmd("enrol", "--language", "ru", "а", "о") as program:
        for vowel in "ао":
            program.expect(f"/2  {vowel}")
            microphone.play(room(said(vowel, "ru", 90), after=0.6))
        assert program.process.wait(rig.PATIENCE_S) == 0
    assert [recording.text for recording in Profile().recordings()] == ["а", "о"]


def pactl(*words):
    return subprocess.check_output(["pactl", *words], text=True).strip()


def test_an_unplugged_microphone_is_waited_for_and_no_other_is_obeyed(microphone, words, run):
    def plug_in():
        return pactl("load-module", "module-null-sink", "sink_name=headset", "norewinds=1")

    module = plug_in()
    pactl("set-default-source", "headset.monitor")
    try:
        with listen(words) as by_default, listen(words, "--device", "HEADSET") as by_name:
            programs = by_default, by_name
            for program in programs:
                program.expect("listening")
            pactl("unload-module", module)
            pactl("set-default-source", "vmic.monitor")
            speak(microphone, "open browser")
            for program in programs:
                program.expect("headset.monitor has gone")
            module = plug_in()
            for program in programs:
                program.expect("voicecmd: listening")
            microphone.play(room(said("save file"), before=1.5), "headset")
            for program in programs:
                assert best(program.utterance()) == ("accepted", "save file")
        assert "headset.monitor" in run("devices")[1].splitlines()
    finally:
        subprocess.run(["pactl", "unload-module", module], check=False)
        pactl("set-default-source", "vmic.monitor")


@pytest.fixture
def tally(tmp_path, run):
    """A vocabulary whose commands add a line to a file, fail, or ask first."""
    count = json.dumps(["sh", "-c", f"echo >> {tmp_path}/tally"])
    path = tmp_path / "tally.toml"
    path.write_text(f"""language = "en-us"
        [[command]]
        phrase = "count one more"
        group = "sums"
        columns = {{ code = "007" }}
        action = {{ run = {count} }}
        [[command]]
        phrase = "break something"
        action = {{ run = ["no such program"] }}
        [[command]]
        phrase = "delete everything"
        confirm = true
        """)
    run("vocabulary", "approve", "--yes", "--vocabulary", path)
    return path


def test_of_two_on_one_desktop_one_acts_until_it_quits(microphone, tally, tmp_path):
    with listen(tally) as first:
        first.expect("listening")
        speak(microphone, "count one more")
        first.utterance()
        with listen(tally) as second:
            second.expect("Another voicecmd acts")
            rig.until(lambda: len(streams()) == 2)
            speak(microphone, "count one more")
            assert (first.utterance()["effect"], second.utterance()["effect"]) == ("acts", "left to another voicecmd")
            first.process.terminate()
            first.process.wait()
            speak(microphone, "count one more")
            assert second.utterance()["effect"] == "acts"
    rig.until(lambda: rig.read(tmp_path / "tally") == "\n" * 3)


def piped(sound, *words):
    """Run a verb on 16-bit samples from standard input, and return its lines of JSON and its errors."""
    command = [sys.executable, "-m", "voicecmd", *map(str, words), "--json", "--raw", "16000", "-"]
    result = subprocess.run(command, input=sound, capture_output=True, timeout=2 * rig.PATIENCE_S, check=True)
    return [json.loads(line) for line in result.stdout.splitlines()], result.stderr.decode()


def test_piped_sound_acts_and_the_json_tells_what_became_of_it(tally, tmp_path):
    sound = pcm(said("count one more"), 2.0, said("break something"), 2.0, said("delete everything"), 11.0, said("yes"))
    lines, log = piped(sound, "listen", "--verbose", "--vocabulary", tally)
    counted, broken, asked = [line for line in lines if line["effect"] != "none"]
    assert (
        counted["candidates"][0].items() >= {"vocabulary": "tally", "group": "sums", "columns": {"code": "007"}}.items()
    )
    assert counted["steps"][0]["run"][:2] == ["sh", "-c"] and datetime.fromisoformat(counted["time"]).tzinfo
    assert (counted["failed"], broken["failed"], asked["effect"]) == (False, True, "asks")
    assert "acts run" in log and "count one more" not in log
    rig.until(lambda: rig.read(tmp_path / "tally") == "\n")


def test_the_largest_list_leaves_room_for_the_control_phrases():
    names = Vocabulary.of((f"item {number}" for number in range(MOST_ENTRIES)), "en-us")
    own, control = Configuration((Source("stock", names),), with_controls=True).vocabularies
    assert own is names and control.commands


def test_it_starts_asleep_wakes_and_goes_back_to_sleep_when_unused(words):
    save = said("save file")
    sound = pcm(save, 1.5, said("wake up"), 1.5, save, 1.5, save, 31.0, save)
    lines, _ = piped(sound, "listen", "--mode", "wake", "--sleep-after", "30", "--vocabulary", words)
    assert [line["reason"] or line["effect"] for line in lines] == ["asleep", "wakes", "acts", "acts", "asleep"]


def test_damaged_approvals_stop_the_action_and_not_the_listening(tally, words, home):
    (approvals,) = (home / "approvals").iterdir()
    approvals.write_bytes(b"\xff\xfe")
    sound = pcm(said("count one more"), 2.0, said("save file"))
    lines, errors = piped(sound, "listen", "--vocabulary", tally, "--vocabulary", words)
    assert [line["effect"] for line in lines] == ["not approved", "acts"]
    assert f"{approvals} is damaged" in errors and "microphone" not in errors


def test_recognize_streams_a_wav_and_outlives_the_talk_keys_signals(words, tmp_path):
    wav = speech.save(tmp_path / "a.wav", room(said("save file"), 2.0, said("open browser"))).read_bytes()
    with rig.voicecmd("recognize", "--json", "--vocabulary", words, "-", stdin=subprocess.PIPE) as program:
        pipe = program.process.stdin.buffer
        half = len(wav) * 6 // 10
        pipe.write(wav[:half])
        pipe.flush()
        assert best(program.utterance()) == ("accepted", "save file")
        program.process.send_signal(signal.SIGUSR1)
        pipe.write(wav[half:])
        pipe.close()
        assert best(program.utterance()) == ("accepted", "open browser")
        assert program.process.wait(rig.PATIENCE_S) == 0


def test_a_closed_terminal_makes_say_release_its_keys(notepad, run, tmp_path):
    path = tmp_path / "game.toml"
    path.write_text('language = "en-us"\n[[command]]\nphrase = "run"\naction = { hold = ["w", 50] }')
    run("vocabulary", "approve", "--yes", "--vocabulary", path)
    with rig.voicecmd("say", "--vocabulary", path, "run") as program:
        rig.until(lambda: "key down W" in notepad.events())
        program.process.send_signal(signal.SIGHUP)
        program.process.wait(rig.PATIENCE_S)
        rig.until(lambda: notepad.events()[-1] == "key up W")


def test_python_listens_and_runs_nothing(microphone, tally, tmp_path):
    def speak_once_it_listens():
        rig.until(streams)
        speak(microphone, "count one more")

    threading.Thread(target=speak_once_it_listens).start()
    for outcome in voicecmd.listen(voicecmd.load_vocabulary(tally)):
        assert (outcome.effect, outcome.command.text) == (voicecmd.Effect.WOULD_ACT, "count one more")
        break
    rig.until(lambda: not streams())
    assert not (tmp_path / "tally").exists()
