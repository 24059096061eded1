"""Taught takes as rows of embeddings, aligned in time with an utterance."""

from collections.abc import Sequence

import numpy as np

_NEAREST_WEIGHTS = np.array([0.6, 0.3, 0.1])  # Of a text's three nearest takes.
_BLOCK_STEPS = 64  # Of the query, so that memory does not grow with its length.
_FAR = 1e3


def unit(rows: np.ndarray) -> np.ndarray:
    """Return float32 rows of length 1."""
    rows = rows.astype(np.float32)
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9)


def warped_distances(query: np.ndarray, takes: Sequence[np.ndarray]) -> np.ndarray:
    """Return the mean cosine distance along the best symmetric warping of a (steps, width) query onto each take."""
    lengths = np.array([len(take) for take in takes])
    last = np.cumsum(lengths) - 1
    first = last - lengths + 1
    references = unit(np.concatenate(takes)).T  # End to end, so that one pass serves them all.
    walls = np.zeros(lengths.sum())
    walls[first] = _FAR
    above = np.full(lengths.sum(), _FAR)
    diagonal = _FAR - walls
    for start in range(0, len(query), _BLOCK_STEPS):
        for row in 1 - unit(query[start : start + _BLOCK_STEPS]) @ references:
            along = np.cumsum(row + walls)  # Turns the moves along a take into one running minimum.
            above = np.minimum.accumulate(np.minimum(diagonal + row, above) + row - along) + along
            diagonal[1:] = above[:-1]
            diagonal[first] = _FAR
    return above[last] / (len(query) + lengths)


def text_distances(query: np.ndarray, takes_by_text: Sequence[Sequence[np.ndarray]]) -> np.ndarray:
    """Return a query's distance from each text: a weighted mean over its nearest takes."""
    distances = warped_distances(query, [take for takes in takes_by_text for take in takes])
    ends = np.cumsum([len(takes) for takes in takes_by_text])
    nearest = [np.sort(own)[: len(_NEAREST_WEIGHTS)] for own in np.split(distances, ends[:-1])]
    return np.array([np.average(own, weights=_NEAREST_WEIGHTS[: len(own)]) for own in nearest])
