"""Thin-wall text: rooms between posts, dashes and bars."""

import numpy as np

from shared.arrays import U8, U32
from shared.direction import EAST, NORTH, SOUTH, WEST
from shared.errors import BadInput
from shared.formats.blocks import mark_ends
from shared.formats.reading import ReadOptions, as_lines, cells_where, choose_ends
from shared.maze import Maze, passage_cells

PITCH = 3


def read(grid: U32, options: ReadOptions) -> Maze:
    if grid.shape[0] % 2 == 0 or grid.shape[1] % PITCH != 1 or min(grid.shape) < 3:
        raise BadInput("the lines do not form a whole grid of +--+ rooms")
    east = grid[1::2, PITCH:-1:PITCH] != ord("|")
    south = grid[2:-1:2, 1::PITCH] != ord("-")
    rooms = np.maximum(grid[1::2, 1::PITCH], grid[1::2, 2::PITCH])
    entrances, exits = (cells_where(np.isin(rooms, list(marks))) for marks in (b"S@", b"E@"))
    return Maze(passage_cells(east, south), *choose_ends(entrances, exits, options), "walls")


def write(maze: Maze) -> bytes:
    characters = wall_characters(maze.cells)
    mark_ends(characters[1::2, 1::PITCH], maze)
    return as_lines(characters)


def wall_characters(cells: U8) -> U8:
    """The posts and walls of these cells, as a grid of ASCII codes."""
    rows, cols = cells.shape
    characters = np.full((2 * rows + 1, PITCH * cols + 1), ord(" "), np.uint8)
    characters[::2, ::PITCH] = ord("+")
    upright = np.hstack([cells & WEST.bit, cells[:, -1:] & EAST.bit]) == 0
    level = np.vstack([cells & NORTH.bit, cells[-1:] & SOUTH.bit]) == 0
    characters[1::2, ::PITCH][upright] = ord("|")
    for offset in range(1, PITCH):
        characters[::2, offset::PITCH][level] = ord("-")
    return characters
