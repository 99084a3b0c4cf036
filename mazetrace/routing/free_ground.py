"""Crossing cells that cost nothing by the shortest way, where a search would wander as it liked."""

import numpy as np

from mazetrace.routing.finders import CellFinder
from mazetrace.routing.least_costs.cost_map import D_COLS, D_ROWS, NO_PRICES, Grid
from mazetrace.system.arrays import I64

_NEIGHBOURS = 2  # A stretch of so few cells is one move.


class FreeGround:
    """The free cells of a map whose least price is 0."""

    def __init__(self, grid: Grid) -> None:
        self._cols = grid.cols
        self._is_free = grid.prices == 0 if len(grid.prices) else np.ones(len(grid.moves), bool)
        moves = np.zeros_like(grid.moves)
        for way in range(grid.ways):
            leads_to_free = np.roll(self._is_free, -(D_ROWS[way] * grid.cols + D_COLS[way]))
            moves |= grid.moves & leads_to_free * np.uint8(1 << way)
        self._finder = CellFinder(Grid(grid.cols, grid.ways, moves, NO_PRICES, 1.0, 1.0))

    def straightened(self, path: I64) -> I64:
        """The path with each stretch of free cells made as short as it can be, at the same cost."""
        cells = path[:, 0] * self._cols + path[:, 1]
        edges = np.flatnonzero(np.diff(self._is_free[cells], prepend=False, append=False))
        parts, done = [], 0
        for first, stop in edges.reshape(-1, 2).tolist():
            if stop - first > _NEIGHBOURS:
                shortest, _ = self._finder.route(cells.item(first), cells.item(stop - 1))
                assert shortest is not None
                parts += [path[done:first], shortest]
                done = stop
        return np.concatenate([*parts, path[done:]])
