"""Estimates of the distance to the nearest exit, as if there were no walls."""

from itertools import pairwise
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from mazetrace.maze.direction import DIAGONAL_LENGTH, HEURISTICS, Cell, Gap, distance, manhattan
from mazetrace.system.arrays import F64, I64
from mazetrace.system.jit import helper

MANHATTAN, EUCLIDEAN, OCTILE, CHEBYSHEV, ZERO = range(len(HEURISTICS))

# For the heuristics that add up move by move, the length of a diagonal one.
DIAGONAL_IN = {MANHATTAN: 2, OCTILE: DIAGONAL_LENGTH, CHEBYSHEV: 1}

_FEW_EXITS = 4


def heuristic_for(name: str, diagonals: bool) -> int:
    """The number of a named heuristic. The default is the shortest way over open ground."""
    return HEURISTICS.index(name) if name else OCTILE if diagonals else MANHATTAN


@helper
def estimate(heuristic: int, d_row: Gap, d_col: Gap) -> Gap:
    """The estimated distance over a gap. Everything asks here, so that all searches tie alike."""
    if (heuristic == MANHATTAN) | (heuristic == OCTILE):
        return distance(d_row, d_col, heuristic == OCTILE)
    if heuristic == EUCLIDEAN:
        return np.sqrt(d_row * d_row + d_col * d_col)
    if heuristic == CHEBYSHEV:
        return (manhattan(d_row, d_col) + abs(abs(d_row) - abs(d_col))) // 2  # max(), for arrays.
    return 0 * d_row


class NearestExit:
    """Estimates a cell's distance to the nearest exit. With many exits, it may make a table."""

    def __init__(self, shape: tuple[int, int], exits: I64, heuristic: int) -> None:
        self._shape = shape
        self._exits = exits
        self._few = exits.tolist() if len(exits) <= _FEW_EXITS else []
        self._heuristic = heuristic
        self._asked = 0
        self._table: NDArray[Any] | None = None

    def __call__(self, cell: Cell) -> float:
        row, col = int(cell[0]), int(cell[1])
        if self._few:
            nearest = min([estimate(self._heuristic, row - r, col - c) for r, c in self._few])
        elif self._has_table_after(1) and 0 <= row < self._shape[0] and 0 <= col < self._shape[1]:
            assert self._table is not None
            nearest = self._table.item(row, col)
        else:
            gaps = row - self._exits[:, 0], col - self._exits[:, 1]
            nearest = estimate(self._heuristic, *gaps).min().item()
        return cast(float, nearest)

    def of_cells(self, rows: I64, cols: I64) -> F64:
        if not self._few and self._has_table_after(len(rows)):
            assert self._table is not None
            return np.asarray(self._table[rows, cols], float)
        nearest = np.full(len(rows), np.inf)
        for row, col in self._exits.tolist():
            np.minimum(nearest, estimate(self._heuristic, rows - row, cols - col), out=nearest)
        return nearest

    def _has_table_after(self, questions: int) -> bool:
        if self._table is None and self._heuristic in DIAGONAL_IN:
            self._asked += questions * (len(self._exits) + 2_000)  # Starting numpy counts too.
            if self._asked > self._shape[0] * self._shape[1]:
                self._table = table_of_estimates(self._shape, self._exits, self._heuristic)
        return self._table is not None


def table_of_estimates(shape: tuple[int, int], exits: I64, heuristic: int) -> NDArray[Any]:
    """Every cell's estimate, spread along each exit's row and then down and up row by row."""
    rows, cols = shape
    if rows > 16 * cols:  # Each row costs a few calls, however short it is.
        return np.ascontiguousarray(table_of_estimates((cols, rows), exits[:, ::-1], heuristic).T)
    far, diagonal = rows + cols, DIAGONAL_IN[heuristic]
    kind = float if heuristic == OCTILE else np.int16 if far < 2**14 else np.int32
    table: NDArray[Any] = np.full(shape, far, kind)
    table[exits[:, 0], exits[:, 1]] = 0
    _spread_along_rows(table, exits)
    top, bottom = exits[:, 0].min(), exits[:, 0].max()
    for part in (table[top:], table[bottom::-1]):
        for last, row in pairwise(part):
            np.minimum(row, last + 1, out=row)
            if heuristic != MANHATTAN:
                np.minimum(row[1:], last[:-1] + diagonal, out=row[1:])
                np.minimum(row[:-1], last[1:] + diagonal, out=row[:-1])
    return table


def _spread_along_rows(table: NDArray[Any], exits: I64) -> None:
    rows, left, right = np.unique(exits[:, 0]), exits[:, 1].min(), exits[:, 1].max() + 1
    places = np.arange(table.shape[1], dtype=table.dtype)
    between, along = table[rows, left:right], places[: right - left]
    for part in (between, between[:, ::-1]):
        part[:] = np.minimum.accumulate(part - along, axis=1) + along
    table[rows, left:right] = between
    table[rows, :left] = between[:, :1] + places[left:0:-1]
    table[rows, right:] = between[:, -1:] + places[1 : table.shape[1] - right + 1]


# direction.py must load without numpy, so these two cannot carry the decorator there.
helper(manhattan)
helper(distance)
