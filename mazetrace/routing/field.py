"""Fields: the least costs between some cells and all the others, and the routes that they give."""

from functools import cached_property

import numpy as np

from mazetrace.maze.direction import distance
from mazetrace.maze.exact_values import CellLike
from mazetrace.routing.least_costs.grid_search import costs_from, parents_from
from mazetrace.routing.least_costs.paths import UNKNOWN, costs_show_parents, paths_of
from mazetrace.routing.route import Route
from mazetrace.routing.terrain import Terrain
from mazetrace.system.arrays import F64, I32, I64


class RouteTree:
    """The cheapest routes from the nearest root to every cell or, if `backward`, the other way."""

    def __init__(self, terrain: Terrain, roots: I64, *, backward: bool) -> None:
        self._terrain, self._roots, self._backward = terrain, roots, backward
        self.costs = costs_from(terrain.grid, roots, backward=backward)

    def routes(self, cells: I64) -> list[Route | None]:
        terrain, costs = self._terrain, self.costs[cells]
        reached = cells[costs < np.inf]
        found = paths_of(terrain.grid, self.costs, self._parents, reached, self._backward)
        paths = map(terrain.without_detours, found)
        return [
            Route(next(paths), cost, terrain) if cost < np.inf else None for cost in costs.tolist()
        ]

    def nearest_to(self, cell: int) -> int:
        """The cell in reach that is nearest to this one over open ground, and then the cheapest."""
        reached, cols = np.flatnonzero(self.costs < np.inf), self._terrain.cols
        down, across = reached // cols - cell // cols, reached % cols - cell % cols
        gaps = distance(down, across, diagonals=self._terrain.grid.ways == 8)
        nearest = reached[gaps == gaps.min()]
        return int(nearest[self.costs[nearest].argmin()])

    @cached_property
    def _parents(self) -> I32:
        grid = self._terrain.grid
        if not len(grid.prices):
            most = len(self.costs) * grid.least_price
        else:
            most = self.costs.max(initial=0, where=self.costs < np.inf)
        if costs_show_parents(grid, most):
            return np.full(len(self.costs), UNKNOWN, np.int32)
        return parents_from(grid, self._roots, backward=self._backward)


class Field:
    """The way from every cell of a map to the goal that it costs least to reach."""

    def __init__(self, terrain: Terrain, goals: I64) -> None:
        self._terrain = terrain
        on_floor = np.unique(goals[~terrain.is_wall.ravel()[goals]])
        self._tree = RouteTree(terrain, on_floor, backward=True)

    @property
    def costs(self) -> F64:
        """The least cost from each cell to a goal, or inf. It is read-only, as routes follow it."""
        costs = self._tree.costs.reshape(self._terrain.is_wall.shape)
        costs.flags.writeable = False
        return costs

    def route(self, start: CellLike) -> Route | None:
        """The cheapest route from a cell to any goal, or None if there is none."""
        return self._tree.routes(np.array([self._terrain.index_of(start, "start")]))[0]
