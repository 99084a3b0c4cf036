"""Figures that describe a maze's shape."""

from typing import NamedTuple

import numpy as np

from mazetrace.maze.cells import SOLID
from mazetrace.maze.maze import Maze
from mazetrace.maze.reach import count_regions, fewest_moves


class Measures(NamedTuple):
    floor: int
    dead_ends: int  # Floor cells with one opening.
    junctions: int  # Floor cells with three or four openings.
    loops: int  # The passages that must be closed to leave one route at most between two cells.
    shortest: int | None  # The fewest moves to an exit, whatever they cost.


def measure(maze: Maze) -> Measures:
    with_openings = [0] * 5  # How many floor cells have 0, 1, 2, 3 and 4 openings.
    for bits in range(SOLID):
        with_openings[bits.bit_count()] += int(np.count_nonzero(maze.cells == bits))
    floor = sum(with_openings)
    passages = sum(openings * cells for openings, cells in enumerate(with_openings)) // 2
    # A region with no loop has one passage fewer than it has cells.
    loops = passages - (floor - count_regions(maze.cells))
    shortest = fewest_moves(maze.cells, maze.entrance, maze.exits)
    return Measures(floor, with_openings[1], sum(with_openings[3:]), loops, shortest)
