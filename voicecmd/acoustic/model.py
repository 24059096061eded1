"""The shipped phone model."""

import functools
import json
import os
from importlib import resources
from typing import Any, NamedTuple

import numpy as np

from voicecmd.dsp import frames
from voicecmd.phonetics import readings
from voicecmd.phonetics.phones import family

STEP_FRAMES = 3
STEP_S = STEP_FRAMES * frames.FRAME_S
DELAY_STEPS = 2  # By which `spans` and `embedding` trail the audio: the model's whole look-ahead.
SPIKE_FLOOR, SPAN_FLOOR = 1e-4, 1e-3


class Heard(NamedTuple):
    """The model's outputs, a row per step."""

    spikes: np.ndarray  # CTC probabilities of PHONES: each phone peaks briefly, once the model is sure of it.
    spans: np.ndarray  # Probabilities of the phone that is sounding, or of none.
    embedding: np.ndarray  # What is being said, with little of the voice or the noise.

    @classmethod
    def joined(cls, parts: list["Heard"]) -> "Heard":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


@functools.cache
def _session() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read at import: otherwise ONNX Runtime reports its use to its maker.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    weights = resources.files("voicecmd.assets").joinpath("phones.onnx").read_bytes()
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])


class PhoneModel:
    """One stream through the model. It hears each language that it learnt in its own way, and all others alike."""

    def __init__(self, language: str) -> None:
        self._session = _session()
        known = json.loads(self._session.get_modelmeta().custom_metadata_map["languages"])
        self._language = np.array([known.index(family(language)) if family(language) in known else 0])
        self._blank = self._state = np.zeros(self._session.get_inputs()[-1].shape, np.float32)

    def reset(self) -> None:
        self._state = self._blank

    def step(self, power: np.ndarray) -> Heard:
        """Hear the next whole steps of mel power."""
        *heard, self._state = self._session.run(
            None, {"power": power, "language": self._language, "state": self._state}
        )
        return Heard(*heard)


def confusions() -> np.ndarray:
    """Return (PHONES, PHONES): the mean probability given to each phone while each sounded, for voices held out."""
    return np.array(json.loads(_session().get_modelmeta().custom_metadata_map["confusions"]))


def label_scores(probabilities: np.ndarray, language: str, floor: float) -> np.ndarray:
    """Return (steps, LABELS) log scores. The floor bounds what a wrong, missing or extra phone can cost."""
    return np.log(probabilities @ readings.likeness(language) + np.float32(floor))
