"""Synthetic words and syllables, said one at a time as commands are, which the recordings lack."""

import io
import json
import os
import random
import re
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr
from huggingface_hub import hf_hub_download

from training.corpus import Clip, manifest_rows
from voicecmd.dsp.frames import RATE
from voicecmd.phonetics import espeak

PIPER_VOICES = ("en/en_US/ljspeech/medium/en_US-ljspeech-medium", "en/en_US/john/medium/en_US-john-medium")
FLITE_VOICES = ("slt", "rms", "awb")
ESPEAK_VARIANTS = ("", "m1", "m2", "m3", "m4", "f1", "f2", "f3")


def piper(voice: str) -> Callable[[str, str], np.ndarray]:
    """Return a function from a text and its language to speech at RATE."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download("rhasspy/piper-voices", f"{voice}.onnx"), options)
    config = json.loads(Path(hf_hub_download("rhasspy/piper-voices", f"{voice}.onnx.json")).read_text())
    ids = config["phoneme_id_map"]

    def speak(text: str, language: str) -> np.ndarray:
        symbols = "^" + espeak.ipa(text, language).replace(espeak.SEPARATOR, "") + "."
        tokens = [token for symbol in symbols if symbol in ids for token in ids[symbol] + ids["_"]] + ids["$"]
        scales = np.array([0.667, random.uniform(1.0, 1.35), 0.8], np.float32)
        audio = session.run(None, {"input": [tokens], "input_lengths": [len(tokens)], "scales": scales})[0]
        return soxr.resample(audio.ravel(), config["audio"]["sample_rate"], RATE)

    return speak


def flite(text: str, voice: str) -> np.ndarray:
    command = ["flite", "-voice", voice, "-t", text, "-o", "/dev/stdout"]
    return soundfile.read(io.BytesIO(subprocess.check_output(command)), dtype="float32")[0]


def clips(speech: Path, share: float = 1.0) -> Iterator[Clip]:
    """Yield words drawn from the training transcripts; short ones, the hardest, most often."""
    random.seed(0)
    seen = defaultdict(set)
    for row in manifest_rows(speech):
        seen[row["language"]].update(re.findall(r"[^\W\d_]{2,}", row["text"].lower()))
    lexicon = {language: sorted(words) for language, words in seen.items()}
    weights = np.cumsum([1 / max(len(word), 4) ** 2 for word in lexicon["en-us"]]).tolist()

    def english() -> str:
        return " ".join(random.choices(lexicon["en-us"], cum_weights=weights, k=random.choice([1, 1, 1, 2])))

    for voice in PIPER_VOICES:
        speak = piper(voice)
        for text in (english() for _ in range(int(1300 * share))):
            yield Clip("piper", voice, "en-us", text, speak(text, "en-us"))
    for voice in FLITE_VOICES:
        for text in (english() for _ in range(int(500 * share))):
            yield Clip("flite", voice, "en-us", text, flite(text, voice))
    for language in sorted(random.choices([*lexicon, *["en-us", "ru"] * 6], k=int(2500 * share))):
        word, variant = random.choice(lexicon[language]), random.choice(ESPEAK_VARIANTS)
        text = word[: random.choice([2, 3, 99, 99])]
        samples = espeak.synthesise(
            text, language, variant=variant, words_per_minute=random.randint(100, 175), pitch=random.randint(30, 70)
        )
        yield Clip("espeak", f"espeak-{variant}", language, text, samples)
