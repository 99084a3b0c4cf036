"""The shapes of mazetrace/render/shapes.py, on a QPainter."""

from collections.abc import Iterable
from itertools import pairwise

from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QFont, QImage, QPainter, QPen, QPolygonF

from mazetrace.render.shapes import (
    UNPAINTED,
    Cells,
    Discs,
    Line,
    Polygons,
    Shape,
    Strokes,
    Text,
    turning_points,
)
from mazetrace.system.arrays import F64

_CAPS = {
    "butt": Qt.PenCapStyle.FlatCap,
    "square": Qt.PenCapStyle.SquareCap,
    "round": Qt.PenCapStyle.RoundCap,
}
_SHIFTS = {"start": 0.0, "middle": 0.5, "end": 1.0}


class ShapePainter:
    """A shape's unit is `scale` pixels, and its origin is at `corner`."""

    def __init__(self, painter: QPainter, corner: tuple[float, float], scale: float) -> None:
        self._painter, self._corner, self._scale = painter, corner, scale
        self._font = QFont(painter.font())
        self._pen_for_text: object = None

    def paint(self, shapes: Iterable[Shape]) -> None:
        painter = self._painter
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for shape in shapes:
            if isinstance(shape, Text):
                self._text(shape)
                continue
            self._pen_for_text = None
            match shape:
                case Cells():
                    self._cells(shape)
                case Line(points, colour, width):
                    # Piece by piece, since Qt is slow to outline a long, wide line.
                    self._set(None, colour, width, "round")
                    corners = self._placed(turning_points(points)).tolist()
                    for start, stop in pairwise(corners):
                        painter.drawLine(QLineF(*start, *stop))
                case Strokes(ends, colour, width, cap):
                    self._set(None, colour, width, cap)
                    for each in self._placed(ends.reshape(-1, 2)).reshape(-1, 4).tolist():
                        painter.drawLine(QLineF(*each))
                case Discs(centres, radius, fill, outline, width):
                    self._set(fill, outline, width)
                    pixels = radius * self._scale
                    for x, y in self._placed(centres).tolist():
                        painter.drawEllipse(QPointF(x, y), pixels, pixels)
                case Polygons(corners, fill, opacity):
                    self._set(fill, None, opacity=opacity)
                    for each in self._placed(corners).tolist():
                        painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in each]))

    def _placed(self, points: F64) -> F64:
        return points * self._scale + self._corner

    def _set(
        self,
        fill: str | None,
        line: str | None,
        width: float = 0,
        cap: str = "butt",
        opacity: float = 1,
    ) -> None:
        self._painter.setBrush(_colour(fill, opacity) if fill else Qt.BrushStyle.NoBrush)
        if line is None:
            self._painter.setPen(Qt.PenStyle.NoPen)
        else:
            pen = QPen(QColor(line), max(1, width * self._scale), Qt.PenStyle.SolidLine, _CAPS[cap])
            self._painter.setPen(pen)

    def _cells(self, cells: Cells) -> None:
        (rows, cols), inks = cells.inks.shape, cells.inks.tobytes()  # The image does not copy it.
        image = QImage(inks, cols, rows, cols, QImage.Format.Format_Indexed8)
        table = [_colour(each, cells.opacity).rgba() for each in cells.colours]
        image.setColorTable(table + [0] * (UNPAINTED + 1 - len(table)))
        x, y = self._corner[0] + cells.left * self._scale, self._corner[1] + cells.top * self._scale
        self._painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        self._painter.drawImage(QRectF(x, y, cols * self._scale, rows * self._scale), image)

    def _text(self, text: Text) -> None:
        painter, pen = self._painter, (text.size, text.is_bold, text.colour, text.opacity)
        if pen != self._pen_for_text:
            self._pen_for_text = pen
            self._font.setPixelSize(max(1, round(text.size * self._scale)))
            self._font.setBold(text.is_bold)
            painter.setFont(self._font)
            painter.setPen(_colour(text.colour, text.opacity))
        shift = painter.fontMetrics().horizontalAdvance(text.text) * _SHIFTS[text.anchor]
        x, y = self._corner[0] + text.x * self._scale, self._corner[1] + text.baseline * self._scale
        painter.drawText(QPointF(x - shift, y), text.text)


def _colour(name: str, opacity: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(opacity)
    return colour
