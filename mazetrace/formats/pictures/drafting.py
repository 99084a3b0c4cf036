"""Making a maze of the reading that was chosen, and saying what was guessed on the way."""

import numpy as np

from mazetrace.formats.border import ring_of
from mazetrace.formats.draft import Draft, Placement
from mazetrace.formats.ends import draft_from_blocks
from mazetrace.formats.pictures.fit import ENDS
from mazetrace.formats.pictures.grid import Strips
from mazetrace.formats.pictures.hypothesis import Hypothesis
from mazetrace.formats.pictures.lattice import usual_widths
from mazetrace.formats.pictures.marks import Mark, find_marks, marks_of_shape, set_ends
from mazetrace.formats.pictures.pieces import joined_share
from mazetrace.formats.rooms import draft_from_walls
from mazetrace.formats.source import Source
from mazetrace.system.arrays import F64, Bools

# Blocks of fewer pixels than these cannot show a grey of their own through blur, or a JPEG's noise.
_LEAST_IF_BLURRED, _LEAST_IF_LOSSY = 5, 8
_BLURRED = 0.02  # A sharp picture has a smaller share of pixels between wall and floor.
_DARKEST_GREY = 0.75  # A darker block is plainly wall.


def draft_of(reading: Hypothesis, source: Source) -> Draft:
    _tell_guesses(reading, source)
    rows = reading.grid.down.part(reading.tiles[0])
    cols = reading.grid.across.part(reading.tiles[1])
    lettered = reading.grid.lettered[reading.tiles]
    marks: list[Mark] = []
    if reading.grid.style == "walls":
        draft = _rooms(reading)
        down, across, lettered = rows.centres[::2], cols.centres[::2], lettered[1::2, 1::2]
    else:
        solid, marks = _solid_blocks(reading, rows, cols, source)
        draft = draft_from_blocks(solid)
        down, across = _cuts(rows), _cuts(cols)
    marks += find_marks(reading.inks, down, across, draft)
    marks += marks_of_shape(lettered, "lettering")
    set_ends(draft, marks, source)
    left, top, right, bottom = map(float, [across[0], down[0], across[-1], down[-1]])
    draft.placement = Placement(source.data, left, top, right, bottom)
    return draft


def _tell_guesses(reading: Hypothesis, source: Source) -> None:
    if reading.inks.has_light_walls and not source.options.invert:
        if reading.grid.style == "walls":
            source.assume("the light lines are the walls", "--format pixels")
        else:
            source.assume("the light colour is wall, since it closes the border", "--format image")
    if reading.inks.expected.shaded_floor:
        source.assume("black is wall, and the rooms' colours mark no end", "--entrance or --exit")
    if reading.grid.axes is None and max(usual_widths(reading.wall)) > 1:
        source.assume("each pixel is a cell, since the walls lie on no coarser grid")
    height, width = reading.inks.wall.shape
    rows, cols = reading.pixels
    margin = max(rows.start, cols.start, height - rows.stop, width - cols.stop)
    is_cropped = margin > reading.grid.down.slack * 2
    if reading.has_outer_wall:
        if is_cropped:
            source.assume("what lies outside the outer wall is not part of the maze")
    elif reading.has_unseen_edge:
        source.assume("the maze has no outer wall, and ends where its walls and marks do")
    else:
        fills = f"the maze fills {'its frame' if is_cropped else 'the picture'}"
        wall = "light" if reading.inks.has_light_walls else "dark"
        source.assume(f"{fills}, and {wall} is wall", "" if source.options.invert else "--invert")
    if reading.grid.unclear[reading.tiles].any():
        source.assume("what is drawn across the outer wall is a label")


def _cuts(strips: Strips) -> F64:
    """Find the pixels at which one block gives way to the next, and both outer edges."""
    between = (strips.begins[1:] + strips.ends[:-1]) / 2
    return np.concatenate([strips.begins[:1], between, strips.ends[-1:]])


def _rooms(reading: Hypothesis) -> Draft:
    wall = reading.wall
    upright, level, filled = wall[1::2, 0::2].copy(), wall[0::2, 1::2].copy(), wall[1::2, 1::2]
    for side in (upright[:, :-1], upright[:, 1:], level[:-1], level[1:]):
        side |= filled
    draft = draft_from_walls(upright, level)
    if not reading.has_outer_wall:  # A missing side is no row of gaps.
        draft.gaps = list
    return draft


def _solid_blocks(
    reading: Hypothesis, rows: Strips, cols: Strips, source: Source
) -> tuple[Bools, list[Mark]]:
    """The walls, and any grey marks. A block in a shade between wall and floor can be either."""
    inks, wall = reading.inks, reading.wall
    is_blurred = (
        1 < min(rows.width, cols.width) < _LEAST_IF_BLURRED
        and inks.blurred_share(reading.pixels) > _BLURRED
    )
    if is_blurred or (inks.picture.is_lossy and min(rows.width, cols.width) < _LEAST_IF_LOSSY):
        return wall, []
    least = 0.15 if inks.picture.is_lossy else 0.05
    is_between = (inks.shades > least) & (inks.shades < _DARKEST_GREY)
    # Two opposite corners of a block are looked at, since a letter may cover its middle.
    (tops, height), (lefts, width) = rows.insides(), cols.insides()
    shaded = np.ones_like(wall)
    for down, across in {(0, 0), (height - 1, width - 1), (height // 2, width // 2)}:
        shaded &= is_between[inks.picture.codes_at(tops + down, lefts + across)]
    if not shaded.any():
        return wall, []

    plain_wall, all_wall = wall & ~shaded, wall | shaded
    is_few = shaded.sum() <= ENDS
    is_in_outer_wall = reading.has_outer_wall and ring_of(shaded).sum() > ENDS
    is_route = (
        not is_in_outer_wall
        and shaded.sum() < plain_wall[1:-1, 1:-1].sum()
        and joined_share(~all_wall) < joined_share(~plain_wall) - 0.1
    )
    if is_few or is_route:
        source.assume("the grey cells are floor")
        return plain_wall, marks_of_shape(shaded, "grey") if is_few else []
    source.assume("every shade but the floor's own is wall")
    return all_wall, []
