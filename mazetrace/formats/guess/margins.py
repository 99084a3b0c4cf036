"""Where a drawing of blocks begins and ends: whether the blanks around it are margin or floor."""

import re
from itertools import groupby, pairwise, permutations, product
from statistics import median_high, mode

from mazetrace.formats.border import is_enclosed, sides_of
from mazetrace.formats.guess.character_grid import CharacterGrid
from mazetrace.formats.guess.layout import Layout, dedented
from mazetrace.formats.guess.markers import COMMON_MARKERS
from mazetrace.formats.source import Line, Source, trimmed, without_blank_ends
from mazetrace.limits import check_size

_ALL_ROWS_RAGGED = 30.0  # One row of another length is a slip, but many show a wrong reading.
_SAMPLED_ROWS, _SAMPLED_CELLS = 60, 10_000
_LEAST_ROWS = 3  # Fewer rows between empty lines are a piece of a maze, and not a whole one.
_AS_IT_IS = "--format blocks"
_ENDS_IN_A_SEPARATOR = re.compile(r"(?:[^,;\t]++[,;\t])*+")  # No other field may be empty.


def rectangle(
    lines: list[Line], is_separated: bool, layout: Layout, source: Source
) -> CharacterGrid:
    """Crop and pad the lines, which have a symbol for each cell and a space for an empty one."""
    filled, size = [line for line in trimmed(lines) if line.text], layout.header.size
    check_size(len(filled), max(len(line.text.lstrip()) for line in filled))
    floor_has_a_symbol = _floor_has_a_symbol(filled)
    if not source.options.format and len(filled) not in size:
        _check_is_one_maze(lines, floor_has_a_symbol, source)
    if floor_has_a_symbol:
        return _with_every_cell_written(filled, lines, is_separated, source)
    # A few rows close a wall by chance, so that is no reason to drop a blank row between them.
    is_too_small = len(filled) <= _LEAST_ROWS and len(without_blank_ends(lines)) > len(filled)
    for may_be_uneven in () if is_too_small else (True, False):
        if grid := _within_outer_wall(dedented(filled, may_be_uneven=may_be_uneven), source):
            return grid
    return _without_outer_wall(lines, is_separated, layout, source)


def _floor_has_a_symbol(filled: list[Line]) -> bool:
    sample = [line.text.strip()[:_SAMPLED_CELLS].upper() for line in filled[:_SAMPLED_ROWS]]
    text = "".join(sample)
    blanks = text.count(" ")
    if blanks == 0 and 2 * sum("." in row or "0" in row for row in sample) > len(sample):
        return True
    counts = sorted(map(text.count, set(text) - set(COMMON_MARKERS + " ")))
    return len(counts) > 1 and counts[-2] > max(len("SE"), 2 * blanks, len(sample) / 2)


def _with_every_cell_written(
    filled: list[Line], lines: list[Line], is_separated: bool, source: Source
) -> CharacterGrid:
    """Make the grid where floor has a symbol, so that the rows must all be of one length."""
    is_even = len({len(line.text) for line in lines if line.text.strip()}) == 1
    has_empty_cells = is_even and (is_separated or any(" " in t.lstrip() for _, t in filled))
    rows = dedented(filled, may_be_uneven=not has_empty_cells)
    usual = median_high(len(line.text) for line in rows)
    if ragged := [line for line in rows if len(line.text) != usual and not has_empty_cells]:
        _blame_length(ragged[0], usual, source)
        source.doubt += _ALL_ROWS_RAGGED * (len(ragged) - 1) / len(rows)
        rows = [Line(number, text[:usual]) for number, text in rows]
    grid = CharacterGrid.of(rows)
    if any(" " in text or len(text) < grid.codes.shape[1] for _, text in rows):
        line, column = grid.place_of(*grid.first(" "))
        source.assume(f"an empty cell, first at line {line}, column {column}, is floor")
    return grid


def _blame_length(row: Line, usual: int, source: Source, remedy: str = "") -> None:
    cause = f"this row has {len(row.text)} cells, where others have {usual}{remedy}"
    source.blame(row.number, min(len(row.text), usual) + 1, cause)


def _within_outer_wall(rows: list[Line], source: Source) -> CharacterGrid | None:
    grid, width = CharacterGrid.of(rows), mode(len(line.text) for line in rows)
    if not is_enclosed(grid.codes[:, :width] != ord(" ")):
        return None
    longer = [line for line in rows if line.text[width:].upper().strip(COMMON_MARKERS + " ")]
    if len(longer) == 1 and len(rows) > _LEAST_ROWS and not source.options.format:
        # One row that sticks out would open a way round the outside.
        _blame_length(longer[0], width, source, f"; {_AS_IT_IS} reads it as it is")
        return CharacterGrid(grid.codes[:, :width], rows)
    # A gap in the outer wall has floor behind it, so its row is trimmed by two or more.
    top = rows[0].text
    short = [n for n, text in rows[1:-1] if len(text) + 1 == len(top) and text[-1] == top[-1]]
    if short and len(top) == width:
        source.assume(f"line {short[0]}, which is one short, ends in floor")
    return grid


def _without_outer_wall(
    lines: list[Line], is_separated: bool, layout: Layout, source: Source
) -> CharacterGrid:
    """Make the grid of an unwalled drawing, as large as its header says or as it was written."""
    inner = without_blank_ends(lines) or lines
    filled = [line for line in inner if line.text.strip()]
    widths = {len(line.text) for line in filled}
    typed = [line for line in lines if {len(line.text)} == widths]
    if sorted(layout.header.size) == sorted([len(typed), *widths]):
        return CharacterGrid.of(typed)
    sizes = permutations(layout.header.size, 2)
    for (height, width), rows in product(sizes, [inner, lines, filled]):
        if 0 < height <= len(rows) and not any(text.strip() for _, text in rows[height:]):
            kept = trimmed(rows[:height])
            for texts in (kept, dedented(kept, may_be_uneven=False)):
                if max(len(line.text) for line in texts) <= width:
                    return CharacterGrid.of(texts, width)
    if not (typed or is_separated) and 2 * sum(t.endswith(" ") for _, t in lines) > len(lines):
        typed = [line for line in lines if line.text]  # Its floor was typed out, but unevenly.
    if is_separated or any(text.endswith(" ") for _, text in typed):
        if layout.has_title and (above := [n for n, _ in typed if n < inner[0].number]):
            source.assume(f"the blank line {above[-1]} only sets the title apart")
            typed = typed[len(above) :]
        if is_separated and all(_ENDS_IN_A_SEPARATOR.fullmatch(t) for _, t in layout.written):
            source.assume("the separator at the end of every row is no column")
            typed = [Line(number, text[:-1]) for number, text in typed]
        grid = CharacterGrid.of(typed or _with_blank_rows(inner, filled, source))
        drawn = ~grid.where(" ")
        if not all(side.any() for side in sides_of(drawn)):
            source.assume(
                "the blank rows and columns at the edge are floor, as no wall shuts them out"
            )
        return grid
    if all(line.text.startswith(" ") for line in filled):
        source.assume("the spaces that every row starts with are not floor")
    kept = trimmed(_with_blank_rows(inner, filled, source))
    return CharacterGrid.of(dedented(kept, may_be_uneven=False))


def _with_blank_rows(lines: list[Line], filled: list[Line], source: Source) -> list[Line]:
    """Keep empty lines in the drawing as rows of floor, unless the text is double spaced."""
    is_double_spaced = not any(a.text and b.text for a, b in pairwise(trimmed(lines)))
    if len(lines) > len(filled) >= _LEAST_ROWS and is_double_spaced:
        source.assume("the empty lines between the rows are not floor")
        return filled
    if empty := [line.number for line in lines if not line.text.strip()]:
        source.assume(f"the empty line {empty[0]} is a row of floor; delete it if it is not")
    return lines


def _check_is_one_maze(lines: list[Line], floor_has_a_symbol: bool, source: Source) -> None:
    """Empty lines part two mazes if wall faces wall across them, or the parts are of one height."""
    runs = groupby(lines, lambda line: bool(line.text.strip()))
    parts = [list(run) for is_filled, run in runs if is_filled]
    is_storeys = floor_has_a_symbol and len({len(part) for part in parts}) == 1
    for above, below in pairwise(parts):
        facing = set(above[-1].text.strip() + below[0].text.strip())
        is_wall_on_wall = len(facing) == 1 and facing.isdisjoint(".-_O0")
        is_wall_on_wall &= len(below[0].text.strip()) >= _LEAST_ROWS
        if min(len(above), len(below)) >= _LEAST_ROWS and (is_storeys or is_wall_on_wall):
            cause = f"a second maze or storey starts here; {_AS_IT_IS} takes it all as one"
            source.blame(below[0].number, 1, cause)
