"""The loops that turn steps of a cell and a mask into facts about each cell."""

from mazetrace.maze.direction import DIAGONAL_LENGTH
from mazetrace.system.arrays import F64, I64, U8, U32
from mazetrace.system.jit import Kernel, unsigned
from mazetrace.trace.step_grid import COUNTDOWN_TOP

# For each mask, the number of its lowest bit.
_LOWEST_WAY = tuple((mask & -mask).bit_length() - 1 for mask in range(256))


@Kernel
def record_masks(
    cells: U32,
    masks: U8,
    first_step: int,
    is_walk: bool,
    is_two_ended: bool,
    offsets: I64,
    added_at: U32,
    retrieved_at: U32,
    parent: U8,
    repeats: U8,
    prices: U8,
    lengths: U32,
    costs: F64,
) -> bool:
    """Fill the arrays from `added_at` on. Returns False if a step leaves the grid."""
    for number in range(len(cells)):
        cell, mask, moment = cells[number], masks[number] + 0, COUNTDOWN_TOP - first_step - number
        if cell >= len(parent):
            return False
        if not (is_walk and mask):
            retrieved_at[cell] = moment
        while mask:
            way = _LOWEST_WAY[unsigned(mask)]
            mask &= mask - 1
            if not 0 <= cell + offsets[way] < len(parent):
                return False
            neighbour = unsigned(cell + offsets[way])
            if not added_at[neighbour]:
                added_at[neighbour] = moment
            else:
                repeats[number] += 1
                if is_two_ended:
                    continue  # The halves have met, and each keeps its own parents.
            parent[neighbour] = way + 1
            if len(lengths):
                price = prices[neighbour] if len(prices) else 1
                lengths[neighbour] = lengths[cell] + 1
                costs[neighbour] = costs[cell] + price * (DIAGONAL_LENGTH if way > 3 else 1.0)
    return True


@Kernel
def follow_parents(parent: U8, offsets: I64, cell: int, path: U32) -> int:
    """Fill `path` from its end with `cell` and its ancestors, and return where it starts."""
    start = len(path) - 1
    path[start] = cell
    while parent[unsigned(cell)] and start:
        cell -= offsets[unsigned(parent[unsigned(cell)] - 1)]
        start -= 1
        path[start] = cell
    return start
