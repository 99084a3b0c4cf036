"""The canvas on which a maze is painted."""

from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen, QPolygonF, qRgb
from PyQt6.QtWidgets import QSizePolicy, QWidget

from gui_client.model.camera import Camera
from shared.direction import DIRECTIONS, Cell
from shared.render.frame import Frame, State
from shared.render.overlays import (
    FAULT_ARM,
    FAULT_PEN,
    FAULT_RADIUS,
    LEAST_FAULT_SIDE,
    MARK_OPACITY,
    MARKS_FROM,
    arrowhead,
    mark_text_size,
)
from shared.render.palette import LIGHT
from shared.render.viewport import Picture, Viewport

# Below this many pixels a cell, the entrance and the exits get a badge larger than their cell.
_BADGE = 13
_DIGITS_FROM = 26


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
        self.setAccessibleName("Maze")
        self.setMinimumSize(160, 120)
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
        return self.camera.viewport(self.frame.maze, width, height)

    def centre_of(self, cell: Cell) -> QPointF:
        """Where a cell is painted, in the widget's own coordinates."""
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
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_costs(painter, view, ratio)
            self._paint_ends(painter, self.frame, view, _BADGE * ratio)
            self._paint_overlays(painter, self.frame, view, ratio)
            if self.frame.fault_cell is not None:
                self._paint_fault(painter, view, self.frame.fault_cell, ratio)
            if self.outlined is not None and self.frame.maze.contains(self.outlined):
                self._paint_outline(painter, view, self.outlined, ratio)

    def _paint_costs(self, painter: QPainter, view: Viewport, ratio: float) -> None:
        if view.maze.costs is None or view.scale < _DIGITS_FROM * ratio:
            return
        font = self.font()
        font.setPixelSize(round(view.scale * 0.33))
        painter.setFont(font)
        painter.setPen(QColor(self.colours.text))
        rows, cols = view.window(view.scale, view.maze.rows, view.maze.cols)
        for row, col in np.argwhere(view.maze.costs[rows, cols] > 1) + np.array(
            [rows.start, cols.start]
        ):
            x, y = view.centre_of((row, col))
            corner = QPointF(x - view.scale * 0.43, y - view.scale * 0.17)  # Clear of the path.
            painter.drawText(corner, str(view.maze.costs[row, col]))

    def _paint_overlays(
        self, painter: QPainter, frame: Frame, view: Viewport, ratio: float
    ) -> None:
        side, font = view.scale, self.font()
        window = view.window(side, view.maze.rows, view.maze.cols)
        painter.setPen(QColor(self.colours.text))
        for cell, text, colour in frame.marks(window) if side >= MARKS_FROM * ratio else []:
            x, y = view.centre_of(cell)
            box = QRectF(x - side / 2, y - side / 2, side, side)
            if colour:
                tint = QColor(colour)
                tint.setAlphaF(MARK_OPACITY)
                painter.fillRect(box, tint)
            font.setPixelSize(max(1, round(side * mark_text_size(text))))
            painter.setFont(font)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        if (agent := frame.agent) is not None:
            centre, side = QPointF(*view.centre_of(agent.cell)), max(side, _BADGE * ratio)
            painter.setBrush(QColor(self.colours.text))
            painter.drawPolygon(
                QPolygonF([centre + QPointF(*at) * side for at in arrowhead(agent)])
            )

    def _paint_fault(self, painter: QPainter, view: Viewport, cell: Cell, ratio: float) -> None:
        centre, side = QPointF(*view.centre_of(cell)), max(view.scale, LEAST_FAULT_SIDE * ratio)
        painter.setPen(QPen(QColor(self.colours.fault), FAULT_PEN * side))
        painter.setBrush(QColor(self.colours.floor))
        painter.drawEllipse(centre, FAULT_RADIUS * side, FAULT_RADIUS * side)
        for arm in (QPointF(1, 1) * FAULT_ARM * side, QPointF(1, -1) * FAULT_ARM * side):
            painter.drawLine(centre - arm, centre + arm)

    def _paint_outline(self, painter: QPainter, view: Viewport, cell: Cell, ratio: float) -> None:
        (x, y), side = view.centre_of(cell), max(view.scale, 9 * ratio)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        # Two colours, so that it shows on wall and on floor.
        for colour, width in [(self.colours.floor, 6), (self.colours.text, 3)]:
            painter.setPen(QPen(QColor(colour), width * ratio))
            painter.drawRect(QRectF(x - side / 2, y - side / 2, side, side))

    def _paint_picture(self, painter: QPainter, picture: Picture) -> None:
        height, width = picture.inks.shape
        inks = picture.inks.tobytes()  # Named, because the image does not copy it.
        image = QImage(inks, width, height, width, QImage.Format.Format_Indexed8)
        image.setColorTable([qRgb(*ink) for ink in self.colours.inks])
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, picture.stretch != 1)
        target = QRectF(picture.x, picture.y, width * picture.stretch, height * picture.stretch)
        painter.drawImage(target, image.convertToFormat(QImage.Format.Format_RGB32))

    def _paint_ends(self, painter: QPainter, frame: Frame, view: Viewport, badge: float) -> None:
        side = max(view.scale, badge * 1.3) if view.scale < badge else view.scale
        font = self.font()
        font.setBold(True)
        font.setPixelSize(round(side * 0.62))
        painter.setFont(font)
        for cell, letter, state in frame.labelled_ends():
            x, y = view.centre_of(cell)
            if not (-side < x < view.width + side and -side < y < view.height + side):
                continue
            box = QRectF(x - side / 2, y - side / 2, side, side)
            painter.setPen(QPen(QColor(self.colours.on_terminal), 1.5))
            if view.scale < badge:
                painter.setBrush(QColor(self.colours.of(state)))
                painter.drawEllipse(box)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, letter)
