"""Coarser and coarser summaries of a maze, for pictures with less than a pixel a cell.

At level n, one entry stands for a square of 2**n cells a side. Skipping cells would be simpler,
but an even stride can land on nothing but walls.
"""

from functools import lru_cache

import numpy as np

from shared.arrays import I64, U8, U32
from shared.direction import EAST, SOUTH
from shared.kernels import Kernel, unsigned
from shared.maze import SOLID, Maze
from shared.moments import COUNTDOWN_TOP, Moments

# A wall shade runs from 0, all floor, to this, all wall.
FULL_SHADE = 16

_SMALLEST_SIDE = 64


def level_shapes(maze: Maze) -> list[tuple[int, int]]:
    """The shape of each level, from 0, the maze itself."""
    shapes = [(maze.rows, maze.cols)]
    while max(shapes[-1]) > _SMALLEST_SIDE:
        rows, cols = shapes[-1]
        shapes.append(((rows + 1) // 2, (cols + 1) // 2))
    return shapes


@lru_cache(maxsize=1)
def wall_shades(maze: Maze) -> list[U8]:
    """How much of each square is wall, at each level."""
    if maze.style == "blocks":
        finest = (maze.cells == SOLID).view(np.uint8) * np.uint8(FULL_SHADE)
    else:
        closed = np.bitwise_count(~maze.cells & np.uint8(EAST.bit | SOUTH.bit))
        finest = closed * np.uint8(FULL_SHADE // 3)
    if maze.costs is not None:  # Costly ground shows as somewhat like wall.
        finest = np.maximum(finest, maze.costs - np.uint8(1) + (maze.costs > 1) * np.uint8(3))
    levels: list[U8] = [finest]
    for rows, cols in level_shapes(maze)[1:]:
        finer = levels[-1]
        padding = (0, 2 * rows - finer.shape[0]), (0, 2 * cols - finer.shape[1])
        finer = np.pad(finer, padding, mode="edge")
        pairs = finer[0::2] + finer[1::2]
        levels.append((pairs[:, 0::2] + pairs[:, 1::2] + np.uint8(2)) >> np.uint8(2))
    return levels


class RetrievedPyramid:
    """When the search first came to each square, at each level from 1."""

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        shapes = level_shapes(maze)[1:]
        self._starts = np.cumsum([0, *(rows * cols for rows, cols in shapes)], dtype=np.int64)
        self._widths = np.array([cols for _, cols in shapes], np.int64)
        self._store = np.zeros(self._starts[-1], np.uint32)
        self._levels = [
            Moments(self._store[start : start + rows * cols].reshape(rows, cols))
            for start, (rows, cols) in zip(self._starts, shapes, strict=False)
        ]

    def __getitem__(self, level: int) -> Moments:
        return self._levels[level - 1]

    def record(self, cells: U32, first_step: int) -> None:
        mark = _mark_squares.for_size(self._maze.size)
        firsts = np.arange(len(cells), dtype=np.uint32)
        mark(cells, first_step, self._maze.cols, self._starts, self._widths, self._store, firsts)


@Kernel
def _mark_squares(
    cells: U32, first_step: int, cols: int, starts: I64, widths: I64, store: U32, firsts: U32
) -> None:
    """Only a step that is first in its square can be first in a coarser one. `firsts` has those."""
    count = len(firsts)
    for level in range(len(widths)):
        start, width, kept = starts[level], widths[level], 0
        for place in range(count):
            number = firsts[unsigned(place)]
            row = cells[number] // cols
            col = cells[number] - row * cols
            square = unsigned(start + (row >> level + 1) * width + (col >> level + 1))
            before = store[square]
            store[square] = max(before, COUNTDOWN_TOP - first_step - number)
            firsts[unsigned(kept)] = number
            kept += before == 0
        count = kept
