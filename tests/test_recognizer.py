"""The streaming recognizer, on synthetic speech."""

import itertools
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
from voicecmd.acoustic import bundle, encoder
from voicecmd.dsp.frames import RATE
from voicecmd.recognition import speaker
from voicecmd.vocabulary.steps import Step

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


def test_a_complete_command_commits_at_once_and_one_that_could_go_on_waits_by_the_speakers_pace(desk):
    def wait_s(text, speed):
        (utterance,) = desk.recognize(room(said(text, speed=speed), after=2.5))
        return utterance.decided_s - utterance.end_s

    assert wait_s("save file", 160) < 0.35 < 0.6 < wait_s("go back", 175) < 0.75 < wait_s("go back", 80)


def test_a_hesitation_is_one_command_up_to_the_longest_pause(desk):
    halting = room(said("open"), 1.5, said("browser"))
    assert accepted(desk, halting) == ["open browser"]
    assert accepted(desk, room(said("go back"), 0.45, said("home"))) == ["go back home"]
    assert len(list(listening_for(*DESK, pause_s=0.4).recognize(halting))) == 2


@pytest.mark.parametrize("stray", ["banana", "open", "the committee will meet again after lunch"])
def test_a_stray_word_costs_only_itself(desk, stray):
    commands = ["new tab", "go back", "select all", "scroll down"]
    parts = [part for text in (stray, *commands) for part in (said(text), 0.6)]
    assert accepted(desk, room(*parts)) == commands


def test_a_command_that_runs_on_into_talk_does_not_act(desk):
    assert not accepted(desk, room(said("select all"), 0.2, said("the letters from monday")))
    assert not accepted(desk, room(said("and then I would"), 0.3, said("select all")))


def test_commands_chain_in_one_breath_where_they_may(desk):
    breath = room(said("select all"), 0.03, said("scroll down"), 0.03, said("save file"))
    heard = list(listening_for(*DESK, chain=True).recognize(breath))
    assert [(u.status, u.candidates[0].text, u.chained) for u in heard] == [
        (Status.ACCEPTED, "select all", False),
        (Status.ACCEPTED, "scroll down", True),
        (Status.ACCEPTED, "save file", True),
    ]
    assert all(before.start_s < before.end_s <= after.start_s + 1e-9 for before, after in itertools.pairwise(heard))
    assert not accepted(desk, breath)


def test_a_chain_stops_at_an_unsure_command_and_talk_is_no_chain():
    recognizer = listening_for(*DESK, "write letter", "right letter", chain=True)
    heard = recognizer.recognize(room(said("select all"), 0.03, said("write letter"), 0.03, said("save file")))
    assert [u.reason for u in heard] == [Reason.NONE, Reason.CLOSE_CALL, Reason.AFTER_DOUBT]
    assert not accepted(recognizer, clip("select all the letters from monday"))


def test_taught_commands_chain_too():
    takes = [("save file", clip("сохрани", "ru", pitch=pitch, speed=speed)) for pitch, speed in ((40, 130), (60, 150))]
    teach(Profile(), "en-us", takes)
    breath = room(said("select all"), 0.05, said("сохрани", "ru"), 0.05, said("scroll down"))
    recognizer = listening_for(*DESK, profile=Profile(), chain=True)
    assert accepted(recognizer, breath) == ["select all", "save file", "scroll down"]


def test_several_vocabularies_are_heard_at_once_and_the_first_owns_a_shared_phrase():
    vocabularies = [Vocabulary.of(DESK, "en-us"), Vocabulary.of(["take screenshot", "select all"], "en-us")]
    heard = Recognizer(vocabularies).recognize(room(said("take screenshot"), 1.0, said("select all")))
    assert [(u.status, u.candidates[0].vocabulary) for u in heard] == [(Status.ACCEPTED, 1), (Status.ACCEPTED, 0)]


@pytest.mark.parametrize(
    ("text", "acts"),
    [
        ("Amoxicillin five hundred milligrams", ["Amoxicillin 500 mg"]),
        ("Amoxicillin four hundred milligrams", []),
        ("Amoxicillin five hundred micrograms", []),
        ("Oxycodone fifty milligrams", []),
        ("repeat sixty times", []),
        ("please send the weekly report to the manager", ["please send the weekly report to the manager"]),
        ("please send the monthly report to the manager", []),
    ],
)
def test_one_wrong_word_stops_a_long_phrase(text, acts):
    recognizer = listening_for(
        "Amoxicillin 500 mg", "Oxycodone 15 mg", "repeat {1..20} times", "please send the weekly report to the manager"
    )
    assert accepted(recognizer, clip(text)) == acts


def test_candidates_that_would_do_the_same_add_up_and_an_idle_twin_takes_nothing():
    typing = (Step("type", ("hello",)),)
    same = listening_for(Command("write letter", action=typing), Command("right letter", action=typing))
    idle = listening_for(Command("write letter", enabled=False), "right letter")
    assert len(accepted(same, clip("write letter"))) == 1
    assert accepted(idle, clip("write letter")) == ["right letter"]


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


def test_digital_silence_after_a_stray_word_is_no_speech(desk):
    heard = desk.feed(np.concatenate([room(said("banana split"), after=0.3), speech.quiet(6)]))
    assert [u.reason for u in heard] == [Reason.UNKNOWN]
    assert desk.idle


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
    silent, mistaken = recognizer.problems
    assert silent == "line 7: '…' has no sound to listen for"
    assert mistaken.endswith("there is no list named 'nothing'")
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


def test_only_speech_that_sounds_like_its_text_adapts_the_model():
    teach(Profile(), "en-us", [("open browser", clip("сохрани", "ru"))])
    assert np.array_equal(speaker.prepare(Profile(), "en-us").output_layer, encoder.output_layer())
    teach(Profile(), "en-us", [(text, clip(text)) for text in ("seat belt", "water bottle", "garden shed")])
    embedding = encoder.embed(said("water bottle"), "en-us")
    layers = encoder.output_layer(), speaker.prepare(Profile(), "en-us").output_layer
    before, after = (encoder.posteriors(embedding, layer).frame.max(axis=1).mean() for layer in layers)
    assert after > before


def test_the_vowels_memberships_weigh_on_speech_by_syllables(monkeypatch):
    def odds_of_a_wrong_vowel():
        right, *wrong = next(recognizer.recognize(speech.by_syllables("бу ма га"))).candidates
        assert right.text == "бумага"
        return sum(candidate.score for candidate in wrong) / right.score

    enrol(Profile(), "ru", speech.vowels("аоуи"))
    recognizer = listening_for("бумага", "бомага", "бумога", "бимага", language="ru", profile=Profile())
    usual = odds_of_a_wrong_vowel()
    monkeypatch.setattr(recognizer.vowels, "memberships", lambda nucleus, noise: np.ones(4))
    assert usual < 0.99 * odds_of_a_wrong_vowel()


def test_criterion_21_alone_recognises_takes_with_no_model(monkeypatch):
    voices = ((40, 130), (55, 150), (60, 135))
    teach(Profile(), "en-us", [(text, clip(text, pitch=p, speed=s)) for text in DESK[:2] + DESK[4:] for p, s in voices])
    monkeypatch.delattr(bundle, "session")
    recognizer = listening_for(*DESK, profile=Profile(), method="homogeneity")
    assert accepted(recognizer, room(said("save file"), 1.5, said("banana"), 1.5, said("new tab"))) == [
        "save file",
        "new tab",
    ]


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
