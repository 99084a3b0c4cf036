"""Frames side by side, each under its caption: the one description of an exported picture."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from PIL import Image

from mazetrace.graph.graph import Graph
from mazetrace.maze.maze import Maze
from mazetrace.render.axes import axes, axes_margins
from mazetrace.render.conventions import conventions_of
from mazetrace.render.ends import BADGE_PIXELS, badges_outside, halos, places_of_ends
from mazetrace.render.frame import Frame, State
from mazetrace.render.graphs.drawing import FLAW_MARK, flaws_shown
from mazetrace.render.graphs.layout import GraphLayout
from mazetrace.render.graphs.search_tree import TreeLayout
from mazetrace.render.ground import ground
from mazetrace.render.layout import Layout, layout_of, shapes_in, tree_beside
from mazetrace.render.overlays import heat_name, heat_range, overlays
from mazetrace.render.painters.pixels import text_width
from mazetrace.render.palette import Palette, costs_in, legend_for
from mazetrace.render.raster import DETAILS_FROM
from mazetrace.render.shapes import Bitmap, Group, Line, Polygons, Shape, Sheet, Text, centres_of
from mazetrace.render.viewport import Viewport, crisp
from mazetrace.system.arrays import EVERYWHERE
from mazetrace.wording import figure

Named = tuple[str, Frame]  # A frame with its search's name, or with its whole caption.

LARGEST_USUAL_CELL = 56
_WIDEST_FONT = 1.22  # How much wider a reader's font may be than the one that we measure.
_WIDEST_WHEN_SMOOTHED = 1.03  # Text that is drawn larger and then reduced comes out wider.
MOST_CELLS_WITH_DETAILS = 12_000
_LEAST_TEXT_WIDTH = 22  # Under a small maze, lines may still be this many times the font's size.
_LINE_HEIGHT = 1.3
_BOLD_PATH_PIXELS = 2.5
_PATTERNS_FROM = 6  # In a drawing with fewer pixels a cell, hatching looks like a wall.
_LARGE_GRAPH = 1_100  # The words round a larger graph or tree grow no further.
_TREE_SCALES = 28, 44  # The least and the most pixels a unit, for a tree beside a maze.
_COSTS = "cost to enter:"
_SQUARE = np.array([[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]])


def scale_for(maze: Maze, longest_side: float, *, is_vector: bool) -> float:
    """The pixels a cell that bring the maze's longest side near to `longest_side`."""
    scale = longest_side / max(maze.rows, maze.cols)
    if is_vector:
        return scale
    # A tiny scale is a power of two, as the overview's levels are, so nothing is resampled.
    return crisp(scale) if scale >= 2 else 2.0 ** math.floor(math.log2(scale))


def scale_of(frames: Sequence[Frame], longest_side: float, *, is_vector: bool) -> float:
    """The pixels a unit that bring the largest of these pictures near to `longest_side`."""
    if isinstance(world := frames[0].world, Maze):
        return scale_for(world, longest_side, is_vector=is_vector)
    return longest_side / max(_room_for(list(map(layout_of, frames))))


def largest_of(frames: Sequence[Frame]) -> list[Frame]:
    """A few of these frames, such that room for them is room for any of the others."""
    trees = [tree_beside(frame) or layout_of(frame) for frame in frames]
    keys = (tree.key if isinstance(tree, TreeLayout) else [] for tree in trees)
    sizes = [(t.width, t.height, len("".join(key))) for t, key in zip(trees, keys, strict=True)]
    return [frames[place] for place in set(np.argmax(sizes, axis=0))] if frames else []


def _room_for(layouts: Sequence[Layout]) -> tuple[float, float]:
    widths, heights = [each.width for each in layouts], [each.height for each in layouts]
    return max(widths, default=0), max(heights, default=0)


def maze_group(frame: Frame, colours: Palette, scale: float, *, is_vector: bool) -> Group:
    """The shapes of one frame, with the maze's top left corner at (0, 0)."""
    if not isinstance(frame.world, Maze):
        return Group(list(shapes_in(layout_of(frame), frame, colours)), scale=scale)
    maze, frame = frame.maze, frame.as_shown()
    # A drawing can be enlarged, so it has every detail that is not too much for a reader.
    pixels = max(scale, 60) if is_vector and maze.size <= MOST_CELLS_WITH_DETAILS else scale
    shapes: list[Shape]
    is_bitmap = not is_vector and scale < DETAILS_FROM
    is_faded = _is_faded(frame, colours, scale, is_vector=is_vector)
    under = _faded(colours) if is_faded else colours
    if is_bitmap:
        shapes = [Bitmap(_bitmap(frame, under, scale))]
    else:
        shapes = list(ground(frame, under, has_grid=pixels >= DETAILS_FROM and not is_faded))
    has_plain_line = not (frame.has_failed or frame.is_of_a_mouse or frame.look.has_numbers)
    if is_faded and is_vector and has_plain_line:
        shapes.append(Line(centres_of(*frame.path_cells), colours.line, _BOLD_PATH_PIXELS / scale))
    shapes += overlays(frame, colours, EVERYWHERE, pixels, has_walls=is_bitmap, can_zoom=False)
    if scale < DETAILS_FROM <= pixels:  # The ends have their letters, but those are hard to find.
        shapes += halos(frame, colours, BADGE_PIXELS / scale)
    return Group(shapes, scale=scale)


def _is_faded(frame: Frame, colours: Palette, scale: float, *, is_vector: bool) -> bool:
    """Whether a print's ground is in greys, since small black walls would hide a black path."""
    has_a_search = frame.replay is not None or len(frame.path) > 0
    is_small = scale < (_PATTERNS_FROM if is_vector else DETAILS_FROM)
    return colours.is_for_print and has_a_search and is_small


def _faded(colours: Palette) -> Palette:
    return replace(
        colours,
        wall="#999999",
        waiting="#505050",
        retrieved="#dcdcdc",
        entrance=colours.floor,
        exit=colours.floor,
        is_for_print=False,
    )


def sheet_of(
    panels: Sequence[Named],
    colours: Palette,
    scale: float,
    *,
    is_vector: bool = False,
    other_captions: Sequence[str] = (),
    other_frames: Sequence[Frame] = (),
    widest_text: float = math.inf,
    columns: int | None = None,
) -> Sheet:
    """Lay the panels out. Room for the others' captions and frames gives an animation one size."""
    frames, world, look = [frame for _, frame in panels], panels[0][1].world, panels[0][1].look
    is_a_maze, every_frame = isinstance(world, Maze), [*frames, *other_frames]
    width, height = (side * scale for side in _room_for(list(map(layout_of, every_frame))))
    size = max(15, round(min(max(width, height), math.inf if is_a_maze else _LARGE_GRAPH) / 55))
    tree_room = _room_for([tree for tree in map(tree_beside, every_frame) if tree])
    tree_scale = float(np.clip(max(width, height) / max(*tree_room, 1), *_TREE_SCALES))
    margin, axis_size = round(0.8 * size), min(size, max(0.7 * size, 0.4 * scale))
    rim = (
        math.ceil(1.15 * BADGE_PIXELS) if scale < DETAILS_FROM and is_a_maze else 0
    )  # For S and E.
    axes_room = axes_margins(world, axis_size) if look.axes and isinstance(world, Maze) else (0, 0)
    tree_left = width + rim + size
    if any(tree_room):
        width, height = (
            tree_left + tree_room[0] * tree_scale,
            max(height, tree_room[1] * tree_scale),
        )
    beside, above = (math.ceil(each) + rim for each in axes_room)

    def width_of(text: str) -> float:
        allowance = _WIDEST_FONT if is_vector else _WIDEST_WHEN_SMOOTHED
        return text_width(text, size) * allowance

    captions = [text for text, _ in panels]
    wanted = max(width, _LEAST_TEXT_WIDTH * size, *map(width_of, [*captions, *other_captions]))
    room = min(wanted, widest_text)
    heads = [_wrapped(text, room, width_of) for text in captions]
    # In print, a cell with room for a pattern and its cost has no shade.
    is_faded = is_a_maze and _is_faded(panels[0][1].as_shown(), colours, scale, is_vector=is_vector)
    is_shaded = not colours.is_for_print or is_faded or (not is_vector and scale < DETAILS_FROM)
    key_texts = [_key_to(frame, colours, scale, is_shaded=is_shaded) for frame in every_frame]
    keys = [[line for text in key for line in _wrapped(text, room, width_of)] for key in key_texts]
    costs = [1, *costs_in(world)] if look.caption and is_shaded and costs_in(world) else []
    costs_width = width_of(_COSTS) + (0.3 + _LINE_HEIGHT * len(costs)) * size if costs else 0
    widest = max([costs_width, *map(width_of, chain(other_captions, *heads, *keys))])

    lines_above = max(map(len, heads))
    above += round((0.4 + _LINE_HEIGHT * lines_above) * size) if lines_above else 0
    # The line for heat is missing only while no cell has a number.
    lines_below = bool(costs) + max(
        len(key) + (look.heat and look.caption and not heat_range(frame.as_shown()))
        for key, frame in zip(keys, every_frame, strict=True)
    )
    below = rim + (round((0.4 + _LINE_HEIGHT * lines_below) * size) if lines_below else 0)
    gutter = round(1.5 * size)  # This keeps one panel's words from running into the next one's.
    slot = (
        math.ceil(beside + max(width + rim, widest)) + margin + gutter,
        math.ceil(above + height) + below + margin,
    )

    columns, groups = columns or (2 if len(panels) == 4 else min(len(panels), 4)), []
    for place, ((_, frame), head, key) in enumerate(zip(panels, heads, keys, strict=False)):
        left = margin + slot[0] * (place % columns) + beside
        top = margin + slot[1] * (place // columns)
        shapes = [*maze_group(frame, colours, scale, is_vector=is_vector).shapes]
        shapes += axes(frame, colours, axis_size / scale) if look.axes and is_a_maze else ()
        if rim:
            axes_in_cells = axes_room[0] / scale, axes_room[1] / scale
            shapes += badges_outside(frame, colours, BADGE_PIXELS / scale, axes_in_cells)
        groups.append(Group(shapes, left, top + above, scale))
        if tree := tree_beside(frame):
            tree_shapes = list(shapes_in(tree, frame, colours))
            groups.append(Group(tree_shapes, left + tree_left, top + above, tree_scale))
        key_top = top + above + height + rim + 1.1 * size
        words = _lines(head, left, top + 0.6 * size, size, colours)
        words += _lines([*key, _COSTS] if costs else key, left, key_top, size, colours)
        corner = left + width_of(_COSTS) + size, key_top + _LINE_HEIGHT * size * len(key)
        groups.append(Group([*words, *_swatches(costs, *corner, size, colours)]))
    rows = math.ceil(len(panels) / columns)
    whole_width = margin + slot[0] * columns - gutter
    return Sheet(whole_width, margin + slot[1] * rows, colours.background, groups)


def _wrapped(text: str, room: float, width_of: Callable[[str], float]) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _lines(lines: list[str], x: float, y: float, size: float, colours: Palette) -> list[Text]:
    return [
        Text(x, y + _LINE_HEIGHT * size * place, line, size, colours.text, "start")
        for place, line in enumerate(lines)
    ]


def _swatches(
    costs: list[int], left: float, y: float, size: float, colours: Palette
) -> Iterator[Shape]:
    for place, cost in enumerate(costs):
        x, fill = left + _LINE_HEIGHT * size * place, colours.of_cost(cost)
        yield Polygons((x, y) + _SQUARE * 1.15 * size, fill)
        yield Text(x, y, str(cost), 0.85 * size, colours.text_on(fill))


def _key_to(frame: Frame, colours: Palette, scale: float, *, is_shaded: bool) -> list[str]:
    """What a reader who has only the picture could not guess, line by line."""
    look, lines = frame.look, []
    if look.show != "maze":
        lines.append(conventions_of(frame))
    is_a_maze, layout = isinstance(frame.world, Maze), layout_of(frame)
    if is_a_maze and scale < DETAILS_FROM and not frame.figures:
        lines.append(places_of_ends(frame.maze))
    if span := heat_range(frame.as_shown()):
        lines.append(f"{heat_name(frame)}: light is {figure(span[0])}, dark is {figure(span[1])}")
    lines += _key_to_cells(frame, colours) if is_a_maze else []
    if look.show == "search" and frame.shows_states and not look.heat:
        lines.append(_key_to_states(frame, colours, is_shaded=is_shaded))
    if is_a_maze and look.show == "search" and frame.spec.may_overestimate:
        lines.append("marked corner: h is too high")
    if isinstance(layout, GraphLayout):
        lines += _key_to_a_graph(frame)
    if isinstance(tree := tree_beside(frame) or layout, TreeLayout):
        lines += tree.key
    return lines if look.caption else []


def _key_to_cells(frame: Frame, colours: Palette) -> Iterator[str]:
    if frame.look.has_numbers and frame.look.labels == "ghf":
        yield "g top left, h top right, f below"
    if frame.world.has_costs and frame.look.has_numbers:
        yield "bottom left: the cost of entering"
    elif frame.world.has_costs and colours.is_for_print:
        yield "a cell's digit: the cost of entering"


def _key_to_a_graph(frame: Frame) -> Iterator[str]:
    assert isinstance(frame.world, Graph)
    if frame.look.has_numbers and frame.look.labels == "ghf":
        yield "beside a node: f=g+h"
    if (flaws := flaws_shown(frame.world, frame)).details:
        yield f"The estimates are {flaws.summary}, as each {FLAW_MARK} shows: {flaws.details}"


def _key_to_states(frame: Frame, colours: Palette, *, is_shaded: bool) -> str:
    if not colours.is_for_print:
        looks = "blue", "orange"
    elif not isinstance(frame.world, Maze):
        looks = "dark grey", "light grey"
    elif is_shaded:
        looks = "light grey", "dark grey"
    else:
        looks = "hatched", "dotted" if frame.look.has_numbers else "ringed"
    names = legend_for([frame], has_open_list=frame.replay is None or not frame.replay.walks)
    pairs = zip(looks, (State.RETRIEVED, State.WAITING), strict=True)
    return "; ".join(f"{look}: {names[state].lower()}" for look, state in pairs if state in names)


def _bitmap(frame: Frame, colours: Palette, scale: float) -> Image.Image:
    maze = frame.maze
    view = Viewport(maze, math.ceil(maze.cols * scale), math.ceil(maze.rows * scale), scale, 0, 0)
    picture = view.picture(frame)
    assert picture is not None
    image = Image.fromarray(picture.inks)
    # In print an end is as black as a wall, and would seem to close its passage.
    if colours.is_for_print:
        colours = replace(colours, entrance=colours.floor, exit=colours.floor)
    image.putpalette([channel for ink in colours.inks for channel in ink])
    return image.convert("RGB")
