"""Scores the shipped vocabularies on SYNTHETIC voices that training never used.

A clip is right when it leads to the same steps as its text, whichever phrasing it was taken for.
"""

import argparse
import functools
import itertools
import random
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from benchmarks import cases, live, voices
from benchmarks.cases import Clip, Row
from voicecmd import Candidate, Vocabulary
from voicecmd.vocabulary import grammar

_REPEATS = 3  # Of what may be repeated, such as letters.

Speak = Callable[[str, int], np.ndarray]


def _is_whole(node: grammar.Node) -> bool:
    """Say whether a node has a path that says more than the start of an entry."""
    match node:
        case grammar.Words():
            return True
        case grammar.Partial():
            return False
        case grammar.Sequence(items):
            return all(map(_is_whole, items))
        case grammar.Choice(options):
            return any(map(_is_whole, options))
    return _is_whole(node.item)


def _words(node: grammar.Node, rng: random.Random) -> list[str]:
    """Return a random way to say the whole of a node."""
    match node:
        case grammar.Words(text):
            return [text]
        case grammar.Sequence(items):
            return [word for item in items for word in _words(item, rng)]
        case grammar.Choice(options):
            return _words(rng.choice(list(filter(_is_whole, options))), rng)
        case grammar.Repeat(item):
            return [word for _ in range(_REPEATS) for word in _words(item, rng)]
    return _words(node.item, rng)


def sentences(vocabulary: Vocabulary, count: int) -> list[str]:
    """Return a seeded way to say each command, in a seeded order, going round again if there are too few."""
    shuffled = sorted(vocabulary.commands, key=lambda command: random.Random(command.phrase).random())
    found = []
    for number, command in enumerate(itertools.islice(itertools.cycle(shuffled), count)):
        rng = random.Random(f"{number // len(shuffled)} {command.phrase}")
        found.append(" ".join(_words(vocabulary.grammar(command), rng)))
    return found


def _effect(listening: live.Listening, candidates: Sequence[Candidate]) -> list[object]:
    """Return the steps that some commands lead to. One with no action, such as a control, stands for itself."""
    steps: list[object] = []
    for candidate in candidates:
        steps += listening.configuration.action_for(candidate) or [candidate.text]
    return steps


def _row(name: str, listening: live.Listening, voice: str, speak: Speak, count: int) -> Row:
    texts = sentences(listening.vocabulary, count)
    clips = cases.in_a_room(Clip(text, speak(text, turn)) for turn, text in enumerate(texts))
    right = 0
    mistakes = []
    for text, samples in clips:
        accepted = listening.accepted(samples)
        if _effect(listening, accepted) == _effect(listening, [listening.configuration.said_by(text)]):
            right += 1
        elif accepted:
            mistakes.append(f"{text} → {', '.join(candidate.text for candidate in accepted)}")
    return f"`{name}`", voice, count, 100 * right / count, 100 * len(mistakes) / count, "; ".join(mistakes)


def _english(options: argparse.Namespace, name: str, kokoro: int, cori: int, kal: int) -> Iterator[Row]:
    """Yield a row for each synthesiser, given how many clips each says."""
    speakers = voices.Voices(options)
    listening = live.Listening(name)
    yield _row(name, listening, "Kokoro, four voices", speakers.kokoro, cases.scaled(options, kokoro))
    yield _row(name, listening, "Piper cori", speakers.cori, cases.scaled(options, cori))
    yield _row(name, listening, "Flite kal16", speakers.kal, cases.scaled(options, kal))


def desk(options: argparse.Namespace) -> Iterator[Row]:
    """The English desk set."""
    return _english(options, "desk-en", kokoro=60, cori=40, kal=182)


def spelling(options: argparse.Namespace) -> Iterator[Row]:
    """The spelling alphabet, three letters to a breath."""
    return _english(options, "spelling-en", kokoro=14, cori=14, kal=56)


def drugs(options: argparse.Namespace) -> Iterator[Row]:
    """The drug names."""
    return _english(options, "drugs-en", kokoro=40, cori=40, kal=100)


def other_languages(options: argparse.Namespace) -> Iterator[Row]:
    """The sets that no held-out neural voice can read."""
    for name in (*live.DESKS[1:], "towns-ru"):
        listening = live.Listening(name)
        speak = functools.partial(voices.Voices(options).espeak, language=listening.vocabulary.language)
        yield _row(name, listening, "eSpeak NG f5 and klatt2", speak, cases.scaled(options, 90))


if __name__ == "__main__":
    parser = cases.parser(__doc__, speech=False)
    voices.add_options(parser)
    headings = ["vocabulary", "synthetic voice", "clips", "right", "wrong", "mistakes"]
    cases.run(parser, [desk, spelling, drugs, other_languages], headings)
