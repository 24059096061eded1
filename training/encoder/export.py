"""Writes the encoder for ONNX Runtime, with 8-bit weights."""

import tempfile
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from training.encoder.network import Encoder
from voicecmd.acoustic import encoder as shipped


class _FromSamples(nn.Module):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, samples: Tensor, language: Tensor) -> Tensor:
        return self.encoder(self.encoder.log_mel(samples), language)


def export(encoder: Encoder, folder: Path) -> None:
    """Write the encoder, and apart from it the output layer, which is adapted to each speaker."""
    from onnxruntime.quantization import quantize_dynamic

    example = torch.randn(1, 20 * shipped.STEP_SAMPLES), torch.zeros(1, dtype=torch.long)
    with tempfile.TemporaryDirectory() as temporary:
        plain = Path(temporary, "plain.onnx")
        torch.onnx.export(
            _FromSamples(encoder).eval(),
            example,
            plain,
            dynamo=False,
            opset_version=20,
            input_names=["samples", "language"],
            output_names=["embedding"],
            dynamic_axes={"samples": {1: "length"}},
        )
        # Seven bits of range: processors without VNNI overflow on eight.
        quantize_dynamic(
            plain, folder / shipped.FILE, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True
        )
    output = encoder.output
    np.save(folder / shipped.OUTPUT_FILE, torch.cat([output.weight.T, output.bias[None]]).detach().numpy())
