"""The verbs that look at and change vocabularies."""

import io
import json
import sys
from pathlib import Path

import pytest

from tests import rig
from voicecmd.vocabulary import files


def test_import_check_say_and_export(run, folder, notepad):
    Path("stock.csv").write_text("Drug;Order code\nhydroxyzine;A-1\nhydralazine;B-2\n…;C\n")
    mine = "--vocabulary", "mine.toml"
    assert (
        "Added 3"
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


def test_export_replaces_a_file_only_when_told_to(run, folder):
    Path("out.csv").write_text("precious")
    words = "vocabulary", "export", "--vocabulary", "words.txt", "--language", "en-us", "out.csv"
    assert "--force" in run(*words)[2] and Path("out.csv").read_text() == "precious"
    assert run(*words, "--force")[0] == 0 and "open browser" in Path("out.csv").read_text()


def test_imports_at_once_lose_nothing(folder):
    programs = []
    for name in ("red", "green", "blue"):
        Path(f"{name}.txt").write_text("\n".join(f"{name} {number}" for number in range(500)))
        words = "import", f"{name}.txt", "--vocabulary", "all.toml", "--language", "en-us"
        programs.append(rig.voicecmd("vocabulary", *words))
    assert [program.process.wait() for program in programs] == [0, 0, 0]
    assert len(files.load("all.toml").commands) == 1500


def test_importing_changes_no_language_and_approves_nothing_unseen(run, folder):
    Path("gift.toml").write_text('language = "en-us"\naction = { run = ["touch", "ran"] }\n')
    words = "vocabulary", "import", "words.txt", "--vocabulary", "gift.toml"
    assert "is in en-us, not ru" in run(*words, "--language", "ru")[2]
    assert not files.load("gift.toml").commands
    assert "Awaiting approval: 4" in run(*words)[1]
    assert run("say", "--vocabulary", "gift.toml", "lights")[0] == 1 and not Path("ran").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("vocabulary export --language ru --vocabulary words.txt words.txt", "another file"),
        ("vocabulary export --language ru --vocabulary words.txt stock.xlsx", "ends in .csv"),
    ],
)
def test_a_mistake_gets_one_message(run, folder, words, cause):
    status, output, errors = run(*words.split())
    assert (status, output, errors.count("\n")) == (1, "", 1) and cause in errors
