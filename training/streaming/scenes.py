"""Training examples: words, phrases and drawn-out syllables cut from the clips, placed in a room with noise."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import scipy.signal

from training import cuts
from training.streaming import teacher
from training.streaming.network import STEP
from training.streaming.prepare import Aligned
from voicecmd.dsp import frames
from voicecmd.phonetics.phones import BLANK, family

LENGTH = 480  # Frames in a scene.
_POWER = (10 ** ((np.arange(256) - 255) / 20) * (np.arange(256) > 0)).astype(np.float32)
_WARPS = np.geomspace(0.84, 1.19, 21)
_CENTRES_HZ = frames.band_edges_hz()[1:-1]
_WIDTHS = (np.gradient(_CENTRES_HZ) / np.gradient(_CENTRES_HZ).sum()).astype(np.float32)
_RIPPLES = np.cos(np.outer(np.arange(1, 9), np.linspace(0, np.pi, frames.BANDS))) / np.arange(1, 9)[:, None]


class Scene(NamedTuple):
    power: np.ndarray  # (LENGTH, BANDS)
    language: np.ndarray  # The next three have one row per output of the network.
    labels: np.ndarray
    features: np.ndarray  # Zero where no clip sounds.
    phones: list[int]


class Scenes:
    def __init__(self, clips: list[Aligned], noises: list[np.ndarray], languages: list[str], seed: int) -> None:
        self.clips, self.rng = clips, np.random.default_rng(seed)
        self.languages = {language: index for index, language in enumerate(languages)}
        self.noises = [noise for noise in noises if len(noise) > 20 and noise.any()]
        self.noise_odds = np.cumsum([len(noise) ** 0.6 for noise in self.noises])
        self.hiss = frames.mel_power(self.rng.standard_normal(120 * frames.RATE, np.float32))
        self.hiss /= self.hiss.mean()
        heard: Counter[str] = Counter()
        for clip in clips:
            heard[clip.speaker] += len(clip.states)
        # A voice counts for less once it has spoken for five minutes.
        odds = [
            (len(c.states) + 150) * min(1, 30_000 / heard[c.speaker]) ** 0.5 * (1 + (c.language == "ru") / 2)
            for c in clips
        ]
        self.odds = np.cumsum(odds)

    def _pick(self, odds: np.ndarray) -> int:
        return int(np.searchsorted(odds, self.rng.random() * odds[-1]))

    def _tone(self, spread_db: float) -> np.ndarray:
        return (10 ** (self.rng.normal(0, spread_db, len(_RIPPLES)) @ _RIPPLES / 10)).astype(np.float32)

    def _stretch_of(self, power: np.ndarray) -> np.ndarray:
        return power[(self.rng.integers(len(power)) + np.arange(LENGTH)) % len(power)]

    def _speech(self) -> Scene:
        """Return clean speech, with a language, label and features for every frame."""
        rng = self.rng
        scene = Scene(
            np.zeros((LENGTH, frames.BANDS), np.float32),
            np.zeros(LENGTH, np.int64),
            np.zeros(LENGTH, np.int64),
            np.zeros((LENGTH, teacher.SIZE), np.float16),
            [],
        )
        at, misses = int(rng.integers(2, 40)), 0
        while at < LENGTH - 45 and misses < 3:
            clip = self.clips[self._pick(self.odds)]
            filters = frames.mel_filters(_WARPS[round(rng.triangular(0, 10, 20))]) * self._tone(3.5)
            language = self.languages.get(family(clip.language), 0) * (rng.random() < 0.7)
            gain = 10 ** rng.normal(0, 0.3)
            style = rng.choice(["phrase", "word", "syllables"], p=[0.36, 0.46, 0.18])
            for piece in cuts.pieces(clip.chain, clip.states, style, rng.uniform(0.3, 0.8) * (LENGTH - at), rng):
                if at + len(piece) > LENGTH - 14:
                    misses += 1
                    break
                nearest, low = np.rint(piece).astype(int), int(piece[0])
                source = _POWER[clip.spectra_db[low : int(piece[-1]) + 2]] @ filters
                below, share = piece.astype(int) - low, (piece % 1).astype(np.float32)[:, None]
                power = source[below] * (1 - share) + source[np.minimum(below + 1, len(source) - 1)] * share
                labels = clip.chain[clip.states[nearest]]
                if labels[0] != BLANK:
                    power[:2] *= np.array([[0.1], [0.5]], np.float32)
                if labels[-1] != BLANK:
                    fade = min(len(power) // 3, rng.integers(2, 14)) + 1
                    power[-fade:] *= np.geomspace(1, rng.uniform(0.003, 0.1), fade)[:, None]
                level = power @ _WIDTHS
                span = slice(at, at + len(piece))
                scene.power[span] = power * gain / (level[level >= level.max() / 100].mean() + 1e-12)
                scene.language[at:], scene.labels[span], scene.features[span] = (
                    language,
                    labels,
                    clip.features[nearest // 2],
                )
                scene.phones.extend(cuts.phones_said(clip.chain, clip.states[nearest[0] : nearest[-1] + 1]))
                at += len(piece) + int(rng.integers(6, 25))
            at += int(rng.choice([5, 15, 40, 110], p=[0.45, 0.3, 0.17, 0.08]) * rng.uniform(0.5, 1.3))
        return scene

    def _echo(self, power: np.ndarray, decay_s: float) -> np.ndarray:
        """Return a tail that falls by 60 dB in `decay_s`, as strong in sum as its cause."""
        keep = 10 ** (-6 * frames.FRAME_S / decay_s)
        tail = scipy.signal.lfilter([0, 1 - keep], [1, -keep], power, axis=0).astype(np.float32)
        return tail * self._stretch_of(self.hiss)

    def _clatter(self) -> np.ndarray:
        """Return keys, dishes and knocks."""
        rng, hits = self.rng, np.zeros((LENGTH, frames.BANDS), np.float32)
        for at in rng.integers(LENGTH, size=rng.integers(2, 24)):
            ring = np.exp(rng.normal(0, rng.uniform(0, 1.6), frames.BANDS))
            sound = self._tone(6) * ring
            hits[at : at + rng.integers(1, 4)] += sound / (sound @ _WIDTHS) * 10 ** rng.normal(0, 0.6)
        return hits + rng.uniform(0.2, 2) * self._echo(hits, rng.uniform(0.08, 0.8))

    def _noise(self) -> np.ndarray:
        """Return mel power, relative to speech."""
        rng = self.rng

        def scaled(power: np.ndarray, low_db: float, high_db: float) -> np.ndarray:
            return power / ((power @ _WIDTHS).mean() + 1e-12) * 10 ** (-rng.uniform(low_db, high_db) / 10)

        white = rng.random() < 0.5  # It hides the most, since it buries the consonants.
        colour = self._tone(0.5) if white else self._tone(5) * (_CENTRES_HZ / 1000) ** -rng.uniform(0, 1.8)
        noise = scaled(
            self._stretch_of(self.hiss) * colour, *((5, 18) if rng.random() < 0.25 + 0.3 * white else (20, 65))
        )
        if rng.random() < 0.28:
            noise += scaled(self._stretch_of(self.noises[self._pick(self.noise_odds)]) * self._tone(4), 3, 28)
        if rng.random() < 0.22:
            noise += scaled(self._clatter(), 5, 28)
        return noise.astype(np.float32)

    def __call__(self) -> Scene:
        rng, scene = self.rng, self._speech()
        speech, noise = scene.power, self._noise()
        if rng.random() < 0.35:
            speech = speech + self._echo(speech, rng.uniform(0.1, 0.7)) * 10 ** rng.uniform(-1.6, 0)
        if rng.random() < 0.2:
            cutoff_hz = rng.uniform(3400, 4000) if rng.random() < 0.7 else rng.uniform(4500, 7000)
            passed = (1 / (1 + (_CENTRES_HZ / cutoff_hz) ** rng.uniform(30, 90))).astype(np.float32)
            speech, noise = speech * passed, noise * (passed if rng.random() < 0.4 else 1)
        if rng.random() < 0.2:
            speech = speech / (1 + (rng.uniform(100, 400) / _CENTRES_HZ) ** 4).astype(np.float32)
        phase = np.clip(0.3 * rng.standard_normal(speech.shape, np.float32), -0.9, 0.9)
        power = speech + noise + 2 * np.sqrt(speech * noise) * phase
        middle = slice(STEP // 2, None, STEP)
        return Scene(power, scene.language[middle], scene.labels[middle], scene.features[middle], scene.phones)
