"""What an SVG draws, with its styles and transforms applied by svgelements."""

import io
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from mazetrace.errors import BadInput
from mazetrace.formats.contest import refusal

_MOST_SHAPES, _PATH_BYTES = 200_000, 20  # A path counts as a shape for each so many characters.
_CORNER = 0.05  # A background starts within this share of its width from the page's corner.


@dataclass
class Drawing:
    """Colours are written as #rrggbb. What was painted first comes first."""

    background: str = "#ffffff"
    lines: list[tuple[float, ...]] = field(default_factory=list)  # Two ends' x and y, and a width.
    inks: list[str] = field(default_factory=list)  # This has the colour of each line.
    curves: Counter[str] = field(default_factory=Counter)
    boxes: list[tuple[float, ...]] = field(default_factory=list)  # They bound fills and texts.
    labels: list[str] = field(default_factory=list)  # This has each box's colour, or its text.


def drawing_of(root: Any, text: str) -> Drawing:
    import svgelements as svg

    _check_count(root)
    drawing = Drawing()
    try:
        for element in svg.SVG.parse(io.StringIO(text.lstrip())).elements():
            if isinstance(element, svg.Text) and element.text:
                drawing.boxes.append(2 * (*svg.Point(element.x, element.y) * element.transform,))
                drawing.labels.append(element.text.strip().lstrip("#"))
            elif isinstance(element, svg.Shape) and element.values.get("visibility") != "hidden":
                _add_shape(drawing, element)
    except Exception:  # svgelements passes on whatever a damaged number or path raises.
        raise refusal("this SVG has a shape that cannot be read") from None
    return drawing


def _add_shape(drawing: Drawing, shape: Any) -> None:
    import svgelements as svg

    stroke, fill = (
        c.hexrgb if c is not None and c.alpha else "" for c in (shape.stroke, shape.fill)
    )
    is_closed = isinstance(shape, svg.Rect | svg.Circle | svg.Ellipse | svg.Polygon)
    if is_closed and fill and (box := shape.bbox()):
        is_first = not (drawing.lines or drawing.boxes)
        if isinstance(shape, svg.Rect) and is_first and max(box[:2]) < _CORNER * box[2]:
            drawing.background = fill
        elif fill != drawing.background:
            drawing.boxes.append(box)
            drawing.labels.append(fill)
            return
    for part in shape.segments() if stroke else []:
        if isinstance(part, svg.Curve):
            drawing.curves[stroke] += 1
        elif isinstance(part, svg.Linear) and part.start is not None and part.start != part.end:
            drawing.lines.append((*part.start, *part.end, shape.implicit_stroke_width or 0))
            drawing.inks.append(stroke)


def _check_count(root: Any) -> None:
    """Refuse too many shapes. Each <use> draws a copy, so a small file can draw without end."""
    by_id = {f"#{element.get('id')}": element for element in root.iter()}

    @cache
    def size(element: Any) -> int:
        links = [value for name, value in element.items() if name.endswith("href")]
        copied = [by_id[link] for link in links if element.tag.endswith("use") and link in by_id]
        path = len(element.get("d", "") + element.get("points", "")) // _PATH_BYTES
        return 1 + path + sum(map(size, [*element, *copied]))

    with suppress(RecursionError):  # An element that copies itself is past the limit too.
        if size(root) <= _MOST_SHAPES:
            return
    raise BadInput(f"this SVG is past the limit of {_MOST_SHAPES:,} shapes")
