"""`distances`: the least cost of reaching every cell."""

import numpy as np

from shared.errors import BadInput
from shared.least_costs.grid import grid_of
from shared.least_costs.grid_search import costs_from
from shared.maze import Maze
from shared.specs.python_arguments import maze_with_ends
from shared.system.arrays import F64
from shared.system.exact_values import CellLike, cell_of, truth
from solver_service.search.searcher import check_diagonals


def distances(maze: Maze, source: CellLike | None = None, diagonals: bool = False) -> F64:
    """The least cost from `source`, or the entrance, to each cell, or inf if there is no way."""
    maze = maze_with_ends(maze, None, None)
    cell = maze.entrance if source is None else cell_of(source, "source")
    if not maze.contains(cell) or maze.is_solid(cell):
        raise BadInput(f"source, {cell[0]},{cell[1]}, is not on the maze's floor")
    if truth(diagonals, "diagonals"):
        check_diagonals(maze)
    costs = costs_from(grid_of(maze, bool(diagonals)), np.array([maze.index_of(cell)]))
    return costs.reshape(maze.rows, maze.cols)
