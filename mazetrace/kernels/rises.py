"""The kernel for A* with diagonals, one exit and no costs.

A move raises the key by nothing, or by one of five amounts. Keys never fall, so the paths that were
added with one rise are in the order of their keys, and a plain queue holds them. A round gathers
the entries of the least key from the five queues. __init__.py explains the common arguments.
"""

from collections.abc import Iterator

import numpy as np

from mazetrace.kernels.working_copy import copy_items, flags
from mazetrace.maze.direction import ALL_DIRECTIONS, DIAGONAL_LENGTH
from mazetrace.system.arrays import I64, U8, U16, U32
from mazetrace.system.jit import Kernel, helper, prefetch, unsigned

_SEEN, _DONE, _CAME_BY = flags(ALL_DIRECTIONS)
_DIAGONAL, _STRAIGHT = DIAGONAL_LENGTH.as_integer_ratio()  # Keys are whole numbers in this unit.
_LOW = 0xFFFFFFFF
_QUEUES, _NEVER = 5, 2**62
# A rise's queue, by the rise in quarters, three bits each. The greatest rise has the first queue,
# because of two equal keys, the one that rose more is the older.
_QUEUE_OF = sum(queue << 3 * quarters for queue, quarters in enumerate([11, 8, 5, 3, 2]))


@Kernel
def by_rises(
    grid: U16, cols: int, cells: U32, masks: U8, chunk: int,
    start: int, goal: tuple[int, int], in_order: I64, moves: I64, keys: U32,
) -> Iterator[int]:  # fmt: skip
    """The newest of a round comes out first. `keys` is for the low bits of each waiting key.

    `in_order` and `moves` are those of `ways_tables`.
    """
    margin, per_row = cols + 1, 1 / cols
    size = 2_048  # Of each queue, which is a ring. An entry is a key, and column << 32 | cell.
    queues, stack = np.empty(2 * _QUEUES * size, np.int64), np.empty(8 * size, np.int64)
    heads, tails = np.zeros(_QUEUES, np.int64), np.zeros(_QUEUES, np.int64)
    stack[0] = start
    key, height, step, pause, is_over = 0, 1, 0, chunk, False
    while not is_over:
        for _ in range(size // 16):  # Too few steps to fill half a queue.
            if not height:
                key = _least_key(queues, heads, tails, size)
                if key == _NEVER:
                    is_over = True
                    break
                height = _gather(queues, heads, tails, size, key, stack, grid, cols)
            height -= 1
            entry = stack[unsigned(height)]
            cell, col = entry & _LOW, entry >> 32
            here = grid[unsigned(cell + margin)] + 0
            if here & _DONE:  # Outdated by a cheaper path to the same cell.
                continue
            grid[unsigned(cell + margin)] = here | _DONE
            down, across = int((cell - col) * per_row + 0.5) - goal[0], col - goal[1]
            to_go, mask = _octile(down, across), 0
            back = moves[unsigned(4 * (here // _CAME_BY) + 3)] * (step != 0)
            ways = in_order[unsigned(here & 255 & ~back)]
            while ways:
                way, ways = (ways & 15) - 1, ways >> 4
                ahead = entry + moves[unsigned(4 * way)]
                at = unsigned((ahead & _LOW) + margin)
                there = grid[at] + 0
                if there & _DONE:
                    continue
                gaps = down + moves[unsigned(4 * way + 1)], across + moves[unsigned(4 * way + 2)]
                rise = (_DIAGONAL if way > 3 else _STRAIGHT) + _octile(gaps[0], gaps[1]) - to_go
                if there & _SEEN and rise >= keys[at] - key & _LOW:
                    continue
                grid[at], keys[at] = there & 255 | _SEEN | way * _CAME_BY, key + rise
                mask |= 1 << way
                if rise:
                    queue = _QUEUE_OF >> 3 * (4 * rise // _STRAIGHT) & 7
                    place = _place(queue, tails[unsigned(queue)], size)
                    queues[unsigned(place)], queues[unsigned(place + 1)] = key + rise, ahead
                    tails[unsigned(queue)] += 1
                else:
                    stack[unsigned(height)] = ahead
                    height += 1
            cells[unsigned(step)], masks[unsigned(step)] = cell, mask
            step += 1
            if not to_go:
                is_over = True
                break

        if max(height, (tails - heads).max()) >= size // 2:
            wider, taller = np.empty(4 * _QUEUES * size, np.int64), np.empty(16 * size, np.int64)
            copy_items(stack, 0, height, taller, 0)
            for each in range(_QUEUES):
                for count in range(heads[each], tails[each]):
                    old = _place(each, count, size)
                    copy_items(queues, old, old + 2, wider, _place(each, count, 2 * size))
            queues, stack, size = wider, taller, 2 * size
        if step >= pause or is_over:
            yield step
            pause = step + chunk


@helper
def _octile(down: int, across: int) -> int:
    down, across = abs(down), abs(across)
    return max(down, across) * _STRAIGHT + min(down, across) * (_DIAGONAL - _STRAIGHT)


@helper
def _place(queue: int, count: int, size: int) -> int:
    return 2 * (queue * size + (count & size - 1))


@helper
def _least_key(queues: I64, heads: I64, tails: I64, size: int) -> int:
    least = _NEVER
    for queue in range(_QUEUES):
        first = queues[unsigned(_place(queue, heads[queue], size))]
        least = min(least, first if heads[queue] != tails[queue] else _NEVER)
    return least


@helper
def _gather(
    queues: I64, heads: I64, tails: I64, size: int, key: int, stack: I64, grid: U16, cols: int
) -> int:
    """Move the entries of this key to the stack, the oldest first, and return its height."""
    height = 0
    for queue in range(_QUEUES):
        head = heads[queue]
        while head != tails[queue] and queues[unsigned(_place(queue, head, size))] == key:
            entry = stack[unsigned(height)] = queues[unsigned(_place(queue, head, size) + 1)]
            for row in range(3):
                prefetch(grid, (entry & _LOW) + row * cols + 1)
            head, height = head + 1, height + 1
        heads[queue] = head
    return height
