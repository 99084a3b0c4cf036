"""The map that a router is given: checked, flattened, and with its cells named by index."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mazetrace.errors import BadInput
from mazetrace.maze.cells import SOLID, block_cells
from mazetrace.maze.exact_values import CellLike, cell_of, cell_rows, prices_of
from mazetrace.maze.maze import Maze, check_diagonals
from mazetrace.routing.free_ground import FreeGround
from mazetrace.routing.least_costs.cost_map import Grid, grid_with, prices_in, unless_even
from mazetrace.system.arrays import F64, I64, U8

_ALL_OPEN = np.array(SOLID - 1, np.uint8)  # One more than this is a wall.


class Terrain:
    """A `Maze`, or a 2-D array of what each cell costs to enter, with inf for a wall.

    Its other forms are made when they are first needed, as each takes longer than a short route.
    """

    def __init__(self, given: Maze | ArrayLike, diagonals: bool) -> None:
        self.diagonals, self._given_maze = diagonals, given if isinstance(given, Maze) else None
        if isinstance(given, Maze):
            if diagonals:
                check_diagonals(given)
            self.is_wall, self.has_thin_walls = given.wall_cells, given.style == "walls"
            self.prices, self.least_price = prices_in(given)
        else:
            prices, self.least_price, self.is_wall = prices_of(given, "a map's costs")
            if self.least_price == 0 and not np.ma.isMaskedArray(given):
                _refuse_walls_as_numbers(prices)
            self.prices = unless_even(prices, self.least_price, self.is_wall)
            self.has_thin_walls = False
        self.rows: int = self.is_wall.shape[0]
        self.cols: int = self.is_wall.shape[1]

    @cached_property
    def floor(self) -> int:
        """How many cells are not wall."""
        return self.is_wall.size - int(np.count_nonzero(self.is_wall))

    @cached_property
    def grid(self) -> Grid:
        needs_a_maze = self.diagonals or self._given_maze is not None
        moves = self.maze.moves(self.diagonals) if needs_a_maze else block_cells(self.is_wall)
        return grid_with(moves, self.diagonals, self.prices, self.least_price)

    @cached_property
    def maze(self) -> Maze:
        if self._given_maze is not None:
            return self._given_maze
        floor = divmod(int(self.is_wall.argmin()), self.cols)
        # A maze needs a floor cell for its ends, which no route uses.
        walls = np.zeros_like(self.is_wall) if self.is_wall[floor] else self.is_wall
        return Maze.from_blocks(walls, floor, [floor])

    def without_detours(self, path: I64) -> I64:
        """A cheapest path with its wandering cut out. It can wander only where cells cost 0."""
        return path if self.least_price else self._free_ground.straightened(path)

    @cached_property
    def _free_ground(self) -> FreeGround:
        return FreeGround(self.grid)

    def rough_cells(self) -> U8:
        """Flat cells like a maze's, but whose openings may lead into a wall or off the map."""
        if self._given_maze is not None:
            return self._given_maze.cells.ravel()
        return self.is_wall.ravel().view(np.uint8) + _ALL_OPEN

    def index_of(self, value: CellLike, name: str) -> int:
        row, col = cell_of(value, name)
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            raise self._off_the_map(name, (row, col))
        return row * self.cols + col

    def indices_of(self, values: ArrayLike, name: str) -> I64:
        cells = cell_rows(values, name)
        rows, cols = cells.T.view(np.uint64)  # Read so, a negative number is a huge one.
        is_off = (rows >= self.rows) | (cols >= self.cols)
        if is_off.any():
            raise self._off_the_map(f"{name}[{is_off.argmax()}]", cells[is_off.argmax()])
        return cells[:, 0] * self.cols + cells[:, 1]

    def _off_the_map(self, name: str, cell: CellLike) -> BadInput:
        cause = f"{name}, {cell[0]},{cell[1]}, is off the {self.rows}x{self.cols} map"
        fits_swapped = 0 <= cell[1] < self.rows and 0 <= cell[0] < self.cols
        return BadInput(f"{cause}; a cell is (row, col), and not (x, y)" if fits_swapped else cause)


def _refuse_walls_as_numbers(prices: F64) -> None:
    """An array of 0 and one other number, such as 1 or 255, is most likely of floor and walls."""
    other = prices.max()
    if other < np.inf and ((prices == 0) | (prices == other)).all():
        held = f"0 and {other:g}" if other else "0"
        raise BadInput(
            f"a map holds costs, with inf for a wall, and this one has only {held}. "
            "If 0 is floor, pass np.where(grid, np.inf, 1). "
            "If 0 is wall, pass np.where(grid, 1, np.inf). "
            "If these really are costs, pass np.ma.array(grid), whose mask says that none is a wall"
        )
