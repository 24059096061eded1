"""Finds the pairs that are worth comparing among many things, in near-linear time."""

from collections.abc import Iterator, Sequence

import numpy as np

_EXHAUSTIVE = 4096  # Vectors that are all compared with each other.
_NEIGHBOURS = 12
_TREES = 5  # Of random projections. Two near vectors are likely to share a leaf in at least one.
_LEAF = 256
_NEIGHBOURS_IN_LEAF = 2
_NEIGHBOURS_IN_GROUP = 3
_BLOCK = 512


def _nearest_within(vectors: np.ndarray, members: np.ndarray, count: int) -> Iterator[np.ndarray]:
    """Yield (pairs, 2) indices: each member with its `count` nearest members."""
    chosen = vectors[members]
    for start in range(0, len(members), _BLOCK):
        likeness = chosen[start : start + _BLOCK] @ chosen.T
        rows = np.arange(len(likeness))
        likeness[rows, start + rows] = -np.inf
        for _ in range(min(count, len(members) - 1)):
            nearest = likeness.argmax(axis=1)
            likeness[rows, nearest] = -np.inf
            yield np.stack([members[start + rows], members[nearest]], axis=1)


def _leaves(vectors: np.ndarray, members: np.ndarray, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Halve some members again and again, each time across the line between two of them."""
    if len(members) <= _LEAF:
        yield members
        return
    one, other = vectors[members[rng.integers(len(members), size=2)]]
    blocks = np.array_split(members, len(members) // _EXHAUSTIVE + 1)
    heights = np.concatenate([vectors[block] @ (one - other) for block in blocks])
    middle = len(members) // 2
    ordered = members[np.argpartition(heights, middle)]
    yield from _leaves(vectors, ordered[:middle], rng)
    yield from _leaves(vectors, ordered[middle:], rng)


def near_pairs(vectors: np.ndarray) -> np.ndarray:
    """Return distinct (pairs, 2) indices, the lower first, that join each of two or more unit rows to its nearest."""
    everyone = np.arange(len(vectors), dtype=np.int32)
    if len(vectors) <= _EXHAUSTIVE:
        found = list(_nearest_within(vectors, everyone, _NEIGHBOURS))
    else:
        rng = np.random.default_rng(0)
        leaves = (leaf for _ in range(_TREES) for leaf in _leaves(vectors, everyone, rng))
        found = [pairs for leaf in leaves for pairs in _nearest_within(vectors, leaf, _NEIGHBOURS_IN_LEAF)]
    return distinct(found)


def equal_pairs(keys: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """Return (pairs, 2) owners of equal keys. In a large group, each is joined to only a few others."""
    order = np.argsort(keys)
    keys = keys[order]
    owners = owners[order]
    found = []
    for step in range(1, _NEIGHBOURS_IN_GROUP + 1):
        places = np.flatnonzero(keys[step:] == keys[:-step])
        found.append(np.stack([owners[places], owners[places + step]], axis=1))
    return np.concatenate(found)


def distinct(groups: Sequence[np.ndarray]) -> np.ndarray:
    """Join some (pairs, 2) arrays of indices: each pair once, the lower first, and none of an index with itself."""
    first, second = np.concatenate(groups).T
    codes = np.sort((np.minimum(first, second).astype(np.int64) << 32 | np.maximum(first, second))[first != second])
    return np.stack(np.divmod(codes[np.diff(codes, prepend=-1) > 0], 1 << 32), axis=1).astype(np.int32)
