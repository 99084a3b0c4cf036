"""Where a drawing of blocks begins and ends: whether the blanks around it are margin or floor."""

from collections import Counter
from itertools import groupby, pairwise, permutations

from mazetrace.formats.border import is_enclosed
from mazetrace.formats.guess.character_grid import CharacterGrid
from mazetrace.formats.guess.edge_lines import without_blank_ends
from mazetrace.formats.guess.layout import Layout, dedented
from mazetrace.formats.guess.markers import COMMON_MARKERS
from mazetrace.formats.source import Line, Source, trimmed
from mazetrace.limits import MAX_CELLS, check_size

_ALL_ROWS_RAGGED = 30.0  # One row of another length is a slip, but many show a wrong reading.
_SAMPLED_ROWS, _SAMPLED_CELLS = 60, 10_000
_LEAST_ROWS = 3  # Fewer rows between empty lines are a piece of a maze, and not a whole one.
_AS_IT_IS = "--format blocks"


def rectangle(
    lines: list[Line], is_separated: bool, layout: Layout, source: Source
) -> CharacterGrid:
    """Crop and pad the lines, which have a symbol for each cell and a space for an empty one."""
    filled = trimmed([line for line in lines if line.text.strip()])
    check_size(len(filled), max(len(line.text.strip()) for line in filled))
    floor_has_a_symbol = _floor_has_a_symbol(filled)
    if not source.options.format and len(filled) not in layout.header.size:
        _check_is_one_maze(lines, floor_has_a_symbol, source)
    if floor_has_a_symbol:
        return _with_every_cell_written(filled, lines, is_separated, source)
    size = layout.header.size
    # A header can say that the blanks outside the wall are cells.
    has_more_rows = len(size) > 1 and len(filled) not in size and len(lines) > len(filled)
    for rows in () if has_more_rows else (dedented(filled), _without_indent(filled)):
        usual = Counter(len(line.text) for line in rows).most_common(1)[0][0]
        within = CharacterGrid.of([Line(n, text[:usual]) for n, text in rows], MAX_CELLS)
        if is_enclosed(~within.where(" ")):
            return _within_outer_wall(rows, within, source)
    return _without_outer_wall(lines, is_separated, layout, source)


def _without_indent(lines: list[Line]) -> list[Line]:
    indent = min(len(text) - len(text.lstrip()) for _, text in lines if text.strip())
    return [Line(number, text[indent:]) for number, text in lines]


def _floor_has_a_symbol(filled: list[Line]) -> bool:
    sample = [line.text.strip()[:_SAMPLED_CELLS].upper() for line in filled[:_SAMPLED_ROWS]]
    counts = Counter("".join(sample))
    blanks = counts.pop(" ", 0)
    common = [count for symbol, count in counts.most_common() if symbol not in COMMON_MARKERS]
    if blanks == 0 and 2 * sum("." in text or "0" in text for text in sample) > len(sample):
        return True
    return len(common) > 1 and common[1] > max(2, 2 * blanks, len(sample) / 2)


def _with_every_cell_written(
    filled: list[Line], lines: list[Line], is_separated: bool, source: Source
) -> CharacterGrid:
    """Make the grid where floor has a symbol, so that the rows must all be of one length."""
    widths = {len(line.text) for line in lines if line.text.strip()}
    has_inner_spaces = any(" " in text.strip() for _, text in filled)
    may_have_empty_cells = len(widths) == 1 and (is_separated or has_inner_spaces)
    rows = _without_indent(filled) if may_have_empty_cells else dedented(filled)
    usual = sorted(len(line.text) for line in rows)[len(rows) // 2]
    if ragged := [line for line in rows if len(line.text) != usual and not may_have_empty_cells]:
        _blame_length(ragged[0], usual, source)
        source.doubt += _ALL_ROWS_RAGGED * (len(ragged) - 1) / len(rows)
        rows = [Line(number, text[:usual]) for number, text in rows]
    grid = CharacterGrid.of(rows, MAX_CELLS)
    if (empty := grid.where(" ")).any():
        line, column = grid.place_of(*divmod(int(empty.argmax()), empty.shape[1]))
        source.assume(f"an empty cell, first at line {line}, column {column}, is floor")
    return grid


def _blame_length(row: Line, usual: int, source: Source, remedy: str = "") -> None:
    cause = f"this row has {len(row.text)} cells, where others have {usual}{remedy}"
    source.blame(row.number, min(len(row.text), usual) + 1, cause)


def _within_outer_wall(rows: list[Line], within: CharacterGrid, source: Source) -> CharacterGrid:
    width = within.codes.shape[1]
    longer = [line for line in rows if line.text[width:].upper().strip(COMMON_MARKERS + " ")]
    if len(longer) == 1 and len(rows) > _LEAST_ROWS and not source.options.format:
        # One row that sticks out would open a way round the outside.
        _blame_length(longer[0], width, source, f"; {_AS_IT_IS} reads it as it is")
        return within
    for number, text in rows[1:-1]:
        # A gap in the outer wall has floor behind it, so its row is trimmed by two or more.
        if len(text) == width - 1 == len(rows[0].text) - 1 and text[-1] == rows[0].text[-1]:
            source.assume(f"line {number}, which is one short, ends in floor")
            break
    is_whole = all(len(line.text) <= width for line in rows)
    return within if is_whole else CharacterGrid.of(rows, MAX_CELLS)


def _without_outer_wall(
    lines: list[Line], is_separated: bool, layout: Layout, source: Source
) -> CharacterGrid:
    """Make the grid of an unwalled drawing, as large as its header says or as it was written."""
    inner = without_blank_ends(lines) or lines
    widths = {len(line.text) for line in inner if line.text.strip()}
    whole_rows = [line for line in lines if {len(line.text)} == widths]
    if sorted(layout.header.size) == sorted([len(whole_rows), *widths]):
        return CharacterGrid.of(whole_rows, MAX_CELLS)
    if grid := _as_the_header_says(lines, inner, layout.header.size):
        return grid
    if not (whole_rows or is_separated) and 2 * sum(t.endswith(" ") for _, t in lines) > len(lines):
        whole_rows = [line for line in lines if line.text]  # Its floor was typed out, but unevenly.
    if not (is_separated or any(text.endswith(" ") for _, text in whole_rows)):
        if all(line.text.startswith(" ") for line in inner if line.text.strip()):
            source.assume("the spaces that every row starts with are not floor")
        return CharacterGrid.of(
            _without_indent(trimmed(_with_blank_rows(inner, source))), MAX_CELLS
        )
    above = [line for line in whole_rows if line.number < inner[0].number]
    if layout.has_title and above:
        source.assume(f"the blank line {above[-1].number} only sets the title apart")
        whole_rows = whole_rows[len(above) :]
    grid = CharacterGrid.of(whole_rows or _with_blank_rows(inner, source), MAX_CELLS)
    drawn = ~grid.where(" ")
    if not (drawn[0].any() and drawn[-1].any() and drawn[:, 0].any() and drawn[:, -1].any()):
        source.assume("the blank rows and columns at the edge are floor, as no wall shuts them out")
    return grid


def _as_the_header_says(
    lines: list[Line], inner: list[Line], size: list[int]
) -> CharacterGrid | None:
    inner = trimmed(inner)
    for rows, cols in permutations(size, 2):
        for choice in (inner, [line for line in inner if line.text], trimmed(lines[:rows])):
            if len(choice) == rows and inner[-1] in choice[::-1]:
                for texts in (choice, _without_indent(choice)):
                    if max(len(line.text) for line in texts) <= cols:
                        return CharacterGrid.of(texts, MAX_CELLS, cols)
    return None


def _with_blank_rows(lines: list[Line], source: Source) -> list[Line]:
    """Keep empty lines in the drawing as rows of floor, unless the text is double spaced."""
    filled = [line for line in lines if line.text.strip()]
    is_double_spaced = not any(a.text and b.text for a, b in pairwise(trimmed(lines)))
    if len(lines) > len(filled) >= _LEAST_ROWS and is_double_spaced:
        source.assume("the empty lines between the rows are not floor")
        return filled
    for first in [line.number for line in lines if not line.text.strip()][:1]:
        source.assume(f"the empty line {first} is a row of floor; delete it if it is not")
    return lines


def _check_is_one_maze(lines: list[Line], floor_has_a_symbol: bool, source: Source) -> None:
    """Empty lines part two mazes if wall faces wall across them, or the parts are of one height."""
    runs = groupby(trimmed(lines), lambda line: bool(line.text))
    parts = [list(run) for is_filled, run in runs if is_filled]
    is_storeys = floor_has_a_symbol and len({len(part) for part in parts}) == 1
    for above, below in pairwise(parts):
        facing = set(above[-1].text.strip() + below[0].text.strip())
        is_wall_on_wall = len(facing) == 1 and facing.isdisjoint(".-_O0")
        is_wall_on_wall &= len(below[0].text.strip()) >= _LEAST_ROWS
        if min(len(above), len(below)) >= _LEAST_ROWS and (is_storeys or is_wall_on_wall):
            cause = f"a second maze or storey starts here; {_AS_IT_IS} takes it all as one"
            source.blame(below[0].number, 1, cause)
