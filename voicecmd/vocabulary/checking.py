"""What is wrong with a vocabulary's commands, found without building a decoding graph."""

from collections.abc import Iterator

from voicecmd.errors import VoicecmdError
from voicecmd.phonetics import phones, scripts
from voicecmd.vocabulary import grammar
from voicecmd.vocabulary.commands import Vocabulary
from voicecmd.vocabulary.grammar import Node


def problems(vocabulary: Vocabulary) -> list[str]:
    """Return a message, with its place, for each mistake in a phrase, text with no reading, and missing cell."""
    found = []
    seen: set[Node] = set()
    for command in vocabulary.commands:
        try:
            is_text = all(vocabulary.is_text(command, phrasing) for phrasing in command.phrasings)
            texts = command.phrasings if is_text else tuple(_texts(vocabulary.grammar(command), seen))
        except VoicecmdError as error:
            found.append(str(error))
            continue
        for text in texts:
            if fault := scripts.fault(text, vocabulary.language):
                found.append(command.place + fault)
            elif _is_silent(text, vocabulary.language) and text in command.phrasings:
                found.append(f"{command.place}{text!r} has no sound to listen for")
        if missing := vocabulary.missing_column(command):
            found.append(f"{command.place}{command.phrase!r} has no {missing}, and so does nothing")
    return found


def _texts(node: Node, seen: set[Node]) -> Iterator[str]:
    """Yield the leaves' texts. A list's entries are yielded only the first time that it is met."""
    match node:
        case grammar.Words(text):
            yield text
        case grammar.Sequence(children) | grammar.Choice(children):
            for child in children:
                yield from _texts(child, seen)
        case grammar.Slot(item):
            if item not in seen:
                seen.add(item)
                yield from _texts(item, seen)
        case grammar.Wrapper(item) | grammar.Repeat(item):
            yield from _texts(item, seen)


def _is_silent(text: str, language: str) -> bool:
    """Tell whether a text has no sound. Letters and digits always have one, so only signs are read."""
    return not any(map(str.isalnum, text)) and not phones.words(text, language)
