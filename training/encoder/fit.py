"""Fine-tunes the encoder. It saves as it goes, and resumes from its last save."""

import itertools
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.encoder import prepare
from training.encoder.examples import Batch, Examples
from training.encoder.network import Encoder
from voicecmd.phonetics.phones import PHONES

BATCH_FRAMES = 1500
BATCHES_A_STEP = 2
PRETRAINED_RATE = 2.2e-4
NEW_RATE = 1.5e-3
WARM_STEPS = 120
COOLING_SHARE = 0.55
SAVE_STEPS = 200
FRAME_LOSS_WEIGHT = 0.8
_PHONES_A_BATCH = 110  # About the mean. Dividing by it, and not by the batch's own count, weighs all phones alike.


def _masked(log_mel: Tensor) -> Tensor:
    """Hide a few bands of most utterances."""
    rows, bands, _ = log_mel.shape
    low = torch.randint(bands, (rows, 2, 1))
    width = torch.randint(-6, 10, (rows, 2, 1))
    hidden = ((torch.arange(bands) >= low) & (torch.arange(bands) < low + width)).any(1)
    return torch.where(hidden[:, :, None], log_mel.mean((1, 2), keepdim=True), log_mel)


def _losses(encoder: Encoder, batch: Batch, *, mask: bool) -> Tensor:
    """Return the CTC loss a phone, and the frame labels' cross-entropy."""
    with torch.autocast("cpu", enabled=False):
        log_mel = encoder.log_mel(torch.from_numpy(batch.samples))
    hidden = encoder(_masked(log_mel) if mask else log_mel, torch.from_numpy(batch.languages))
    ctc_logits, frame_logits = encoder.output(hidden).float().split(len(PHONES), 2)
    scores = ctc_logits.log_softmax(2).transpose(0, 1)
    targets = torch.tensor(list(itertools.chain(*batch.phones)), dtype=torch.long)
    lengths = [len(scores)] * len(batch.phones), list(map(len, batch.phones))
    ctc = functional.ctc_loss(scores, targets, *lengths, reduction="sum", zero_infinity=True)
    frame = functional.cross_entropy(frame_logits.flatten(0, 1), torch.from_numpy(batch.labels).flatten())
    return torch.stack([ctc / _PHONES_A_BATCH, frame])


def _optimiser(encoder: Encoder) -> torch.optim.Optimizer:
    pretrained = [*encoder.second.parameters(), *encoder.layers.parameters()]
    new = [*encoder.language.parameters(), *encoder.head.parameters(), *encoder.output.parameters()]
    groups = [{"params": pretrained, "peak": PRETRAINED_RATE}, {"params": new, "peak": NEW_RATE}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)


def fit(
    clips: list[prepare.Timed], noises: list[np.ndarray], languages: list[str], steps: int, checkpoint: Path
) -> Encoder:
    """Train for `steps` in all. The rate is level until it cools, so a run can be lengthened until then."""
    torch.manual_seed(0)
    encoder = Encoder(len(languages))
    optimiser = _optimiser(encoder)
    done = 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        encoder.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    kept = [clip for clip in clips if not prepare.is_held_out(clip)]
    batches = Examples(kept, noises, languages, seed=done + 1).batches(BATCH_FRAMES)
    unheard = Examples([clip for clip in clips if prepare.is_held_out(clip)], noises, languages, seed=0)
    validation = list(itertools.islice(unheard.batches(BATCH_FRAMES), 20))
    recent = []
    started_s = time.monotonic()
    for step in range(done + 1, steps + 1):
        with torch.autocast("cpu", torch.bfloat16):
            losses = sum(_losses(encoder, next(batches), mask=True) for _ in range(BATCHES_A_STEP)) / BATCHES_A_STEP
        (losses[0] + FRAME_LOSS_WEIGHT * losses[1]).backward()
        torch.nn.utils.clip_grad_norm_(encoder.parameters(), 2.0, foreach=True)
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min(step / WARM_STEPS, 1, (steps - step) / steps / COOLING_SHARE + 0.01)
        optimiser.step()
        optimiser.zero_grad()
        recent.append(losses.detach())
        if step % SAVE_STEPS == 0 or step == steps:
            torch.save((step, encoder.state_dict(), optimiser.state_dict()), checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
                held_out = torch.stack([_losses(encoder, batch, mask=False) for batch in validation]).mean(0)
            trained = torch.stack(recent).mean(0)
            seconds = time.monotonic() - started_s
            print(f"step {step}, {seconds:.0f} s: {trained.numpy().round(3)}, held out {held_out.numpy().round(3)}")
            recent = []
    return encoder
