"""The training loop. It saves as it goes, and resumes from its last save."""

import sys
import time
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.streaming.network import DELAY, Network, Past
from training.streaming.prepare import Aligned
from training.streaming.scenes import Scene, Scenes
from voicecmd.dsp.frames import BANDS
from voicecmd.phonetics.phones import PHONES, family

WORKERS, BATCH = 2, 20  # A thread for each share of a step outruns PyTorch's own threads by half.
PEAK_RATE = 2.5e-3
WARM_STEPS, SAVE_STEPS = 150, 250
COOLING_SHARE = 0.6


def _masks(shape: torch.Size) -> Tensor:
    """Return what hides a few bands and a few instants of most scenes."""
    rows, steps = shape[:2]
    low, width = torch.randint(BANDS, (rows, 2, 1)), torch.randint(-3, 7, (rows, 2, 1))
    hidden = ((torch.arange(BANDS) >= low) & (torch.arange(BANDS) < low + width)).any(1)
    return ~(hidden[:, None, :, None] | (torch.rand(rows, steps, 1, 1) < 0.02))


def _losses(network: Network, scenes: list[Scene], *, mask: bool) -> Tensor:
    """Return the CTC loss per phone, the frame labels' cross-entropy, and the squared error against the teacher."""
    power, language, labels, features = (torch.from_numpy(np.stack([s[field] for s in scenes])) for field in range(4))
    x = Network.normalise(power, Past())
    x = x * _masks(x.shape) if mask else x
    with torch.autocast("cpu", torch.bfloat16):
        spikes, spans, embedding = network(x.bfloat16().contiguous(), language, Past())
    targets, counts = torch.tensor([p for s in scenes for p in s.phones]), [len(s.phones) for s in scenes]
    scores = spikes.float().log_softmax(2).transpose(0, 1)
    ctc = functional.ctc_loss(scores, targets, [len(scores)] * len(scenes), counts, reduction="sum", zero_infinity=True)
    frame = functional.cross_entropy(spans[:, DELAY:].float().flatten(0, 1), labels[:, :-DELAY].flatten())
    weight = (features[:, :-DELAY, :1] != 0) * torch.where(labels[:, :-DELAY, None] > 0, 1.0, 0.2)
    error = ((embedding[:, DELAY:].float() - features[:, :-DELAY].float()) ** 2 * weight).mean() / weight.mean()
    return torch.stack([ctc / sum(counts), frame, error])


@torch.no_grad()
def confusions(network: Network, scenes: list[Scene]) -> list[list[float]]:
    """Return the mean probability given to each phone while each one sounds."""
    power, language, labels = (torch.from_numpy(np.stack([s[field] for s in scenes])) for field in range(3))
    heard = network(Network.normalise(power, Past()), language, Past())[1][:, DELAY:].softmax(2).flatten(0, 1)
    sums = torch.eye(len(PHONES)).index_add(0, labels[:, :-DELAY].flatten(), heard)
    return (sums / sums.sum(1, keepdim=True)).double().round(decimals=5).tolist()


def _optimisers(network: Network) -> list[torch.optim.Optimizer]:
    """Return Muon for the inner matrices, in a share for each worker, and AdamW for the rest."""
    inner = [p for name, p in network.named_parameters() if p.ndim == 2 and name.startswith(("blocks", "flatten"))]
    rest = [p for p in network.parameters() if not any(p is matrix for matrix in inner)]
    shares = [
        torch.optim.Muon(inner[k::WORKERS], weight_decay=0.06, adjust_lr_fn="match_rms_adamw") for k in range(WORKERS)
    ]
    return [*shares, torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.01, fused=True)]


def _gradients(network: Network, scenes: Scenes) -> tuple[Tensor, ...]:
    """Return the losses on fresh scenes, and then each parameter's gradient."""
    losses = _losses(network, [scenes() for _ in range(BATCH)], mask=True)
    return losses.detach(), *torch.autograd.grad(losses @ torch.tensor([1.0, 0.7, 1.5]), list(network.parameters()))


def fit(
    clips: list[Aligned], noises: list[np.ndarray], steps: int, checkpoint: Path
) -> tuple[Network, dict[str, object]]:
    """Return the weights' running average, and its confusions and languages; the first stands for any other."""
    torch.manual_seed(0)
    heard = Counter(family(clip.language) for clip in clips if clip.source != "espeak")
    languages = ["", *sorted(language for language, count in heard.items() if count >= 50)]
    network = Network(len(languages)).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    average = torch.optim.swa_utils.AveragedModel(
        network, multi_avg_fn=torch.optim.swa_utils.get_ema_multi_avg_fn(0.98)
    )
    optimisers = _optimisers(network)
    parts, done = [network, average, *optimisers], 0
    if checkpoint.exists():
        done, languages, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    held_out = [clip.source == "commonvoice" and zlib.crc32(clip.speaker.encode()) % 40 == 0 for clip in clips]
    kept = [clip for clip, held in zip(clips, held_out, strict=True) if not held]
    sources = [Scenes(kept, noises, languages, done + 1 + worker) for worker in range(WORKERS)]
    unseen = Scenes([c for c, held in zip(clips, held_out, strict=True) if held], noises, languages, 0)
    validation = [unseen() for _ in range(96)]
    torch.set_num_threads(1)
    sys.setswitchinterval(1e-4)  # Or the worker that builds scenes keeps the other from starting its next product.
    pool = ThreadPoolExecutor(WORKERS)
    recent, started = [], time.monotonic()
    for step in range(done + 1, steps + 1):
        shares = pool.map(lambda scenes: _gradients(network, scenes), sources)
        losses, *gradients = (sum(values) / WORKERS for values in zip(*shares, strict=True))
        for parameter, gradient in zip(network.parameters(), gradients, strict=True):
            parameter.grad = torch.empty_like(parameter).copy_(gradient)  # In the layout that fused AdamW assumes.
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = PEAK_RATE * min(
                step / WARM_STEPS, 1, (steps - step) / steps / COOLING_SHARE + 0.01
            )
        list(pool.map(lambda optimiser: optimiser.step(), optimisers))
        recent.append(losses)
        if step % 5 == 0:
            average.update_parameters(network)
        if step % SAVE_STEPS == 0 or step == steps:
            torch.save((step, languages, [part.state_dict() for part in parts]), checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            with torch.no_grad():
                checked = _losses(average.module, validation, mask=False).numpy().round(3)
            seconds = time.monotonic() - started
            print(
                f"step {step}, {seconds:.0f} s: {torch.stack(recent).mean(0).numpy().round(3)}, held out {checked}",
                flush=True,
            )
            recent = []
    return average.module, {
        "languages": languages,
        "confusions": confusions(average.module, [unseen() for _ in range(600)]),
    }
