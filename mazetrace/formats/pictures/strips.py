"""The rows, or the columns, into which a lattice cuts a picture."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazetrace.formats.pictures.lattice import Axis
from mazetrace.system.arrays import F64, I64, Bools

LINES, ROOMS = slice(0, None, 2), slice(1, None, 2)  # With thin walls, the strips alternate.
_INSIDE = 0.9  # The rest of a strip's width may be a seam, or its neighbour's blur.


@dataclass(frozen=True)
class Strips:
    begins: F64  # These are places in the picture, counted in pixels.
    ends: F64
    slack: float

    @cached_property
    def centres(self) -> F64:
        return (self.begins + self.ends) / 2

    @cached_property
    def width(self) -> float:
        return float((self.ends[:2] - self.begins[:2]).min())

    @cached_property
    def step(self) -> float:
        """The mean distance from one strip to the next, or 0 if there is no next."""
        return float(np.diff(self.begins[:3]).mean()) if len(self.begins) > 1 else 0

    def part(self, which: slice | Bools | I64) -> "Strips":
        return Strips(self.begins[which], self.ends[which], self.slack)

    def within(self, pixels: slice, reach: float = 0) -> slice:
        """Find the strips whose centres are among these pixels, or within reach of them."""
        first, last = self.centres.searchsorted([pixels.start - reach, pixels.stop + reach])
        return slice(int(first), int(last))

    def pixels_of(self, span: slice) -> slice:
        first, last = self.begins.item(span.start), self.ends.item(span.stop - 1)
        return slice(max(0, round(first)), round(last))

    def middle_pixels(self, count: int) -> I64:
        """Find this many pixels in the middle of each strip. Each strip has a column of them."""
        firsts = np.floor(self.centres - count / 2 + 0.5).astype(np.int64)
        return firsts + np.arange(count)[:, None]

    @cached_property
    def insides(self) -> I64:
        """The pixels of each strip that are clear of its edges."""
        return self.middle_pixels(max(1, int(_INSIDE * self.width - 2 * self.slack)))


def strips_along(axis: Axis, length: int) -> Strips:
    """Cut a picture of this length into walls and corridors in turn, from end to end and beyond."""
    starts = axis.start % axis.pitch + axis.pitch * np.arange(-2, int(length / axis.pitch) + 3)
    cuts = np.column_stack([starts, starts + axis.wall]).ravel()
    return Strips(cuts[:-1], cuts[1:], axis.slack)


def count_in(mask: Bools, down: I64, across: I64) -> I64:
    """Count the pixels that are set where each column of `down` crosses each of `across`."""
    in_rows = np.zeros((down.shape[1], mask.shape[1]), np.min_scalar_type(len(down)))
    for rows in down.clip(0, len(mask) - 1):  # `take` would copy the whole of a transposed mask.
        in_rows += mask[rows]
    counts = np.zeros((down.shape[1], across.shape[1]), np.min_scalar_type(len(down) * len(across)))
    for cols in across:
        counts += in_rows.take(cols, 1, mode="clip")
    return counts
