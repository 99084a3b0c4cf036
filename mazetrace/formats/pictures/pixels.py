"""Reading a picture with a cell for each pixel, as --format pixels asks."""

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.border import border_gaps, box_round, ring_of
from mazetrace.formats.draft import Draft, Placement
from mazetrace.formats.ends import draft_from_blocks
from mazetrace.formats.pictures.colours import Inks
from mazetrace.formats.pictures.drafting import ALL_SHADES_ARE_WALL
from mazetrace.formats.pictures.end_marks import set_ends
from mazetrace.formats.pictures.grid import pixel_grid
from mazetrace.formats.pictures.marks import find_marks
from mazetrace.formats.pictures.outline import inside_outer_wall
from mazetrace.formats.pictures.refusal import is_photograph, refusal, shape_of
from mazetrace.formats.source import Source
from mazetrace.system.arrays import EVERYWHERE, Bools

_BLURRED = 0.1  # A photograph has more than this share of its pixels between wall and floor.
_FILLS_THE_PICTURE = 0.6  # A maze that reaches this share of the picture's edge has no page.
_RECTANGLE = 0.01  # An upright rectangle leaves less than this share of its box outside.


def read_pixels(inks: Inks, source: Source) -> Draft:
    solid = inks.wall
    if not inks.picture.is_lossy:
        tinted = inks.is_tinted[inks.picture.codes]
        if not np.array_equal(tinted, solid) and not is_photograph(inks):
            source.assume(ALL_SHADES_ARE_WALL)
            solid = tinted
    # A path could skip the maze over the page round it, if there is a page.
    hull = inside_outer_wall(solid)
    outside = ~hull if hull is not None and ring_of(hull).mean() < _FILLS_THE_PICTURE else None
    if outside is None and is_photograph(inks) and inks.blurred_share(EVERYWHERE) > _BLURRED:
        raise refusal(inks)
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
    gaps = border_gaps(~(solid | outside)[box]) if is_rectangle else []
    top, left = box[0].start, box[1].start
    draft.gaps = lambda: [[(row + top, col + left) for row, col in gap] for gap in gaps]
    has_ends = (options.entrance or draft.entrances) and (options.exits or draft.exits)
    if not has_ends and not is_rectangle:
        cause = shape_of(inks)[0] or "the maze in this picture is no upright rectangle"
        raise BadInput(f"{cause}; give its ends with --entrance and --exit, as a pixel's row,col")
