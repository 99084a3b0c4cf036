"""One way to read a picture: which colour is wall, on which grid, and which tiles are the maze."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mazetrace.formats.border import count_gaps, ring_of, sides_of
from mazetrace.formats.pictures.colours import Inks
from mazetrace.formats.pictures.grid import Grid
from mazetrace.formats.pictures.lattice import usual_widths
from mazetrace.formats.pieces import joined_share
from mazetrace.system.arrays import I64, Bools, Window

CLOSED = 0.75  # An outer wall has this share of wall, since a small maze's gaps are large.
MOSTLY = 0.5
_SAME_COLOUR, _SAME_IF_LOSSY = 15, 26  # In RGB, noise and rounding move a colour by less.
_TILES_SAMPLED, _BAR_ROWS = 50_000, 3  # A window's bar may pass for this many rows.
_FULL_LINE = 0.55  # A side of the outer wall has this share of the fullest line's wall.
_NEXT_TO_NONE = 0.05  # A frame hides all the floor along a side but this share.
_DARK_PAGE = 0.1  # A page this near the walls' shade hides where they end.
_CUT_SHORT, _OFF_EDGE = 0.25, 0.15  # A cell may lack the one share, or miss an edge by the other.


@dataclass(frozen=True)
class Hypothesis:
    inks: Inks
    grid: Grid
    tiles: Window
    has_outer_wall: bool

    @cached_property
    def wall(self) -> Bools:
        return self.grid.wall[self.tiles]

    @cached_property
    def pixels(self) -> Window:
        return self.grid.pixels_of(self.tiles)

    @cached_property
    def joined_share(self) -> float:
        return joined_share(~self.wall)

    @cached_property
    def usual_widths(self) -> tuple[int, int]:
        return usual_widths(self.wall)

    @cached_property
    def gaps(self) -> int:
        return count_gaps(self.wall)

    @cached_property
    def is_sharp(self) -> bool:
        return self.inks.is_sharp(self.pixels)

    def middles(self, tiles: Window | None = None) -> I64:
        """Give the code of the colour in the middle of each of these tiles, or of the maze's."""
        rows, cols = tiles or self.tiles
        return self.inks.picture.codes_at(
            self.grid.down.centres[rows], self.grid.across.centres[cols]
        )

    def is_familiar(self, codes: I64) -> Bools:
        """Whether each of these colours is seen in the maze, away from its top and bottom."""
        (rows, cols), picture = self.tiles, self.inks.picture
        bar = min(max(1, len(self.wall) // 4), _BAR_ROWS)
        inner = slice(rows.start + bar, rows.stop - bar, 1 + self.wall.size // _TILES_SAMPLED)
        seen = picture.colours[np.unique(self.middles((inner, cols)))]
        tolerance = _SAME_IF_LOSSY if picture.is_lossy else _SAME_COLOUR
        asked = np.unique(codes)
        distances = [np.linalg.norm(seen - each, axis=1).min() for each in picture.colours[asked]]
        return np.isin(codes, asked[np.less(distances, tolerance)])

    def corners(self, tiles: Window) -> list[I64]:
        """Give the codes in two opposite corners of each of these tiles."""
        down, across = self.grid.down.insides[:, tiles[0]], self.grid.across.insides[:, tiles[1]]
        return [self.inks.picture.codes_at(down[at], across[at]) for at in (0, -1)]

    def rows_beyond(self) -> Iterator[Window]:
        """List the row of tiles just outside each side, where the picture has one."""
        (rows, cols), (down, across) = self.tiles, self.grid.tiles_in(self.inks.picture.whole)
        for row, col in [(rows.start - 1, cols.start - 1), (rows.stop, cols.stop)]:
            if down.start <= row < down.stop:
                yield np.s_[row : row + 1, cols]
            if across.start <= col < across.stop:
                yield np.s_[rows, col : col + 1]

    @cached_property
    def surroundings(self) -> list[I64]:
        """The lines of pixels across each side that is not the picture's own, outermost last."""
        (rows, cols), codes, sides = self.pixels, self.inks.picture.codes, []
        views = [(codes[:, cols], rows, self.grid.down), (codes.T[:, rows], cols, self.grid.across)]
        for view, span, strips in views:
            reach = int(strips.slack + 1.5) if strips.slack else 0
            for edge, way in [(span.start - 1, -1), (span.stop, 1)]:
                if 0 <= edge + way * reach < len(view):
                    lines = edge + way * np.arange(-reach, reach + 1)
                    sides.append(view[lines.clip(0, len(view) - 1)])
        return sides

    @cached_property
    def frames(self) -> list[bool]:
        """Whether a frame or a bar runs along each of those sides."""
        floors = (self.inks.is_floor[side].mean(axis=1) for side in self.surroundings)
        return [floor.min() < _NEXT_TO_NONE for floor in floors]

    @property
    def has_unseen_edge(self) -> bool:
        """Whether, on some side, a further row of floor could lie unseen on the page."""
        return not self.has_outer_wall and not all(self.frames)

    @cached_property
    def ends_on_the_lattice(self) -> bool:
        """Whether the walls stop where the tiles do, rather than running on into a dark page."""
        pages = (np.abs(self.inks.shades[side[-1]] - 1) < _DARK_PAGE for side in self.surroundings)
        axes = zip(
            (self.grid.down, self.grid.across), self.tiles, self.inks.wall.shape, strict=True
        )
        is_cut_off = any(
            max(-strips.begins[span.start], strips.ends[span.stop - 1] - length) >= 1 + strips.slack
            for strips, span, length in axes
        )
        is_unclear = ring_of(self.grid.unclear[self.tiles]).any()
        return not (is_cut_off or is_unclear or any(page.mean() > MOSTLY for page in pages))


def hypotheses(inks: Inks, grid: Grid, region: Window) -> Iterator[Hypothesis]:
    """List the mazes that the region suggests: one that fills it, and those in an outer wall."""
    if filled := _filled_region(grid, region, inks.wall.shape):
        yield (bare := Hypothesis(inks, grid, filled, False))
        # A corridor along a whole side has no edges, so the region may have left it out.
        for row in bare.rows_beyond() if bare.has_unseen_edge and not grid.is_rooms else []:
            if inks.is_floor[bare.middles(row)].all():
                filled = _joined(filled[0], row[0]), _joined(filled[1], row[1])
        if filled != bare.tiles and not (wider := replace(bare, tiles=filled)).has_unseen_edge:
            yield wider
    # An outer wall that merges with the page lies just outside the region.
    core, outlines = grid.tiles_in(region), []
    for reach in (0, 1, 2) if grid.wall[core].shape != grid.wall.shape else (0,):
        tiles = _outermost_lines(grid, grown(core, reach), core)
        if tiles is None or tiles in outlines:
            continue
        outlines.append(tiles)
        maze = Hypothesis(inks, grid, tiles, True)
        if grid.is_rooms or not maze.ends_on_the_lattice:
            maze = replace(maze, tiles=_one_tile_thick(grid, tiles))
        wall = maze.wall
        sides = (side.mean() for side in sides_of(wall))
        if ring_of(wall).mean() >= CLOSED and min(sides) >= MOSTLY:
            yield maze


def grown(tiles: Window, by: int) -> Window:
    rows, cols = (slice(max(0, span.start - by), span.stop + by) for span in tiles)
    return rows, cols


def _joined(one: slice, other: slice) -> slice:
    return slice(min(one.start, other.start), max(one.stop, other.stop))


def _filled_region(grid: Grid, region: Window, size: tuple[int, ...]) -> Window | None:
    """Find the tiles of a maze with no outer wall, if the region is a whole number of cells."""
    spans = []
    for strips, pixels, length in zip((grid.down, grid.across), region, size, strict=True):
        span = strips.within(pixels)
        if grid.is_rooms:  # Thin walls run from a line to a line.
            span = slice(span.start // 2 * 2, span.stop // 2 * 2 + 1)
        if span.stop <= span.start:
            return None
        begins, ends = strips.begins[span], strips.ends[span]
        line = strips.width if grid.is_rooms else np.max(begins[1:] - ends[:-1], initial=0)
        last = ends[-1] - np.clip(ends[-1] - length, 0, _CUT_SHORT * np.max(ends - begins))
        miss = max(abs(begins[0] - pixels.start), abs(last - pixels.stop))
        if miss > max(1.5 * strips.slack, _OFF_EDGE * strips.width) + line:
            return None
        spans.append(span)
    return spans[0], spans[1]


def _outermost_lines(grid: Grid, area: Window, core: Window) -> Window | None:
    """Find the first and last rows and columns of the area that are mostly wall."""
    spans = []
    wall = grid.wall & ~grid.unclear if grid.axes else grid.wall
    for tiles, span, across in [(wall, area[0], core[1]), (wall.T, area[1], core[0])]:
        totals = np.count_nonzero(tiles[span, across], axis=1)
        full = np.flatnonzero(totals > _FULL_LINE * totals.max(initial=0)) + span.start
        full = full[full % 2 == 0] if grid.is_rooms else full
        if len(full) <= 1:
            return None
        spans.append(slice(full[0], full[-1] + 1))
    return spans[0], spans[1]


def _one_tile_thick(grid: Grid, tiles: Window) -> Window:
    """Drop what lies beyond the innermost whole wall on each side, which is page or title bar."""
    spans = []
    floor = ~grid.wall[tiles] & ~grid.unclear[tiles]
    for axis, span in zip((1, 0), tiles, strict=True):
        # A side of the outer wall has one gap at most. A row of the maze has more floor.
        counts = np.count_nonzero(floor, axis=axis)
        inner = (
            2 * np.flatnonzero(counts[1::2]) + 1 if grid.is_rooms else np.flatnonzero(counts > 1)
        )
        if not len(inner):
            return tiles
        first, last = max(0, inner[0] - 1), min(len(counts), inner[-1] + 2)
        spans.append(slice(span.start + first, span.start + last))
    return spans[0], spans[1]
