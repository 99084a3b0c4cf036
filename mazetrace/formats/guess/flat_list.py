"""Folding one flat list of cells into rows."""

import math

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.guess.border import ring_of

_CONTEST_SIDES = (16, 32)


def width_of(entries: list[str], stated: list[int], a_line: int | None) -> tuple[int, bool]:
    """The length of a row, and whether that is a guess.

    `stated` has the widths that the file's own numbers allow, the likeliest first. `a_line` is the
    number of entries in each line, if they all have the same.
    """
    count = len(entries)
    stated = list(dict.fromkeys(width for width in stated if width > 0 and count % width == 0))
    if len(stated) == 1:
        return stated[0], False
    divisors = [n for n in range(3, math.isqrt(count) + 1) if count % n == 0]
    widths = stated or sorted({*divisors, *(count // n for n in divisors)})
    cells = np.unique(entries, return_inverse=True)[1]
    walled = [width for width in widths if _has_outer_wall(cells.reshape(-1, width))]
    if a_line is not None and a_line in (walled or stated or [a_line]):
        return a_line, False
    if len(walled) == 1:
        return walled[0], not stated
    if stated:
        return stated[0], True
    if (side := math.isqrt(count)) ** 2 == count and (side in walled or side in _CONTEST_SIDES):
        return side, True
    raise BadInput(
        f"nothing says how a list of {count:,} cells folds into rows; give each row a line"
    )


def _has_outer_wall(cells: np.ndarray) -> bool:
    ring = ring_of(cells)
    return bool(len(ring) - np.bincount(ring).max() <= 2)
