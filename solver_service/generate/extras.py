"""Randomness that is applied to a whole grid at once: loops and scattered walls."""

import math

import numpy as np

from shared.arrays import U8, U64, Bools
from shared.maze import passage_cells, passages
from solver_service.splitmix import draw_words

_CHUNK = 1 << 18


def open_loops(rooms: U8, share: float, random: U64) -> U8:
    """Open that share of the inner walls that still stand, rounded up."""
    east, south = passages(rooms)
    is_open = np.concatenate([east.ravel(), south.ravel()])
    open_share(is_open, share, random)
    return passage_cells(
        is_open[: east.size].reshape(east.shape), is_open[east.size :].reshape(south.shape)
    )


def open_share(is_open: Bools, share: float, random: U64) -> None:
    closed = ~is_open
    total = int(closed.sum())
    if count := math.ceil(share * total):
        lots = draw_words(random, total)
        is_open[closed] = lots <= np.partition(lots, count - 1)[count - 1]


def scatter(rows: int, cols: int, density: float, random: U64) -> Bools:
    """A grid in which each entry is true with probability `density`."""
    grid = np.empty(rows * cols, bool)
    threshold = np.uint64(round(density * 2**32))
    for start in range(0, grid.size, _CHUNK):
        part = grid[start : start + _CHUNK]
        part[:] = draw_words(random, part.size) >> np.uint64(32) < threshold
    return grid.reshape(rows, cols)
