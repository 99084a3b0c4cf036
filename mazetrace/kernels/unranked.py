"""The kernels whose open list goes by age alone. __init__.py explains the arguments."""

from collections.abc import Iterator

from mazetrace.kernels.working_copy import (
    ADDED,
    AHEAD,
    WIDE,
    Ways,
    fetch_around,
    flags,
    visit_neighbours,
)
from mazetrace.system.arrays import I64, U8, U32, U64
from mazetrace.system.jit import Kernel, helper, unsigned
from mazetrace.system.splitmix import draw_below

_BATCH = 256


@Kernel
def breadth_first(
    grid: U8, cols: int, ways: Ways, cells: U32, masks: U8, chunk: int,
    offsets: tuple[int, ...], visits: U32, jumps: I64,
) -> Iterator[int]:  # fmt: skip
    """A queue for real mazes. Its trace is its open list, so cells are added straight to `cells`.

    A maze makes every branch a coin toss, so this has almost none. It finds the masks for a batch
    of waiting cells, and then adds the neighbours.
    """
    _, is_exit, _ = flags(ways)
    step, end, pause, here = 0, 1, chunk, 0
    while step < end and not here & is_exit:
        first, stop = step, min(end, step + _BATCH)
        while step != stop and not here & is_exit:
            if end - step > WIDE:
                fetch_around(grid, cells[unsigned(step + AHEAD)], cols)
            at = cells[unsigned(step)] + cols + 1
            here = grid[unsigned(at)]
            masks[unsigned(step)] = visit_neighbours(grid, at, offsets, visits, 0) >> ADDED
            step += 1
        for place in range(first, step):
            end = add_neighbours(cells, end, cells[unsigned(place)], masks[unsigned(place)], jumps)
        if step >= pause:
            yield step
            pause = step + chunk
    yield step


@helper
def add_neighbours(waiting: U32 | I64, end: int, entry: int, mask: int, jumps: I64) -> int:
    """Append an entry for each direction in `mask`, and return the new end."""
    count = jumps[unsigned(mask)]
    first, second = jumps[unsigned(256 + mask)], jumps[unsigned(512 + mask)]
    # Writing two, whatever the count, is cheaper than asking. Spare ones are overwritten.
    waiting[unsigned(end)], waiting[unsigned(end + 1)] = entry + first, entry + second
    if count > 2:
        for more in range(2, 8):  # With a fixed range, the compiler does not try to vectorise.
            if more == count:
                break
            waiting[unsigned(end + more)] = entry + jumps[unsigned(256 * (more + 1) + mask)]
    return end + int(count)


@Kernel
def by_age(
    grid: U8, cols: int, ways: Ways, cells: U32, masks: U8, chunk: int,
    marks: tuple[int, ...], waiting: U32, newest: bool | None, random: U64 | None,
) -> Iterator[int]:  # fmt: skip
    """A stack; with `random`, the walker; with `newest` None, a queue whose `waiting` is `cells`.

    None, unlike False, is known to the compiler, which then leaves the other branch out.
    """
    seen, is_exit, _ = flags(ways)
    height, step, pause = 1, 0, chunk
    while height > (step if newest is None else 0):
        cell = waiting[unsigned(step if newest is None else height - 1)]
        at, mask = cell + cols + 1, 0
        here = grid[unsigned(at)]
        if newest is None and height - step > WIDE:
            fetch_around(grid, waiting[unsigned(step + AHEAD)], cols)
        if random is None:
            height -= newest is not None
            wanted = here
        elif here & is_exit:
            break
        else:
            wanted = _random_way(grid, at, ways, random)
            height -= wanted == 0
        for turn in range(len(ways)):
            offset, bit = ways[turn]
            if not grid[unsigned(at + offset)] & seen and wanted & bit:
                grid[unsigned(at + offset)] |= marks[turn]
                waiting[unsigned(height)] = cell + offset
                height += 1
                mask |= bit
        if newest is not None:
            cells[unsigned(step)] = cell
        masks[unsigned(step)] = mask
        step += 1
        if here & is_exit:
            break
        if step == pause:
            yield step
            pause += chunk
    yield step


@helper
def _random_way(grid: U8, at: int, ways: Ways, random: U64) -> int:
    choices = count = 0
    for offset, bit in ways:
        if grid[unsigned(at)] & bit and not grid[unsigned(at + offset)] & flags(ways)[0]:
            choices |= bit << 8 * count
            count += 1
    return choices >> 8 * draw_below(random, count) & 255 if count else 0


@Kernel
def two_ended(
    grid: U8, cols: int, ways: Ways, cells: U32, masks: U8, chunk: int,
    roots: int,
) -> Iterator[int]:  # fmt: skip
    """Two queues that take turns by length are one queue whose cells know their side."""
    seen, is_exit, is_backward = flags(ways)
    step, end, pause, backward = 0, roots, chunk, roots - 1
    while True:
        at = cells[unsigned(step)] + cols + 1
        here, mask, before = grid[unsigned(at)], 0, end
        side = here & is_backward
        is_over = here & (is_exit | is_backward) == is_exit
        for offset, bit in ways:
            if (
                not is_over
                and here & bit
                and grid[unsigned(at + offset)] & (seen | is_backward) == seen | side ^ is_backward
            ):
                mask, is_over = bit, True
        for offset, bit in ways:
            if not is_over and here & bit and not grid[unsigned(at + offset)] & seen:
                grid[unsigned(at + offset)] |= seen | side
                cells[unsigned(end)] = at + offset - cols - 1
                end += 1
                mask |= bit
        masks[unsigned(step)] = mask
        step += 1
        backward += end - before - 1 if side else 0
        if is_over or backward == 0 or backward == end - step:
            break
        if step == pause:
            yield step
            pause += chunk
    yield step
