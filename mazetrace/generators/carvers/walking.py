"""Carvers that walk from room to room."""

from mazetrace.generators.carvers.rooms import IN_MAZE, RIM, SOUTH, Carving, connect, random_way
from mazetrace.system.arrays import I64, U8, U32, U64
from mazetrace.system.jit import Kernel, unsigned
from mazetrace.system.splitmix import draw_below


@Kernel
def backtracker(
    rooms: U8, offsets: I64, start: int, stack: U32, random: U64, quiet: int
) -> Carving:
    rooms[start] |= IN_MAZE
    room, height, carved, steps = start, 0, 1, 0
    while True:
        if not steps & quiet:
            yield carved, room
        steps += 1
        way = random_way(rooms, offsets, room, RIM | IN_MAZE, 0, random)
        if way >= 0:
            connect(rooms, offsets, room, way)
            stack[unsigned(height)] = room
            room += offsets[way]
            height += 1
            carved += 1
        elif height:
            height -= 1
            room = stack[unsigned(height)]
        else:
            return


@Kernel
def hunt_and_kill(
    rooms: U8, offsets: I64, start: int, scratch: U32, random: U64, quiet: int
) -> Carving:
    """The walk starts at the top left, so the first unvisited room is always beside the maze."""
    room = hunted = offsets[SOUTH] + 1
    rooms[room] |= IN_MAZE
    carved = 1
    while True:
        if not (carved - 1) & quiet:
            yield carved, room
        way = random_way(rooms, offsets, room, RIM | IN_MAZE, 0, random)
        if way >= 0:
            connect(rooms, offsets, room, way)
            room += offsets[way]
        else:
            while hunted < len(rooms) and rooms[hunted]:
                hunted += 1
            if hunted == len(rooms):
                return
            room = hunted
            connect(
                rooms, offsets, room, random_way(rooms, offsets, room, IN_MAZE, IN_MAZE, random)
            )
        carved += 1


@Kernel
def aldous_broder(
    rooms: U8, offsets: I64, start: int, scratch: U32, random: U64, quiet: int
) -> Carving:
    width = offsets[SOUTH]
    count = (len(rooms) // width - 2) * (width - 2)
    rooms[start] |= IN_MAZE
    room, carved, steps = start, 1, 0
    yield carved, room
    while carved < count:
        way = draw_below(random, 4)
        flags = rooms[unsigned(room + offsets[way])]
        if flags & RIM:
            continue
        if not flags:
            connect(rooms, offsets, room, way)
            carved += 1
        room += offsets[way]
        steps += 1
        if not steps & quiet:
            yield carved, room


@Kernel
def wilson(rooms: U8, offsets: I64, start: int, left_by: U32, random: U64, quiet: int) -> Carving:
    """Keeping only the last way out of each room erases the walk's loops."""
    rooms[start] |= IN_MAZE
    carved, steps = 1, 0
    yield carved, start
    for first in range(len(rooms)):
        room = first
        while not rooms[room] & (RIM | IN_MAZE):
            steps += 1
            if not steps & quiet:
                yield carved, room
            left_by[room] = random_way(rooms, offsets, room, RIM, 0, random)
            room += offsets[left_by[room]]
        end, room = room, first
        while room != end:
            connect(rooms, offsets, room, left_by[room])
            room += offsets[left_by[room]]
            carved += 1
        if end != first and not quiet:
            yield carved, end
