"""Times of the phones in each clip, from a small frame classifier, trained from a flat start."""

import itertools

import numpy as np
import torch
from torch import nn

from voicecmd.phonetics.phones import BLANK, PHONES

SHARES = (0.4, 0.4, 0.5, 0.6, 0.7, 0.85, 1, 1, 1)


def viterbi(scores: list[np.ndarray], chains: list[np.ndarray]) -> list[np.ndarray]:
    """Return each clip's state per frame. A chain lists phones, with a BLANK that may be skipped around every word."""
    lengths, sizes = np.array([len(s) for s in scores]), np.array([len(c) for c in chains])
    rows = np.arange(len(scores))
    emitted = np.full((lengths.max(), len(rows), sizes.max()), -1e4, np.float32)
    skip = np.full(emitted.shape[1:], -1e9, np.float32)
    for row, (score, chain) in enumerate(zip(scores, chains, strict=True)):
        emitted[: len(score), row, : len(chain)] = score[:, chain]
        skip[row, 2 : len(chain)][chain[1:-1] == BLANK] = 1.5  # Most words run into the next one.
    best = np.full((len(rows), sizes.max() + 2), -1e9, np.float32)
    best[:, 2:4] = emitted[0, :, :2]
    moves = np.zeros(emitted.shape, np.int8)
    for frame in range(1, len(emitted)):
        stay, step, jump = best[:, 2:], best[:, 1:-1], best[:, :-2] + skip
        top = np.maximum(np.maximum(stay, step), jump)
        live = (frame < lengths)[:, None]
        moves[frame] = np.where(top == stay, 0, np.where(top == step, 1, 2)) * live
        best[:, 2:] = np.where(live, top + emitted[frame], stay)
    state = sizes - 1 - (best[rows, sizes] > best[rows, sizes + 1])
    paths = np.zeros((len(emitted), len(rows)), np.int16)
    for frame in reversed(range(len(emitted))):
        paths[frame] = state
        state = state - moves[frame, rows, state]
    return [paths[:length, row] for row, length in enumerate(lengths)]


def _flat_start(level_db: np.ndarray, chain: np.ndarray) -> np.ndarray:
    loud, phones = np.flatnonzero(level_db > level_db.max() - 25), np.flatnonzero(chain != BLANK)
    path = np.zeros(len(level_db), np.int16)
    path[loud] = phones[np.arange(len(loud)) * len(phones) // len(loud)]
    return path


def align(
    features: list[np.ndarray], mels_db: list[np.ndarray], chains: list[np.ndarray]
) -> tuple[list[np.ndarray], np.ndarray]:
    """Return each clip's state per frame, and how badly its transcript fits, in nats per frame of speech.

    The teacher's features tell the phones apart; the mel spectra, two to a frame, pin down their edges.
    """
    torch.manual_seed(0)
    inputs = [
        torch.from_numpy(np.hstack([feature, np.maximum(mel - mel.max(), -70) / 15 + 3])).bfloat16()
        for feature, mel in zip(features, mels_db, strict=True)
    ]
    paths = [_flat_start(mel.max(axis=1), chain) for mel, chain in zip(mels_db, chains, strict=True)]
    layers = nn.Linear(inputs[0].shape[1], 384), nn.ReLU(), nn.Linear(384, 256), nn.ReLU(), nn.Linear(256, len(PHONES))
    classifier = nn.Sequential(*layers)
    optimiser = torch.optim.AdamW(classifier.parameters(), 2e-3, fused=True)
    by_length, misfit = np.argsort([len(x) for x in inputs]), np.zeros(len(inputs))
    # Short clips first: a flat start suits them best.
    rounds = [by_length[: int(share * len(inputs))] for share in SHARES]
    for known, grown in itertools.pairwise(rounds):
        x = torch.cat([inputs[index] for index in known])
        labels = torch.from_numpy(np.concatenate([chains[index][paths[index]] for index in known]))
        prior = (labels.bincount() / len(labels)).log()
        for rows in torch.randperm(len(x))[:1_500_000].split(2048):
            with torch.autocast("cpu", torch.bfloat16):
                nn.functional.cross_entropy(classifier(x[rows]), labels[rows]).backward()
            optimiser.step()
            optimiser.zero_grad()
        for batch in np.array_split(grown, len(grown) // 64):
            with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
                logits = classifier(torch.cat([inputs[index] for index in batch])).float() - prior
            logits = (logits - logits.max(1, keepdim=True).values).clamp(min=-12)
            scores = [part.numpy() for part in logits.split([len(inputs[index]) for index in batch])]
            for index, score, path in zip(batch, scores, viterbi(scores, [chains[i] for i in batch]), strict=True):
                paths[index], phones = path, chains[index][path]
                misfit[index] = -score[np.arange(len(path)), phones].sum() / max(1, (phones != BLANK).sum())
        print(f"aligned {len(grown)} clips: misfit {misfit[grown].mean():.3f}", flush=True)
    return paths, misfit
