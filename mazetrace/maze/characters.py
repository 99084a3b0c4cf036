"""A maze as ASCII characters, in the form that `print` shows and that Mazetrace saves."""

from typing import Protocol

import numpy as np

from mazetrace.maze.cells import SOLID, walls_of
from mazetrace.maze.direction import Cell
from mazetrace.system.arrays import U8

ENTRANCE_AND_EXIT = "&"
PITCH = 3  # The characters from one post of a thin-wall maze to the next.


class _Maze(Protocol):
    """What is read of a `Maze` here. That class imports this file, to print itself."""

    @property
    def cells(self) -> U8: ...
    @property
    def costs(self) -> U8 | None: ...
    @property
    def entrance(self) -> Cell: ...
    @property
    def exits(self) -> tuple[Cell, ...]: ...
    @property
    def style(self) -> str: ...


def as_text(maze: _Maze) -> bytes:
    if maze.style == "blocks":
        return as_lines(symbols_of(maze))
    characters = wall_characters(maze.cells)
    characters[1::2, 1::PITCH] = symbols_of(maze, floor=" ")
    for row, col in (maze.entrance, *maze.exits):
        if maze.costs is not None and maze.costs[row, col] > 1:
            characters[2 * row + 1, PITCH * col + 2] = ord("0") + maze.costs[row, col]
    return as_lines(characters)


def symbols_of(maze: _Maze, wall: str = "#", floor: str = ".") -> U8:
    """An ASCII code for each cell."""
    symbols: U8 = np.full(maze.cells.shape, ord(floor), np.uint8)
    symbols += (maze.cells == SOLID).view(np.uint8) * np.uint8((ord(wall) - ord(floor)) % 256)
    if maze.costs is not None:
        symbols = np.where(maze.costs > 1, maze.costs + np.uint8(ord("0")), symbols)
    for cell in maze.exits:
        symbols[cell] = ord("E")
    symbols[maze.entrance] = ord(ENTRANCE_AND_EXIT if maze.entrance in maze.exits else "S")
    return symbols


def as_lines(characters: U8) -> bytes:
    return np.pad(characters, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()


def wall_characters(cells: U8, pitch: int = PITCH) -> U8:
    """The posts and walls of these cells, as a grid of ASCII codes."""
    rows, cols = cells.shape
    upright, level = walls_of(cells)
    characters = np.full((2 * rows + 1, pitch * cols + 1), ord(" "), np.uint8)
    characters[::2, ::pitch] = ord("+")
    characters[1::2, ::pitch] += upright.view(np.uint8) * np.uint8(ord("|") - ord(" "))
    for offset in range(1, pitch):
        characters[::2, offset::pitch] += level.view(np.uint8) * np.uint8(ord("-") - ord(" "))
    return characters
