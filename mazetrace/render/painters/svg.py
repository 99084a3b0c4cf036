"""A sheet as SVG."""

from xml.sax.saxutils import escape

import numpy as np

from mazetrace.render.shapes import (
    Cells,
    Discs,
    Line,
    Polygons,
    Shape,
    Sheet,
    Strokes,
    Text,
    boxes_by_colour,
)
from mazetrace.system.arrays import F64
from mazetrace.system.bulk_text import filled_in


def to_svg(sheet: Sheet) -> bytes:
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{sheet.width}" height="{sheet.height}" '
        f'viewBox="0 0 {sheet.width} {sheet.height}" font-family="sans-serif">',
        f'<rect width="100%" height="100%" fill="{sheet.background}"/>',
    ]
    for shapes, left, top, scale in sheet.groups:
        parts.append(f'<g transform="translate({left:g} {top:g}) scale({scale:g})">')
        parts += [*map(_element, shapes), "</g>"]
    return "\n".join([*parts, "</svg>\n"]).encode()


def _element(shape: Shape) -> str:
    match shape:
        case Cells():
            return "".join(
                f'<path d="{filled_in("M{} {}h{}v1h-{}z", x, y, width, width)}" fill="{colour}" '
                f'opacity="{shape.opacity:g}" shape-rendering="crispEdges"/>'
                for colour, x, y, width in boxes_by_colour(shape)
            )
        case Line(points, colour, width):
            through = _each("{},{} ", points).rstrip()
            return (
                f'<polyline points="{through}" fill="none" stroke="{colour}" '
                f'stroke-width="{width:g}" stroke-linecap="round" stroke-linejoin="round"/>'
            )
        case Strokes(ends, colour, width, cap):
            pen = f'stroke="{colour}" stroke-width="{width:g}" stroke-linecap="{cap}"'
            return f'<path d="{_each("M{} {}L{} {}", ends)}" {pen}/>'
        case Discs(centres, radius, fill, outline, width, name):
            circles = _each(f'<circle cx="{{}}" cy="{{}}" r="{radius:g}"/>', centres)
            pen = f' stroke="{outline}" stroke-width="{width:g}"' if outline else ""
            named = f' class="{name}"' if name else ""
            return f'<g{named} fill="{fill or "none"}"{pen}>{circles}</g>'
        case Polygons(corners, fill, opacity):
            template = '<polygon points="' + "{},{} " * corners.shape[1] + '"/>'
            polygons = _each(template, corners.reshape(-1, 2 * corners.shape[1]))
            return f'<g fill="{fill}" opacity="{opacity:g}">{polygons}</g>'
        case Text():
            # Browsers enlarge a font of less than a few units, so it is scaled down instead.
            place = f"translate({shape.x:g} {shape.baseline:g}) scale({shape.size / 16:g})"
            bold = ' font-weight="bold"' if shape.is_bold else ""
            return (
                f'<text transform="{place}" font-size="16" text-anchor="{shape.anchor}"{bold} '
                f'fill="{shape.colour}">{escape(shape.text)}</text>'
            )
    raise TypeError(f"an SVG has no {type(shape).__name__}")


def _each(template: str, rows: F64) -> str:
    """The template filled in with each row. Whole numbers and halves are done with no loop."""
    if len(rows) and rows.min() >= 0:
        for fraction, field in [(0, "{}"), (0.5, "{}.5")]:
            if (rows % 1 == fraction).all():
                return filled_in(template.replace("{}", field), *rows.astype(np.int64).T)
    return "".join(
        template.format(*(f"{value:g}" for value in row)) for row in rows.round(3).tolist()
    )
