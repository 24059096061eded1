"""The papers' method: a speaker's own vowels as references for AR spectra."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import soxr

from voicecmd.dsp import ar, frames, syllables
from voicecmd.dsp.frames import Audio
from voicecmd.matching import fuzzy
from voicecmd.matching.distances import DISTANCES
from voicecmd.phonetics.vowels import stand_ins

SPECTRA = ("warped", "burg", "levinson")
DECODINGS = ("fuzzy", "voting", "sum")
_PUBLISHED_RATE = 8000
_POINTS = 64
_WARPED_BANDS = 40  # Up to about 5 kHz.
_EMPHASIS = (frames.band_edges_hz()[1 : _WARPED_BANDS + 1] / 1000) ** 2  # 6 dB an octave.
_FLOOR = 0.01  # Valleys deeper than 20 dB below the mean hold the room, not the voice.
_COSINES = np.cos(np.outer(np.arange(frames.BANDS) + 0.5, np.arange(1, 13)) * np.pi / frames.BANDS)
_COSINES *= np.sqrt(2 / frames.BANDS)
_DELTA_SPAN = 2


@dataclass(frozen=True)
class FrontEnd:
    """How vowels are measured and compared.

    Attributes:
        spectrum: `warped` fits Levinson's recursion to the mel spectrum; `burg` and `levinson` fit the 8 kHz signal.
        frame_s, hop_s: the frames of `burg` and `levinson`.
        alpha: the smoothing factor of fuzzy decoding; None derives it from the speaker's vowels.
    """

    spectrum: str = "warped"
    order: int = 8
    distance: str = "symmetric"
    decoding: str = "fuzzy"
    frame_s: float = 0.03
    hop_s: float = 0.02
    alpha: float | None = None

    def measure(self, nucleus: Audio) -> np.ndarray:
        """Return (frames, points): the spectrum, or the cepstra, of each frame of a vowel."""
        if self.distance == "mfcc":
            return mfcc(nucleus.power)
        if self.spectrum == "warped":
            return self.warped(nucleus.power)
        signal = self._signal(nucleus)
        length = min(len(signal), round(self.frame_s * _PUBLISHED_RATE))
        hop = round(self.hop_s * _PUBLISHED_RATE)
        return self._published(frames.split(signal, length, hop))

    def references(self, vowels: Sequence[Audio]) -> np.ndarray:
        """Return (vowels, points): the same for each whole vowel."""
        if self.distance == "mfcc":
            return np.stack([mfcc(vowel.power).mean(axis=0) for vowel in vowels])
        if self.spectrum == "warped":
            return self.warped(np.stack([vowel.power.mean(axis=0) for vowel in vowels]))
        return np.concatenate([self._published(self._signal(vowel)[None]) for vowel in vowels])

    def warped(self, power: np.ndarray) -> np.ndarray:
        """Return (frames, points) AR spectra on the mel scale, from (frames, BANDS) mel power."""
        bands = power[:, :_WARPED_BANDS] * _EMPHASIS
        floored = bands / bands.mean(axis=1, keepdims=True) + _FLOOR
        coefficients = ar.levinson(ar.spectrum_lags(floored, self.order))
        return ar.psd(coefficients, _POINTS)

    @staticmethod
    def _signal(audio: Audio) -> np.ndarray:
        return soxr.resample(audio.samples - audio.samples.mean(), frames.RATE, _PUBLISHED_RATE)

    def _published(self, signal: np.ndarray) -> np.ndarray:
        """Return (frames, points) AR spectra of (frames, samples) at 8 kHz, as the papers measure them."""
        if self.spectrum == "burg":
            coefficients = ar.burg(signal, self.order)
        else:
            coefficients = ar.levinson(ar.autocorrelation(signal, self.order))
        return ar.psd(coefficients, 4 * _POINTS)


PRESETS = {
    "default": FrontEnd(),
    "article": FrontEnd("burg", 12, "symmetric", "sum", frame_s=0.03, hop_s=0.02),
    "slides": FrontEnd("burg", 20, "itakura-saito", "fuzzy", frame_s=0.045, hop_s=0.015, alpha=0.05),
}


def cepstra(power: np.ndarray) -> np.ndarray:
    """Return (frames, 12): cepstral coefficients 1 to 12 of (frames, BANDS) mel power, in decibels."""
    return frames.decibels(power) @ _COSINES


def mfcc(power: np.ndarray) -> np.ndarray:
    """Return (frames, 24): cepstra and their slopes."""
    static = cepstra(power)
    padded = np.pad(static, ((_DELTA_SPAN, _DELTA_SPAN), (0, 0)), "edge")
    lags = np.arange(-_DELTA_SPAN, _DELTA_SPAN + 1)
    windows = np.lib.stride_tricks.sliding_window_view(padded, len(lags), axis=0)
    slopes = windows @ lags / (lags @ lags)
    return np.hstack([static, slopes])


def nucleus_of(take: Audio) -> Audio | None:
    """Return the vowel of a take's strongest syllable."""
    noise = syllables.room(take.power) / 10  # In a tightly cut take, the quietest part is still the vowel.
    found = [take.cut(syllable.nucleus) for syllable in syllables.find(take.power, noise)]
    return max(found, key=lambda nucleus: nucleus.power.sum(), default=None)


class Reference(NamedTuple):
    """One enrolled take of a vowel."""

    key: int  # As from `readings.vowel_key`.
    name: str
    nucleus: Audio


class SpeakerVowels:
    """A speaker's vowels, ready to be compared with. Each key is a class, with any number of references.

    Attributes:
        keys, names: of the classes, in rising order of key.
        spectra: (references, points).
        classes: (references,) indices into `keys`.
    """

    def __init__(self, references: Sequence[Reference], front_end: FrontEnd) -> None:
        ordered = sorted(references, key=lambda reference: reference.key)
        self.front_end = front_end
        self.keys = tuple(sorted({reference.key for reference in ordered}))
        self.names = [next(each.name for each in ordered if each.key == key) for key in self.keys]
        self._means = np.stack([reference.nucleus.power.mean(axis=0) for reference in ordered])
        self._distance = DISTANCES[front_end.distance]
        self.spectra = front_end.references([reference.nucleus for reference in ordered])
        self.classes = np.searchsorted(self.keys, [reference.key for reference in ordered])
        freedom = self.spectra.shape[1] - 1 if front_end.distance == "mfcc" else front_end.order
        between = self._distance(self.spectra, self.spectra)
        self.decoder = fuzzy.Decoder(between, self.classes, freedom, front_end.alpha)

    def _in_noise(self, nucleus: Audio, noise: np.ndarray) -> np.ndarray:
        """Return the references as they would be measured at this vowel's loudness in this noise."""
        if self.front_end.spectrum != "warped" or self.front_end.distance == "mfcc":
            return self.spectra
        heard = nucleus.power.mean(axis=0)
        above_noise = (heard - noise)[:_WARPED_BANDS].sum()
        level = max(above_noise, 0.1 * heard[:_WARPED_BANDS].sum())
        own_levels = self._means[:, :_WARPED_BANDS].sum(axis=1, keepdims=True)
        return self.front_end.warped(self._means * level / own_levels + noise)

    def memberships(self, nucleus: Audio, noise: np.ndarray) -> np.ndarray:
        """Return a vowel's (keys,) memberships, which sum to one, given the room's (BANDS,) mean mel power."""
        distances = self._distance(self.front_end.measure(nucleus), self._in_noise(nucleus, noise))
        decoders = {"fuzzy": self.decoder.memberships, "voting": self.decoder.votes, "sum": self.decoder.summed}
        return decoders[self.front_end.decoding](distances)

    def fits(self, audio: Audio, found: Sequence[syllables.Syllable], noise: np.ndarray) -> np.ndarray:
        """Return (syllables, keys + 1): how well each syllable suits each vowel that a command may have, up to 1."""
        memberships = np.stack([self.memberships(audio.cut(syllable.nucleus), noise) for syllable in found])
        fits = (memberships[:, :, None] * stand_ins(self.keys)).max(axis=1)
        return fits / fits.max(axis=1, keepdims=True)

    def map(self) -> np.ndarray:
        """Return (keys, 2) places whose squared distances resemble those between the vowels: classical scaling."""
        apart = np.log1p(np.maximum(self.decoder.apart + self.decoder.apart.T, 0))
        centring = np.eye(len(apart)) - 1 / len(apart)
        sizes, axes = np.linalg.eigh(-centring @ apart @ centring)
        places = axes * np.sqrt(np.maximum(sizes, 0))
        widest_first = places[:, ::-1]
        return widest_first[:, :2]
