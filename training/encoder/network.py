"""Whisper base's encoder under a head for our phones, at the streaming model's step and on the utterance's length."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import WhisperFeatureExtractor, WhisperModel

from training.streaming.teacher import MODEL
from voicecmd.acoustic.bundle import STEP_FRAMES
from voicecmd.dsp.frames import HOP, WINDOW
from voicecmd.phonetics.phones import PHONES

WIDTH = 512
HEADS = 8
HIDDEN = 256
_LANGUAGE_LAYER = 3  # The first that is told the language.
_RANGE_BELS = 7


class LogMel(nn.Module):
    """Whisper's 80 bands, measured against the utterance's peak, so that gain plays no part."""

    def __init__(self) -> None:
        super().__init__()
        basis = np.fft.rfft(np.diag(np.hanning(WINDOW + 1)[:-1]))
        self.register_buffer("basis", torch.tensor(np.hstack([basis.real, basis.imag]).T[:, None]).float())
        self.register_buffer("filters", torch.tensor(WhisperFeatureExtractor().mel_filters.T).float())

    def forward(self, samples: Tensor) -> Tensor:
        """Return (batch, bands, frames) from (batch, samples). Frame k ends at sample (k + 1) HOP."""
        centred = samples - samples.mean(1, keepdim=True)
        padded = functional.pad(centred[:, None], (WINDOW - HOP, 0), "reflect")
        real, imaginary = functional.conv1d(padded, self.basis, stride=HOP).split(WINDOW // 2 + 1, 1)
        bels = torch.log10(self.filters @ (real * real + imaginary * imaginary) + 1e-14)
        return ((bels - bels.amax((1, 2), keepdim=True)).clamp(min=-_RANGE_BELS) + 5) / 4


class Layer(nn.Module):
    """One of Whisper's layers, with its three attention projections as one product."""

    def __init__(self, pretrained: nn.Module) -> None:
        super().__init__()
        attention = pretrained.self_attn
        projections = attention.q_proj, attention.k_proj, attention.v_proj
        self.project = nn.Linear(WIDTH, 3 * WIDTH)
        self.project.weight.data = torch.cat([projection.weight.data for projection in projections])
        self.project.bias.data = torch.cat([attention.q_proj.bias, torch.zeros(WIDTH), attention.v_proj.bias]).data
        self.attention_norm = pretrained.self_attn_layer_norm
        self.merge = attention.out_proj
        self.feed_forward = nn.Sequential(pretrained.final_layer_norm, pretrained.fc1, nn.GELU(), pretrained.fc2)

    def forward(self, x: Tensor) -> Tensor:
        projected = self.project(self.attention_norm(x)).reshape(x.shape[0], -1, 3, HEADS, WIDTH // HEADS)
        query, key, value = projected.permute(2, 0, 3, 1, 4).unbind(0)
        # PyTorch's fused attention is several times slower than this on short rows and a CPU.
        attended = (query * (WIDTH // HEADS) ** -0.5 @ key.transpose(2, 3)).softmax(3) @ value
        x = x + self.merge(attended.transpose(1, 2).reshape(x.shape))
        return x + self.feed_forward(x)


class Encoder(nn.Module):
    """Whisper steps by 20 ms. Stepping by 30 ms costs a third less, and commands are said slowly enough for it."""

    def __init__(self, languages: int) -> None:
        super().__init__()
        whisper = WhisperModel.from_pretrained(MODEL, dtype=torch.float32).encoder
        self.log_mel = LogMel()
        self.first = whisper.conv1.requires_grad_(False)
        self.second = nn.Linear(STEP_FRAMES * WIDTH, WIDTH)  # A convolution whose stride is its size.
        self.second.weight.data = whisper.conv2.weight.data.transpose(1, 2).flatten(1).contiguous()
        self.second.bias.data = whisper.conv2.bias.data
        self.register_buffer("positions", whisper.embed_positions.weight.data[:1000].clone())
        self.layers = nn.ModuleList(Layer(layer) for layer in whisper.layers)
        self.language = nn.Embedding(languages, WIDTH)
        nn.init.zeros_(self.language.weight)
        self.head = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, HIDDEN), nn.GELU())
        self.output = nn.Linear(HIDDEN, 2 * len(PHONES))

    def forward(self, log_mel: Tensor, language: Tensor) -> Tensor:
        """Return the (batch, steps, HIDDEN) input of `output`, which gives CTC logits and then frame logits."""
        x = functional.gelu(self.first(log_mel)).transpose(1, 2)
        x = functional.gelu(self.second(x.reshape(x.shape[0], -1, STEP_FRAMES * WIDTH)))
        x = x + self.positions[: x.shape[1]]
        for number, layer in enumerate(self.layers):
            if number == _LANGUAGE_LAYER:
                x = x + self.language(language)[:, None]
            x = layer(x)
        return self.head(x)
