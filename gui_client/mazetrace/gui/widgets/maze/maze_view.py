"""The canvas on which a maze is painted."""

from collections.abc import Iterator
from typing import NamedTuple

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen, qRgb
from PyQt6.QtWidgets import QSizePolicy, QWidget

from mazetrace.gui.model.camera import Camera
from mazetrace.gui.widgets.maze.shape_painter import ShapePainter
from mazetrace.maze.direction import DIRECTIONS, Cell
from mazetrace.render.axes import axes, axes_margins
from mazetrace.render.frame import Frame, State
from mazetrace.render.overlays import overlays
from mazetrace.render.palette import LIGHT
from mazetrace.render.raster import DETAILS_FROM
from mazetrace.render.shapes import Shape
from mazetrace.render.viewport import Picture, Viewport


class CellView(NamedTuple):
    """What one cell shows. `walls` holds the letters of the sides that are closed."""

    walls: frozenset[str]
    state: State


class MazeView(QWidget):
    def __init__(self, camera: Camera) -> None:
        super().__init__()
        self.camera = camera
        self.frame: Frame | None = None
        self.colours = LIGHT
        self.outlined: Cell | None = None
        self.share_of_width = 1.0  # A wide view's maze stays as large as its neighbours' mazes.
        self.setAccessibleName("Maze")
        self.setMinimumSize(40, 30)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_frame(self, frame: Frame | None) -> None:
        self.frame = frame
        self.update()

    def cell(self, row: int, col: int) -> CellView:
        if self.frame is None or not self.frame.maze.contains((row, col)):
            raise IndexError(f"no cell {row},{col} is on show")
        openings = self.frame.walls((slice(row, row + 1), slice(col, col + 1))).item()
        closed = frozenset(way.name for way in DIRECTIONS if not openings & way.bit)
        return CellView(closed, self.frame.state((row, col)))

    def viewport(self) -> Viewport | None:
        if self.frame is None:
            return None
        ratio = self.devicePixelRatioF()
        width, height = round(self.width() * ratio), round(self.height() * ratio)
        size = self._axis_size() * ratio if self.frame.look.axes else 0
        spare = axes_margins(self.frame.maze, size)
        return self.camera.viewport(self.frame.maze, width, height, spare, self.share_of_width)

    def centre_of(self, cell: Cell) -> QPointF:
        """Find where a cell is painted, in the widget's coordinates."""
        view = self.viewport()
        assert view is not None
        return QPointF(*view.centre_of(cell)) / self.devicePixelRatioF()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self.colours.background))
            if self.frame is None or (view := self.viewport()) is None:
                return
            # From here on, lengths are in device pixels, so edges are crisp on any screen.
            ratio = self.devicePixelRatioF()
            painter.scale(1 / ratio, 1 / ratio)
            if (picture := view.picture(self.frame)) is not None:
                self._paint_picture(painter, picture)
            x, y = view.centre_of((0, 0))
            corner = x - view.scale / 2, y - view.scale / 2
            ShapePainter(painter, corner, view.scale).paint(self._shapes(self.frame, view, ratio))
            if self.outlined is not None and self.frame.maze.contains(self.outlined):
                self._paint_outline(painter, view, self.outlined, ratio)

    def _shapes(self, frame: Frame, view: Viewport, ratio: float) -> Iterator[Shape]:
        scale, window = view.scale, view.window(view.scale, view.maze.rows, view.maze.cols)
        if all(span.start < span.stop for span in window):
            # The ground has left the path out if a cell has this many of the screen's own pixels.
            pixels = max(scale / ratio, DETAILS_FROM if scale >= DETAILS_FROM else 0)
            yield from overlays(frame, self.colours, window, pixels, has_walls=True)
        if frame.look.axes:
            left, top = -view.left / scale, -view.top / scale
            shown = left, top, left + view.width / scale, top + view.height / scale
            yield from axes(frame, self.colours, self._axis_size() * ratio / scale, shown)

    def _axis_size(self) -> float:
        return min(max(min(self.width(), self.height()) / 38, 10), 26)

    def _paint_outline(self, painter: QPainter, view: Viewport, cell: Cell, ratio: float) -> None:
        (x, y), side = view.centre_of(cell), max(view.scale, 9 * ratio)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        # The outline has two colours, so that it shows on wall and on floor.
        for colour, width in [(self.colours.floor, 6), (self.colours.text, 3)]:
            painter.setPen(QPen(QColor(colour), width * ratio))
            painter.drawRect(QRectF(x - side / 2, y - side / 2, side, side))

    def _paint_picture(self, painter: QPainter, picture: Picture) -> None:
        height, width = picture.inks.shape
        inks = picture.inks.tobytes()  # The image does not copy these, so a name keeps them alive.
        image = QImage(inks, width, height, width, QImage.Format.Format_Indexed8)
        image.setColorTable([qRgb(*ink) for ink in self.colours.inks])
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, picture.stretch != 1)
        target = QRectF(picture.x, picture.y, width * picture.stretch, height * picture.stretch)
        painter.drawImage(target, image.convertToFormat(QImage.Format.Format_RGB32))
