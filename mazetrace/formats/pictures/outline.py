"""The outline of a drawing whose outer wall need not be a rectangle."""

import numpy as np

from mazetrace.system.arrays import F64, I64, Bools


def convex_hull(wall: Bools) -> Bools:
    """The pixels inside a band that is stretched round all the walls."""
    rows = np.flatnonzero(wall.any(axis=1))
    lefts = _lower_envelope(rows, wall.argmax(axis=1)[rows])
    rights = wall.shape[1] - 1 - _lower_envelope(rows, wall[:, ::-1].argmax(axis=1)[rows])
    cols = np.arange(wall.shape[1])
    hull = np.zeros_like(wall)
    hull[rows[0] : rows[-1] + 1] = (cols >= lefts[:, None]) & (cols <= rights[:, None])
    return hull


def is_walled_in(wall: Bools, hull: Bools) -> bool:
    """Whether the hull holds a maze with an outer wall, and not obstacles on open ground."""
    crossings = np.count_nonzero(wall[:, 1:] & ~wall[:, :-1]) / np.count_nonzero(hull.any(axis=1))
    hidden = hull.copy()
    for axis in (0, 1):
        hidden &= np.logical_or.accumulate(wall, axis)
        hidden &= np.flip(np.logical_or.accumulate(np.flip(wall, axis), axis), axis)
    # From outside, little of a maze can be seen along a straight line.
    return bool(crossings >= 2.5 and np.count_nonzero(hidden) >= 0.65 * np.count_nonzero(hull))


def _lower_envelope(rows: I64, values: I64) -> F64:
    """Trace the convex curve that lies under the values, from the first row to the last."""
    from scipy.spatial import ConvexHull  # SciPy is slow to load, and few pictures need this.

    # Two points high above the ends close the curve, so that the hull is never a mere line.
    high = 2 * values.max() + 1
    points = np.column_stack([[rows[0] - 1, *rows, rows[-1] + 1], [high, *values, high]])
    corner_rows, corner_values = points[np.sort(ConvexHull(points).vertices)].T
    curve: F64 = np.interp(np.arange(rows[0], rows[-1] + 1), corner_rows, corner_values)
    return curve
