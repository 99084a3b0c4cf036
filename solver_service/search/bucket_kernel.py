"""The kernel for least length + distance, with one exit, four directions and no costs.

A move then leaves the sum as it is, if it leads nearer the exit, or else raises it by 2. So buckets
can stand in for the heap. A round empties those of the current sum, and fills `later` for the next.
kernels.py explains the common arguments.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from shared.arrays import I64, U8, U32
from shared.direction import DIRECTIONS
from shared.kernels import Kernel, helper, unsigned
from solver_service.search.grid import ADDED, BACK, Ways, flags, visit_neighbours, visits_by
from solver_service.search.kernels import add_neighbours

# A settled cell waits in this round or has come out, so no shorter path to it is left to find.
SEEN, SETTLED, _CAME_BY = flags(DIRECTIONS)

# An entry is column << 32 | cell, which spares a division. A direction adds its stride to it.
_CELL = 0xFFFFFFFF


def entry_for(row: int, col: int, cols: int) -> int:
    return (col << 32) + row * cols + col


@lru_cache
def bucket_visits(again: bool) -> U32:
    """A table of visits for each set of nearer directions. Farther additions are 4 bits higher."""
    return np.concatenate(
        [
            visits_by(way, 4, SETTLED if again else SEEN, SEEN | SETTLED, 1 << way)
            if nearer >> way & 1
            else visits_by(way, 4, SEEN, SEEN, 16 << way)
            for nearer in range(16)
            for way in range(4)
        ]
    )


@lru_cache(maxsize=8)
def corridors_for(cols: int) -> I64:
    """Four numbers for each state that has just one way on, and zeros for the others.

    They are that way's bit and stride, and the flags that it sets in the next cell. One is padding.
    """
    corridors = np.zeros((256, 4), np.int64)
    for way, to in enumerate(DIRECTIONS):
        for came_by in range(4):
            if BACK[came_by] != to.bit:
                state = BACK[came_by] | to.bit | SEEN | SETTLED | came_by * _CAME_BY
                stride = entry_for(to.d_row, to.d_col, cols)
                corridors[state, :3] = to.bit, stride, SEEN | way * _CAME_BY
    return corridors.ravel()


@Kernel
def by_buckets(
    grid: U8, cols: int, ways: Ways, cells: U32, masks: U8, chunk: int,
    offsets: tuple[int, ...], visits: U32, jumps: I64, corridors: I64,
    room: I64, goal: tuple[int, int], shorter: bool | None, moves: U8 | None,
) -> Iterator[int]:  # fmt: skip
    """The buckets are thirds of `room`: `old` from the last round, `new` from this, and `later`.

    Each fills in order of length. With `shorter` None the newest comes out first, and `old` serves
    for `new` as well. Given `moves`, the grid starts blank and is copied from there as needed.
    """
    third, margin = len(room) // 3, cols + 1
    goal_row, goal_col = goal[0] * cols, goal[1]
    old, old_end, new, new_end, later_end = 0, 1, third, third, 2 * third
    step, pause = 0, chunk
    while True:
        if old == old_end and (shorter is None or new == new_end):
            old, old_end = 0, _begin_round(grid, margin, room, 2 * third, later_end)
            new, new_end, later_end = third, third, 2 * third
            if old_end == 0:
                break
        if shorter is None:
            old_end -= 1
            entry = room[unsigned(old_end)]
        elif new == new_end or (
            old < old_end
            and not (
                shorter
                and _gap(room[unsigned(new)], cols, goal) > _gap(room[unsigned(old)], cols, goal)
            )
        ):
            entry = room[unsigned(old)]
            old += 1
        else:
            entry = room[unsigned(new)]
            new += 1

        here = grid[unsigned((entry & _CELL) + margin)] + 0
        while True:
            cell, col = entry & _CELL, entry >> 32
            cells[unsigned(step)] = cell
            if moves is not None:
                _copy_around(grid, margin, ways, moves, cell)
            nearer = (
                (cell >= goal_row + cols)
                | (col < goal_col) << 1
                | (cell < goal_row) << 2
                | (col > goal_col) << 3
            )
            mask, ahead = corridors[unsigned(4 * here)], entry + corridors[unsigned(4 * here + 1)]
            there = unsigned((ahead & _CELL) + margin)
            if not mask or grid[there] & SEEN:
                added = visit_neighbours(grid, cell + margin, offsets, visits, nearer) >> ADDED
                if shorter is None:
                    old_end = add_neighbours(room, old_end, entry, added & 15, jumps)
                else:
                    new_end = add_neighbours(room, new_end, entry, added & 15, jumps)
                later_end = add_neighbours(room, later_end, entry, added >> 4, jumps)
                mask = added & 15 | added >> 4
            elif not mask & nearer:
                grid[there] |= corridors[unsigned(4 * here + 2)]
                room[unsigned(later_end)] = ahead
                later_end += 1
            else:
                here = grid[there] | corridors[unsigned(4 * here + 2)] | SETTLED
                grid[there] = here
                if shorter is None:  # It would come straight out again.
                    masks[unsigned(step)] = mask
                    entry, step = ahead, step + 1
                    continue
                room[unsigned(new_end)] = ahead
                new_end += 1
            break
        masks[unsigned(step)] = mask
        step += 1
        if not nearer:
            break
        if step >= pause:
            if new - third > new_end - new:  # Reuse the memory of what has come out.
                for place in range(new_end - new):
                    room[third + place] = room[new + place]
                new, new_end = third, third + new_end - new
            yield step
            pause = step + chunk
    yield step


@helper
def _begin_round(grid: U8, margin: int, room: I64, place: int, end: int) -> int:
    """Move entries to the start of `room`, but for those that a shorter path has outdated."""
    kept = 0
    while place != end:
        entry = room[unsigned(place)]
        at = unsigned((entry & _CELL) + margin)
        room[unsigned(kept)], state = entry, grid[at]
        grid[at] = state | SETTLED
        kept += state & SETTLED == 0
        place += 1
    return kept


@helper
def _copy_around(grid: U8, margin: int, ways: Ways, moves: U8, cell: int) -> None:
    for offset, bit in ways:
        if moves[unsigned(cell)] & bit:
            grid[unsigned(cell + offset + margin)] |= moves[unsigned(cell + offset)]


@helper
def _gap(entry: int, cols: int, goal: tuple[int, int]) -> int:
    """The distance to the exit, times `cols`."""
    col = entry >> 32
    return abs((entry & _CELL) - col - goal[0] * cols) + abs(col - goal[1]) * cols
