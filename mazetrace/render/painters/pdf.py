"""A sheet as a vector PDF of one page with its font inside, or as part of a larger page."""

import io

from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from mazetrace.render.painters.pdf_text import BOLD, REGULAR, width_of, write
from mazetrace.render.shapes import (
    Cells,
    Discs,
    Group,
    Line,
    Polygons,
    Shape,
    Sheet,
    Strokes,
    Text,
    boxes_by_colour,
    turning_points,
)
from mazetrace.system.arrays import F64
from mazetrace.system.bulk_text import filled_in

_CAPS = {"butt": 0, "round": 1, "square": 2}
_ROUND_JOIN = 1
_SHIFTS = {"start": 0.0, "middle": 0.5, "end": 1.0}


def to_pdf(sheet: Sheet, points_a_unit: float) -> bytes:
    buffer, size = io.BytesIO(), (sheet.width * points_a_unit, sheet.height * points_a_unit)
    # An invariant PDF holds no date, so the same picture gives the same bytes.
    canvas = Canvas(buffer, size, invariant=True, initialFontName=REGULAR)
    canvas.setCreator("Mazetrace")
    canvas.setFillColor(sheet.background)
    canvas.rect(0, 0, *size, stroke=0, fill=1)
    canvas.translate(0, size[1])
    canvas.scale(points_a_unit, points_a_unit)
    for group in sheet.groups:
        draw_group(canvas, group)
    canvas.save()
    return buffer.getvalue()


def draw_group(canvas: Canvas, group: Group) -> None:
    """Draw shapes downward from the canvas's origin."""
    canvas.saveState()
    canvas.transform(group.scale, 0, 0, -group.scale, group.left, -group.top)
    canvas.setLineJoin(_ROUND_JOIN)
    for shape in group.shapes:
        canvas.saveState()
        _draw(canvas, shape)
        canvas.restoreState()
    canvas.restoreState()


def _draw(canvas: Canvas, shape: Shape) -> None:
    """Paths are written in a PDF's own operators, since a maze may have a million pieces."""
    match shape:
        case Cells():
            for colour, x, y, width in boxes_by_colour(shape):
                # The thin outline hides the seams that some viewers draw between boxes.
                _set_pen(canvas, colour, 0.01)
                canvas.setFillColor(colour)
                canvas.addLiteral(filled_in("{} {} {} 1 re\n", x, y, width) + "B")
        case Line(points, colour, width):
            _set_pen(canvas, colour, width, "round")
            canvas.addLiteral(_through(turning_points(points)[None]) + "S")
        case Strokes(ends, colour, width, cap) if len(ends):
            _set_pen(canvas, colour, width, cap)
            canvas.addLiteral(_through(ends.reshape(-1, 2, 2)) + "S")
        case Discs(centres, radius, fill, outline, width) if len(centres):
            path = canvas.beginPath()
            for x, y in centres.tolist():
                path.circle(x, y, radius)
            _set_pen(canvas, outline or "#000000", width)
            canvas.setFillColor(fill or "#000000")
            canvas.drawPath(path, bool(outline), bool(fill), FILL_NON_ZERO)
        case Polygons(corners, fill, opacity) if len(corners):
            canvas.setFillColor(fill, opacity)
            canvas.addLiteral(_through(corners) + "f")
        case Text():
            font = BOLD if shape.is_bold else REGULAR
            shift = width_of(shape.text, shape.size, font) * _SHIFTS[shape.anchor]
            canvas.setFillColor(shape.colour)
            canvas.scale(1, -1)
            write(canvas, shape.x - shift, -shape.baseline, shape.text, shape.size, font)


def _set_pen(canvas: Canvas, colour: str, width: float, cap: str = "butt") -> None:
    canvas.setStrokeColor(colour)
    canvas.setLineWidth(width)
    canvas.setLineCap(_CAPS[cap])


def _through(pieces: F64) -> str:
    """The operators for lines that each pass through the same number of points."""
    template = "{:.3f} {:.3f} m " + "{:.3f} {:.3f} l " * (pieces.shape[1] - 1) + "\n"
    return "".join(template.format(*each) for each in pieces.reshape(len(pieces), -1).tolist())
