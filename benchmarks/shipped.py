"""Scores the shipped vocabularies and number slots on SYNTHETIC voices that training never used.

Needs the `training` extra and Debian's flite. Piper's voice is downloaded on the first run.
"""

import random

import numpy as np

from benchmarks import cases
from training import synthetic
from voicecmd import Recognizer, Vocabulary, evaluation, load_vocabulary
from voicecmd.phonetics import espeak
from voicecmd.vocabulary import phrases

CLIPS = 60


def spoken(phrase: str, vocabulary: Vocabulary) -> str:
    """Fill a phrase's slots at random: one value each, or three where they repeat."""
    parts = phrases.parse(phrase, vocabulary.lists)
    return " ".join(
        p if isinstance(p, str) else " ".join(random.choices(list(p.values), k=1 + 2 * p.repeats)) for p in parts
    )


def main() -> None:
    cori = synthetic.piper("en/en_GB/cori/high/en_GB-cori-high")
    voices = {
        "en-us": {
            "Piper cori (British)": lambda text: cori(text, "en-gb"),
            "Flite kal16": lambda text: synthetic.flite(text, "kal16"),
        },
        "ru": {
            f"eSpeak NG {name}": lambda text, name=name: espeak.synthesise(text, "ru", variant=name)
            for name in ("f5", "klatt2")
        },
    }
    vocabularies = {
        name: load_vocabulary(name) for name in ("desk-en", "spelling-en", "drugs-en", "desk-ru", "towns-ru")
    }
    vocabularies |= {
        phrase: Vocabulary.of([phrase], code)
        for phrase, code in (("volume {0..100}", "en-us"), ("громкость {0..100}", "ru"))
    }
    rows, rng = [], np.random.default_rng(0)
    for name, vocabulary in vocabularies.items():
        random.seed(0)
        commands = random.sample(vocabulary.commands * (CLIPS // len(vocabulary.commands) + 1), CLIPS)
        texts, recognizer = [spoken(command.phrase, vocabulary) for command in commands], Recognizer(vocabulary)
        for voice, speak in voices[vocabulary.language].items():
            clips = [(text, evaluation.with_noise(speak(text.replace(",", "")), cases.QUIET_DB, rng)) for text in texts]
            rows.append(
                [f"`{name}`", voice, *cases.percentages(cases.trials(recognizer, clips), "top1", "right", "wrong")]
            )
    print(cases.table(["vocabulary", "synthetic voice", "top1", "right", "wrong"], rows))


if __name__ == "__main__":
    main()
