"""Sorting a picture's colours into wall, floor, the shades between them, and marks."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazetrace.formats.pictures.decoding import Picture
from mazetrace.system.arrays import F64, Bools, Window

MOST_FLAT_COLOURS = 6  # A drawing with more has smoothed edges.
_LEADERS = 64  # Only so many of the commonest colours can be the walls'.
_DISTINCT = 48  # Colours that are this far apart in RGB are different inks.
# A blend of wall and floor strays this far from the line between them: in a clean picture, in a
# JPEG, in a JPEG of coloured walls, and in a fringe of the wall's own hue.
_OFF_IF_CLEAN, _OFF_IF_LOSSY, _OFF_IF_SMEARED, _OFF_IN_A_FRINGE = 28.8, 48, 72, 120
_SAME_HUE = 0.93  # This is the cosine of the angle between two hues that look alike.
_SAME_SHADE, _SAME_IF_LOSSY = 0.03, 0.1  # A window's bar can differ from a maze by little more.
_TINT = 0.05  # A smaller shade is only the floor's colour, rounded.
_BLUR = 0.25  # A shade that is further than this from both wall and floor is neither.
_MUCH_COLOUR = 1 / 8  # Less of the picture in colour is a mark or a solution line.
_VIVID_VOTE = 1 / 8  # A solution can cover more than thin walls do, but walls are seldom vivid.


class Colouring(NamedTuple):
    """What the walls are expected to look like."""

    doubt: float = 0  # An unusual colouring is tried only where the usual one is doubtful.
    has_vivid_walls: bool = False  # The walls are vivid, though the picture has black or grey too.
    has_shaded_floor: bool = False  # The walls are black, between rooms of many colours.
    is_of_lines: bool = False  # The walls must be thin.
    least_shade: float = 0.5  # Inner walls may be fainter than the outer one, or blurred to grey.


COLOURINGS = [
    Colouring(),
    Colouring(6, has_shaded_floor=True, is_of_lines=True),
    Colouring(7.5, has_vivid_walls=True),
    Colouring(9, is_of_lines=True, least_shade=0.22),
]


@dataclass
class Inks:
    """What each of a picture's colours is taken for."""

    picture: Picture
    shades: F64  # For each colour, from 0 for floor to 1 for wall. A mark's shade is 0.
    is_mark: Bools  # For each colour, whether it is no blend of wall and floor.
    darkness: F64  # This is like `shades`, but goes by brightness alone, for marks too.
    has_light_walls: bool
    colouring: Colouring

    def __post_init__(self) -> None:
        tolerance = _SAME_IF_LOSSY if self.picture.is_lossy else _SAME_SHADE
        self.is_wall: Bools = np.abs(self.shades - 1) < tolerance
        self.is_floor: Bools = (np.abs(self.shades) < _SAME_SHADE) & ~self.is_mark
        self.is_tinted: Bools = self.shades > _TINT
        self.is_inked: Bools = self.shades >= self.colouring.least_shade

    @cached_property
    def wall(self) -> Bools:
        is_wall: Bools = self.is_inked[self.picture.codes]
        return is_wall

    @cached_property
    def marked(self) -> Bools:
        is_marked: Bools = self.is_mark[self.picture.codes]
        return is_marked

    def is_sharp(self, window: Window) -> bool:
        """Whether the window is drawn in a few flat colours, with no smoothed edges."""
        shades = np.count_nonzero(self.picture.counts(window)[~self.is_mark])
        return not self.picture.is_lossy and int(shades) <= MOST_FLAT_COLOURS

    def blurred_share(self, window: Window) -> float:
        """Measure the share of the pixels that are plainly neither wall nor floor nor a mark."""
        is_blurred = (self.shades > _BLUR) & (np.abs(self.shades - 1) > _BLUR)
        return float(np.average(is_blurred, weights=self.picture.counts(window)))


def sort_colours(
    picture: Picture, window: Window, light_walls: bool, colouring: Colouring = COLOURINGS[0]
) -> Inks | None:
    """Take the window's two main colours for wall and floor, or return None if it has no two.

    A brightness threshold would lose grey walls, and would take a red solution line for a wall.
    """
    colours, counts = picture.colours, picture.counts(window)
    is_vivid = np.ptp(colours, axis=1) >= _DISTINCT
    if colouring.has_shaded_floor:
        black = (colours.max(axis=1) < _DISTINCT).astype(np.float64)
        is_shaded = counts @ black and counts @ is_vivid >= _MUCH_COLOUR * counts.sum()
        if picture.is_lossy or light_walls or not is_shaded:
            return None
        return Inks(picture, black, np.zeros_like(is_vivid), black, False, colouring)
    main = colours[counts.argmax()]
    contrast = np.linalg.norm(colours - main, axis=1)
    # Contrast counts, since blurred walls have more pixels of grey than of their own colour.
    votes = counts * contrast**2 * (contrast > _DISTINCT)
    votes *= is_vivid if colouring.has_vivid_walls else np.where(is_vivid, _VIVID_VOTE, 1)
    if counts[votes > 0].sum() <= (_MUCH_COLOUR * counts.sum() if colouring.has_vivid_walls else 0):
        return None
    # Scaling and compression spread one ink over many colours, which vote together.
    leaders = np.argsort(votes)[-_LEADERS:]
    is_near = np.linalg.norm(colours[leaders, None] - colours[leaders], axis=2) < _DISTINCT / 2
    second = colours[leaders[(is_near @ votes[leaders] + votes[leaders] / 2).argmax()]]
    wall, floor = sorted([main, second], key=brightness, reverse=light_walls)

    axis = wall - floor
    shades = (colours - floor) @ axis / (axis @ axis)
    off_axis = np.linalg.norm(colours - floor - np.outer(shades, axis), axis=1)
    if_lossy = _OFF_IF_SMEARED if max(np.ptp(wall), np.ptp(floor)) >= _DISTINCT else _OFF_IF_LOSSY
    is_mark = off_axis > (if_lossy if picture.is_lossy else _OFF_IF_CLEAN)
    if np.ptp(wall) >= _DISTINCT:
        is_mark &= ~(has_hue_of(wall, colours) & (off_axis < _OFF_IN_A_FRINGE))
    darkness = brightness(colours - floor) / (brightness(axis) or 1)
    return Inks(picture, np.where(is_mark, 0.0, shades), is_mark, darkness, light_walls, colouring)


def has_hue_of(colour: F64, colours: F64) -> Bools:
    tinge, tinges = colour - colour.mean(), colours - colours.mean(axis=1, keepdims=True)
    lengths = np.linalg.norm(tinges, axis=1) * np.linalg.norm(tinge)
    is_alike: Bools = tinges @ tinge > _SAME_HUE * lengths
    return is_alike


def brightness(colours: F64) -> F64:
    """Return each colour's brightness to the eye, from 0 to 255."""
    seen: F64 = colours @ np.array([0.3, 0.59, 0.11])
    return seen
