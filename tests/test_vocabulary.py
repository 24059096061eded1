"""Vocabulary files: TOML, plain lists and tables."""

import contextlib
import csv
import dataclasses

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicecmd import Command, Recognizer, Vocabulary, VoicecmdError
from voicecmd.decoding import confusable
from voicecmd.decoding.lexicon import Lexicon
from voicecmd.vocabulary import files, phrases, tables, toml_format
from voicecmd.vocabulary.commands import Group
from voicecmd.vocabulary.steps import Step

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
actions = st.lists(st.builds(Step, st.sampled_from(["type", "run", "open"]), st.tuples(texts)), max_size=2).map(tuple)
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


@given(
    st.lists(st.sampled_from(["go", "{", "}", "{0..3}", "{a}", "{x:a+}", "{9..1}", " ", ":", "é", "{}"]), max_size=6)
)
def test_any_phrase_is_refused_or_matches_its_own_example(pieces):
    lists = {"a": {"one two": "12", "three": "3"}}
    with contextlib.suppress(VoicecmdError):
        parts = phrases.parse("".join(pieces), lists)
        text, slots = phrases.example("".join(pieces), lists)
        assert phrases.match(parts, text) == slots
        assert set(slots) == {part.name for part in parts if isinstance(part, phrases.Slot)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[command]]\nphrase = "a"\n[[command]]\nphrse = "b"', "line 3: unknown key 'phrse'"),
        ('[[command]]\nphrase = "a"\naction = { run = "rm -rf x" }', "run takes a list"),
        ('[[command]]\nphrase = "a"\nconfirm = "yes"', "true or false"),
        (f'[[command]]\nphrase = "{"a" * 201}"', "at most 200 characters"),
        ("version = 3\nnovelty = 1", "newer voicecmd"),
        ("language = ", "line 1|end of document"),
    ],
)
def test_mistakes_are_named(text, cause):
    with pytest.raises(VoicecmdError, match=cause):
        toml_format.loads(text)


def test_limits_count_slot_values_but_not_their_combinations():
    with pytest.raises(VoicecmdError, match="100,000"):
        Vocabulary.of(map(str, range(100_001)), "en-us")
    lexicon = Lexicon([Command("{0..99} {0..99} {0..99} {0..99}")], {}, "en-us")
    assert len(lexicon.graph.first) == 400
    with pytest.raises(VoicecmdError, match="100,000"):
        Lexicon([Command(f"{n} {{0..999}}") for n in range(101)], {}, "en-us")


CLEAN = (Command("café, noir", columns=(("code", "1"),)), Command("ёж", columns=(("code", "2"),)))


@pytest.mark.parametrize(
    "text",
    [
        'name,code\n"café, noir",1\nёж,2\n',
        "\ufeffName;Code\r\ncafé, noir;1\r\nёж;2\r\n",
        "sep=;\nNAME;CODE\n\n café,  noir ;1\n;\nе\u0308ж;2\nЁЖ;3\n",
        "Stock list, 2026\t\n\ncode\tname\n1\tcafe\u0301, noir\n2\tёж",
    ],
)
def test_tables_as_people_save_them(tmp_path, text):
    (tmp_path / "list.csv").write_bytes(text.encode())
    assert files.load(tmp_path / "list.csv", "ru").commands == CLEAN


def test_a_workbook_with_a_title_and_a_chosen_column(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Stock"], [], ["Code", "Item"], [1, "café, noir"], [2, "ёж"]):
        book.active.append(row)
    book.create_sheet("Cover", 0).append(["Exported in May"])
    book.save(path := tmp_path / "stock.xlsx")
    assert files.load(path, "ru", column="item").commands == CLEAN
    with pytest.raises(VoicecmdError, match=r"--column.*Code, Item"):
        files.load(path, "ru")


def test_a_plain_list_and_its_encoding(tmp_path):
    (path := tmp_path / "list.txt").write_bytes("да\r\n\r\n  нет \r\nДА\r\n".encode("cp1251"))
    with pytest.raises(VoicecmdError, match="--encoding"):
        files.load(path, "ru")
    assert [(c.phrase, c.line) for c in files.load(path, "ru", encoding="cp1251").commands] == [("да", 1), ("нет", 3)]


def test_importing_again_keeps_corrections_and_refreshes_columns():
    mine = Vocabulary("ru", (Command("Ёж", sounds_like="йош", group="zoo", columns=(("code", "0"),)),))
    hedgehog, coffee = tables.merge(mine, CLEAN, "code").commands
    assert hedgehog == Command("Ёж", sounds_like="йош", group="zoo", columns=(("code", "2"),))
    assert coffee.action == (Step("type", ("{code}",)),)


def test_export_keeps_formulas_as_text_and_imports_again(tmp_path):
    vocabulary = Vocabulary("en-us", (Command("=1+1", ("-x", "y"), "two", "sums", columns=(("note", "@home"),)),))
    tables.export(vocabulary, path := tmp_path / "out.csv")
    assert list(csv.reader(path.read_text("utf-8-sig").splitlines()))[1] == [
        "'=1+1",
        "'-x | y",
        "two",
        "sums",
        "'@home",
    ]
    assert files.load(path, "en-us") == vocabulary


def test_confusable_pairs_come_worst_first():
    vocabulary = Vocabulary.of(["hydroxyzine", "aspirin", "hydralazine", "write", "right", "open browser"], "en-us")
    assert [pair[1:] for pair in confusable.pairs(vocabulary)] == [("right", "write"), ("hydralazine", "hydroxyzine")]
    assert confusable.vowels_to_enrol(Vocabulary.of(["мама", "люк"], "ru"), None) == ["а", "ю"]


@pytest.mark.parametrize(
    ("name", "size"), {"desk-en": 57, "desk-ru": 57, "spelling-en": 6, "drugs-en": 1900, "towns-ru": 1800}.items()
)
def test_shipped_vocabularies_open_by_name_and_ask_before_destroying(name, size):
    vocabulary = files.load(name)
    assert (len(vocabulary.commands), Recognizer(vocabulary).problems) == (size, [])
    destructive = {
        Step("keys", (keys,)) for keys in ("ctrl+w", "alt+f4", "ctrl+x", "backspace", "ctrl+backspace", "delete")
    }
    assert all(vocabulary.confirms(c) for c in vocabulary.commands if destructive & set(vocabulary.action_of(c)))
