"""The outer ring of a grid. A closed one is the best evidence of what is wall or margin."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from mazetrace.maze.direction import Cell
from mazetrace.system.arrays import Bools, Window

Value = TypeVar("Value", bound=np.generic)


def ring_of(grid: NDArray[Value]) -> NDArray[Value]:
    """The cells round the edge, clockwise from the top left."""
    if min(grid.shape) < 2:
        return grid.ravel()
    return np.concatenate([grid[0, :-1], grid[:-1, -1], grid[-1, :0:-1], grid[:0:-1, 0]])


def count_gaps(solid: Bools) -> int:
    ring = ring_of(solid)
    return int((np.roll(ring, 1) & ~ring).sum())


def is_enclosed(solid: Bools) -> bool:
    """Whether there is an outer wall, with room inside it and few gaps in it."""
    if min(solid.shape) < 3:
        return False
    share = ring_of(solid).mean()
    return bool(share >= 0.85 or (share >= 0.7 and count_gaps(solid) <= 2))


def box_round(drawn: Bools) -> Window:
    """The smallest rectangle that holds everything drawn. There must be something."""
    rows, cols = np.flatnonzero(drawn.any(axis=1)), np.flatnonzero(drawn.any(axis=0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(cols[0]), int(cols[-1]) + 1)


def first_and_last(mask: Bools) -> tuple[Cell, Cell]:
    """Return the first and the last cell that are set, in reading order."""
    flat, cols = mask.ravel(), mask.shape[1]
    return divmod(int(flat.argmax()), cols), divmod(flat.size - 1 - int(flat[::-1].argmax()), cols)
