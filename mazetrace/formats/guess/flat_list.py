"""Folding one flat list of cells into rows."""

import math
import re

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.border import ring_of
from mazetrace.formats.rooms import CONTEST_SIDES
from mazetrace.formats.source import Source

_SEARCHED = 4_000  # A size is declared within this many characters before its list.


def width_of(entries: list[str], stated: list[int], per_line: int | None, source: Source) -> int:
    """Work out the length of a row, and tell the source if that is a guess.

    `stated` has the widths that the file's own numbers allow, the likeliest first. `per_line` is
    the number of entries in each line, if they all have the same.
    """
    count = len(entries)
    stated = list(dict.fromkeys(width for width in stated if width > 0 and count % width == 0))
    if len(stated) == 1:
        return stated[0]
    cells, side = np.unique(entries, return_inverse=True)[1], math.isqrt(count)
    widths = stated or {w for n in range(3, side + 1) if count % n == 0 for w in (n, count // n)}
    rings = {width: ring_of(cells.reshape(-1, width)) for width in widths}
    walled = [w for w, ring in rings.items() if len(ring) - np.bincount(ring).max() <= len("SE")]
    if per_line is not None and per_line in (walled or stated or [per_line]):
        return per_line
    square = [side] if side**2 == count and side in (*walled, *CONTEST_SIDES) else []
    if not (guesses := walled if len(walled) == 1 else stated or square):
        cause = f"nothing says how a list of {count:,} cells folds into rows"
        raise BadInput(f"{cause}; give each row a line")
    source.assume(f"the list folds into rows of {guesses[0]}")
    return guesses[0]


def widths_stated_in(code: str) -> list[int]:
    """List the widths that maze[5][9], a named constant or maze[ROWS * COLS] may state."""
    code = code[-_SEARCHED:]
    constants = dict(re.findall(r"(\w{1,40})(?: {0,9}= ?| {1,9})([0-9]{1,9})\b", code))
    named = [name for name in constants if re.search(r"(?i)width|col|(^|_)w$", name)]
    nested = re.findall(r"\] ?\[(\w{1,9})\][^\[\]]{0,40}$", code)
    product = re.search(r"\[(\w{1,9}) ?\* ?(\w{1,9})\][^\[\]]{0,40}$", code)
    words = nested or named[:1] or ([product[2], product[1]] if product else [])
    return [int(value) for word in words if (value := constants.get(word, word)).isdecimal()]
