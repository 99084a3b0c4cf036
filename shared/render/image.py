"""A frame as a Pillow image of the whole maze."""

import io
import math
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from shared.render.frame import Frame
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
from shared.render.palette import Palette, rgb
from shared.render.viewport import Viewport, crisp

_LARGEST_PITCH = 48
# Below this many pixels a cell, the ends get a badge larger than their cell.
_BADGE = 12


def draw_image(frame: Frame, colours: Palette, longest_side: int) -> Image.Image:
    maze = frame.maze
    scale = crisp(min(longest_side / max(maze.rows, maze.cols), _LARGEST_PITCH))
    if 1 <= scale < 2:
        scale = 1
    elif scale < 1:  # A whole level of the overview, so that nothing needs resampling.
        scale = 2 ** math.floor(math.log2(scale))
    view = Viewport(maze, math.ceil(maze.cols * scale), math.ceil(maze.rows * scale), scale, 0, 0)
    picture = view.picture(frame)
    assert picture is not None
    image = Image.fromarray(picture.inks)
    image.putpalette([channel for ink in colours.inks for channel in ink])
    image = image.convert("RGB")

    pen = ImageDraw.Draw(image)
    side = scale if scale >= _BADGE else 1.5 * _BADGE
    font = _font(side * 0.7)
    for cell, letter, state in frame.labelled_ends():
        x, y = view.centre_of(cell)
        if scale < _BADGE:
            box = x - side / 2, y - side / 2, x + side / 2, y + side / 2
            pen.ellipse(box, colours.of(state), colours.on_terminal)
        pen.text((x, y), letter, colours.on_terminal, font, "mm", stroke_width=side / 40)
    _draw_overlays(image, frame, view, colours)
    if frame.fault_cell is not None:
        _draw_fault(pen, *view.centre_of(frame.fault_cell), max(scale, LEAST_FAULT_SIDE), colours)
    return image


def _draw_overlays(image: Image.Image, frame: Frame, view: Viewport, colours: Palette) -> None:
    pen, side = ImageDraw.Draw(image, "RGBA"), view.scale
    for cell, text, colour in frame.marks() if side >= MARKS_FROM else []:
        x, y = view.centre_of(cell)
        if colour:
            box = x - side / 2, y - side / 2, x + side / 2 - 1, y + side / 2 - 1
            pen.rectangle(box, (*rgb(colour), round(255 * MARK_OPACITY)))
        if text:
            pen.text((x, y), text, colours.text, _font(side * mark_text_size(text)), "mm")
    if (agent := frame.agent) is not None:
        (x, y), side = view.centre_of(agent.cell), max(side, _BADGE)
        pen.polygon([(x + dx * side, y + dy * side) for dx, dy in arrowhead(agent)], colours.text)


def _draw_fault(
    pen: ImageDraw.ImageDraw, x: float, y: float, side: float, colours: Palette
) -> None:
    arm, width = FAULT_ARM * side, round(FAULT_PEN * side)
    pen.circle((x, y), FAULT_RADIUS * side, colours.floor, colours.fault, width)
    for slope in (-arm, arm):
        pen.line([(x - arm, y - slope), (x + arm, y + slope)], colours.fault, width)


@lru_cache(maxsize=32)
def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(max(1, size))


def png_bytes(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()
