"""Block text in other people's conventions, 0/1 grids and CSV: one symbol a cell."""

import shlex

import numpy as np

from mazetrace.formats.border import box_round, count_gaps, gaps_within, is_enclosed, ring_of
from mazetrace.formats.codecs.native_text import costs_in
from mazetrace.formats.contest import Choice, Contest
from mazetrace.formats.draft import Draft, cells_where
from mazetrace.formats.ends import EITHER_END, draft_from_blocks, either_of
from mazetrace.formats.evidence import has_outer_wall
from mazetrace.formats.guess.character_grid import CharacterGrid, count_symbols
from mazetrace.formats.guess.layout import Layout
from mazetrace.formats.guess.margins import rectangle
from mazetrace.formats.guess.symbols import (
    CUSTOMARY,
    FLOORS,
    Symbols,
    meaning_of,
    possible_walls,
    walls_called,
)
from mazetrace.formats.guess.table import table_of
from mazetrace.formats.source import Source
from mazetrace.maze.cells import block_cells
from mazetrace.system.arrays import Bools

_SEPARATOR_IGNORED = 14.0
_LIKE_A_GRAPH = 12.0
_NOTHING_DRAWN = 10.0
_MOST_FIELDS, _FEW_KINDS = 4, 4  # A list of edges or of cells is narrow, with many kinds of entry.
_LEAST_DOUBLED = (5, 10)  # In a smaller drawing, the walls can come in pairs by chance.
_LEAST_NODES = 5


def enter(layout: Layout, contest: Contest) -> None:
    """Enter a reading for each way to cut the rows, and each symbol that may be wall."""
    for place, cut in enumerate([*layout.cutters, None]):
        source = layout.source.fork(_SEPARATOR_IGNORED if place else 0)
        if not contest.is_within_reach(source):
            return
        lines, long_entries = table_of(layout.written, cut, source)
        if any(line.text.strip() for line in lines):
            grid = rectangle(lines, cut is not None, layout, source)
            grid = grid._replace(long_entries=long_entries)
            _enter_each_wall(grid, cut is not None, layout, source, contest)


def _enter_each_wall(
    grid: CharacterGrid, is_separated: bool, layout: Layout, shared: Source, contest: Contest
) -> None:
    (rows, cols), counts, given = grid.codes.shape, count_symbols(grid.codes), shared.options.wall
    # A header may give the size in cells, in pairs of characters, or in rooms.
    sizes = [(rows, cols), *([(rows, cols // 2)] if cols % 2 == 0 and not is_separated else [])]
    is_in_rooms = rows % 2 == cols % 2 == 1 and layout.header.numbers == layout.header.size
    layout.header.check([*sizes, *([(rows // 2, cols // 2)] if is_in_rooms else [])], shared)
    shared.doubt += _LIKE_A_GRAPH if is_separated and _is_like_a_graph(grid, counts) else 0
    walls = possible_walls(grid, counts, shared.legend.wall)
    for doubt, wall in [(0.0, walls_called(given, grid))] if given else sorted(walls):
        if contest.is_within_reach(source := shared.fork(doubt)):
            symbols = meaning_of(grid, counts, wall, source)
            source.floor = grid.entry_of(symbols.floor[:1])
            if contest.is_within_reach(source):
                choice = Choice() if given else _choice_of(grid, symbols, doubt)
                contest.enter("blocks", _draft(grid, symbols, is_separated, source), source, choice)


def _is_like_a_graph(grid: CharacterGrid, counts: dict[str, int]) -> bool:
    """Whether the table is a list of edges, or says of each two nodes whether they are joined."""
    codes, (rows, cols) = grid.codes, grid.codes.shape
    if cols <= _MOST_FIELDS and rows > cols:
        return len(counts.keys() - set("SE #.")) >= min(int(cols) + 2, _FEW_KINDS + 1)
    is_square = rows == cols >= _LEAST_NODES and len(counts) > 1
    return is_square and bool((codes.diagonal() == ord("0")).all() and (codes == codes.T).all())


def _choice_of(grid: CharacterGrid, symbols: Symbols, doubt: float) -> Choice:
    entries, is_customary = list(map(grid.entry_of, symbols.wall)), doubt <= CUSTOMARY
    if symbols.wall == "1":  # Programs disagree about 0 and 1, so only an outer wall is a custom.
        ones = grid.where("1" + symbols.entrance + symbols.exits)
        is_customary &= is_enclosed(ones) and count_gaps(ones) <= len("SE")
    if not entries:
        costs = "the digits are costs, and " if symbols.has_costs else ""
        return Choice(f"{costs}no cell is wall", "--wall '#'", "--wall", is_customary=False)
    value = shlex.quote(("" if max(map(len, entries)) == 1 else ",").join(entries))
    names = " and ".join(map(repr, entries)) if len(entries) <= _FEW_KINDS else "all tiles"
    statement = f"{names} {'is' if len(entries) == 1 else 'are'} wall"
    option = f"--wall={value}" if value.startswith("-") else f"--wall {value}"
    override = "--invert" if symbols.wall in ("0", "1") else "--wall"
    return Choice(statement, option, override, is_customary and len(entries) == 1, doubt)


def _draft(grid: CharacterGrid, symbols: Symbols, is_separated: bool, source: Source) -> Draft:
    solid = grid.where(symbols.wall)
    if source.options.format is None and not is_separated and _is_doubled(grid, solid):
        source.assume("each cell is drawn two characters wide", "--format blocks")
        is_marked = grid.where(symbols.entrance + symbols.exits)[:, 1::2]
        left, right = grid.codes[:, 0::2], grid.codes[:, 1::2]
        grid = grid._replace(codes=np.where(is_marked | (left == ord(" ")), right, left))
        solid = solid[:, 0::2]
    draft = draft_from_blocks(solid)
    draft.entrances = cells_where(grid.where(symbols.entrance))
    draft.exits = cells_where(grid.where(symbols.exits))
    is_told = source.options.entrance or source.legend.entrance
    if symbols.entrance + symbols.exits == "SE" and not is_told and len(draft.exits) == 1:
        _consider_e_for_entrance(draft, solid, symbols.floor[:1] in FLOORS, source)
    draft.costs = costs_in(grid.codes) if symbols.has_costs else None
    if not (draft.entrances or draft.exits or source.positions):
        _shut_out_the_margin(draft, solid, source)
        is_varied = draft.costs is not None and not grid.where(" ").any()
        source.doubt += 0 if symbols.wall or is_varied or source.options.exits else _NOTHING_DRAWN
    return draft


def _consider_e_for_entrance(draft: Draft, solid: Bools, is_usual: bool, source: Source) -> None:
    """E and S may be entrada and salida if they stand in doors or corners, and E comes first."""
    s_cell, e_cell = draft.entrances[0], draft.exits[0]
    is_far = np.equal(np.add(s_cell, 1), solid.shape)
    are_doors = is_enclosed(solid) and (is_far.any() or s_cell[0] == 0) and s_cell[1] > 0
    is_from_the_left = (are_doors and e_cell[1] == 0) or (e_cell == (0, 0) and is_far.all())
    is_from_the_top = are_doors and e_cell[0] == 0 < s_cell[0]
    # Our docs promise that S is the entrance among the usual symbols, so those are never swapped.
    if (is_from_the_left or is_from_the_top) and not is_usual:
        draft.entrances, draft.exits = draft.exits, draft.entrances
        source.assume("'E' is the entrance and 'S' the exit, as in entrada and salida", EITHER_END)
    elif is_from_the_left:
        cause = "S and E may mean start and end, or salida and entrada"
        source.unsure_ends = f"{cause}; {either_of([s_cell, e_cell], [e_cell, s_cell])}"
    elif is_from_the_top:
        source.assume("'S' is the start and 'E' the end", EITHER_END)


def _is_doubled(grid: CharacterGrid, solid: Bools) -> bool:
    """Whether each cell is drawn with two characters, to look square in a terminal."""
    if np.less(solid.shape, _LEAST_DOUBLED).any() or solid.shape[1] % 2:
        return False
    in_pairs = (solid[:, 0::2] == solid[:, 1::2]).all()
    return bool(in_pairs and solid[1:-1, 2:-2].any() and grid.where(" ").any())


def _shut_out_the_margin(draft: Draft, solid: Bools, source: Source) -> None:
    """Make wall of the floor round a walled maze, so that no path goes round the outside."""
    if ring_of(solid).any() or not has_outer_wall(solid):
        return
    rows, cols = box = box_round(solid)
    ends = filter(None, [source.options.entrance, *source.options.exits])
    if all(rows.start <= row < rows.stop and cols.start <= col < cols.stop for row, col in ends):
        walled = np.ones_like(solid)
        walled[box] = solid[box]
        source.assume("the floor outside the outer wall is a margin", "an end that is in it")
        draft.cells, draft.gaps = block_cells(walled), lambda: gaps_within(~solid, box)
