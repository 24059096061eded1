"""Prompts, the recorder behind them, and the gain that enrolment shows."""

import numpy as np
import pytest

from tests import speech
from tests.speech import clip, room, said
from voicecmd import Command, Profile, Settings, Vocabulary, enrol, teach
from voicecmd.app import enrolment, gain
from voicecmd.app.prompting import PromptRecorder
from voicecmd.app.recorder import TakeRecorder
from voicecmd.dsp.frames import RATE
from voicecmd.profile.checks import Doubt
from voicecmd.profile.counts import Outcome
from voicecmd.profile.store import TAKE, VOWEL

BLOCK = 480


def answers(text, samples, kind=TAKE, pause_s=Settings.pause_s):
    """Return the second at which each answer came, and its takes."""
    recorder = PromptRecorder(Profile(), "en-us", kind, pause_s)
    recorder.ask(text)
    fed = ((start, recorder.feed(samples[start : start + BLOCK])) for start in range(0, len(samples), BLOCK))
    return [(start / RATE, answer.takes) for start, answer in fed if answer]


def counts(found):
    return [len(takes) for _, takes in found]


def energy(samples):
    return (samples**2).sum()


def test_the_recorder_waits_ignores_a_click_and_ends_by_itself():
    recorder = TakeRecorder()
    stream = room(20.0, np.full(40, 0.5), 1.5, said("banana"), 2.0)
    (found,) = [taken for block in np.array_split(stream, 800) if (taken := recorder.feed(block)) is not None]
    assert 0 < len(found) - len(said("banana")) < 1.3 * RATE
    assert energy(found) == pytest.approx(energy(said("banana")), rel=0.01)


@pytest.mark.parametrize("pause_s", [0.9, 1.6])
@pytest.mark.parametrize("text", ["open browser", "new tab", "go to line five"])
def test_a_slow_speakers_words_are_one_take(text, pause_s):
    stream = room(*(part for word in text.split() for part in (said(word), pause_s)), after=2.5)
    ((_, (take,)),) = answers(text, stream)
    assert energy(take) == pytest.approx(energy(stream), rel=0.01)


def test_a_whole_answer_does_not_wait_out_the_longest_pause():
    ((answered_s, _),) = answers("open browser", room(said("open browser"), after=3))
    assert answered_s - 0.5 - len(said("open browser")) / RATE < 0.7


@pytest.mark.parametrize("kind", [VOWEL, TAKE])
def test_other_speech_is_asked_for_again(kind):
    stream = room(said("hang on a second"), 2.5, said("sorry"), 2.5, said("foot"), after=2.5)
    found = answers("foot", stream, kind)
    assert counts(found) == [0, 0, 1]
    assert energy(found[-1][1][0]) == pytest.approx(energy(said("foot")), rel=0.01)


def test_a_sound_made_twice_alike_is_the_speakers_own_way_but_no_sentence_is_a_vowel():
    twice = room(said("hang on a second"), 2.5, said("hang on a second", speed=150), after=2.5)
    assert counts(answers("lights", twice)) == [0, 2]
    assert counts(answers("foot", twice, VOWEL)) == [0, 0]


def test_an_answer_may_sound_like_the_earlier_takes():
    teach(Profile(), "en-us", [("lights", clip("banana"))])
    assert counts(answers("lights", room(said("banana", speed=155), 2.5, said("kitchen sink"), after=2.5))) == [1, 0]


def test_a_sentence_is_not_enrolled_as_a_vowel():
    cautions = enrol(Profile(), "en-us", [("foot", clip("hang on a second")), ("seat", clip("seat"))])
    assert [caution[:2] for caution in cautions] == [(0, Doubt.OTHER_SPEECH)]
    assert [recording.text for recording in Profile().recordings()] == ["seat"]


def test_words_to_read_are_whole_commands_of_the_vocabularies_in_the_language():
    commands = (
        Command("(open|show) {app}"),
        Command("volume {0..100} [please]"),
        Command("off", enabled=False),
        Command("xkcd", sounds_like="comic"),
        Command("broken (phrase"),
    )
    apps = {"app": dict.fromkeys(["firefox", "mail", "the terminal"], "")}
    english = [Vocabulary("en-us", commands, apps), Vocabulary.of(["judge the measure"], "en-gb")]
    prompts = enrolment.reading_prompts([*english, Vocabulary.of(["свет"], "ru")], "en-us")
    texts = [prompt.text for prompt in prompts]
    assert len(set(texts)) == enrolment.WORDS and "judge the measure" in texts
    assert all(any(vocabulary.lookup(text) for vocabulary in english) for text in texts)
    assert {text.split()[0] for text in texts} == {"open", "show", "volume", "judge"}
    assert prompts == enrolment.reading_prompts(english, "en-us")


def test_a_short_list_is_read_twice_and_an_empty_one_not_at_all():
    prompts = enrolment.reading_prompts([Vocabulary.of(["up", "down"], "en-us")], "en-us")
    assert sorted(prompt.text for prompt in prompts) == ["down", "down", "up", "up"]
    assert not enrolment.reading_prompts([Vocabulary("en-us")], "en-us")


def test_reading_resumes_though_the_vocabulary_has_grown():
    few = ["add", "and", "an", "at"]
    teach(Profile(), "en-us", [(text, clip(text)) for text in few[:2]])
    grown = Vocabulary.of([*few, "choose jungle", "mouth voyage", "push fire", "three boys"], "en-us")
    prompts = enrolment.reading_prompts([grown], "en-us", Profile().recordings(), count=4)
    taken = enrolment.answers(prompts, TAKE, Profile().recordings())
    assert [take and take.text for take in taken] == ["add", "and", None, None]


OWN_WAYS = {"lights": "banana", "music": "kitchen sink", "heating": "forty two", "garage": "open sesame"}


def test_the_gain_counts_what_takes_win():
    teach(Profile(), "en-us", [(text, clip(way, pitch=pitch)) for text, way in OWN_WAYS.items() for pitch in (45, 55)])
    teach(Profile(), "en-us", [("unlisted", clip("unlisted"))])
    before = Profile().path.read_bytes()
    measured = gain.measure(Profile(), [Vocabulary.of(OWN_WAYS, "en-us")], "en-us", Settings())
    assert (measured.takes, measured.before.acted, measured.after) == (8, 0, gain.Tally(acted=8))
    assert Profile().path.read_bytes() == before


def test_a_take_is_never_measured_against_itself():
    teach(Profile(), "en-us", [(text, clip(way)) for text, way in OWN_WAYS.items()])
    vocabulary = Vocabulary.of(OWN_WAYS, "en-us")
    assert gain.measure(Profile(), [vocabulary], "en-us", Settings()).after.acted == 0
    assert gain.measure(Profile(), [Vocabulary.of(["lights"], "en-us")], "en-us", Settings()) is None


def test_troubles_come_worst_first_from_counts_alone():
    profile = Profile()
    outcomes = {
        "fine": [Outcome.ACTED],
        "shaky": [Outcome.ACTED, Outcome.ASKED],
        "volume {0..10}": [Outcome.ASKED, Outcome.CORRECTED],
        "deleted since": [Outcome.ASKED],
    }
    for phrase, happened in outcomes.items():
        for outcome in happened:
            profile.counts.add("en-gb", phrase, outcome)
    vocabularies = [Vocabulary.of(["fine", "shaky", "volume {0..10}"], "en-us")]
    assert enrolment.troubles(profile, vocabularies, "en-us") == [
        ("volume 5", ("volume {0..10}", 0, 1, 1)),
        ("shaky", ("shaky", 1, 1, 0)),
    ]
    profile.counts.reset("en-us", ["shaky"])
    assert len(enrolment.troubles(profile, vocabularies, "en-us")) == 1
    assert not profile.recordings() and not profile.counts.troublesome("ru")


def test_a_like_take_is_found_among_many():
    texts = [f"{verb} {noun}" for verb in ("open", "close", "print") for noun in ("mail", "window", "table", "page")]
    assert not teach(Profile(), "en-us", ((text, clip(text)) for text in texts[::2]))
    teach(Profile(), "en-us", ((text, clip(text)) for text in texts[1::2]))
    cautions = teach(Profile(), "en-us", [("other", speech.clip("close table", pitch=55))])
    assert [caution[1:] for caution in cautions] == [(Doubt.ALIKE, "close table")]
