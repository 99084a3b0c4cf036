"""The outline of a drawing whose outer wall need not be a rectangle."""

import numpy as np
from PIL import Image, ImageDraw

from mazetrace.system.arrays import Bools

_LEAST_CROSSINGS = 2.5  # A row of a maze crosses more than the two sides of its outer wall.
_DIRECTIONS = np.exp(2j * np.pi * np.arange(720) / 720)
_HIDDEN = 0.65  # From outside, this share of a maze cannot be seen along a straight line.


def inside_outer_wall(wall: Bools) -> Bools | None:
    """Find the pixels inside a band stretched round the walls, or None if they are open ground."""
    rows = np.flatnonzero(wall.any(axis=1))
    if np.count_nonzero(wall[:, 1:] & ~wall[:, :-1]) <= _LEAST_CROSSINGS * len(rows):
        return None
    lefts, rights = wall.argmax(axis=1), wall.shape[1] - 1 - wall[:, ::-1].argmax(axis=1)
    points = np.r_[lefts[rows], rights[rows]] + 1j * np.r_[rows, rows]
    # The band's corners are the points that lie furthest out, in each direction in turn.
    corners = [points[(points / way).real.argmax()] for way in _DIRECTIONS]
    hull = Image.new("1", wall.shape[::-1])
    ImageDraw.Draw(hull).polygon([(corner.real, corner.imag) for corner in corners], fill=1)
    inside: Bools = np.asarray(hull) | wall
    hidden = inside.copy()
    for axis in (0, 1):
        hidden &= np.logical_or.accumulate(wall, axis)
        hidden &= np.flip(np.logical_or.accumulate(np.flip(wall, axis), axis), axis)
    return inside if hidden.sum() >= _HIDDEN * inside.sum() else None
