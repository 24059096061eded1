"""PocketSphinx and Whisper tiny, each set up as well as we know how, and their accuracy beside ours on the same clips.

Whisper needs the `training` extra, and is downloaded on the first run.
"""

import difflib
import itertools
import math
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pocketsphinx

from benchmarks import cases
from voicecmd.dsp.frames import RATE
from voicecmd.phonetics import readings

_PAIRS = """ej EY aj AY aw AW ow OW ɔj OY i IY ɪ IH e EY ɛ EH æ AE a AA ɑ AA ɔ AO o OW ʊ UH u UW ʌ AH ə AH ɚ ER
    θ TH ð DH ʃ SH ʒ ZH h HH x K ŋ NG ɹ R j Y tʃ CH dʒ JH"""
ARPABET = dict(zip(_PAIRS.split()[::2], _PAIRS.split()[1::2], strict=True))
BLOCK = 480  # Samples: 30 ms, the frame of PocketSphinx's endpointer.


class Sphinx:
    """Its English model behind its endpointer, with its dictionary where that has a word and eSpeak NG elsewhere.

    The commands are a grammar or, with `unigram`, a flat language model, whose tree search suits long lists better.
    """

    def __init__(self, commands: Sequence[str], *, unigram: bool = False) -> None:
        lines = Path(pocketsphinx.get_model_path("en-us/cmudict-en-us.dict")).read_text().splitlines()
        known: dict[str, list[str]] = {}
        for word, phones in (line.split(" ", 1) for line in lines):
            known.setdefault(word.split("(")[0], []).append(phones)
        entries = []
        for number, command in enumerate(commands):
            ways = [known.get(word) or [self._guess(word)] for word in command.lower().split()]
            for variant, phones in enumerate(itertools.islice(itertools.product(*ways), 4), 1):
                entries.append(f"c{number}{f'({variant})' * (variant > 1)} {' '.join(phones)}\n")
        words, self._commands = [f"c{number}" for number in range(len(commands))], commands
        unigrams = "".join(f"{-math.log10(len(words)):.4f} {word}\n" for word in ["<s>", "</s>", *words])
        with tempfile.TemporaryDirectory() as folder:
            (dictionary := Path(folder, "dict")).write_text("".join(entries))
            model = Path(folder, "model")
            if unigram:
                model.write_text(f"\\data\\\nngram 1={len(words) + 2}\n\n\\1-grams:\n{unigrams}\n\\end\\\n")
                search = {"lm": str(model), "fwdflat": False, "wip": 1e-12}
            else:
                model.write_text(f"#JSGF V1.0;\ngrammar g;\npublic <g> = {' | '.join(words)};\n")
                search = {"jsgf": str(model)}
            self._decoder = pocketsphinx.Decoder(dict=str(dictionary), bestpath=False, loglevel="FATAL", **search)

    @staticmethod
    def _guess(word: str) -> str:
        sounds = re.findall("[ea]j|ɔj|[ao]w|tʃ|dʒ|.", "".join(readings.read(word, "en-us").phones()))
        return " ".join(ARPABET.get(sound, sound.upper()) for sound in sounds)

    def recognize(self, samples: np.ndarray) -> str:
        """Stream a clip, and return the last command heard."""
        pcm, endpointer, heard, inside = (samples * 32767).astype("<i2").tobytes(), pocketsphinx.Endpointer(), "", False
        for start in range(0, len(pcm) - 2 * BLOCK + 1, 2 * BLOCK):
            if (speech := endpointer.process(pcm[start : start + 2 * BLOCK])) is not None:
                if not inside:
                    self._decoder.start_utt()
                self._decoder.process_raw(speech)
                inside = True
            if inside and (not endpointer.in_speech or start + 4 * BLOCK > len(pcm)):
                self._decoder.end_utt()
                words, inside = (self._decoder.hyp().hypstr.split() if self._decoder.hyp() else []), False
                heard = self._commands[int(words[0][1:])] if words else heard
        return heard


class Whisper:
    """Told the language; its transcript is snapped to the command nearest in spelling and sound."""

    def __init__(self, commands: Sequence[str], language: str) -> None:
        import transformers

        transformers.logging.set_verbosity_error()
        self._processor = transformers.WhisperProcessor.from_pretrained("openai/whisper-tiny")
        self._model = transformers.WhisperForConditionalGeneration.from_pretrained("openai/whisper-tiny")
        self._language, self._commands = language, {self._form(command, language): command for command in commands}

    @staticmethod
    def _form(text: str, language: str) -> str:
        letters = re.sub(r"\W", "", text.lower())
        return letters + "".join(readings.read(letters, language).phones())

    def recognize(self, samples: np.ndarray) -> str:
        features = self._processor(samples, sampling_rate=RATE, return_tensors="pt").input_features
        tokens = self._model.generate(features, language=self._language.split("-")[0], max_new_tokens=20)
        heard = self._form(self._processor.decode(tokens[0], skip_special_tokens=True), self._language)
        return self._commands[difflib.get_close_matches(heard, self._commands, 1, 0)[0]]


def main() -> None:
    parser = cases.parser(__doc__)
    parser.add_argument("--limit", type=int, default=60, help="clips of each case")
    options, rows = parser.parse_args(), []
    for kind in ("syllables", "words", "desk"):
        right: dict[str, list[bool]] = {"voicecmd": [], "Whisper": [], "voicecmd, English": [], "Sphinx": []}
        for case in cases.find(options.speech, kind):
            clips = [clip for clip in case.clips("test", limit=2 * options.limit) if clip[0]][: options.limit]
            ours = [trial.ranked[:1] == [trial.text] for trial in cases.trials(case.recognizer(), clips)]
            peers = {"Whisper": Whisper(case.words, case.language)} | (
                {"Sphinx": Sphinx(case.words)} if case.language == "en-us" else {}
            )
            right["voicecmd"] += ours
            right["voicecmd, English"] += ours * ("Sphinx" in peers)
            for name, peer in peers.items():
                right[name] += [peer.recognize(samples) == text for text, samples in clips]
        rows.append(
            [f"`{kind}`", len(right["voicecmd"]), *(100 * np.mean(found) if found else "" for found in right.values())]
        )
    print(cases.table(["top1", "clips", "voicecmd", "Whisper tiny", "voicecmd, English only", "PocketSphinx"], rows))


if __name__ == "__main__":
    main()
