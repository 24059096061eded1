"""Synthetic words, numbers and letters in many voices, each said alone as a command is."""

import random
import string
from collections.abc import Iterator
from pathlib import Path

import wordfreq

from training import kokoro
from training.corpus import Clip
from voicecmd.phonetics import espeak

_ITEMS_A_CLIP = 5
# By the first letter of a voice's name: its language, and its share of the clips.
_LANGUAGES = {"a": ("en-us", 0.62), "b": ("en-gb", 0.2), "f": ("fr-fr", 0.18)}
_COMMON_WORDS = 5000


def _item(language: str, rng: random.Random) -> str:
    """Return a word, two words, a number or a letter. Short words, the hardest, come most often."""
    words = wordfreq.top_n_list(language[:2], _COMMON_WORDS)
    word, other, longer = sorted((rng.choice(words) for _ in range(3)), key=len)
    number = str(rng.choice([rng.randrange(21), rng.randrange(2, 10) * 10, rng.randrange(1000)]))
    choices = {word: 5, longer: 1, f"{other} {word}": 1.5, number: 1.2, rng.choice(string.ascii_uppercase): 0.7}
    return rng.choices(list(choices), list(choices.values()))[0]


def clips(voices: Path, count: int, seed: int) -> Iterator[Clip]:
    """Yield lists of items. Each has a voice of its own: a native one, blended with any other."""
    rng = random.Random(seed)
    synthesiser = kokoro.Kokoro(voices)
    styles = {name: style for name, style in synthesiser.styles.items() if name not in kokoro.HELD_OUT_VOICES}
    for _ in range(count):
        initial = rng.choices(list(_LANGUAGES), [share for _, share in _LANGUAGES.values()])[0]
        language = _LANGUAGES[initial][0]
        native = rng.choice([name for name in styles if name.startswith(initial)])
        blend = rng.uniform(0, 0.6)
        style = (1 - blend) * styles[native] + blend * rng.choice(list(styles.values()))
        items = [_item(language, rng) for _ in range(_ITEMS_A_CLIP)]
        written = " ".join(kokoro.symbols(espeak.ipa(item, language), language) + rng.choice("..!,") for item in items)
        samples = synthesiser.speak(written, style, rng.uniform(0.85, 1.1))
        yield Clip("kokoro", f"kokoro-{native}", language, "; ".join(items), samples)
