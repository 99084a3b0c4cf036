"""The distance to the nearest of many exits: for one cell, or as a table for them all."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazetrace.maze.heuristics import MANHATTAN, estimate, table_of_estimates
from mazetrace.maze.maze import Maze
from mazetrace.system.arrays import I64
from mazetrace.system.jit import Kernel, helper, unsigned


class ExitsByRow(NamedTuple):
    rows: I64  # The rows that have an exit, in order.
    starts: I64  # Where each row's exits start in `cols`, and where the last one's end.
    cols: I64


def exits_by_row(maze: Maze) -> ExitsByRow:
    rows = maze.exit_indices // maze.cols
    starts = np.concatenate([[0], np.flatnonzero(rows[1:] != rows[:-1]) + 1, [len(rows)]])
    return ExitsByRow(rows[starts[:-1]], starts, maze.exit_indices - rows * maze.cols)


@helper
def distance_to_exit(row: int, col: int, exits: ExitsByRow, heuristic: int) -> float:
    """The estimate to the nearest exit. It is at least the gap in rows, so far rows are skipped."""
    if len(exits.cols) == 1:
        return float(estimate(heuristic, row - exits.rows[0], col - exits.cols[0]))
    nearest, below = np.inf, _first_from(exits.rows, 0, len(exits.rows), row)
    for place, onward in ((below, 1), (below - 1, -1)):
        while 0 <= place < len(exits.rows) and abs(row - exits.rows[unsigned(place)]) < nearest:
            first, end = exits.starts[unsigned(place)], exits.starts[unsigned(place + 1)]
            right = _first_from(exits.cols, first, end, col)
            for each in (max(right - 1, first), min(right, end - 1)):
                gaps = row - exits.rows[unsigned(place)], col - exits.cols[unsigned(each)]
                nearest = min(nearest, estimate(heuristic, gaps[0], gaps[1]))
            place += onward
    return nearest


@helper
def _first_from(values: I64, first: int, end: int, wanted: int) -> int:
    """The place of the first value that is not below `wanted`, by bisection."""
    while first < end:
        middle = (first + end) >> 1
        first, end = (middle + 1, end) if values[unsigned(middle)] < wanted else (first, middle)
    return first


@Kernel
def fill_manhattan_table(table: NDArray[Any], cols: int, exits: ExitsByRow) -> None:
    """Fill in each cell's distance to an exit, in two passes that compile to vector code."""
    rows, kind = len(table) // cols, table.dtype.type
    place = 0
    for row in range(exits.rows[0], rows):
        here, above = table[row * cols : (row + 1) * cols], table[(row - 1) * cols : row * cols]
        if place == 0:
            here[:] = rows + cols
        else:
            for col in range(cols):
                here[col] = above[col] + kind(1)
        if place < len(exits.rows) and exits.rows[place] == row:
            first, end, left = exits.starts[place], exits.starts[place + 1], 0
            for each in range(first, end):
                exit_col = exits.cols[each]
                right = cols if each == end - 1 else (exit_col + exits.cols[each + 1]) // 2 + 1
                nearest = here[left:right]
                for col in range(len(nearest)):
                    nearest[col] = min(nearest[col], kind(abs(kind(left + col - exit_col))))
                left = right
            place += 1
    for row in range(exits.rows[-1] - 1, -1, -1):
        here, below = table[row * cols : (row + 1) * cols], table[(row + 1) * cols :]
        is_unset = row < exits.rows[0]
        for col in range(cols):
            further = kind(below[col] + kind(1))
            here[col] = further if is_unset else min(here[col], further)


def table_for(maze: Maze, heuristic: int) -> NDArray[Any]:
    """Each cell's distance, with the margins of a kernel's grid."""
    margin = maze.cols + 1
    if heuristic != MANHATTAN:
        exits = np.column_stack(np.divmod(maze.exit_indices, maze.cols))
        return np.pad(table_of_estimates((maze.rows, maze.cols), exits, heuristic).ravel(), margin)
    table = np.empty(maze.size + 2 * margin, np.int16 if maze.rows + margin < 2**14 else np.int32)
    table[:margin] = table[-margin:] = 0
    fill_manhattan_table.compiled(table[margin:-margin], maze.cols, exits_by_row(maze))
    return table
