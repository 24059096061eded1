"""Sleep, groups, choices and confirmation, from synthetic speech to what would be done."""

import pytest

from tests.speech import clip
from voicecmd import Profile, Reason, Recognizer, teach
from voicecmd.app import session
from voicecmd.app.session import Effect, Session
from voicecmd.vocabulary import toml_format
from voicecmd.vocabulary.steps import describe

VOCABULARY = """
language = "en-us"
action = { type = "{phrase}" }
controls = { wake = "hello computer" }
groups = { game = { active = false }, mail = { program = "Mutt", action = { keys = "r" } } }
[[command]]
phrase = "write letter"
[[command]]
phrase = "right letter"
[[command]]
phrase = "delete everything"
confirm = true
[[command]]
phrase = "game mode"
action = { group = "game" }
[[command]]
phrase = "fire weapon"
group = "game"
[[command]]
phrase = "reply to sender"
group = "mail"
[[command]]
phrase = "forbidden thing"
[[command]]
phrase = "volume {0..100}"
action = { run = ["mixer", "{number}%"] }
"""


class Desk:
    def __init__(self):
        vocabulary, self.program = toml_format.loads(VOCABULARY), ""
        self.session = Session(vocabulary, lambda command: "forbidden" not in command.phrase, lambda: self.program)
        self.recognizer = Recognizer(session.with_controls(vocabulary), Profile())
        self.recognizer.standing = self.session.standing

    def say(self, text, language="en-us"):
        (utterance,) = self.recognizer.recognize(clip(text, language))
        return self.session.handle(utterance)


@pytest.fixture
def desk():
    return Desk()


def test_slots_reach_the_action(desk):
    outcome = desk.say("volume seventy five")
    assert (outcome.effect, describe(outcome.action)) == (Effect.ACTS, "run mixer 75%")


def test_asleep_only_the_wake_phrase_counts(desk):
    assert desk.say("hello computer").utterance.reason is Reason.INACTIVE
    assert desk.say("stop listening").effect is Effect.SLEEPS
    for text in ("game mode", "write letter", "my computer said hello to everyone"):
        outcome = desk.say(text)
        assert (outcome.effect, outcome.utterance.reason) == (Effect.NONE, Reason.ASLEEP)
    assert desk.say("hello computer").effect is Effect.WAKES
    assert desk.say("game mode").effect is Effect.ACTS


def test_a_control_phrase_can_be_taught():
    teach(Profile(), "en-us", [("stop listening", clip("спокойной ночи", "ru", pitch=40))])
    assert Desk().say("спокойной ночи", "ru").effect is Effect.SLEEPS


@pytest.mark.parametrize("answer", ["two", "choose two"])
def test_a_choice_by_voice_acts_and_confirms(desk, answer):
    question = desk.say("write letter")
    assert question.effect is Effect.ASKS and not question.action
    outcome = desk.say(answer)
    assert (outcome.effect, outcome.command, outcome.confirmed) == (
        Effect.ACTS,
        question.choices[1],
        question.utterance,
    )
    assert desk.say(answer).effect is Effect.NONE


def test_choices_close_on_cancel_and_with_time(desk, monkeypatch):
    desk.say("write letter")
    assert desk.say("never mind").effect is Effect.CANCELS
    assert desk.session.choose(1) is None
    desk.say("write letter")
    monkeypatch.setattr(session, "CHOOSING_S", 0)
    assert desk.session.choose(1) is None


def test_what_was_accepted_can_be_corrected_by_number(desk):
    first = desk.say("volume forty")
    assert first.confirmed is None
    outcome = desk.say("choose two")
    assert (outcome.command, outcome.confirmed) == (first.utterance.candidates[1], first.utterance)


def test_always_confirm_holds_the_action_back(desk):
    question = desk.say("delete everything")
    assert (question.effect, question.utterance.reason, question.action) == (Effect.ASKS, Reason.CONFIRM, ())
    assert desk.session.choose(2) is None
    assert {desk.say(text).effect for text in ("no", "wait", "what")} == {Effect.NONE}
    assert describe(desk.say("one").action) == "type delete everything"


def test_hold_to_talk_opens_no_chooser(desk):
    desk.session.may_ask = False
    assert desk.say("write letter")[1:] == (Effect.NONE, None, (), (), None)


def test_groups_follow_a_switch_and_the_focus(desk):
    assert desk.say("fire weapon").utterance.reason is desk.say("reply to sender").utterance.reason is Reason.INACTIVE
    desk.say("game mode")
    desk.program = "neomutt"
    assert [describe(desk.say(text).action) for text in ("fire weapon", "reply to sender")] == [
        "type fire weapon",
        "keys r",
    ]


def test_an_unapproved_action_does_not_act(desk):
    assert desk.say("forbidden thing").effect is Effect.NOT_APPROVED
