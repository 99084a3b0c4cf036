"""Sampling the cells of a picture, which are its blocks or the rooms between its thin walls."""

from typing import NamedTuple

import numpy as np

from mazetrace.formats.pictures.colours import Inks
from mazetrace.formats.pictures.strips import Strips, count_in
from mazetrace.system.arrays import Bools

_LEAST_WITH_A_RIM = 5  # A cell of fewer pixels on a side has no rim and middle.
_MIXED = 0.3  # Blur leaves less than this share of a small cell in the other colour.
_SHOWING, _COVERED = 0.45, 0.9  # A wall under a mark shows in part, and leaves next to no floor.


class Tiles(NamedTuple):
    wall: Bools
    unclear: Bools  # These tiles are partly wall and partly floor.
    lettered: Bools  # These tiles are floor with a letter or a dot in the walls' colour.


def sample_cells(inks: Inks, rows: Strips, cols: Strips, most_stray: float = 0) -> Tiles:
    """A cell's rim decides, since letters are central. `most_stray` of it may disagree."""
    down, across = rows.insides, cols.insides
    area, (short, long) = len(down) * len(across), sorted([len(down), len(across)])
    inked, marked = count_in(inks.wall, down, across), count_in(inks.marked, down, across)
    if short < _LEAST_WITH_A_RIM:
        wall, unclear = inked > area / 2, np.minimum(inked, area - inked) > max(_MIXED * area, 1)
        if short > 1 and marked.any():  # A mark can spill over the middle of the wall beside it.
            down, across = (each.middle_pixels(int(each.width)) for each in (rows, cols))
            area, is_marked = len(down) * len(across), marked > 0
            inked, marked = count_in(inks.wall, down, across), count_in(inks.marked, down, across)
            wall |= is_marked & (inked >= _SHOWING * area) & (inked + marked >= _COVERED * area)
        return Tiles(wall, unclear, np.zeros_like(unclear))
    rim = area - (short - 2) * (long - 2)
    inked_rim = inked - count_in(inks.wall, down[1:-1], across[1:-1])
    wall = (inked_rim > rim / 2) & (marked < area / 2)
    has_stray_ink = np.where(wall, area - inked, inked) >= long / 2
    # The blurred edge of a mark can pass for wall, and a wall can have a mark drawn over it.
    has_stray_ink &= marked < np.minimum(inked, area - inked) / 2
    stray_rim = np.minimum(inked_rim, rim - inked_rim)
    unclear = has_stray_ink & (stray_rim > most_stray * rim)
    return Tiles(wall, unclear, has_stray_ink & ~wall & (stray_rim == 0))
