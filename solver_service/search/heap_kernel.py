"""The kernel for every ranking that needs a real heap. kernels.py explains the arguments."""

from collections.abc import Iterator

import numpy as np

from shared.arrays import F64, I64, U8, U32
from shared.direction import DIAGONAL_LENGTH
from shared.kernels import Kernel, helper, unsigned
from solver_service.search.grid import Ways, flags


@helper
def _distance(cell: int, cols: int, exits: I64, diagonals: bool) -> float:
    row, nearest = cell // cols, np.inf
    for place in range(0, len(exits), 2):
        down, across = abs(row - exits[place]), abs(cell - row * cols - exits[place + 1])
        saved = (2 - DIAGONAL_LENGTH) * min(down, across) if diagonals else 0.0
        nearest = min(nearest, down + across - saved)
    return nearest


@helper
def _comes_before(heap: F64, place: int, key: float, tie: float) -> bool:
    other = heap[unsigned(4 * place)]
    return bool(other < key or (other == key and heap[unsigned(4 * place + 1)] < tie))


@helper
def _copy_entry(heap: F64, source: int, target: int) -> None:
    for part in range(4):
        heap[unsigned(4 * target + part)] = heap[unsigned(4 * source + part)]


@helper
def _remove_top(heap: F64, size: int) -> None:
    """`size` is the new size, so the entry at that place is the one that must move."""
    key, tie, place = heap[4 * size], heap[4 * size + 1], 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        if child + 1 < size and _comes_before(
            heap, child + 1, heap[4 * child], heap[4 * child + 1]
        ):
            child += 1
        if not _comes_before(heap, child, key, tie):
            break
        _copy_entry(heap, child, place)
        place = child
    _copy_entry(heap, size, place)


@Kernel
def by_heap(
    grid: U8, cols: int, ways: Ways, cells: U32, masks: U8, chunk: int,
    start: int, exits: I64, costs: U8, cheapest: F64, weights: tuple[float, float, float, float],
) -> Iterator[int]:  # fmt: skip
    """An entry of the binary heap is four floats: its key, its tie, its cell, its length or cost.

    `weights` are those of the length or cost and of the distance in the key, and of the length and
    the age in the tie. With room in `cheapest`, moves have costs and cells are added again.
    """
    seen, is_exit, done = flags(ways)
    so_far_weight, distance_weight, length_weight, age_weight = weights
    by_cost, heap = len(cheapest) > 0, np.zeros(4 * 64)
    heap[2] = start
    size, added, step, pause = 1, 0, 0, chunk
    while size:
        cell, so_far = int(heap[2]), heap[3]
        size -= 1
        _remove_top(heap, size)
        here, mask = grid[unsigned(cell + cols + 1)], 0
        if here & done:
            continue  # Outdated by a cheaper path to the same cell.
        grid[unsigned(cell + cols + 1)] |= done
        if 4 * (size + 9) > len(heap):
            heap = np.concatenate((heap, np.empty(len(heap))))

        for offset, bit in ways:
            neighbour, total = cell + offset, so_far + 1
            there = grid[unsigned(neighbour + cols + 1)]
            if not here & bit or there & (done if by_cost else seen):
                continue
            if by_cost:
                price = costs[unsigned(neighbour)] if len(costs) else 1
                total = so_far + (DIAGONAL_LENGTH if bit > 15 else 1.0) * price
                if there & seen and total >= cheapest[unsigned(neighbour)]:
                    continue
                cheapest[unsigned(neighbour)] = total
            grid[unsigned(neighbour + cols + 1)] = there | seen
            mask |= bit
            added += 1
            key, tie = so_far_weight * total, length_weight * total + age_weight * added
            if distance_weight:
                key += _distance(neighbour, cols, exits, len(ways) > 4)
            place = size
            while place and not _comes_before(heap, (place - 1) >> 1, key, tie):
                _copy_entry(heap, (place - 1) >> 1, place)
                place = (place - 1) >> 1
            heap[4 * place], heap[4 * place + 1] = key, tie
            heap[4 * place + 2], heap[4 * place + 3] = neighbour, total
            size += 1
        cells[unsigned(step)], masks[unsigned(step)] = cell, mask
        step += 1
        if here & is_exit:
            break
        if step == pause:
            yield step
            pause += chunk
    yield step
