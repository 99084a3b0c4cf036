"""The walker: a random depth-first walk that backs out of dead ends."""

import time
from collections.abc import Callable, Iterator

from mazetrace.errors import BadInput
from mazetrace.limits import DEFAULT_DELAY_MS, MAX_SEED
from mazetrace.maze.direction import DEFAULT_ORDER
from mazetrace.maze.exact_values import whole_number
from mazetrace.maze.maze import Maze
from mazetrace.search.path import Path
from mazetrace.search.searcher import Searcher, SearchFinished, Step
from mazetrace.specs.python_arguments import number_up_to
from mazetrace.system.splitmix import draw_below, fresh_seed, seeded

_LONGEST_DELAY_MS = 86_400_000


class Walker(Searcher):
    """The current path serves as the stack. A push counts as created, and a pop as retrieved."""

    def __init__(
        self,
        maze: Maze,
        seed: int | None = None,
        order: str = DEFAULT_ORDER,
        diagonals: bool = False,
    ) -> None:
        super().__init__(maze, order, diagonals)
        self.seed = fresh_seed() if seed is None else whole_number(seed, "seed", 0, MAX_SEED)
        self._random = seeded(self.seed)
        self._top: Path | None = None
        self._push(Path(maze.entrance))

    def next_step(self) -> Step:
        """Push a random unvisited neighbour of the top cell, or pop the cell if it has none."""
        top = self._top
        if top is None or self.is_solved():
            raise SearchFinished
        ways = self._open_directions(top.cell)
        choices = [way for way in ways if not self.visited[way.step_from(top.cell)]]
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
        seconds = number_up_to(delay_ms, "delay_ms", _LONGEST_DELAY_MS) / 1000
        if not callable(sleep):
            raise BadInput(f"sleep must be a function, not {type(sleep).__name__}")
        while not self.is_finished():
            yield self.next_step()
            sleep(seconds)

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
