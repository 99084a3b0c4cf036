"""`Router`: the cheapest routes over one map."""

import math
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import ArrayLike

from mazetrace.errors import BadInput
from mazetrace.maze.exact_values import CellLike, truth, whole_number
from mazetrace.maze.maze import Maze
from mazetrace.routing.corners import corners_of, most_links
from mazetrace.routing.field import Field, RouteTree
from mazetrace.routing.finders import CellFinder, CornerFinder, EvenFinder, Finder, expect_corners
from mazetrace.routing.route import Route
from mazetrace.routing.shared_ends import groups_sharing
from mazetrace.routing.terrain import Terrain
from mazetrace.system.arrays import F64, I64, Bools
from mazetrace.system.cores import usable_cores

# A router prepares once it has expanded each floor cell this many times. Landmarks take about that
# long. Corners take twice that in machine code, and less than that before anything is compiled.
_PASSES_FOR_CORNERS, _PASSES_FOR_LANDMARKS = 1, 6
_LEAST_WORK_TO_PREPARE = 20_000
_NODES_A_BATCH = 50_000_000  # Queries times nodes. Ctrl-C is heard between batches.
_FEWEST_FOR_THREADS = 200_000


class Router:
    """Answers many queries on one map, and records no steps.

    The map is a `Maze`, or a 2-D array of what each cell costs to enter, with inf for a wall. A
    diagonal costs √2 times its cell, and cuts no corner. Threads can share a router.

    Which search answers a query depends only on the queries before it, and never on what has been
    compiled. So a program gets the same one of several cheapest routes each time that it runs.
    """

    def __init__(self, maze: Maze | ArrayLike, diagonals: bool = False) -> None:
        self._terrain = terrain = Terrain(maze, truth(diagonals, "diagonals"))
        self._finder: Finder
        if len(terrain.prices) or terrain.diagonals:
            self._finder = CellFinder(terrain.grid)
        else:
            self._finder = EvenFinder(terrain.rough_cells(), terrain.cols, terrain.least_price)
        self._has_corners = not len(terrain.prices) and not terrain.has_thin_walls
        self._is_prepared = False
        self._answered = 0
        self._preparing = threading.Lock()

    def route(self, start: CellLike, goal: CellLike, *, nearest: bool = False) -> Route | None:
        """The cheapest route, or None if there is none. A wall has no route to or from it.

        With `nearest`, a goal that is out of reach gives way to the nearest cell that is not.
        """
        terrain, nearest = self._terrain, truth(nearest, "nearest")
        source, target = terrain.index_of(start, "start"), terrain.index_of(goal, "goal")
        if terrain.is_wall.item(source):
            return None
        route = None if terrain.is_wall.item(target) else self._route(source, target)
        if route is None and nearest:
            tree = RouteTree(terrain, np.array([source]), backward=False)
            [route] = tree.routes(np.array([tree.nearest_to(target)]))
        return route

    def routes(self, starts: ArrayLike, goals: ArrayLike) -> list[Route | None]:
        """The cheapest route from each start to its goal, or None where there is none."""
        sources, targets, is_pending = self._pairs_of(starts, goals)
        routes: dict[int, Route | None] = {}
        for places, tree, cells in self._trees_for(sources, targets, is_pending):
            routes.update(zip(places.tolist(), tree.routes(cells), strict=True))
        pending = np.flatnonzero(is_pending).tolist()
        for done, place in enumerate(pending):
            ends = sources.item(place), targets.item(place)
            routes[place] = self._route(*ends, queries_to_come=len(pending) - done)
        return [routes.get(place) for place in range(len(sources))]

    def field(self, goals: ArrayLike) -> Field:
        """The least cost and the route from every cell to any of these goals."""
        return Field(self._terrain, self._terrain.indices_of(goals, "goals"))

    def costs(self, starts: ArrayLike, goals: ArrayLike, *, threads: int | None = None) -> F64:
        """The least cost from each start to its goal, or inf. It uses every core, unless told."""
        cores = usable_cores() if threads is None else whole_number(threads, "threads", 1, 1_024)
        sources, targets, is_pending = self._pairs_of(starts, goals)
        answers = np.full(len(sources), np.inf)
        for places, tree, cells in self._trees_for(sources, targets, is_pending):
            answers[places] = tree.costs[cells]
        pending = np.flatnonzero(is_pending)
        while len(pending) and not self._is_prepared:
            # A sample from all over, since files of queries often begin with the short ones.
            count, finder = max(4, self._answered), self._finder_for(len(pending))
            if not self._is_prepared:
                sample = slice(None, None, max(1, len(pending) // count))
                part, pending = pending[sample], np.delete(pending, sample)
                answers[part] = self._in_batches(finder, sources[part], targets[part], cores)
        answers[pending] = self._in_batches(self._finder, sources[pending], targets[pending], cores)
        return answers

    def prepare(self) -> None:
        """Make later queries quicker. It does this by itself once that pays."""
        terrain, grid = self._terrain, self._terrain.grid
        with self._preparing:
            if not self._is_prepared:
                corners = corners_of(terrain.maze, grid.ways) if self._has_corners else None
                if corners is None:
                    self._finder = CellFinder(grid, with_landmarks=True)
                else:
                    self._finder = CornerFinder(corners, most_links(terrain.maze), grid.least_price)
            self._is_prepared = True

    def __reduce__(self) -> tuple[object, ...]:
        """A copy has the map, and prepares again when that pays."""
        terrain, grid = self._terrain, self._terrain.grid
        if terrain.has_thin_walls:
            return Router, (terrain.maze,)
        prices = grid.prices.reshape(-1, grid.cols) if len(grid.prices) else grid.least_price
        return Router, (np.ma.array(np.where(terrain.is_wall, np.inf, prices)), grid.ways == 8)

    def _pairs_of(self, starts: ArrayLike, goals: ArrayLike) -> tuple[I64, I64, Bools]:
        """The index of each query's start and goal, and whether both are floor."""
        sources = self._terrain.indices_of(starts, "starts")
        targets = self._terrain.indices_of(goals, "goals")
        if len(sources) == 1:
            sources = sources.repeat(len(targets))
        elif len(targets) == 1:
            targets = targets.repeat(len(sources))
        if len(sources) != len(targets):
            raise BadInput(f"there are {len(sources):,} starts, but {len(targets):,} goals")
        walls = self._terrain.is_wall.ravel()
        return sources, targets, ~(walls[sources] | walls[targets])

    def _trees_for(
        self, sources: I64, targets: I64, is_pending: Bools
    ) -> Iterator[tuple[I64, RouteTree, I64]]:
        """Take out of `is_pending` each group of queries that one tree answers sooner.

        Yields their places, the tree from the end that they share, and their other ends.
        """
        terrain, gain = self._terrain, self._finder.gain
        for shared, others, backward in (sources, targets, False), (targets, sources, True):
            pending = np.flatnonzero(is_pending)
            ends, far_ends = shared[pending], others[pending]
            for group in groups_sharing(ends, far_ends, terrain.is_wall.shape, gain):
                places = pending[group]
                is_pending[places] = False
                tree = RouteTree(terrain, ends[group[:1]], backward=backward)
                yield places, tree, far_ends[group]

    def _route(self, source: int, target: int, queries_to_come: int = 1) -> Route | None:
        terrain = self._terrain
        path, cost = self._finder_for(queries_to_come).route(source, target)
        self._answered += 1
        return None if path is None else Route(terrain.without_detours(path), cost, terrain)

    def _finder_for(self, queries_to_come: int) -> Finder:
        if self._answered and not self._is_prepared:
            work = self._finder.work * (1 + queries_to_come / self._answered)
            passes = _PASSES_FOR_CORNERS if self._has_corners else _PASSES_FOR_LANDMARKS
            preparing = max(passes * self._terrain.floor, _LEAST_WORK_TO_PREPARE)
            if work > preparing and self._answered > 1:
                self.prepare()
            elif self._has_corners and work > _LEAST_WORK_TO_PREPARE / 4:
                expect_corners()
        return self._finder

    def _in_batches(self, finder: Finder, starts: I64, goals: I64, cores: int) -> F64:
        self._answered += len(starts)
        if len(starts) * finder.nodes < _FEWEST_FOR_THREADS:
            return finder.costs(starts, goals)
        size = max(1, min(_NODES_A_BATCH // finder.nodes, math.ceil(len(starts) / (4 * cores))))

        def costs_from(first: int) -> F64:
            return finder.costs(starts[first : first + size], goals[first : first + size])

        firsts = range(0, len(starts), size)
        if cores == 1 or len(firsts) == 1:
            return np.concatenate(list(map(costs_from, firsts)))
        with ThreadPoolExecutor(cores) as pool:
            return np.concatenate(list(pool.map(costs_from, firsts)))
