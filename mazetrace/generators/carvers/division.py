"""The carver that starts with no wall, and builds them."""

from mazetrace.generators.carvers.rooms import EAST, RIM, SOUTH, Carving
from mazetrace.system.arrays import I64, U8, U32, U64
from mazetrace.system.jit import Kernel, helper
from mazetrace.system.splitmix import draw_below


@Kernel
def division(rooms: U8, offsets: I64, start: int, stack: U32, random: U64, quiet: int) -> Carving:
    """The stack holds the chambers still to divide: a top left room, a height and a width each."""
    for room in range(len(rooms)):
        for way in (EAST, SOUTH):
            if not rooms[room] & RIM and not rooms[room + offsets[way]] & RIM:
                _flip_wall(rooms, offsets, room, way)
    below = offsets[SOUTH]
    top = _push(stack, 0, below + 1, len(rooms) // below - 2, below - 2)
    walls = 0
    yield walls, below + 1
    while top:
        top -= 3
        corner, height, width = stack[top], stack[top + 1], stack[top + 2]
        if draw_below(random, height + width) < height:
            split = 1 + draw_below(random, height - 1)
            first, length, along, way = corner + (split - 1) * below, width, 1, SOUTH
            top = _push(stack, top, corner + split * below, height - split, width)
            top = _push(stack, top, corner, split, width)
        else:
            split = 1 + draw_below(random, width - 1)
            first, length, along, way = corner + split - 1, height, below, EAST
            top = _push(stack, top, corner + split, height, width - split)
            top = _push(stack, top, corner, height, split)
        door = first + along * draw_below(random, length)
        for room in range(first, first + along * length, along):
            if room != door:
                _flip_wall(rooms, offsets, room, way)
        walls += 1
        if not walls & quiet:
            yield walls, door


@helper
def _push(stack: U32, top: int, corner: int, height: int, width: int) -> int:
    """Push a chamber, unless it is one room thick and so finished. Returns the new top."""
    if height < 2 or width < 2:
        return top
    stack[top], stack[top + 1], stack[top + 2] = corner, height, width
    return top + 3


@helper
def _flip_wall(rooms: U8, offsets: I64, room: int, way: int) -> None:
    rooms[room] ^= 1 << way
    rooms[room + offsets[way]] ^= 1 << (way ^ 2)
