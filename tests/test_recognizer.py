"""The streaming recognizer, on synthetic speech."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import speech
from tests.speech import accepted, clip, room, said
from voicecmd import Command, Profile, Reason, Recognizer, Settings, Status, Vocabulary, VoicecmdError, enrol, teach
from voicecmd.dsp.frames import RATE

DESK = ["open browser", "save file", "go back", "go back home", "new tab", "select all", "form 32", "scroll down"]


def listening_for(*texts, language="en-us", profile=None, lists=None, **choices):
    commands = tuple(text if isinstance(text, Command) else Command(text) for text in texts)
    return Recognizer(Vocabulary(language, commands, lists or {}), profile, Settings(**choices))


@pytest.fixture
def desk():
    return listening_for(*DESK)


def test_each_command_is_accepted_with_times_and_rivals(desk):
    assert [accepted(desk, clip(text)) for text in DESK] == [[text] for text in DESK]
    (utterance,) = desk.recognize(clip("save file"))
    assert utterance.start_s == pytest.approx(0.5, abs=0.1)
    assert utterance.end_s == pytest.approx(0.5 + len(said("save file")) / RATE, abs=0.15)
    assert len(utterance.candidates) >= 3


@settings(max_examples=12)
@given(st.lists(st.integers(0, 60_000), max_size=40))
def test_blocks_of_any_size_give_the_same_result(cuts):
    recognizer, samples = listening_for(*DESK), room(said("new tab"), 0.8, said("save file"), after=0.1)
    whole = list(recognizer.recognize(samples))
    recognizer.reset()
    pieces = [u for block in np.split(samples, sorted(cuts)) for u in recognizer.feed(block)] + recognizer.finish()
    assert len(whole) == 2 and pieces == whole


@settings(max_examples=15)
@given(st.integers(0, 999), st.integers(0, 30_000), st.sampled_from([0, 1e-9, 1e-3, 1, 100]))
def test_any_finite_sound_is_survived_and_never_accepted(seed, length, level):
    rng = np.random.default_rng(seed)
    samples = level * rng.standard_normal(length) * np.repeat(rng.random(length // 900 + 1) ** 8, 900)[:length]
    heard = list(listening_for(*DESK).recognize(samples))
    assert all(0 <= u.start_s < u.end_s <= u.decided_s and u.status is not Status.ACCEPTED for u in heard)


def test_gain_changes_nothing(desk):
    (loud,), (faint,) = (desk.recognize(clip("go back home") * gain) for gain in (2, 1 / 64))
    assert (faint.start_s, faint.end_s, faint.decided_s) == (loud.start_s, loud.end_s, loud.decided_s)
    assert [c.score for c in faint.candidates] == pytest.approx([c.score for c in loud.candidates], abs=0.01)


def test_a_complete_command_commits_at_once_and_a_prefix_waits(desk):
    (complete,), (prefix,) = desk.recognize(clip("save file")), desk.recognize(clip("go back"))
    assert complete.decided_s - complete.end_s < 0.35 < 1.1 < prefix.decided_s - prefix.end_s < 1.3


def test_a_hesitation_is_one_command_up_to_the_longest_pause(desk):
    halting = room(said("open"), 0.8, said("browser"))
    assert accepted(desk, halting) == ["open browser"]
    assert accepted(desk, room(said("go back"), 0.7, said("home"))) == ["go back home"]
    assert len(list(listening_for(*DESK, pause_s=0.4).recognize(halting))) == 2


def test_slow_speech_and_a_repeated_onset(desk):
    assert accepted(desk, clip("open browser", speed=80)) == ["open browser"]
    assert accepted(desk, room(said("say"), 0.25, said("save file"))) == ["save file"]


@pytest.mark.parametrize("text", ["go back to what I said", "I told him to save file", "open trousers", "banana"])
def test_talk_and_rhymes_fire_nothing(desk, text):
    assert not accepted(desk, clip(text))


def test_endless_talk_is_rejected_in_bounded_memory(desk):
    sentence = room(said("the committee will meet again after lunch"), before=0, after=0.1)
    tracemalloc.start()
    heard = [(u.status, u.reason) for _ in range(30) for u in desk.feed(sentence)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(heard) >= 3 and set(heard) == {(Status.REJECTED, Reason.TOO_LONG)}
    assert peak < 20e6


def test_homophones_are_unsure():
    (utterance,) = listening_for("write letter", "right letter", "new tab").recognize(clip("write letter"))
    assert (utterance.status, utterance.reason) == (Status.UNSURE, Reason.CLOSE_CALL)
    assert {c.text for c in utterance.candidates[:2]} == {"write letter", "right letter"}


def test_a_command_that_is_off_is_known_and_ignored():
    (utterance,) = listening_for(Command("close window", enabled=False), "choose window").recognize(
        clip("close window")
    )
    assert (utterance.status, utterance.reason, utterance.candidates[0].text) == (
        Status.REJECTED,
        Reason.INACTIVE,
        "close window",
    )


def test_other_phrasings_and_sounds_like():
    recognizer = listening_for(Command("quit", also=("leave now",)), Command("XQ-7", sounds_like="big red button"))
    assert accepted(recognizer, room(said("leave now"), 1.5, said("big red button"))) == ["quit", "XQ-7"]


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("volume forty", {"number": "40"}),
        ("volume fourteen", {"number": "14"}),
        ("open editor", {"app": "gedit"}),
        ("dial five five seven", {"digit": "557"}),
        ("from sixty to seven", {"number": "60", "number2": "7"}),
    ],
)
def test_slots_are_filled(text, slots):
    lists = {"app": {"editor": "gedit", "mail": "mutt"}}
    recognizer = listening_for(
        "volume {0..100}", "open {app}", "dial {digit:0..9+}", "from {0..99} to {0..99}", lists=lists
    )
    (utterance,) = recognizer.recognize(clip(text))
    assert utterance.candidates[0].slots == slots


def test_an_unspeakable_entry_is_reported_and_can_still_be_taught():
    teach(Profile(), "en-us", [("…", clip("banana"))])
    recognizer = listening_for(Command("…", line=7), "open {nothing}", "new tab", profile=Profile())
    assert recognizer.problems == ["line 7: '…' has no sound to listen for", "there is no list named 'nothing'"]
    assert accepted(recognizer, clip("banana")) == ["…"]


def test_taught_and_typed_commands_share_a_vocabulary():
    teach(
        Profile(),
        "en-us",
        [("Save File", clip("сохрани", "ru", pitch=pitch, speed=speed)) for pitch, speed in ((40, 125), (60, 160))],
    )
    recognizer = listening_for(*DESK, profile=Profile())
    assert accepted(recognizer, room(said("сохрани", "ru"), 1.5, said("new tab"), 1.5, said("помоги", "ru"))) == [
        "save file",
        "new tab",
    ]


def test_words_read_aloud_give_vowels_for_other_commands():
    teach(Profile(), "en-us", [(text, clip(text)) for text in ("seat", "spot", "boot")])
    assert {"i", "u"} <= set(listening_for(*DESK, profile=Profile()).matcher.vowels.names)


def test_a_whistle_can_be_a_command():
    teach(
        Profile(),
        "en-us",
        [("new tab", room(speech.whistle(1100, 2200))), ("save file", room(speech.whistle(2200, 1100)))],
    )
    recognizer = listening_for(*DESK, profile=Profile())
    assert accepted(
        recognizer, room(speech.whistle(1110, 2180, 0.6), 1.5, speech.whistle(3000, 3000), 1.5, said("select all"))
    ) == ["new tab", "select all"]


def test_a_correction_counts_from_the_next_utterance_and_can_be_undone(desk):
    (missed,) = desk.recognize(clip("ovem mouser"))
    change = Profile().learn("en-us", "open browser", missed.audio.samples)
    assert accepted(listening_for(*DESK, profile=Profile()), clip("ovem mouser", pitch=55)) == ["open browser"]
    change.undo()
    assert not accepted(listening_for(*DESK, profile=Profile()), clip("ovem mouser", pitch=55))


def test_partial_rankings_stream(desk):
    desk.feed(room(said("select all"), after=0)[:-800])
    assert desk.partial()[0].text == "select all"


def test_a_key_keeps_the_sound_before_its_press_and_commits_on_release(desk):
    samples, desk.by_key = room(said("new tab"), 1.5, said("open"), 2.0, said("browser"), after=0.03), True
    press = round((2.2 * RATE) + len(said("new tab")))
    assert desk.feed(samples[:press]) == []
    desk.press()
    assert desk.feed(samples[press:]) == []
    assert [(u.status, u.candidates[0].text) for u in desk.finish()] == [(Status.ACCEPTED, "open browser")]


def test_a_gap_in_the_sound_spoils_only_its_utterance(desk):
    samples = room(said("open browser"), 1.5, said("new tab"))
    desk.feed(samples[:12_000])
    desk.note_gap()
    assert [u.reason for u in desk.feed(samples[12_000:])] == [Reason.DAMAGED, Reason.NONE]


def test_a_take_does_not_capture_a_typed_command_that_sounds_like_it():
    teach(Profile(), "en-us", [("open the gate", clip("open the gate"))])
    recognizer = listening_for("open the gate", "open the boat", profile=Profile())
    assert [accepted(recognizer, clip(text)) for text in ("open the boat", "open the gate")] == [
        ["open the boat"],
        ["open the gate"],
    ]


def test_a_take_overrules_the_typed_command_that_it_was_heard_as():
    teach(Profile(), "en-us", [("open the gate", clip("open the boat"))])
    (heard,) = listening_for("open the gate", "open the boat", profile=Profile()).recognize(clip("open the boat"))
    assert (heard.status, heard.candidates[0].text) == (Status.UNSURE, "open the gate")


def test_a_new_vocabulary_takes_over_in_mid_word(desk):
    samples = clip("take screenshot")
    desk.feed(samples[:14_000])
    desk.adopt(listening_for("take screenshot", "new tab"))
    assert [(u.status, u.candidates[0].text) for u in desk.feed(samples[14_000:])] == [
        (Status.ACCEPTED, "take screenshot")
    ]


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {"preset": "article"},
        {"preset": "slides"},
        {"preset": "custom", "distance": "mfcc"},
        {"preset": "custom", "spectrum": "levinson", "distance": "distortion"},
    ],
)
def test_vowels_alone_rank_syllables(choices):
    enrol(Profile(), "ru", speech.vowels("аоуи"))
    recognizer = listening_for(
        "бумага", "молоко", "пакута", language="ru", profile=Profile(), method="homogeneity", **choices
    )
    assert [
        next(recognizer.recognize(speech.by_syllables(text))).candidates[0].text for text in ("бу ма га", "па ку та")
    ] == ["бумага", "пакута"]


def test_vowels_alone_tie_on_like_vowels_and_forgive_a_syllable():
    enrol(Profile(), "ru", speech.vowels())
    recognizer = listening_for(
        "бумага", "рубаха", "колокола", "мы", language="ru", profile=Profile(), method="homogeneity"
    )
    (tie,) = recognizer.recognize(speech.by_syllables("бу ма га"))
    assert tie.status is Status.UNSURE and tie.candidates[0].score == tie.candidates[1].score
    for spoken in ("ко ко ла", "ко ло ко ло ла"):
        assert next(recognizer.recognize(speech.by_syllables(spoken))).candidates[0].text == "колокола"


def test_the_default_method_needs_no_mode_for_syllables():
    recognizer = listening_for("бумага", "рубаха", "молоко", language="ru")
    assert (
        accepted(recognizer, speech.by_syllables("мо ло ко"))
        == accepted(recognizer, clip("молоко", "ru"))
        == ["молоко"]
    )


def test_misuse_is_named(desk):
    with pytest.raises(VoicecmdError, match="enrol"):
        listening_for("да", language="ru", method="homogeneity")
    with pytest.raises(VoicecmdError, match="finite"):
        desk.feed(np.array([np.nan]))


def test_it_loads_no_interface_device_or_slow_library():
    code = "import sys, voicecmd as v; v.Recognizer(v.Vocabulary.of(['go'], 'en')); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "onnxruntime" in loaded and not loaded & {"PyQt6", "sounddevice", "librosa", "scipy", "torch"}
