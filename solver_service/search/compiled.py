"""Choosing the kernel that an algorithm's ranking calls for, and setting it going."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shared.arrays import I64, U8, sparse_array
from shared.direction import directions_for
from shared.maze import Maze
from shared.searches import Ranking, SearchSpec
from shared.trace import Trace
from solver_service.search import kernels
from solver_service.search.heap_kernel import by_heap
from solver_service.splitmix import seeded

CHUNK = 1 << 18

# What each first key is made of: the length or cost so far, and the distance.
_KEY_WEIGHTS = {
    "length+distance": (1.0, 1.0),
    "cost+distance": (1.0, 1.0),
    "length": (1.0, 0.0),
    "cost": (1.0, 0.0),
    "distance": (0.0, 1.0),
}


def record_compiled(
    trace: Trace, spec: SearchSpec, ranking: Ranking, chunk: int = CHUNK
) -> Iterator[None]:
    for length in _kernel_at_work(trace, spec, ranking, chunk):
        trace.grow_to(length)
        yield


def _kernel_at_work(trace: Trace, spec: SearchSpec, ranking: Ranking, chunk: int) -> Iterator[int]:
    maze, first = trace.maze, ranking[0]
    directions = directions_for(spec.order, spec.diagonals)
    ways = tuple((way.d_row * maze.cols + way.d_col, way.bit) for way in directions)
    common = maze.cols, ways, trace.cell_room, trace.mask_room, chunk
    by_cost, newest = first.startswith("cost"), ranking[-1] == "newest"
    is_uniform = not spec.diagonals and not (by_cost and maze.costs is not None)
    shorter = "length" in ranking[1:]
    if is_uniform and first.endswith("+distance") and len(maze.exits) == 1:
        # Over open ground it runs so straight that copying the maze would be most of the work.
        moves = maze.cells.ravel() if newest and _is_open_ground(maze) else None
        if moves is None:
            grid = _grid(trace, ways, mark_exits=False)
        else:
            grid = np.zeros(maze.size + 2 * (maze.cols + 1), np.uint8)
        strides = tuple((way.d_row << 32) + way.d_col for way in directions)
        places = sparse_array(3 * (maze.size + 1), np.int64), maze.entrance, maze.exits[0]
        rules = None if newest else shorter, by_cost
        return kernels.by_buckets.compiled(grid, *common, moves, strides, *places, *rules)

    grid = _grid(trace, ways, mark_exits=True)
    trace.cell_room[: len(trace.roots)] = trace.roots
    if trace.kind == "two_ended":
        return kernels.two_ended.compiled(grid, *common, len(trace.roots))
    if first == "oldest" or (is_uniform and ranking == ("cost", "oldest")):
        if _is_open_ground(maze):  # There, branches are easy to predict.
            return kernels.by_age.compiled(grid, *common, trace.cell_room, None, None)
        offsets = tuple(maze.offsets[: len(ways)].tolist())
        return kernels.breadth_first.compiled(grid, *common, offsets, *_additions(ways))
    if first == "newest":
        stack = np.empty(maze.size, np.uint32)
        stack[0] = trace.roots[0]
        random = seeded(spec.seed or 0) if trace.kind == "walk" else None
        return kernels.by_age.compiled(grid, *common, stack, True, random)

    costs = (maze.cells[:0] if maze.costs is None else maze.costs).ravel()
    cheapest, exits = np.empty(maze.size * by_cost), np.array(maze.exits, np.int64).ravel()
    # Length and age share one float, which is exact while their product is under 2**53.
    weights = (*_KEY_WEIGHTS[first], float(shorter * (maze.size + 1)), -1.0 if newest else 1.0)
    return by_heap.compiled(grid, *common, int(trace.roots[0]), exits, costs, cheapest, weights)


def _is_open_ground(maze: Maze) -> bool:
    """A guess from a few cells. It picks between kernels that give the same steps."""
    sample = maze.cells.ravel()[maze.size // 2 :: maze.size // 80 + 3].tobytes()
    return sample.count(15) > 0.9 * len(sample)


def _grid(trace: Trace, ways: kernels.Ways, *, mark_exits: bool) -> NDArray[Any]:
    maze, margin = trace.maze, trace.maze.cols + 1
    seen, _, is_exit, is_backward = kernels.flags(ways)
    grid: NDArray[Any] = np.empty(maze.size + 2 * margin, np.uint16 if len(ways) > 4 else np.uint8)
    grid[:margin] = grid[-margin:] = 0
    inside = grid[margin:-margin]
    inside[:] = maze.moves(len(ways) > 4).ravel()
    if mark_exits:
        inside[[maze.index_of(cell) for cell in maze.exits]] |= is_exit
    inside[trace.roots] |= seen
    inside[trace.roots[1:]] |= is_backward
    return grid


@lru_cache(maxsize=8)
def _additions(ways: kernels.Ways) -> tuple[I64, U8]:
    """For each mask: its directions' offsets, in order and padded to eight, and their count."""
    jumps = np.zeros((256, 8), np.int64)
    for mask in range(256):
        offsets = [offset for offset, bit in ways if mask & bit]
        jumps[mask, : len(offsets)] = offsets
    return jumps.ravel(), np.bitwise_count(np.arange(256, dtype=np.uint8))
