"""Writing down the steps of a readable search."""

from collections.abc import Iterator

from shared.trace.trace import Trace
from solver_service.search.searcher import Searcher

_CHUNK = 2_048


def record_steps(searcher: Searcher, trace: Trace) -> Iterator[None]:
    """Run the search to its end, and yield after each chunk of steps."""
    cols = searcher.maze.cols
    while not searcher.is_finished():
        cells: list[int] = []
        masks: list[int] = []
        while len(cells) < _CHUNK and not searcher.is_finished():
            (row, col), added = searcher.next_step()
            cells.append(row * cols + col)
            masks.append(sum([direction.bit for direction in added]))
        trace.extend(cells, masks)
        yield
