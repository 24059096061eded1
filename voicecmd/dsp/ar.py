"""Autoregressive models of many frames at once. Coefficients are [1, a1, ..., ap] of the error filter A."""

import functools

import numpy as np

_TINY = 1e-30


def _extend(coefficients: np.ndarray, order: int, reflection: np.ndarray) -> None:
    """Raise (frames, p + 1) coefficients to this order in place, by Levinson's step."""
    coefficients[:, 1 : order + 1] += reflection[:, None] * coefficients[:, order - 1 :: -1]


def _identity(rows: int, order: int) -> np.ndarray:
    coefficients = np.zeros((rows, order + 1))
    coefficients[:, 0] = 1
    return coefficients


def burg(frames: np.ndarray, order: int) -> np.ndarray:
    """Return (frames, order + 1) coefficients that minimise the forward and backward prediction errors."""
    coefficients = _identity(len(frames), order)
    forward = frames.astype(float)
    backward = forward
    for step in range(1, order + 1):
        forward = forward[:, 1:]
        backward = backward[:, :-1]
        energy = np.vecdot(forward, forward) + np.vecdot(backward, backward)
        reflection = -2 * np.vecdot(forward, backward) / (energy + _TINY)
        _extend(coefficients, step, reflection)
        next_forward = forward + reflection[:, None] * backward
        backward = backward + reflection[:, None] * forward
        forward = next_forward
    return coefficients


def autocorrelation(frames: np.ndarray, order: int) -> np.ndarray:
    """Return (frames, order + 1) lags of Hamming-windowed frames."""
    length = frames.shape[1]
    tapered = frames * np.hamming(length)
    lags = [np.vecdot(tapered[:, : length - lag], tapered[:, lag:]) for lag in range(order + 1)]
    return np.stack(lags, axis=1)


def levinson(lags: np.ndarray) -> np.ndarray:
    """Return the (frames, order + 1) coefficients that solve the Yule-Walker equations of these lags."""
    order = lags.shape[1] - 1
    coefficients = _identity(len(lags), order)
    error = lags[:, 0].astype(float)
    for step in range(1, order + 1):
        reflection = -np.vecdot(coefficients[:, :step], lags[:, step:0:-1]) / (error + _TINY)
        _extend(coefficients, step, reflection)
        error *= 1 - reflection**2
    return coefficients


@functools.cache
def _phasors(order: int, points: int) -> np.ndarray:
    """Return (order + 1, points) of exp(-i k w), at the middles of even bins from zero to the Nyquist frequency."""
    frequencies = np.pi * (np.arange(points) + 0.5) / points
    return np.exp(-1j * np.outer(np.arange(order + 1), frequencies))


def spectrum_lags(power: np.ndarray, order: int) -> np.ndarray:
    """Return (frames, order + 1) lags of (frames, points) spectra that span zero to the Nyquist frequency."""
    points = power.shape[1]
    cosines = _phasors(order, points).real
    return power @ cosines.T / points


def psd(coefficients: np.ndarray, points: int) -> np.ndarray:
    """Return (frames, points) of 1 / |A|^2. Its geometric mean is one, so loudness plays no part."""
    order = coefficients.shape[1] - 1
    response = coefficients @ _phasors(order, points)
    return 1 / (np.abs(response) ** 2 + _TINY)
