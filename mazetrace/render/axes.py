"""The numbers of the rows and the columns, beside the maze."""

import math
from collections.abc import Iterator

import numpy as np

from mazetrace.maze.maze import Maze
from mazetrace.render.frame import Frame
from mazetrace.render.palette import Palette
from mazetrace.render.shapes import Polygons, Shape, Text


def axes_margins(maze: Maze, size: float) -> tuple[float, float]:
    """The room that the numbers need left of the maze and above it, if they are `size` high."""
    return size * (0.7 + 0.62 * len(str(maze.rows - 1))), size * 1.6


def axes(
    frame: Frame,
    colours: Palette,
    size: float,
    view: tuple[float, float, float, float] = (-math.inf, -math.inf, math.inf, math.inf),
) -> Iterator[Shape]:
    """The numbers stay inside `view`: its left, top, right and bottom, measured in cells."""
    maze = frame.maze
    width, height = axes_margins(maze, size)
    x, y = max(0, view[0] + width), max(0, view[1] + height)
    right, bottom = min(maze.cols, view[2]), min(maze.rows, view[3])
    for is_over_the_maze, (x_end, y_end) in [(x > 0, (x, bottom)), (y > 0, (right, y))]:
        if is_over_the_maze:
            left, top = x - width - 1, y - height - 1  # The extra cell hides the seam.
            strip = [(left, top), (x_end, top), (x_end, y_end), (left, y_end)]
            yield Polygons(np.array([strip]), colours.background)
    for col in _numbered(x, right, size * (0.4 + 0.62 * len(str(maze.cols - 1)))):
        yield Text(col + 0.5, y - height / 2, str(col), size, colours.text)
    counts_up = frame.is_of_a_mouse  # A mouse's y is 0 in the bottom row.
    first, end = (maze.rows - bottom, maze.rows - y) if counts_up else (y, bottom)
    for number in _numbered(first, end, size * 1.15):
        row = maze.rows - 1 - number if counts_up else number
        yield Text(x - 0.4 * size, row + 0.5, str(number), size, colours.text, "end")


def _numbered(start: float, end: float, room: float) -> range:
    """The numbers to write: all, or every second, fifth, tenth and so on, as `room` allows."""
    strides = (each * 10**power for power in range(9) for each in (1, 2, 5))
    stride = next(each for each in strides if each >= room)
    return range(math.ceil((start - 0.3) / stride) * stride, math.ceil(end - 0.7), stride)
