"""What an SVG draws, with its styles and transforms applied by svgelements."""

import io
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mazetrace.errors import BadInput
from mazetrace.formats.containers.refusal import refusal

_MOST_ELEMENTS = 200_000
_SLOPE = 0.01  # Rounding in the file may tilt a straight line by this much.
_CORNER = 0.05  # A background starts within this share of its width from the page's corner.
_FURTHEST = 1e9  # A place beyond this is a mistake, and would overflow the grid.


class Stroke(NamedTuple):
    """A straight line, given as the box round it."""

    left: float
    top: float
    right: float
    bottom: float
    colour: str  # Colours are written as #rrggbb.
    width: float

    @property
    def is_level(self) -> bool:
        return self.right - self.left > self.bottom - self.top

    @property
    def is_straight(self) -> bool:
        """Whether the line is level or upright."""
        shorter, longer = sorted([self.right - self.left, self.bottom - self.top])
        return shorter <= _SLOPE * longer


class Mark(NamedTuple):
    """A filled shape or a text, placed by its middle."""

    x: float
    y: float
    size: float
    colour: str
    text: str = ""

    @property
    def greenness(self) -> int:
        red, green, _ = bytes.fromhex(self.colour[1:])
        return green - red


@dataclass
class Drawing:
    background: str = "#ffffff"
    strokes: list[Stroke] = field(default_factory=list)  # The first was painted first.
    curves: Counter[str] = field(default_factory=Counter)  # The curves are counted by colour.
    marks: list[Mark] = field(default_factory=list)


def drawing_of(root: Any, text: str) -> Drawing:
    import svgelements as svg

    _check_count(root)
    drawing = Drawing()
    try:
        for element in svg.SVG.parse(io.StringIO(text.lstrip())).elements():
            if isinstance(element, svg.Text) and element.text:
                x, y = svg.Point(element.x, element.y) * element.transform
                drawing.marks.append(Mark(x, y, 0, "#000000", element.text.strip()))
            elif isinstance(element, svg.Shape) and element.values.get("visibility") != "hidden":
                _add_shape(drawing, element)
    except Exception:  # svgelements passes on whatever a damaged number or path raises.
        raise refusal("this SVG has a shape that cannot be read") from None
    numbers = [*(s[:4] for s in drawing.strokes), *(mark[:3] for mark in drawing.marks)]
    if not all(abs(number) < _FURTHEST for each in numbers for number in each):
        raise refusal("this SVG has a shape that is far off the page")
    return drawing


def _add_shape(drawing: Drawing, shape: Any) -> None:
    import svgelements as svg

    stroke, fill = (
        paint.hexrgb if paint is not None and paint.alpha else ""
        for paint in (shape.stroke, shape.fill)
    )
    is_closed = isinstance(shape, svg.Rect | svg.Circle | svg.Ellipse | svg.Polygon)
    if is_closed and fill and (box := shape.bbox()):
        left, top, right, bottom = box
        is_first = not (drawing.strokes or drawing.marks)
        if isinstance(shape, svg.Rect) and is_first and max(left, top) < _CORNER * right:
            drawing.background = fill
        elif fill != drawing.background:
            drawing.marks.append(Mark((left + right) / 2, (top + bottom) / 2, right - left, fill))
            return
    for segment in shape.segments() if stroke else []:
        is_line = isinstance(segment, svg.Linear) and segment.start is not None
        if is_line and segment.start != segment.end:
            (left, right), (top, bottom) = map(sorted, zip(segment.start, segment.end, strict=True))
            width = shape.implicit_stroke_width or 0
            drawing.strokes.append(Stroke(left, top, right, bottom, stroke, width))
        elif isinstance(segment, svg.Curve):
            drawing.curves[stroke] += 1


def _check_count(root: Any) -> None:
    """Refuse too many shapes. Each <use> draws a copy, so a small file can draw without end."""
    by_id = {element.get("id"): element for element in root.iter()}
    sizes: dict[Any, int] = {}

    def size(element: Any) -> int:
        if element not in sizes:
            sizes[element] = _MOST_ELEMENTS  # An element that copies itself is past the limit.
            links = [value[1:] for name, value in element.items() if name.endswith("href")]
            is_copy = element.tag.endswith("use")
            copied = [by_id[link] for link in links if is_copy and link in by_id]
            path = len(element.get("d", "") + element.get("points", "")) // 20
            sizes[element] = 1 + path + sum(map(size, [*element, *copied]))
        return sizes[element]

    try:
        is_too_many = size(root) > _MOST_ELEMENTS
    except RecursionError:
        is_too_many = True
    if is_too_many:
        raise BadInput(f"this SVG is past the limit of {_MOST_ELEMENTS:,} shapes")
