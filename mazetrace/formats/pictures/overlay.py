"""Laying the maze that was read over its picture, so that a person can check the reading."""

import numpy as np
from PIL import Image, ImageDraw

from mazetrace.formats.draft import Placement
from mazetrace.formats.pictures.decoding import flatten, open_image
from mazetrace.maze.cells import SOLID, walls_of
from mazetrace.maze.maze import Maze
from mazetrace.system.arrays import F64, U8, Bools

LEGEND = "The walls that were read are blue, S is the entrance and E an exit."

WALL_COLOUR = (0, 110, 255)
_ENTRANCE_COLOUR, _EXIT_COLOUR = "#0a7d33", "#c2181f"
_MOST_EXITS_SHOWN = 200
_BLOCK_OPACITY = 130  # Full opacity is 255.
_LEAST_CELL = 2  # A cell of fewer pixels than this is too fine to draw.
_RIM = 12  # Room round the picture, for the outer wall and for an end on its edge.


def overlay(maze: Maze, placement: Placement, size: tuple[int, int]) -> Image.Image:
    """The picture, paled and scaled to fit `size`, with the maze's walls and ends drawn on it."""
    original = flatten(open_image(placement.picture))
    scale = min((size[0] - 2 * _RIM) / original.width, (size[1] - 2 * _RIM) / original.height)
    width, height = (max(1, round(side * scale)) for side in original.size)
    resampling = Image.Resampling.NEAREST if scale >= 1 else Image.Resampling.BILINEAR
    page = Image.new("RGB", (width + 2 * _RIM, height + 2 * _RIM), "white")
    page.paste(original.resize((width, height), resampling), (_RIM, _RIM))
    page = Image.blend(page, Image.new("RGB", page.size, "white"), 0.45)

    left, top, right, bottom = (_RIM + edge * scale for edge in placement[1:])
    cell_height, cell_width = (bottom - top) / maze.rows, (right - left) / maze.cols
    # Where each pixel of the page lies in the maze, counted in cells.
    down = (np.arange(page.height) + 0.5 - top) / cell_height
    across = (np.arange(page.width) + 0.5 - left) / cell_width
    if min(cell_height, cell_width) < _LEAST_CELL:
        # Drawing only some of the cells would show a false pattern.
        mask = np.zeros((page.height, page.width), np.uint8)
        area = mask[max(0, int(top)) : int(bottom) + 1, max(0, int(left)) : int(right) + 1]
        area[:] = _wall_density(maze, area.shape[1], area.shape[0])
    elif maze.style == "blocks":
        # The blocks are half clear, so that the picture's own blocks show through.
        mask = _looked_up(maze.cells == SOLID, down, across) * np.uint8(_BLOCK_OPACITY)
    else:
        upright, level = walls_of(maze.cells)
        thickness = min(2, cell_height / 3, cell_width / 3)
        is_upright = _on_lines(upright, down, across, thickness / cell_width)
        is_level = _on_lines(level.T, across, down, thickness / cell_height).T
        mask = (is_upright | is_level) * np.uint8(255)
    page.paste(WALL_COLOUR, mask=Image.fromarray(mask))

    pen = ImageDraw.Draw(page)
    radius = min(max(8, 0.3 * min(cell_height, cell_width)), 20)
    ends = [(cell, "E", _EXIT_COLOUR) for cell in maze.exits[:_MOST_EXITS_SHOWN]]
    for (row, col), letter, colour in [*ends, (maze.entrance, "S", _ENTRANCE_COLOUR)]:
        centre = left + (col + 0.5) * cell_width, top + (row + 0.5) * cell_height
        pen.circle(centre, radius, colour, "white")
        pen.text(centre, letter, "white", anchor="mm", font_size=1.4 * radius)
    return page


def _wall_density(maze: Maze, width: int, height: int) -> U8:
    """Measure how much of the maze under each pixel is wall, from 0 to _BLOCK_OPACITY."""
    if maze.style == "blocks":
        is_wall = maze.cells == SOLID
    else:
        upright, level = walls_of(maze.cells)
        is_wall = upright[:, 1:] | level[1:]
    image = Image.fromarray(is_wall * np.uint8(_BLOCK_OPACITY))
    return np.asarray(image.resize((width, height), Image.Resampling.BILINEAR))


def _looked_up(tiles: Bools, down: F64, across: F64) -> Bools:
    """The tile at each crossing of these places, and False where that is off the grid."""
    rows, cols = (
        np.floor(places).astype(np.int64).clip(-1, count) + 1
        for places, count in zip((down, across), tiles.shape, strict=True)
    )
    found: Bools = np.pad(tiles, 1)[np.ix_(rows, cols)]
    return found


def _on_lines(upright: Bools, down: F64, across: F64, thickness: float) -> Bools:
    """Which pixels lie on an upright wall that is `thickness` cells thick."""
    is_near_line = np.abs(across - np.round(across)) <= thickness / 2
    is_on_wall: Bools = _looked_up(upright, down, across + 0.5) & is_near_line
    return is_on_wall
