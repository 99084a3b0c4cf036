"""The kernels' working copy of a maze, and tables that stand in for their branches.

A cell's state holds, from its lowest bit up: its open directions, whether it was seen, whether it
is an exit, and the way by which it was reached. A kernel that needs a flag of its own gives up one
of the last two. The grid has a margin on either side, so that any neighbour can be read.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazetrace.maze.direction import ALL_DIRECTIONS, Direction
from mazetrace.maze.maze import Maze
from mazetrace.system.arrays import I64, U8, U32
from mazetrace.system.jit import Kernel, helper, prefetch, unsigned

Ways = tuple[tuple[int, int], ...]

# An entry of a table of visits has the neighbour's new state, and from this bit up, what was added.
ADDED = 16

# A front of WIDE cells outgrows the processor's cache, so each is fetched AHEAD of its turn.
WIDE, AHEAD = 1_024, 16

# A way is a direction's place in ALL_DIRECTIONS. For each, this is the bit of the way back.
BACK = tuple(
    next(to.bit for to in ALL_DIRECTIONS if (to.d_row, to.d_col) == (-way.d_row, -way.d_col))
    for way in ALL_DIRECTIONS
)


@helper
def flags(ways: tuple[object, ...]) -> tuple[int, int, int]:
    """The bit for seen, the bit for an exit, and the lowest bit of the way by which it came."""
    return 1 << len(ways), 2 << len(ways), 4 << len(ways)


def unset_grid(maze: Maze, diagonals: bool) -> NDArray[Any]:
    margin = maze.cols + 1
    grid: NDArray[Any] = np.empty(maze.size + 2 * margin, np.uint16 if diagonals else np.uint8)
    grid[:margin] = grid[-margin:] = 0
    return grid


def grid_of(maze: Maze, diagonals: bool) -> NDArray[Any]:
    grid, margin = unset_grid(maze, diagonals), maze.cols + 1
    grid[margin:-margin] = maze.moves(diagonals).ravel()
    return grid


def visits_by(way: int, ways: int, unless: int, sets: int, added: int) -> U32:
    """For each state of the neighbour that lies this way, what comes of visiting it.

    It is added if it opens toward the visitor and lacks the flag `unless`.
    """
    came_by = 4 << ways
    states = np.arange(came_by * ways, dtype=np.uint32)
    is_added = (states & BACK[way] != 0) & (states & unless == 0)
    changed = states % came_by | sets | way * came_by | added << ADDED
    return np.where(is_added, changed, states)


@lru_cache
def first_visits(ways: int) -> U32:
    """The visits of a search in which the first path to reach a cell keeps it."""
    seen = 1 << ways
    return np.concatenate([visits_by(way, ways, seen, seen, 1 << way) for way in range(ways)])


@helper
def visit_neighbours(grid: U8, at: int, offsets: tuple[int, ...], visits: U32, table: int) -> int:
    """Visit each neighbour by table. `offsets` go by way, since a mask has no order."""
    ways, outcome = len(offsets), 0
    states = flags(offsets)[2] * ways
    for way in range(ways):
        there = unsigned(at + offsets[way])
        visit = visits[unsigned((table * ways + way) * states + grid[there])]
        grid[there] = visit
        outcome |= visit
    return outcome


@helper
def fetch_around(grid: U8, cell: int, cols: int) -> None:
    for row in range(3):
        prefetch(grid, cell + row * cols + 1)


@lru_cache(maxsize=8)
def jumps_for(ways: Ways) -> I64:
    """Rows of 256, by mask: the count of its directions, the first one's offset, and so on."""
    jumps = np.zeros((9, 256), np.int64)
    for mask in range(1 << len(ways)):
        offsets = [offset for offset, bit in ways if mask & bit]
        jumps[: 1 + len(offsets), mask] = len(offsets), *offsets
    return jumps.ravel()


def entry_for(row: int, col: int, cols: int) -> int:
    """A cell with its column above it, which spares a division. A direction adds its stride."""
    return (col << 32) + row * cols + col


@lru_cache(maxsize=8)
def ways_tables(directions: tuple[Direction, ...], cols: int) -> tuple[I64, I64]:
    """For each mask, its ways in the order of adding, four bits each and counted from 1. And for
    each way, its stride, its rows, its columns and the bit of the way back.
    """
    ways = [ALL_DIRECTIONS.index(each) for each in directions]
    in_order = [
        sum(way + 1 << 4 * turn for turn, way in enumerate(w for w in ways if mask >> w & 1))
        for mask in range(1 << len(ways))
    ]
    moves = [
        (entry_for(to.d_row, to.d_col, cols), to.d_row, to.d_col, back)
        for to, back in zip(ALL_DIRECTIONS, BACK, strict=True)
    ]
    return np.array(in_order, np.int64), np.array(moves, np.int64).ravel()


@Kernel
def follow_back(grid: U8, cols: int, offsets: I64, came_by_bit: int, root: int, path: U32) -> int:
    """`path` ends with its tip. Fill it back to the root, and return where it starts."""
    start = len(path) - 1
    cell = path[start] + 0
    while cell != root:
        cell -= offsets[unsigned(grid[unsigned(cell + cols + 1)] >> came_by_bit)]
        start -= 1
        path[unsigned(start)] = cell
    return start


@helper
def copy_items(source: U8 | I64, first: int, end: int, target: U8 | I64, place: int) -> int:
    """Copy items, and return where they end. `target` may be `source` if they move backward."""
    for item in range(end - first):
        target[unsigned(place + item)] = source[unsigned(first + item)]
    return place + end - first
