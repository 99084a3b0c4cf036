"""The outer ring of a grid. A closed one is the best evidence of what is wall or margin."""

from itertools import groupby
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from mazetrace.maze.direction import Cell
from mazetrace.system.arrays import Bools, Window

Value = TypeVar("Value", bound=np.generic)

LEAST_SIDE = 3  # A narrower grid is all edge.
_WALLED = 0.85  # With this share of wall, the edge is an outer wall however many gaps it has.
_WALLED_BUT_FOR_THE_ENDS, _ENDS = 0.7, 2
_MOST_IN_GAPS = 0.35  # Where more of the edge is floor, its gaps are no doors.


def ring_of(grid: NDArray[Value]) -> NDArray[Value]:
    """The cells round the edge, clockwise from the top left."""
    if min(grid.shape) == 1:
        return grid.ravel()
    return np.concatenate([grid[0, :-1], grid[:-1, -1], grid[-1, :0:-1], grid[:0:-1, 0]])


def sides_of(grid: Bools) -> tuple[Bools, ...]:
    """The top and bottom rows of a grid, and its left and right columns."""
    return grid[0], grid[-1], grid[:, 0], grid[:, -1]


def count_gaps(solid: Bools) -> int:
    ring = ring_of(solid)
    return int(np.count_nonzero(ring[:-1] > ring[1:]) + (ring[-1] > ring[0]))


def is_enclosed(solid: Bools) -> bool:
    """Whether there is an outer wall, with room inside it and few gaps in it."""
    if min(solid.shape) < LEAST_SIDE:
        return False
    ring = ring_of(solid)
    share = np.count_nonzero(ring) / len(ring)
    return bool(
        share >= _WALLED or (share >= _WALLED_BUT_FOR_THE_ENDS and count_gaps(solid) <= _ENDS)
    )


def border_gaps(floor: Bools) -> list[list[Cell]]:
    """The runs of floor round the edge of a grid, if the edge is mostly wall."""
    rows, cols = floor.shape
    if min(rows, cols) < LEAST_SIDE:
        return []
    top, right = np.arange(cols - 1), np.arange(rows - 1) * cols + cols - 1
    ring = np.concatenate([top, right, floor.size - 1 - top, floor.size - 1 - right])
    is_open = floor.ravel()[ring]
    if is_open.mean() > _MOST_IN_GAPS:
        return []
    start = int(is_open.argmin())  # Starting at a wall, no gap wraps round the end.
    cells = [divmod(index, cols) for index in [*ring[start:].tolist(), *ring[:start].tolist()]]
    return sorted(sorted(run) for is_gap, run in groupby(cells, floor.item) if is_gap)


def gaps_within(floor: Bools, box: Window) -> list[list[Cell]]:
    """The gaps in an outer wall that runs round this box, as cells of the whole grid."""
    top, left = box[0].start, box[1].start
    return [[(row + top, col + left) for row, col in gap] for gap in border_gaps(floor[box])]


def box_round(drawn: Bools) -> Window:
    """The smallest rectangle that holds everything drawn. There must be something."""
    rows, cols = np.flatnonzero(drawn.any(axis=1)), np.flatnonzero(drawn.any(axis=0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(cols[0]), int(cols[-1]) + 1)


def first_and_last(mask: Bools) -> tuple[Cell, Cell]:
    """Return the first and the last cell that are set, in reading order."""
    flat, cols = mask.ravel(), mask.shape[1]
    return divmod(int(flat.argmax()), cols), divmod(flat.size - 1 - int(flat[::-1].argmax()), cols)
