"""Approvals, and a vocabulary that is edited inside and outside the app."""

import dataclasses

import pytest

from voicecmd import Command, VoicecmdError
from voicecmd.app import approval
from voicecmd.app.document import Document
from voicecmd.vocabulary.steps import Step

TEXT = """language = "en-us"
action = { run = ["report", "{code}"] }
lists.app = { editor = "gedit" }
[[command]]
phrase = "open {app}"
action = { run = ["{app}"] }
[[command]]
phrase = "wipe"
confirm = true
action = { keys = "delete" }
[[command]]
phrase = "aspirin"
columns = { code = "7" }
"""


@pytest.fixture
def document(tmp_path):
    (path := tmp_path / "mine.toml").write_text(TEXT)
    return Document(path)


def pending(document):
    return [command.phrase for command in document.pending()]


def add(document, command):
    document.edit(dataclasses.replace(document.vocabulary, commands=(*document.vocabulary.commands, command)))


def test_a_file_from_elsewhere_waits_and_its_listing_hides_nothing(document):
    assert len(document.pending()) == 3
    assert approval.listing(document.vocabulary, document.pending()) == [
        "open {app}  →  run '{app}'",
        "wipe  →  keys delete  (asks first)",
        "aspirin  →  run report 7",
        "{app}: editor = 'gedit'",
    ]
    assert not Document("desk-en").pending()


@pytest.mark.parametrize(
    ("old", "new", "suspended"),
    [
        ("gedit", "shred", ["open {app}"]),
        ("confirm = true", "", ["wipe"]),
        ('"wipe"', '"yes"', ["yes"]),
        ('"7"', '"8"', ["aspirin"]),
        ("language", "# note\nlanguage", []),
    ],
)
def test_an_outside_edit_suspends_only_what_it_changed(document, old, new, suspended):
    document.approvals.grant(document.vocabulary, document.pending())
    document.path.write_text(TEXT.replace(old, new) + "\n")
    assert document.reload()
    assert pending(document) == suspended


def test_own_actions_need_no_approval_but_inherit_none(document):
    add(document, Command("mine", action=(Step("keys", ("a",)),)))
    add(document, Command("heir"))
    assert pending(document) == ["open {app}", "wipe", "aspirin", "heir"]


def test_a_broken_edit_keeps_the_last_good_version_and_is_not_overwritten(document):
    document.path.write_text("[[command")
    with pytest.raises(VoicecmdError, match="last good version"):
        document.reload()
    assert not document.reload() and len(document.vocabulary.commands) == 3
    add(document, Command("new"))
    assert "other version" in document.save()
    assert document.path.with_stem("mine (other version 1)").read_text() == "[[command"
    assert len(Document(document.path).vocabulary.commands) == 4
