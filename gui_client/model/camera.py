"""Which part of a maze is in view, and how large. Lengths are in device pixels."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from shared.arrays import U8, Window
from shared.direction import Cell
from shared.maze import Maze
from shared.pyramid import level_shapes
from shared.render.frame import Frame
from shared.render.raster import border_width, draw_cells, draw_overview, finest_pitch

_LARGEST_FIT = 120
_LARGEST_ZOOM = 200
_MARGIN = 0.025
# A picture is shrunk by no more than this, which smoothing can do without aliasing.
_LEAST_STRETCH = 0.9


class Picture(NamedTuple):
    """Inks, the place of their top left corner in the view, and how far to stretch them."""

    inks: U8
    x: float
    y: float
    stretch: float


@dataclass(frozen=True)
class Viewport:
    """A maze in a view: `scale` pixels a cell, with its top left corner at (`left`, `top`)."""

    maze: Maze
    width: int
    height: int
    scale: float
    left: int
    top: int

    def position_at(self, x: float, y: float) -> tuple[float, float]:
        """The row and column under a pixel, with their fractions."""
        shift = self._half_border
        return (y - self.top - shift) / self.scale, (x - self.left - shift) / self.scale

    def cell_at(self, x: float, y: float) -> Cell | None:
        row, col = self.position_at(x, y)
        cell = math.floor(row), math.floor(col)
        return cell if self.maze.contains(cell) else None

    def centre_of(self, cell: Cell) -> tuple[float, float]:
        shift = self._half_border + self.scale / 2
        return self.left + cell[1] * self.scale + shift, self.top + cell[0] * self.scale + shift

    def picture(self, frame: Frame) -> Picture | None:
        finest = finest_pitch(self.maze)
        detailed = self.scale >= finest * (_LEAST_STRETCH if finest == 1 else 1)
        shapes = level_shapes(self.maze)
        level = 0 if detailed else math.ceil(math.log2(_LEAST_STRETCH / self.scale))
        level = min(max(level, 0), len(shapes) - 1)
        square = self.scale * 2**level
        window = self._window(square, *shapes[level])
        if any(span.start >= span.stop for span in window):
            return None
        pitch = max(finest, int(self.scale)) if detailed else 1
        inks = draw_cells(frame, window, pitch) if detailed else draw_overview(frame, window, level)
        x, y = self.left + window[1].start * square, self.top + window[0].start * square
        return Picture(inks, x, y, square / pitch)

    @property
    def _half_border(self) -> float:
        return border_width(self.maze, int(self.scale)) / 2 if self.scale >= 2 else 0

    def _window(self, square: float, rows: int, cols: int) -> Window:
        def span(origin: int, extent: int, count: int) -> slice:
            # One more on each side, so that the path runs on to the edge of the view.
            first, last = math.floor(-origin / square), math.ceil((extent - origin) / square)
            return slice(max(0, first - 1), min(count, last + 1))

        return span(self.top, self.height, rows), span(self.left, self.width, cols)


class Camera:
    """Views that share a camera zoom and pan together."""

    def __init__(self) -> None:
        self._zoom: float | None = None  # None fits the whole maze.
        self._centre = (0.0, 0.0)

    def fit(self) -> None:
        self._zoom = None

    def viewport(self, maze: Maze, width: int, height: int) -> Viewport:
        if self._zoom is None:
            scale, centre = _fitting_scale(maze, width, height), (maze.rows / 2, maze.cols / 2)
        else:
            scale, centre = _crisp(self._zoom), self._centre
        left, top = width / 2 - centre[1] * scale, height / 2 - centre[0] * scale
        return Viewport(maze, width, height, scale, round(left), round(top))

    def zoom_at(self, view: Viewport, x: float, y: float, factor: float) -> None:
        """Zoom so that what is under the pixel (x, y) stays there."""
        zoom = min((self._zoom or view.scale) * factor, _LARGEST_ZOOM)
        if zoom <= _fitting_scale(view.maze, view.width, view.height):
            self.fit()
            return
        self._zoom, scale = zoom, _crisp(zoom)
        row, col = (y - view.top) / view.scale, (x - view.left) / view.scale
        self._look_at(
            view.maze, row + (view.height / 2 - y) / scale, col + (view.width / 2 - x) / scale
        )

    def pan(self, view: Viewport, dx: float, dy: float) -> None:
        if self._zoom is not None:
            row, col = self._centre
            self._look_at(view.maze, row - dy / view.scale, col - dx / view.scale)

    def keep_in_view(self, view: Viewport, cell: Cell) -> None:
        """Move only when the cell nears an edge, so that the picture mostly holds still."""
        x, y = view.centre_of(cell)
        if not (0.15 < x / view.width < 0.85 and 0.15 < y / view.height < 0.85):
            self._look_at(view.maze, cell[0] + 0.5, cell[1] + 0.5)

    def _look_at(self, maze: Maze, row: float, col: float) -> None:
        self._centre = min(max(row, 0), maze.rows), min(max(col, 0), maze.cols)


def _fitting_scale(maze: Maze, width: int, height: int) -> float:
    margin = 2 * max(4.0, _MARGIN * min(width, height))
    across, down = max(1, width - margin) / maze.cols, max(1, height - margin) / maze.rows
    return _crisp(min(across, down, _LARGEST_FIT))


def _crisp(scale: float) -> float:
    """Whole pixels a cell, wherever cells can be told apart at all."""
    return math.floor(scale) if scale >= 2 else scale
