"""Block text: one character a cell. Ours, and Pacman's."""

import numpy as np

from shared.arrays import U8, U32
from shared.errors import BadInput
from shared.formats.reading import ReadOptions, as_lines, cells_where, choose_ends
from shared.maze import SOLID, Maze


def read(grid: U32, options: ReadOptions) -> Maze:
    is_pacman = bool((grid == ord("%")).any())
    wall, floor, entrance, exit_ = ("%", " Go", "P", ".") if is_pacman else ("#", ". ", "S@", "E@")

    def where(symbols: str) -> np.ndarray:
        return np.isin(grid, [ord(symbol) for symbol in symbols])

    for row, col in cells_where(~where(wall + floor + entrance + exit_))[:1]:
        raise BadInput(f"line {row + 1}, column {col + 1}: unknown symbol {chr(grid[row, col])!r}")
    ends = choose_ends(cells_where(where(entrance)), cells_where(where(exit_)), options)
    return Maze.from_blocks(where(wall), *ends)


def write(maze: Maze) -> bytes:
    characters = np.where(maze.cells == SOLID, np.uint8(ord("#")), np.uint8(ord(".")))
    mark_ends(characters, maze)
    return as_lines(characters)


def mark_ends(characters: U8, maze: Maze) -> None:
    for cell in maze.exits:
        characters[cell] = ord("E")
    characters[maze.entrance] = ord("@" if maze.is_exit(maze.entrance) else "S")
