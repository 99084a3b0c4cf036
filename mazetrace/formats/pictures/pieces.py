"""Which cells of a grid are joined to which.

Every picture needs this, and loading SciPy for it would double the time to read a small one.
"""

import numpy as np

from mazetrace.system.arrays import I64, Bools

ONE_PIECE = 0.9  # Floor is in one piece if this share of it is joined.
_MOST_CELLS = 300_000


def _label_pieces(floor: Bools) -> I64:
    """Give each connected piece of floor a number, which all its cells share."""
    numbers = np.arange(floor.size).reshape(floor.shape)
    across, down = floor[:, :-1] & floor[:, 1:], floor[:-1] & floor[1:]
    first = np.concatenate([numbers[:, :-1][across], numbers[:-1][down]])
    second = np.concatenate([numbers[:, 1:][across], numbers[1:][down]])
    # Union-find on all pairs of neighbours at once. A piece takes the lowest number in it.
    roots = numbers.ravel()
    while len(first):
        np.minimum.at(roots, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(jumped := roots[roots], roots):
            roots = jumped
        is_apart = roots[first] != roots[second]
        first, second = roots[first][is_apart], roots[second][is_apart]
    return roots.reshape(floor.shape)


def largest_piece(floor: Bools) -> Bools:
    """The cells of the largest piece of floor. A huge grid is taken to be in one piece."""
    if floor.size > _MOST_CELLS or not floor.any():
        return floor
    labels = _label_pieces(floor)
    largest: Bools = labels == np.bincount(labels[floor]).argmax()
    return largest


def joined_share(floor: Bools) -> float:
    return int(np.count_nonzero(largest_piece(floor))) / max(1, int(np.count_nonzero(floor)))
