"""Listing the hypotheses about a picture, and taking the one with clearly the least doubt."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.contest import A_FORM_THAT_WE_READ, CREDIBLE
from mazetrace.formats.pictures.colours import EXPECTATIONS, Inks, sort_colours
from mazetrace.formats.pictures.decoding import Picture
from mazetrace.formats.pictures.doubt import doubt_about
from mazetrace.formats.pictures.extent import extents
from mazetrace.formats.pictures.fit import THIN, idle_lines
from mazetrace.formats.pictures.grid import Grid, merged_columns, pixel_grid, sample_grid
from mazetrace.formats.pictures.hypothesis import Hypothesis
from mazetrace.formats.pictures.lattice import fit_axes, usual_widths
from mazetrace.formats.pictures.regions import regions
from mazetrace.formats.read_options import ReadOptions
from mazetrace.system.arrays import Window

_CLEAR_LEAD = 1.0  # A winner with a smaller lead is a toss of a coin.
_MOST_PIXELS_TRIED_TWICE = 16_000_000  # A larger picture must be refused in good time.
_TOO_MANY_FOR_CHANCE = 10_000  # So many tiles do not make a faultless maze inside out as well.

_Scored = tuple[float, Hypothesis]


def choose(picture: Picture, options: ReadOptions) -> Hypothesis | None:
    """Return the clear winner, or None if no hypothesis is credible. A tie is refused."""
    ranked = sorted(_credible(picture, options), key=lambda scored: scored[0])
    if not ranked:
        return None
    least, best = ranked[0]
    for doubt, rival in ranked[1:]:
        if doubt - least < _CLEAR_LEAD and not np.array_equal(rival.wall, best.wall):
            raise _too_close(best, rival)
    return best


def _credible(picture: Picture, options: ReadOptions) -> Iterator[_Scored]:
    """Score the hypotheses, likeliest first, until those that remain could not lead."""
    least = CREDIBLE
    is_huge = picture.codes.size > _MOST_PIXELS_TRIED_TWICE
    for expected in EXPECTATIONS[:1] if is_huge else EXPECTATIONS:
        for region in regions(picture) if expected.doubt < least else []:
            for is_light in [True] if options.invert else [False, True]:
                inks = sort_colours(picture, region, is_light, expected)
                for doubt, maze in _on_each_grid(inks, region, options) if inks else []:
                    yield doubt, maze
                    least = min(least, doubt)
                    if doubt < _CLEAR_LEAD and _cannot_be_inside_out(maze):
                        return
            if least < expected.doubt + _CLEAR_LEAD:
                return


def _cannot_be_inside_out(maze: Hypothesis) -> bool:
    """Whether the other colour need not be tried: thin lines are never a maze's corridors."""
    return maze.is_rooms or maze.wall.size > _TOO_MANY_FOR_CHANCE


def _on_each_grid(inks: Inks, region: Window, options: ReadOptions) -> Iterator[_Scored]:
    for grid in _grids(inks, region):
        is_light_blocks = inks.has_light_walls and grid.style == "blocks"
        if is_light_blocks and options.format == "image" and not options.invert:
            continue  # This option settles a tie in favour of dark blocks.
        mazes = {repr((m.tiles, m.has_outer_wall)): m for m in extents(inks, grid, region)}
        scored = [(doubt_about(m, are_walls_told=options.invert), m) for m in mazes.values()]
        scored = [(doubt, maze) for doubt, maze in scored if doubt <= CREDIBLE]
        yield from scored
        # Where a grid leaves nothing unexplained, a finer one has only idle lines to add.
        if any(not idle_lines(m) and not grid.lettered[m.tiles].any() for _, m in scored):
            return


def _grids(inks: Inks, region: Window) -> Iterator[Grid]:
    """List the lattices, coarsest first, and the pixels themselves where they are fine enough."""
    wall = inks.wall[region]
    widths = usual_widths(wall)
    if widths == (1, 1):
        yield pixel_grid(inks.wall)
    pairs = product(fit_axes(wall.T, region[0].start), fit_axes(wall, region[1].start))
    for down, across in sorted(pairs, key=lambda pair: -pair[0].pitch * pair[1].pitch):
        yield merged_columns(sample_grid(inks, down, across, region), region)
    if widths != (1, 1) and min(widths) <= THIN:
        yield pixel_grid(inks.wall)


def _too_close(best: Hypothesis, rival: Hypothesis) -> BadInput:
    dark, light = sorted([best, rival], key=lambda maze: maze.inks.has_light_walls)
    if light.inks.has_light_walls and not (dark.inks.has_light_walls or light.is_rooms):
        return BadInput(
            "either colour in the picture could be wall; "
            "--invert takes the light one, and --format image the dark one"
        )
    sizes = [np.array(maze.wall.shape) // (2 if maze.is_rooms else 1) for maze in (best, rival)]
    both = " and ".join(f"{rows}x{cols}" for rows, cols in sizes)
    refusal = BadInput(f"the picture fits two mazes equally, of {both} cells; crop it to the maze")
    return refusal.with_advice(A_FORM_THAT_WE_READ)
