"""Block text in other people's conventions, 0/1 grids and CSV: one symbol a cell."""

import itertools

import numpy as np

from shared.formats.codecs.own_text import costs_in
from shared.formats.guess.character_grid import CharacterGrid, count_symbols, one_symbol_a_cell
from shared.formats.guess.ends import Draft, border_gaps, cells_where, choose_markers
from shared.formats.guess.header import check_header, ends_from_header
from shared.formats.guess.layout import Layout
from shared.formats.guess.wall_symbol import FLOORS, choose_wall
from shared.formats.source import Line, Source, mistake
from shared.limits import MAX_CELLS
from shared.maze import block_cells
from shared.system.arrays import Bools

_DIGITS = "123456789"
_PACMAN_EXTRAS = "GO1234"  # Ghosts and capsules.


def read(layout: Layout, source: Source) -> Draft:
    grid = _grid(layout, source)
    counts = count_symbols(grid.codes)
    wall = choose_wall(grid, counts, source)
    others = {symbol: count for symbol, count in counts.items() if symbol not in wall}

    if "P" in others and "." in others and (wall == "%" or others["."] == 1) and "S" not in others:
        entrance, exits, floors = "P", ".", " " + _PACMAN_EXTRAS
        if others["."] > 1 and not source.options.exits:
            source.assume(
                f"each of the {others['.']} dots is an exit: the nearest ends it", "--exit"
            )
        has_costs = False
    else:
        has_costs = wall == "#" and not ("0" in others and "#" not in counts)
        floors = _floor_symbols(others) + _DIGITS * has_costs + "1" * (wall == "0")
        entrance, exits = choose_markers([s for s in others if s not in floors], source)
    strange = "".join(symbol for symbol in others if symbol not in floors + entrance + exits)
    _check_is_maze(grid, counts, wall, strange, bool(entrance and exits), source)

    solid = grid.where(wall)
    if source.options.format is None and _is_doubled(solid, others):
        source.assume("each cell is drawn two characters wide", "--format blocks")
        left, right = grid.codes[:, 0::2], grid.codes[:, 1::2]
        grid = CharacterGrid(np.where(left == ord(" "), right, left), grid.lines)
        solid = solid[:, 0::2]
    draft = Draft(
        block_cells(solid),
        "blocks",
        cells_where(grid.where(entrance)),
        cells_where(grid.where(exits)),
        lambda: border_gaps(~solid),
        costs=costs_in(grid.codes) if has_costs and set(others) & set(_DIGITS) else None,
    )
    positions = check_header(layout, [(len(solid), solid.shape[1])], source) or layout.named_ends
    is_told = bool(source.options.entrance and source.options.exits)
    if len(positions) == 4 and not (draft.entrances and draft.exits) and not is_told:
        entrances, exit_cells = ends_from_header(layout, positions, ~solid, source)
        draft.entrances, draft.exits = draft.entrances or entrances, draft.exits or exit_cells
    return draft


def _grid(layout: Layout, source: Source) -> CharacterGrid:
    lines, is_separated = one_symbol_a_cell(layout)
    filled = [line for line in lines if line.text]
    if not filled:
        raise mistake(layout.rows[0].number, 1, "this is not a maze: it has no cells")
    is_double_spaced = not any(a.text and b.text for a, b in itertools.pairwise(lines))
    for above, below in [] if is_double_spaced else itertools.pairwise(filled):
        is_two_borders = len(set(above.text + below.text)) == 1 and above.text[0] not in FLOORS
        if below.number > above.number + 1 and is_two_borders and below is not filled[-1]:
            raise mistake(below.number, 1, "a second maze starts here; a file must hold one")
    # Only where spaces are floor can a short line, or an empty one, be a trimmed row.
    has_dots = sum("." in line.text or "0" in line.text for line in filled) > len(filled) / 2
    if not any(" " in line.text for line in filled) and (has_dots or not is_separated):
        _check_rectangle(filled, insist=has_dots)
        return CharacterGrid.of(filled, MAX_CELLS)

    is_walled = sum(line.text[0] != " " for line in filled) >= max(len(filled) - 1, 2)
    if len(filled) < len(lines) and not is_double_spaced and len(filled) not in layout.numbers[:2]:
        if len(lines) in layout.numbers[:2]:
            filled = lines
        elif not is_walled:
            first = next(line.number for line in lines if not line.text)
            source.assume(f"the empty line {first} is a row of floor; delete it if it is not")
            filled = lines
    # The header may know of a last column that was all spaces.
    width = max(len(line.text) for line in filled)
    claimed = [a for a, b in itertools.permutations(layout.numbers[:2], 2) if b == len(filled)]
    is_trimmed = claimed and len({len(line.text) for line in filled}) > 1
    return CharacterGrid.of(filled, MAX_CELLS, max(width, claimed[0]) if is_trimmed else width)


def _check_rectangle(lines: list[Line], insist: bool) -> None:
    lengths = [len(line.text) for line in lines]
    usual = int(np.median(lengths) + 0.5)
    for line in lines:
        if len(line.text) != usual and insist:
            cause = f"this row has {len(line.text)} cells, where others have {usual}"
            raise mistake(line.number, min(len(line.text), usual) + 1, cause)


def _floor_symbols(others: dict[str, int]) -> str:
    """The commonest symbol, and any customary one that is too common to be a marker."""
    customary = [s for s, count in others.items() if s in FLOORS and (count > 1 or s in " .0")]
    main = [s for s, count in others.items() if count > 2 and s not in "SE"][:1]
    return "".join(customary or main)


def _check_is_maze(
    grid: CharacterGrid,
    counts: dict[str, int],
    wall: str,
    strange: str,
    marked: bool,
    source: Source,
) -> None:
    if strange:
        row, col = divmod(int(grid.where(strange[:40]).argmax()), grid.codes.shape[1])
        line, column = grid.place_of(row, col)
        symbol = chr(grid.codes[row, col])
        is_much = sum(counts[each] for each in strange) > max(2, grid.codes.size / 5)
        is_much |= "|" in strange and counts["|"] > 3  # Thin walls of a kind that is not known.
        if (is_much or len(strange) > 8) and not source.options.wall:
            cause = f"{symbol!r} is neither wall nor floor; if this is a maze, name its --wall"
            raise mistake(line, column, cause)
        named = ", ".join(map(repr, strange[:8]))
        source.assume(f"{named} is floor, first at line {line}, column {column}", "--wall")
    numbers = sum(counts.get(digit, 0) for digit in _DIGITS[1:])
    if wall in "01" and numbers > max(2, grid.codes.size / 8) and not source.options.wall:
        raise mistake(grid.lines[0].number, 1, "this is a table of numbers, and not a maze")
    walls = sum(counts.get(symbol, 0) for symbol in wall)
    is_told = marked or (source.options.entrance and source.options.exits)
    is_customary = wall in "#1█" or source.options.wall
    drawn = sum(len(line.text) for line in grid.lines)
    least_side = 2 if is_customary else 4
    if not is_told and (min(grid.codes.shape) < least_side or not 0 < walls < drawn):
        cause = "this is not a maze: it has neither walls and floor, nor an entrance and an exit"
        raise mistake(grid.lines[0].number, 1, cause)


def _is_doubled(solid: Bools, others: dict[str, int]) -> bool:
    """Terminal characters are tall, so people draw a square cell with two."""
    rows, cols = solid.shape
    is_even = rows >= 5 and cols >= 10 and cols % 2 == 0 and " " in others
    return is_even and bool(solid[1:-1, 2:-2].any() and (solid[:, 0::2] == solid[:, 1::2]).all())
