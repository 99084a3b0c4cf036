"""Pictures whose walls lie on no grid: saying what they are, or taking each pixel as a cell."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from mazetrace.errors import BadInput
from mazetrace.formats.border import box_round, gaps_within, ring_of
from mazetrace.formats.contest import A_FORM_THAT_WE_READ
from mazetrace.formats.draft import Draft, Placement
from mazetrace.formats.ends import draft_from_blocks
from mazetrace.formats.pictures.colours import Inks
from mazetrace.formats.pictures.drafting import ALL_SHADES_ARE_WALL
from mazetrace.formats.pictures.end_marks import set_ends
from mazetrace.formats.pictures.grid import pixel_grid
from mazetrace.formats.pictures.lattice import lies_on_a_lattice, usual_widths
from mazetrace.formats.pictures.marks import find_marks
from mazetrace.formats.pieces import joined_share
from mazetrace.formats.source import Source
from mazetrace.system.arrays import EVERYWHERE, Bools

_PHOTOGRAPH = "the picture's colours are not plain, but vary as in a photograph or a gradient"
_BY_PIXEL = "--format pixels, with --entrance and --exit, takes each pixel as a cell"
_THUMBNAIL, _LEAST_SIDE = 540, 30  # In pixels. A smaller drawing shows no shape.
_LEAST_CORRIDOR = 2  # In pixels. Narrower corridors blur into a texture with no direction.
_FAINTEST_WALL = 40  # Shrinking leaves a thin wall with this much of its 255.
_FLAT, _UNEVEN = 16, 0.4  # A photograph has this share of its pixels far from three flat colours.
_BLURRED = 0.15  # Smoothed edges alone put a smaller share of pixels between wall and floor.
_CURVED, _SQUARE = 0.25, 0.6  # Squareness is 0 for a circle and 1 for a square.
_ROUND = 0.015  # A disc fills π/4 of its box, to within this.
_LEAST_TILT = 0.6  # A tilt of fewer degrees would be reported as none.
_WALKABLE = 0.5  # Pixels make a credible maze if this share of their floor is joined.

_SOFT = 0.1  # A photograph has more than this share of its pixels between wall and floor.
_FILLS_THE_PICTURE = 0.6  # A maze that reaches this share of the picture's edge has no page.
_RECTANGLE = 0.01  # An upright rectangle leaves less than this share of its box outside.

_LEAST_CROSSINGS = 2.5  # A row of a maze crosses more than the two sides of its outer wall.
_DIRECTIONS = np.exp(2j * np.pi * np.arange(720) / 720)
_HIDDEN = 0.65  # From outside, this share of a maze cannot be seen along a straight line.


def refusal_of(inks: Inks) -> BadInput:
    shape, is_walkable = (_PHOTOGRAPH, False) if _is_photograph(inks) else _shape_of(inks)
    if is_walkable:
        return BadInput(f"{shape}; {_BY_PIXEL}")
    return BadInput(shape or _no_grid(inks)).with_advice(A_FORM_THAT_WE_READ)


def _is_photograph(inks: Inks) -> bool:
    """Whether the light is uneven, as in a photograph. A drawing is a few flat colours."""
    return _uneven_share(inks) > _UNEVEN


def _uneven_share(inks: Inks) -> float:
    colours, counts = inks.picture.colours, inks.picture.counts(EVERYWHERE)
    total = counts.sum()
    for _ in range(3):
        counts[np.linalg.norm(colours - colours[counts.argmax()], axis=1) < _FLAT] = 0
    return float(counts.sum() / total)


def _shape_of(inks: Inks) -> tuple[str, bool]:
    """Describe a round, curved or tilted maze, and say whether its pixels make a credible one."""
    image = Image.fromarray(inks.wall).convert("L")
    image.thumbnail((_THUMBNAIL, _THUMBNAIL), Image.Resampling.BOX)
    wall = np.asarray(image) > _FAINTEST_WALL
    if min(wall.shape) < _LEAST_SIDE or (hull := _inside_outer_wall(wall)) is None:
        return "", False
    if usual_widths(wall)[1] < _LEAST_CORRIDOR:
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


def read_pixels(inks: Inks, source: Source) -> Draft:
    solid = inks.wall
    if not inks.picture.is_lossy:
        tinted = inks.is_tinted[inks.picture.codes]
        if not np.array_equal(tinted, solid) and not _is_photograph(inks):
            source.assume(ALL_SHADES_ARE_WALL)
            solid = tinted
    # A path could skip the maze over the page round it, if there is a page.
    hull = _inside_outer_wall(solid)
    outside = ~hull if hull is not None and ring_of(hull).mean() < _FILLS_THE_PICTURE else None
    if outside is None and _is_photograph(inks) and inks.blurred_share(EVERYWHERE) > _SOFT:
        raise refusal_of(inks)
    draft = draft_from_blocks(solid if outside is None else solid | outside)
    draft.placement = Placement(source.data, 0, 0, *solid.shape[::-1])
    grid = pixel_grid(solid)
    set_ends(draft, find_marks(inks, grid.down, grid.across, draft), source)
    if outside is not None:
        source.assume("what lies outside the outer wall is not floor")
        _check_ends(draft, solid, outside, inks, source)
    return draft


def _check_ends(draft: Draft, solid: Bools, outside: Bools, inks: Inks, source: Source) -> None:
    """Refuse ends that are unknown or outside the maze. Any guess would lie on its outline."""
    options = source.options
    for row, col in filter(None, (options.entrance, *options.exits)):
        if 0 <= row < len(outside) and 0 <= col < outside.shape[1] and outside[row, col]:
            raise BadInput(
                f"pixel {row},{col} is outside the maze's outer wall, where a path would go round "
                "the maze; give --entrance and --exit inside it"
            )
    box = box_round(solid)
    is_rectangle = outside[box].mean() < _RECTANGLE
    draft.gaps = lambda: gaps_within(~(solid | outside), box) if is_rectangle else []
    has_ends = (options.entrance or draft.entrances) and (options.exits or draft.exits)
    if not has_ends and not is_rectangle:
        cause = _shape_of(inks)[0] or "the maze in this picture is no upright rectangle"
        raise BadInput(f"{cause}; give its ends with --entrance and --exit, as a pixel's row,col")


def _inside_outer_wall(wall: Bools) -> Bools | None:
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
