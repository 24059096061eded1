"""The shipped desk vocabularies, by what their phrases do."""

import collections
import functools
import random

import pytest

from voicecmd.vocabulary import files, grammar, steps

DESKS = ["desk-en", "desk-ru", "desk-es", "desk-fr", "desk-de"]
PHRASES = {
    "desk-en": {
        "next tab": "keys ctrl+tab",
        "go to tab three": "keys tabs+3",
        "page up": "keys pageup",
        "open mousepad": "launch editor",
        "switch to mousepad": "switch editor",
        "paste that": "keys primary+v",
        "scratch that": "scratch 1",
        "left three words": "keys word+left ×3",
        "go right": "keys right",
        "move down twelve lines": "keys down ×12",
        "select line": "keys linestart shift+lineend",
        "select the last word": "keys shift+word+left",
        "delete next two characters": "keys delete ×2",
        "press control s": "keys ctrl+s",
        "press control shift tango": "keys ctrl+shift+t",
        "press down arrow five times": "keys down ×5",
        "press f eleven": "keys f11",
        "release all keys": "keyup all",
        "spell capital hotel india comma space five": "type Hi, 5",
        "mouse left a bit": "move left 12",
        "right click": "click right",
    },
    "desk-ru": {
        "следующая вкладка": "keys ctrl+tab",
        "открой mousepad": "launch editor",
        "влево на три слова": "keys word+left ×3",
        "вправо на букву": "keys right",
        "вниз на две строки": "keys down ×2",
        "выдели предыдущее слово": "keys shift+word+left",
        "удали пять слов": "keys word+backspace ×5",
        "нажми контрол эс": "keys ctrl+s",
        "нажми стрелку вниз три раза": "keys down ×3",
        "по буквам заглавная Дмитрий Анна": "type Да",
    },
    "desk-es": {"tres palabras a la izquierda": "keys word+left ×3", "pulsa control ese": "keys ctrl+s"},
    "desk-fr": {"une ligne vers le bas": "keys down", "appuie sur contrôle s": "keys ctrl+s"},
    "desk-de": {"ein Wort nach links": "keys word+left", "drücke Steuerung s": "keys ctrl+s"},
    "spelling-en": {"spell hotel india five": "type hi5", "capital oscar": "type O", "digits four two": "type 42"},
}


@functools.cache
def shipped(name):
    vocabulary = files.load(files.shipped()[name])
    return vocabulary.with_lists({"program": {"mousepad": "editor"}})


def actions(name, text):
    vocabulary = shipped(name)
    matches = [(command, vocabulary.match(command, text)) for command in vocabulary.commands]
    return [steps.bind(command.action, dict(match.slots)) for command, match in matches if match]


def sentence(node, chance):
    """Return a random way to say a node."""
    match node:
        case grammar.Words(text):
            return [text]
        case grammar.Sequence(items):
            return [word for item in items for word in sentence(item, chance)]
        case grammar.Choice(options):
            return sentence(chance.choice(options), chance)
        case grammar.Repeat(item):
            return sentence(item, chance) + (sentence(item, chance) if chance.random() < 0.5 else [])
    return sentence(node.item, chance)


@pytest.mark.parametrize("name", PHRASES)
def test_usual_phrases_do_what_they_say(name):
    done = {text: "|".join(map(steps.describe, actions(name, text))) for text in PHRASES[name]}
    assert done == PHRASES[name]


@pytest.mark.parametrize("name", PHRASES)
def test_every_way_to_say_a_command_means_one_action_that_can_run(name):
    chance = random.Random(0)
    for command in shipped(name).commands:
        for text in {" ".join(sentence(shipped(name).grammar(command), chance)) for _ in range(25)}:
            found = actions(name, text)
            assert len(found) == 1, text
            for step in found[0] if steps.repeats_previous(found[0]) else steps.unrolled(found[0]):
                assert step.values() and not steps.names((step,)), text


@pytest.mark.parametrize("name", DESKS)
def test_they_chain_and_only_closing_a_window_asks(name):
    vocabulary = shipped(name)
    asking = [steps.describe(command.action) for command in vocabulary.commands if vocabulary.confirms(command)]
    assert asking == ["window close"] and all(map(vocabulary.chains, vocabulary.commands))


def test_russian_has_every_command_of_english():
    english, russian = (
        collections.Counter(
            (step.kind, step.arguments) for command in shipped(name).commands for step in command.action
        )
        for name in DESKS[:2]
    )
    assert english == russian
