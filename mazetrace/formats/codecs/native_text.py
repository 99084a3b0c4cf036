"""Our own block text, exactly as it is written. Nothing is guessed about such a file."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazetrace.formats.draft import Draft, cells_where
from mazetrace.formats.guess.character_grid import CharacterGrid
from mazetrace.formats.source import Source
from mazetrace.limits import check_size
from mazetrace.maze.cells import block_cells
from mazetrace.maze.characters import ENTRANCE_AND_EXIT, as_text
from mazetrace.maze.maze import Maze
from mazetrace.system.arrays import U8

_ENTRANCES, _EXITS = f"S{ENTRANCE_AND_EXIT}", f"E{ENTRANCE_AND_EXIT}"
_ALL_BYTES = f"#.23456789{_ENTRANCES}{_EXITS}\r\n".encode()


def read(source: Source) -> Draft | None:
    return read_symbols(source.text.encode(), source) if source.text.isascii() else None


def read_bytes(source: Source) -> Draft | None:
    """Read our own form straight from its bytes, which spares the time of decoding them."""
    return read_symbols(source.data, source)


def write(maze: Maze) -> bytes:
    return as_text(maze)


def read_symbols(data: bytes, source: Source) -> Draft | None:
    if source.options.wall or source.options.invert or data[:100].translate(None, _ALL_BYTES):
        return None
    rest = data.translate(None, b"#.\r\n")
    if rest.translate(None, _ALL_BYTES) or max(map(data.count, b"\r\n")) > source.most_lines:
        return None
    rows = data.strip().splitlines()
    if len(set(map(len, rows))) != 1:
        return None
    check_size(len(rows), len(rows[0]))
    grid = CharacterGrid(np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1), [])
    entrances, exits = cells_where(grid.where(_ENTRANCES)), cells_where(grid.where(_EXITS))
    if not entrances or not exits:
        return None
    costs = costs_in(grid.codes) if rest.strip((_ENTRANCES + _EXITS).encode()) else None
    return Draft(block_cells(grid.where("#")), "blocks", entrances, exits, costs=costs)


def costs_in(codes: NDArray[np.unsignedinteger[Any]]) -> U8:
    is_cost = (codes > ord("1")) & (codes <= ord("9"))
    costs: U8 = np.where(is_cost, codes - ord("0"), 1).astype(np.uint8)
    return costs
