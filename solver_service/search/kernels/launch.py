"""Choosing the kernel that an algorithm's ranking calls for, and setting it going."""

from collections.abc import Generator, Iterator

import numpy as np

from shared.direction import directions_for
from shared.maze import Maze
from shared.specs.search import Ranking, SearchSpec
from shared.system.arrays import U32
from shared.trace.trace import Trace
from solver_service.search.kernels import buckets, unranked
from solver_service.search.kernels.grid import (
    first_visits,
    flags,
    follow_back,
    grid_of,
    jumps_for,
    unset_grid,
)
from solver_service.search.kernels.heap import by_heap
from solver_service.splitmix import seeded

CHUNK = 1 << 18

# Shares of cells with no wall. Between the two, looking for corridors costs more than it saves.
_CORRIDORS, _OPEN_GROUND = 0.1, 0.9

# What each first key is made of: the length or cost so far, and the distance.
_KEY_WEIGHTS = {
    "length+distance": (1, 1),
    "cost+distance": (1, 1),
    "length": (1, 0),
    "cost": (1, 0),
    "distance": (0, 1),
}


def record_compiled(
    trace: Trace, spec: SearchSpec, ranking: Ranking, chunk: int = CHUNK
) -> Generator[None, None, U32]:
    """Grow the trace a chunk at a time, and return the path on which the search ended."""
    search = _CompiledSearch(trace, spec, ranking, chunk)
    for length in search.start():
        trace.grow_to(length)
        yield
    return trace.last_path(search.path_to if search.keeps_parents else None)


class _CompiledSearch:
    def __init__(self, trace: Trace, spec: SearchSpec, ranking: Ranking, chunk: int) -> None:
        self.trace, self.maze, self.spec, self.ranking = trace, trace.maze, spec, ranking
        self.directions = directions_for(spec.order, spec.diagonals)
        cols = self.maze.cols
        self.ways = tuple([(way.d_row * cols + way.d_col, way.bit) for way in self.directions])
        self.offsets = tuple(self.maze.offsets[: len(self.ways)].tolist())
        self.common = cols, self.ways, trace.cell_room, trace.mask_room, chunk
        self.by_cost = ranking[0].startswith("cost")
        self.root = int(trace.roots[0])
        self.keeps_parents = True

    def start(self) -> Iterator[int]:
        maze, first = self.maze, self.ranking[0]
        is_uniform = not self.spec.diagonals and not (self.by_cost and maze.costs is not None)
        if is_uniform and first.endswith("+distance") and len(maze.exits) == 1:
            return self._buckets()
        self._mark_ends()
        if self.trace.kind == "two_ended":
            self.keeps_parents = False
            return unranked.two_ended.compiled(self.grid, *self.common, len(self.trace.roots))
        if first == "oldest" or (is_uniform and self.ranking == ("cost", "oldest")):
            return self._queue()
        return self._stack() if first == "newest" else self._heap()

    def path_to(self, tip: int, steps: int) -> U32:
        room = np.empty(steps + 1, np.uint32)
        room[-1] = tip
        start = follow_back.compiled(self.grid, self.maze.cols, self.offsets, self.root, room)
        return room[start:]

    def _mark_ends(self) -> None:
        maze, roots = self.maze, self.trace.roots
        seen, is_exit, is_backward = flags(self.ways)
        self.grid = grid_of(maze, self.spec.diagonals)
        inside = self.grid[maze.cols + 1 :]
        inside[[maze.index_of(cell) for cell in maze.exits]] |= is_exit
        inside[roots] |= seen
        inside[roots[1:]] |= is_backward
        self.trace.cell_room[: len(roots)] = roots

    def _marks(self) -> tuple[int, ...]:
        """The flags that each direction sets in the cell that it adds."""
        seen, _, came_by = flags(self.ways)
        return tuple(seen | (bit.bit_length() - 1) * came_by for _, bit in self.ways)

    def _queue(self) -> Iterator[int]:
        if _openness(self.maze) > _OPEN_GROUND:  # There, branches are easy to predict.
            waiting = self.trace.cell_room
            return unranked.by_age.compiled(
                self.grid, *self.common, self._marks(), waiting, None, None
            )
        tables = first_visits(len(self.ways)), jumps_for(self.ways)
        return unranked.breadth_first.compiled(self.grid, *self.common, self.offsets, *tables)

    def _stack(self) -> Iterator[int]:
        stack = np.empty(self.maze.size, np.uint32)
        stack[0] = self.root
        random = seeded(self.spec.seed or 0) if self.trace.kind == "walk" else None
        return unranked.by_age.compiled(self.grid, *self.common, self._marks(), stack, True, random)

    def _buckets(self) -> Iterator[int]:
        maze, cols, newest = self.maze, self.maze.cols, self.ranking[-1] == "newest"
        openness = _openness(maze)
        # Over open ground it runs so straight that copying the maze would be most of the work.
        moves = maze.cells.ravel() if newest and openness > _OPEN_GROUND else None
        self.grid = (grid_of if moves is None else unset_grid)(maze, diagonals=False)
        strides = [(buckets.entry_for(to.d_row, to.d_col, cols), to.bit) for to in self.directions]
        visits, jumps = buckets.bucket_visits(again=self.by_cost), jumps_for(tuple(strides))
        corridors = buckets.corridors_for(cols) if openness < _CORRIDORS else buckets.NO_CORRIDORS
        shorter = None if newest else "length" in self.ranking[1:]
        return buckets.by_buckets.compiled(
            self.grid, *self.common, self.offsets, visits, jumps, corridors,
            buckets.entry_for(*maze.entrance, cols), maze.exits[0], shorter, moves,
        )  # fmt: skip

    def _heap(self) -> Iterator[int]:
        maze, ranking = self.maze, self.ranking
        self.keeps_parents = False  # Those bits say which cells have come out.
        costs = (maze.cells[:0] if maze.costs is None else maze.costs).ravel()
        cheapest, exits = np.empty(maze.size * self.by_cost), np.array(maze.exits, np.int64).ravel()
        length_weight = ("length" in ranking[1:]) * (maze.size + 1)  # Outweighs any age.
        weights = *_KEY_WEIGHTS[ranking[0]], length_weight, -1 if ranking[-1] == "newest" else 1
        return by_heap.compiled(self.grid, *self.common, self.root, exits, costs, cheapest, weights)


def _openness(maze: Maze) -> float:
    """The share of cells with no wall, from a few. It picks between ways to the same steps."""
    sample = maze.cells.ravel()[maze.size // 2 :: maze.size // 160 + 3].tobytes()
    return sample.count(15) / len(sample)
