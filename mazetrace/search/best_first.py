"""The search for the cheapest path. Its open list makes it Dijkstra's algorithm, or A*."""

from collections.abc import Sequence

from mazetrace.maze.direction import DEFAULT_ORDER, Cell, Direction
from mazetrace.maze.maze import Maze
from mazetrace.search.open_lists import Heap, OpenList
from mazetrace.search.path import Path
from mazetrace.search.searcher import Searcher, SearchFinished, Step


class Dijkstra(Heap):
    """The cheapest path comes out first."""

    def estimate(self, path: Path) -> float:
        return path.cost


class AStar(Heap):
    """The least cost + distance to go comes out first."""

    def estimate(self, path: Path) -> float:
        return path.cost + self.distance_to_go(path)


class BestFirst(Searcher):
    """MazeSolver lets the first path to reach a cell keep it. Here a cheaper one takes it over.

    The dearer path stays on the open list, outdated, and is dropped uncounted when it comes out.
    A cell that has been retrieved is never added again.
    """

    def __init__(
        self, maze: Maze, open_list: OpenList, order: str = DEFAULT_ORDER, diagonals: bool = False
    ) -> None:
        super().__init__(maze, order, diagonals)
        self.open_list = open_list
        self._waiting: dict[Cell, Path] = {}  # The cheapest path to each cell that waits.
        self._add(Path(maze.entrance))

    def next_step(self) -> Step:
        """Retrieve one path, and add each extension that is the cheapest so far to its cell."""
        if self.is_finished():
            raise SearchFinished
        path = self.open_list.retrieve()
        while self._waiting.get(path.cell) is not path:
            path = self.open_list.retrieve()
        self._last_path = self._waiting.pop(path.cell)
        self._retrieved += 1

        added = []
        for direction in self._directions_from(path):
            if self.maze.is_open(path.cell, direction):
                longer = self._extended(path, direction)
                rival = self._waiting.get(longer.cell)
                if not self.visited[longer.cell] or (rival and self._takes_over(longer, rival)):
                    self._add(longer)
                    added.append(direction)
        return Step(path.cell, added)

    def has_failed(self) -> bool:
        return not self._waiting and not self.is_solved()

    def _directions_from(self, path: Path) -> Sequence[Direction]:
        return self.directions

    def _takes_over(self, path: Path, rival: Path) -> bool:
        return path.cost < rival.cost

    def _add(self, path: Path) -> None:
        self.open_list.add(path)
        self._waiting[path.cell] = path
        self.visited[path.cell] = True
        self._created += 1
