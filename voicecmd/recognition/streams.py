"""Joins both passes and the speaker's vowels into the streams of scores that hypotheses are aligned with."""

from typing import NamedTuple

import numpy as np

from voicecmd.acoustic import encoder
from voicecmd.acoustic.bundle import STEP_FRAMES
from voicecmd.acoustic.posteriors import CTC_FLOOR, FRAME_FLOOR, Posteriors, against_best, label_scores
from voicecmd.dsp import syllables
from voicecmd.dsp.frames import BANDS, Audio
from voicecmd.matching import takes
from voicecmd.matching.vowels import SpeakerVowels
from voicecmd.phonetics import vowels
from voicecmd.phonetics.phones import BLANK, VOWELS

SILENT = 0.98  # The probability of blank in a step that surely holds no speech.
FIRST_PASS_SHARE = 0.3
_MARGIN_STEPS = 7  # Of silence that the encoder hears beside speech.
_SPOKEN = 0.3
_LEAST_MEMBERSHIP = 0.05
_LONG_SYLLABLE_FRAMES = 10  # A shorter vowel is coloured by its neighbours, and unlike the enrolled one.


class Streams(NamedTuple):
    """An utterance without its long silences, ready to be scored. Every array has a row for each step."""

    frame: np.ndarray  # Label scores of both passes' frame posteriors together.
    second_ctc: np.ndarray  # Label scores.
    first_ctc: np.ndarray
    first: Posteriors
    second: Posteriors  # The first again, if the second pass was not run.
    audio: Audio

    @property
    def has_second_pass(self) -> bool:
        """Whether the encoder has heard the utterance."""
        return self.second is not self.first


def worth_hearing(frame: np.ndarray) -> np.ndarray:
    """Return the steps that may hold speech, and those near them, given the first pass's frame posteriors."""
    if not len(frame):
        return np.zeros(0, np.intp)
    near = np.convolve(frame[:, BLANK] < SILENT, np.ones(2 * _MARGIN_STEPS + 1))
    return np.flatnonzero(near[_MARGIN_STEPS:-_MARGIN_STEPS])


def at_steps(audio: Audio, steps: np.ndarray) -> Audio:
    """Return the sound of some steps, end to end."""
    whole = audio.cut(slice(0, (steps[-1] + 1) * STEP_FRAMES))
    samples = whole.samples.reshape(-1, encoder.STEP_SAMPLES)[steps]
    power = whole.power.reshape(-1, STEP_FRAMES, BANDS)[steps]
    return Audio(samples.ravel(), power.reshape(-1, BANDS))


def spoken_steps(posteriors: Posteriors) -> np.ndarray:
    """Return the steps in which someone speaks."""
    return np.flatnonzero(posteriors.speech > _SPOKEN)


def take_embedding(first: Posteriors, second: Posteriors) -> np.ndarray:
    """Return the (spoken steps, width) rows by which takes are compared: both passes' embeddings, equally weighed."""
    spoken = spoken_steps(second)
    return np.hstack([takes.unit(first.embedding[spoken]), takes.unit(second.embedding[spoken])])


def frame_scores(first: np.ndarray, second: np.ndarray, language: str) -> np.ndarray:
    """Return the label scores of two passes' frame posteriors, as a weighted geometric mean."""
    scores = FIRST_PASS_SHARE * label_scores(first, language, FRAME_FLOOR)
    scores += (1 - FIRST_PASS_SHARE) * label_scores(second, language, FRAME_FLOOR)
    return against_best(scores)


def of(first: Posteriors, second: Posteriors, audio: Audio, language: str) -> Streams:
    """Join what both passes say of the same steps."""
    return Streams(
        frame_scores(first.frame, second.frame, language),
        label_scores(second.ctc, language, CTC_FLOOR),
        label_scores(first.ctc, language, CTC_FLOOR),
        first,
        second,
        audio,
    )


def vowel_weights(audio: Audio, noise: np.ndarray, known: SpeakerVowels) -> tuple[np.ndarray, np.ndarray]:
    """Return the phones that the speaker has enrolled, and (steps, those): their memberships in each long syllable."""
    covered = np.flatnonzero(vowels.covered(known.keys))
    weights = np.ones((len(audio.power) // STEP_FRAMES, len(covered)), np.float32)
    found = syllables.find(audio.power, noise)
    found = [each for each in found if each.nucleus.stop - each.nucleus.start >= _LONG_SYLLABLE_FRAMES]
    if found:
        fits = known.fits(audio, found, noise)
        memberships = fits[:, 1:].reshape(len(fits), len(VOWELS), 2).max(axis=2)[:, covered]
        for (span, _), membership in zip(found, memberships, strict=True):
            weights[span.start // STEP_FRAMES : span.stop // STEP_FRAMES] = membership + _LEAST_MEMBERSHIP
    return covered + 1, weights


def reweighted(probabilities: np.ndarray, phones: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Share out each step's probability of some phones afresh, by (steps, phones) weights."""
    before = probabilities[:, phones]
    after = before * weights
    changed = probabilities.copy()
    changed[:, phones] = after * (before.sum(axis=1) / (after.sum(axis=1) + 1e-20))[:, None]
    return changed
