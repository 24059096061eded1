"""How written entries are said, in which script, and in which languages."""

import babel
import pytest

from voicecmd import Vocabulary
from voicecmd.phonetics import espeak, phones, readings, scripts
from voicecmd.phonetics.locales import cldr_code

ENGLISH = {
    "Ibuprofen 400 mg": ["ibuprofen four hundred milligrams", "ibuprofen four hundred milligram"],
    "Digoxin 125mcg": ["digoxin one twenty five micrograms", "digoxin a hundred and twenty five micrograms"],
    "Syrup 2.5 mg/5 mL": [
        "syrup two point five milligrams per five milliliters",
        "syrup two and a half mg in five mils",
    ],
    "Cream 0.05%": ["cream point oh five percent", "cream zero point zero five percent"],
    "Heparin 5,000 IU": ["heparin five thousand units"],
    "Salt & Pepper": ["salt and pepper"],
    "Summer of 1984": ["summer of nineteen eighty four"],
    "Route 405": ["route four oh five", "route four hundred five"],
    "Agent 009": ["agent double oh nine"],
    "42nd St.": ["forty second street"],
    "Hits of the 70s": ["hits of the seventies"],
    "Richard III": ["richard the third", "richard three"],
    "Dr. Who vs Mr Hyde": ["doctor who versus mister hyde"],
    "Rocket 🚀 Man (Remastered)": ["rocket man", "rocket man remastered"],
    "$20 Bill": ["twenty dollar bill"],
}
RUSSIAN = {
    "Аспирин 500 мг": ["аспирин пятьсот миллиграмм"],
    "Раствор 0,9%": ["раствор ноль целых девять десятых процента", "раствор ноль девять процентов"],
    "Подожди 1 мин": ["подожди одну минута", "подожди одна минута"],
    "2 таблетки": ["две таблетки"],
    "Дети до 12": ["дети до двенадцати"],
    "3-я линия": ["третья линия"],
    "ул. Мира, д. 7": ["улица мира дом семь"],
    "Екатерина II": ["екатерина вторая"],
}
GERMAN = {"Tropfen 2,5 ml": ["tropfen zwei komma fünf milliliter"]}


def offered(vocabulary, said):
    return [(match.text, match.partial) for _, match in vocabulary.lookup(said)]


@pytest.mark.parametrize(("language", "entries"), {"en-us": ENGLISH, "ru": RUSSIAN, "de": GERMAN}.items())
def test_entries_are_matched_as_written_and_as_people_say_them(language, entries):
    vocabulary = Vocabulary.of(entries, language)
    for entry, forms in entries.items():
        for said in (entry, *forms):
            assert offered(vocabulary, said) == [(entry, False)], said


def test_the_first_reading_of_a_unit_agrees_with_its_number():
    for language, entry, said in [("en-us", "1 mg/mL", "one milligram per milliliter"), ("ru", "3 мин", "три минуты")]:
        vocabulary = Vocabulary.of([entry], language)
        assert vocabulary.readings(vocabulary.commands[0], 1) == [said]


def test_another_number_or_unit_is_another_entry():
    vocabulary = Vocabulary.of(ENGLISH, "en-us")
    for said in ("ibuprofen four hundred micrograms", "digoxin twenty five micrograms", "cream point five percent"):
        assert offered(vocabulary, said) == []


def test_capitals_are_words_or_letters_and_a_is_an_article_or_a_letter():
    def sounds(entry):
        vocabulary = Vocabulary.of([entry], "en-us")
        return {readings.read(said, "en-us").labels for said in vocabulary.readings(vocabulary.commands[0], 20)}

    assert {readings.read(text, "en-us").labels for text in ("do it", "do I.T.")} <= sounds("DO IT")
    assert [sound.phone for sound in phones.words(f"a{espeak.LINK}", "en-us")[0]] == ["ə"]
    vocabulary = Vocabulary.of(["plan a now"], "en-us")
    assert [option.text for option in vocabulary.grammar(vocabulary.commands[0]).item.items[1].item.options] == [
        f"a{espeak.LINK}",
        "a",
    ]


def test_the_start_of_entries_offers_them_unless_it_is_an_entry_itself():
    entries = ["Naproxen 250 mg", "Naproxen 500 mg", "Codeine", "Codeine 30 mg", "Magnesium oxide", "Magnesium citrate"]
    vocabulary = Vocabulary.of([*entries, "close tab", "close window", "Blue", "Blue (Live)"], "en-us")
    assert offered(vocabulary, "naproxen") == [("Naproxen 250 mg", True), ("Naproxen 500 mg", True)]
    assert offered(vocabulary, "naproxen five hundred") == [("Naproxen 500 mg", True)]
    assert offered(vocabulary, "magnesium") == [("Magnesium oxide", True), ("Magnesium citrate", True)]
    assert offered(vocabulary, "codeine") == [("Codeine", False)]
    assert offered(vocabulary, "blue") == [("Blue", False)]
    assert offered(vocabulary, "close") == []


def test_serbian_reads_alike_in_both_scripts():
    assert readings.read("zatvori vrata", "sr") == readings.read("затвори врата", "sr")
    assert scripts.runs("открой Firefox", "ru") == [("открой ", "ru"), ("Firefox", "en-us")]


@pytest.mark.parametrize(("language", "syllables"), {"cmn": "妈 麻 马 骂", "vi": "ma má mà mạ"}.items())
def test_a_tone_adds_no_sound(language, syllables):
    assert len({readings.read(syllable, language).labels for syllable in syllables.split()}) == 1


def test_every_offered_language_reads_its_own_words():
    assert not {"fo", "kaa", "xex", "th", "he"} & espeak.languages().keys()
    for language in espeak.languages():
        locale = babel.Locale.parse(cldr_code(language)) if babel.localedata.exists(cldr_code(language)) else None
        words = (
            ["ひらく", "とじる"] if language == "ja" else locale.days["format"]["wide"].values() if locale else ["mama"]
        )
        for word in words:
            assert not scripts.fault(word, language) and readings.read(word, language).vowels, (language, word)
