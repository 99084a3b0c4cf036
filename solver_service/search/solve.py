"""Running a search to its end, and recording its trace on the way."""

from collections.abc import Iterator
from dataclasses import dataclass

from shared.direction import DEFAULT_ORDER, Cell
from shared.maze import Maze
from shared.specs.search import Outcome, SearchSpec, Ties
from shared.system.arrays import U32
from shared.system.jit import worth_compiling
from shared.system.progress import Progress, no_progress
from shared.trace.trace import Trace
from solver_service.search.catalog import ALGORITHMS, Catalog, Guest, settle
from solver_service.search.kernels.launch import record_compiled
from solver_service.search.searcher import Searcher, check_diagonals

_READABLE_CHUNK = 2_048


@dataclass(frozen=True)
class Result:
    """A finished search."""

    spec: SearchSpec
    trace: Trace
    path_indices: U32
    outcome: Outcome

    @property
    def solved(self) -> bool:
        return self.outcome.solved

    @property
    def created(self) -> int:
        return self.outcome.created

    @property
    def retrieved(self) -> int:
        return self.outcome.retrieved

    @property
    def path_length(self) -> int:
        return self.outcome.path_length

    @property
    def cost(self) -> float:
        return self.outcome.cost

    @property
    def path(self) -> list[Cell]:
        cols = self.trace.maze.cols
        return [divmod(index, cols) for index in self.path_indices.tolist()]


class Search:
    """A search that runs a chunk at a time, so that it can be watched and cancelled."""

    def __init__(self, maze: Maze, spec: SearchSpec, catalog: Catalog = ALGORITHMS) -> None:
        self.algorithm, self.spec = settle(spec, catalog)
        if spec.diagonals:
            check_diagonals(maze)
        self.trace = Trace(maze, self.algorithm.info.kind)
        self.result: Result | None = None

    def chunks(self) -> Iterator[None]:
        """Grow the trace, pausing after each chunk. At the end, `result` is set."""
        algorithm, spec, trace = self.algorithm, self.spec, self.trace
        if isinstance(algorithm, Guest):
            yield from algorithm.record(trace, spec)
            path = trace.last_path()
        elif worth_compiling(trace.maze.size):
            path = yield from record_compiled(trace, spec, algorithm.ranking(spec))
        else:
            yield from record(algorithm.readable(trace.maze, spec), trace)
            path = trace.last_path()
        self.result = Result(spec, trace, path, trace.outcome(path, spec.diagonals))

    def finish(self, progress: Progress = no_progress) -> Result:
        for _ in self.chunks():
            progress(len(self.trace), 0)
        assert self.result is not None
        return self.result


def record(searcher: Searcher, trace: Trace) -> Iterator[None]:
    cols = searcher.maze.cols
    while not searcher.is_finished():
        cells: list[int] = []
        masks: list[int] = []
        while len(cells) < _READABLE_CHUNK and not searcher.is_finished():
            (row, col), added = searcher.next_step()
            cells.append(row * cols + col)
            masks.append(sum([direction.bit for direction in added]))
        trace.extend(cells, masks)
        yield


def solve(
    maze: Maze,
    algorithm: str = "heap",
    *,
    order: str = DEFAULT_ORDER,
    ties: Ties = "shorter",
    seed: int | None = None,
    diagonals: bool = False,
) -> Result:
    """Run a whole search in this process: the readable one, or a compiled one for a big maze."""
    return Search(maze, SearchSpec(algorithm, order, ties, seed, diagonals)).finish()
