"""Giving a maze a path, by taking few of its walls away."""

import numpy as np

from mazetrace.maze.cells import passage_cells, walls_of
from mazetrace.maze.maze import MAX_COST, Maze
from mazetrace.search.recorded_search import Search
from mazetrace.specs.search import SearchSpec
from mazetrace.system.arrays import Bools
from mazetrace.system.progress import Progress


def with_a_path(maze: Maze, progress: Progress) -> Maze:
    """Open a path if the maze has none. Its entrance must be top left, its exit bottom right."""
    if Search(maze, SearchSpec("stack")).finish(progress).solved:
        return maze
    if maze.style == "blocks":
        solid = _cleared(maze.solid, np.zeros_like(maze.solid), progress)
        return Maze.from_blocks(solid, maze.entrance, maze.exits)
    # Each thin wall becomes a cell between its two rooms.
    walls, posts = np.zeros((2, 2 * maze.rows - 1, 2 * maze.cols - 1), bool)
    upright, level = walls_of(maze.cells)
    walls[::2, 1::2], walls[1::2, ::2], posts[1::2, 1::2] = upright[:, 1:-1], level[1:-1], True
    walls = _cleared(walls, posts, progress)
    cells = passage_cells(~walls[::2, 1::2], ~walls[1::2, ::2])
    return Maze(cells, maze.entrance, maze.exits, "walls")


def _cleared(walls: Bools, fixed: Bools, progress: Progress) -> Bools:
    """Remove the walls on the cheapest way between the corners, taking a wall as dear ground."""
    last, costs = np.subtract(walls.shape, 1), np.where(walls, np.uint8(MAX_COST), np.uint8(1))
    ground = Maze.from_blocks(fixed, (0, 0), [last], costs)
    walls.ravel()[Search(ground, SearchSpec("astar")).finish(progress).path_indices] = False
    return walls
