"""The verbs that recognise files and text."""

import json
from importlib import metadata
from pathlib import Path

import pytest

from tests import speech

WORDS = "--language", "en-us", "--vocabulary", "words.txt"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("recognize --vocabulary words.txt a.wav", "--language"),
        ("recognize --language klingon --vocabulary words.txt a.wav", "Unknown language"),
        ("recognize --vocabulary nothing a.wav", "desk-en"),
        ("recognize --vocabulary desk-en --profile typo a.wav", "no profile named"),
        ("recognize --vocabulary desk-en --sensitivity 7 a.wav", "between 0.0 and 1.0"),
        ("recognize --vocabulary desk-en --method homogeneity a.wav", "enrol"),
        ("say --vocabulary desk-en fly", "No command"),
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


def test_the_demo(run, home):
    status, output, _ = run("demo")
    assert (status, output.count("accepted"), output.count("rejected")) == (0, 6, 1) and not home.exists()


def test_without_a_screen_the_window_says_so(run, monkeypatch):
    for name in ("DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert "no screen" in run()[2]


def test_several_vocabularies_chain_and_a_shared_phrase_is_reported(run, folder):
    Path("editing.csv").write_text("phrase,group,code\nselect everything,text,007\nSave File,text,008\n")
    speech.save("both.wav", speech.clip("select everything open browser"))
    status, output, errors = run("recognize", *WORDS, "--vocabulary", "editing.csv", "--chain", "--json", "both.wav")
    lines = [json.loads(line) for line in output.splitlines()]
    assert [(line["status"], line["chained"]) for line in lines] == [("accepted", False), ("accepted", True)]
    first, second = (line["candidates"][0] for line in lines)
    assert (first["vocabulary"], first["group"], first["columns"]) == ("editing", "text", {"code": "007"})
    assert (second["vocabulary"], second["command"]) == ("words", "open browser")
    assert status == 0 and "'Save File' is in both words and editing" in errors


def test_say_does_not_guess_from_the_start_of_a_name(run, folder):
    Path("drugs.txt").write_text("warfarin 1 mg\nwarfarin 5 mg\n")
    say = "say", "--language", "en-us", "--vocabulary", "drugs.txt"
    assert run(*say, "--dry-run", "warfarin five milligrams")[:2] == (0, "warfarin 5 mg: no action\n")
    status, _, errors = run(*say, "warfarin")
    assert status == 1 and "warfarin 1 mg; warfarin 5 mg" in errors


def test_the_version_is_the_packages(run):
    assert run("--version") == (0, f"voicecmd {metadata.version('voicecmd')}\n", "")
