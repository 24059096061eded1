"""PocketSphinx, set up as well as we know how: its English model behind its endpointer.

Words have its dictionary's readings where that knows them, and eSpeak NG's elsewhere.
"""

import functools
import itertools
import math
import re
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pocketsphinx

from voicecmd import Vocabulary
from voicecmd.phonetics import readings
from voicecmd.vocabulary import grammar

BLOCK = 480  # Samples: 30 ms, the frame of PocketSphinx's endpointer.
_MOST_READINGS = 4
_RULES = """
    ej>EY aj>AY aw>AW ow>OW ɔj>OY i>IY ɪ>IH e>EY ɛ>EH æ>AE a>AA ɑ>AA ɔ>AO o>OW ʊ>UH u>UW ʌ>AH ə>AH ɚ>ER
    θ>TH ð>DH ʃ>SH ʒ>ZH h>HH x>K ŋ>NG ɹ>R j>Y tʃ>CH dʒ>JH
"""
_ARPABET = dict(rule.split(">") for rule in _RULES.split())
_SOUND = re.compile("[ea]j|ɔj|[ao]w|tʃ|dʒ|.")


@functools.cache
def _known() -> dict[str, list[str]]:
    known = defaultdict(list)
    for line in Path(pocketsphinx.get_model_path("en-us/cmudict-en-us.dict")).read_text().splitlines():
        variant, phones = line.split(" ", 1)
        known[variant.split("(")[0]].append(phones)
    return known


def _guess(word: str) -> str:
    sounds = _SOUND.findall("".join(readings.read(word, "en-us").phones()))
    return " ".join(_ARPABET.get(sound, sound.upper()) for sound in sounds)


def _dictionary(texts: Mapping[str, str]) -> str:
    """Return a dictionary in which each token says its text."""
    lines = []
    for token, text in texts.items():
        by_word = [_known().get(word) or [_guess(word)] for word in text.lower().split()]
        for variant, phones in enumerate(itertools.islice(itertools.product(*by_word), _MOST_READINGS), 1):
            name = f"{token}({variant})" if variant > 1 else token
            lines.append(f"{name} {' '.join(phones)}\n")
    return "".join(lines)


def _jsgf(rules: Mapping[str, str]) -> str:
    """Return a grammar whose first rule is the public one."""
    return "#JSGF V1.0;\ngrammar g;\npublic " + "".join(f"<{name}> = {body};\n" for name, body in rules.items())


def _expansion(node: grammar.Node) -> str:
    """Return a tree from `grammar.factored` as JSGF."""
    match node:
        case grammar.Words(text):
            return text
        case grammar.Sequence(items):
            return " ".join(map(_expansion, items))
        case grammar.Choice(options):
            body = " | ".join(_expansion(option) for option in options if option is not grammar.NOTHING)
            return f"[{body}]" if grammar.NOTHING in options else f"({body})"
    raise TypeError(node)


class Sphinx:
    """A decoder of tokens, each of which says a text. `search` is `jsgf` or `lm`, and `model` is that file."""

    def __init__(self, texts: Mapping[str, str], search: str, model: str, **settings: object) -> None:
        self._texts = texts
        with tempfile.TemporaryDirectory() as folder:
            files = {"dict": _dictionary(texts), search: model}
            for name, content in files.items():
                Path(folder, name).write_text(content)
            paths = {name: str(Path(folder, name)) for name in files}
            self._decoder = pocketsphinx.Decoder(bestpath=False, loglevel="FATAL", **paths, **settings)

    @classmethod
    def of_choices(cls, commands: Sequence[str]) -> "Sphinx":
        """Listen for one of some commands, as a grammar."""
        texts = {f"c{number}": command for number, command in enumerate(commands)}
        return cls(texts, "jsgf", _jsgf({"command": " | ".join(texts)}))

    @classmethod
    def of_word_list(cls, commands: Sequence[str]) -> "Sphinx":
        """Listen for them with a flat language model, whose tree search suits long lists better."""
        texts = {f"c{number}": command for number, command in enumerate(commands)}
        unigrams = "".join(f"{-math.log10(len(texts)):.4f} {token}\n" for token in ["<s>", "</s>", *texts])
        model = f"\\data\\\nngram 1={len(texts) + 2}\n\n\\1-grams:\n{unigrams}\n\\end\\\n"
        return cls(texts, "lm", model, fwdflat=False, wip=1e-12)

    @classmethod
    def of_slots(cls, vocabulary: Vocabulary) -> "Sphinx":
        """Listen for phrases whose slots are plain lists. What they share is written once, which speeds it up."""
        ways = {"phrase": [command.phrase.replace("{", "<").replace("}", ">") for command in vocabulary.commands]}
        ways |= {name: list(entries) for name, entries in vocabulary.lists.items()}
        rows = {name: [text.lower().split() for text in texts] for name, texts in ways.items()}
        words = {word: word for each in rows.values() for row in each for word in row if not word.startswith("<")}
        return cls(words, "jsgf", _jsgf({name: _expansion(grammar.factored(each)) for name, each in rows.items()}))

    def recognize(self, samples: np.ndarray) -> list[str]:
        """Stream a clip, and return the texts of the tokens in the last utterance that held any."""
        pcm = (samples * 32767).astype("<i2")
        endpointer = pocketsphinx.Endpointer()
        heard: list[str] = []
        is_inside = False
        for start in range(0, len(pcm) - BLOCK + 1, BLOCK):
            speech = endpointer.process(pcm[start : start + BLOCK].tobytes())
            if speech is not None:
                if not is_inside:
                    self._decoder.start_utt()
                self._decoder.process_raw(speech)
                is_inside = True
            is_last = start + 2 * BLOCK > len(pcm)
            if is_inside and (is_last or not endpointer.in_speech):
                heard = self._end_utterance() or heard
                is_inside = False
        return heard

    def _end_utterance(self) -> list[str]:
        self._decoder.end_utt()
        hypothesis = self._decoder.hyp()
        return [self._texts[token] for token in hypothesis.hypstr.split()] if hypothesis else []
