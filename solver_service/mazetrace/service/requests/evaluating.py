"""Searches whose outcomes alone are wanted."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.maze.maze import Maze
from mazetrace.protocol import messages as m
from mazetrace.protocol.links import Role
from mazetrace.routing.router import Router
from mazetrace.search.algorithm import Algorithm
from mazetrace.search.catalog import Catalog
from mazetrace.search.recorded_search import Search
from mazetrace.specs.search import Outcome
from mazetrace.system.progress import Progress, held_at

_MOST_REMEMBERED = 256
_MOST_CELLS_ROUTED = 4_200_000
_CELLS_A_PART = 50_000_000  # Trips times cells, between looks at whether the job is cancelled.


class Evaluator:
    """Remembers its answers, because every window in a class asks for the same shortest path."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._answers: dict[m.Evaluate, m.Outcomes] = {}
        # Kept, since a file of scenarios comes in parts. A viewer never shares a presenter's.
        self._router = lru_cache(maxsize=2)(lambda maze, diagonals, role: Router(maze, diagonals))

    def remembered(self, request: m.Evaluate) -> m.Outcomes | None:
        return self._answers.get(request)

    def answer(self, request: m.Evaluate, maze: Maze, role: Role, progress: Progress) -> m.Outcomes:
        if request.costs_only and request.trips and maze.size <= _MOST_CELLS_ROUTED:
            return self._least_costs(request, maze, role, progress)
        outcomes = self.remembered(request) or evaluate(request, maze, self._catalog, progress)
        entry = self._catalog.get(request.spec.algorithm)
        # A student's file may be edited, and a random search differs each time.
        if isinstance(entry, Algorithm) and not entry.random and not request.trips:
            if len(self._answers) >= _MOST_REMEMBERED:
                self._answers.clear()
            self._answers[request] = outcomes
        return outcomes

    def _least_costs(
        self, request: m.Evaluate, maze: Maze, role: Role, progress: Progress
    ) -> m.Outcomes:
        trips = np.array([[*map(maze.cell_at, trip)] for trip in _pairs(request.trips)])
        router, costs = self._router(maze, request.spec.diagonals, role), list[float]()
        for first in range(0, len(trips), part := max(1, _CELLS_A_PART // maze.size)):
            progress(first, len(trips))
            starts, goals = trips[first : first + part].transpose(1, 0, 2)
            costs += router.costs(starts, goals, threads=None if role == "control" else 1).tolist()
        return m.Outcomes(
            tuple(Outcome(cost < np.inf, 0, 0, 0, cost if cost < np.inf else 0) for cost in costs)
        )


def evaluate(request: m.Evaluate, maze: Maze, catalog: Catalog, progress: Progress) -> m.Outcomes:
    trips = list(_pairs(request.trips))
    maze.moves(request.spec.diagonals)  # Worked out once, and passed on to each trip's maze.
    outcomes = []
    for done, trip in enumerate(trips or [None]):
        routed = (
            maze if trip is None else maze.with_ends(maze.cell_at(trip[0]), [maze.cell_at(trip[1])])
        )
        outcomes.append(
            Search(routed, request.spec, catalog)
            .finish(held_at(progress, done, len(trips)))
            .outcome
        )
    return m.Outcomes(tuple(outcomes))


def _pairs(data: bytes) -> Iterator[tuple[int, int]]:
    if len(data) % 8:
        raise BadInput("the numbers do not come in pairs")
    return ((first, second) for first, second in np.frombuffer(data, "<u4").reshape(-1, 2).tolist())
