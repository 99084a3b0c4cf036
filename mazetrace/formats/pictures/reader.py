"""Reading a picture by the hypothesis with clearly the least doubt. See docs/pictures.md."""

from collections.abc import Iterator

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.contest import CLEAR_LEAD, CREDIBLE, refusal
from mazetrace.formats.draft import Draft
from mazetrace.formats.pictures import decoding, native_png, robot_map
from mazetrace.formats.pictures.colours import COLOURINGS, Inks, sort_colours
from mazetrace.formats.pictures.decoding import Picture
from mazetrace.formats.pictures.doubt import doubt_about
from mazetrace.formats.pictures.drafting import draft_of
from mazetrace.formats.pictures.fit import idle_lines
from mazetrace.formats.pictures.grid import grids
from mazetrace.formats.pictures.hypothesis import Hypothesis, hypotheses
from mazetrace.formats.pictures.off_grid import read_pixels, refusal_of
from mazetrace.formats.pictures.regions import regions
from mazetrace.formats.read_options import ReadOptions
from mazetrace.formats.source import Source
from mazetrace.system.arrays import EVERYWHERE, Window

_MOST_PIXELS_TRIED_TWICE = 16_000_000  # A larger picture must be refused in good time.

_Scored = tuple[float, Hypothesis]


def read(source: Source) -> Draft:
    options = source.options
    image = decoding.open_image(source.data)
    is_as_drawn = options.format != "pixels" and not options.invert
    if is_as_drawn and (draft := native_png.read(image, source.data)):
        return draft
    if not options.invert and (draft := robot_map.read_picture(image, source)):
        return draft
    picture = decoding.picture_of(image, source.data)
    if decoding.has_more_frames(image):
        source.assume("the first frame shows the maze")
    del image  # It can be hundreds of megabytes.

    if options.format != "pixels" and (maze := choose(picture, options)):
        return draft_of(maze, source)
    inks = sort_colours(picture, EVERYWHERE, light_walls=options.invert)
    if inks is None:
        raise BadInput(decoding.ONE_COLOUR)
    if options.format != "pixels":
        raise refusal_of(inks)
    return read_pixels(inks, source)


def choose(picture: Picture, options: ReadOptions) -> Hypothesis | None:
    """Return the clear winner, or None if no hypothesis is credible. A tie is refused."""
    ranked = sorted(_credible(picture, options), key=lambda scored: scored[0])
    if not ranked:
        return None
    least, best = ranked[0]
    for doubt, rival in ranked[1:]:
        if doubt - least < CLEAR_LEAD and not np.array_equal(rival.wall, best.wall):
            raise _too_close(best, rival)
    return best


def _credible(picture: Picture, options: ReadOptions) -> Iterator[_Scored]:
    """Score the hypotheses, likeliest first, until those that remain could not lead."""
    least = CREDIBLE
    is_huge = picture.codes.size > _MOST_PIXELS_TRIED_TWICE
    tried = set()
    for colouring in COLOURINGS[:1] if is_huge else COLOURINGS:
        for number, region in enumerate(regions(picture) if colouring.doubt < least else []):
            for is_light in [True] if options.invert else [False, True]:
                inks = sort_colours(picture, region, is_light, colouring)
                # An unusual colouring often sorts the colours just as the usual one did.
                sorting = inks and (number, inks.is_inked.tobytes(), inks.is_mark.tobytes())
                if inks is None or sorting in tried:
                    continue
                tried.add(sorting)
                for doubt, maze in _on_each_grid(inks, region, options):
                    yield doubt, maze
                    least = min(least, doubt)
                if least < CLEAR_LEAD:  # A faultless maze is not one inside out as well.
                    return
            if least < colouring.doubt + CLEAR_LEAD:
                return


def _on_each_grid(inks: Inks, region: Window, options: ReadOptions) -> Iterator[_Scored]:
    for grid in grids(inks, region):
        is_light_blocks = inks.has_light_walls and not grid.is_rooms
        if is_light_blocks and options.format == "image" and not options.invert:
            continue  # This option settles a tie in favour of dark blocks.
        mazes = hypotheses(inks, grid, region)
        scored = [(doubt_about(m, are_walls_told=options.invert), m) for m in mazes]
        scored = [(doubt, maze) for doubt, maze in scored if doubt <= CREDIBLE]
        yield from scored
        # Where a grid leaves nothing unexplained, a finer one has only idle lines to add.
        if any(not idle_lines(maze) for _, maze in scored):
            return


def _too_close(best: Hypothesis, rival: Hypothesis) -> BadInput:
    dark, light = sorted([best, rival], key=lambda maze: maze.inks.has_light_walls)
    if light.inks.has_light_walls and not (dark.inks.has_light_walls or light.grid.is_rooms):
        return BadInput(
            "either colour in the picture could be wall; "
            "--invert takes the light one, and --format image the dark one"
        )
    sizes = [
        np.array(maze.wall.shape) // (2 if maze.grid.is_rooms else 1) for maze in (best, rival)
    ]
    both = " and ".join(f"{rows}x{cols}" for rows, cols in sizes)
    return refusal(f"the picture fits two mazes equally, of {both} cells")
