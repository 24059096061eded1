"""AR estimation, distances and fuzzy decoding, each against an oracle that shares no code with it."""

import librosa
import numpy as np
import pytest
import scipy.linalg
import scipy.signal
import scipy.spatial
import scipy.special

from tests import speech
from voicecmd.dsp import ar, syllables
from voicecmd.dsp.frames import Audio
from voicecmd.matching import distances, fuzzy
from voicecmd.matching.vowels import PRESETS, FrontEnd, mfcc

TRUE = np.array([1, -1.2, 0.9, -0.3])


def process(length, rows=1):
    return scipy.signal.lfilter([1], TRUE, np.random.default_rng(0).standard_normal((rows, length)))


def test_burg_agrees_with_librosa():
    frames = process(240, rows=3)
    assert ar.burg(frames, 12) == pytest.approx(librosa.lpc(frames, order=12), abs=1e-8)


def test_levinson_agrees_with_scipy():
    lags = ar.autocorrelation(process(240, rows=3), 12)
    for found, row in zip(ar.levinson(lags), lags, strict=True):
        assert -found[1:] == pytest.approx(scipy.linalg.solve_toeplitz(row[:-1], row[1:]))


def test_both_recover_a_known_process():
    signal = process(50_000)
    assert ar.burg(signal, 3)[0] == pytest.approx(TRUE, abs=0.02)
    assert ar.levinson(ar.autocorrelation(signal, 3))[0] == pytest.approx(TRUE, abs=0.02)


def test_the_psd_agrees_with_scipy_and_leads_back_to_its_model():
    psd = ar.psd(TRUE[None], 256)
    _, response = scipy.signal.freqz([1], TRUE, np.pi * (np.arange(256) + 0.5) / 256)
    assert psd[0] == pytest.approx(abs(response) ** 2)
    assert ar.levinson(ar.spectrum_lags(psd, 3))[0] == pytest.approx(TRUE)


def test_distances_agree_with_closed_forms_for_first_order_models():
    a = 0.7
    b = -0.2
    first, second = (ar.psd(np.array([[1, -pole]]), 512) for pole in (a, b))
    forward = (a - b) ** 2 / (1 - a**2)
    backward = (a - b) ** 2 / (1 - b**2)
    order = np.arange(1, 200)
    cepstral_differences = (a**order - b**order) / order
    assert distances.itakura_saito(first, second).item() == pytest.approx(forward)
    assert distances.symmetric_itakura_saito(first, second).item() == pytest.approx(forward + backward)
    assert distances.spectral_distortion(first, second).item() == pytest.approx(2 * (cepstral_differences**2).sum())


def test_mfcc_and_its_distance_agree_with_librosa_and_scipy():
    power = Audio.of(speech.clip("hello")).power
    static = librosa.feature.mfcc(S=librosa.power_to_db(power.T, amin=1e-20, top_db=None), n_mfcc=13)[1:]
    expected = np.vstack([static, librosa.feature.delta(static, width=5, mode="nearest")]).T
    assert mfcc(power) == pytest.approx(expected, abs=1e-3)
    found = distances.squared_euclidean(expected[50:60].astype(float), expected[70:75].astype(float))
    assert found == pytest.approx(scipy.spatial.distance.cdist(expected[50:60], expected[70:75], "sqeuclidean"))


def test_confusion_probabilities_agree_with_simulation():
    apart = np.array([[0, 3, 9], [3, 0, 5], [9, 5, 0.0]])
    freedom = 10
    found = fuzzy.confusion_sets(apart, np.arange(3), np.arange(3), freedom)
    drawn = np.random.default_rng(0).normal(2 * apart, np.sqrt(8 * apart + freedom), (100_000, 3, 3))
    assert found == pytest.approx(np.eye(3)[drawn.argmin(axis=2)].mean(axis=0), abs=0.01)
    assert found.sum(axis=1) == pytest.approx(1, abs=0.01)


def test_a_second_take_can_only_widen_a_confusion_set():
    points = np.array([[0.0], [4.0], [1.0]])
    between = distances.squared_euclidean(points, points)
    one = fuzzy.Decoder(between[:2, :2], np.array([0, 1]), 5, alpha=1)
    two = fuzzy.Decoder(between, np.array([0, 1, 1]), 5, alpha=1)
    assert two.confusions[0, 1] > 10 * one.confusions[0, 1]


def test_votes_and_intersections_follow_the_slides():
    decoder = fuzzy.Decoder(np.array([[0, 9], [9, 0.0]]), np.arange(2), 5, alpha=1)
    frames = np.array([[4, 4.1], [4, 4.1], [9, 0]])
    assert decoder.votes(frames) == pytest.approx([2 / 3, 1 / 3])
    posteriors = scipy.special.softmax(-frames, axis=1)
    assert decoder.intersections(frames) == pytest.approx(np.minimum(posteriors, decoder.confusions[[0, 0, 1]]))


def test_alpha_makes_up_for_the_scale_of_a_distance():
    between = np.array([[0, 2, 5], [2, 0, 4], [5, 4, 0.0]])
    frames = np.array([[1, 1.5, 4]])
    small, large = (fuzzy.Decoder(k * between, np.arange(3), 5).memberships(k * frames) for k in (1, 1000))
    assert small == pytest.approx(large)


@pytest.mark.parametrize("front_end", [*PRESETS.values(), FrontEnd("levinson"), FrontEnd(distance="mfcc")])
def test_measurements_ignore_gain(front_end):
    vowel = speech.said("а", "ru", 90)[800:3200]
    loud, faint = (front_end.measure(Audio.of(vowel * gain)) for gain in (1, 1 / 64))
    assert faint == pytest.approx(loud, rel=1e-3, abs=1e-3)


def test_syllables_are_counted_and_a_hiss_is_none():
    hiss = 0.1 * np.diff(np.random.default_rng(0).standard_normal(4000), 3)
    power = Audio.of(np.concatenate([speech.by_syllables("ка пус та"), speech.room(hiss)])).power
    found = syllables.find(power, syllables.room(power))
    assert len(found) == 3
    assert all(span.start <= nucleus.start < nucleus.stop <= span.stop for span, nucleus in found)
