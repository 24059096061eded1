"""What happens to speech on its way to the recognizer: rooms, microphones and noise. All work on waveforms."""

import numpy as np
import scipy.fft
import soxr

from voicecmd.dsp.frames import HOP, RATE

_GRAIN = 2 * HOP
_GRAIN_TAPER = np.hanning(_GRAIN + 1)[:-1].astype(np.float32)
_SLACK = 100  # Samples by which a grain may move to continue the pitch of the one before.
_RESPONSES = 400
_SPEECH_RANGE = 100  # Frames within 20 dB of the loudest count as speech when its level is measured.


def time_warped(samples: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Return HOP samples for each of `centres`, which are places in `samples`, at the same pitch (WSOLA)."""
    margin = _GRAIN + 2 * _SLACK
    padded = np.pad(samples, margin)
    warped = np.zeros((len(centres) + 1) * HOP, np.float32)
    follows = None
    for number, start in enumerate((centres + margin - HOP).astype(int).tolist()):
        if follows is not None:
            nearby = padded[start - _SLACK : start + _SLACK + HOP]
            start += int(np.correlate(nearby, padded[follows : follows + HOP]).argmax()) - _SLACK
        warped[number * HOP : number * HOP + _GRAIN] += padded[start : start + _GRAIN] * _GRAIN_TAPER
        follows = start + HOP
    return warped[HOP // 2 : -HOP // 2]


def faster(samples: np.ndarray, factor: float) -> np.ndarray:
    """Return samples played `factor` times as fast, and so as high: a smaller or larger speaker."""
    return soxr.resample(samples, RATE * factor, RATE, "LQ")


def speech_level(samples: np.ndarray) -> float:
    """Return the root mean square of the frames that hold speech."""
    power = (samples[: len(samples) // HOP * HOP].reshape(-1, HOP) ** 2).mean(axis=1)
    return float(np.sqrt(power[power >= power.max() / _SPEECH_RANGE].mean())) + 1e-9


class Acoustics:
    """Random surroundings, from recorded noises and from talk to make a crowd of."""

    def __init__(self, noises: list[np.ndarray], talk: list[np.ndarray], rng: np.random.Generator) -> None:
        self.rng = rng
        self._noises = [noise for noise in noises if len(noise) > RATE // 5 and noise.any()]
        odds = np.array([len(noise) for noise in self._noises]) ** 0.6
        self._noise_odds = odds / odds.sum()
        self._hiss = rng.standard_normal(60 * RATE, np.float32)
        self._talk = np.concatenate([clip / speech_level(clip) for clip in talk])
        self._responses = [self._room_response() for _ in range(_RESPONSES)]

    def _stretch_of(self, samples: np.ndarray, length: int) -> np.ndarray:
        return samples.take(np.arange(length) + self.rng.integers(len(samples)), mode="wrap")

    def _tone(self, hz: np.ndarray, spread_db: float) -> np.ndarray:
        """Return smooth random gains."""
        knots_hz = np.geomspace(100, RATE / 2, 10)
        gains_db = np.cumsum(self.rng.normal(0, spread_db, len(knots_hz)))
        return np.interp(hz, knots_hz, 10 ** ((gains_db - gains_db.mean()) / 20)).astype(np.float32)

    def _room_response(self) -> np.ndarray:
        """Return a direct sound, some early reflections, and a tail whose treble dies first."""
        rng = self.rng
        decay_s = rng.uniform(0.12, 0.95)
        time_s = np.arange(int(0.7 * decay_s * RATE)) / RATE
        spectrum = scipy.fft.rfft(rng.standard_normal(len(time_s)))
        bands = np.digitize(scipy.fft.rfftfreq(len(time_s), 1 / RATE), [400, 1200, 3000])
        tail = np.zeros(len(time_s))
        for band, band_decay_s in enumerate(decay_s * np.cumprod(rng.uniform(0.7, 1.1, 4))):
            tail += scipy.fft.irfft(spectrum * (bands == band), len(time_s)) * 10 ** (-3 * time_s / band_decay_s)
        tail *= np.minimum(1, time_s / rng.uniform(0.003, 0.02))
        reflections = rng.integers(20, 500, rng.integers(2, 12))
        tail[reflections] += rng.normal(0, rng.uniform(1, 8), len(reflections))
        response = tail / np.linalg.norm(tail) * 10 ** (rng.uniform(-12, 10) / 20)
        response[0] = 1
        return response.astype(np.float32)

    def _microphone(self, hz: np.ndarray) -> np.ndarray:
        """Return the gains of a microphone's band: full, a headset's or a telephone's."""
        rng = self.rng
        gains = np.ones(len(hz), np.float32)
        narrow = rng.random() < 0.25
        if narrow or rng.random() < 0.1:
            highest_hz = rng.uniform(3200, 4000) if narrow else rng.uniform(4200, 7500)
            gains *= np.interp(hz, [highest_hz - rng.uniform(100, 500), highest_hz + 100], [1, 1e-3])
        if rng.random() < (0.6 if narrow else 0.12):
            lowest_hz = rng.uniform(120, 420)
            gains *= np.interp(hz, [lowest_hz * rng.uniform(0.2, 0.8), lowest_hz * 1.2], [3e-3, 1])
        return gains

    def _clatter(self, length: int) -> np.ndarray:
        """Return keys, dishes and knocks."""
        rng = self.rng
        hits = np.zeros(length, np.float32)
        for start in rng.integers(length, size=1 + rng.poisson(rng.uniform(1, 6) * length / RATE)):
            ring_s = rng.uniform(0.004, 0.07)
            time_s = np.arange(min(length - start, int(4 * ring_s * RATE)), dtype=np.float32) / RATE
            partials_hz = rng.uniform(300, 7500, (rng.integers(1, 6), 1)).astype(np.float32)
            ring = np.sin(2 * np.pi * partials_hz * time_s).sum(axis=0) * rng.random()
            knock = self._stretch_of(self._hiss, len(time_s)) * np.exp(-time_s / ring_s * rng.uniform(0, 4))
            hits[start : start + len(time_s)] += (ring + knock) * np.exp(rng.normal(0, 0.8) - time_s / ring_s)
        return hits

    def _noise(self, length: int, hz: np.ndarray, loud: bool) -> np.ndarray:
        """Return the spectrum of noise, for speech of unit level."""
        rng = self.rng

        def spectrum(samples: np.ndarray, gains: np.ndarray, low_db: float, high_db: float) -> np.ndarray:
            shaped = scipy.fft.rfft(samples) * gains
            level = np.linalg.norm(shaped) * 2**0.5 / length + 1e-9
            return shaped * np.float32(10 ** (-rng.uniform(low_db, high_db) / 20) / level)

        colour = self._tone(hz, 0.3)
        if rng.random() < 0.6:
            colour = self._tone(hz, 3) * np.maximum(hz, 100) ** np.float32(-rng.uniform(0, 0.9))
        hiss_db = (6, 26) if loud and rng.random() < 0.5 else (24, 62)
        noise = spectrum(self._stretch_of(self._hiss, length), colour, *hiss_db)
        if loud and rng.random() < 0.55:
            recorded = self._noises[rng.choice(len(self._noises), p=self._noise_odds)]
            noise += spectrum(self._stretch_of(recorded, length), self._tone(hz, 3), 3, 22)
        if rng.random() < (0.45 if loud else 0.08):
            noise += spectrum(self._clatter(length), self._tone(hz, 3), 5, 26)
        if loud and rng.random() < 0.3:
            crowd = sum(self._stretch_of(self._talk, length) for _ in range(rng.integers(3, 9)))
            noise += spectrum(crowd, self._tone(hz, 3), 8, 24)
        return noise

    def heard(self, speech: np.ndarray, *, echo: float = 0.35, loud_noise: float = 0.42) -> np.ndarray:
        """Return speech as a microphone might deliver it. `echo` and `loud_noise` are the chances of each."""
        rng = self.rng
        response = self._responses[rng.integers(_RESPONSES)] if rng.random() < echo else np.ones(1, np.float32)
        length = scipy.fft.next_fast_len(len(speech) + len(response), real=True)
        hz = scipy.fft.rfftfreq(length, 1 / RATE).astype(np.float32)
        band = self._microphone(hz)
        voice = scipy.fft.rfft(speech, length) * band * self._tone(hz, 2)
        if len(response) > 1:
            voice *= scipy.fft.rfft(response, length)
        voice = scipy.fft.irfft(voice, length)[: len(speech)]
        noise = self._noise(length, hz, rng.random() < loud_noise)
        if rng.random() < 0.4:
            noise *= band
        mixed = voice / speech_level(voice) + scipy.fft.irfft(noise, length)[: len(speech)]
        limit = abs(mixed).max() * (rng.uniform(0.3, 0.9) if rng.random() < 0.04 else 1)
        return (np.clip(mixed, -limit, limit) * (0.5 / limit)).astype(np.float32)
