"""SYNTHETIC voices that training never used. Synthesis is slow, so what they say is kept in a folder.

They need the `training` extra and Debian's flite. Piper's and Kokoro's models are downloaded on the first run.
"""

import argparse
import functools
import hashlib
import random
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soundfile

from training import kokoro, synthetic
from voicecmd.dsp.frames import RATE
from voicecmd.phonetics import espeak

_CORI = "en/en_GB/cori/high/en_GB-cori-high"


def add_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `Voices` reads."""
    parser.add_argument("--cache", type=Path, required=True, help="folder in which synthetic speech is kept")
    parser.add_argument("--voices", type=Path, required=True, help="folder of voices from the npm package kokoro-js")


class Voices:
    """Each method returns speech at RATE. Where a synthesiser has several voices, `turn` picks one."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._cache: Path = options.cache
        self._kokoro_voices: Path = options.voices

    @functools.cached_property
    def _kokoro(self) -> kokoro.Kokoro:
        return kokoro.Kokoro(self._kokoro_voices)

    @functools.cached_property
    def _cori(self) -> Callable[[str, str], np.ndarray]:
        return synthetic.piper(_CORI)

    def _kept(self, voice: str, said: str, speak: Callable[[], np.ndarray]) -> np.ndarray:
        path = self._cache / f"{voice}-{hashlib.sha256(said.encode()).hexdigest()[:16]}.flac"
        if not path.exists():
            samples = speak()
            self._cache.mkdir(parents=True, exist_ok=True)
            soundfile.write(path, samples / np.abs(samples).max() / 2, RATE)
        return soundfile.read(path, dtype="float32")[0]

    def kokoro_symbols(self, symbols: str, turn: int) -> np.ndarray:
        """Say phonemes, as Kokoro writes them, in one of its held-out voices."""
        voice = kokoro.HELD_OUT_VOICES[turn % len(kokoro.HELD_OUT_VOICES)]
        return self._kept(voice, symbols, lambda: self._kokoro.speak(f"{symbols}.", self._kokoro.styles[voice]))

    def kokoro(self, text: str, turn: int) -> np.ndarray:
        """Say English as eSpeak NG reads it, in one of Kokoro's held-out voices and in that voice's accent."""
        voice = kokoro.HELD_OUT_VOICES[turn % len(kokoro.HELD_OUT_VOICES)]
        accent = "en-gb" if voice.startswith("b") else "en-us"
        return self.kokoro_symbols(kokoro.symbols(espeak.ipa(text, accent), accent), turn)

    def cori(self, text: str, turn: int) -> np.ndarray:
        """Say English as eSpeak NG reads it, in Piper's British voice."""
        random.seed(turn)  # It sets the pace.
        return self._kept("cori", text, lambda: self._cori(text, "en-gb"))

    def kal(self, text: str, turn: int) -> np.ndarray:
        """Say English in Flite's kal16, which has its own rules of reading."""
        return self._kept("kal16", text, lambda: synthetic.flite(text.replace(espeak.LINK, ""), "kal16"))

    def espeak(self, text: str, turn: int, language: str) -> np.ndarray:
        """Say any language in one of two variants of eSpeak NG. Training heard the synthesiser, but not these."""
        return espeak.synthesise(text, language, variant=("f5", "klatt2")[turn % 2])
