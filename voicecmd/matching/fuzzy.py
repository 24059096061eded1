"""From a segment's distances to a membership of each class: by its mean, by voting, or by fuzzy decoding."""

import numpy as np

# Gauss-Hermite quadrature, for the mean of a function of a normal variable.
_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(21)
_WEIGHTS = _WEIGHTS / _WEIGHTS.sum()
_SHARPNESS = 8.0  # Alpha times the usual distance between two classes.


def softmax(scores: np.ndarray) -> np.ndarray:
    """Return probabilities along the last axis, from log odds in nats."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def _normal_tail(z: np.ndarray) -> np.ndarray:
    """Return 1 - Phi(z)."""
    import scipy.special  # Slow to load, and needed only for a speaker who has enrolled vowels.

    return scipy.special.ndtr(-z)


def confusion_sets(distances: np.ndarray, classes: np.ndarray, centroids: np.ndarray, freedom: int) -> np.ndarray:
    """Return (classes, classes) of P(r | j): how likely an object of class j lies nearest to class r.

    Twice a distance is taken as normal, with mean 2 d + freedom and variance 8 d + freedom. Each reference of r
    competes with the other classes' centroids, and the fuzzy union keeps the best.

    Args:
        distances: (classes, references) from each centroid, already multiplied by alpha.
        classes: the class of each reference.
        centroids: the reference that stands for each class.
        freedom: as for `Decoder`.
    """
    mean = 2 * distances
    spread = np.sqrt(8 * distances + freedom)
    drawn = mean[:, :, None] + spread[:, :, None] * _NODES  # (classes, references, nodes)
    rival_mean = mean[:, None, None, centroids]
    rival_spread = spread[:, None, None, centroids]
    beaten = _normal_tail((drawn[..., None] - rival_mean) / rival_spread)  # (classes, references, nodes, rivals)
    is_own_class = classes[:, None, None] == np.arange(len(centroids))
    nearest = np.where(is_own_class, 1, beaten).prod(axis=3) @ _WEIGHTS  # (classes, references)
    return np.stack([nearest[:, classes == r].max(axis=1) for r in range(len(centroids))], axis=1)


def _centroid(between: np.ndarray, members: np.ndarray) -> int:
    """Return the member of a class that lies nearest to all the others."""
    totals = between[np.ix_(members, members)].sum(axis=1)
    return members[totals.argmin()]


class Decoder:
    """Classifies segments against references of classes numbered from zero.

    Args:
        between: (references, references) distances.
        classes: the class of each reference, in rising order.
        freedom: the number of parameters in which a distance measures, less one.
        alpha: turns distances into log-likelihoods. By default it follows from the distances between the classes.

    Attributes:
        apart: (classes, classes) distances between the centroids.
        confusions: (classes, classes), as from `confusion_sets`.
    """

    def __init__(self, between: np.ndarray, classes: np.ndarray, freedom: int, alpha: float | None = None) -> None:
        self._starts = np.flatnonzero(np.diff(classes, prepend=-1))
        members = np.split(np.arange(len(classes)), self._starts[1:])
        centroids = np.array([_centroid(between, rows) for rows in members])
        self.apart = between[np.ix_(centroids, centroids)]
        to_others = self.apart[~np.eye(len(centroids), dtype=bool)]
        usual = np.median(to_others) if len(to_others) else 1.0
        self.alpha = alpha or _SHARPNESS / max(float(usual), 1e-9)
        from_centroids = self.alpha * np.maximum(between[centroids], 0)
        self.confusions = confusion_sets(from_centroids, classes, centroids, freedom)

    def _by_class(self, distances: np.ndarray) -> np.ndarray:
        """Return (frames, classes): the distance to each class's nearest reference."""
        return np.minimum.reduceat(distances, self._starts, axis=1)

    def votes(self, distances: np.ndarray) -> np.ndarray:
        """Return each class's share of the frames that lie nearest to it, from (frames, references) distances."""
        winners = self._by_class(distances).argmin(axis=1)
        return np.bincount(winners, minlength=len(self._starts)) / len(distances)

    def summed(self, distances: np.ndarray) -> np.ndarray:
        """Return shares whose logs are the mean distances, which criteria (20) and (21) sum over syllables."""
        return softmax(-self.alpha * self._by_class(distances).mean(axis=0))

    def intersections(self, distances: np.ndarray) -> np.ndarray:
        """Return (frames, classes): each frame's posteriors, cut by the confusion set of its nearest class."""
        nearest = self._by_class(distances)
        posteriors = softmax(-self.alpha * nearest)
        return np.minimum(posteriors, self.confusions[nearest.argmin(axis=1)])

    def memberships(self, distances: np.ndarray) -> np.ndarray:
        """Return (classes,): the intersections' mean over a segment, scaled to sum to one."""
        mean = self.intersections(distances).mean(axis=0)
        return mean / mean.sum()
