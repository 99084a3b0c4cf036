"""A frame as a picture that a phone can show quickly."""

from PIL import Image

from mazetrace.render.frame import Frame
from mazetrace.render.image import png_bytes
from mazetrace.render.overlays import overlays
from mazetrace.render.painters.pixels import painted
from mazetrace.render.painters.svg import to_svg
from mazetrace.render.palette import Palette
from mazetrace.render.raster import border_width, draw_cells
from mazetrace.render.shapes import Bitmap, Group, Sheet
from mazetrace.render.sheet import LARGEST_USUAL_CELL, scale_for, sheet_of
from mazetrace.web.messages import Picture

# A larger maze is sent as pixels, since a phone would take too long over its shapes.
_MOST_CELLS_AS_SHAPES = 2_700
_SIDE_OF_SHAPES, _SIDE_OF_PIXELS = 520, 1_000


def picture_of(frame: Frame, colours: Palette, area: tuple[int, int, int, int] | None) -> Picture:
    """Draw a frame. Of a large maze, only the `area` that the teacher zoomed in on is drawn."""
    maze = frame.maze
    is_vector = maze.size <= _MOST_CELLS_AS_SHAPES
    sheet = None if is_vector or area is None else _part(frame, colours, area)
    if sheet is None:
        side = _SIDE_OF_SHAPES if is_vector else _SIDE_OF_PIXELS
        scale = scale_for(maze, side, is_vector=is_vector)
        sheet = sheet_of([("", frame)], colours, scale, is_vector=is_vector)
        _, left, top, _ = sheet.groups[0]
    else:
        _, left, top, scale = sheet.groups[-1]
    svg, png = (to_svg(sheet).decode(), b"") if is_vector else ("", png_bytes(painted(sheet)))
    return Picture(svg, png, sheet.width, sheet.height, left, top, scale, maze.rows, maze.cols)


def _part(frame: Frame, colours: Palette, area: tuple[int, int, int, int]) -> Sheet | None:
    """Draw one area of a maze. Returns None if it has no cell, or too many to show each."""
    top, left, bottom, right = area
    bottom, right = min(bottom, frame.maze.rows), min(right, frame.maze.cols)
    if bottom <= top or right <= left:
        return None
    pitch = min(_SIDE_OF_PIXELS // max(bottom - top, right - left), LARGEST_USUAL_CELL)
    if pitch < 2:
        return None
    window = slice(top, bottom), slice(left, right)
    image = Image.fromarray(draw_cells(frame, window, pitch))
    image.putpalette([channel for ink in colours.inks for channel in ink])
    shift = border_width(frame.maze, pitch) / 2
    shapes = list(overlays(frame, colours, window, pitch, has_walls=True))
    over = Group(shapes, shift - left * pitch, shift - top * pitch, pitch)
    groups = [Group([Bitmap(image.convert("RGB"))]), over]
    return Sheet(image.width, image.height, colours.background, groups)
