"""A* and Dijkstra's algorithm: searches that find the cheapest path.

MazeSolver lets the first path to reach a cell keep it. Here a cheaper path may come later, so the
cell is added again, and the entry that this outdates is dropped when it comes to the top.
"""

import heapq
import math

import numpy as np

from shared.direction import DEFAULT_ORDER
from shared.maze import Maze
from solver_service.search.path import Path
from solver_service.search.searcher import Searcher, SearchFinished, Step


class Dijkstra(Searcher):
    """The cheapest path comes out first; in a tie, the oldest."""

    def __init__(self, maze: Maze, order: str = DEFAULT_ORDER, diagonals: bool = False) -> None:
        super().__init__(maze, order, diagonals)
        self.cheapest = np.full(self.visited.shape, math.inf)
        self._entries: list[tuple[tuple[float, int], float, Path]] = []
        self._add(Path(maze.entrance), cost=0)

    def rank(self, path: Path, cost: float) -> tuple[float, int]:
        """The least comes out first."""
        return cost, self._created

    def next_step(self) -> Step:
        if self.is_finished():
            raise SearchFinished
        _, cost, path = heapq.heappop(self._entries)
        self._last_path = path
        self._retrieved += 1

        added = []
        for direction in self.directions:
            if self.maze.is_open(path.cell, direction):
                neighbour = direction.step_from(path.cell)
                new_cost = cost + direction.length * self.maze.cost_of(neighbour)
                if new_cost < self.cheapest[neighbour]:
                    self._add(Path(neighbour, previous=path), new_cost)
                    added.append(direction)
        self._drop_outdated()
        return Step(path.cell, added)

    def has_failed(self) -> bool:
        return not self._entries and not self.is_solved()

    def _add(self, path: Path, cost: float) -> None:
        self._created += 1
        self.visited[path.cell] = True
        self.cheapest[path.cell] = cost
        heapq.heappush(self._entries, (self.rank(path, cost), cost, path))

    def _drop_outdated(self) -> None:
        while self._entries:
            _, cost, path = self._entries[0]
            if cost == self.cheapest[path.cell]:
                return
            heapq.heappop(self._entries)


class AStar(Dijkstra):
    """The least cost + distance to go comes out first; in a tie, the newest."""

    def rank(self, path: Path, cost: float) -> tuple[float, int]:
        return cost + self.maze.distance_to_exit(path.cell, self.diagonals), -self._created
