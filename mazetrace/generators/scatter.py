"""Walls that are placed independently of each other."""

import numpy as np

from mazetrace.system.arrays import U64, Bools
from mazetrace.system.splitmix import draw_words

_CHUNK = 1 << 18


def scatter(rows: int, cols: int, density: float, random: U64) -> Bools:
    """A grid in which each entry is true with probability `density`."""
    grid = np.empty(rows * cols, bool)
    threshold = np.uint64(round(density * 2**32))
    for start in range(0, grid.size, _CHUNK):
        part = grid[start : start + _CHUNK]
        part[:] = draw_words(random, part.size) >> np.uint64(32) < threshold
    return grid.reshape(rows, cols)
