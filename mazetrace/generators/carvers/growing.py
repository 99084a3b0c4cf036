"""Carvers that pick their next room or wall from a list."""

from mazetrace.generators.carvers.rooms import (
    EAST,
    IN_MAZE,
    RIM,
    SOUTH,
    WAITING,
    Carving,
    connect,
    join_regions,
    random_way,
)
from mazetrace.system.arrays import I64, U8, U32, U64
from mazetrace.system.jit import Kernel
from mazetrace.system.splitmix import draw_below


@Kernel
def prim(rooms: U8, offsets: I64, start: int, frontier: U32, random: U64, quiet: int) -> Carving:
    rooms[start] |= IN_MAZE
    room, waiting, carved = start, 0, 1
    while True:
        for way in range(4):
            neighbour = room + offsets[way]
            if not rooms[neighbour]:
                rooms[neighbour] = WAITING
                frontier[waiting] = neighbour
                waiting += 1
        if not (carved - 1) & quiet:
            yield carved, room
        if not waiting:
            return
        chosen = draw_below(random, waiting)
        waiting -= 1
        room, frontier[chosen] = frontier[chosen], frontier[waiting]
        rooms[room] = 0
        connect(rooms, offsets, room, random_way(rooms, offsets, room, IN_MAZE, IN_MAZE, random))
        carved += 1


@Kernel
def growing_tree(
    rooms: U8, offsets: I64, start: int, active: U32, random: U64, quiet: int
) -> Carving:
    """Always taking the last room would be the backtracker. Always a random one is like Prim."""
    rooms[start] |= IN_MAZE | WAITING
    active[0] = start
    room, count, carved, steps = start, 1, 1, 0
    yield carved, room
    while count:
        chosen = draw_below(random, count) if draw_below(random, 2) else count - 1
        room = active[chosen]
        way = random_way(rooms, offsets, room, RIM | IN_MAZE, 0, random)
        if way >= 0:
            connect(rooms, offsets, room, way)
            room += offsets[way]
            rooms[room] |= WAITING
            active[count] = room
            count += 1
            carved += 1
        else:
            rooms[room] ^= WAITING
            count -= 1
            active[chosen] = active[count]
        steps += 1
        if not steps & quiet:
            yield carved, room


@Kernel
def kruskal(rooms: U8, offsets: I64, start: int, scratch: U32, random: U64, quiet: int) -> Carving:
    leader, walls = scratch[: len(rooms)], scratch[len(rooms) :]
    count = 0
    for room in range(len(rooms)):
        leader[room] = room
        for way in (EAST, SOUTH):  # Each wall once.
            if not rooms[room] & RIM and not rooms[room + offsets[way]] & RIM:
                walls[count] = 4 * room + way
                count += 1
    carved = 1
    yield carved, start
    for left in range(count, 0, -1):
        chosen = draw_below(random, left)
        room, way = walls[chosen] // 4, walls[chosen] % 4
        walls[chosen] = walls[left - 1]
        if join_regions(leader, room, room + offsets[way]):
            connect(rooms, offsets, room, way)
            carved += 1
        if not left & quiet:
            yield carved, room
