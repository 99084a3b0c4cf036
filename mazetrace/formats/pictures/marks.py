"""The coloured marks in a maze: which cells they are on, and which of them are the ends."""

import colorsys
import math
from typing import NamedTuple

import numpy as np

from mazetrace.formats.draft import Draft, cells_where
from mazetrace.formats.pictures.colours import Inks
from mazetrace.formats.pictures.fit import ENDS
from mazetrace.formats.source import Source
from mazetrace.maze.cells import SOLID
from mazetrace.maze.direction import Cell
from mazetrace.system.arrays import F64, I64, Bools, Window

_MOST_END_CELLS = 4  # More cells than this in one colour are a solution, or explored ground.
_MOST_PIXELS = 1_000_000
_MOST_COLOURS = 12
_SAME_COLOUR = 50  # Colours that are nearer than this in RGB are one colour.
_LEAST_WITH_LINES, _RULE_REACH = 6, 1.6  # In pixels. The colour of a line between cells is no mark.
_GREY = 0.12  # A less saturated colour has no hue that a person would name.
_MANY = 10
_HUES = {
    "red": 15,
    "orange": 45,
    "yellow": 70,
    "green": 168,
    "cyan": 195,
    "blue": 260,
    "purple": 310,
    "pink": 345,
}
# The earlier a colour is here, the likelier it is to mark the entrance rather than an exit.
_ENTRANCE_FIRST = ["green", "blue", "cyan", "grey", "yellow", "orange", "purple", "pink", "red"]
# CS50's pictures go the other way, from this red to this green.
_CS50_ENTRANCE, _CS50_EXIT, _CS50_TOLERANCE = (255, 0, 0), (0, 171, 28), 15


class Mark(NamedTuple):
    colour: str
    cells: list[Cell]  # Colour that lies outside the maze has no cells.
    rgb: tuple[float, ...] = (0, 0, 0)


def find_marks(inks: Inks, down: F64, across: F64, draft: Draft) -> list[Mark]:
    """Find one mark for each colour. The cells are cut at the pixels `down` and `across`.

    A mark that is just outside a gap in the outer wall belongs to the cell in the gap.
    """
    if not inks.marked.any():
        return []
    cell_height, cell_width = ((cuts[-1] - cuts[0]) / (len(cuts) - 1) for cuts in (down, across))
    top, left = max(0, round(down[0] - cell_height)), max(0, round(across[0] - cell_width))
    around = slice(top, round(down[-1] + cell_height)), slice(left, round(across[-1] + cell_width))
    near = inks.marked[around]
    stride = int(np.sqrt(np.count_nonzero(near) / _MOST_PIXELS)) + 1
    ys, xs = np.nonzero(near[::stride, ::stride])
    ys, xs = ys * stride + top, xs * stride + left
    if min(cell_height, cell_width) >= _LEAST_WITH_LINES:
        is_clear = _is_clear_of(down, ys) & _is_clear_of(across, xs)
        ys, xs = ys[is_clear], xs[is_clear]
    rows, cols = np.searchsorted(down[1:-1], ys + 0.5), np.searchsorted(across[1:-1], xs + 0.5)
    places = rows * draft.cells.shape[1] + cols
    is_inside = (down[0] < ys + 1) & (ys < down[-1]) & (across[0] < xs + 1) & (xs < across[-1])
    outside = np.count_nonzero(inks.marked) - np.count_nonzero(inks.marked[_between(down, across)])
    is_stray = outside > 0.2 * cell_height * cell_width
    if not is_inside.all():
        gaps = [row * draft.cells.shape[1] + col for gap in draft.gaps() for row, col in gap]
        is_at_gap = np.isin(places, gaps) & ~is_inside
        # Colour at a gap is a mark if it is most of the colour outside. Else it may be a button.
        if np.count_nonzero(is_at_gap) * stride**2 > 0.6 * outside:
            is_inside, is_stray = is_inside | is_at_gap, False
    colours = inks.picture.colours[inks.picture.codes[ys, xs]]
    least = 0.015 * cell_height * cell_width / stride**2
    tolerance = _SAME_COLOUR * (1.5 if inks.picture.is_lossy else 1)
    marks = _by_colour(places[is_inside], colours[is_inside], least, tolerance, draft)
    return [*marks, Mark("colour", [])] if is_stray else marks


def _between(down: F64, across: F64) -> Window:
    rows, cols = (slice(max(0, round(cuts[0])), round(cuts[-1])) for cuts in (down, across))
    return rows, cols


def _is_clear_of(cuts: F64, pixels: I64) -> Bools:
    """Which pixels are clear of the lines between cells, whose colour is no mark."""
    after = np.searchsorted(cuts, pixels + 0.5).clip(1, len(cuts) - 1)
    distances = np.abs(cuts[np.stack([after, after - 1])] - pixels - 0.5)
    is_clear: Bools = distances.min(axis=0) > _RULE_REACH
    return is_clear


def marks_of_shape(mask: Bools, colour: str) -> list[Mark]:
    """Make marks of cells that have no colour. Two such cells are told apart by their places."""
    cells = cells_where(mask)
    if len(cells) == ENDS:
        return [Mark(colour, [cell]) for cell in cells]
    return [Mark(colour, cells)] if cells else []


def set_ends(draft: Draft, marks: list[Mark], source: Source) -> None:
    """Take the ends from the marks, and say what became of every mark."""
    # A solution in changing colours leaves a few cells over in each.
    large = [mark.colour for mark in marks if len(mark.cells) > _MOST_END_CELLS]
    small = [
        mark
        for mark in marks
        if 0 < len(mark.cells) <= _MOST_END_CELLS
        and not (len(large) > 1 and mark.colour in large)
        and not any(draft.cells[cell] == SOLID for cell in mark.cells)
    ]
    entrance, exit_ = _choose_ends(small)
    if source.options.entrance is not None:
        entrance = None
    if source.options.exits:
        exit_ = None
    meanings = []
    if entrance is not None:
        draft.entrances = entrance.cells
        meanings.append(f"{entrance.colour} marks the entrance")
    if exit_ is not None:
        draft.exits = exit_.cells
        meanings.append(f"{exit_.colour}{'' if meanings else ' marks'} the exit")
    if entrance is not None and exit_ is not None and entrance.colour == exit_.colour:
        meanings = [f"the two {entrance.colour} marks are the entrance and the exit, in that order"]
    if meanings:
        source.assume(" and ".join(meanings), "--entrance or --exit")
    if unused := [mark for mark in marks if mark is not entrance and mark is not exit_]:
        names = ", ".join(dict.fromkeys(_described(mark) for mark in unused))
        source.assume(f"no end is marked by the {names}", "--entrance or --exit")


def _choose_ends(marks: list[Mark]) -> tuple[Mark | None, Mark | None]:
    starts, goals = (
        [mark for mark in marks if math.dist(mark.rgb, rgb) < _CS50_TOLERANCE]
        for rgb in (_CS50_ENTRANCE, _CS50_EXIT)
    )
    if len(starts) == len(goals) == 1 and len(starts[0].cells) == 1:
        return starts[0], goals[0]
    if len(marks) > ENDS:
        by_custom = [mark for mark in marks if mark.colour in ("green", "red")]
        marks = (
            by_custom if len({mark.colour for mark in by_custom}) == len(by_custom) == ENDS else []
        )
    marks = sorted(marks, key=lambda mark: (_entrance_rank(mark), mark.cells))
    if len(marks) == ENDS:
        # There is one entrance, but there may be several exits.
        first, second = marks
        return (second, first) if len(first.cells) > len(second.cells) == 1 else (first, second)
    if not marks:
        return None, None
    [mark] = marks
    if len(mark.cells) == ENDS:
        return Mark(mark.colour, mark.cells[:1]), Mark(mark.colour, mark.cells[1:])
    if len(mark.cells) > ENDS:
        return None, None
    return (None, mark) if mark.colour == "red" else (mark, None)


def _entrance_rank(mark: Mark) -> int:
    return _ENTRANCE_FIRST.index(mark.colour if mark.colour in _ENTRANCE_FIRST else "grey")


def _described(mark: Mark) -> str:
    if not mark.cells:
        return f"{mark.colour} outside the maze"
    if len(mark.cells) > 1:
        return f"{mark.colour} on {'several' if len(mark.cells) < _MANY else 'many'} cells"
    return f"{mark.colour} at {mark.cells[0][0]},{mark.cells[0][1]}"


def _by_colour(
    places: I64, colours: F64, least: float, tolerance: float, draft: Draft
) -> list[Mark]:
    """Group the cells by their marked pixels' mean colour, starting from the fullest cell."""
    cells, owners, counts = np.unique(places, return_inverse=True, return_counts=True)
    means = np.column_stack([np.bincount(owners, channel) / counts for channel in colours.T])
    rows, cols = np.divmod(cells, draft.cells.shape[1])
    steps_around = np.add.outer(np.array([-1, 0, 1]) * draft.cells.shape[1], [-1, 0, 1]).ravel()
    waiting = counts >= least
    marks: list[Mark] = []
    while waiting.any() and len(marks) < _MOST_COLOURS:
        fullest = int((counts * waiting).argmax())
        is_alike = waiting & (np.linalg.norm(means - means[fullest], axis=1) < tolerance)
        # A mark spills a little into the cells beside it, and changes colour as it does.
        is_member = is_alike & (counts >= 0.6 * counts[fullest])
        if is_alike.sum() > 9 * _MOST_END_CELLS:
            is_member = is_alike
        is_faint = counts < 0.6 * counts[fullest]
        is_spill = is_faint & np.isin(cells, cells[is_member, None] + steps_around)
        is_member |= is_alike & ~is_spill
        waiting &= ~(is_member | is_spill)
        members = _cells_of_mark(rows[is_member], cols[is_member])
        marks.append(Mark(_name_of(means[fullest]), members, tuple(means[fullest])))
    return marks


def _cells_of_mark(rows: I64, cols: I64) -> list[Cell]:
    """List a mark's first cells, or only the middle one if it is a dot that covers many."""
    height, width = np.ptp(rows) + 1, np.ptp(cols) + 1
    is_dot = len(rows) > _MOST_END_CELLS and len(rows) >= 0.7 * max(height, width) ** 2
    if is_dot:
        middle = np.hypot(rows - rows.mean(), cols - cols.mean()).argmin()
        return [(int(rows[middle]), int(cols[middle]))]
    return list(zip(rows[:99].tolist(), cols[:99].tolist(), strict=True))


def _name_of(colour: F64) -> str:
    hue, saturation, _ = colorsys.rgb_to_hsv(*colour)
    if saturation < _GREY:
        return "grey"
    return next((name for name, limit in _HUES.items() if 360 * hue < limit), "red")
