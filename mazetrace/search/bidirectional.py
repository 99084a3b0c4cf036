"""Two breadth-first searches, one from each end, that stop where they meet."""

from collections import deque

from mazetrace.maze.direction import DEFAULT_ORDER, Cell
from mazetrace.maze.maze import Maze
from mazetrace.search.path import Path
from mazetrace.search.searcher import Searcher, SearchFinished, Step

_FORWARD, _BACKWARD = 0, 1


class Bidirectional(Searcher):
    """Each queue in turn expands all its paths of one length, so they meet on a shortest path."""

    def __init__(self, maze: Maze, order: str = DEFAULT_ORDER, diagonals: bool = False) -> None:
        super().__init__(maze, order, diagonals)
        self._queues: list[deque[Path]] = [deque(), deque()]
        self._reached: list[dict[Cell, Path]] = [{}, {}]
        self._solved = False
        self._add(_FORWARD, Path(maze.entrance))
        for cell in maze.exits:
            if cell != maze.entrance:
                self._add(_BACKWARD, Path(cell))

    def next_step(self) -> Step:
        if self.is_finished():
            raise SearchFinished
        forward, backward = self._queues
        side = _BACKWARD if backward and backward[0].length < forward[0].length else _FORWARD
        path = self._last_path = self._queues[side].popleft()
        self._retrieved += 1
        if side == _FORWARD and self.maze.is_exit(path.cell):
            self._solved = True
            return Step(path.cell, [])

        ways = self._open_directions(path.cell)
        for way in ways:
            if other := self._reached[1 - side].get(way.step_from(path.cell)):
                halves = (path, other) if side == _FORWARD else (other, path)
                self._last_path, self._solved = self._joined(*halves), True
                self._created += 1
                return Step(path.cell, [way])
        ways = [way for way in ways if not self.visited[way.step_from(path.cell)]]
        for way in ways:
            self._add(side, self._extended(path, way))
        return Step(path.cell, ways)

    def is_solved(self) -> bool:
        return self._solved

    def has_failed(self) -> bool:
        return self._retrieved > 0 and not self._solved and not all(self._queues)

    def _add(self, side: int, path: Path) -> None:
        self._queues[side].append(path)
        self._reached[side][path.cell] = path
        self.visited[path.cell] = True
        self._created += 1
