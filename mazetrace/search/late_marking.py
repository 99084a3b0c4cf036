"""The search of Berkeley's Pacman project, which marks a cell only when it is retrieved."""

from mazetrace.maze.direction import Direction
from mazetrace.search.best_first import BestFirst
from mazetrace.search.open_lists import Heap, Stack
from mazetrace.search.path import Path


class LateMarking(BestFirst):
    """Many paths to one cell may wait. The first to come out is searched, and the rest are dropped.

    A path that would come out after another to its cell could only be dropped, so it is not added.
    """

    def _directions_from(self, path: Path) -> list[Direction]:
        return [] if self.maze.is_exit(path.cell) else self._open_directions(path.cell)

    def _takes_over(self, path: Path, rival: Path) -> bool:
        if isinstance(self.open_list, Heap):
            return self.open_list.would_overtake(path, rival)
        return isinstance(self.open_list, Stack)
