"""Which part of a maze is in view, and how large. Lengths are in device pixels."""

from dataclasses import dataclass

from mazetrace.gui.model.evented import Evented
from mazetrace.maze.direction import Cell
from mazetrace.maze.maze import Maze
from mazetrace.render.viewport import Viewport, crisp

_LARGEST_FIT = 200
_LARGEST_ZOOM = 300
_MARGIN = 0.025


@dataclass(eq=False)
class Camera(Evented):
    """Views that share a camera zoom and pan together."""

    zoom: float | None = None  # With no zoom, the whole maze is fitted to the view.
    centre: tuple[float, float] = (0.0, 0.0)
    follows: bool = False  # Whether to keep the search in view.

    def fit(self) -> None:
        self.zoom = None

    def viewport(
        self,
        maze: Maze,
        width: int,
        height: int,
        spare: tuple[float, float] = (0, 0),
        share_of_width: float = 1,
    ) -> Viewport:
        """A maze that is fitted to the view leaves the `spare` room on its left and above it."""
        if self.zoom is None:
            room = round(width * share_of_width - spare[0]), round(height - spare[1])
            scale = _fitting_scale(maze, *room)
            centre = (maze.rows - spare[1] / scale) / 2, (maze.cols - spare[0] / scale) / 2
        else:
            scale, centre = crisp(self.zoom), self.centre
        left, top = width / 2 - centre[1] * scale, height / 2 - centre[0] * scale
        return Viewport(maze, width, height, scale, round(left), round(top))

    def zoom_at(self, view: Viewport, x: float, y: float, factor: float) -> None:
        """Zoom so that what is under the pixel (x, y) stays there."""
        zoom = min((self.zoom or view.scale) * factor, _LARGEST_ZOOM)
        if zoom <= _fitting_scale(view.maze, view.width, view.height):
            self.fit()
            return
        self.zoom, scale = zoom, crisp(zoom)
        row, col = (y - view.top) / view.scale, (x - view.left) / view.scale
        self._look_at(
            view.maze, row + (view.height / 2 - y) / scale, col + (view.width / 2 - x) / scale
        )

    def pan(self, view: Viewport, dx: float, dy: float) -> None:
        if self.zoom is not None:
            row, col = self.centre
            self._look_at(view.maze, row - dy / view.scale, col - dx / view.scale)

    def keep_in_view(self, view: Viewport, cell: Cell) -> None:
        """The camera moves only when the cell nears an edge, so the picture mostly holds still."""
        x, y = view.centre_of(cell)
        is_central = 0.15 < x / view.width < 0.85 and 0.15 < y / view.height < 0.85
        if self.zoom is not None and not is_central:
            self._look_at(view.maze, cell[0] + 0.5, cell[1] + 0.5)

    def _look_at(self, maze: Maze, row: float, col: float) -> None:
        self.centre = min(max(row, 0), maze.rows), min(max(col, 0), maze.cols)


def _fitting_scale(maze: Maze, width: int, height: int) -> float:
    margin = 2 * max(4.0, _MARGIN * min(width, height))
    across, down = max(1, width - margin) / maze.cols, max(1, height - margin) / maze.rows
    return crisp(min(across, down, _LARGEST_FIT))
