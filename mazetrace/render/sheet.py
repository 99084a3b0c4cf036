"""Frames side by side, each under its caption: the one description of an exported picture."""

import math
from collections.abc import Sequence
from itertools import chain

from PIL import Image

from mazetrace.maze.maze import Maze
from mazetrace.render.axes import axes, axes_margins
from mazetrace.render.frame import Frame
from mazetrace.render.ground import ground
from mazetrace.render.overlays import heat_name, heat_range, overlays
from mazetrace.render.painters.pixels import font_for
from mazetrace.render.palette import Palette
from mazetrace.render.raster import DETAILS_FROM
from mazetrace.render.shapes import Bitmap, Group, Shape, Sheet, Text
from mazetrace.render.viewport import Viewport, crisp
from mazetrace.system.arrays import EVERYWHERE
from mazetrace.wording import figure

Named = tuple[str, Frame]  # A frame with its search's name, or with its whole caption.

LARGEST_USUAL_CELL = 56
_WIDEST_FONT = 1.22  # How much wider a reader's font may be than the one that we measure.
MOST_CELLS_WITH_DETAILS = 12_000


def scale_for(maze: Maze, longest_side: float, *, is_vector: bool) -> float:
    """The pixels a cell that bring the maze's longest side near to `longest_side`."""
    scale = longest_side / max(maze.rows, maze.cols)
    if is_vector:
        return scale
    # A tiny scale is a power of two, as the overview's levels are, so nothing is resampled.
    return crisp(scale) if scale >= 2 else 2.0 ** math.floor(math.log2(scale))


def maze_group(frame: Frame, colours: Palette, scale: float, *, is_vector: bool) -> Group:
    """The shapes of one frame, with the maze's top left corner at (0, 0)."""
    maze, frame = frame.maze, frame.as_shown()
    # A drawing can be enlarged, so it has every detail that is not too much for a reader.
    pixels = max(scale, 60) if is_vector and maze.size <= MOST_CELLS_WITH_DETAILS else scale
    shapes: list[Shape]
    is_bitmap = not is_vector and scale < DETAILS_FROM
    if is_bitmap:
        shapes = [Bitmap(_bitmap(frame, colours, scale))]
    else:
        shapes = list(ground(frame, colours, has_grid=pixels >= DETAILS_FROM))
    shapes += overlays(frame, colours, EVERYWHERE, pixels, has_walls=is_bitmap)
    return Group(shapes, scale=scale)


def sheet_of(
    panels: Sequence[Named],
    colours: Palette,
    scale: float,
    *,
    is_vector: bool = False,
    other_captions: Sequence[str] = (),
) -> Sheet:
    """Lay the panels out. Room for `other_captions` gives all an animation's frames one size."""
    maze, look = panels[0][1].maze, panels[0][1].look
    width, height = maze.cols * scale, maze.rows * scale
    size = max(15, round(max(width, height) / 55))
    margin, axis_size = round(0.8 * size), min(size, max(0.7 * size, 0.4 * scale))
    beside, above = map(math.ceil, axes_margins(maze, axis_size)) if look.axes else (0, 0)
    keys = [_key_to(frame, colours) for _, frame in panels]
    texts = [*(text for text, _ in panels), *other_captions, *chain(*keys)]
    widest = max(font_for(text, size).getlength(text) for text in texts)
    widest *= _WIDEST_FONT if is_vector else 1
    above += round(1.7 * size) if any(text for text, _ in panels) else 0
    # The line for heat is missing only while no cell has a number.
    lines_below = max(
        len(key) + (look.heat and look.caption and not heat_range(frame.as_shown()))
        for key, (_, frame) in zip(keys, panels, strict=True)
    )
    below = round((0.4 + 1.3 * lines_below) * size) if lines_below else 0
    slot = (
        math.ceil(beside + max(width, widest)) + margin,
        math.ceil(above + height) + below + margin,
    )

    columns, groups = 2 if len(panels) == 4 else min(len(panels), 4), []
    for place, ((caption, frame), key) in enumerate(zip(panels, keys, strict=True)):
        left, top = margin + slot[0] * (place % columns), margin + slot[1] * (place // columns)
        group = maze_group(frame, colours, scale, is_vector=is_vector)
        numbers = axes(frame, colours, axis_size / scale) if look.axes else ()
        groups.append(Group([*group.shapes, *numbers], left + beside, top + above, scale))
        lines = [(caption, top + 0.6 * size)]
        lines += [
            (line, top + above + height + (1.1 + 1.3 * n) * size) for n, line in enumerate(key)
        ]
        words = [
            Text(left + beside, y, text, size, colours.text, "start") for text, y in lines if text
        ]
        groups.append(Group(words))
    rows = math.ceil(len(panels) / columns)
    return Sheet(margin + slot[0] * columns, margin + slot[1] * rows, colours.background, groups)


def _key_to(frame: Frame, colours: Palette) -> list[str]:
    """What a reader who has only the picture could not guess, line by line."""
    look, lines = frame.look, []
    if span := heat_range(frame.as_shown()):
        lines.append(f"{heat_name(frame)}: light is {figure(span[0])}, dark is {figure(span[1])}")
    if look.has_numbers and look.labels == "ghf":
        lines.append("g top left, h top right, f in the middle")
    if look.has_numbers and frame.maze.costs is not None:
        lines.append("bottom left: the cost of entering")
    if look.show == "search" and frame.shows_states and colours.is_for_print and not look.heat:
        outlined = "framed" if look.has_numbers else "ringed"
        lines.append(f"hatched: retrieved; {outlined}: on the open list")
    if look.show == "search" and frame.spec.may_overestimate:
        lines.append("marked corner: h is too high")
    return lines if look.caption else []


def _bitmap(frame: Frame, colours: Palette, scale: float) -> Image.Image:
    maze = frame.maze
    view = Viewport(maze, math.ceil(maze.cols * scale), math.ceil(maze.rows * scale), scale, 0, 0)
    picture = view.picture(frame)
    assert picture is not None
    image = Image.fromarray(picture.inks)
    image.putpalette([channel for ink in colours.inks for channel in ink])
    return image.convert("RGB")
