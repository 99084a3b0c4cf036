"""Which cells of a grid are joined to which."""

import numpy as np

from mazetrace.system.arrays import Bools

_MOST_CELLS = 300_000


def joined_share(floor: Bools) -> float:
    """Return the share of the floor that is in its largest piece. A huge grid is not measured."""
    if not floor.any():
        return 0.0
    if floor.size > _MOST_CELLS:
        return 1.0
    from scipy import ndimage  # SciPy is slow to load, and our own PNGs do not need it.

    pieces, _ = ndimage.label(floor)
    return float(np.bincount(pieces[floor]).max() / np.count_nonzero(floor))
