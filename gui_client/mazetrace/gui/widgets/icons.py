"""The transport icons, drawn from polygons so that they are sharp and take the theme's colour."""

from PyQt6.QtCore import QPointF, Qt
from PyQt6.QtGui import QColor, QIcon, QPainter, QPixmap, QPolygonF

Shape = list[tuple[float, float]]

_GRID = 16
_PIXELS = 64


def _bar(left: float, width: float = 2.5) -> Shape:
    return [(left, 2.5), (left + width, 2.5), (left + width, 13.5), (left, 13.5)]


def _arrow(base: float, tip: float) -> Shape:
    return [(base, 2.5), (tip, 8), (base, 13.5)]


_SHAPES: dict[str, list[Shape]] = {
    "run": [_arrow(3.5, 14)],
    "pause": [_bar(3.5, 3.2), _bar(9.3, 3.2)],
    "step": [_bar(3), _arrow(7, 14)],
    "end": [_arrow(1, 7), _arrow(7, 13), _bar(13, 2)],
    "reset": [_bar(3, 10.5)],
}
_SHAPES |= {
    mirrored: [[(_GRID - x, y) for x, y in shape] for shape in _SHAPES[name]]
    for mirrored, name in [("backwards", "run"), ("back", "step"), ("start", "end")]
}


def icon(name: str, colour: QColor) -> QIcon:
    pixmap = QPixmap(_PIXELS, _PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(_PIXELS / _GRID, _PIXELS / _GRID)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        for shape in _SHAPES[name]:
            painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in shape]))
    return QIcon(pixmap)
