"""An SVG whose walls are straight lines on a regular grid."""

from collections import defaultdict

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.containers.svg_shapes import Drawing, Mark, drawing_of
from mazetrace.formats.containers.xml_tree import root_if_named
from mazetrace.formats.draft import Draft
from mazetrace.formats.guess.cell_words import plain_entry
from mazetrace.formats.rooms import draft_from_walls
from mazetrace.formats.source import Source
from mazetrace.limits import check_size
from mazetrace.maze.direction import Cell
from mazetrace.system.arrays import F64, Bools

_MOST_PARTS = 8  # How many rooms may lie between the two nearest parallel walls.
_AS_PICTURE = "save it as a PNG to have it read as a picture"


class _Axis:
    """The grid lines along one axis."""

    def __init__(self, lines: list[float], ends: list[float], width: float) -> None:
        """Fit the grid. Walls cross this axis at `lines`, and those along it stop at `ends`."""
        places = np.unique(np.round(lines or [0], 3))
        self.start, span = float(places[0]), float(places[-1] - places[0])
        steps = np.diff(places)
        steps = steps[steps > max(width / 2, span * 1e-5)]
        if not len(steps):
            raise BadInput(f"the lines of this SVG do not make rooms; {_AS_PICTURE}")
        steps = steps[steps > np.median(steps) / 8]  # A frame may lie just beside the outer wall.
        # Rounding in the file makes the steps only roughly equal.
        step = float(np.median(steps[steps < 1.2 * steps.min()]))
        for parts in range(1, _MOST_PARTS):
            self.rooms = round(parts * span / step)
            self.pitch = span / self.rooms
            # A wall may run on by half its width, to square its corner.
            ends_fit = self._off_grid(np.array(ends)) <= 0.1 * self.pitch + 0.6 * width
            if self._off_grid(places).max() <= 0.11 * self.pitch and ends_fit.mean() > 0.95:
                return
        raise BadInput(f"the lines of this SVG are not on a regular grid; {_AS_PICTURE}")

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
    if drawing.curves[colour] + sum(not stroke.is_straight for stroke in walls) > len(walls) / 10:
        raise BadInput(
            "the walls of this SVG are curved or slanted, but a maze here is a square grid"
        )
    walls = [stroke for stroke in walls if stroke.is_straight]
    width = min(stroke.width for stroke in walls)
    flat, standing = [s for s in walls if s.is_level], [s for s in walls if not s.is_level]
    down = _Axis([s.top for s in flat], [y for s in walls for y in (s.top, s.bottom)], width)
    across = _Axis([s.left for s in standing], [x for s in walls for x in (s.left, s.right)], width)
    check_size(down.rooms, across.rooms)
    has_many_shapes = len(drawing.marks) > max(5, down.rooms * across.rooms / 4)
    if has_many_shapes and len({mark.colour for mark in drawing.marks}) > 1:
        raise BadInput(f"this SVG is made of filled shapes, and not of lines; {_AS_PICTURE}")

    upright, level = _standing_walls(drawing, colour, down, across)
    draft = draft_from_walls(upright, level)
    outer = np.concatenate([upright[:, 0], upright[:, -1], level[0], level[-1]])
    if outer.mean() < 0.6 or not draft.cells.any():
        raise BadInput(f"the lines of this SVG do not enclose a maze; {_AS_PICTURE}")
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
        cause = "are curved" if drawing.curves else f"are not lines; {_AS_PICTURE}"
        raise BadInput(f"the walls of this SVG {cause}")

    def contrast(colour: str) -> int:
        pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(drawing.background[1:]), strict=True)
        return sum(abs(a - b) for a, b in pairs)

    long = [colour for colour, length in lengths.items() if length > max(lengths.values()) / 3]
    strong = [colour for colour in long if contrast(colour) > 0.6 * max(map(contrast, long))]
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
        if mark.size > 1.5 * max(down.pitch, across.pitch):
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
    if len(by_colour) == 2 and len(by_colour[0]) == 1 and len(by_colour[1]) <= 4:
        draft.entrances, draft.exits = by_colour
        source.assume(f"the {next(iter(rooms_by_colour))} mark is the entrance", "--entrance")
    elif len(placed) > len(draft.entrances + draft.exits):
        row, col = placed[0][1]
        source.assume(f"the marks, first at {row},{col}, mean nothing", "--entrance or --exit")
