"""The search itself. Give it a stack, a queue or a heap, and it becomes another algorithm."""

import sys
from collections.abc import Sequence

from mazetrace.maze.direction import DEFAULT_ORDER
from mazetrace.maze.maze import Maze
from mazetrace.search.open_lists import OpenList, check_open_list
from mazetrace.search.path import Path
from mazetrace.search.searcher import Searcher, SearchFinished, Step


class MazeSolver(Searcher):
    """Searches a maze one step at a time, taking paths from the open list that it is given."""

    def __init__(
        self, maze: Maze, open_list: OpenList, order: str = DEFAULT_ORDER, diagonals: bool = False
    ) -> None:
        super().__init__(maze, order, diagonals)
        check_open_list(open_list)
        self.open_list = open_list
        self._add(Path(maze.entrance))

    def next_step(self) -> Step:
        """Retrieve one path, and add its extension to every neighbour not yet visited."""
        if self.is_finished():
            raise SearchFinished
        path = self._last_path = self.open_list.retrieve()
        self._retrieved += 1

        added = []
        for direction in self.directions:
            neighbour = direction.step_from(path.cell)
            if self.maze.is_open(path.cell, direction) and not self.visited[neighbour]:
                self._add(self._extended(path, direction))
                added.append(direction)
        return Step(path.cell, added)

    def has_failed(self) -> bool:
        return self.open_list.is_empty() and not self.is_solved()

    def _add(self, path: Path) -> None:
        self.open_list.add(path)
        self.visited[path.cell] = True
        self._created += 1

    @staticmethod
    def main(argv: Sequence[str] | None = None) -> int:
        """Solve a maze file with stack, queue or heap, and print the result. Needs no service."""
        from mazetrace.search.standalone import main

        return main(MazeSolver, sys.argv[1:] if argv is None else argv)
