"""The syntax of phrases, and matching a text on their trees."""

import contextlib
import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicecmd import Command, Vocabulary, VoicecmdError
from voicecmd.phonetics import numbers
from voicecmd.vocabulary import grammar
from voicecmd.vocabulary.commands import Group

LISTS = {
    "key": {"(enter|return)": "enter", "tab": "tab"},
    "letter": {"alpha": "a", "bravo": "b"},
    "size": {"small": "S", "[extra] large": "L"},
    "cup": {"{size} cup": "{size} cup", "{size} mug [of {1..3=1}]": "mug:{size}:{number}"},
    "loop": {"again {loop}": "x"},
    "broken": {"(half": "x"},
}


def meaning(phrase, said, language="en-us", **fields):
    command = Command(phrase, **fields)
    return Vocabulary(language, (command,), LISTS).match(command, said)


def sentences(node):
    """Yield all that a decoder could hear."""
    match node:
        case grammar.Words(text):
            yield text
        case grammar.Sequence(items):
            yield from map(" ".join, itertools.product(*(list(sentences(item)) for item in items)))
        case grammar.Choice(options):
            yield from itertools.chain.from_iterable(map(sentences, options))
        case _:
            yield from sentences(node.item)


def size(node):
    if isinstance(node, grammar.Words):
        return len(node.text.split())
    return sum(map(size, getattr(node, "items", None) or getattr(node, "options", ()))) or (
        size(node.item) if hasattr(node, "item") else 0
    )


def tree(phrase, language="en-us"):
    return Vocabulary(language, lists=LISTS).grammar(Command(phrase))


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("(start|stop) [the] music", {"start music", "start the music", "stop music", "stop the music"}),
        ("on | off [right [now]]", {"on", "off", "off right", "off right now"}),
        ("(un|re)lock door[s]", {"unlock door", "unlock doors", "relock door", "relock doors"}),
        (r"yes\|no", {"yes no"}),
    ],
)
def test_a_phrase_says_exactly_its_combinations(phrase, expected):
    assert {" ".join(said.split()) for said in sentences(tree(phrase))} == expected


@pytest.mark.parametrize(
    ("phrase", "said", "slots"),
    [
        ("press {key}", "Press Return", {"key": "enter"}),
        ("spell {letter+}", "spell bravo alpha alpha", {"letter": "baa"}),
        ("{0..99} by {0..99}", "twenty-one by 7", {"number": "21", "number2": "7"}),
        ("(left {n:1..9}|{n:1..9} left)", "two left", {"n": "2"}),
        ("down [{times:1..9=1} times]", "down", {"times": "1"}),
        ("down {times:1..9=1}", "down", {"times": "1"}),
        ("go [{key}]", "go", {"key": ""}),
        ("one {cup}", "one extra large cup", {"cup": "L cup"}),
        ("one {cup}", "one small mug", {"cup": "mug:S:1"}),
        ("add {1..999} mg", "add a hundred and five milligrams", {"number": "105"}),
        ("{-20..40} degrees", "minus twelve degrees", {"number": "-12"}),
        ("year {1900..2030}", "year nineteen oh five", {"number": "1905"}),
    ],
)
def test_slots_get_their_values(phrase, said, slots):
    assert meaning(phrase, said).slots == slots


def test_what_was_said_comes_back_as_written_and_nothing_else_matches():
    assert meaning("volume {0..100} [please]", "volume fifty five").text == "volume 55"
    assert meaning("new tab", "open tab", also=("open tab",)).text == "new tab"
    assert meaning("down {1..9=2}", "lower", also=("lower",)).slots == {"number": "2"}
    for said in ("volume 101", "volume one hundred one", "volume", "volume five five"):
        assert meaning("volume {0..100}", said) is None


def test_russian_numbers_agree_in_gender_and_case():
    assert meaning("через {1..60} минут[у|ы]", "через двадцать две минуты", "ru").slots == {"number": "22"}
    assert meaning("через {1..60} минут[у|ы]", "через одну минуту", "ru").slots == {"number": "1"}
    assert meaning("громкость до {0..100}", "громкость до сорока пяти", "ru").slots == {"number": "45"}


@pytest.mark.parametrize("language", ["en-us", "ru", "de", "fr", "es", "ja"])
def test_every_way_to_say_a_range_is_one_of_its_numbers(language):
    command = Command("{985..1120}")
    vocabulary = Vocabulary(language)
    heard = {vocabulary.match(command, said).slots["number"] for said in sentences(vocabulary.grammar(command))}
    assert heard == set(map(str, range(985, 1121)))


@pytest.mark.parametrize("language", ["en-us", "ru"])
def test_a_million_numbers_take_a_few_hundred_words(language):
    assert size(tree("{0..999999}", language)) < 300
    for number in [0, 1000, 1001, 999_999, *random.Random(1).sample(range(1_000_000), 40)]:
        assert meaning("{0..999999}", numbers.cardinals(number, language)[0], language).slots["number"] == str(number)


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        ("go (left|right", r"character 4 .*\( is never closed"),
        ("go left]", r"character 8 .*nothing opens"),
        ("go (left|)", "character 10 .*words are missing"),
        ("[please]", "not optional"),
        ("go {9..1}", "character 4 .*lower number"),
        ("go {nowhere}", "no list named 'nowhere'"),
        ("go {loop}", "holds itself"),
        ("go {broken}", r"in the list broken.*never closed"),
    ],
)
def test_mistakes_are_placed(phrase, cause):
    with pytest.raises(VoicecmdError, match=cause):
        tree(phrase)


def test_lists_that_multiply_each_other_are_refused():
    lists = {"l0": {"x": "x"}} | {f"l{n}": {f"{{l{n - 1}}} " * 30: ""} for n in range(1, 7)}
    with pytest.raises(VoicecmdError, match="at most 1,000,000 words"):
        Vocabulary("en-us", lists=lists).grammar(Command("{l6}"))


PIECES = ["go", " ", "(", ")", "[", "]", "|", "{", "}", "\\", "{0..3}", "{key}", "{x:letter+}", "{1..2=1}", "é", "5"]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join).filter(str.strip))
def test_any_phrase_is_refused_or_matches_all_that_it_says(phrase):
    command = Command(phrase)
    vocabulary = Vocabulary("en-us", (command,), LISTS)
    with contextlib.suppress(VoicecmdError):
        for said in itertools.islice(sentences(vocabulary.grammar(command)), 30):
            assert vocabulary.lookup(said), said


def test_plain_entries_hold_no_syntax_but_ranges():
    vocabulary = Vocabulary.of(["Rain {Live}", "this|that", "go {0..9999} {0..9999}", "half ("], "en-us")
    assert [vocabulary.is_fixed(command) for command in vocabulary.commands] == [True, True, False, True]
    assert vocabulary.lookup("rain live")[0][1].text == "Rain {Live}"
    assert not vocabulary.lookup("this") and vocabulary.lookup("half")
    assert vocabulary.lookup("go 12 nine thousand")[0][1].slots == {"number": "12", "number2": "9000"}


def test_a_list_is_built_once_and_a_plain_phrase_is_bare():
    vocabulary = Vocabulary("en-us", lists=LISTS)
    assert vocabulary.grammar(Command("{key}")).item is vocabulary.grammar(Command("{other:key}")).item
    assert vocabulary.grammar(Command("new tab")) == grammar.Words("new tab")
    assert vocabulary.lists_used(Command("one {cup}")) == ["cup", "size"]


def test_the_nearest_chain_setting_counts():
    vocabulary = Vocabulary("en-us", groups={"names": Group(chain=False)}, chain=True)
    commands = Command("a"), Command("b", group="names"), Command("c", group="names", chain=True)
    assert list(map(vocabulary.chains, commands)) == [True, False, True]


def test_a_built_in_list_is_empty_until_it_is_supplied():
    vocabulary = Vocabulary("en-us", (Command("open {program}"),))
    assert vocabulary.supplied == ["program"] and not vocabulary.lookup("open files")
    supplied = vocabulary.with_lists({"program": {"Files (beta)": "nautilus"}})
    assert supplied.lookup("open files beta")[0][1].slots == {"program": "nautilus"}
