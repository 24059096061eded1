"""Autoregressive models of many frames at once. Coefficients are [1, a1, ..., ap] of the error filter A."""

import functools

import numpy as np

_TINY = 1e-30


def _extend(coefficients: np.ndarray, order: int, reflection: np.ndarray) -> None:
    coefficients[:, 1 : order + 1] += reflection[:, None] * coefficients[:, order - 1 :: -1]


def _identity(rows: int, order: int) -> np.ndarray:
    coefficients = np.zeros((rows, order + 1))
    coefficients[:, 0] = 1
    return coefficients


def burg(frames: np.ndarray, order: int) -> np.ndarray:
    """Return (frames, order + 1) coefficients that minimise the forward and backward prediction errors."""
    coefficients = _identity(len(frames), order)
    forward = backward = frames.astype(float)
    for step in range(1, order + 1):
        forward, backward = forward[:, 1:], backward[:, :-1]
        energy = np.vecdot(forward, forward) + np.vecdot(backward, backward)
        reflection = -2 * np.vecdot(forward, backward) / (energy + _TINY)
        _extend(coefficients, step, reflection)
        forward, backward = forward + reflection[:, None] * backward, backward + reflection[:, None] * forward
    return coefficients


def autocorrelation(frames: np.ndarray, order: int) -> np.ndarray:
    """Return (frames, order + 1) lags of Hamming-windowed frames."""
    length = frames.shape[1]
    tapered = frames * np.hamming(length)
    return np.stack([np.vecdot(tapered[:, : length - lag], tapered[:, lag:]) for lag in range(order + 1)], axis=1)


def levinson(lags: np.ndarray) -> np.ndarray:
    """Return the (frames, order + 1) coefficients that solve the Yule-Walker equations of these lags."""
    coefficients = _identity(len(lags), lags.shape[1] - 1)
    error = lags[:, 0].astype(float)
    for step in range(1, lags.shape[1]):
        reflection = -np.vecdot(coefficients[:, :step], lags[:, step:0:-1]) / (error + _TINY)
        _extend(coefficients, step, reflection)
        error *= 1 - reflection**2
    return coefficients


@functools.cache
def _phasors(order: int, points: int) -> np.ndarray:
    return np.exp(-1j * np.outer(np.arange(order + 1), np.pi * (np.arange(points) + 0.5) / points))


def spectrum_lags(power: np.ndarray, order: int) -> np.ndarray:
    """Return the autocorrelation of (frames, points) spectra that span zero to the Nyquist frequency."""
    return power @ _phasors(order, power.shape[1]).real.T / power.shape[1]


def psd(coefficients: np.ndarray, points: int) -> np.ndarray:
    """Return (frames, points) of 1 / |A|^2. Its geometric mean is one, so loudness plays no part."""
    return 1 / (np.abs(coefficients @ _phasors(coefficients.shape[1] - 1, points)) ** 2 + _TINY)
