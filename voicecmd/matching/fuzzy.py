"""From a segment's distances to a membership of each class: by its mean, by voting, or by fuzzy decoding."""

import numpy as np

_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(21)
_WEIGHTS = _WEIGHTS / _WEIGHTS.sum()
_SHARPNESS = 8.0  # Alpha times the usual distance between two classes.


def softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def _normal_tail(z: np.ndarray) -> np.ndarray:
    """Return 1 - Phi(z) to within 0.0002, without the cost of importing SciPy."""
    return 0.5 - 0.5 * np.tanh(0.7978845608 * (z + 0.044715 * z * z * z))


def confusion_sets(distances: np.ndarray, classes: np.ndarray, centroids: np.ndarray, freedom: int) -> np.ndarray:
    """Return (classes, classes) of P(r | j): how likely an object of class j lies nearest to class r.

    Twice a distance is taken as normal, with mean 2 d + freedom and variance 8 d + freedom. Each reference of r
    competes with the other classes' centroids, and the fuzzy union keeps the best.

    Args:
        distances: (classes, references) from each centroid, already multiplied by alpha.
        classes: the class of each reference.
        centroids: the reference that stands for each class.
    """
    spread = np.sqrt(8 * distances + freedom)
    drawn = 2 * distances[:, :, None] + spread[:, :, None] * _NODES
    rival_mean, rival_spread = (x[:, None, None, centroids] for x in (2 * distances, spread))
    beaten = _normal_tail((drawn[..., None] - rival_mean) / rival_spread)
    own = classes[:, None, None] == np.arange(len(centroids))
    nearest = np.where(own, 1, beaten).prod(axis=3) @ _WEIGHTS
    return np.stack([nearest[:, classes == r].max(axis=1) for r in range(len(centroids))], axis=1)


class Decoder:
    """Classifies segments against references of classes numbered from zero.

    Args:
        between: (references, references) distances.
        classes: the class of each reference, in rising order.
        freedom: the number of parameters in which a distance measures, less one.
        alpha: turns distances into log-likelihoods. By default it follows from the distances between the classes.
    """

    def __init__(self, between: np.ndarray, classes: np.ndarray, freedom: int, alpha: float | None = None) -> None:
        self._starts = np.flatnonzero(np.diff(classes, prepend=-1))
        members = np.split(np.arange(len(classes)), self._starts[1:])
        centroids = np.array([rows[between[np.ix_(rows, rows)].sum(axis=1).argmin()] for rows in members])
        self.apart = between[np.ix_(centroids, centroids)]
        usual = np.median(self.apart[~np.eye(len(centroids), dtype=bool)]) if len(centroids) > 1 else 1.0
        self.alpha = alpha or _SHARPNESS / max(float(usual), 1e-9)
        self.confusions = confusion_sets(self.alpha * np.maximum(between[centroids], 0), classes, centroids, freedom)

    def _by_class(self, distances: np.ndarray) -> np.ndarray:
        return np.minimum.reduceat(distances, self._starts, axis=1)

    def votes(self, distances: np.ndarray) -> np.ndarray:
        """Return each class's share of the frames that lie nearest to it, from (frames, references) distances."""
        return np.bincount(self._by_class(distances).argmin(axis=1), minlength=len(self._starts)) / len(distances)

    def summed(self, distances: np.ndarray) -> np.ndarray:
        """Return shares whose logs are the mean distances, which criteria (20) and (21) sum over syllables."""
        return softmax(-self.alpha * self._by_class(distances).mean(axis=0))

    def intersections(self, distances: np.ndarray) -> np.ndarray:
        """Return (frames, classes): each frame's posteriors, cut by the confusion set of its nearest class."""
        nearest = self._by_class(distances)
        return np.minimum(softmax(-self.alpha * nearest), self.confusions[nearest.argmin(axis=1)])

    def memberships(self, distances: np.ndarray) -> np.ndarray:
        """Return the intersections' mean over a segment, scaled to sum to one."""
        mean = self.intersections(distances).mean(axis=0)
        return mean / mean.sum()
