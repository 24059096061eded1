"""The vocabulary file, its formats, and what checking one finds."""

import dataclasses
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicecmd import Command, Recognizer, Vocabulary, VoicecmdError
from voicecmd.app.approval import Approvals
from voicecmd.decoding import confusable
from voicecmd.vocabulary import checking, files, phrases, toml_format
from voicecmd.vocabulary.commands import Group, Layout
from voicecmd.vocabulary.steps import Step

STORED = Path(__file__).with_name("stored")
WRITTEN = '''# My commands
version = 2
language = "en-us"  # as spoken here
action = { type = "{phrase}" }

[lists]
app = { editor = "gedit" }  # more later

[groups.game]
confirm = true
action = { keys = "w" }

# The one I use most
[[command]]
phrase = "new tab"   # browser
action = [{ keys = "ctrl+t" }, { wait = 0.5 }]

[[command]]
phrase = "sign"
action = { type = """
[[command]]
""" }

[[command]]
phrase = "jump"
group = "game"
'''

texts = st.text(st.characters(codec="utf-8"), max_size=12)
words = texts.map(phrases.tidy).filter(bool)
actions = st.lists(st.builds(Step, st.sampled_from(["type", "copy"]), st.tuples(texts), st.just("1")), max_size=2).map(
    tuple
)
maybe = st.none() | st.booleans()
commands = st.builds(
    Command,
    words,
    st.lists(words, max_size=2).map(tuple),
    texts,
    texts,
    st.booleans(),
    maybe,
    st.none() | actions,
    st.dictionaries(texts, texts, max_size=2).map(lambda columns: tuple(columns.items())),
)
vocabularies = st.builds(
    Vocabulary,
    st.just("ru"),
    st.lists(commands, max_size=3).map(tuple),
    st.dictionaries(texts, st.dictionaries(words, texts, max_size=2), max_size=2),
    st.dictionaries(texts, st.builds(Group, st.none() | actions, maybe, texts, st.booleans()), max_size=2),
    st.dictionaries(st.sampled_from(["sleep", "wake"]), words),
    actions,
    st.booleans(),
)


def test_actions_and_confirmation_are_inherited():
    vocabulary = toml_format.loads(WRITTEN)
    tab, _, jump = vocabulary.commands
    assert [command.line for command in vocabulary.commands] == [14, 18, 24]
    assert vocabulary.action_of(tab) == (Step("keys", ("ctrl+t",)), Step("wait", ("0.5",)))
    assert (vocabulary.action_of(jump), vocabulary.confirms(jump), vocabulary.confirms(tab)) == (
        (Step("keys", ("w",)),),
        True,
        False,
    )
    assert vocabulary.action_of(Command("other")) == (Step("type", ("{phrase}",)),)


def test_saving_changes_only_what_was_edited():
    vocabulary = toml_format.loads(WRITTEN)
    assert toml_format.dumps(vocabulary) == WRITTEN
    edited = (dataclasses.replace(vocabulary.commands[0], phrase="open tab"), *vocabulary.commands[1:], Command("more"))
    saved = toml_format.dumps(dataclasses.replace(vocabulary, language="en-gb", commands=edited))
    assert (
        saved == WRITTEN.replace("en-us", "en-gb").replace("new tab", "open tab") + '\n[[command]]\nphrase = "more"\n'
    )


@given(vocabularies, vocabularies)
def test_whatever_is_saved_loads_again_also_over_an_older_text(first, second):
    loaded = toml_format.loads(toml_format.dumps(first))
    assert loaded == first
    rewritten = tuple(
        dataclasses.replace(new, source=old.source) for old, new in zip(loaded.commands, second.commands, strict=False)
    )
    edited = dataclasses.replace(second, source=loaded.source, commands=rewritten)
    again = toml_format.loads(toml_format.dumps(edited))
    assert dataclasses.replace(again, commands=()) == dataclasses.replace(edited, commands=())
    for found, wanted in zip(again.commands, edited.commands, strict=True):
        assert (dataclasses.replace(found, columns=()), dict(found.columns)) == (
            dataclasses.replace(wanted, columns=()),
            dict(wanted.columns),
        )


@given(st.integers(0, len(WRITTEN)), st.integers(0, 30), st.text("[]{}\"'=.,#\n\\ 1a", max_size=4))
def test_a_damaged_text_loads_or_is_refused_by_name(place, cut, inserted):
    try:
        vocabulary = toml_format.loads(WRITTEN[:place] + inserted + WRITTEN[place + cut :])
    except VoicecmdError as error:
        assert str(error)
    else:
        assert toml_format.loads(toml_format.dumps(vocabulary)) == vocabulary


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[command]]\nphrase = "a"\n[[command]]\nphrse = "b"', "line 3: unknown key 'phrse'"),
        ('[[command]]\nphrase = "a"\naction = { run = "rm -rf x" }', "run takes a list"),
        ('[[command]]\nphrase = "a"\nconfirm = "yes"', "true or false"),
        (f'[[command]]\nphrase = "{"a" * 201}"', "at most 200 characters"),
        ("version = 3\nnovelty = 1", "newer voicecmd"),
        ('version = 2\naction = { keys = "ctrl+bogus" }', "line 2, the default action: .*bogus"),
        ('\n[groups.game]\naction = { wait = "soon" }', "line 2, group game: .*soon"),
        ("language = ", "line 1|end of document"),
    ],
)
def test_mistakes_are_named(text, cause):
    with pytest.raises(VoicecmdError, match=cause):
        toml_format.loads(text)


def test_too_many_entries_are_refused():
    with pytest.raises(VoicecmdError, match="100,000"):
        Vocabulary.of(map(str, range(100_001)), "en-us")


def test_a_mistake_in_a_phrase_is_reported_at_its_line_and_column():
    text = 'version = 2\n\n# Music\n[[command]]\nphrase = "play"\nalso = ["go", "(start|stop music"]\n'
    problems = checking.problems(dataclasses.replace(toml_format.loads(text), language="en-us"))
    assert problems == ["line 6, column 16: this ( is never closed"]


FORMAT_1 = """version = 1
language = "en-us"
action = { type = "{phrase}" }

[lists]
song = ["Yes|No (live)"]

[[command]]
phrase = "left|right [old]"

[[command]]
phrase = "play (loud) {song}"
"""


def test_format_1_keeps_its_meaning_and_approvals_when_saved_as_format_2(tmp_path):
    (path := tmp_path / "old.toml").write_text(FORMAT_1)
    old = files.load(path)
    Approvals(path).grant(old, old.commands)
    files.save(old, path)
    new = files.load(path)
    assert "version = 2" in path.read_text() and new == old
    assert [command.wording for command in new.commands] == [(c.phrase, (c.phrase,)) for c in old.commands]
    assert Approvals(path).pending(new) == []
    assert not new.lookup("left") and not new.lookup("play loud yes")
    assert new.lookup("left right old")[0][1].text == "left|right [old]"
    assert new.lookup("play loud yes no live")[0][1].slots == {"song": "Yes|No (live)"}

    path.write_text(FORMAT_1.replace("version = 1", "version = 2"))  # Now its bars are syntax.
    assert len(Approvals(path).pending(files.load(path))) == 2


def test_the_stored_format_2_file_opens_whole():
    vocabulary = files.load(STORED / "2" / "vocabulary.toml")
    assert toml_format.dumps(vocabulary) == (STORED / "2" / "vocabulary.toml").read_text("utf-8")
    assert checking.problems(vocabulary) == []
    assert vocabulary.layout == Layout("generic", "code", ("strength",), ("brand",))
    assert [vocabulary.chains(command) for command in vocabulary.commands] == [True, False, False, True]
    assert vocabulary.lookup("scroll down")[0][1].slots == {"way": "down", "times": "1"}


@pytest.mark.parametrize(
    ("entry", "language", "cause"),
    [
        ("…", "en-us", "no sound"),
        ("窓を開けて", "ja", "no reading for 窓 開"),
        ("เปิด", "th", "cannot read the language"),
    ],
)
def test_an_entry_with_no_sensible_reading_is_reported(entry, language, cause):
    vocabulary = Vocabulary.of(["", entry], language)
    (problem,) = checking.problems(vocabulary)
    assert problem.startswith("line 2: ") and cause in problem
    assert Recognizer(vocabulary).problems


def test_confusable_pairs_come_worst_first():
    vocabulary = Vocabulary.of(["hydroxyzine", "aspirin", "hydralazine", "write", "right", "open browser"], "en-us")
    assert [pair[1:] for pair in confusable.pairs(vocabulary)] == [("right", "write"), ("hydralazine", "hydroxyzine")]
    assert confusable.vowels_to_enrol(Vocabulary.of(["мама", "люк"], "ru"), None) == ["а", "ю"]


@pytest.mark.parametrize(("name", "size"), {"drugs-en": 1900, "towns-ru": 1800}.items())
def test_shipped_lists_open_by_name(name, size):
    vocabulary = files.load(name)
    assert (len(vocabulary.commands), checking.problems(vocabulary)) == (size, [])
