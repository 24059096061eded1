"""Distances from (frames, points) to (references, points), as (frames, references)."""

from collections.abc import Callable

import numpy as np


def itakura_saito(spectra: np.ndarray, references: np.ndarray) -> np.ndarray:
    """Criterion (20): mean(G1 / G2 - ln(G1 / G2) - 1)."""
    ratio = spectra @ (1 / references).T / spectra.shape[1]
    log_spectra = np.log(spectra).mean(axis=1, keepdims=True)
    log_references = np.log(references).mean(axis=1)
    return ratio - log_spectra + log_references - 1


def symmetric_itakura_saito(spectra: np.ndarray, references: np.ndarray) -> np.ndarray:
    """Criterion (21), the test of homogeneity: mean(G1 / G2) + mean(G2 / G1) - 2."""
    forward = spectra @ (1 / references).T
    backward = (1 / spectra) @ references.T
    return (forward + backward) / spectra.shape[1] - 2


def squared_euclidean(vectors: np.ndarray, references: np.ndarray) -> np.ndarray:
    """sum((x - y)^2)."""
    squares = np.vecdot(vectors, vectors)[:, None] + np.vecdot(references, references)
    return np.maximum(squares - 2 * vectors @ references.T, 0)


def spectral_distortion(spectra: np.ndarray, references: np.ndarray) -> np.ndarray:
    """mean((ln G1 - ln G2)^2)."""
    return squared_euclidean(np.log(spectra), np.log(references)) / spectra.shape[1]


DISTANCES: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "symmetric": symmetric_itakura_saito,
    "itakura-saito": itakura_saito,
    "distortion": spectral_distortion,
    "mfcc": squared_euclidean,
}
