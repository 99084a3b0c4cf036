"""An SVG whose walls are straight lines on a regular grid."""

from collections import defaultdict

import numpy as np

from mazetrace.formats.containers.refusal import refusal
from mazetrace.formats.containers.svg_shapes import Drawing, Mark, drawing_of
from mazetrace.formats.containers.xml_tree import root_if_named
from mazetrace.formats.draft import Draft
from mazetrace.formats.guess.cell_words import plain_entry
from mazetrace.formats.rooms import draft_from_walls
from mazetrace.formats.source import Source
from mazetrace.limits import check_size
from mazetrace.maze.direction import Cell
from mazetrace.maze.reach import count_regions
from mazetrace.system.arrays import F64, Bools

_MOST_PARTS = 8  # How many rooms may lie between the two nearest parallel walls.
_SAME_STEP = 1.2  # Rounding in the file makes equal steps differ by up to this factor.
_OFF_GRID = 0.11  # A line may miss the grid by this share of a room, if it was drawn by hand.
_NEARLY_ALL = 0.95  # The other ends of lines may belong to arrows.
_MOST_SLANTED = 0.1  # So many slanted lines for each wall may be arrows or letters.
_ENCLOSED = 0.6  # A drawing with less of an outer wall is a chart or an icon.
_MOST_EXITS = 4  # More marks of one colour are a solution.
_BESIDE = 1 / 8  # A step that is this share of the usual one only parts a frame from the wall.
_MOST_MARKED = 0.25  # Filled shapes in more of the rooms are the walls themselves.
_LONG, _STRONG = 1 / 3, 0.6  # Walls have these shares of the greatest length and contrast.
_LARGEST_MARK = 1.5  # A shape that is more rooms across than this marks no one room.


class _Axis:
    """The grid lines along one axis."""

    def __init__(self, lines: list[float], ends: list[float], width: float) -> None:
        """Fit the grid. Walls cross this axis at `lines`, and those along it stop at `ends`."""
        places = np.unique(np.round(lines or [0], 3))
        self.start, span = float(places[0]), float(places[-1] - places[0])
        steps = np.diff(places)
        steps = steps[steps > max(width / 2, span * 1e-5)]
        if not len(steps):
            raise refusal("the lines of this SVG do not make rooms")
        steps = steps[steps > _BESIDE * np.median(steps)]
        step = float(np.median(steps[steps < _SAME_STEP * steps.min()]))
        for parts in range(1, _MOST_PARTS):
            self.rooms = round(parts * span / step)
            self.pitch = span / self.rooms
            # A wall may run on by half its width, to square its corner.
            ends_fit = self._off_grid(np.array(ends)) <= _OFF_GRID * self.pitch + 0.6 * width
            lines_fit = self._off_grid(places) <= _OFF_GRID * self.pitch
            if lines_fit.all() and ends_fit.mean() > _NEARLY_ALL:
                return
        raise refusal("the lines of this SVG are not on a regular grid")

    def _off_grid(self, places: F64) -> F64:
        in_rooms = (places - self.start) / self.pitch
        distances: F64 = np.abs(in_rooms - np.round(in_rooms)) * self.pitch
        return distances

    def line_at(self, place: float) -> int:
        return round((place - self.start) / self.pitch)


def read(source: Source) -> Draft | None:
    if (root := root_if_named("svg", source)) is None:
        return None
    drawing = drawing_of(root, source.text)
    colour = _wall_colour(drawing)
    walls = [stroke for stroke in drawing.strokes if stroke.colour == colour]
    slanted = drawing.curves[colour] + sum(not stroke.is_straight for stroke in walls)
    if slanted > _MOST_SLANTED * len(walls):
        raise refusal("the walls of this SVG are curved or slanted, and not on a square grid")
    walls = [stroke for stroke in walls if stroke.is_straight]
    width = min(stroke.width for stroke in walls)
    flat, standing = [s for s in walls if s.is_level], [s for s in walls if not s.is_level]
    down = _Axis([s.top for s in flat], [y for s in walls for y in (s.top, s.bottom)], width)
    across = _Axis([s.left for s in standing], [x for s in walls for x in (s.left, s.right)], width)
    check_size(down.rooms, across.rooms)
    has_many_shapes = len(drawing.marks) > max(
        1 + _MOST_EXITS, _MOST_MARKED * down.rooms * across.rooms
    )
    if has_many_shapes and len({mark.colour for mark in drawing.marks}) > 1:
        raise refusal("this SVG is made of filled shapes, and not of lines")

    upright, level = _standing_walls(drawing, colour, down, across)
    draft = draft_from_walls(upright, level)
    outer = np.concatenate([upright[:, 0], upright[:, -1], level[0], level[-1]])
    if outer.mean() < _ENCLOSED or not draft.cells.any():
        raise refusal("the lines of this SVG do not enclose a maze")
    # A band without walls that cuts the drawing in two lies between one maze and the next.
    has_a_band = not (level.any(axis=0).all() and upright.any(axis=1).all())
    if has_a_band and count_regions(draft.cells) > 1:
        raise refusal("this SVG has several drawings side by side, and must have one maze")
    if others := {stroke.colour for stroke in drawing.strokes} - {colour, drawing.background}:
        source.assume(f"the lines in {', '.join(sorted(others)[:3])} are not walls")
    _read_marks(draft, drawing.marks, down, across, source)
    return draft


def _wall_colour(drawing: Drawing) -> str:
    """Pick the walls' colour, which is stronger than a grid's and longer than a solution's."""
    lengths: dict[str, float] = defaultdict(float)
    for stroke in drawing.strokes:
        if stroke.colour != drawing.background:
            lengths[stroke.colour] += stroke.right - stroke.left + stroke.bottom - stroke.top
    if not lengths:
        raise refusal(f"the walls of this SVG are {'curved' if drawing.curves else 'not lines'}")

    def contrast(colour: str) -> int:
        pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(drawing.background[1:]), strict=True)
        return sum(abs(a - b) for a, b in pairs)

    long = [colour for colour in lengths if lengths[colour] > _LONG * max(lengths.values())]
    strong = [colour for colour in long if contrast(colour) > _STRONG * max(map(contrast, long))]
    return max(strong or long, key=lengths.__getitem__)


def _standing_walls(
    drawing: Drawing, colour: str, down: _Axis, across: _Axis
) -> tuple[Bools, Bools]:
    """Find the upright and level walls. A line in the background's colour rubs one out."""
    upright = np.zeros((down.rooms, across.rooms + 1), bool)
    level = np.zeros((down.rooms + 1, across.rooms), bool)
    for stroke in drawing.strokes:
        if stroke.colour in (colour, drawing.background) and stroke.is_straight:
            top, bottom = (max(0, down.line_at(y)) for y in (stroke.top, stroke.bottom))
            left, right = (max(0, across.line_at(x)) for x in (stroke.left, stroke.right))
            if stroke.is_level:
                level[top : top + 1, left:right] = stroke.colour == colour
            else:
                upright[top:bottom, left : left + 1] = stroke.colour == colour
    return upright, level


def _read_marks(
    draft: Draft, marks: list[Mark], down: _Axis, across: _Axis, source: Source
) -> None:
    def room_of(mark: Mark) -> Cell | None:
        """Find the room that a mark is in, or just outside which it stands."""
        row, col = (mark.y - down.start) / down.pitch, (mark.x - across.start) / across.pitch
        if mark.size > _LARGEST_MARK * max(down.pitch, across.pitch):
            return None
        if not (-1 < row < down.rooms + 1 and -1 < col < across.rooms + 1):
            return None
        return int(np.clip(row, 0, down.rooms - 1)), int(np.clip(col, 0, across.rooms - 1))

    placed = [(mark, room) for mark in marks if (room := room_of(mark)) is not None]
    draft.entrances, draft.exits = (
        [room for mark, room in placed if mark.text and plain_entry(mark.text).upper() in letters]
        for letters in (set("SA🚶🏃🐭🐁"), set("EGFB🏁🚩🎯🧀"))
    )
    rooms_by_colour: dict[str, list[Cell]] = defaultdict(list)
    for mark, room in sorted(placed, key=lambda each: -each[0].greenness):
        if not mark.text:
            rooms_by_colour[mark.colour].append(room)
    by_colour = list(rooms_by_colour.values())
    if draft.entrances and draft.exits:
        return
    if len(by_colour) == len("SE") and len(by_colour[0]) == 1 and len(by_colour[1]) <= _MOST_EXITS:
        draft.entrances, draft.exits = by_colour
        source.assume(f"the {next(iter(rooms_by_colour))} mark is the entrance", "--entrance")
    elif len(placed) > len(draft.entrances + draft.exits):
        row, col = placed[0][1]
        source.assume(f"the marks, first at {row},{col}, mean nothing", "--entrance or --exit")
