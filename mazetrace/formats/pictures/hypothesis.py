"""One way to read a picture: which colour is wall, on which grid, and which tiles are the maze."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazetrace.formats.border import count_gaps
from mazetrace.formats.pictures.colours import Inks
from mazetrace.formats.pictures.grid import Grid
from mazetrace.formats.pictures.pieces import joined_share
from mazetrace.system.arrays import F64, I64, Bools, Window

_SAME_SHADE = 0.03  # A window's bar can differ from the wall or the floor by little more.
_LOSSY_SHADE = 0.1  # Compression moves a flat colour by less than this.
_NEXT_TO_NONE = 0.05  # A frame hides all the floor along a side but this share.


@dataclass(frozen=True)
class Hypothesis:
    inks: Inks
    grid: Grid
    tiles: Window
    has_outer_wall: bool

    @property
    def wall(self) -> Bools:
        return self.grid.wall[self.tiles]

    @property
    def pixels(self) -> Window:
        return self.grid.pixels_of(self.tiles)

    @property
    def is_rooms(self) -> bool:
        return self.grid.style == "walls"

    @property
    def tiles_in_picture(self) -> Window:
        height, width = self.inks.wall.shape
        return self.grid.tiles_in(np.s_[0:height, 0:width])

    @cached_property
    def joined_share(self) -> float:
        return joined_share(~self.wall)

    @cached_property
    def gaps(self) -> int:
        return count_gaps(self.wall)

    @cached_property
    def is_sharp(self) -> bool:
        return self.inks.is_sharp(self.pixels)

    def middles(self, tiles: Window | None = None) -> I64:
        """The code of the colour in the middle of each of these tiles, or of the maze's own."""
        rows, cols = tiles or self.tiles
        down, across = self.grid.down.centres[rows], self.grid.across.centres[cols]
        return self.inks.picture.codes_at(down.astype(int), across.astype(int))

    def rows_beyond(self) -> list[Window]:
        """The row of tiles just outside each side, where the picture has one."""
        (rows, cols), (down, across) = self.tiles, self.tiles_in_picture
        level = [np.s_[i : i + 1, cols] for i in (rows.start - 1, rows.stop) if _has(down, i)]
        upright = [np.s_[rows, i : i + 1] for i in (cols.start - 1, cols.stop) if _has(across, i)]
        return level + upright

    @cached_property
    def surroundings(self) -> list[tuple[F64, bool]]:
        """The shades just outside each side that has room, and whether a frame or bar is there."""
        (rows, cols), codes, sides = self.pixels, self.inks.picture.codes, []
        views = [(codes[:, cols], rows, self.grid.down), (codes.T[:, rows], cols, self.grid.across)]
        for view, span, strips in views:
            reach = int(strips.slack + 1.5) if strips.slack else 0
            for edge, way in [(span.start - 1, -1), (span.stop, 1)]:
                if 0 <= edge + way * reach < len(view):
                    near = view[(edge + way * np.arange(-reach, reach + 1)).clip(0, len(view) - 1)]
                    has_frame = self.is_floor_colour(near).mean(axis=1).min() < _NEXT_TO_NONE
                    sides.append((self.inks.shades[near[-1]], bool(has_frame)))
        return sides

    @property
    def has_unseen_edge(self) -> bool:
        """Whether, on some side, a further row of floor could lie unseen on the page."""
        return not self.has_outer_wall and not all(framed for _, framed in self.surroundings)

    def is_floor_colour(self, codes: I64) -> Bools:
        is_floor: Bools = np.abs(self.inks.shades[codes]) < _SAME_SHADE
        return is_floor & ~self.inks.is_mark[codes]

    def is_wall_colour(self, codes: I64) -> Bools:
        tolerance = _LOSSY_SHADE if self.inks.picture.is_lossy else _SAME_SHADE
        is_wall: Bools = np.abs(self.inks.shades[codes] - 1) < tolerance
        return is_wall


def _has(span: slice, index: int) -> bool:
    return index in range(span.start, span.stop)
