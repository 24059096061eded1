"""The phone model: causal convolutions from mel power to phones, at any gain, and its export for streaming."""

import copy
import json
import tempfile
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.streaming import teacher
from voicecmd.dsp.frames import BANDS
from voicecmd.phonetics.phones import PHONES

STEP = 3  # Frames per output.
DELAY = 2  # Outputs by which the frame labels and the embedding trail the audio.
WIDTH, CHANNELS, KERNEL = 256, 40, 5
SHARED_BLOCKS, LANGUAGE_BLOCKS = 6, 2
PEAK_STEPS, MEAN_STEPS = 32, 16


class Past:
    """Hands each layer the inputs that came before this call (zeros at the start), and keeps the next call's."""

    def __init__(self, held: list[Tensor] | None = None) -> None:
        self.held = held
        self.kept: list[Tensor] = []

    def __call__(self, x: Tensor, steps: int) -> Tensor:
        before = x.new_zeros(len(x), steps, *x.shape[2:]) if self.held is None else self.held[len(self.kept)]
        joined = torch.cat([before, x], 1)
        self.kept.append(joined[:, -steps:])
        return joined


def _convolve(layer: nn.Conv2d, x: Tensor) -> Tensor:
    """Apply a layer to (batch, time, bands, channels)."""
    return layer(x.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.Conv2d(WIDTH, WIDTH, (KERNEL, 1), groups=WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.up, self.down = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(3 * WIDTH, WIDTH)

    def forward(self, x: Tensor, past: Past) -> Tensor:
        mixed = _convolve(self.mix, past(x, KERNEL - 1)[:, :, None])[:, :, 0]
        return x + self.down(functional.relu(self.up(self.norm(mixed))))


class Network(nn.Module):
    def __init__(self, languages: int) -> None:
        super().__init__()
        self.first = nn.Conv2d(2 * STEP, CHANNELS, (2, 5), (1, 2), (0, 2))
        self.second = nn.Conv2d(CHANNELS, CHANNELS, (2, 5), (1, 2), (0, 2))
        self.flatten = nn.Linear(CHANNELS * BANDS // 4, WIDTH)
        self.entry_norm, self.shared_norm, self.exit_norm = (nn.LayerNorm(WIDTH) for _ in range(3))
        self.blocks = nn.ModuleList(Block() for _ in range(SHARED_BLOCKS + LANGUAGE_BLOCKS))
        self.language = nn.Embedding(languages, WIDTH)
        nn.init.zeros_(self.language.weight)
        self.embedding = nn.Linear(WIDTH, teacher.SIZE)
        self.heads = nn.Linear(WIDTH, 2 * len(PHONES))

    @staticmethod
    def normalise(power: Tensor, past: Past) -> Tensor:
        """Return (batch, steps, BANDS, 2 STEP): log power against the recent peak and its band's recent mean."""
        power = power.reshape(len(power), -1, STEP, BANDS) + 1e-14
        mean = power.mean(2)
        peak = functional.max_pool1d(past(mean.mean(2), PEAK_STEPS - 1)[:, None], PEAK_STEPS, 1)[:, 0, :, None, None]
        counted = past(functional.pad(mean, (0, 1), value=1), MEAN_STEPS - 1)
        sums = functional.avg_pool1d(counted.transpose(1, 2), MEAN_STEPS, 1).transpose(1, 2)[:, :, None]
        level = torch.log(power / peak + 1e-5)
        usual = torch.log(sums[..., :-1] / sums[..., -1:] / peak + 1e-5)
        return torch.cat([(level + 5) / 3.5, (level - usual + 1) / 2.5], 2).transpose(2, 3)

    def forward(self, x: Tensor, language: Tensor, past: Past) -> tuple[Tensor, Tensor, Tensor]:
        """Return CTC logits, frame logits and the embedding, from normalised input and each step's language."""
        x = functional.relu(_convolve(self.first, past(x, 1)))
        x = functional.relu(_convolve(self.second, past(x, 1)))
        x = self.entry_norm(self.flatten(x.reshape(len(x), -1, self.flatten.in_features)))
        for block in self.blocks[:SHARED_BLOCKS]:
            x = block(x, past)
        embedding = self.embedding(self.shared_norm(x))
        x = x + self.language(language).to(x.dtype)
        for block in self.blocks[SHARED_BLOCKS:]:
            x = block(x, past)
        spikes, spans = self.heads(self.exit_norm(x)).split(len(PHONES), 2)
        return spikes, spans, embedding


class Streaming(nn.Module):
    """The network for one stream, with everything that it remembers in one vector."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network, past = network, Past()
        network(network.normalise(torch.ones(1, STEP, BANDS), past), torch.zeros(1, dtype=torch.long), past)
        self.shapes = [kept.shape for kept in past.kept]
        self.sizes = [kept.numel() for kept in past.kept]

    def forward(self, power: Tensor, language: Tensor, state: Tensor) -> tuple[Tensor, ...]:
        past = Past([part.reshape(shape) for part, shape in zip(state.split(self.sizes), self.shapes, strict=True)])
        spikes, spans, embedding = self.network(self.network.normalise(power[None], past), language, past)
        return (
            spikes[0].softmax(1),
            spans[0].softmax(1),
            embedding[0],
            torch.cat([kept.flatten() for kept in past.kept]),
        )


def export(network: Network, facts: dict[str, object], path: Path) -> None:
    """Write an ONNX file with 8-bit weights that takes any whole number of steps at a call."""
    import onnx
    from onnxruntime.quantization import quantize_dynamic

    model = Streaming(copy.deepcopy(network).eval())
    example = torch.ones(2 * STEP, BANDS), torch.zeros(1, dtype=torch.long), torch.zeros(sum(model.sizes))
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "plain.onnx")
        names = {
            "input_names": ["power", "language", "state"],
            "output_names": ["spikes", "spans", "embedding", "next"],
        }
        torch.onnx.export(
            model, example, plain, dynamo=False, opset_version=17, dynamic_axes={"power": {0: "frames"}}, **names
        )
        # Seven bits of range: processors without VNNI overflow on eight.
        quantize_dynamic(plain, path, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True)
    quantised = onnx.load(path)
    onnx.helper.set_model_props(quantised, {name: json.dumps(fact) for name, fact in facts.items()})
    onnx.save(quantised, path)
