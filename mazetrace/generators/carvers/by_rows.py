"""Carvers that go through the rooms once, in reading order."""

from mazetrace.generators.carvers.rooms import (
    EAST,
    NORTH,
    RIM,
    SOUTH,
    WEST,
    Carving,
    connect,
    join_regions,
    region_of,
)
from mazetrace.system.arrays import I64, U8, U32, U64
from mazetrace.system.jit import Kernel, helper
from mazetrace.system.splitmix import draw_below


@Kernel
def binary_tree(
    rooms: U8, offsets: I64, start: int, scratch: U32, random: U64, quiet: int
) -> Carving:
    carved = 0
    for room in range(len(rooms)):
        if rooms[room] & RIM:
            continue
        has_north, has_west = not rooms[room + offsets[NORTH]] & RIM, not rooms[room - 1] & RIM
        if has_north and (not has_west or draw_below(random, 2)):
            connect(rooms, offsets, room, NORTH)
        elif has_west:
            connect(rooms, offsets, room, WEST)
        carved += 1
        if not (carved - 1) & quiet:
            yield carved, room


@Kernel
def sidewinder(
    rooms: U8, offsets: I64, start: int, scratch: U32, random: U64, quiet: int
) -> Carving:
    carved, run = 1, 0  # `run` counts the rooms that have been joined side by side.
    yield carved, offsets[SOUTH] + 1
    for room in range(len(rooms)):
        if rooms[room] & RIM:
            continue
        run += 1
        has_north, has_east = not rooms[room + offsets[NORTH]] & RIM, not rooms[room + 1] & RIM
        if has_east and (not has_north or draw_below(random, 2)):
            connect(rooms, offsets, room, EAST)
        elif has_north:
            connect(rooms, offsets, room - draw_below(random, run), NORTH)
            run = 0
        else:  # The top row is one corridor, and this is its end.
            run = 0
            continue
        carved += 1
        if not carved & quiet:
            yield carved, room


@Kernel
def eller(rooms: U8, offsets: I64, start: int, scratch: U32, random: U64, quiet: int) -> Carving:
    """Once a row is done, it matters only which of its rooms are in one region."""
    size, width = len(rooms), offsets[SOUTH]
    leader, members, sure_one = scratch[:size], scratch[size : 2 * size], scratch[2 * size :]
    for room in range(size):
        leader[room] = room
    carved = 1
    yield carved, width + 1
    for first in range(width + 1, size - width, width):
        end, is_last_row = first + width - 2, first + 2 * width > size
        for room in range(first, end - 1):
            if (is_last_row or draw_below(random, 2)) and join_regions(leader, room, room + 1):
                connect(rooms, offsets, room, EAST)
                carved += 1
                if not carved & quiet:
                    yield carved, room
        if is_last_row:
            return
        _draw_one_of_each_region(leader, members, sure_one, first, end, random)
        for room in range(first, end):
            if room == sure_one[region_of(leader, room)] or not draw_below(random, 4):
                join_regions(leader, room, room + width)
                connect(rooms, offsets, room, SOUTH)
                carved += 1
                if not carved & quiet:
                    yield carved, room


@helper
def _draw_one_of_each_region(
    leader: U32, members: U32, drawn: U32, first: int, end: int, random: U64
) -> None:
    """Pick a room of each region fairly: its nth room takes over with a chance of 1 in n."""
    for room in range(first, end):
        members[region_of(leader, room)] = 0
    for room in range(first, end):
        region = region_of(leader, room)
        members[region] += 1
        if not draw_below(random, members[region]):
            drawn[region] = room
