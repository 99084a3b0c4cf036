"""The walker: a random depth-first walk that backs out of dead ends."""

import time
from collections.abc import Callable, Iterator

from shared.direction import DEFAULT_ORDER
from shared.limits import DEFAULT_DELAY_MS
from shared.maze import Maze
from solver_service.search.path import Path
from solver_service.search.searcher import Searcher, SearchFinished, Step
from solver_service.splitmix import draw_below, fresh_seed, seeded


class Walker(Searcher):
    """Its stack is the current path. Created counts pushes, and retrieved counts pops."""

    def __init__(
        self,
        maze: Maze,
        seed: int | None = None,
        order: str = DEFAULT_ORDER,
        diagonals: bool = False,
    ) -> None:
        super().__init__(maze, order, diagonals)
        self.seed = fresh_seed() if seed is None else seed
        self._random = seeded(self.seed)
        self._top: Path | None = None
        self._push(Path(maze.entrance))

    def next_step(self) -> Step:
        """Push a random unvisited neighbour of the top cell, or pop the cell if it has none."""
        top = self._top
        if top is None or self.is_solved():
            raise SearchFinished
        choices = [
            direction
            for direction in self.directions
            if self.maze.is_open(top.cell, direction)
            and not self.visited[direction.step_from(top.cell)]
        ]
        if not choices:
            self._pop(top)
            return Step(top.cell, [])
        direction = choices[draw_below(self._random, len(choices))]
        self._push(self._extended(top, direction))
        return Step(top.cell, [direction])

    def walk(
        self, delay_ms: float = DEFAULT_DELAY_MS, sleep: Callable[[float], None] = time.sleep
    ) -> Iterator[Step]:
        """Yield each step to the end, and wait the delay after each."""
        while not self.is_finished():
            yield self.next_step()
            sleep(delay_ms / 1000)

    def has_failed(self) -> bool:
        return self._top is None

    def _push(self, path: Path) -> None:
        self._top = self._last_path = path
        self.visited[path.cell] = True
        self._created += 1

    def _pop(self, top: Path) -> None:
        self._top = top.previous
        self._last_path = top.previous or top  # A failed walk shows the entrance alone.
        self._retrieved += 1
