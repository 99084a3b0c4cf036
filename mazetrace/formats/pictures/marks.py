"""Finding the coloured marks in a picture of a maze, and the cells that they are on."""

import numpy as np

from mazetrace.formats.draft import Draft
from mazetrace.formats.pictures.colours import Inks
from mazetrace.formats.pictures.end_marks import MOST_END_CELLS, Mark, mark_in_colour
from mazetrace.formats.pictures.lattice import Strips
from mazetrace.system.arrays import EVERYWHERE, F64, I64, Bools

_MOST_PIXELS, _MOST_COLOURS, _MOST_CELLS = 1_000_000, 12, 99  # These bound the work.
_SAME_COLOUR, _SAME_IF_LOSSY = 50, 75  # Colours that are nearer than this in RGB are one colour.
_LEAST_WITH_LINES = 6  # A cell of fewer pixels has no inside that is clear of its lines.
_SPECK, _NOTICED = 0.015, 0.2  # A mark fills these shares of a cell, in the maze and outside it.
_MOST = 0.6  # A cell with less of a mark than this share of the fullest has only its spill.
_NEARLY_ALL = 0.9  # Colour at a gap may be a button, unless it is this much of the colour outside.
_DOT = 0.7  # A disc fills this share of its box.


def find_marks(inks: Inks, rows: Strips, cols: Strips, draft: Draft) -> list[Mark]:
    """Find one mark for each colour, in the maze whose cells lie where these strips cross."""
    if not (total := np.count_nonzero(inks.marked)):
        return []
    stride = int(np.sqrt(total / _MOST_PIXELS)) + 1
    ys, xs = (stride * each for each in np.nonzero(inks.marked[::stride, ::stride]))
    is_sharp = inks.is_sharp(EVERYWHERE)
    row, down, is_in_row = _cells_at(rows, ys, is_sharp)
    col, across, is_in_col = _cells_at(cols, xs, is_sharp)
    places, beyond = row * len(cols.begins) + col, np.maximum(down, across)
    area, is_counted = rows.width * cols.width / stride**2, is_in_row & is_in_col
    is_stray = int(np.count_nonzero(beyond)) > _NOTICED * area
    if beyond.any():
        gaps = [row * len(cols.begins) + col for gap in draft.gaps() for row, col in gap]
        is_at_gap = np.isin(places, gaps) & (beyond == 1)
        if np.count_nonzero(is_at_gap) > _NEARLY_ALL * np.count_nonzero(beyond):
            is_counted, is_stray = is_counted | is_at_gap, False
    colours = inks.picture.colours[inks.picture.codes[ys, xs][is_counted]]
    tolerance = _SAME_IF_LOSSY if inks.picture.is_lossy else _SAME_COLOUR
    marks = _by_colour(places[is_counted], colours, _SPECK * area, tolerance, len(cols.begins))
    return [*marks, Mark("colour", [])] if is_stray else marks


def _cells_at(strips: Strips, pixels: I64, is_sharp: bool) -> tuple[I64, I64, Bools]:
    """Give each pixel's nearest strip, how many cells outside it is, and whether it is well in."""
    cells = np.searchsorted((strips.centres[1:] + strips.centres[:-1]) / 2, pixels + 0.5)
    outside = np.maximum(strips.begins[0] - pixels - 1, pixels - strips.ends[-1]) + 0.5
    beyond = np.ceil((outside - strips.slack).clip(0) / strips.width).astype(np.int64)
    if strips.step < _LEAST_WITH_LINES:
        return cells, beyond, beyond == 0
    if is_sharp:  # With no blur at its edges, a cell's mark may lie right against a wall.
        half = (strips.ends - strips.begins)[cells] / 2
        return cells, beyond, np.abs(pixels + 0.5 - strips.centres[cells]) < half
    first, last = strips.insides[[0, -1]][:, cells]
    return cells, beyond, (first <= pixels) & (pixels <= last)


def _by_colour(places: I64, colours: F64, least: float, tolerance: float, width: int) -> list[Mark]:
    """Group the cells by their marked pixels' mean colour, starting from the fullest cell."""
    cells, owners, counts = np.unique(places, return_inverse=True, return_counts=True)
    means = np.column_stack([np.bincount(owners, channel) / counts for channel in colours.T])
    steps_around = np.add.outer([-width, 0, width], [-1, 0, 1]).ravel()
    waiting = counts >= least
    marks: list[Mark] = []
    while waiting.any() and len(marks) < _MOST_COLOURS:
        fullest = int((counts * waiting).argmax())
        is_alike = waiting & (np.linalg.norm(means - means[fullest], axis=1) < tolerance)
        # A mark spills a little into the cells beside it, and changes colour as it does.
        is_faint = counts < _MOST * counts[fullest]
        is_spill = is_faint & np.isin(cells, cells[is_alike & ~is_faint, None] + steps_around)
        waiting &= ~(is_alike | is_spill)
        rows, cols = np.divmod(cells[is_alike & ~is_spill], width)
        if (
            len(rows) > MOST_END_CELLS
            and len(rows) >= _DOT * (max(np.ptp(rows), np.ptp(cols)) + 1) ** 2
        ):
            middle = [np.hypot(rows - rows.mean(), cols - cols.mean()).argmin()]
            rows, cols = rows[middle], cols[middle]  # A large dot marks the cell at its middle.
        members = zip(rows[:_MOST_CELLS].tolist(), cols[:_MOST_CELLS].tolist(), strict=True)
        marks.append(mark_in_colour(means[fullest].tolist(), list(members)))
    return marks
