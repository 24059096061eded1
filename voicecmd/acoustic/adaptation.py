"""Adapts the encoder's output layer to one speaker: a logistic regression, held near the shipped weights."""

import numpy as np

from voicecmd.acoustic import encoder

_STIFFNESS = 30.0  # Times the squared change of the weights, against a loss in nats summed over all steps.
_ITERATIONS = 30


def adapted(embedding: np.ndarray, phones: np.ndarray) -> np.ndarray:
    """Return an output layer, given a speaker's (steps, width) embedding and (steps, 2) CTC and frame targets."""
    import scipy.optimize  # Slow to load, and needed only when a profile has changed.

    shipped = encoder.output_layer()
    targets = np.arange(len(phones))[:, None], np.arange(2), phones

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        change = flat.reshape(shipped.shape).astype(np.float32)
        errors = encoder.probabilities(embedding, shipped + change)
        cross_entropy = -np.log(errors[targets] + 1e-12).sum(dtype=float)
        errors[targets] -= 1
        errors = errors.reshape(len(embedding), -1)
        gradient = np.vstack([embedding.T @ errors, errors.sum(axis=0)]) + 2 * _STIFFNESS * change
        return cross_entropy + _STIFFNESS * flat @ flat, gradient.ravel().astype(float)

    options = {"maxiter": _ITERATIONS}
    change = scipy.optimize.minimize(loss, np.zeros(shipped.size), jac=True, method="L-BFGS-B", options=options).x
    return shipped + change.reshape(shipped.shape).astype(np.float32)
