"""Randomness that is applied to a whole grid at once: loops, scattered walls and costs."""

import math

import numpy as np

from shared.maze import MAX_COST, Maze, passage_cells, passages
from shared.system.arrays import U8, U64, Bools
from solver_service.splitmix import draw_words

_CHUNK = 1 << 18
_PATCH = 3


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


def with_costly_patches(maze: Maze, share: float, random: U64) -> Maze:
    """Patches, because a search's way round one is easier to see than its way through noise."""
    shape = -(-maze.rows // _PATCH), -(-maze.cols // _PATCH)
    is_costly = np.zeros(shape, bool)
    open_share(is_costly.ravel(), share, random)
    patches = np.ones(shape, np.uint8)
    patches[is_costly] = 2 + draw_words(random, int(is_costly.sum())) % np.uint64(MAX_COST - 1)
    costs = patches.repeat(_PATCH, 0).repeat(_PATCH, 1)[: maze.rows, : maze.cols]
    for end in (maze.entrance, *maze.exits):
        costs[end] = 1
    return Maze(maze.cells, maze.entrance, maze.exits, maze.style, costs)
