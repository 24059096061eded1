"""The verbs that change a profile."""

import json
from pathlib import Path

import pytest

from tests import speech
from voicecmd import Profile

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
    ],
)
def test_a_mistake_gets_one_message(run, folder, words, cause):
    status, output, errors = run(*words.split())
    assert (status, output, errors.count("\n")) == (1, "", 1) and cause in errors
