"""Kokoro, a synthesiser with many voices that speaks given phonemes."""

import json
import os
from pathlib import Path

import numpy as np
import soxr
from huggingface_hub import hf_hub_download

from voicecmd.dsp.frames import RATE
from voicecmd.phonetics import espeak

REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
# Left out of all training, so that checks can use them.
HELD_OUT_VOICES = ("af_sarah", "am_michael", "bf_emma", "bm_george")
_OWN_RATE = 24000
_STYLE_SIZE = 256
# Kokoro learnt English with one symbol for each diphthong and affricate.
_ENGLISH_SYMBOLS = {"eɪ": "A", "aɪ": "I", "oʊ": "O", "əʊ": "Q", "aʊ": "W", "ɔɪ": "Y", "dʒ": "ʤ", "tʃ": "ʧ"}
_AMERICAN_SYMBOLS = {"ɜː": "ɜɹ", "ɚ": "əɹ", "ɾ": "T", "ː": "", "o": "ɔ"}


def symbols(ipa: str, language: str) -> str:
    """Return eSpeak NG's IPA as Kokoro writes it."""
    written = ipa.replace(espeak.SEPARATOR, "")
    if language.startswith("en"):
        for old, new in (_ENGLISH_SYMBOLS | (_AMERICAN_SYMBOLS if language == "en-us" else {})).items():
            written = written.replace(old, new)
    return written


class Kokoro:
    """The synthesiser, with the folder of voices from its makers' npm package `kokoro-js`."""

    def __init__(self, voices: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(hf_hub_download(REPOSITORY, "onnx/model.onnx"), options)
        self._ids = json.loads(Path(hf_hub_download(REPOSITORY, "tokenizer.json")).read_text())["model"]["vocab"]
        self.styles = {
            path.stem: np.fromfile(path, np.float32).reshape(-1, _STYLE_SIZE) for path in sorted(voices.glob("*.bin"))
        }

    def speak(self, written: str, style: np.ndarray, speed: float = 1.0) -> np.ndarray:
        """Return speech at RATE, from `symbols` and one of `styles` or a blend of them."""
        tokens = [self._ids[symbol] for symbol in written if symbol in self._ids]
        inputs = {
            "input_ids": np.array([[0, *tokens, 0]]),
            "style": style[len(tokens)][None],
            "speed": np.array([speed], np.float32),
        }
        return soxr.resample(self._session.run(None, inputs)[0].ravel(), _OWN_RATE, RATE)
