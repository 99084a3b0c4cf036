"""The grid of rooms that carvers work on."""

from collections.abc import Iterator

from mazetrace.system.arrays import I64, U8, U32, U64
from mazetrace.system.jit import helper, unsigned
from mazetrace.system.splitmix import draw_below

NORTH, EAST, SOUTH, WEST = range(4)

# A room's flags, above the four bits of its passages.
RIM = 16
IN_MAZE = 32
WAITING = 64

Carving = Iterator[tuple[int, int]]


@helper
def connect(rooms: U8, offsets: I64, room: int, way: int) -> None:
    rooms[unsigned(room)] |= 1 << way | IN_MAZE
    rooms[unsigned(room + offsets[way])] |= 1 << (way ^ 2) | IN_MAZE  # way ^ 2 is the way back.


@helper
def random_way(rooms: U8, offsets: I64, room: int, flags: int, want: int, random: U64) -> int:
    """The direction of a random neighbour whose `flags` equal `want`, or -1 if there is none."""
    ways = count = 0
    for way in range(4):  # Each test is a coin toss, so it is arithmetic here, and not a branch.
        fits = rooms[unsigned(room + offsets[way])] & flags == want
        ways |= fits * way << 2 * count
        count += fits
    return ways >> 2 * draw_below(random, count) & 3 if count else -1


@helper
def region_of(leader: U32, room: int) -> int:
    while leader[room] != room:
        leader[room] = leader[leader[room]]
        room = leader[room]
    return room


@helper
def join_regions(leader: U32, room: int, other: int) -> bool:
    """Merge the regions of two rooms (union-find), and return whether they were apart."""
    here, there = region_of(leader, room), region_of(leader, other)
    leader[max(here, there)] = min(here, there)
    return here != there
