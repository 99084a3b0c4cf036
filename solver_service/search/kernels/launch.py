"""The kernel of each search by name: it picks the loop that suits the maze, and sets it going."""

from collections.abc import Callable, Generator, Iterator

import numpy as np

from shared.direction import directions_for
from shared.maze import Maze
from shared.specs.search import SearchSpec, Ties
from shared.system.arrays import U32, U64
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


class SearchKernel:
    """Grows a trace a chunk at a time, and returns the path on which the search ended."""

    def __init__(self, start: Callable[["_Launch"], Iterator[int]]) -> None:
        self._start = start

    def __call__(
        self, trace: Trace, spec: SearchSpec, chunk: int = CHUNK
    ) -> Generator[None, None, U32]:
        launch = _Launch(trace, spec, chunk)
        for length in self._start(launch):
            trace.grow_to(length)
            yield
        return trace.last_path(launch.path_to if launch.keeps_parents else None)


@SearchKernel
def stack(launch: "_Launch") -> Iterator[int]:
    return launch.stack(random=None)


@SearchKernel
def walker(launch: "_Launch") -> Iterator[int]:
    return launch.stack(random=seeded(launch.spec.seed or 0))


@SearchKernel
def queue(launch: "_Launch") -> Iterator[int]:
    return launch.queue()


@SearchKernel
def bidirectional(launch: "_Launch") -> Iterator[int]:
    return launch.two_queues()


@SearchKernel
def heap(launch: "_Launch") -> Iterator[int]:
    if len(launch.maze.exits) == 1 and not launch.spec.diagonals:
        return launch.buckets(launch.spec.ties, by_cost=False)
    return launch.binary_heap(launch.spec.ties, by_cost=False, so_far=1, to_go=1)


@SearchKernel
def greedy(launch: "_Launch") -> Iterator[int]:
    return launch.binary_heap(launch.spec.ties_or("oldest"), by_cost=False, so_far=0, to_go=1)


@SearchKernel
def astar(launch: "_Launch") -> Iterator[int]:
    ties = launch.spec.ties_or("newest")
    if len(launch.maze.exits) == 1 and launch.every_move_costs_1:
        return launch.buckets(ties, by_cost=True)
    return launch.binary_heap(ties, by_cost=True, so_far=1, to_go=1)


@SearchKernel
def dijkstra(launch: "_Launch") -> Iterator[int]:
    ties = launch.spec.ties_or("oldest")
    if launch.every_move_costs_1 and ties == "oldest":
        return launch.queue()
    return launch.binary_heap(ties, by_cost=True, so_far=1, to_go=0)


class _Launch:
    """The arrays and tables for one search. Each method that gives an iterator starts a loop."""

    def __init__(self, trace: Trace, spec: SearchSpec, chunk: int) -> None:
        self.trace, self.maze, self.spec = trace, trace.maze, spec
        self.directions = directions_for(spec.order, spec.diagonals)
        cols = self.maze.cols
        self.ways = tuple([(way.d_row * cols + way.d_col, way.bit) for way in self.directions])
        self.offsets = tuple(self.maze.offsets[: len(self.ways)].tolist())
        self.common = cols, self.ways, trace.cell_room, trace.mask_room, chunk
        self.every_move_costs_1 = self.maze.costs is None and not spec.diagonals
        self.root = int(trace.roots[0])
        self.keeps_parents = True  # Whether the grid says by which way each cell was reached.

    def path_to(self, tip: int, steps: int) -> U32:
        room = np.empty(steps + 1, np.uint32)
        room[-1] = tip
        start = follow_back.compiled(self.grid, self.maze.cols, self.offsets, self.root, room)
        return room[start:]

    def queue(self) -> Iterator[int]:
        self._mark_ends()
        if _openness(self.maze) > _OPEN_GROUND:  # On open ground, branches are easy to predict.
            waiting = self.trace.cell_room
            return unranked.by_age.compiled(
                self.grid, *self.common, self._marks(), waiting, None, None
            )
        tables = first_visits(len(self.ways)), jumps_for(self.ways)
        return unranked.breadth_first.compiled(self.grid, *self.common, self.offsets, *tables)

    def two_queues(self) -> Iterator[int]:
        self._mark_ends()
        self.keeps_parents = False  # The parent bits say from which end a cell was reached.
        return unranked.two_ended.compiled(self.grid, *self.common, len(self.trace.roots))

    def stack(self, random: U64 | None) -> Iterator[int]:
        """Given a random state, it is the walker's stack."""
        self._mark_ends()
        stack = np.empty(self.maze.size, np.uint32)
        stack[0] = self.root
        return unranked.by_age.compiled(self.grid, *self.common, self._marks(), stack, True, random)

    def buckets(self, ties: Ties, *, by_cost: bool) -> Iterator[int]:
        maze, cols, newest = self.maze, self.maze.cols, ties == "newest"
        openness = _openness(maze)
        # Over open ground A* runs so straight that copying the maze would be most of the work.
        moves = maze.cells.ravel() if newest and openness > _OPEN_GROUND else None
        self.grid = (grid_of if moves is None else unset_grid)(maze, diagonals=False)
        strides = [(buckets.entry_for(to.d_row, to.d_col, cols), to.bit) for to in self.directions]
        visits, jumps = buckets.bucket_visits(again=by_cost), jumps_for(tuple(strides))
        corridors = buckets.corridors_for(cols) if openness < _CORRIDORS else buckets.NO_CORRIDORS
        shorter = None if newest else ties == "shorter"
        return buckets.by_buckets.compiled(
            self.grid, *self.common, self.offsets, visits, jumps, corridors,
            buckets.entry_for(*maze.entrance, cols), maze.exits[0], shorter, moves,
        )  # fmt: skip

    def binary_heap(self, ties: Ties, *, by_cost: bool, so_far: int, to_go: int) -> Iterator[int]:
        """The key is `so_far` times the length or cost, plus `to_go` times the distance."""
        self._mark_ends()
        # The heap kernel uses the parent bits as its "retrieved" flag, so parents come from the
        # trace.
        self.keeps_parents = False
        maze = self.maze
        costs = (maze.cells[:0] if maze.costs is None else maze.costs).ravel()
        cheapest, exits = np.empty(maze.size * by_cost), np.array(maze.exits, np.int64).ravel()
        length_weight = (ties == "shorter") * (maze.size + 1)  # Outweighs any age.
        weights = so_far, to_go, length_weight, -1 if ties == "newest" else 1
        return by_heap.compiled(self.grid, *self.common, self.root, exits, costs, cheapest, weights)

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


def _openness(maze: Maze) -> float:
    """The share of cells with no wall, from a few. It picks between ways to the same steps."""
    sample = maze.cells.ravel()[maze.size // 2 :: maze.size // 160 + 3].tobytes()
    return sample.count(15) / len(sample)
