"""Our own block text, exactly as it is written. Nothing is guessed about such a file."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazetrace.formats.draft import Draft, cells_where
from mazetrace.formats.guess.character_grid import CharacterGrid
from mazetrace.formats.source import Source
from mazetrace.limits import MAX_CELLS
from mazetrace.maze.cells import block_cells
from mazetrace.maze.characters import ENTRANCE_AND_EXIT
from mazetrace.system.arrays import U8

_ENTRANCES, _EXITS = f"S{ENTRANCE_AND_EXIT}", f"E{ENTRANCE_AND_EXIT}"
_COSTS = "23456789"


def read(source: Source) -> Draft | None:
    options, text = source.options, source.text
    if options.wall or options.invert or not text.isascii():
        return None
    rest = text.encode().translate(None, b"#.\n")
    if rest.translate(None, (_ENTRANCES + _EXITS + _COSTS).encode()):
        return None
    lines = [line for line in source.lines if line.text]
    has_gaps = lines[-1].number - lines[0].number >= len(lines)
    if has_gaps or len({len(line.text) for line in lines}) > 1:
        return None
    grid = CharacterGrid.of(lines, MAX_CELLS)
    entrances, exits = cells_where(grid.where(_ENTRANCES)), cells_where(grid.where(_EXITS))
    if not entrances or not exits:
        return None
    costs = costs_in(grid.codes) if rest.strip((_ENTRANCES + _EXITS).encode()) else None
    return Draft(block_cells(grid.where("#")), "blocks", entrances, exits, costs=costs)


def costs_in(codes: NDArray[np.unsignedinteger[Any]]) -> U8:
    is_cost = (codes > ord("1")) & (codes <= ord("9"))
    costs: U8 = np.where(is_cost, codes - ord("0"), 1).astype(np.uint8)
    return costs
