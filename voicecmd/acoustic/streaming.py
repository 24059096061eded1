"""The first pass: a small causal model that follows the sound as it comes."""

import json

import numpy as np

from voicecmd.acoustic import bundle
from voicecmd.acoustic.posteriors import Posteriors
from voicecmd.dsp import syllables

FILE = "streaming.onnx"
DELAY_STEPS = 2  # By which the frame posteriors and the embedding trail the audio: the model's whole look-ahead.


class StreamingModel:
    """One stream through the model."""

    def __init__(self, language: str) -> None:
        self._session = bundle.session(FILE)
        self._language = np.array([bundle.language_index(language)])
        self.reset()

    def reset(self) -> None:
        """Forget what came before."""
        self._state = np.zeros(self._session.get_inputs()[-1].shape, np.float32)

    def step(self, power: np.ndarray) -> Posteriors:
        """Hear the next whole steps of (frames, BANDS) mel power."""
        inputs = {"power": power, "language": self._language, "state": self._state}
        *outputs, self._state = self._session.run(None, inputs)
        return Posteriors(*outputs)


def hear(power: np.ndarray, language: str) -> Posteriors:
    """Return the posteriors of a recording's whole steps, in time with it."""
    steps = len(power) // bundle.STEP_FRAMES
    room = np.tile(syllables.room(power), (DELAY_STEPS * bundle.STEP_FRAMES, 1))
    padded = np.concatenate([power[: steps * bundle.STEP_FRAMES], room])
    return StreamingModel(language).step(padded).at(slice(DELAY_STEPS, None))


def confusions() -> np.ndarray:
    """Return (PHONES, PHONES): the mean probability given to each phone while each sounded, for voices held out."""
    return np.array(json.loads(bundle.session(FILE).get_modelmeta().custom_metadata_map["confusions"]))
