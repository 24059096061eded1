"""Synthetic speech for tests. It shows that the parts work together, and says nothing about accuracy."""

import functools

import numpy as np
import soundfile

from voicecmd.dsp.frames import RATE
from voicecmd.phonetics import espeak
from voicecmd.recognition.results import Status


def quiet(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


@functools.cache
def said(text, language="en-us", speed=140, pitch=50):
    samples = espeak.synthesise(text, language, words_per_minute=speed, pitch=pitch)
    sounding = np.flatnonzero(np.abs(samples) > 0.002)
    return 0.4 * samples[sounding[0] : sounding[-1]]


def room(*parts, before=0.5, after=1.5, level=2e-4):
    """Return sounds and pauses (given in seconds) one after another, over a faint hiss."""
    samples = np.concatenate(
        [quiet(before), *(quiet(part) if np.isscalar(part) else part for part in parts), quiet(after)]
    )
    return (samples + level * np.random.default_rng(0).standard_normal(len(samples))).astype(np.float32)


def clip(text, language="en-us", **voice):
    return room(said(text, language, **voice))


def by_syllables(syllables, language="ru"):
    return room(*(part for syllable in syllables.split() for part in (said(syllable, language, 90), 0.3)))


def vowels(letters="аоуыэи"):
    return [(letter, clip(letter, "ru", speed=90)) for letter in letters]


def whistle(start_hz, end_hz, seconds=0.5):
    phase = 2 * np.pi * np.cumsum(np.linspace(start_hz, end_hz, round(seconds * RATE))) / RATE
    return (0.2 * np.sin(phase) * np.hanning(len(phase)) ** 0.3).astype(np.float32)


def accepted(recognizer, samples):
    return [u.candidates[0].text for u in recognizer.recognize(samples) if u.status is Status.ACCEPTED]


def save(path, samples, rate=RATE, **options):
    soundfile.write(path, samples, rate, **options)
    return path
