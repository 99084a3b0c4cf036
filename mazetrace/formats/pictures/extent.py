"""Which tiles of a grid may be the maze: those in an outer wall, or those that fill a frame."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mazetrace.formats.border import ring_of
from mazetrace.formats.pictures.colours import Inks
from mazetrace.formats.pictures.grid import Grid
from mazetrace.formats.pictures.hypothesis import Hypothesis
from mazetrace.system.arrays import Window

LEAST_SIDE = 3  # A narrower grid is all edge.
CLOSED = 0.75  # An outer wall has this share of wall, since a small maze's gaps are large.
_DARK_PAGE = 0.1  # A page this near the walls' shade hides where they end.
_MOSTLY = 0.5
_FULL_LINE = 0.55  # A side of the outer wall has this share of the fullest line's wall.
_CUT_SHORT = 0.25  # A screenshot may lack this much of its outermost cells.


def extents(inks: Inks, grid: Grid, region: Window) -> Iterator[Hypothesis]:
    """List the rectangles of tiles that the region suggests. Some may come twice."""
    if filled := _filled_region(grid, region, inks.wall.shape):
        yield (bare := Hypothesis(inks, grid, filled, False))
        # A corridor along a whole side has no edges, so the region may have left it out.
        for row in bare.rows_beyond() if bare.has_unseen_edge and not bare.is_rooms else []:
            if bare.is_floor_colour(bare.middles(row)).all():
                pairs = zip(filled, row, strict=True)
                rows, cols = (slice(min(a.start, b.start), max(a.stop, b.stop)) for a, b in pairs)
                filled = rows, cols
        if not (wider := replace(bare, tiles=filled)).has_unseen_edge:
            yield wider
    # An outer wall that merges with the page lies just outside the region.
    core = grid.tiles_in(region)
    for reach in (0, 1, 2) if grid.wall[core].shape != grid.wall.shape else (0,):
        if tiles := _outermost_lines(grid, grown(core, reach, grid.wall.shape), core):
            walled = Hypothesis(inks, grid, tiles, True)
            if walled.is_rooms or not ends_on_the_lattice(walled):
                walled = replace(walled, tiles=_one_tile_thick(grid, tiles))
            wall = walled.wall
            sides = [side.mean() for side in (wall[0], wall[-1], wall[:, 0], wall[:, -1])]
            if ring_of(wall).mean() >= CLOSED and min(sides) >= _MOSTLY:
                yield walled


def grown(tiles: Window, by: int, shape: tuple[int, ...]) -> Window:
    rows, cols = (
        slice(max(0, span.start - by), min(length, span.stop + by))
        for span, length in zip(tiles, shape, strict=True)
    )
    return rows, cols


def ends_on_the_lattice(maze: Hypothesis) -> bool:
    """Whether the walls stop where the tiles do, rather than running on into a dark page."""
    if any(np.mean(np.abs(shades - 1) < _DARK_PAGE) > _MOSTLY for shades, _ in maze.surroundings):
        return False
    axes = maze.grid.down, maze.grid.across
    for strips, span, length in zip(axes, maze.tiles, maze.inks.wall.shape, strict=True):
        if max(-strips.begins[span.start], strips.ends[span.stop - 1] - length) >= 1 + strips.slack:
            return False
    return not ring_of(maze.grid.unclear[maze.tiles]).any()


def _filled_region(grid: Grid, region: Window, size: tuple[int, ...]) -> Window | None:
    """The tiles of a maze with no outer wall, if the region is a whole number of cells."""
    spans = []
    for strips, pixels, length in zip((grid.down, grid.across), region, size, strict=True):
        span = strips.within(pixels)
        if grid.style == "walls":  # Thin walls run from a line to a line.
            span = slice(span.start // 2 * 2, span.stop // 2 * 2 + 1)
        if span.stop <= span.start:
            return None
        cells = strips.part(span)
        rule = float(np.max(cells.begins[1:] - cells.ends[:-1], initial=0))
        reach = max(1.5 * strips.slack, 0.15 * strips.width) + rule
        reach += strips.width if grid.style == "walls" else 0
        cut_off = np.clip(
            cells.ends[-1] - length, 0, _CUT_SHORT * np.max(cells.ends - cells.begins)
        )
        first, last = cells.begins[0], cells.ends[-1] - cut_off
        if max(abs(first - pixels.start), abs(last - pixels.stop)) > reach:
            return None
        spans.append(span)
    return spans[0], spans[1]


def _outermost_lines(grid: Grid, area: Window, core: Window) -> Window | None:
    """The first and last rows and columns of the area that are mostly wall."""
    spans = []
    wall = grid.wall & ~grid.unclear if grid.unclear.any() else grid.wall
    for tiles, span, across in [(wall, area[0], core[1]), (wall.T, area[1], core[0])]:
        totals = np.count_nonzero(tiles[span, across], axis=1)
        full = np.flatnonzero(totals > _FULL_LINE * totals.max(initial=0)) + span.start
        if grid.style == "walls":
            full = full[full % 2 == 0]
        if len(full) <= 1:
            return None
        spans.append(slice(int(full[0]), int(full[-1]) + 1))
    return spans[0], spans[1]


def _one_tile_thick(grid: Grid, tiles: Window) -> Window:
    """Drop what lies beyond the innermost whole wall on each side, which is page or title bar."""
    spans = []
    floor = ~grid.wall[tiles] & ~grid.unclear[tiles]
    for axis, span in zip((1, 0), tiles, strict=True):
        # A side of the outer wall has a gap or two at most. A row of the maze has more floor.
        counts = np.count_nonzero(floor, axis=axis)
        if grid.style == "walls":
            counts[0::2] = 0
        inner = np.flatnonzero(counts > (1 if grid.style == "blocks" else 0))
        if not len(inner):
            return tiles
        first, last = max(0, int(inner[0]) - 1), min(len(counts), int(inner[-1]) + 2)
        spans.append(slice(span.start + first, span.start + last))
    return spans[0], spans[1]
