"""A sheet as TikZ, in a file that LaTeX can compile alone or take into another with \\input."""

from collections.abc import Iterator, Sequence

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
    turning_points,
)
from mazetrace.system.arrays import F64
from mazetrace.wording import as_tex

_PIECES_A_PATH = 40  # TeX's time grows with the square of a path's length.
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
_CAPS = {"butt": "butt", "square": "rect", "round": "round"}

_BEFORE = r"""%% Compile this file by itself, or \input it after \usepackage{tikz}.
\ifdefined\tikzpicture
  \def\mazetraceend{}
\else
  \documentclass{article}
  \usepackage[paperwidth=%.1fpt,paperheight=%.1fpt,margin=0pt]{geometry}
  \usepackage{tikz}
  \pagestyle{empty}
  \setlength{\parindent}{0pt}
  \def\mazetraceend{\end{document}}
  \begin{document}
\fi"""


def to_tikz(sheet: Sheet, points_a_unit: float) -> bytes:
    width, height = sheet.width * points_a_unit, sheet.height * points_a_unit
    colours: set[str] = set()
    whole = f"(0,0) rectangle ({width:g}pt,-{height:g}pt)"
    lines = [rf"\fill[{_colour(sheet.background, colours)},use as bounding box] {whole};"]
    for shapes, left, top, scale in sheet.groups:
        unit = scale * points_a_unit
        shift = f"{left * points_a_unit:g}pt,-{top * points_a_unit:g}pt"
        lines.append(rf"\begin{{scope}}[shift={{({shift})}},x={unit:.5f}pt,y=-{unit:.5f}pt]")
        lines += [line for shape in shapes for line in _commands(shape, unit, colours)]
        lines.append(r"\end{scope}")
    defined = [rf"\definecolor{{mt{each}}}{{HTML}}{{{each}}}" for each in sorted(colours)]
    start = r"\noindent\begin{tikzpicture}[inner sep=0pt]"
    picture = [start, *defined, *lines, r"\end{tikzpicture}%"]
    return "\n".join([_BEFORE % (width + 1, height + 1), *picture, "\\mazetraceend\n"]).encode()


def _commands(shape: Shape, unit: float, colours: set[str]) -> Iterator[str]:
    """The commands for a shape whose unit is `unit` points. Its colours are added to `colours`."""
    match shape:
        case Cells():
            for colour, *columns in boxes_by_colour(shape):
                boxes = [
                    f"({x},{y})rectangle+({wide},1)" for x, y, wide in zip(*columns, strict=True)
                ]
                yield from _paths(rf"\filldraw[{_colour(colour, colours)},line width=.1pt]", boxes)
        case Line(points, colour, width):
            corners = turning_points(points)
            pen = f"{_colour(colour, colours)},line width={width * unit:.2f}pt"
            for first in range(0, len(corners) - 1, _PIECES_A_PATH):
                through = _through(corners[first : first + _PIECES_A_PATH + 1])
                yield rf"\draw[{pen},line cap=round,line join=round] {through};"
        case Strokes(ends, colour, width, cap):
            pen = f"{_colour(colour, colours)},line width={width * unit:.2f}pt"
            strokes = [_through(each) for each in ends.reshape(-1, 2, 2)]
            yield from _paths(rf"\draw[{pen},line cap={_CAPS[cap]}]", strokes)
        case Discs(centres, radius, fill, outline, width):
            pen = f"fill={_colour(fill, colours)},draw={_colour(outline, colours)}"
            circles = [
                f"{_through(at[None])}circle[radius={radius * unit:.2f}pt]" for at in centres
            ]
            yield from _paths(rf"\path[{pen},line width={width * unit:.2f}pt]", circles)
        case Polygons(corners, fill, opacity):
            pen = f"{_colour(fill, colours)},opacity={opacity:g}"
            yield from _paths(rf"\fill[{pen}]", [f"{_through(each)}--cycle" for each in corners])
        case Text():
            # Text is scaled, since the usual fonts come in only a few sizes.
            font = r"\fontsize{10}{10}\sffamily" + (r"\bfseries" if shape.is_bold else "")
            style = (
                f"anchor={_ANCHORS[shape.anchor]},scale={shape.size * unit / 10:.3f},font={font}"
            )
            place = f"({shape.x:.2f},{shape.baseline:.2f})"
            ink = _colour(shape.colour, colours)
            yield rf"\node[{ink},{style}] at {place} {{{as_tex(shape.text)}}};"


def _colour(colour: str | None, colours: set[str]) -> str:
    if colour is None:
        return "none"
    colours.add(code := colour[1:].upper())
    return f"mt{code}"


def _through(points: F64) -> str:
    return "--".join(f"({x:g},{y:g})" for x, y in points.round(2).tolist())


def _paths(command: str, pieces: Sequence[str]) -> Iterator[str]:
    for first in range(0, len(pieces), _PIECES_A_PATH):
        yield f"{command} {' '.join(pieces[first : first + _PIECES_A_PATH])};"
