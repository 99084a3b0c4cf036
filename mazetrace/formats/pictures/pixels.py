"""Pictures that are searched pixel by pixel: robots' maps, and any picture on request."""

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.border import border_gaps, box_round, ring_of
from mazetrace.formats.draft import Draft
from mazetrace.formats.ends import draft_from_blocks
from mazetrace.formats.pictures.colours import Inks, colour_counts
from mazetrace.formats.pictures.decoding import Picture
from mazetrace.formats.pictures.marks import find_marks, set_ends
from mazetrace.formats.pictures.outline import convex_hull, is_walled_in
from mazetrace.formats.pictures.refusal import PHOTOGRAPH, is_photograph, shape_of
from mazetrace.formats.source import Source
from mazetrace.system.arrays import EVERYWHERE, Bools

# The greys that ROS saves its maps in.
_OCCUPIED, _UNKNOWN, _FREE = 0, 205, 254


def read_robot_map(picture: Picture, source: Source) -> Draft | None:
    """Read a picture that is in the greys of a ROS map, or return None for any other."""
    colours = picture.colours[colour_counts(picture) > 0]
    greys = set(colours.ravel().tolist())
    if np.ptp(colours, axis=1).any() or greys - {_OCCUPIED, _FREE, 255} != {_UNKNOWN}:
        return None
    if _FREE not in greys:
        return None
    source.assume("this is a robot's map, with a cell for each pixel, and unknown grey is wall")
    return draft_from_blocks((picture.colours[:, 0] < _FREE)[picture.codes])


def read_pixels(inks: Inks, source: Source) -> Draft:
    solid = inks.wall
    if not inks.picture.is_lossy:
        tinted = (inks.shades > 0.05)[inks.picture.codes]
        if not np.array_equal(tinted, solid) and not is_photograph(inks):
            source.assume("every shade but the floor's own is wall")
            solid = tinted
    outside = _outside(solid)
    if outside is None and is_photograph(inks) and inks.blurred_share(EVERYWHERE) > 0.1:
        raise BadInput(PHOTOGRAPH)
    draft = draft_from_blocks(solid if outside is None else solid | outside)
    down, across = (np.arange(side + 1.0) for side in solid.shape)
    set_ends(draft, find_marks(inks, down, across, draft), source)
    if outside is not None:
        source.assume("what lies outside the outer wall is not floor")
        _check_ends(draft, solid, outside, inks, source)
    return draft


def _outside(solid: Bools) -> Bools | None:
    """Find the page round a maze, over which a path could skip the maze, if there is a page."""
    if min(solid.shape) < 3 or not solid.any():
        return None
    hull = convex_hull(solid)
    has_page = ring_of(hull).mean() < 0.6
    return ~hull if has_page and is_walled_in(solid, hull) else None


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
    is_rectangle = outside[box].mean() < 0.01
    gaps = border_gaps(~(solid | outside)[box]) if is_rectangle else []
    top, left = box[0].start, box[1].start
    draft.gaps = lambda: [[(row + top, col + left) for row, col in gap] for gap in gaps]
    has_ends = (options.entrance or draft.entrances) and (options.exits or draft.exits)
    if not has_ends and not is_rectangle:
        cause = shape_of(inks) or "the maze in this picture is no upright rectangle"
        raise BadInput(f"{cause}; give its ends with --entrance and --exit, as a pixel's row,col")
