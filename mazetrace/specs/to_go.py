"""The distance still to go, as a search's options estimate it."""

from collections.abc import Callable

import numpy as np

from mazetrace.maze.direction import Cell
from mazetrace.maze.heuristics import heuristic_for
from mazetrace.maze.maze import Maze
from mazetrace.specs.search import SearchSpec
from mazetrace.system.arrays import F64, I64

ToGo = Callable[[Cell], float]


def to_go_in(maze: Maze, spec: SearchSpec) -> ToGo:
    nearest, weight = maze.nearest_exit(heuristic_for(spec.heuristic, spec.diagonals)), spec.weight
    return nearest if weight == 1 else lambda cell: weight * nearest(cell)


def to_go_from(maze: Maze, spec: SearchSpec, indices: I64) -> F64:
    nearest = maze.nearest_exit(heuristic_for(spec.heuristic, spec.diagonals))
    return spec.weight * nearest.of_cells(*np.divmod(indices.astype(np.int64), maze.cols))
