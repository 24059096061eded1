"""The nearest-neighbour rows of the article's Table 2, on the AT&T faces (credit: Olivetti Research Laboratory)."""

from pathlib import Path

import numpy as np
import scipy.ndimage
from PIL import Image

from voicecmd.matching import criteria

GRID = 12  # Cells on each side of a photograph.
BINS = 8  # Directions of the gradient.
SIGMA = 0.71  # Of the Parzen kernel, in bins.
MODELS = 2  # Photographs of each person.
SPLITS = 100

_APART = abs(np.arange(BINS)[:, None] - np.arange(BINS))
_TURNS = np.minimum(_APART, BINS - _APART)
KERNEL = np.exp(-(_TURNS**2) / (2 * SIGMA**2)).astype(np.float32)
# Each with the recall that the article reports.
DISTANCES = {
    "Euclidean": (89.7, lambda p, q: ((p - q) ** 2).sum(axis=-1)),
    "KL (15)": (89.8, criteria.multinomial_kl),
    "PNN (17)": (90.2, lambda p, q: criteria.histogram_pnn(p, q, KERNEL)),
    "Jensen-Shannon (16)": (91.1, lambda p, q: criteria.homogeneity(p, q, 1, 1, criteria.multinomial_kl)),
    "homogeneity testing (18)": (91.5, lambda p, q: criteria.histogram_homogeneity(p, q, 1, 1, KERNEL)),
}


def histograms(path: Path) -> np.ndarray:
    """Return (cells, BINS): the directions of the gradient in each cell, weighed by its strength."""
    grey = np.asarray(Image.open(path).convert("L"), float)
    down, across = np.gradient(scipy.ndimage.median_filter(grey, 3))
    turns = np.arctan2(down, across) / (2 * np.pi)
    bins = np.rint(turns * BINS).astype(int) % BINS
    rows, columns = (np.arange(size) * GRID // size for size in grey.shape)
    cells = rows[:, None] * GRID + columns
    strengths = np.hypot(down, across)
    sums = np.bincount((cells * BINS + bins).ravel(), strengths.ravel(), GRID * GRID * BINS)
    counts = sums.reshape(-1, BINS) + 1
    return (counts / counts.sum(axis=1, keepdims=True)).astype(np.float32)


def neighbours(cell: int) -> list[int]:
    """The alignment (19), one cell in each direction."""
    rows, columns = (range(max(at - 1, 0), min(at + 2, GRID)) for at in divmod(cell, GRID))
    return [row * GRID + column for row in rows for column in columns]


def _recalls(distances: np.ndarray, people: int) -> list[float]:
    """Return the percentage recognised in each random split, given (photographs, photographs) sorted by person."""
    each = len(distances) // people
    owners = np.repeat(np.arange(people), each)
    rng = np.random.default_rng(0)
    recalls = []
    for _ in range(SPLITS):
        is_model = (rng.random((people, each)).argsort(axis=1) < MODELS).ravel()
        nearest = distances[~is_model][:, is_model].argmin(axis=1)
        recalls.append(100 * np.mean(owners[is_model][nearest] == owners[~is_model]))
    return recalls


def rows(folder: Path, most_people: int) -> list[list[object]]:
    """Return each distance's name, its published recall, and ours."""
    people = sorted(folder.glob("s*/"))[:most_people]
    photographs = [path for person in people for path in sorted(person.iterdir())]
    cells = np.stack([histograms(path) for path in photographs], axis=1)  # (cells, photographs, BINS)
    found = []
    for name, (published, distance) in DISTANCES.items():
        distances = criteria.composite(cells[:, :, None], cells[:, None], distance, neighbours)
        recalls = _recalls(distances, len(people))
        found.append([name, published, f"{np.mean(recalls):.1f} ± {np.std(recalls):.1f}"])
    return found
