"""Folding one flat list of cells into rows."""

import math

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.border import ring_of
from mazetrace.formats.rooms import CONTEST_SIDES
from mazetrace.formats.source import Source


def width_of(entries: list[str], stated: list[int], per_line: int | None, source: Source) -> int:
    """Work out the length of a row, and tell the source if that is a guess.

    `stated` has the widths that the file's own numbers allow, the likeliest first. `per_line` is
    the number of entries in each line, if they all have the same.
    """
    count = len(entries)
    stated = list(dict.fromkeys(width for width in stated if width > 0 and count % width == 0))
    if len(stated) == 1:
        return stated[0]
    divisors = [n for n in range(3, math.isqrt(count) + 1) if count % n == 0]
    widths = stated or sorted({*divisors, *(count // n for n in divisors)})
    cells = np.unique(entries, return_inverse=True)[1]
    walled = [width for width in widths if _has_outer_wall(cells.reshape(-1, width))]
    if per_line is not None and per_line in (walled or stated or [per_line]):
        return per_line
    if len(walled) == 1 and stated:
        return walled[0]
    side = math.isqrt(count)
    square = [side] if side**2 == count and side in (*walled, *CONTEST_SIDES) else []
    guesses = walled if len(walled) == 1 else stated or square
    if not guesses:
        cause = f"nothing says how a list of {count:,} cells folds into rows"
        raise BadInput(f"{cause}; give each row a line")
    source.assume(f"the list folds into rows of {guesses[0]}")
    return guesses[0]


def _has_outer_wall(cells: np.ndarray) -> bool:
    ring = ring_of(cells)
    return bool(len(ring) - np.bincount(ring).max() <= len("SE"))
