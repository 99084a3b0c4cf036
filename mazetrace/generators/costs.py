"""Giving a maze ground that costs more to enter."""

import numpy as np

from mazetrace.generators.loops import open_share
from mazetrace.maze.maze import MAX_COST, Maze
from mazetrace.system.arrays import U64
from mazetrace.system.splitmix import draw_words

_PATCH = 3


def with_costly_patches(maze: Maze, share: float, random: U64) -> Maze:
    """Make a share of the ground dear, in patches, since a way round a patch is easy to see."""
    shape = -(-maze.rows // _PATCH), -(-maze.cols // _PATCH)
    is_costly = np.zeros(shape, bool)
    open_share(is_costly.ravel(), share, random)
    patches = np.ones(shape, np.uint8)
    patches[is_costly] = 2 + draw_words(random, int(is_costly.sum())) % np.uint64(MAX_COST - 1)
    costs = patches.repeat(_PATCH, 0).repeat(_PATCH, 1)[: maze.rows, : maze.cols]
    for end in (maze.entrance, *maze.exits):
        costs[end] = 1
    return Maze(maze.cells, maze.entrance, maze.exits, maze.style, costs)
