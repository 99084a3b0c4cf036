"""Laying carved rooms out as blocks, at exactly the size asked for."""

import numpy as np

from mazetrace.maze.cells import passages
from mazetrace.maze.maze import Maze
from mazetrace.system.arrays import I64, U8, U64
from mazetrace.system.splitmix import draw_below


def rooms_along(length: int) -> int:
    return max(1, (length - 1) // 2)


def lattice_lines(length: int, random: U64) -> I64:
    """Which line of the lattice each of `length` lines shows. Rooms are on its odd lines."""
    if length < 3:  # There is no room for a border on both sides.
        return np.arange(1, length + 1)
    if length % 2:
        return np.arange(length)
    # An even length takes one line of wall twice. That lengthens passages, and makes no loop.
    doubled = 2 + 2 * draw_below(random, max(1, rooms_along(length) - 1))
    return np.insert(np.arange(length - 1), doubled, doubled)


def as_blocks(rooms: U8, lines: tuple[I64, I64]) -> Maze:
    """Lay rooms and walls out on alternate lines, with a gap in the border at each end."""
    (east, south), (rows, cols) = passages(rooms), map(len, lines)
    floor = np.zeros((2 * rooms.shape[0] + 1, 2 * rooms.shape[1] + 1), bool)
    floor[1::2, 1::2] = True
    floor[1::2, 2:-1:2] = east
    floor[2:-1:2, 1::2] = south

    # The gaps go at the ends of the longer side, so that a maze one cell thick is a corridor.
    left_to_right = cols >= rows
    if left_to_right:
        floor[1, 0] = floor[-2, -1] = True
    else:
        floor[0, 1] = floor[-1, -2] = True

    for axis, length in enumerate((rows, cols)):
        if floor.shape[axis] != length:
            floor = floor.take(lines[axis], axis)
    if left_to_right:
        entrance, exit_ = (int(floor[:, 0].argmax()), 0), (int(floor[:, -1].argmax()), cols - 1)
    else:
        entrance, exit_ = (0, int(floor[0].argmax())), (rows - 1, int(floor[-1].argmax()))
    return Maze.from_blocks(~floor, entrance, [exit_])
