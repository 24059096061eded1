"""Sleep, groups, questions, repeats and chains: with made-up utterances, and then with synthetic speech."""

import dataclasses
import random

import pytest

from tests.speech import clip
from voicecmd import Profile, Reason, Status, Utterance, teach
from voicecmd.app.configuration import Configuration, Source, prepare
from voicecmd.app.outcome import Effect
from voicecmd.app.session import CHOOSING_S, Session
from voicecmd.recognition.results import Candidate, Prior
from voicecmd.vocabulary import controls, toml_format
from voicecmd.vocabulary.commands import Command, Vocabulary
from voicecmd.vocabulary.steps import Step, describe

DESK = """
version = 2
language = "en-us"
action = { type = "{phrase}" }
groups = { game = { active = false }, mail = { program = "Mutt", action = { keys = "r" } } }
[[command]]
phrase = "write letter"
[[command]]
phrase = "right letter"
[[command]]
phrase = "delete everything"
confirm = true
[[command]]
phrase = "forbidden thing"
[[command]]
phrase = "do it again"
action = { again = 5 }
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
phrase = "leave the kitchen"
action = { vocabulary = ["off", "kitchen"] }
"""
KITCHEN = """
version = 2
language = "en-us"
[[command]]
phrase = "boil water"
action = { type = "boil water" }
[[command]]
phrase = "enter the kitchen"
action = { vocabulary = ["on", "kitchen"] }
"""


class Conversation:
    """A session with a clock, a focus and approvals that a test can change."""

    def __init__(self, **vocabularies):
        self.time_s = 0
        self.program = ""
        self.forbidden = {"forbidden thing"}
        vocabularies = vocabularies or {"desk": toml_format.loads(DESK), "kitchen": toml_format.loads(KITCHEN)}
        self.session = Session(self.configuration(vocabularies), {}, lambda: self.program, lambda: self.time_s)

    def allows(self, _vocabulary, command):
        return command.phrase not in self.forbidden

    def configuration(self, vocabularies):
        sources = tuple(Source(name, vocabulary, self.allows) for name, vocabulary in vocabularies.items())
        return Configuration(sources, Profile(), with_controls=True)

    def candidate(self, text, score):
        for index, vocabulary in enumerate(self.session.configuration.vocabularies):
            for command in vocabulary.commands:
                if command.phrase == text:
                    return Candidate(command, text, {}, score, vocabulary=index)
        raise KeyError(text)

    def hear(self, *texts, status=Status.ACCEPTED, chained=False):
        """Hand the session an utterance, whether or not the recognizer would have let it through."""
        candidates = tuple(self.candidate(text, 0.9 / place**2) for place, text in enumerate(texts, 1))
        reason = Reason.CLOSE_CALL if status is Status.UNSURE else Reason.NONE
        utterance = Utterance(0, 1, 1, status, reason, candidates, None, chained)
        return self.session.handle(utterance)

    def doubt(self, *texts):
        return self.hear(*texts, status=Status.UNSURE)

    def prior(self, text):
        candidate = self.candidate(text, 1)
        return self.session.prior(candidate.vocabulary, candidate.command)


@pytest.fixture
def talk():
    return Conversation()


def test_a_repeat_of_a_confirmed_command_asks_again(talk):
    talk.hear("delete everything")
    assert describe(talk.hear("yes").action) == "type delete everything"
    question = talk.hear("do it again")
    assert (question.effect, question.action) == (Effect.ASKS, ())
    assert "delete everything" in describe(question.question.to_confirm)
    assert "delete everything" in describe(talk.hear("choose 1").action)


def test_a_repeat_needs_something_to_repeat_that_is_still_approved(talk):
    assert talk.hear("do it again").effect is Effect.NOTHING_TO_REPEAT
    talk.hear("write letter")
    assert talk.hear("do it again").action == talk.hear("do it again").action
    talk.forbidden.add("write letter")
    assert talk.hear("do it again").effect is Effect.NOT_APPROVED


def test_a_confirmation_outlasts_doubtful_words_and_takes_no_bare_number(talk):
    question = talk.hear("delete everything").question
    assert (talk.prior("1"), talk.prior("yes")) == (Prior.ABSENT, talk.prior("write letter"))
    assert talk.doubt("yes").effect is talk.doubt("write letter").effect is talk.hear("1").effect is Effect.NONE
    assert talk.session.question is question
    assert talk.hear("no").effect is Effect.CANCELS
    assert talk.hear("yes").effect is Effect.NONE


def test_a_follow_up_question_has_a_time_of_its_own(talk):
    first = talk.doubt("write letter", "delete everything")
    talk.time_s += CHOOSING_S - 1
    assert talk.hear("2").utterance.reason is Reason.CONFIRM
    talk.time_s += CHOOSING_S - 1
    outcome = talk.hear("yes")
    assert (outcome.effect, outcome.corrected) == (Effect.ACTS, first.utterance)


def test_a_click_answers_only_the_question_that_was_on_show(talk):
    old = talk.doubt("write letter", "right letter").question
    talk.hear("delete everything")
    assert talk.session.choose(old, 1) is None


def test_what_acted_can_be_corrected_by_number(talk):
    first = talk.hear("write letter", "right letter")
    assert talk.hear("choose 1").effect is talk.hear("2").effect is Effect.NONE
    outcome = talk.hear("choose 2")
    assert (describe(outcome.action), outcome.corrected) == ("type right letter", first.utterance)


def test_a_row_that_lacks_its_value_does_not_act():
    rows = Command("aspirin", columns=(("code", "7"),)), Command("warfarin")
    talk = Conversation(stock=Vocabulary("en-us", rows, action=(Step("type", ("{code}",)),)))
    assert describe(talk.hear("aspirin").action) == "type 7"
    outcome = talk.hear("warfarin")
    assert (outcome.effect, outcome.action) == (Effect.LACKS_A_VALUE, ())


def test_hold_to_talk_offers_no_choices_but_still_confirms(talk):
    talk.session.may_ask = False
    assert talk.doubt("write letter", "right letter").effect is Effect.NONE
    assert talk.hear("delete everything").effect is Effect.ASKS


def test_a_chain_stops_at_a_question_and_cannot_answer_it(talk):
    assert talk.hear("write letter").effect is talk.hear("boil water", chained=True).effect is Effect.ACTS
    assert talk.hear("delete everything", chained=True).effect is Effect.ASKS
    for text in ("yes", "right letter"):
        assert talk.hear(text, chained=True).utterance.status is Status.REJECTED
    assert talk.hear("yes").effect is Effect.ACTS


def test_groups_follow_a_switch_and_the_focus(talk):
    assert talk.prior("fire weapon") is talk.prior("reply to sender") is Prior.IGNORED
    talk.hear("game mode")
    talk.program = "neomutt"
    assert describe(talk.hear("fire weapon").action + talk.hear("reply to sender").action) == "type fire weapon; keys r"


def test_a_vocabulary_that_is_off_hears_only_its_own_switch(talk):
    talk.hear("leave the kitchen")
    assert talk.hear("boil water", chained=True).utterance.reason is Reason.INACTIVE
    assert talk.hear("enter the kitchen").effect is talk.hear("boil water").effect is Effect.ACTS


def test_a_question_takes_the_numbers_from_the_grid(talk):
    talk.session.grid = True
    assert describe(talk.hear("9").action) == "grid 9"
    talk.doubt("write letter", "right letter")
    assert talk.prior("9") is Prior.ABSENT
    assert describe(talk.hear("2").action) == "type right letter"


TYPING = ["write letter", "right letter", "delete everything", "forbidden thing", "boil water"]
COMMANDS = [*TYPING, "do it again", "do it again", "do it again", "leave the kitchen", "enter the kitchen"]
ANSWERS = ["yes", "yes", "yes", "no", "1", "2", "choose 1", "choose 2"]


class Rambler:
    """Does things at random, and checks every outcome against its own account of sleep, approval and consent."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.talk = Conversation()
        self.vocabularies = {source.name: source.vocabulary for source in self.talk.session.configuration.sources}
        self.asleep = False
        self.dangerous = {"delete everything"}
        self.to_confirm = None  # The action that the user is being asked to confirm.
        self.asked_s = 0
        self.questions = []
        self.confirmed = 0

    def step(self):
        weights = {self.command: 10, self.answer: 8, self.click: 2, self.wait: 3}
        weights |= {self.sleep_or_wake: 3, self.approve: 1, self.reload: 1}
        (move,) = self.random.choices(list(weights), list(weights.values()))
        move()

    def check(self, outcome, *, consents=False):
        if outcome is None or outcome.effect is Effect.NONE:
            return
        if outcome.effect is Effect.ACTS:
            typed = {step.arguments[0] for step in outcome.action if step.kind == "type"}
            assert not self.asleep
            assert not typed & self.talk.forbidden
            if typed & self.dangerous:
                assert consents and outcome.action == self.to_confirm
                assert self.talk.time_s - self.asked_s < CHOOSING_S
                self.confirmed += 1
        self.to_confirm = outcome.question and outcome.question.to_confirm
        if outcome.question:
            self.questions.append(outcome.question)
            self.asked_s = self.talk.time_s
        self.asleep = {Effect.SLEEPS: True, Effect.WAKES: False}.get(outcome.effect, self.asleep)

    def status(self):
        return Status.ACCEPTED if self.random.random() < 0.7 else Status.UNSURE

    def command(self):
        texts = self.random.sample(COMMANDS, self.random.randint(1, 2))
        self.check(self.talk.hear(*texts, status=self.status(), chained=self.random.random() < 0.2))

    def answer(self):
        text = self.random.choice(ANSWERS)
        status = self.status()
        consents = status is Status.ACCEPTED and text in ("yes", "choose 1")
        self.check(self.talk.hear(text, status=status), consents=consents)

    def click(self):
        if self.questions:
            question = self.random.choice(self.questions[-2:])
            outcome = self.talk.session.choose(question, self.random.randint(1, 2))
            self.check(outcome, consents=question is self.questions[-1])

    def wait(self):
        self.talk.time_s += CHOOSING_S * 0.6

    def sleep_or_wake(self):
        asleep = self.random.random() < 0.25
        if self.random.random() < 0.5:
            self.check(self.talk.hear("go to sleep" if asleep else "wake up"))
        elif asleep != self.asleep:  # By the button.
            self.talk.session.asleep = asleep
            self.asleep = asleep
            self.to_confirm = None

    def approve(self):
        self.talk.forbidden = {self.random.choice(TYPING)}

    def reload(self):
        self.dangerous = set(self.random.sample(TYPING, 2))
        vocabularies = {}
        for name, vocabulary in self.random.sample(list(self.vocabularies.items()), 2):
            commands = [
                dataclasses.replace(each, confirm=each.phrase in self.dangerous) for each in vocabulary.commands
            ]
            vocabularies[name] = dataclasses.replace(vocabulary, commands=tuple(commands))
        self.talk.session.configure(self.talk.configuration(vocabularies), {})


def test_in_any_order_nothing_acts_asleep_unapproved_or_unconfirmed():
    rambler = Rambler(seed=0)
    for _ in range(20_000):
        rambler.step()
    assert rambler.confirmed > 50


class Spoken(Conversation):
    """The same, behind the real recognizer."""

    def __init__(self, **vocabularies):
        super().__init__(**vocabularies)
        prepared = prepare(self.session.configuration)
        self.session.configure(prepared.configuration, prepared.homonyms)
        self.recognizer = prepared.recognizer
        self.recognizer.prior = self.session.prior

    def say(self, text, language="en-us"):
        outcomes = [self.session.handle(utterance) for utterance in self.recognizer.recognize(clip(text, language))]
        return [outcome for outcome in outcomes if outcome.effect is not Effect.NONE]

    def effects(self, *texts, language="en-us"):
        return [outcome.effect for text in texts for outcome in self.say(text, language)]


def test_asleep_only_the_wake_phrase_counts():
    talk = Spoken()
    assert talk.effects("wake up", "go to sleep") == [Effect.SLEEPS]
    assert talk.effects("game mode", "I wake up at seven every morning", "make up") == []
    assert talk.effects("wake up", "game mode", "stop listening") == [Effect.WAKES, Effect.ACTS, Effect.SLEEPS]


def test_only_a_yes_confirms():
    talk = Spoken()
    assert talk.effects("delete everything", "one", "lunch", "open", "what", "less") == [Effect.ASKS]
    assert talk.effects("yes", "yes", "delete everything", "no") == [Effect.ACTS, Effect.ASKS, Effect.CANCELS]


@pytest.mark.parametrize(("language", "phrase"), [("ru", "удали всё"), ("es", "borrar todo"), ("de", "alles löschen")])
def test_the_controls_speak_the_vocabularys_language(language, phrase):
    vocabulary = dataclasses.replace(Vocabulary.of([phrase], language), confirm=True)
    said = controls.phrases_of(vocabulary)
    texts = phrase, said["yes"], phrase, said["no"], said["sleep"], said["wake"]
    effects = Spoken(mine=vocabulary).effects(*texts, language=language)
    assert effects == [Effect.ASKS, Effect.ACTS, Effect.ASKS, Effect.CANCELS, Effect.SLEEPS, Effect.WAKES]


def test_a_control_can_be_reworded_and_taught():
    teach(Profile(), "en-us", [("stop listening", clip("спокойной ночи", "ru", pitch=40))])
    talk = Spoken(mine=dataclasses.replace(Vocabulary.of(["save file"], "en-us"), controls={"wake": "hello computer"}))
    assert talk.effects("спокойной ночи", language="ru") == [Effect.SLEEPS]
    assert talk.effects("wake up", "hello computer") == [Effect.WAKES]


def test_commands_that_are_said_as_controls_act_but_still_answer_questions():
    talk = Spoken(mine=Vocabulary.of(["write letter", "right letter", "{0..20}", "no", "go to sleep"], "en-us"))
    assert [talk.say(text)[0].command.text for text in ("two", "no", "go to sleep")] == ["2", "no", "go to sleep"]
    (question,) = talk.say("write letter")
    assert talk.say("two")[0].command == question.choices[1]
    assert talk.effects("write letter", "no") == [Effect.ASKS, Effect.CANCELS]
