"""Four ways to carve a perfect maze: one with exactly one path between any two rooms.

Each works on a grid with a rim of taken rooms around it, so no move needs a bounds check. A room's
byte gains the bit of each passage that leaves it. Each yields its count of rooms now and then, so
that it can be watched and cancelled.
"""

from collections.abc import Iterator

from shared.system.arrays import I64, U8, U32, U64
from shared.system.jit import Kernel, helper, unsigned
from solver_service.splitmix import draw_below

RIM = 16
IN_MAZE = 32
_ON_FRONTIER = 64

_REPORT_EVERY = 65_536


@helper
def _connect(rooms: U8, offsets: I64, room: int, way: int) -> None:
    rooms[unsigned(room)] |= 1 << way | IN_MAZE
    rooms[unsigned(room + offsets[way])] |= 1 << (way ^ 2) | IN_MAZE  # way ^ 2 is the way back.


@helper
def _random_way(rooms: U8, offsets: I64, room: int, flags: int, want: int, random: U64) -> int:
    """The direction of a random neighbour whose `flags` equal `want`, or -1 if there is none."""
    ways = count = 0
    for way in range(4):  # Each test is a coin toss, so it is arithmetic here, and not a branch.
        fits = rooms[unsigned(room + offsets[way])] & flags == want
        ways |= fits * way << 2 * count
        count += fits
    return ways >> 2 * draw_below(random, count) & 3 if count else -1


@Kernel
def backtracker(rooms: U8, offsets: I64, start: int, stack: U32, random: U64) -> Iterator[int]:
    """Walk at random, and back up at dead ends. Makes long, winding corridors."""
    rooms[start] |= IN_MAZE
    room, height, carved = start, 0, 1
    while True:
        way = _random_way(rooms, offsets, room, RIM | IN_MAZE, 0, random)
        if way < 0:
            if not height:
                return
            height -= 1
            room = stack[unsigned(height)]
            continue
        _connect(rooms, offsets, room, way)
        stack[unsigned(height)] = room
        room += offsets[way]
        height += 1
        carved += 1
        if carved % _REPORT_EVERY == 0:
            yield carved


@Kernel
def prim(rooms: U8, offsets: I64, start: int, frontier: U32, random: U64) -> Iterator[int]:
    """Grow from one room, adding a random room beside the maze. Makes many short dead ends."""
    rooms[start] |= IN_MAZE
    room, waiting, carved = start, 0, 1
    while True:
        for way in range(4):
            neighbour = room + offsets[way]
            if not rooms[neighbour]:
                rooms[neighbour] = _ON_FRONTIER
                frontier[waiting] = neighbour
                waiting += 1
        if not waiting:
            return
        chosen = draw_below(random, waiting)
        waiting -= 1
        room, frontier[chosen] = frontier[chosen], frontier[waiting]
        _connect(rooms, offsets, room, _random_way(rooms, offsets, room, IN_MAZE, IN_MAZE, random))
        carved += 1
        if carved % _REPORT_EVERY == 0:
            yield carved


@helper
def _region_of(leader: U32, room: int) -> int:
    while leader[room] != room:
        leader[room] = leader[leader[room]]
        room = leader[room]
    return room


@Kernel
def kruskal(rooms: U8, offsets: I64, start: int, scratch: U32, random: U64) -> Iterator[int]:
    """Take the walls in random order, and open each that joins two separate regions."""
    leader, walls = scratch[: len(rooms)], scratch[len(rooms) :]
    count = 0
    for room in range(len(rooms)):
        leader[room] = room
        for way in range(1, 3):  # east and south: each wall once
            if not rooms[room] & RIM and not rooms[room + offsets[way]] & RIM:
                walls[count] = 4 * room + way
                count += 1
    carved = 1
    for left in range(count, 0, -1):
        chosen = draw_below(random, left)
        room, way = walls[chosen] // 4, walls[chosen] % 4
        walls[chosen] = walls[left - 1]
        here, there = _region_of(leader, room), _region_of(leader, room + offsets[way])
        if here != there:
            leader[max(here, there)] = min(here, there)
            _connect(rooms, offsets, room, way)
            carved += 1
        if left % _REPORT_EVERY == 0:
            yield carved


@Kernel
def wilson(rooms: U8, offsets: I64, start: int, left_by: U32, random: U64) -> Iterator[int]:
    """Walk at random until the maze is hit, and carve the walk without its loops.

    Every perfect maze is equally likely. Keeping only the last way out of a room erases the loops.
    """
    rooms[start] |= IN_MAZE
    carved, moves = 1, 0
    for first in range(len(rooms)):
        room = first
        while not rooms[room] & (RIM | IN_MAZE):
            left_by[room] = _random_way(rooms, offsets, room, RIM, 0, random)
            room += offsets[left_by[room]]
            moves += 1
            if moves % _REPORT_EVERY == 0:
                yield carved
        end, room = room, first
        while room != end:
            _connect(rooms, offsets, room, left_by[room])
            room += offsets[left_by[room]]
            carved += 1
