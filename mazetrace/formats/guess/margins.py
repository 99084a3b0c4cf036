"""Where a drawing of blocks begins and ends: whether the blanks around it are margin or floor."""

import itertools
from collections import Counter

from mazetrace.formats.guess.border import is_enclosed
from mazetrace.formats.guess.character_grid import CharacterGrid
from mazetrace.formats.guess.edge_lines import without_blank_ends
from mazetrace.formats.guess.layout import Layout, dedented
from mazetrace.formats.guess.markers import COMMON_MARKERS
from mazetrace.formats.source import Line, Source, mistake, trimmed
from mazetrace.limits import MAX_CELLS

_SAMPLED_ROWS = 60


def rectangle(
    lines: list[Line], is_separated: bool, layout: Layout, source: Source
) -> CharacterGrid:
    """Crop and pad the lines, which have a symbol for each cell and a space for an empty one."""
    filled = trimmed([line for line in lines if line.text.strip()])
    if not filled:
        raise mistake(layout.rows[0].number, 1, "this is not a maze: it has no cells")
    _check_is_one_maze(trimmed(lines), layout)
    if _floor_has_a_symbol(filled):
        return _with_every_cell_written(filled, lines, is_separated, source)
    for rows in (dedented(filled), _without_indent(filled)):
        grid = CharacterGrid.of(rows, MAX_CELLS)
        _check_no_row_sticks_out(rows, source)
        if is_enclosed(~grid.where(" ")) and _fits(grid, layout):
            return _within_outer_wall(rows, source)
    return _without_outer_wall(lines, is_separated, layout, source)


def _fits(grid: CharacterGrid, layout: Layout) -> bool:
    """Whether the header allows this grid. It can say that blanks outside the wall are cells."""
    size = layout.header.size
    return len(size) < 2 or len(grid.codes) in size or len(layout.written) <= len(grid.codes)


def _without_indent(lines: list[Line]) -> list[Line]:
    indent = min(len(text) - len(text.lstrip()) for _, text in lines if text.strip())
    return [Line(number, text[indent:]) for number, text in lines]


def _floor_has_a_symbol(filled: list[Line]) -> bool:
    sample = [line.text.strip()[:10_000].upper() for line in filled[:_SAMPLED_ROWS]]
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
    _check_is_one_grid(lines, source)
    widths = {len(line.text) for line in lines if line.text.strip()}
    has_inner_spaces = any(" " in text.strip() for _, text in filled)
    may_have_empty_cells = len(widths) == 1 and (is_separated or has_inner_spaces)
    rows = _without_indent(filled) if may_have_empty_cells else dedented(filled)
    lengths = sorted(len(line.text) for line in rows)
    usual = lengths[len(lengths) // 2]
    for number, text in [] if may_have_empty_cells else rows:
        if len(text) != usual:
            cause = f"this row has {len(text)} cells, where others have {usual}"
            raise mistake(number, min(len(text), usual) + 1, cause)
    grid = CharacterGrid.of(rows, MAX_CELLS)
    if (empty := grid.where(" ")).any():
        line, column = grid.place_of(*divmod(int(empty.argmax()), empty.shape[1]))
        source.assume(f"an empty cell, first at line {line}, column {column}, is floor")
    return grid


def _check_is_one_grid(lines: list[Line], source: Source) -> None:
    """Refuse grids of one size with empty lines between them, which are mazes or storeys."""
    runs = itertools.groupby(lines, lambda line: bool(line.text.strip()))
    parts = [list(run) for is_filled, run in runs if is_filled]
    heights = {len(part) for part in parts}
    if len(parts) > 1 and len(heights) == 1 and min(heights) > 2 and not source.options.format:
        cause = "a second maze or storey starts here; --format blocks takes it all as one"
        raise mistake(parts[1][0].number, 1, cause)


def _within_outer_wall(rows: list[Line], source: Source) -> CharacterGrid:
    width = max(len(line.text) for line in rows)
    for number, text in rows[1:-1]:
        # A gap in the outer wall has floor behind it, so its row is trimmed by two or more.
        if len(text) == width - 1 == len(rows[0].text) - 1 and text[-1] == rows[0].text[-1]:
            source.assume(f"line {number}, which is one short, ends in floor")
            break
    return CharacterGrid.of(rows, MAX_CELLS)


def _without_outer_wall(
    lines: list[Line], is_separated: bool, layout: Layout, source: Source
) -> CharacterGrid:
    """Make the grid of an unwalled drawing, as large as its header says or as it was written."""
    inner = without_blank_ends(lines)
    filled = [line for line in inner if line.text.strip()]
    width = len(filled[0].text)
    is_whole = all(len(line.text) == width for line in filled)
    whole_rows = [line for line in lines if len(line.text) == width]
    if is_whole and sorted(layout.header.size) == sorted([len(whole_rows), width]):
        return CharacterGrid.of(whole_rows, MAX_CELLS)
    if grid := _as_the_header_says(lines, layout):
        return grid
    if is_separated or (is_whole and any(text.endswith(" ") for _, text in whole_rows)):
        above = lines[: lines.index(inner[0])]
        if layout.has_title and any(line.text for line in above):
            source.assume(f"the blank line {above[-1].number} only sets the title apart")
            lines = lines[len(above) :]
        rows = [line for line in lines if len(line.text) == width]
        if not is_whole:
            rows = _with_blank_rows(inner, source)
        grid = CharacterGrid.of(rows, MAX_CELLS)
        drawn = ~grid.where(" ")
        if not (drawn[0].any() and drawn[-1].any() and drawn[:, 0].any() and drawn[:, -1].any()):
            source.assume(
                "the blank rows and columns at the edge are floor, as no wall shuts them out"
            )
        return grid
    rows = trimmed(_with_blank_rows(inner, source))
    if all(line.text.startswith(" ") for line in filled):
        source.assume("the spaces that every row starts with are not floor")
    return CharacterGrid.of(_without_indent(rows), MAX_CELLS)


def _as_the_header_says(lines: list[Line], layout: Layout) -> CharacterGrid | None:
    inner = trimmed(without_blank_ends(lines))
    for rows, cols in itertools.permutations(layout.header.size, 2):
        for choice in (inner, [line for line in inner if line.text], trimmed(lines[:rows])):
            if len(choice) == rows and inner[-1] in choice[::-1]:
                for texts in (choice, _without_indent(choice)):
                    if max(len(line.text) for line in texts) <= cols:
                        return CharacterGrid.of(texts, MAX_CELLS, cols)
    return None


def _with_blank_rows(lines: list[Line], source: Source) -> list[Line]:
    """Keep empty lines in the drawing as rows of floor, unless the text is double spaced."""
    filled = [line for line in lines if line.text.strip()]
    if len(filled) == len(lines):
        return lines
    if len(filled) > 2 and _is_double_spaced(trimmed(lines)):
        source.assume("the empty lines between the rows are not floor")
        return filled
    first = next(line.number for line in lines if not line.text.strip())
    source.assume(f"the empty line {first} is a row of floor; delete it if it is not")
    return lines


def _is_double_spaced(lines: list[Line]) -> bool:
    return not any(above.text and below.text for above, below in itertools.pairwise(lines))


def _check_no_row_sticks_out(rows: list[Line], source: Source) -> None:
    """Refuse a walled maze with one row too long, which would open a way round the outside."""
    usual = Counter(len(line.text) for line in rows).most_common(1)[0][0]
    longer = [line for line in rows if len(line.text) > usual]
    if len(longer) != 1 or len(rows) < 4 or source.options.format is not None:
        return
    [(number, text)] = longer
    within = CharacterGrid.of([Line(n, each[:usual]) for n, each in rows], MAX_CELLS)
    if is_enclosed(~within.where(" ")) and text[usual:].upper().strip(COMMON_MARKERS + " "):
        cause = f"this row has {len(text)} cells, where others have {usual}"
        raise mistake(number, usual + 1, f"{cause}; --format blocks reads it as it is")


def _check_is_one_maze(lines: list[Line], layout: Layout) -> None:
    filled = [line for line in lines if line.text]
    for above, below in [] if _is_double_spaced(lines) else itertools.pairwise(filled[:-1]):
        if below.number > above.number + 1 and min(len(above.text), len(below.text)) > 2:
            symbols = set(above.text + below.text)
            is_wall_on_wall = len(symbols) == 1 and not symbols & set(".-_O0")
            if is_wall_on_wall and len(filled) not in layout.header.size:
                raise mistake(below.number, 1, "a second maze starts here; a file must hold one")
