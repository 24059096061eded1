import numpy as np
import pytest

from voicecmd.errors import VoicecmdError
from voicecmd.phonetics import coverage, espeak, readings, vowels


def sounds(text, language="en-us"):
    return "".join(readings.read(text, language).phones())


def test_russian_has_a_fluent_and_a_spelled_reading():
    labels = np.frombuffer(readings.read("молоко", "ru").labels, np.uint16)
    assert ["".join(side) for side in zip(*(readings.LABELS[label] for label in labels), strict=True)] == [
        "mʌlʌko",
        "moloko",
    ]


@pytest.mark.parametrize(
    ("language", "count"), [("ru", 10), ("uk", 10), ("en-us", 12), ("ro", 7), ("de", 8), ("fr-fr", 7)]
)
def test_each_prompt_is_a_vowel_of_its_own(language, count):
    assert len({vowels.key_of(prompt.text, language) for prompt in vowels.prompts(language)}) == count


def test_a_language_without_a_table_draws_its_vowels_from_the_commands():
    assert [p.text for p in vowels.prompts("sw", ["fungua mlango", "piga simu", "endelea"])] == list("aeiou")


def test_digits_abbreviations_and_other_scripts_are_read():
    assert sounds("form 32") == sounds("form thirty two")
    assert sounds("USB") == "juɛsbi"
    assert sounds("открой Google", "ru").endswith(sounds("google"))
    assert sounds("play привет").endswith(sounds("привет", "ru"))


def test_phoneme_brackets_are_ordinary_text():
    assert sounds("[[hello]]") == sounds("hello")


def test_every_language_can_be_loaded_and_most_read_digits():
    assert sum(bool(readings.read("12", language).labels) for language in espeak.languages()) > 120


def test_mistakes_are_named():
    assert espeak.language_code("en_US") == "en-us"
    with pytest.raises(VoicecmdError, match="Did you mean"):
        espeak.language_code("en-uss")
    with pytest.raises(VoicecmdError, match="neither a vowel"):
        vowels.key_of("б", "ru")


def test_words_to_read_cover_the_sounds():
    words = coverage.words_to_read(["papa", "pap", "apa", "zhuk", "fish", "…", "say {0..9}"], "en-us", 3)
    assert {"zhuk", "fish"} < set(words)


def readings_of(text):
    return [
        ["".join(readings.Reading(word.labels, b"").phones()) for word in ways]
        for ways in readings.words(text, "en-us")
    ]


def test_a_known_word_gets_the_dictionarys_readings_and_no_guess():
    assert {"klowz", "klows"} == set(readings_of("close")[0])
    (ways,) = readings.words("window", "en-us")
    assert not any(readings.IS_GUESS[np.frombuffer(word.labels, readings.LABEL)].any() for word in ways)


def test_an_unknown_name_gets_loose_vowels_and_a_sounded_e_but_keeps_its_consonants():
    (ways,) = readings.words("donepezil", "en-us")
    labels = [np.frombuffer(word.labels, readings.LABEL) for word in ways]
    assert [readings.IS_GUESS[each].sum() for each in labels] == [3, 4]
    assert {"".join(readings.LABELS[label][0] for label in each[~readings.IS_GUESS[each]]) for each in labels} == {
        "dnpzl"
    }


@pytest.mark.parametrize(("text", "language"), [("top of the page — 25", "en-us"), ("в доме, и в саду", "ru")])
def test_words_keep_their_text_and_their_sounds_where_espeak_joins_or_splits_them(text, language):
    likeliest = [ways[0] for ways in readings.words(text, language)]
    assert " ".join(word.text for word in likeliest) == text
    assert readings.joined(word.labels for word in likeliest)[0] == readings.read(text, language).labels


def test_speech_is_whole_after_any_number_of_changes_of_voice():
    usual = len(espeak.synthesise("open browser", "en-us"))
    for changes in (165, 166, 167):  # These all but fill eSpeak NG's ring of 170 commands.
        for number in range(changes):
            espeak.ipa("da", ("it", "es")[number % 2])
        assert len(espeak.synthesise("open browser", "en-us")) == pytest.approx(usual, rel=0.01)
