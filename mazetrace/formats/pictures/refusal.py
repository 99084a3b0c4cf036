"""Saying what a picture is, when it is no maze on a grid."""

import numpy as np
from PIL import Image, ImageFilter

from mazetrace.errors import BadInput
from mazetrace.formats.pictures.colours import Inks, colour_counts
from mazetrace.formats.pictures.outline import convex_hull, is_walled_in
from mazetrace.system.arrays import EVERYWHERE

PHOTOGRAPH = (
    "this picture looks like a photograph: it has no plain walls and floor. "
    "Use the maze's own file or a screenshot, or draw it again"
)
_BY_PIXEL = "--format pixels, with --entrance and --exit, takes each pixel as a cell"
_THUMBNAIL = 600


def refusal(inks: Inks) -> BadInput:
    if is_photograph(inks):
        return BadInput(PHOTOGRAPH)
    return BadInput(f"{shape_of(inks) or _no_grid(inks)}; {_BY_PIXEL}")


def is_photograph(inks: Inks) -> bool:
    """Whether the light is uneven, as in a photograph. A drawing is a few flat colours."""
    colours, counts = inks.picture.colours, colour_counts(inks.picture)
    total = counts.sum()
    for _ in range(3):
        counts[np.linalg.norm(colours - colours[counts.argmax()], axis=1) < 16] = 0
    return bool(counts.sum() > 0.4 * total)


def shape_of(inks: Inks) -> str:
    """Describe a maze that is round, curved or tilted, or return "" for any other picture."""
    image = Image.fromarray(inks.wall).convert("L")
    image.thumbnail((_THUMBNAIL, _THUMBNAIL), Image.Resampling.BOX)
    wall = np.asarray(image) > 40
    if min(wall.shape) < 30 or not wall.any():
        return ""
    hull = convex_hull(wall)
    if not is_walled_in(wall, hull):
        return ""
    down, across = np.gradient(np.asarray(image.filter(ImageFilter.GaussianBlur(1.5)), float))
    # Taken four times, the angles of all four sides of a square are the same angle.
    slopes = across + 1j * down
    turn = np.sum(np.abs(slopes) ** 2 * np.exp(4j * np.angle(slopes)))
    squareness = abs(turn) / max(1.0, np.sum(np.abs(slopes) ** 2))
    if squareness < 0.25:
        fills = hull.sum() / (hull.any(axis=0).sum() * hull.any(axis=1).sum())
        if abs(fills - np.pi / 4) < 0.015:
            return "this picture shows a round maze, whose rooms are not in rows and columns"
        return "the walls in this picture are curved or slanting, not in rows and columns"
    tilt = abs(np.degrees(np.angle(turn))) / 4
    if squareness > 0.6 and tilt > 0.6:
        return f"the maze in this picture is tilted by about {tilt:.0f}°; straighten it"
    return ""


def _no_grid(inks: Inks) -> str:
    if inks.blurred_share(EVERYWHERE) > 0.15:
        return "the picture is too small or blurred to tell wall from floor; use a larger copy"
    return (
        "the picture's walls do not lie on one regular grid; crop it to the maze if it shows more"
    )
