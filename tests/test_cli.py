"""The command line, on files."""

import io
import json
import sys
from pathlib import Path

import pytest

from tests import rig, speech
from tests.speech import clip
from voicecmd import Profile


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("open browser\nsave file\nnew tab\nlights\n")
    Path("clips").mkdir()
    for name in ("open browser", "save file", "banana", "seat"):
        speech.save(f"clips/{name}.wav", clip(name))
    return tmp_path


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
        ("recognize --vocabulary words.txt a.wav", "--language"),
        ("recognize --language klingon --vocabulary words.txt a.wav", "Unknown language"),
        ("recognize --vocabulary nothing a.wav", "desk-en"),
        ("recognize --vocabulary desk-en --profile typo a.wav", "no profile named"),
        ("recognize --vocabulary desk-en --sensitivity 7 a.wav", "between 0.0 and 1.0"),
        ("recognize --vocabulary desk-en --method homogeneity a.wav", "enrol"),
        ("enrol --language ru --from words.txt", "lists no recordings"),
        ("teach --language ru --from gone.tsv", "gone.tsv"),
        ("say --vocabulary desk-en fly", "No command"),
        ("vocabulary export --language ru --vocabulary words.txt words.txt", "another file"),
    ],
)
def test_a_mistake_gets_one_message(run, folder, words, cause):
    status, output, errors = run(*words.split())
    assert (status, output, errors.count("\n")) == (1, "", 1) and cause in errors


def test_evaluate(run, folder):
    Path("labels.tsv").write_text(
        "clips/open browser.wav\tOpen Browser\nclips/save file.wav\tnew tab\nclips/banana.wav\t\n"
    )
    status, output, _ = run("evaluate", *WORDS, "--from", "labels.tsv", "--snr", 30, "--json", "--plot", "plot.png")
    results = json.loads(output)
    assert results["figures"]["top1"] == {"percent": 50, "low": 9.5, "high": 90.5, "of": 2}
    assert (status, results["figures"]["wrong"]["percent"], results["figures"]["stray"]["percent"]) == (0, 50, 0)
    assert results["confusions"] == [{"said": "new tab", "heard": "save file", "count": 1}]
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")


def test_evaluate_a_list_in_which_nothing_is_a_command(run, folder):
    Path("labels.tsv").write_text("clips/banana.wav\t\nclips/save file.wav\n")
    status, output, _ = run("evaluate", *WORDS, "--from", "labels.tsv", "--json")
    assert (status, json.loads(output)["figures"]["stray"]["percent"]) == (0, 50)


def test_import_check_say_and_export(run, folder, notepad):
    Path("stock.csv").write_text("Drug;Order code\nhydroxyzine;A-1\nhydralazine;B-2\n…;C\n")
    mine = "--vocabulary", "mine.toml"
    assert (
        "3 of them new"
        in run(
            "vocabulary",
            "import",
            "stock.csv",
            *mine,
            "--language",
            "en-us",
            "--column",
            "drug",
            "--type",
            "Order code",
        )[1]
    )
    report = json.loads(run("vocabulary", "check", *mine, "--json")[1])
    assert [pair["first"] for pair in report["pairs"]] == ["hydralazine"] and report["problems"][0].startswith("line ")
    assert run("say", *mine, "--dry-run", "Hydroxyzine")[1] == "hydroxyzine: type A-1\n"
    assert run("say", *mine, "hydralazine")[0] == 0
    rig.until(lambda: notepad.text() == "B-2")
    run("vocabulary", "export", *mine, "out.csv")
    assert "hydralazine,,,,B-2" in Path("out.csv").read_text()


def test_say_needs_approval_and_approval_needs_a_yes(run, folder, monkeypatch):
    Path("gift.toml").write_text('language = "en"\n[[command]]\nphrase = "go"\naction = { run = ["touch", "ran"] }')
    for answer, status in (("\n", 1), ("y\n", 0)):
        monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
        assert "run touch ran" in run("vocabulary", "approve", "--vocabulary", "gift.toml")[1]
        assert run("say", "--vocabulary", "gift.toml", "go")[0] == status
    rig.until(Path("ran").exists)


def test_the_demo(run, home):
    status, output, _ = run("demo")
    assert (status, output.count("accepted"), output.count("rejected")) == (0, 6, 1) and not home.exists()


def test_without_a_screen_the_window_says_so(run, monkeypatch):
    for name in ("DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert "no screen" in run()[2]
