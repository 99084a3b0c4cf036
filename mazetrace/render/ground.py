"""A frame's floor, states and walls, as shapes. raster.py draws the same, quickly, as pixels."""

from collections.abc import Iterator

import numpy as np

from mazetrace.maze.cells import walls_of
from mazetrace.maze.maze import Maze
from mazetrace.render.frame import Frame, State
from mazetrace.render.palette import Palette
from mazetrace.render.raster import with_costs
from mazetrace.render.shapes import UNPAINTED, Cells, Discs, Shape, Strokes, centres_of, runs_in
from mazetrace.system.arrays import EVERYWHERE, U8, Bools, Window

_HATCH = np.array([[0, 0.5, 0.5, 0], [0, 1, 1, 0], [0.5, 1, 1, 0.5]])
_FOOT_HATCH = np.array([[eighth / 8, 1, (eighth + 1) / 8, 0.875] for eighth in range(8)])
_FOOT_DOTS = np.array([[x, 0.38] for x in np.linspace(-0.34, 0.34, 5)])  # From a cell's centre.


def ground_inks(frame: Frame, window: Window = EVERYWHERE) -> U8:
    """Each cell's place in its palette's `inks`."""
    return with_costs(frame.maze, window, frame.states(window, frame.state_under_line))


def ground(frame: Frame, colours: Palette, *, has_grid: bool) -> Iterator[Shape]:
    maze, inks = frame.maze, ground_inks(frame)
    if colours.is_for_print:
        yield Cells(np.zeros_like(inks), [colours.floor])
        yield from _patterns(frame, colours)
    else:
        yield Cells(inks, colours.ink_names)
    if maze.style == "blocks":
        if has_grid:
            yield grid_lines(maze, colours.grid)
        yield Cells(np.where(inks == State.WALL, 0, UNPAINTED).astype(np.uint8), [colours.wall])
    elif colours.is_for_print and frame.look.has_numbers:
        # A faint grid shows whose cell a number is in, and is not taken for walls.
        yield grid_lines(maze, colours.retrieved)


def grid_lines(maze: Maze, colour: str) -> Strokes:
    lines = [(0, y, maze.cols, y) for y in range(maze.rows + 1)]
    lines += [(x, 0, x, maze.rows) for x in range(maze.cols + 1)]
    return Strokes(np.array(lines, float), colour, 0.025)


def thin_walls(cells: U8, colour: str, window: Window, width: float = 0.11) -> Strokes:
    """The walls between the cells of `window`, whose bytes are `cells`."""
    upright, level = walls_of(cells)
    y, x, across = runs_in(level)
    ends = [np.column_stack([x, y, x + across, y])]
    x, y, down = runs_in(upright.T)
    ends.append(np.column_stack([x, y, x, y + down]))
    corner = (window[1].start or 0, window[0].start or 0) * 2
    return Strokes(np.concatenate(ends).astype(float) + corner, colour, width, "square")


def _patterns(frame: Frame, colours: Palette) -> Iterator[Shape]:
    """States as hatching and rings, since a photocopier loses a grey but keeps a line."""
    states = frame.states(path_as=frame.state_under_line)
    if frame.replay is not None:
        on_path = states == State.PATH
        states[on_path] = frame.replay.states(frame.step, EVERYWHERE)[on_path]
    has_numbers = frame.look.has_numbers  # Patterns must keep clear of them.
    corners = np.tile(np.argwhere(states == State.RETRIEVED)[:, ::-1], 2)
    hatch = _FOOT_HATCH if has_numbers else _HATCH
    yield Strokes((corners[:, None] + hatch).reshape(-1, 4), colours.text, 0.025)
    waiting = centres_of(*np.nonzero(states == State.WAITING))
    if has_numbers:
        yield Discs((waiting[:, None] + _FOOT_DOTS).reshape(-1, 2), 0.05, colours.text)
    else:
        yield Discs(waiting, 0.36, None, colours.text, 0.07)
    # Among thin walls, a box round an end would be taken for four more of them.
    if not has_numbers and frame.maze.style == "blocks":
        yield _outlines((states == State.ENTRANCE) | (states == State.EXIT), 0.1, colours)


def _outlines(where: Bools, inset: float, colours: Palette) -> Strokes:
    near, far = inset, 1 - inset
    square = np.array([[near, near], [far, near], [far, far], [near, far]])
    sides = np.hstack([square, np.roll(square, 1, axis=0)])
    corners = np.tile(np.argwhere(where)[:, ::-1], 2)
    return Strokes((corners[:, None] + sides).reshape(-1, 4), colours.text, 0.06, "square")
