"""Block text in other people's conventions, 0/1 grids and CSV: one symbol a cell."""

from dataclasses import replace

import numpy as np

from mazetrace.formats.codecs.native_text import costs_in
from mazetrace.formats.draft import Draft, cells_where
from mazetrace.formats.guess.border import box_round, is_enclosed
from mazetrace.formats.guess.character_grid import CharacterGrid
from mazetrace.formats.guess.ends import border_gaps, draft_from_blocks
from mazetrace.formats.guess.layout import Layout
from mazetrace.formats.guess.long_entries import one_symbol_a_cell
from mazetrace.formats.guess.margins import rectangle
from mazetrace.formats.guess.symbols import Symbols, meaning_of
from mazetrace.formats.guess.table import cut_into_cells
from mazetrace.formats.source import Source
from mazetrace.maze.cells import block_cells
from mazetrace.system.arrays import Bools


def read(layout: Layout, source: Source) -> Draft:
    table = cut_into_cells(layout, source)
    lines, numbers = one_symbol_a_cell(table, source)
    grid = replace(rectangle(lines, table.is_separated, layout, source), numbers=numbers)
    layout.header.check(_sizes_of(grid, layout), source)
    symbols = meaning_of(grid, layout.legend, source)

    solid = grid.where(symbols.wall)
    if source.options.format is None and not table.is_separated and _is_doubled(grid, solid):
        source.assume("each cell is drawn two characters wide", "--format blocks")
        grid, solid = _halved(grid, symbols), solid[:, 0::2]
    draft = draft_from_blocks(solid)
    draft.entrances = cells_where(grid.where(symbols.entrance))
    draft.exits = cells_where(grid.where(symbols.exits))
    draft.costs = costs_in(grid.codes) if symbols.has_costs else None
    if not (draft.entrances or draft.exits or source.positions):
        _shut_out_the_margin(draft, solid, source)
    return draft


def _sizes_of(grid: CharacterGrid, layout: Layout) -> list[tuple[int, int]]:
    """What a header may call the size: in cells, in pairs of characters, or in rooms."""
    rows, cols = grid.codes.shape
    sizes = [(rows, cols)]
    if cols % 2 == 0 and cols >= 10:
        sizes.append((rows, cols // 2))
    if rows % 2 == cols % 2 == 1 and len(layout.header.numbers) <= 2:
        sizes.append((rows // 2, cols // 2))
    return sizes


def _is_doubled(grid: CharacterGrid, solid: Bools) -> bool:
    """Whether each cell is drawn with two characters, to look square in a terminal."""
    rows, cols = solid.shape
    if rows < 5 or cols < 10 or cols % 2 or not (solid[:, 0::2] == solid[:, 1::2]).all():
        return False
    return bool(solid[1:-1, 2:-2].any() and grid.where(" ").any())


def _halved(grid: CharacterGrid, symbols: Symbols) -> CharacterGrid:
    is_marked = grid.where(symbols.entrance + symbols.exits)[:, 1::2]
    left, right = grid.codes[:, 0::2], grid.codes[:, 1::2]
    return replace(grid, codes=np.where(is_marked | (left == ord(" ")), right, left))


def _shut_out_the_margin(draft: Draft, solid: Bools, source: Source) -> None:
    """Make wall of the floor round a walled maze, so that no path goes round the outside."""
    if not solid.any() or solid[[0, -1]].any() or solid[:, [0, -1]].any():
        return
    rows, cols = box = box_round(solid)
    gaps = [
        [(row + rows.start, col + cols.start) for row, col in gap]
        for gap in border_gaps(~solid[box])
    ]
    if is_enclosed(solid[box]) and min(solid[box].shape) >= 5 and len(gaps) != 1:
        walled = np.ones_like(solid)
        walled[box] = solid[box]
        ends = [source.options.entrance, *source.options.exits]
        if not any(
            end and end[0] in range(len(solid)) and end[1] in range(solid.shape[1]) and walled[end]
            for end in ends
        ):
            source.assume("the floor outside the outer wall is a margin", "an end that is in it")
            draft.cells, draft.gaps = block_cells(walled), lambda: gaps
