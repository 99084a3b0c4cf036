"""The kernel for A* and Dijkstra in four directions, where every key is a whole number.

A move raises the key by at most 10, so the paths that wait have at most 11 keys, and a ring of 16
buckets stands in for the heap. __init__.py explains the common arguments.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazetrace.kernels.working_copy import copy_items
from mazetrace.system.arrays import I64, U8, U16, U32
from mazetrace.system.jit import Kernel, helper, prefetch, unsigned

# A cell's state holds, from its lowest bit up: its open directions, its cost, its key modulo 16,
# whether it was seen, whether it has come out, and the way by which it was reached.
_COST_BIT, _KEY_BIT, CAME_BY_BIT = 4, 8, 14
_SEEN, _DONE = 1 << 12, 1 << 13
_CELL = 0xFFFFFFFF  # An entry is column << 32 | cell.
_AHEAD = 8


@Kernel
def lay_out(grid: U16, moves: U8, costs: U8) -> None:
    """Pack each cell's openings and cost into `grid`. `costs` is empty if every cell costs 1."""
    margin = (len(grid) - len(moves)) // 2
    grid[:margin] = grid[-margin:] = 0
    for cell in range(len(moves)):
        cost = costs[cell] if len(costs) else 1
        grid[unsigned(cell + margin)] = moves[cell] & 15 | cost << _COST_BIT


@Kernel
def by_ring(
    grid: U16, cols: int, cells: U32, masks: U8, chunk: int, in_order: I64, moves: I64,
    start: int, goal: tuple[int, int], distances: NDArray[Any] | None, weight: int, newest: bool,
) -> Iterator[int]:  # fmt: skip
    """`weight` is 1 for A* and 0 for Dijkstra. With several exits, `distances` stands in for the
    goal. `in_order` and `moves` are those of `ways_tables`.
    """
    margin, goal_row, goal_col = cols + 1, goal[0] * cols, goal[1]
    size = 1_032  # Not a power of two, or the buckets would compete for places in the cache.
    room, ends = np.empty(16 * size, np.int64), np.arange(16) * size
    room[0], ends[0] = start, 1
    key, first, step, pause, is_over = 0, 0, 0, chunk, False
    while not is_over:
        for _ in range(size // 8):  # Too few steps to fill half a bucket.
            if first == ends[unsigned(key)]:
                ends[unsigned(key)] = key * size
                key = _next_key(ends, key, size)
                first = key * size
                if first == ends[unsigned(key)]:
                    is_over = True
                    break
            if newest:
                ends[unsigned(key)] -= 1
                place = ends[unsigned(key)]
                soon = room[unsigned(max(place - _AHEAD, first))] & _CELL
            else:
                place, first = first, first + 1
                soon = room[unsigned(min(place + _AHEAD, ends[unsigned(key)] - 1))] & _CELL
            for row in range(3):
                prefetch(grid, soon + row * cols + 1)
                if distances is not None:
                    prefetch(distances, soon + row * cols + 1)
            entry = room[unsigned(place)]
            cell, col = entry & _CELL, entry >> 32
            at = cell + margin
            here = grid[unsigned(at)] + 0
            if here & _DONE:  # Outdated by a cheaper path to the same cell.
                continue
            grid[unsigned(at)] = here | _DONE
            nearer = (  # The bits of the directions that lead toward the goal.
                (cell >= goal_row + cols)
                | (col < goal_col) << 1
                | (cell < goal_row) << 2
                | (col > goal_col) << 3
            )
            back = moves[unsigned(4 * (here >> CAME_BY_BIT) + 3)] * (step != 0)
            ways, mask = in_order[unsigned(here & 15 & ~back)], 0
            while ways:  # With no branch inside, since in a maze each would be a coin toss.
                way, ways = (ways & 15) - 1, ways >> 4
                ahead = entry + moves[unsigned(4 * way)]
                beside = unsigned((ahead & _CELL) + margin)
                there = grid[beside] + 0
                if distances is None:
                    farther = 1 - 2 * (nearer >> way & 1)
                else:
                    farther = distances[beside] - distances[unsigned(at)]
                rise = (there >> _COST_BIT & 15) + weight * farther
                # An unseen cell's lead is above any rise, and a retrieved cell's below.
                lead = ((there >> _KEY_BIT) - key & 15) + (~there & _SEEN) - (there & _DONE) * 2
                is_added = rise < lead
                bucket = key + rise & 15
                added = there & 255 | bucket << _KEY_BIT | _SEEN | way << CAME_BY_BIT
                grid[beside] = there ^ (there ^ added) & -np.int64(is_added)
                room[unsigned(ends[unsigned(bucket)])] = ahead
                ends[unsigned(bucket)] += is_added
                mask |= is_added << way
            cells[unsigned(step)], masks[unsigned(step)] = cell, mask
            step += 1
            if distances is not None:
                nearer = distances[unsigned(at)]
            if not nearer:  # That was an exit.
                is_over = True
                break

        if _fullest(ends, size) > size // 2 - 1:
            wider, first = np.empty(32 * size, np.int64), first + key * size
            for bucket in range(16):
                old = bucket * size
                ends[bucket] = copy_items(room, old, ends[bucket], wider, 2 * old)
            room, size = wider, 2 * size
        if step >= pause or is_over:
            yield step
            pause = step + chunk


@helper
def _next_key(ends: NDArray[Any], key: int, size: int) -> int:
    """The key of the next bucket that has an entry, if any has one."""
    for _ in range(15):
        key = key + 1 & 15
        if ends[unsigned(key)] != key * size:
            break
    return key


@helper
def _fullest(ends: NDArray[Any], size: int) -> int:
    most = 0
    for bucket in range(16):
        most = max(most, ends[bucket] - bucket * size)
    return most
