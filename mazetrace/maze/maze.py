"""The maze: one immutable, validated value for both blocks and thin walls."""

import struct
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mazetrace.errors import BadInput
from mazetrace.limits import MAX_EXITS, check_size
from mazetrace.maze.cells import SOLID, block_cells, passage_cells, passages, wall_pattern
from mazetrace.maze.characters import as_text
from mazetrace.maze.direction import (
    ALL_DIRECTIONS,
    DIAGONALS,
    DIRECTIONS,
    Cell,
    Direction,
    direction_named,
)
from mazetrace.maze.exact_values import (
    CellLike,
    CellsLike,
    cell_of,
    cells_of,
    check_type,
    grid_of,
    truths,
    whole_numbers,
)
from mazetrace.maze.heuristics import MANHATTAN, OCTILE, NearestExit
from mazetrace.maze.world import World
from mazetrace.system.arrays import I64, U8, Bools
from mazetrace.wording import named, quoted

Style = Literal["blocks", "walls"]
STYLES: tuple[Style, ...] = ("blocks", "walls")

MAX_COST = 9

# The header holds the magic, style, whether there are costs, rows, cols, entrance and exit count.
_HEADER = struct.Struct("<4sB?xxIIII")
_MAGIC = b"MAZ1"


class Maze(World):
    """A grid of cells with an entrance and one or more exits.

    Openings are symmetric, and never leave the grid or enter a solid cell. Compiled code relies
    on that for memory safety, so every new grid goes through the constructor.
    """

    def __init__(
        self,
        cells: U8,
        entrance: CellLike,
        exits: CellsLike,
        style: Style,
        costs: ArrayLike | None = None,
    ) -> None:
        self._cells: U8 = whole_numbers(grid_of(cells, "cells"), 0, SOLID, "a cell's bits")
        check_type(style, str, "style", "blocks or walls")
        self._style = style
        self._rows: int = self._cells.shape[0]
        self._cols: int = self._cells.shape[1]
        self._check_cells()
        self._set_ends(entrance, cells_of(exits, "exits"))
        grids = [self._cells, *self._checked_costs(costs)]

        # The grids become views of one bytes object, which nobody can change.
        self._data = self._encoded(grids)
        stored = np.frombuffer(self._data, np.uint8)[-len(grids) * self.size :]
        self._cells, *rest = stored.reshape(-1, self.rows, self.cols)
        self._costs: U8 | None = rest[0] if rest else None

    @classmethod
    def from_blocks(
        cls, solid: ArrayLike, entrance: CellLike, exits: CellsLike, costs: ArrayLike | None = None
    ) -> "Maze":
        """A maze whose walls are whole cells: those where `solid` is true."""
        return cls(block_cells(truths(solid, "solid")), entrance, exits, "blocks", costs)

    @property
    def cells(self) -> U8:
        return self._cells

    @property
    def solid(self) -> Bools:
        """A new array that is true at each wall of a maze of blocks."""
        if self.style != "blocks":
            raise BadInput("thin walls lie between cells, so none is solid; use maze.as_blocks()")
        return self.wall_cells

    @property
    def wall_cells(self) -> Bools:
        """A new array that is true where a whole cell is wall. Thin walls are not in it."""
        is_wall: Bools = self._cells == SOLID
        return is_wall

    def as_blocks(self) -> "Maze":
        """The maze with each thin wall as a cell. The room (r, c) becomes (2r + 1, 2c + 1).

        A room keeps its cost, and the gap between two rooms costs 1.
        """
        if self.style == "blocks":
            return self
        solid = wall_pattern(self._cells)
        costs = np.ones(solid.shape, np.uint8)
        if self._costs is not None:
            costs[1::2, 1::2] = self._costs
        entrance, *exits = ((2 * row + 1, 2 * col + 1) for row, col in (self.entrance, *self.exits))
        return Maze.from_blocks(solid, entrance, exits, costs)

    @property
    def style(self) -> Style:
        return self._style

    @property
    def has_costs(self) -> bool:
        return self._costs is not None

    @property
    def costs(self) -> U8 | None:
        """What each cell costs to enter, or None where every cell costs 1."""
        return self._costs

    @property
    def rows(self) -> int:
        return self._rows

    @property
    def cols(self) -> int:
        return self._cols

    @property
    def size(self) -> int:
        return self._cells.size

    def name_of(self, cell: Cell) -> str:
        return named(cell)

    def as_given(self, indices: Iterable[int]) -> list[Cell]:
        cols = self.cols
        return [divmod(index, cols) for index in indices]

    def is_solid(self, cell: Cell) -> bool:
        return bool(self._cells.item(cell[0], cell[1]) & SOLID)

    # A graph has the next six too, so that one function can search both.

    @property
    def start(self) -> Cell:
        return self.entrance

    @property
    def goals(self) -> list[Cell]:
        return list(self.exits)

    def is_goal(self, cell: CellLike) -> bool:
        return self.is_exit(cell_of(cell, "a cell"))

    def neighbours(self, cell: CellLike) -> list[Cell]:
        """The cells one move away, in the order N, E, S, W."""
        return self._neighbours_of(self.checked_cell(cell))

    neighbors = neighbours

    def cost(self, source: CellLike, target: CellLike) -> int:
        """The cost of the move from a cell to its neighbour."""
        source, target = self.checked_cell(source), self.checked_cell(target)
        if target not in self._neighbours_of(source):
            raise BadInput(f"no move leads from {named(source)} to {named(target)}")
        return self.cost_of(target)

    def estimate(self, cell: CellLike) -> float:
        """The Manhattan distance to the nearest exit, which is never above the true cost."""
        return self.distance_to_exit(self.checked_cell(cell))

    def checked_cell(self, given: CellLike) -> Cell:
        cell = cell_of(given, "a cell")
        if not self.contains(cell):
            raise BadInput(f"{named(cell)} is off the {self.rows}x{self.cols} maze")
        return cell

    def is_open(self, cell: Cell, direction: Direction | str) -> bool:
        """Whether one can move out of `cell` in a direction, such as `EAST`, "E" or "east"."""
        if not isinstance(direction, Direction):
            direction = direction_named(direction)
        row, col, bit = cell[0], cell[1], direction.bit
        if not (0 <= row < self._rows and 0 <= col < self._cols):
            return False
        moves = self._cells if bit < SOLID else self._eight_way_moves
        return (moves.item(row, col) & bit) != 0

    def moves(self, diagonals: bool) -> U8:
        """For each floor cell, the bits of the directions in which one can move out of it."""
        return self._eight_way_moves if diagonals else self._cells

    def cost_of(self, cell: Cell) -> int:
        return 1 if self._costs is None else self._costs.item(cell[0], cell[1])

    def distance_to_exit(self, cell: Cell, diagonals: bool = False) -> float:
        """How far the nearest exit would be without walls: the Manhattan or the octile distance."""
        return self.nearest_exit(OCTILE if diagonals else MANHATTAN)(cell)

    def nearest_exit(self, heuristic: int) -> NearestExit:
        if heuristic not in self._nearest:
            exits = np.column_stack(np.divmod(self.exit_indices, self.cols))
            self._nearest[heuristic] = NearestExit((self.rows, self.cols), exits, heuristic)
        return self._nearest[heuristic]

    def with_ends(self, entrance: CellLike | None = None, exits: CellsLike = ()) -> "Maze":
        """The same walls with another entrance, other exits, or both."""
        new_exits = cells_of(exits, "exits")
        if entrance is None and not new_exits:
            return self
        moved = object.__new__(Maze)  # Its walls are checked already, and can be shared.
        moved._cells, moved._style, moved._costs = self._cells, self._style, self._costs
        moved._rows, moved._cols = self._rows, self._cols
        moved._set_ends(self.entrance if entrance is None else entrance, new_exits or self.exits)
        if "_eight_way_moves" in vars(self):
            moved._eight_way_moves = self._eight_way_moves
        return moved

    @cached_property
    def offsets(self) -> I64:
        """What a move in each direction adds to a cell's index."""
        return np.array([way.d_row * self.cols + way.d_col for way in ALL_DIRECTIONS], np.int64)

    def to_bytes(self) -> bytes:
        return self._data

    @classmethod
    def from_bytes(cls, data: bytes | bytearray) -> "Maze":
        check_type(data, bytes | bytearray | memoryview, "data", "bytes")
        if len(data) < _HEADER.size or data[:4] != _MAGIC:
            raise BadInput("the data is not a maze")
        _, style, has_costs, rows, cols, entrance, exit_count = _HEADER.unpack_from(data)
        check_size(rows, cols)
        grids_start = _HEADER.size + 4 * exit_count
        length = grids_start + rows * cols * (1 + has_costs)
        if style >= len(STYLES) or exit_count > MAX_EXITS or len(data) != length:
            raise BadInput("the maze's data does not match its header")
        indices = np.frombuffer(data, "<u4", exit_count, _HEADER.size).tolist()
        exits = [divmod(index, cols) for index in indices]
        grids = np.frombuffer(data, np.uint8, offset=grids_start).reshape(-1, rows, cols)
        costs = grids[1] if has_costs else None
        return cls(grids[0], divmod(entrance, cols), exits, STYLES[style], costs)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy is checked and frozen, like any other maze."""
        return Maze.from_bytes, (self._data,)

    def __repr__(self) -> str:
        return f"<Maze {self.rows}x{self.cols} {self.style} {self.id[:8]}>"

    def __str__(self) -> str:
        return as_text(self).decode().rstrip("\n")

    def _neighbours_of(self, cell: Cell) -> list[Cell]:
        bits = self._cells.item(cell)
        return [way.step_from(cell) for way in DIRECTIONS if bits & way.bit]

    @cached_property
    def _eight_way_moves(self) -> U8:
        """A diagonal cuts no corner: it needs all four cells of its square to be floor."""
        east, south = passages(self._cells)
        is_clear = (east[:-1] & east[1:] & south[:, :-1]).view(np.uint8)
        moves = self._cells & np.uint8(SOLID - 1)
        for way in DIAGONALS:
            rows, cols = (slice(-1) if d > 0 else slice(1, None) for d in (way.d_row, way.d_col))
            moves[rows, cols] |= is_clear * np.uint8(way.bit)
        moves.flags.writeable = False
        return moves

    @cached_property
    def _data(self) -> bytes:
        return self._encoded([self._cells] if self._costs is None else [self._cells, self._costs])

    def _encoded(self, grids: list[U8]) -> bytes:
        style, entrance = STYLES.index(self.style), self.index_of(self.entrance)
        exits, has_costs = self.exit_indices.astype("<u4"), len(grids) > 1
        fixed = _HEADER.pack(_MAGIC, style, has_costs, self.rows, self.cols, entrance, len(exits))
        return b"".join([fixed, exits.tobytes(), *(grid.data for grid in grids)])

    def _check_cells(self) -> None:
        cells = self._cells
        check_size(self.rows, self.cols)
        if self.style == "blocks":
            expected = block_cells(cells == SOLID)
        elif self.style == "walls":
            expected = passage_cells(*passages(cells))
        else:
            raise BadInput(f"the style must be blocks or walls, not {quoted(self.style)}")
        if not np.array_equal(cells, expected):
            row, col = np.argwhere(cells != expected)[0]
            raise BadInput(f"the openings of cell {row},{col} do not match its neighbours")

    def _set_ends(self, entrance: CellLike, exits: Iterable[CellLike]) -> None:
        self._entrance = cell_of(entrance, "the entrance")
        self._exits = tuple(sorted({cell_of(cell, "each exit") for cell in exits}))
        self._nearest: dict[int, NearestExit] = {}
        if not 1 <= len(self.exits) <= MAX_EXITS:
            raise BadInput(f"a maze needs 1 to {MAX_EXITS:,} exits, not {len(self.exits):,}")
        for name, cell in [("entrance", self.entrance), *(("exit", cell) for cell in self.exits)]:
            if not self.contains(cell):
                raise BadInput(
                    f"the {name} {cell[0]},{cell[1]} is off the {self.rows}x{self.cols} grid "
                    "(rows and columns count from 0)"
                )
            if self.is_solid(cell):
                raise BadInput(f"the {name} {cell[0]},{cell[1]} is in a wall")

    def _checked_costs(self, costs: ArrayLike | None) -> list[U8]:
        """The grid of costs, unless every cell costs 1."""
        if costs is None:
            return []
        costs = grid_of(costs, "costs")
        if costs.shape != self._cells.shape:
            raise BadInput("a maze needs one cost for each cell")
        # A wall has no cost, and must not make equal mazes differ.
        costs = whole_numbers(np.where(self._cells == SOLID, 1, costs), 1, MAX_COST, "a cost")
        return [costs] if costs.max() > 1 else []


def as_maze(world: World) -> Maze:
    """The world, for work that needs a grid."""
    if not isinstance(world, Maze):
        raise BadInput("this needs a maze, and cannot be done with a graph")
    return world


def check_diagonals(world: World) -> None:
    if world.style != "blocks":
        what = "this one has thin walls" if world.style == "walls" else "a graph has only its edges"
        raise BadInput(f"diagonals need a maze of blocks, and {what}")
