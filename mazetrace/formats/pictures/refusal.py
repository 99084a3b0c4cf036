"""Saying what a picture is, when it is no maze on a grid."""

import numpy as np
from PIL import Image, ImageFilter

from mazetrace.errors import BadInput
from mazetrace.formats.contest import A_FORM_THAT_WE_READ
from mazetrace.formats.pictures.colours import Inks
from mazetrace.formats.pictures.lattice import lies_on_a_lattice
from mazetrace.formats.pictures.outline import inside_outer_wall
from mazetrace.formats.pictures.pieces import joined_share
from mazetrace.system.arrays import EVERYWHERE

_PHOTOGRAPH = "the picture's colours are not plain, but vary as in a photograph or a gradient"
_BY_PIXEL = "--format pixels, with --entrance and --exit, takes each pixel as a cell"
_THUMBNAIL, _LEAST_SIDE = 540, 30  # In pixels. A smaller drawing shows no shape.
_FAINTEST_WALL = 40  # Shrinking leaves a thin wall with this much of its 255.
_FLAT, _UNEVEN = 16, 0.4  # A photograph has this share of its pixels far from three flat colours.
_BLURRED = 0.15  # Smoothed edges alone put a smaller share of pixels between wall and floor.
_CURVED, _SQUARE = 0.25, 0.6  # Squareness is 0 for a circle and 1 for a square.
_ROUND = 0.015  # A disc fills π/4 of its box, to within this.
_LEAST_TILT = 0.6  # A tilt of fewer degrees would be reported as none.
_WALKABLE = 0.5  # Pixels make a credible maze if this share of their floor is joined.


def refusal(inks: Inks) -> BadInput:
    shape, is_walkable = (_PHOTOGRAPH, False) if is_photograph(inks) else shape_of(inks)
    if is_walkable:
        return BadInput(f"{shape}; {_BY_PIXEL}")
    return BadInput(shape or _no_grid(inks)).with_advice(A_FORM_THAT_WE_READ)


def is_photograph(inks: Inks) -> bool:
    """Whether the light is uneven, as in a photograph. A drawing is a few flat colours."""
    return _uneven_share(inks) > _UNEVEN


def _uneven_share(inks: Inks) -> float:
    colours, counts = inks.picture.colours, inks.picture.counts(EVERYWHERE)
    total = counts.sum()
    for _ in range(3):
        counts[np.linalg.norm(colours - colours[counts.argmax()], axis=1) < _FLAT] = 0
    return float(counts.sum() / total)


def shape_of(inks: Inks) -> tuple[str, bool]:
    """Describe a round, curved or tilted maze, and say whether its pixels make a credible one."""
    image = Image.fromarray(inks.wall).convert("L")
    image.thumbnail((_THUMBNAIL, _THUMBNAIL), Image.Resampling.BOX)
    wall = np.asarray(image) > _FAINTEST_WALL
    if min(wall.shape) < _LEAST_SIDE or (hull := inside_outer_wall(wall)) is None:
        return "", False
    down, across = np.gradient(np.asarray(image.filter(ImageFilter.GaussianBlur(1.5)), float))
    # Taken four times, the angles of all four sides of a square are the same angle.
    slopes = across + 1j * down
    turn = np.sum(np.abs(slopes) ** 2 * np.exp(4j * np.angle(slopes)))
    squareness = abs(turn) / max(1.0, np.sum(np.abs(slopes) ** 2))
    tilt = abs(np.degrees(np.angle(turn))) / 4
    fills = hull.sum() / (hull.any(axis=0).sum() * hull.any(axis=1).sum())
    if squareness < _CURVED and abs(fills - np.pi / 4) < _ROUND:
        shape = "this picture shows a round maze, whose rooms are not in rows and columns"
    elif squareness < _CURVED:
        shape = "the walls in this picture are curved or slanting, not in rows and columns"
    elif squareness > _SQUARE and tilt > _LEAST_TILT:
        shape = f"the maze in this picture is tilted by about {tilt:.0f}°; straighten it"
    else:
        return "", False
    return shape, joined_share(hull & ~wall) > _WALKABLE


def _no_grid(inks: Inks) -> str:
    if lies_on_a_lattice(inks.wall):
        return "the picture's walls lie on a grid, but some cells or the maze's edges are unclear"
    if min(inks.blurred_share(EVERYWHERE), _uneven_share(inks)) > _BLURRED:
        return "the picture is too small or blurred to tell wall from floor; use a larger copy"
    return "no one grid of equal cells accounts for all that the picture shows"
