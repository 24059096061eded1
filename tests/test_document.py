"""Approvals, and a vocabulary that is edited inside and outside the app."""

import dataclasses
import itertools

import pytest

from tests import speech
from voicecmd import Command, Profile, Vocabulary, VoicecmdError, storage
from voicecmd.app import approval
from voicecmd.app.document import Document
from voicecmd.app.renaming import TakeMover
from voicecmd.profile.store import Recording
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


RUN = (Step("run", ("touch", "{phrase}")),)


def opened(tmp_path, text):
    path = tmp_path / "gift.toml"
    path.write_text(f'language = "en-us"\n{text}')
    return Document(path)


@pytest.mark.parametrize("imported", [False, True])
@pytest.mark.parametrize("text", ['action = { run = ["wipe"] }', 'groups.tools.action = { run = ["wipe"] }'])
def test_a_foreign_action_with_no_heirs_yet_is_not_inherited_unseen(tmp_path, text, imported):
    document = opened(tmp_path, text)
    for phrase in ("first", "second"):
        commands = (*document.vocabulary.commands, Command(phrase, group="tools"))
        document.edit(dataclasses.replace(document.vocabulary, commands=commands), imported=imported)
    assert pending(document) == ["first", "second"]
    document.approvals.grant(document.vocabulary, document.pending())
    document.edit(dataclasses.replace(document.vocabulary, commands=()))
    add(document, Command("third", group="tools"))
    assert pending(document) == []


def test_moving_a_command_into_a_foreign_group_suspends_it(tmp_path):
    document = opened(tmp_path, 'groups.tools.action = { run = ["wipe"] }')
    add(document, Command("mine"))
    document.edit(dataclasses.replace(document.vocabulary, commands=(Command("mine", group="tools"),)))
    assert pending(document) == ["mine"]


def test_a_default_that_the_user_wrote_is_inherited_freely(tmp_path):
    document = opened(tmp_path, "")
    document.edit(dataclasses.replace(document.vocabulary, action=RUN))
    add(document, Command("mine"))
    assert pending(document) == []


@pytest.mark.parametrize(
    ("step", "cell", "waits"),
    [
        ('{ run = ["report", "{code}"] }', "--delete", True),
        ('{ open = "{code}" }', "file:secrets", True),
        ('{ keys = "{code}" }', "alt+f4", True),
        ('[{ type = "{code}" }, { keys = "enter" }]', "B-2", False),
    ],
)
def test_imported_cells_that_could_do_more_than_type_await_approval(tmp_path, step, cell, waits):
    document = opened(tmp_path, f'action = {step}\n[[command]]\nphrase = "old"\ncolumns = {{ code = "a" }}')
    document.approvals.grant(document.vocabulary, document.pending())
    rows = (*document.vocabulary.commands, Command("new", columns=(("code", cell),)))
    document.edit(dataclasses.replace(document.vocabulary, commands=rows), imported=True)
    assert pending(document) == (["new"] if waits else [])
    renamed = (rows[0], dataclasses.replace(rows[1], phrase="newer"))
    document.edit(dataclasses.replace(document.vocabulary, commands=renamed))
    assert pending(document) == (["newer"] if waits else [])


def test_approvals_stored_by_the_first_release_still_hold(document, home):
    marks = ["b5d48e5c6b1f83b2e1dd642a3629a947", "d8ccd8d5f7841a444b99cb2ad26285f9", "2df3edcbf070bec2bedd4e1a767102f0"]
    (home / "approvals").mkdir(parents=True)
    (home / "approvals" / storage.digest(str(document.path))).write_text("\n".join(marks))
    assert pending(document) == []
    add(document, Command("heir"))
    document.save()
    assert pending(Document(document.path)) == []


def test_a_closed_vocabulary_keeps_the_takes_of_a_phrase_that_is_renamed_in_another(document):
    profile = Profile()
    profile.change([Recording.of("take", "en-us", "wipe", speech.quiet(1))])
    versions = [Vocabulary.of([phrase], "en-us") for phrase in ("wipe", "wip", "wipe", "wipe all")]
    mover = TakeMover()
    for before, after in itertools.pairwise(versions):
        mover.follow(profile, before, after, [after], closed=[document.path])
    assert [recording.text for recording in profile.recordings()] == ["wipe", "wipe all"]


def test_a_renamed_file_keeps_its_approvals_and_replaces_no_other(document, tmp_path):
    document.approvals.grant(document.vocabulary, document.pending())
    (tmp_path / "taken.toml").write_text("precious")
    for name, cause in (("taken", "already"), ("../away", "cannot name"), ("", "cannot name")):
        with pytest.raises(VoicecmdError, match=cause):
            document.rename(name)
    document.rename("ward 3")
    assert pending(Document(tmp_path / "ward 3.toml")) == []
    (tmp_path / "mine.toml").write_text(TEXT)
    assert len(pending(Document(tmp_path / "mine.toml"))) == 3
