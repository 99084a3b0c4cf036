"""Searches whose outcomes alone are wanted."""

from collections.abc import Iterator

import numpy as np

from shared.errors import BadInput
from shared.maze import Maze
from shared.protocol import messages as m
from shared.system.progress import Progress, held_at
from solver_service.search.algorithm import Algorithm
from solver_service.search.catalog import Catalog
from solver_service.search.solve import Search
from solver_service.students.conventions import check

_MOST_REMEMBERED = 256


class Evaluator:
    """Remembers its answers, because every window in a class asks for the same shortest path."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._answers: dict[m.Evaluate, m.Outcomes] = {}

    def remembered(self, request: m.Evaluate) -> m.Outcomes | None:
        return self._answers.get(request)

    def answer(self, request: m.Evaluate, maze: Maze, progress: Progress) -> m.Outcomes:
        outcomes = self.remembered(request) or evaluate(request, maze, self._catalog, progress)
        entry = self._catalog.get(request.spec.algorithm)
        # A student's file may be edited, and a random search differs each time.
        if isinstance(entry, Algorithm) and not entry.random and not request.trips:
            if len(self._answers) >= _MOST_REMEMBERED:
                self._answers.clear()
            self._answers[request] = outcomes
        return outcomes


def evaluate(request: m.Evaluate, maze: Maze, catalog: Catalog, progress: Progress) -> m.Outcomes:
    trips = list(_pairs(request.trips, "<u4"))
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


def check_steps(request: m.Check, maze: Maze, catalog: Catalog, progress: Progress) -> m.Verdict:
    return check(maze, request.spec, list(_pairs(request.steps, "<i4")), progress, catalog)


def _pairs(data: bytes, kind: str) -> Iterator[tuple[int, int]]:
    if len(data) % 8:
        raise BadInput("the numbers do not come in pairs")
    return ((first, second) for first, second in np.frombuffer(data, kind).reshape(-1, 2).tolist())
