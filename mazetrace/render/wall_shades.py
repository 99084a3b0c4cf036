"""Downsampled copies of the walls, for drawing a maze that has more cells than pixels."""

from functools import lru_cache

import numpy as np

from mazetrace.maze.cells import SOLID
from mazetrace.maze.direction import EAST, SOUTH
from mazetrace.maze.maze import Maze
from mazetrace.system.arrays import U8
from mazetrace.trace.overview import level_shapes

# A wall shade runs from 0, all floor, to this, all wall.
FULL_SHADE = 16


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
