"""Which tiles of a grid are the maze: those inside its outer wall, or those that fill its frame."""

import numpy as np

from mazetrace.formats.border import ring_of
from mazetrace.formats.pictures.colours import Inks
from mazetrace.formats.pictures.grid import Grid
from mazetrace.system.arrays import Bools, Window


def count_runs(loop: Bools) -> int:
    return int(np.count_nonzero(loop & ~np.roll(loop, 1))) or int(loop.all())


def grown(tiles: Window, by: int, shape: tuple[int, ...]) -> Window:
    rows, cols = (
        slice(max(0, span.start - by), min(length, span.stop + by))
        for span, length in zip(tiles, shape, strict=True)
    )
    return rows, cols


def outer_wall(grid: Grid, inks: Inks, region: Window, reach: int = 0) -> Window | None:
    """The rectangle of the outer wall, if there is one within `reach` tiles of the region."""
    area = grown(grid.tiles_in(region), reach, grid.wall.shape)
    tiles = _outermost_lines(grid, area, grid.tiles_in(region))
    if tiles is None:
        return None
    if grid.style == "walls" or not ends_on_the_lattice(grid, inks, tiles):
        tiles = _one_tile_thick(grid, tiles)
    wall = grid.wall[tiles]
    if min(wall.shape) < 3:
        return None
    sides = [wall[0], wall[-1], wall[:, 0], wall[:, -1]]
    is_closed = ring_of(wall).mean() >= 0.75 and min(side.mean() for side in sides) >= 0.5
    return tiles if is_closed else None


def runs_on(grid: Grid, tiles: Window) -> bool:
    """Whether two opposite walls carry on past a side, with floor between, as in a larger maze."""
    rows, cols = tiles
    for wall, span, across in [(grid.wall, rows, cols), (grid.wall.T, cols, rows)]:
        for row in (span.start - 1, span.stop):
            if 0 <= row < len(wall):
                beyond = wall[row, across]
                if beyond[0] and beyond[-1] and np.count_nonzero(~beyond) > max(2, len(beyond) / 4):
                    return True
    return False


def ends_on_the_lattice(grid: Grid, inks: Inks, tiles: Window) -> bool:
    """Whether the walls stop where these tiles do, rather than running on into a dark page."""
    for beyond, _ in _just_outside(grid, inks, tiles):
        if len(beyond) and np.mean(np.abs(beyond - 1) < 0.1) > 0.5:
            return False
    for strips, span, length in zip((grid.down, grid.across), tiles, inks.wall.shape, strict=True):
        first, last = strips.begins[span.start], strips.ends[span.stop - 1]
        if first <= -1 - strips.slack or last >= length + 1 + strips.slack:
            return False
    return not ring_of(grid.unclear[tiles]).any()


def filled_region(grid: Grid, region: Window) -> Window | None:
    """The tiles of a maze with no outer wall, if the region is a whole number of cells."""
    spans = []
    for strips, pixels in zip((grid.down, grid.across), region, strict=True):
        span = strips.within(pixels)
        if grid.style == "walls":  # Thin walls run from a line to a line.
            span = slice(span.start // 2 * 2, span.stop // 2 * 2 + 1)
        if span.stop <= span.start:
            return None
        cells = strips.part(span)
        rule = float(np.max(cells.begins[1:] - cells.ends[:-1], initial=0))
        reach = max(1.5 * strips.slack, 0.15 * strips.width) + rule
        reach += strips.width if grid.style == "walls" else 0
        if max(abs(cells.begins[0] - pixels.start), abs(cells.ends[-1] - pixels.stop)) > reach:
            return None
        spans.append(span)
    return spans[0], spans[1]


def fades_into_the_page(grid: Grid, inks: Inks, tiles: Window) -> bool:
    """Whether, on some side, a further row of floor could lie unseen."""
    sides = _just_outside(grid, inks, tiles)
    return any(len(beyond) and not has_frame for beyond, has_frame in sides)


def _outermost_lines(grid: Grid, area: Window, core: Window) -> Window | None:
    """The first and last rows and columns of the area that are mostly wall."""
    spans = []
    wall = grid.wall & ~grid.unclear if grid.unclear.any() else grid.wall
    for tiles, span, across in [(wall, area[0], core[1]), (wall.T, area[1], core[0])]:
        totals = np.count_nonzero(tiles[span, across], axis=1)
        full = np.flatnonzero(totals > 0.55 * totals.max(initial=0)) + span.start
        if grid.style == "walls":
            full = full[full % 2 == 0]
        if len(full) < 2:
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


def _just_outside(grid: Grid, inks: Inks, tiles: Window) -> list[tuple[np.ndarray, bool]]:
    """For each side: the shades a little way outside it, and whether a frame or page shows there.

    There are no shades where the picture ends first.
    """
    rows, cols = grid.pixels_of(tiles)
    codes = inks.picture.codes
    sides = []
    views = [(codes[:, cols], rows, grid.down), (codes.T[:, rows], cols, grid.across)]
    for view, span, strips in views:
        reach = int(strips.slack + 1.5) if strips.slack else 0
        for edge, way in [(span.start - 1, -1), (span.stop, 1)]:
            if not 0 <= edge + way * reach < len(view):
                sides.append((np.empty(0), False))
                continue
            near = view[(edge + way * np.arange(-reach, reach + 1)).clip(0, len(view) - 1)]
            is_floor = (np.abs(inks.shades[near]) < 0.03) & ~inks.is_mark[near]
            sides.append((inks.shades[near[-1]], bool(is_floor.mean(axis=1).min() < 0.05)))
    return sides
