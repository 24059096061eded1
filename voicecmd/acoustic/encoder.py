"""The second pass: a fine-tuned Whisper encoder that hears a whole utterance at once."""

import functools
import io

import numpy as np

from voicecmd.acoustic import bundle
from voicecmd.acoustic.posteriors import Posteriors
from voicecmd.dsp.frames import HOP
from voicecmd.phonetics.phones import PHONES

FILE = "encoder.onnx"
OUTPUT_FILE = "output.npy"
STEP_SAMPLES = bundle.STEP_FRAMES * HOP
MOST_STEPS = 1000  # The length of its table of positions: 30 s.


def load() -> None:
    """Load the model now, so that the first utterance does not wait for it."""
    bundle.session(FILE)


def embed(samples: np.ndarray, language: str) -> np.ndarray:
    """Return the (steps, width) input of the output layer, for the whole steps of some audio at any gain."""
    steps = min(len(samples) // STEP_SAMPLES, MOST_STEPS)
    whole = samples[: steps * STEP_SAMPLES]
    inputs = {
        "samples": (whole / (np.abs(whole).max() + 1e-12))[None],
        "language": np.array([bundle.language_index(language)]),
    }
    return bundle.session(FILE).run(None, inputs)[0][0]


@functools.cache
def output_layer() -> np.ndarray:
    """Return the (width + 1, 2 PHONES) weights for any speaker: CTC's, then the frames'. The last row is the bias."""
    return np.load(io.BytesIO(bundle.read(OUTPUT_FILE)))


def probabilities(embedding: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return (steps, 2, PHONES): the CTC and frame posteriors under an output layer."""
    logits = (embedding @ weights[:-1] + weights[-1]).reshape(len(embedding), 2, len(PHONES))
    odds = np.exp(logits - logits.max(axis=2, keepdims=True))
    return odds / odds.sum(axis=2, keepdims=True)


def posteriors(embedding: np.ndarray, weights: np.ndarray) -> Posteriors:
    """Apply an output layer: the shipped one, or one adapted to the speaker."""
    ctc, frame = probabilities(embedding, weights).swapaxes(0, 1)
    return Posteriors(ctc, frame, embedding)
