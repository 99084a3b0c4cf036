"""The entrance and the exits, made easy to find where cells are too small for a letter."""

from collections.abc import Iterator

import numpy as np

from mazetrace.maze.direction import Cell
from mazetrace.maze.maze import Maze
from mazetrace.render.frame import Frame, State
from mazetrace.render.palette import Palette
from mazetrace.render.shapes import Discs, Polygons, Shape, Text
from mazetrace.wording import listed, named

BADGE_PIXELS = 17

_HALO_OPACITY = 0.4
_MOST_EXITS_NAMED = 4
_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


def badges(frame: Frame, colours: Palette, side: float) -> Iterator[Shape]:
    """Lettered discs on the ends. They cover walls, so they are for a view that can zoom."""
    for (row, col), letter, state in frame.labelled_ends():
        yield from _badge(col + 0.5, row + 0.5, letter, state, colours, side)


def halos(frame: Frame, colours: Palette, side: float) -> Iterator[Shape]:
    """A tint round each end, through which the walls show. The entrance's is the round one."""
    for (row, col), _, state in frame.labelled_ends():
        outline = _CIRCLE * 0.7 if state == State.ENTRANCE else _SQUARE * 0.6
        centre = np.array([col + 0.5, row + 0.5])
        yield Polygons((centre + outline * side)[None], colours.of(state), _HALO_OPACITY)


def badges_outside(
    frame: Frame, colours: Palette, side: float, axes_room: tuple[float, float]
) -> Iterator[Shape]:
    """A lettered disc outside the maze and its axes, for each end whose halo comes to the edge."""
    rows, cols, away = frame.maze.rows, frame.maze.cols, 0.6 * side
    for (row, col), letter, state in frame.labelled_ends():
        gap, x, y = min(
            (col, -away - axes_room[0], row + 0.5),
            (cols - 1 - col, cols + away, row + 0.5),
            (row, col + 0.5, -away - axes_room[1]),
            (rows - 1 - row, col + 0.5, rows + away),
        )
        if gap <= away:
            yield from _badge(x, y, letter, state, colours, side)


def places_of_ends(maze: Maze) -> str:
    exits: tuple[Cell, ...] = maze.exits[:_MOST_EXITS_NAMED]
    more = [f"{len(maze.exits) - len(exits):,} more"] if len(maze.exits) > len(exits) else []
    return f"S is at {named(maze.entrance)}, and E at {listed([*map(named, exits), *more])}"


def _badge(
    x: float, y: float, letter: str, state: State, colours: Palette, side: float
) -> Iterator[Shape]:
    yield Discs(np.array([[x, y]]), side / 2, colours.of(state), colours.on_terminal, side / 14)
    yield Text(x, y, letter, 0.62 * side, colours.on_terminal, is_bold=True)
