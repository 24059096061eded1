"""Whisper's encoder as a teacher: features for the phone model to imitate, and to align transcripts with."""

from collections.abc import Iterator

import numpy as np
import torch
from transformers import WhisperFeatureExtractor, WhisperModel

from voicecmd.dsp.frames import RATE

MODEL = "openai/whisper-base"
STRIDE = 320  # Samples per feature vector.
SIZE = 160
_LAYERS = (3, 5)
_SPAN = 30 * RATE


def _windows(clips: list[np.ndarray]) -> Iterator[list[np.ndarray]]:
    window: list[np.ndarray] = []
    for clip in clips:
        if sum(len(held) + 10 * STRIDE for held in window) + len(clip) > _SPAN:
            yield window
            window = []
        window.append(clip)
    yield window


@torch.no_grad()
def encode(clips: list[np.ndarray]) -> Iterator[torch.Tensor]:
    """Yield (samples / STRIDE, width) features per clip. Clips are a whole number of strides, up to 30 s."""
    extractor = WhisperFeatureExtractor.from_pretrained(MODEL)
    encoder = WhisperModel.from_pretrained(MODEL, dtype=torch.bfloat16).encoder.eval()
    encoder.layers = encoder.layers[: max(_LAYERS)]
    for window in _windows(clips):
        audio = np.concatenate([np.pad(clip, (0, 10 * STRIDE)) for clip in window])[:_SPAN]
        mel = extractor(audio, sampling_rate=RATE, return_tensors="pt").input_features
        hidden = encoder(mel.bfloat16(), output_hidden_states=True).hidden_states
        features = torch.cat([torch.layer_norm(hidden[layer][0], hidden[layer].shape[-1:]) for layer in _LAYERS], 1)
        start = 0
        for clip in window:
            yield features[start : start + len(clip) // STRIDE].clone()
            start += len(clip) // STRIDE + 10


def compress(features: list[torch.Tensor], speakers: list[str]) -> list[np.ndarray]:
    """Take out each speaker's mean, and keep SIZE principal components, half whitened."""
    sums: dict[str, torch.Tensor] = {}
    counts: dict[str, int] = {}
    for speaker, clip in zip(speakers, features, strict=True):
        sums[speaker] = sums.get(speaker, torch.zeros(())) + clip.float().sum(0)
        counts[speaker] = counts.get(speaker, 0) + len(clip)

    def centred(index: int) -> torch.Tensor:
        return features[index].float() - sums[speakers[index]] / counts[speakers[index]]

    sample = torch.cat([centred(index) for index in range(0, len(features), 25)])
    spread = sample.std(0)
    variances, axes = torch.linalg.eigh(torch.cov((sample / spread).T))
    projection = axes[:, -SIZE:] / variances[-SIZE:] ** 0.25 / spread[:, None]
    projection /= (sample @ projection).std()
    return [(centred(index) @ projection).half().numpy() for index in range(len(features))]
