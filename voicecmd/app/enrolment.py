"""What to ask a speaker to say: vowels, words from their own vocabularies, and commands that give trouble."""

import contextlib
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from voicecmd.errors import VoicecmdError
from voicecmd.phonetics import coverage, vowels
from voicecmd.phonetics.phones import family
from voicecmd.phonetics.vowels import Prompt
from voicecmd.profile.counts import Count
from voicecmd.profile.store import TAKE, Profile, Recording
from voicecmd.vocabulary import grammar, phrases
from voicecmd.vocabulary.commands import Command, Vocabulary

WORDS = 40
TAKES_PER_COMMAND = 3
PRACTISED = 10  # Commands in one run.
_POOL = 300  # Texts that are drawn from a vocabulary's slots and alternatives, to choose among.
_ENOUGH_COMMANDS = 60
_MOST_WORDS = 6  # In a drawn text.


def _draw(node: grammar.Node, rng: random.Random) -> str:
    """Return one way to say a node, as it is written."""
    match node:
        case grammar.Words(text) | grammar.Written(_, text):
            return text
        case grammar.Sequence(items):
            return " ".join(_draw(item, rng) for item in items)
        case grammar.Choice(options):
            return _draw(rng.choice(options), rng) if options else ""
        case grammar.Number(_, values):
            return str(rng.choice(values))
    return _draw(node.item, rng)


def _drawn_texts(vocabulary: Vocabulary, command: Command, count: int) -> Iterator[str]:
    """Yield some whole ways to say a command, the plainest first, and the same ones each time."""
    rng = random.Random(command.phrase)
    with contextlib.suppress(VoicecmdError):  # A phrase with a mistake says nothing.
        tree = vocabulary.grammar(command)
        drawn = [vocabulary.example(command).text, *(_draw(tree, rng) for _ in range(count - 1))]
        for text in dict.fromkeys(map(phrases.tidy, drawn)):
            match = vocabulary.match(command, text)
            if match and not match.partial and len(text.split()) <= _MOST_WORDS and len(text) <= phrases.LONGEST:
                yield text


def _texts(vocabulary: Vocabulary) -> Iterator[str]:
    """Yield things to say that are commands, and that should sound as they are spelled."""
    variable = []
    for command in vocabulary.commands:
        if not command.enabled or command.sounds_like:
            continue
        if vocabulary.is_fixed(command):
            yield command.phrase
        else:
            variable.append(command)
    # Two ways to say one command teach less than two commands do.
    draws = 1 if len(vocabulary.commands) >= _ENOUGH_COMMANDS else _POOL // max(len(variable), 1)
    for command in variable[:_POOL]:
        yield from _drawn_texts(vocabulary, command, draws)


def in_language(vocabularies: Iterable[Vocabulary], language: str) -> list[Vocabulary]:
    """Return the vocabularies that share their recordings with a language, as `en-gb` does with `en-us`."""
    return [vocabulary for vocabulary in vocabularies if family(vocabulary.language) == family(language)]


def vowel_prompts(vocabulary: Vocabulary) -> list[Prompt]:
    """Return the vowels of a vocabulary's language."""
    return vowels.prompts(vocabulary.language, (command.phrase for command in vocabulary.commands))


def reading_prompts(
    vocabularies: Iterable[Vocabulary], language: str, recordings: Iterable[Recording] = (), count: int = WORDS
) -> list[Prompt]:
    """Return commands to read aloud that cover the sounds of the vocabularies in a language.

    Commands that already have a take among `recordings` come first, so that an edit to a vocabulary loses no
    progress. A short list is read twice.
    """
    pool = list(
        dict.fromkeys(text for vocabulary in in_language(vocabularies, language) for text in _texts(vocabulary))
    )
    if not pool:
        return []
    order = {phrases.key(recording.text): recording.id for recording in recordings if recording.kind == TAKE}
    taken = sorted((text for text in pool if phrases.key(text) in order), key=lambda text: order[phrases.key(text)])
    covering = coverage.words_to_read(pool, language, count)
    if 2 * len(covering) <= count:
        return [Prompt(text) for text in covering * 2]
    return [Prompt(text) for text in dict.fromkeys(taken + covering)][:count]


def teaching_prompts(texts: Iterable[str]) -> list[Prompt]:
    """Return a prompt for each take of each text."""
    return [Prompt(text) for text in dict.fromkeys(texts) for _ in range(TAKES_PER_COMMAND)]


def answers(prompts: Sequence[Prompt], kind: str, recordings: Iterable[Recording]) -> list[Recording | None]:
    """Return each prompt's recording, if it has one. A prompt that is listed several times has one for each."""
    takes = defaultdict(list)
    for recording in recordings:
        if recording.kind == kind:
            takes[phrases.key(recording.text)].append(recording)
    turns: Counter[str] = Counter()
    found: list[Recording | None] = []
    for key in (phrases.key(prompt.text) for prompt in prompts):
        found.append(takes[key][turns[key]] if turns[key] < len(takes[key]) else None)
        turns[key] += 1
    return found


class Trouble(NamedTuple):
    """A command that has asked or been corrected, and what to say to practise it."""

    text: str
    outcomes: Count


def troubles(profile: Profile, vocabularies: Iterable[Vocabulary], language: str) -> list[Trouble]:
    """Return the commands in a language that give trouble, the worst first."""
    counts = {count.phrase: count for count in profile.counts.troublesome(language)}
    texts = {}
    for vocabulary in in_language(vocabularies, language):
        for command in vocabulary.commands:
            if command.enabled and command.phrase in counts:
                with contextlib.suppress(VoicecmdError):
                    texts[command.phrase] = vocabulary.example(command).text
    return [Trouble(texts[phrase], count) for phrase, count in counts.items() if phrase in texts]
