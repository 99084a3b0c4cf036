"""Sorting a picture's colours into wall, floor, the shades between them, and marks."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazetrace.formats.pictures.decoding import Picture
from mazetrace.system.arrays import EVERYWHERE, F64, I64, Bools, Window

_PIXELS_SAMPLED = 200_000
_MOST_FLAT_COLOURS = 6
_DISTINCT = 48  # How far apart two colours must be, in RGB, to be different inks.
_TINT = 0.05  # A smaller shade is only the floor's colour, rounded.
_BLUR = 0.25  # A shade that is further than this from both wall and floor is neither.


class Expectation(NamedTuple):
    """What the walls are expected to look like."""

    doubt: float = 6.0  # An unusual colouring is tried only where the usual one is doubtful.
    vivid_walls: bool = False  # The walls are vivid, though the picture has black or grey too.
    faint_walls: bool = False  # The walls are fainter than the outer one, or blurred to grey.
    shaded_floor: bool = False  # The walls are black lines between rooms of many colours.


EXPECTATIONS = [
    Expectation(doubt=0),
    Expectation(shaded_floor=True),
    Expectation(7.5, vivid_walls=True),
    Expectation(9, faint_walls=True),
]


@dataclass(frozen=True)
class Inks:
    """What each of a picture's colours is taken for."""

    picture: Picture
    shades: F64  # For each colour, from 0 for floor to 1 for wall. A mark's shade is 0.
    is_mark: Bools  # For each colour, whether it is no blend of wall and floor.
    darkness: F64  # This is like `shades`, but goes by brightness alone, for marks too.
    has_light_walls: bool
    expected: Expectation

    @cached_property
    def wall(self) -> Bools:
        least_shade = 0.22 if self.expected.faint_walls else 0.5
        is_wall: Bools = (self.shades >= least_shade)[self.picture.codes]
        return is_wall

    @cached_property
    def marked(self) -> Bools:
        is_marked: Bools = self.is_mark[self.picture.codes]
        return is_marked

    @property
    def is_tinted(self) -> Bools:
        """For each colour, whether it is any nearer to wall than the floor's own."""
        return self.shades > _TINT

    def shades_at(self, rows: I64, cols: I64) -> F64:
        shades: F64 = self.shades[self.picture.codes_at(rows, cols)]
        return shades

    def is_sharp(self, window: Window) -> bool:
        """Whether the window is drawn in a few flat colours, with no smoothed edges."""
        is_used = (colour_counts(self.picture, window) > 0) & ~self.is_mark
        return not self.picture.is_lossy and int(is_used.sum()) <= _MOST_FLAT_COLOURS

    def blurred_share(self, window: Window) -> float:
        """The share of the pixels that are plainly neither wall nor floor nor a mark."""
        counts = colour_counts(self.picture, window)
        is_blurred = (self.shades > _BLUR) & (np.abs(self.shades - 1) > _BLUR)
        return float(counts[is_blurred].sum() / counts.sum())


def colour_counts(picture: Picture, window: Window = EVERYWHERE) -> I64:
    """How often each colour occurs in a sample of the window's pixels."""
    codes = picture.codes[window]
    # An even or a regular stride could fall in step with the walls.
    if codes.size > _PIXELS_SAMPLED:
        dice = np.random.default_rng(0)
        rows, cols = (dice.integers(side, size=_PIXELS_SAMPLED) for side in codes.shape)
        codes = codes[rows, cols]
    return np.bincount(codes.ravel(), minlength=len(picture.colours))


def sort_colours(
    picture: Picture, window: Window, light_walls: bool, expected: Expectation = EXPECTATIONS[0]
) -> Inks | None:
    """Take the window's two main colours for wall and floor, or return None if it has only one.

    A brightness threshold would lose grey walls, and would take a red solution line for a wall.
    """
    colours, counts = picture.colours, colour_counts(picture, window)
    if expected.shaded_floor:
        return None if light_walls else _black_on_colours(picture, counts, expected)
    main = colours[counts.argmax()]
    contrast = np.linalg.norm(colours - main, axis=1)
    # Contrast counts, since blurred walls have more pixels of grey than of their own colour.
    votes = counts * contrast**2 * (contrast > _DISTINCT)
    # A thick solution line can cover more than thin walls do, but walls are seldom vivid.
    is_vivid = np.ptp(colours, axis=1) >= _DISTINCT
    votes *= np.where(is_vivid, 1 / 8, 0 if expected.vivid_walls else 1)
    # Vivid walls cover much ground. A little colour is a mark or a solution line.
    if not votes.any() or (expected.vivid_walls and counts[votes > 0].sum() < counts.sum() / 8):
        return None
    # Scaling and compression spread one ink over many colours, which vote together.
    leaders = np.argsort(votes)[-64:]
    is_near = np.linalg.norm(colours[leaders, None] - colours[leaders], axis=2) < _DISTINCT / 2
    second = colours[leaders[(is_near @ votes[leaders] + votes[leaders] / 2).argmax()]]
    wall, floor = sorted([main, second], key=brightness, reverse=light_walls)

    axis = wall - floor
    shades = (colours - floor) @ axis / (axis @ axis)
    off_axis = np.linalg.norm(colours - floor - np.outer(shades, axis), axis=1)
    # Lossy compression smears coloured walls into their surroundings.
    is_smeared = picture.is_lossy and max(np.ptp(wall), np.ptp(floor)) >= _DISTINCT
    is_mark = off_axis > _DISTINCT * (1.5 if is_smeared else 1 if picture.is_lossy else 0.6)
    if np.ptp(wall) >= _DISTINCT:  # Scaling and compression leave fringes of the wall's own hue.
        is_mark &= ~(has_hue_of(wall, colours) & (off_axis < 2.5 * _DISTINCT))
    darkness = brightness(colours - floor) / (brightness(axis) or 1)
    return Inks(picture, np.where(is_mark, 0.0, shades), is_mark, darkness, light_walls, expected)


def _black_on_colours(picture: Picture, counts: I64, expected: Expectation) -> Inks | None:
    """Take black for wall and all else for floor, if much of the floor is coloured."""
    is_black = picture.colours.max(axis=1) < _DISTINCT
    is_vivid = np.ptp(picture.colours, axis=1) >= _DISTINCT
    if picture.is_lossy or not counts[is_black].any() or counts[is_vivid].sum() < counts.sum() / 8:
        return None
    shades = is_black.astype(np.float64)
    return Inks(picture, shades, np.zeros_like(is_black), shades, False, expected)


def has_hue_of(colour: F64, colours: F64) -> Bools:
    tinge, tinges = colour - colour.mean(), colours - colours.mean(axis=1, keepdims=True)
    lengths = np.linalg.norm(tinges, axis=1) * np.linalg.norm(tinge)
    is_alike: Bools = tinges @ tinge > 0.93 * lengths
    return is_alike


def brightness(colours: F64) -> F64:
    """Return each colour's brightness to the eye, from 0 to 255."""
    seen: F64 = colours @ np.array([0.3, 0.59, 0.11])
    return seen
