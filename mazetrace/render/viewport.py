"""A maze placed in a rectangle of pixels, and the picture of the part that shows."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from mazetrace.maze.direction import Cell
from mazetrace.maze.maze import Maze
from mazetrace.render.frame import Frame
from mazetrace.render.raster import border_width, draw_cells, draw_overview
from mazetrace.system.arrays import U8, Window
from mazetrace.trace.overview import level_shapes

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
        finest = 1 if self.maze.style == "blocks" else 2  # A thin wall needs a pixel to itself.
        detailed = self.scale >= finest * (_LEAST_STRETCH if finest == 1 else 1)
        shapes = level_shapes(self.maze)
        level = 0 if detailed else math.ceil(math.log2(_LEAST_STRETCH / self.scale))
        level = min(max(level, 0), len(shapes) - 1)
        square = self.scale * 2**level
        window = self.window(square, *shapes[level])
        if any(span.start >= span.stop for span in window):
            return None
        pitch = max(finest, int(self.scale)) if detailed else 1
        inks = draw_cells(frame, window, pitch) if detailed else draw_overview(frame, window, level)
        x, y = self.left + window[1].start * square, self.top + window[0].start * square
        return Picture(inks, x, y, square / pitch)

    @property
    def _half_border(self) -> float:
        return border_width(self.maze, int(self.scale)) / 2 if self.scale >= 2 else 0

    def window(self, square: float, rows: int, cols: int) -> Window:
        def span(origin: int, extent: int, count: int) -> slice:
            # One more on each side, so that the path runs on to the edge of the view.
            first, last = math.floor(-origin / square), math.ceil((extent - origin) / square)
            return slice(max(0, first - 1), min(count, last + 1))

        return span(self.top, self.height, rows), span(self.left, self.width, cols)


def crisp(scale: float) -> float:
    """The scale rounded down to whole pixels a cell, unless cells are too small to tell apart."""
    return math.floor(scale) if scale >= 2 else scale
