"""One way to read a picture, and the evidence that speaks for it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazetrace.formats.border import ring_of
from mazetrace.formats.pictures import extent
from mazetrace.formats.pictures.colours import Inks
from mazetrace.formats.pictures.grid import Grid
from mazetrace.formats.pictures.pieces import joined_share
from mazetrace.system.arrays import I64, Bools, Window

ONE_PIECE = 0.9  # Floor is in one piece if this share of it is joined.


@dataclass(frozen=True)
class Candidate:
    """One way to read the picture: its colours, a grid, and the tiles that are the maze."""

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

    def middles(self) -> I64:
        """The code of the colour in the middle of each tile."""
        rows = self.grid.down.centres[self.tiles[0]].astype(int)
        cols = self.grid.across.centres[self.tiles[1]].astype(int)
        return self.inks.picture.codes_at(rows, cols)

    @cached_property
    def joined_share(self) -> float:
        return joined_share(~self.wall)

    @cached_property
    def has_unseen_edge(self) -> bool:
        if self.has_outer_wall:
            return False
        return extent.fades_into_the_page(self.grid, self.inks, self.tiles)

    @cached_property
    def gaps(self) -> int:
        return extent.count_runs(~ring_of(self.wall))

    @cached_property
    def walls_outside(self) -> int:
        """How many whole tiles in the walls' own colour lie just outside the maze."""
        around = extent.grown(self.tiles, 2, self.grid.wall.shape)
        if around == self.tiles:
            return 0
        counts = [
            np.count_nonzero(self.grid.wall[w] & ~self.grid.unclear[w] & self._is_wall_colour(w))
            for w in (around, self.tiles)
        ]
        return int(counts[0] - counts[1])

    @cached_property
    def score(self) -> float:
        """The reading's score: up to 3 for its outer wall, and up to 1 for floor in one piece."""
        score = self.joined_share
        if self.inks.has_light_walls:  # Dark walls are the custom.
            is_doubtful = self.grid.style == "blocks" and self.joined_share < ONE_PIECE
            score -= 1.3 if is_doubtful else 0.1
        if self._takes_in_a_bar():
            score -= 0.45
        if not self.has_outer_wall:
            return score + (0.5 if self.has_unseen_edge else 1.4)
        score += 3 - 0.5 * min(4, max(0, self.gaps - 2))
        if not self.gaps and self._is_hollow():
            # It may be a page or a frame, with a margin or the true outer wall inside it.
            score -= 0.5 if self._has_plain_outer_wall() else 1.6
        return score

    @cached_property
    def is_convincing(self) -> bool:
        """Whether the outer wall is so clear that no smaller region need be tried."""
        if not self.has_outer_wall or self.gaps > 2 or self._takes_in_a_bar():
            return False
        if self.inks.has_light_walls and self.joined_share < ONE_PIECE:
            return False
        return self.gaps > 0 or not self._is_hollow() or self._has_plain_outer_wall()

    @property
    def is_beyond_doubt(self) -> bool:
        """Whether the reading is so good that the colours need not be tried the other way round."""
        fills_picture = self.wall.shape == self.grid.wall.shape
        return self.score > 3.8 and (fills_picture or self.wall.size > 10_000)

    def _is_wall_colour(self, tiles: Window) -> Bools:
        rows, cols = self.grid.down.centres[tiles[0]], self.grid.across.centres[tiles[1]]
        if self.grid.style == "walls":  # The middle of a thin line may be blurred.
            return np.ones((len(rows), len(cols)), bool)
        return np.abs(self.inks.shades_at(rows.astype(int), cols.astype(int)) - 1) < 0.08

    def _takes_in_a_bar(self) -> bool:
        """Whether an outermost row looks more like a title bar than like a row of the maze."""
        if self.grid.unclear[self.tiles].any():
            return True
        if self.grid.style == "walls":
            return bool(ring_of(self.wall[1::2, 1::2]).any())
        rows, cols = self.tiles
        for row in (rows.start, rows.stop - 1):
            side = slice(row, row + 1), cols
            is_wall = self.grid.wall[side]
            if self._is_wall_colour(side).sum() < is_wall.sum() / 3:
                return True
            centres = self.grid.down.centres[side[0]], self.grid.across.centres[cols]
            shades = self.inks.shades_at(*(places.astype(int) for places in centres))
            if not is_wall.any() and np.median(np.abs(shades)) > 0.03:
                return True
        return False

    def _is_hollow(self) -> bool:
        """Whether a corridor runs all the way round, just inside the outer wall."""
        rows, cols = (np.flatnonzero(~self.wall.all(axis=axis)) for axis in (1, 0))
        inside = self.wall[
            max(1, rows[0]) : min(len(self.wall) - 1, rows[-1] + 1),
            max(1, cols[0]) : min(self.wall.shape[1] - 1, cols[-1] + 1),
        ]
        return min(inside.shape) >= 3 and extent.count_runs(ring_of(inside)) <= 2

    def _has_plain_outer_wall(self) -> bool:
        """Whether the outer wall is dark, and as thick as any other."""
        is_dark = not self.inks.has_light_walls
        return is_dark and extent.ends_on_the_lattice(self.grid, self.inks, self.tiles)
