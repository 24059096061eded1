"""The nearest-neighbour rows of the article's Table 2, on the AT&T faces (credit: Olivetti Research Laboratory)."""

from pathlib import Path

import numpy as np
import scipy.ndimage
from PIL import Image

from voicecmd.matching import criteria

GRID, BINS, SIGMA, REPEATS, MODELS = 12, 8, 0.71, 100, 2
_ANGLES = np.arange(BINS)
_TURNS = np.minimum(abs(_ANGLES[:, None] - _ANGLES), BINS - abs(_ANGLES[:, None] - _ANGLES))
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
    image = scipy.ndimage.median_filter(np.asarray(Image.open(path).convert("L"), float), 3)
    down, across = np.gradient(image)
    bins = np.rint(np.arctan2(down, across) / (2 * np.pi) * BINS).astype(int) % BINS
    rows, columns = (np.arange(size) * GRID // size for size in image.shape)
    places = (rows[:, None] * GRID + columns) * BINS + bins
    counts = np.bincount(places.ravel(), np.hypot(down, across).ravel(), GRID * GRID * BINS).reshape(-1, BINS) + 1
    return (counts / counts.sum(axis=1, keepdims=True)).astype(np.float32)


def neighbours(cell: int) -> list[int]:
    """The alignment (19), one cell in each direction."""
    rows, columns = (range(max(at - 1, 0), min(at + 2, GRID)) for at in divmod(cell, GRID))
    return [row * GRID + column for row in rows for column in columns]


def rows(folder: Path) -> list[list[object]]:
    """Return each distance's name, its published recall, and ours over random splits with two models a person."""
    cells = np.array([[histograms(path) for path in sorted(person.iterdir())] for person in sorted(folder.glob("s*/"))])
    people, photos = cells.shape[:2]
    cells, owners = (
        cells.reshape(people * photos, -1, BINS).transpose(1, 0, 2).copy(),
        np.repeat(np.arange(people), photos),
    )
    results = []
    for name, (published, distance) in DISTANCES.items():
        apart = criteria.composite(cells[:, :, None], cells[:, None], distance, neighbours)
        rng, recalls = np.random.default_rng(0), []
        for _ in range(REPEATS):
            model = (rng.random((people, photos)).argsort(axis=1) < MODELS).ravel()
            recalls.append(100 * np.mean(owners[model][apart[~model][:, model].argmin(axis=1)] == owners[~model]))
        results.append([name, published, f"{np.mean(recalls):.1f} ± {np.std(recalls):.1f}"])
    return results
