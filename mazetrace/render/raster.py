"""A frame as an array of inks, one for each pixel."""

from functools import lru_cache
from itertools import product

import numpy as np

from mazetrace.maze.cells import walls_of
from mazetrace.maze.maze import Maze
from mazetrace.render.frame import Frame, State
from mazetrace.render.palette import COSTLY, GRID, LINE, SHADED_FLOOR
from mazetrace.render.wall_shades import FULL_SHADE, wall_shades
from mazetrace.system.arrays import I64, U8, Bools, Window

# A pitch is the pixels a cell. From these pitches there is room for the path's line, and a grid.
_LINE_FROM = 5
DETAILS_FROM = 12  # From here the raster leaves the path to be drawn as a smooth line.


def border_width(maze: Maze, pitch: int) -> int:
    """The pixels between two cells. A picture is this much larger than `pitch` times its cells."""
    if maze.style == "walls":
        return max(1, round(pitch / 9))
    return int(pitch >= DETAILS_FROM)


def draw_cells(frame: Frame, window: Window, pitch: int) -> U8:
    """The cells in `window`, `pitch` pixels apart."""
    states = frame.states(
        window, frame.state_under_line if pitch >= _LINE_FROM else _line_ink(frame)
    )
    if border := border_width(frame.maze, pitch):
        lattice = _with_borders(frame, window, states)
        lattice[1::2, 1::2] = with_costs(frame.maze, window, states)
        picture = _enlarged(lattice, pitch, border)
    else:
        picture = _enlarged(with_costs(frame.maze, window, states), pitch, 0)
    if _LINE_FROM <= pitch < DETAILS_FROM and len(frame.path):
        _draw_line(picture, frame, window, pitch, border)
    return picture


def draw_overview(frame: Frame, window: Window, level: int) -> U8:
    """The squares of one level of the overview in `window`, one pixel each."""
    picture = wall_shades(frame.maze)[level][window] + np.uint8(SHADED_FLOOR)
    if frame.replay is not None:
        is_retrieved = frame.replay.retrieved_squares(frame.step, level, window)
        picture += is_retrieved.view(np.uint8) * np.uint8(FULL_SHADE + 1)

    # Cells of a path are neighbours, so a stride of one square leaves no gap in it.
    path = frame.path[:: 1 << level]
    rows = path // np.uint32(frame.maze.cols)
    cols = (path - rows * np.uint32(frame.maze.cols) >> level) - np.uint32(window[1].start or 0)
    rows = (rows >> level) - np.uint32(window[0].start or 0)
    height, width = picture.shape
    inside = (rows < height) & (cols < width)
    rows, cols = rows[inside], cols[inside]
    pixels = (rows * np.uint32(width) + cols).astype(np.intp)
    ink = _line_ink(frame)
    picture.ravel()[pixels] = ink
    picture.ravel()[pixels + (cols < width - 1)] = ink
    picture.ravel()[pixels + (rows < height - 1) * width] = ink
    return picture


def _line_ink(frame: Frame) -> int:
    return State.ATTEMPT if frame.has_failed else LINE


def with_costs(maze: Maze, window: Window, states: U8) -> U8:
    if maze.costs is None:
        return states
    costs, kinds = maze.costs[window], np.uint8(State.WALL)
    is_shaded = ((costs > 1) & (states < kinds)).view(np.uint8)
    return (states + is_shaded * (COSTLY + kinds * (costs - 2))).astype(np.uint8)


def _enlarged(grid: U8, pitch: int, border: int) -> U8:
    """The grid as pixels. With a `border`, its rows and columns are borders and cells in turn."""
    pattern = [border, pitch - border] if border else [pitch]
    if max(pattern) == 1:
        return grid
    heights, widths = (np.resize(pattern, side) for side in grid.shape)
    if pitch > _LINE_FROM:
        return grid.repeat(widths, axis=1).repeat(heights, axis=0)
    # For narrow columns, a few strided copies are much faster than repeat.
    wide = np.empty((len(grid), widths.sum()), np.uint8)
    for offset in range(pitch):
        first = int(0 < border <= offset)
        wide[:, offset::pitch] = grid[:, first :: len(pattern)]
    return wide.repeat(heights, axis=0)


def _with_borders(frame: Frame, window: Window, states: U8) -> U8:
    """The borders and corners between the cells, with the cells' places left to fill."""
    around = np.pad(states, 1, mode="edge")
    left, right = around[1:-1, :-1], around[1:-1, 1:]
    above, below = around[:-1, 1:-1], around[1:, 1:-1]
    wall = np.uint8(State.WALL)
    lattice = np.empty((2 * states.shape[0] + 1, 2 * states.shape[1] + 1), np.uint8)

    if frame.maze.style == "blocks":
        upright, level = (left == wall) | (right == wall), (above == wall) | (below == wall)
        beside = over = corner = np.full((1, 1), GRID, np.uint8)
    else:
        upright, level = walls_of(frame.walls(window))
        # A passage takes the plainer of the two cells that it joins.
        beside, over = np.minimum(left, right), np.minimum(above, below)
        # Posts always show, so that an empty room has a grid to draw walls on.
        corner = np.full((1, 1), wall)

    touched = np.zeros((states.shape[0] + 1, states.shape[1] + 1), bool)
    touched[:-1] |= upright
    touched[1:] |= upright
    touched[:, :-1] |= level
    touched[:, 1:] |= level
    lattice[1::2, 0::2] = _wall_or(upright, beside)
    lattice[0::2, 1::2] = _wall_or(level, over)
    lattice[0::2, 0::2] = _wall_or(touched, corner)
    return lattice


def _wall_or(is_wall: Bools, ink: U8) -> U8:
    """Do what np.where does by arithmetic, since walls are too random for branches to be fast."""
    chosen: U8 = ink + is_wall.view(np.uint8) * (np.uint8(State.WALL) - ink)
    return chosen


def _draw_line(picture: U8, frame: Frame, window: Window, pitch: int, border: int) -> None:
    height, width = picture.shape
    rows = frame.path_cells[0] - np.uint32(window[0].start or 0)
    cols = frame.path_cells[1] - np.uint32(window[1].start or 0)
    inside = (rows < height // pitch) & (cols < width // pitch)
    pixels, line_width = picture.ravel(), 0.24 * pitch

    def stamp(places: I64, d_row: int, d_col: int, radius: float) -> None:
        down, across = _stroke(d_row, d_col, radius, pitch, border)
        corners = (rows[places].astype(np.int64) * width + cols[places]) * pitch
        covered = (corners[:, None] + (down * width + across)).ravel()
        # The entrance and the exit keep their colour.
        pixels[covered[pixels[covered] - np.uint8(State.ENTRANCE) > 1]] = _line_ink(frame)

    if frame.has_failed:  # An attempt is dotted, so that even in grey it looks like no path.
        stamp(np.flatnonzero(inside), 0, 0, line_width * 0.75)
        return
    starts = np.flatnonzero(inside[:-1] & inside[1:])
    d_rows = rows[starts + 1].astype(np.int64) - rows[starts]
    d_cols = cols[starts + 1].astype(np.int64) - cols[starts]
    for d_row, d_col in product((-1, 0, 1), repeat=2):
        if len(places := starts[(d_rows == d_row) & (d_cols == d_col)]):
            stamp(places, d_row, d_col, line_width / 2)
    if inside[-1]:
        stamp(np.array([len(inside) - 1]), 0, 0, line_width * 1.15)


@lru_cache(maxsize=64)
def _stroke(d_row: int, d_col: int, radius: float, pitch: int, border: int) -> tuple[I64, I64]:
    """The pixels of a round-ended stroke from a cell's centre to its neighbour's."""
    centre = (border + pitch - 1) / 2
    down, across = np.mgrid[-pitch : 2 * pitch, -pitch : 2 * pitch]
    y, x = down - centre, across - centre
    along = np.clip((y * d_row + x * d_col) / max(1, d_row**2 + d_col**2), 0, pitch)
    near = np.hypot(y - along * d_row, x - along * d_col) <= radius
    return down[near], across[near]
