"""The outline of a drawing whose outer wall need not be a rectangle."""

import numpy as np
from PIL import Image, ImageDraw

from mazetrace.system.arrays import Bools

_LEAST_CROSSINGS = 2.5  # A row of a maze crosses more than the two sides of its outer wall.
_HIDDEN = 0.65  # From outside, this share of a maze cannot be seen along a straight line.


def inside_outer_wall(wall: Bools) -> Bools | None:
    """Find the pixels inside a band stretched round the walls, or None if they are open ground."""
    hidden = np.ones_like(wall)
    for axis in (0, 1):
        hidden &= np.logical_or.accumulate(wall, axis)
        hidden &= np.flip(np.logical_or.accumulate(np.flip(wall, axis), axis), axis)
    rows = np.flatnonzero(wall.any(axis=1))
    if np.count_nonzero(wall[:, 1:] & ~wall[:, :-1]) <= _LEAST_CROSSINGS * len(rows):
        return None
    from scipy.spatial import ConvexHull  # SciPy is slow to load, and few pictures need this.

    lefts, rights = wall.argmax(axis=1), wall.shape[1] - 1 - wall[:, ::-1].argmax(axis=1)
    points = np.column_stack([np.r_[lefts[rows], rights[rows]], np.r_[rows, rows]])
    if np.linalg.matrix_rank(points - points[0]) <= 1:  # Walls in one line enclose nothing.
        return None
    hull = Image.new("1", wall.shape[::-1])
    ImageDraw.Draw(hull).polygon(points[ConvexHull(points).vertices].ravel().tolist(), fill=1)
    inside: Bools = np.asarray(hull) | wall
    return inside if hidden.sum() >= _HIDDEN * inside.sum() else None
