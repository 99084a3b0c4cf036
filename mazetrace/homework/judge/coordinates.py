"""The ways in which programs write a cell's position."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from mazetrace.maze.direction import Cell
from mazetrace.maze.maze import Maze


class Coordinates(NamedTuple):
    upward: bool = False
    origin: int = 0
    swapped: bool = False

    def read(self, written: Cell, maze: Maze) -> Cell:
        row, col = (part - self.origin for part in (written[::-1] if self.swapped else written))
        return maze.rows - 1 - row if self.upward else row, col

    def written(self, cell: Cell, maze: Maze) -> Cell:
        row = (maze.rows - 1 - cell[0] if self.upward else cell[0]) + self.origin
        col = cell[1] + self.origin
        return (col, row) if self.swapped else (row, col)

    @property
    def conventions(self) -> list[str]:
        return [
            *(["x and y are swapped: cells are col row, not row col"] if self.swapped else []),
            *(["rows and columns count from 1, not from 0"] if self.origin else []),
            *(["y counts up from the bottom"] if self.upward else []),
        ]


def all_coordinates() -> Iterator[Coordinates]:
    for upward, origin, swapped in product((False, True), (0, 1), (False, True)):
        if swapped or not upward:
            yield Coordinates(upward, origin, swapped)
