"""The general criteria of Savchenko and Belova, "Statistical testing of segment homogeneity in classification of
piecewise-regular objects". Numbers are the paper's equations.

Each function compares one segment of a query with one of a model, and smaller is nearer. `composite` sums them
over an object. The histogram forms broadcast over leading axes.
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

Divergence = Callable[[np.ndarray, np.ndarray], np.ndarray]


def composite(
    query: Sequence[np.ndarray],
    model: Sequence[np.ndarray],
    distance: Divergence,
    neighbours: Callable[[int], Iterable[int]],
) -> np.ndarray:
    """Sum, over the query's segments, the distance to the nearest model segment of each one's neighbourhood."""
    nearest = []
    for place, segment in enumerate(query):
        distances = [distance(segment, model[neighbour]) for neighbour in neighbours(place)]
        nearest.append(np.min(distances, axis=0))
    return np.sum(nearest, axis=0)


def multinomial_kl(p: np.ndarray, q: np.ndarray) -> np.ndarray:
    """Criterion (15): the Kullback-Leibler divergence of two (..., bins) histograms, in nats."""
    return _cross(p, p, q)


def gaussian_kl(p: np.ndarray, q: np.ndarray) -> np.ndarray:
    """The Kullback-Leibler divergence of two zero-mean normal laws with (..., d, d) covariances, in nats."""
    ratio = np.linalg.solve(q, p)
    trace = np.trace(ratio, axis1=-2, axis2=-1)
    log_determinant = np.linalg.slogdet(ratio).logabsdet
    dimensions = p.shape[-1]
    return (trace - log_determinant - dimensions) / 2


def discrimination(query: np.ndarray, model: np.ndarray, n: float, divergence: Divergence) -> np.ndarray:
    """Criterion (5), for the parameters of an exponential family estimated from a query of n samples."""
    return n * divergence(query, model)


def homogeneity(query: np.ndarray, model: np.ndarray, n: float, n_model: float, divergence: Divergence) -> np.ndarray:
    """Criterion (9), and with `multinomial_kl` (16): how far both samples lie from their union."""
    united = (n * query + n_model * model) / (n + n_model)
    return n * divergence(query, united) + n_model * divergence(model, united)


def gaussian_kernel(a: np.ndarray, b: np.ndarray, sigma: float) -> np.ndarray:
    """Return (len(a), len(b)) Parzen weights of two samples of vectors."""
    squared_distances = ((a[:, None] - b) ** 2).sum(axis=2)
    return np.exp(-squared_distances / (2 * sigma**2))


def pnn(query: np.ndarray, model: np.ndarray, sigma: float) -> np.ndarray:
    """Criterion (13), the probabilistic neural network, on (vectors, d) samples: a negative log-likelihood."""
    densities = gaussian_kernel(query, model, sigma).mean(axis=1)
    return -np.log(densities).sum()


def parzen_homogeneity(query: np.ndarray, model: np.ndarray, sigma: float) -> np.ndarray:
    """Criterion (14), on (vectors, d) samples: a negative log-likelihood ratio."""

    def side(own: np.ndarray, other: np.ndarray) -> np.ndarray:
        from_other = gaussian_kernel(own, other, sigma).sum(axis=1)
        from_own = gaussian_kernel(own, own, sigma).sum(axis=1)
        share = len(own) / (len(own) + len(other))
        return len(own) * np.log(share) + np.log1p(from_other / from_own).sum()

    return -side(query, model) - side(model, query)


def _cross(weights: np.ndarray, p: np.ndarray, q: np.ndarray) -> np.ndarray:
    """Return the sum over bins of weights times ln(p / q)."""
    tiny = np.finfo(np.float32).tiny
    return (weights * (np.log(p + tiny) - np.log(q + tiny))).sum(axis=-1)


def histogram_pnn(query: np.ndarray, model: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    """Criterion (17). `kernel` holds the (bins, bins) Parzen weights."""
    return _cross(query, query @ kernel, model @ kernel)


def histogram_homogeneity(
    query: np.ndarray, model: np.ndarray, n: float, n_model: float, kernel: np.ndarray
) -> np.ndarray:
    """Criterion (18), for histograms of n and n_model samples."""
    return homogeneity(query, model, n, n_model, lambda p, q: histogram_pnn(p, q, kernel))
