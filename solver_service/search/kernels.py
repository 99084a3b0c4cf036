"""The searches again, as loops over flat arrays for numba to compile.

The readable searches are the specification: these must write the same steps, byte for byte. Each
fills `cells` and `masks`, and yields the count of steps after about every `chunk` and at the end.

`grid` is the maze's open directions, with the search's flags in the bits above them. It has a
margin on either side, so that any neighbour can be read. `ways` has, for each direction in the
order of adding, its offset and its bit. As a tuple, it lets the compiler unroll loops over it.
"""

from collections.abc import Iterator

from shared.arrays import I64, U8, U32, U64
from shared.kernels import Kernel, helper, unsigned
from solver_service.splitmix import draw_below

Ways = tuple[tuple[int, int], ...]

_BATCH = 512


@helper
def flags(ways: Ways) -> tuple[int, int, int, int]:
    """The bits for: seen, retrieved, an exit, and reached from the exits."""
    return 1 << len(ways), 2 << len(ways), 4 << len(ways), 8 << len(ways)


@Kernel
def breadth_first(
    grid: U8, cols: int, ways: Ways, cells: U32, masks: U8, chunk: int,
    offsets: tuple[int, ...], jumps: I64, counts: U8,
) -> Iterator[int]:  # fmt: skip
    """A queue for real mazes. Its trace is its open list, so cells are added straight to `cells`.

    A maze makes every branch a coin toss, so this has almost none. It finds the masks for a batch
    of waiting cells, and then adds the neighbours: `counts[mask]` of them, at `jumps[8 * mask:]`.
    A mask has no order, so it is found with `offsets`, which go by the directions' bits.
    """
    seen, _, is_exit, _ = flags(ways)
    step, end, pause, is_over = 0, 1, chunk, False
    while step < end and not is_over:
        stop = min(end, step + _BATCH)
        for place in range(step, stop):
            at = cells[unsigned(place)] + cols + 1
            here, blocked = grid[unsigned(at)], 0
            for way in range(len(offsets)):
                there = grid[unsigned(at + offsets[way])]
                blocked |= (there & seen) >> len(ways) - way
                grid[unsigned(at + offsets[way])] = there | (here >> way & 1) << len(ways)
            masks[unsigned(place)] = here & ~blocked & seen - 1
            if here & is_exit:
                stop, is_over = place + 1, True
                break
        for place in range(step, stop):
            cell, mask = cells[unsigned(place)], masks[unsigned(place)]
            count, first, second = (
                counts[mask],
                jumps[unsigned(8 * mask)],
                jumps[unsigned(8 * mask + 1)],
            )
            # Writing two, whatever the count, is cheaper than asking. Spare ones are overwritten.
            cells[unsigned(end)], cells[unsigned(end + 1)] = cell + first, cell + second
            if count > 2:
                for more in range(2, count):
                    cells[unsigned(end + more)] = cell + jumps[unsigned(8 * mask + more)]
            end += count
        step = stop
        if step >= pause:
            yield step
            pause = step + chunk
    yield step


@Kernel
def by_age(
    grid: U8, cols: int, ways: Ways, cells: U32, masks: U8, chunk: int,
    waiting: U32, newest: bool | None, random: U64 | None,
) -> Iterator[int]:  # fmt: skip
    """A stack; with `random`, the walker; with `newest` None, a queue whose `waiting` is `cells`.

    None, unlike False, is known to the compiler, which then leaves the other branch out.
    """
    seen, _, is_exit, _ = flags(ways)
    height, step, pause = 1, 0, chunk
    while height > (step if newest is None else 0):
        cell = waiting[unsigned(step if newest is None else height - 1)]
        at, mask = cell + cols + 1, 0
        here = grid[unsigned(at)]
        if random is None:
            height -= newest is not None
            wanted = here & seen - 1
        elif here & is_exit:
            break
        else:
            wanted = _random_way(grid, at, ways, random)
            height -= wanted == 0
        for offset, bit in ways:
            if wanted & bit and not grid[unsigned(at + offset)] & seen:
                grid[unsigned(at + offset)] |= seen
                waiting[unsigned(height)] = cell + offset
                height += 1
                mask |= bit
        cells[unsigned(step)], masks[unsigned(step)] = cell, mask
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
    seen, _, is_exit, is_backward = flags(ways)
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


@Kernel
def by_buckets(
    grid: U8, cols: int, ways: Ways, cells: U32, masks: U8, chunk: int,
    moves: U8 | None, strides: tuple[int, ...], room: I64,
    start: tuple[int, int], goal: tuple[int, int], shorter: bool | None, again: bool,
) -> Iterator[int]:  # fmt: skip
    """Least length + distance, for one exit, four directions and no costs.

    A move then leaves the sum as it is, or raises it by 2, so buckets can stand in for the heap:
    `old` has the current sum from the last round, `new` from this round, and `later` the next sum.
    Each fills in order of length. They are thirds of `room`, and an entry is row << 32 | column,
    to which each direction adds its stride.
    With `shorter` None the newest comes out first, and `old` serves for `new` as well.
    Given `moves`, the open directions are there, and `grid` has only flags.
    """
    seen, done, is_later, was_later = flags(ways)
    third, last = len(room) // 3, goal[0] << 32 | goal[1]
    old, old_end, old_base = 0, 1, 0
    new, new_end, later_base, later_end = third, third, 2 * third, 2 * third
    room[0] = start[0] << 32 | start[1]
    step, pause = 0, chunk
    while True:
        if old == old_end and (shorter is None or new == new_end):
            if later_end == later_base:
                break
            old_base, later_base, old_end = later_base, old_base, later_end
            old, later_end, new, new_end = old_base, later_base, third, third
            is_later, was_later = was_later, is_later
        if shorter is None:
            old_end -= 1
            entry = room[unsigned(old_end)]
        elif new == new_end or (
            old < old_end
            and not (shorter and _gap(room[unsigned(new)], goal) > _gap(room[unsigned(old)], goal))
        ):
            entry = room[unsigned(old)]
            old += 1
        else:
            entry = room[unsigned(new)]
            new += 1
        row, col = entry >> 32, entry & 0xFFFFFFFF
        at = (row + 1) * cols + col + 1
        here, mask = grid[unsigned(at)], 0
        if here & done:
            continue  # Outdated by a shorter path to the same cell.
        grid[unsigned(at)] = seen | done
        if moves is not None:
            here = moves[unsigned(at - cols - 1)]
        nearer = (
            (row > goal[0]) | (col < goal[1]) << 1 | (row < goal[0]) << 2 | (col > goal[1]) << 3
        )
        # Whether a neighbour is added is a coin toss, so it is arithmetic here, and not a branch.
        for turn in range(len(ways)):
            offset, bit = ways[turn]
            there = grid[unsigned(at + offset)]
            if not nearer & bit:
                adds = (here & bit != 0) & (there & seen == 0)
                grid[unsigned(at + offset)] = there | adds * (seen | is_later)
                room[unsigned(later_end)] = entry + strides[turn]
                later_end += adds
                mask |= adds * bit
            else:
                adds = (here & bit != 0) & ((there & seen == 0) | (again & (there & is_later != 0)))
                grid[unsigned(at + offset)] = there & ~(adds * is_later) | adds * seen
                room[unsigned(old_end if shorter is None else new_end)] = entry + strides[turn]
                old_end += adds * (shorter is None)
                new_end += adds * (shorter is not None)
                mask |= adds * bit
        cells[unsigned(step)], masks[unsigned(step)] = at - cols - 1, mask
        step += 1
        if entry == last:
            break
        if step == pause:
            if new - third > new_end - new:  # Reuse the memory of what has come out.
                for place in range(new_end - new):
                    room[third + place] = room[new + place]
                new, new_end = third, third + new_end - new
            yield step
            pause += chunk
    yield step


@helper
def _gap(entry: int, goal: tuple[int, int]) -> int:
    return abs((entry >> 32) - goal[0]) + abs((entry & 0xFFFFFFFF) - goal[1])
