"""Forced alignment of a few rows of labels at once, step by step."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voicecmd.decoding.search import RESUME_COST
from voicecmd.phonetics.phones import BLANK
from voicecmd.phonetics.readings import IS_GUESS, LABEL

_NEVER = np.float32(-1e4)
_MOVES = np.array([0, 1, 2, -1])  # Stay; go on; go on past the pause; take the sound up again after the pause.


class Alignment(NamedTuple):
    """The best way through each chain, in each stream. The first three are (streams, chains, steps)."""

    labels: np.ndarray
    places: np.ndarray  # Of the label among its chain's, or of the one before a pause: -1 at the start.
    gaps: np.ndarray  # The score of each step, with any cost of resuming.
    totals: np.ndarray  # (streams, chains). Very low where a chain has more labels than there are steps.


def align(chains: Sequence[bytes], streams: Sequence[np.ndarray]) -> Alignment:
    """Align every chain of labels with every stream of (steps, labels) log scores. A pause may follow any label."""
    lengths = np.array([len(chain) for chain in chains]) // LABEL().itemsize
    states = np.full((len(chains), 2 * lengths.max() + 1), BLANK)  # Pauses at the even places, labels at the odd.
    states[:, 1::2][np.arange(lengths.max()) < lengths[:, None]] = np.frombuffer(b"".join(chains), LABEL)
    emitted = np.stack(streams, axis=1)[:, :, states].reshape(len(streams[0]), -1, states.shape[1])
    states = np.tile(states, (len(streams), 1))
    lengths = np.tile(lengths, len(streams))

    move_scores = np.zeros((len(_MOVES), *states.shape), np.float32)
    move_scores[2:, :, ::2] = _NEVER
    # A guessed vowel may turn out to be a diphthong, and so peak twice.
    move_scores[3, :, 1::2] = np.where(IS_GUESS[states[:, 1::2]], 0, -RESUME_COST)
    history = _forward(emitted, move_scores[2], move_scores[3])

    rows = np.arange(len(states))
    ends = np.stack([2 * lengths - 1, 2 * lengths])
    state = ends[history[-1, rows, ends + 2].argmax(axis=0), rows]
    totals = history[-1, rows, state + 2]
    path = np.zeros((len(emitted), len(states)), np.intp)
    for step in reversed(range(len(emitted))):
        path[step] = state
        arrivals = history[step, rows, state + 2 - _MOVES[:, None]] + move_scores[:, rows, state]
        state = np.clip(state - _MOVES[arrivals.argmax(axis=0)], 0, 2 * lengths)

    shape = len(streams), len(chains), len(emitted)
    gaps = np.take_along_axis(emitted, path[:, :, None], axis=2)[:, :, 0]
    gaps[1:] += np.where(path[1:] < path[:-1], move_scores[3, rows, path[1:]], 0)
    return Alignment(
        labels=states[rows, path].T.reshape(shape),
        places=((path - 1) // 2).T.reshape(shape),
        gaps=gaps.T.reshape(shape),
        totals=totals.reshape(shape[:2]),
    )


def _forward(emitted: np.ndarray, skip: np.ndarray, resume: np.ndarray) -> np.ndarray:
    """Return each state's best score before every step and after the last, padded with unreachable states."""
    steps, rows, width = emitted.shape
    history = np.full((steps + 1, rows, width + 3), _NEVER)
    history[0, :, 2] = 0
    for before, after, scores in zip(history, history[1:, :, 2:-1], emitted, strict=False):
        np.maximum(before[:, 2:-1], before[:, 1:-2], out=after)
        np.maximum(after, before[:, :-3] + skip, out=after)
        np.maximum(after, before[:, 3:] + resume, out=after)
        after += scores
    return history


def worst_stretch(gaps: np.ndarray, steps: int) -> np.ndarray:
    """Return the least sum of this many consecutive steps, for each row of (chains, steps) gaps."""
    sums = np.cumsum(np.pad(gaps, ((0, 0), (steps, 0))), axis=1)
    return (sums[:, steps:] - sums[:, :-steps]).min(axis=1)
