"""The verbs that change a profile."""

import json
from pathlib import Path

import pytest

from tests import rig, speech
from voicecmd import Profile, enrol, teach
from voicecmd.profile import store
from voicecmd.profile.counts import Outcome

WORDS = "--language", "en-us", "--vocabulary", "words.txt"


def test_the_contract_from_enrolment_to_json(run, folder):
    Path("clips/vowels.tsv").write_text("seat.wav\tseat\n")
    Path("clips/takes.tsv").write_text("\ufeffMy takes\r\n\r\npath;text\r\nbanana.wav; Lights \r\n")
    assert run("enrol", "--language", "en-us", "--from", "clips/vowels.tsv")[0] == 0
    assert run("teach", "--language", "en-us", "--from", "clips/takes.tsv")[0] == 0
    before = Profile().path.read_bytes()
    status, output, errors = run("recognize", *WORDS, "--json", "clips/save file.wav", "./clips/banana.wav")
    lines = list(map(json.loads, output.splitlines()))
    assert (status, errors, Profile().path.read_bytes()) == (0, "", before)
    assert [(u["file"], u["status"], u["candidates"][0]["command"]) for u in lines] == [
        ("clips/save file.wav", "accepted", "save file"),
        ("./clips/banana.wav", "accepted", "lights"),
    ]
    assert all(u["start"] < u["end"] <= u["decided"] and len(u["candidates"]) >= 3 for u in lines)
    assert "1 vowels, 1 takes" in run("profile", "list")[1]
    assert run("profile", "export", "copy")[0] == run("profile", "import", "copy", "other")[0] == 0
    assert run("profile", "forget", "--profile", "other", "lights")[1] == "Deleted 1 recordings.\n"


def test_a_bad_row_draws_a_warning_and_the_others_are_kept(run, folder):
    speech.save("clips/nothing.wav", speech.room())
    Path("takes.tsv").write_text("clips/nothing.wav\tone\nclips/gone.wav\ttwo\nclips/banana.wav\tthree\n")
    _, output, errors = run("teach", "--language", "en-us", "--from", "takes.tsv")
    assert "Kept 1 of 3" in output and "is silent" in errors and "gone.wav" in errors


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("enrol --language ru --from words.txt", "lists no recordings"),
        ("teach --language ru --from gone.tsv", "gone.tsv"),
        ("teach --language ru --practise", "--vocabulary"),
        ("profile gain --language en-us --vocabulary words.txt", "4 or more"),
        ("profile export words.txt", "--force"),
        ("profile import words.txt new", "words.txt"),
        ("profile delete --yes nobody", "no profile named"),
        ("profile delete default", "--yes"),
    ],
)
def test_a_mistake_gets_one_message(run, folder, words, cause):
    status, output, errors = run(*words.split())
    assert (status, output, errors.count("\n")) == (1, "", 1) and cause in errors


def test_profiles_are_renamed_and_deleted_even_when_damaged(run, folder):
    teach(Profile(), "en-us", [("lights", speech.clip("banana"))])
    assert run("profile", "export", "--force", "words.txt")[0] == run("profile", "import", "words.txt", "b")[0] == 0
    assert run("profile", "rename", "b", "broken")[0] == 0
    Profile("broken").path.write_bytes(b"damaged" * 999)
    status, output, errors = run("profile", "list")
    assert status == 1 and "1 takes" in output and "broken" in errors
    assert run("profile", "delete", "--yes", "broken")[0] == 0
    assert store.names() == ["default"] and Profile().recordings()


def test_enrolment_resumes_asks_again_and_ends_with_the_gain(run, folder, microphone):
    done = ["seat", "sit", "bait", "set", "sat", "spot", "thought", "boat", "boot", "but", "bird"]
    enrol(Profile(), "en-us", [(word, speech.clip(word)) for word in done])
    Path("words.txt").write_text("open browser\nsave file\n")
    teach(Profile(), "en-us", [("save file", speech.clip("save file", pitch=pitch)) for pitch in (40, 60)])
    with rig.voicecmd("enrol", *WORDS) as program:
        program.expect("11 of 12 recorded")
        for prompt, words in [
            ("1/1  foot", ["hang on a second"]),
            ("1/1  foot", ["foot"]),
            ("1/2  open browser", ["open", "browser"]),
            ("2/2  open browser", ["open browser"]),
        ]:
            program.expect(prompt)
            microphone.play(speech.room(*(part for word in words for part in (speech.said(word), 0.9)), after=0))
        program.expect("4 of your takes")
        assert program.process.wait(rig.PATIENCE_S) == 0
    assert [recording.text for recording in Profile().recordings()[-3:]] == ["foot", "open browser", "open browser"]
    measured = json.loads(run("profile", "gain", *WORDS, "--json")[1])
    assert measured["takes"] == measured["after"]["acted"] == 4


def test_troublesome_commands_are_listed_and_practised(run, folder, microphone):
    Profile().counts.add("en-us", "save file", Outcome.ASKED)
    assert run("profile", "troubles", *WORDS)[1].splitlines()[1].split() == ["0", "1", "0", "save", "file"]
    with rig.voicecmd("teach", *WORDS, "--practise") as program:
        for number, pitch in enumerate((40, 50, 60), 1):
            program.expect(f"{number}/3  save file")
            microphone.play(speech.room(speech.said("save file", pitch=pitch), after=0.6))
        assert program.process.wait(rig.PATIENCE_S) == 0
    assert len(Profile().takes_of("en-us", "save file")) == 3
    assert run("profile", "troubles", *WORDS, "--json")[1] == "[]\n"
