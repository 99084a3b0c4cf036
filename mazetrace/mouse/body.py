"""Where a mouse is, which way it faces, and what is in its way."""

import numpy as np

from mazetrace.maze.cells import walls_of
from mazetrace.maze.direction import DIAGONALS, DIRECTIONS, SOUTH, WEST, Cell
from mazetrace.maze.maze import Maze
from mazetrace.trace.replay import Agent

# The eight headings run clockwise from north.
HEADINGS = tuple(way for pair in zip(DIRECTIONS, DIAGONALS, strict=True) for way in pair)


class Body:
    """A mouse stands on a grid of half cells, whose points are middles, edges and posts."""

    def __init__(self, maze: Maze) -> None:
        self._width = 2 * maze.cols + 1
        blocked = np.ones((2 * maze.rows + 1, self._width), bool)
        blocked[1::2, 1::2] = False
        blocked[1::2, ::2], blocked[::2, 1::2] = walls_of(maze.cells)
        self._is_blocked = blocked.tobytes()
        self._offsets = [way.d_row * self._width + way.d_col for way in HEADINGS]
        self._start = (2 * maze.entrance[0] + 1) * self._width + 2 * maze.entrance[1] + 1
        self.go_to_start()

    def go_to_start(self) -> None:
        self._point, self._heading = self._start, 0

    @property
    def cell(self) -> Cell:
        """An edge belongs to the cell north or east of it."""
        down, across = divmod(self._point, self._width)
        return (down - 1) // 2, across // 2

    @property
    def agent(self) -> Agent:
        down, across = divmod(self._point, self._width)
        side = SOUTH if down % 2 == 0 else WEST if across % 2 == 0 else None
        return Agent(self.cell, HEADINGS[self._heading], side)

    def free_half_steps(self, eighths: int, most: int) -> int:
        """How far the mouse could go, up to `most`, after so many eighths of a turn clockwise."""
        offset, point, free = self._offsets[(self._heading + eighths) % 8], self._point, 0
        while free < most and not self._is_blocked[point := point + offset]:
            free += 1
        return free

    def take_half_step(self) -> None:
        self._point += self._offsets[self._heading]

    def turn(self, eighths: int) -> None:
        self._heading = (self._heading + eighths) % 8
