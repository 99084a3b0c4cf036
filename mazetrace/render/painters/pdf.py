"""A sheet as a vector PDF of one page, with its font inside."""

import io

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as Words
from matplotlib.transforms import Affine2D, Transform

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

_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
_METADATA = {"Creator": "Mazetrace", "CreationDate": None}


def to_pdf(sheet: Sheet, points_a_unit: float) -> bytes:
    inches = points_a_unit / 72
    figure = Figure((sheet.width * inches, sheet.height * inches), facecolor=sheet.background)
    buffer = io.BytesIO()
    with matplotlib.rc_context(
        {"pdf.fonttype": 42, "text.usetex": False, "font.family": "DejaVu Sans"}
    ):
        for shapes, left, top, scale in sheet.groups:
            placed = Affine2D().scale(scale).translate(left, top - sheet.height)
            transform = placed.scale(inches, -inches) + figure.dpi_scale_trans
            for shape in shapes:
                _draw(figure, shape, transform, scale * points_a_unit)
        figure.savefig(buffer, format="pdf", metadata=_METADATA)
    return buffer.getvalue()


def _draw(figure: Figure, shape: Shape, transform: Transform, points: float) -> None:
    """Add a shape whose unit is `points` long. Artists of one `zorder` are drawn in turn."""

    def add(path: Path, fill: str | None, line: str | None, width: float, **style: object) -> None:
        patch = PathPatch(path, fc=fill or "none", ec=line or "none", lw=width * points, zorder=1)
        patch.update({"transform": transform, "snap": False, **style})
        figure.add_artist(patch)

    match shape:
        case Cells():
            for colour, x, y, width in boxes_by_colour(shape):
                corners = np.column_stack([x, y, x + width, y, x + width, y + 1, x, y + 1])
                # The thin outline hides the seams that some viewers draw between boxes.
                add(_joined(corners.reshape(-1, 4, 2), is_closed=True), colour, colour, 0.01)
        case Line(corners, colour, width):
            add(Path(corners), None, colour, width, capstyle="round", joinstyle="round")
        case Strokes(ends, colour, width, cap):
            path = _joined(ends.reshape(-1, 2, 2), is_closed=False)
            add(path, None, colour, width, capstyle="projecting" if cap == "square" else cap)
        case Discs(centres, radius, fill, outline, width):
            circles = (Path.circle(tuple(centre), radius) for centre in centres)
            add(Path.make_compound_path(*circles), fill, outline, width)
        case Polygons(corners, fill, opacity):
            add(_joined(corners, is_closed=True), fill, None, 0, alpha=opacity)
        case Text():
            words = Words(shape.x, shape.baseline, shape.text, parse_math=False, zorder=1)
            words.set(transform=transform, color=shape.colour, size=shape.size * points)
            words.set(ha=_ALIGNMENTS[shape.anchor], weight=700 if shape.is_bold else 400)
            figure.add_artist(words)


def _joined(pieces: F64, *, is_closed: bool) -> Path:
    codes = [Path.MOVETO, *[Path.LINETO] * (pieces.shape[1] - 1)]
    if is_closed:
        codes.append(Path.CLOSEPOLY)
        pieces = np.concatenate([pieces, pieces[:, :1]], axis=1)
    return Path(pieces.reshape(-1, 2), np.tile(codes, len(pieces)))
