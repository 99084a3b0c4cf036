"""A maze's cells as an array of bytes, and how those relate to blocks, passages and walls."""

import numpy as np

from mazetrace.maze.direction import EAST, NORTH, SOUTH, WEST
from mazetrace.system.arrays import U8, Bools

# A cell's byte holds the bits of its open directions, or this bit alone.
SOLID = 16


def passage_cells(east: Bools, south: Bools) -> U8:
    """Cell bytes, given which cells connect to the next on the right and to the next below."""
    across, down = east.view(np.uint8), south.view(np.uint8)
    return _with_bits((east.shape[0], south.shape[1]), down, across, down, across)


def passages(cells: U8) -> tuple[Bools, Bools]:
    """Which cells connect to the next on the right, and which to the next below."""
    return (cells[:, :-1] & EAST.bit) != 0, (cells[:-1] & SOUTH.bit) != 0


def walls_of(cells: U8) -> tuple[Bools, Bools]:
    """Which upright and which level walls stand, the outer ones included."""
    upright = np.hstack([cells & WEST.bit, cells[:, -1:] & EAST.bit]) == 0
    return upright, np.vstack([cells & NORTH.bit, cells[-1:] & SOUTH.bit]) == 0


def wall_pattern(cells: U8) -> Bools:
    """Thin walls as a drawing has them: they take a row and a column between the rooms."""
    pattern = np.ones((2 * cells.shape[0] + 1, 2 * cells.shape[1] + 1), bool)
    pattern[1::2, 1::2] = False
    pattern[1::2, ::2], pattern[::2, 1::2] = walls_of(cells)
    return pattern


def block_cells(solid: Bools) -> U8:
    floor = (~solid).view(np.uint8)
    cells = _with_bits(solid.shape, floor[:-1], floor[:, 1:], floor[1:], floor[:, :-1])
    cells ^= SOLID  # Floor is flipped twice and so kept. A block is cleared in between.
    cells *= floor
    cells ^= SOLID
    return cells


def _with_bits(shape: tuple[int, ...], north: U8, east: U8, south: U8, west: U8) -> U8:
    """Pack four grids of bits into one of bytes. It shifts in place, to need no second grid."""
    cells = np.zeros(shape, np.uint8)
    parts = cells[:, 1:], cells[:-1], cells[:, :-1], cells[1:]
    for part, bit in zip(parts, (west, south, east, north), strict=True):
        cells += cells
        part += bit
    return cells
