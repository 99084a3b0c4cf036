"""An SVG whose walls are straight lines on a regular grid. Places are pairs of x and y."""

from collections import Counter, defaultdict

import numpy as np

from mazetrace.formats.containers.svg_shapes import Drawing, drawing_of
from mazetrace.formats.containers.xml_tree import root_if_named
from mazetrace.formats.contest import refusal
from mazetrace.formats.draft import Draft
from mazetrace.formats.guess.cell_words import plain_entry
from mazetrace.formats.pictures.end_marks import MOST_END_CELLS, mark_in_colour, set_ends
from mazetrace.formats.rooms import draft_from_walls
from mazetrace.formats.source import Source
from mazetrace.limits import check_size
from mazetrace.maze.direction import Cell
from mazetrace.maze.reach import count_regions
from mazetrace.system.arrays import F64

_FURTHEST = 1e9  # A place beyond this is a mistake, and would overflow the grid.
_SLOPE = 0.01  # Rounding in the file may tilt a straight line by this much.
_MOST_SLANTED = 0.1  # So many slanted lines for each wall may be arrows or letters.
_LONG, _STRONG = 1 / 3, 0.6  # Walls have these shares of the greatest length and contrast.
_MOST_PARTS = 8  # So many rooms may lie between the two nearest parallel walls.
_BESIDE = 1 / 8  # A step that is this share of the usual one only parts a frame from the wall.
_SAME_STEP = 1.2  # Rounding in the file makes equal steps differ by up to this factor.
_OFF_GRID = 0.11  # A line may miss the grid by this share of a room, if it was drawn by hand.
_NEARLY_ALL = 0.95  # The other ends of lines may belong to arrows.
_ENCLOSED = 0.6  # A drawing with less of an outer wall is a chart or an icon.
_MOST_MARKED = 0.25  # Filled shapes in more of the rooms are the walls themselves.
_LARGEST_MARK = 1.5  # A shape that is more rooms across than this marks no one room.


def read(source: Source) -> Draft | None:
    if (root := root_if_named("svg", source)) is None:
        return None
    drawing = drawing_of(root, source.text)
    lines, inks = np.reshape(drawing.lines, (-1, 5)), np.array(drawing.inks, str)
    if not all((np.abs(each) < _FURTHEST).all() for each in (lines, drawing.boxes)):
        raise refusal("this SVG has a shape that is far off the page")
    ends = np.sort(lines[:, :4].reshape(-1, 2, 2), axis=1)
    spans = ends[:, 1] - ends[:, 0]
    colour = _wall_colour(drawing, spans.sum(axis=1))
    is_straight = spans.min(axis=1) <= _SLOPE * spans.max(axis=1)
    is_wall = (inks == colour) & is_straight
    if drawing.curves[colour] + sum(~is_straight[inks == colour]) > _MOST_SLANTED * sum(is_wall):
        raise refusal("the walls of this SVG are curved or slanted, and not on a square grid")
    crosses, width = spans.argmin(axis=1), lines[is_wall, 4].min()
    axes = (_fit(ends[is_wall & (crosses == a), 0, a], ends[is_wall, :, a], width) for a in (0, 1))
    origin, pitch, (cols, rows) = map(np.array, zip(*axes, strict=True))
    check_size(int(rows), int(cols))

    upright, level = np.zeros((rows, cols + 1), bool), np.zeros((rows + 1, cols), bool)
    is_drawn = is_wall | (is_straight & (inks == drawing.background))  # The second rubs one out.
    posts = np.rint((ends[is_drawn] - origin) / pitch).clip(0).astype(int).tolist()
    for ((left, top), (right, bottom)), stands in zip(posts, is_wall[is_drawn], strict=True):
        level[top : top + 1, left:right] = upright[top:bottom, left : left + 1] = stands
    draft = draft_from_walls(upright, level)
    if np.append(upright[:, [0, -1]], level[[0, -1]]).mean() < _ENCLOSED or not draft.cells.any():
        raise refusal("the lines of this SVG do not enclose a maze")
    # A band without walls that cuts the drawing in two lies between one maze and the next.
    has_a_band = not (level.any(axis=0).all() and upright.any(axis=1).all())
    if has_a_band and count_regions(draft.cells) > 1:
        raise refusal("this SVG has several drawings side by side, and must have one maze")
    if others := set(drawing.inks) - {colour, drawing.background}:
        source.assume(f"the lines in {', '.join(sorted(others)[:3])} are not walls")
    boxes = (np.reshape(drawing.boxes, (-1, 2, 2)) - origin) / pitch
    _read_marks(draft, boxes, drawing.labels, source)
    return draft


def _wall_colour(drawing: Drawing, lengths: F64) -> str:
    """Pick the walls' colour, which is stronger than a grid's and longer than a solution's."""
    inks, owners = np.unique(drawing.inks, return_inverse=True)
    totals = np.bincount(owners, lengths) * [ink != drawing.background for ink in inks]
    if not totals.any():
        raise refusal(f"the walls of this SVG are {'curved' if drawing.curves else 'not lines'}")
    contrast = np.abs(np.subtract([*map(_rgb, inks)], _rgb(drawing.background))).sum(axis=1)
    contrast *= totals > _LONG * totals.max()
    return str(inks[(totals * (contrast > _STRONG * contrast.max())).argmax()])


def _fit(walls: F64, ends: F64, width: float) -> tuple[float, float, int]:
    """Find the origin, pitch and rooms of an axis, from where walls cross it and lines end."""
    places = np.unique(walls.round(3))
    steps = np.diff(places)
    if not len(steps := steps[steps > width / 2]):
        raise refusal("the lines of this SVG do not make rooms")
    steps, span = steps[steps > _BESIDE * np.median(steps)], np.ptp(places)
    step = np.median(steps[steps < _SAME_STEP * steps.min()])
    for parts in range(1, _MOST_PARTS):
        pitch = span / (rooms := round(parts * span / step))
        walls_miss, ends_miss = (
            ((at - places[0]) / pitch + 0.5) % 1 - 0.5 for at in (places, ends)
        )
        # A wall may run on by half its width, to square its corner.
        ends_fit = abs(ends_miss) <= _OFF_GRID + 0.6 * width / pitch
        if abs(walls_miss).max() <= _OFF_GRID and ends_fit.mean() > _NEARLY_ALL:
            return places[0], pitch, rooms
    raise refusal("the lines of this SVG are not on a regular grid")


def _read_marks(draft: Draft, boxes: F64, labels: list[str], source: Source) -> None:
    """Take the ends from the letters and shapes in the rooms, or just outside them."""
    size = np.array(draft.cells.shape[::-1])
    colours = Counter(label for label in labels if label.startswith("#"))
    if colours.total() > max(1 + MOST_END_CELLS, _MOST_MARKED * size.prod()) and len(colours) > 1:
        raise refusal("this SVG is made of filled shapes, and not of lines")
    rooms: dict[str, list[Cell]] = defaultdict(list)
    for box, label in zip(boxes, labels, strict=True):
        middle = box.mean(axis=0)
        if np.ptp(box[:, 0]) <= _LARGEST_MARK and (abs(middle - size / 2) < size / 2 + 1).all():
            col, row = middle.clip(0, size - 1).astype(int).tolist()
            rooms[plain_entry(label).upper()].append((row, col))
    draft.entrances, draft.exits = (
        [room for letter in letters for room in rooms.pop(letter, [])]
        for letters in ("SA🚶🏃🐭🐁", "EGFB🏁🚩🎯🧀")
    )
    if texts := [cells[0] for label, cells in rooms.items() if label.lower() not in colours]:
        source.assume("the text at {},{} marks no end".format(*texts[0]), "--entrance or --exit")
    marks = [mark_in_colour(_rgb(fill), rooms[fill.upper()]) for fill in colours]
    set_ends(draft, [mark for mark in marks if mark.cells], source)


def _rgb(colour: str) -> list[int]:
    return list(bytes.fromhex(colour[1:]))
