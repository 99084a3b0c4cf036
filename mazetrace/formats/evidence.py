"""How little a reading looks like a maze, in points of doubt. Every reader's guesses meet here.

Points add up, and the reading with the fewest wins. A point stands for odds of about two to one.
"""

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.border import LEAST_SIDE, box_round, count_gaps, is_enclosed, ring_of
from mazetrace.formats.draft import Draft
from mazetrace.formats.ends import ends_of, moves_between
from mazetrace.formats.pieces import joined_share
from mazetrace.formats.source import Positions, Source
from mazetrace.maze.cells import SOLID, block_cells, passage_cells, passages
from mazetrace.maze.reach import count_regions
from mazetrace.system.arrays import U8, Bools

MOST_BESIDE_RIVALS = 9.0  # This leaves room for more doubt where no reading has a route.
_NO_ROUTE = 6.0

ENDS_ARE_TOLD = -3.0  # Other data seldom has just an entrance and an exit.
_NO_OUTER_WALL = 3.0
_WALL_IN_A_CORNER = 1.5  # Without marks or an outer wall, a route runs from corner to corner.
_ISLAND = 3.0  # One wall with floor all round it is likelier a route, seen inside out.
_NARROW = 12.0  # This is divided by the shorter side, since small grids fit by chance.
_ALL_WALL = 30.0
_SHATTERED = 14.0  # This is for floor in which no two cells are joined.
_SHATTERED_BESIDE_ENDS = 3.0  # Where the ends are told, the route between them says more.
_NO_ROUTE_BETWEEN_GUESSES = 3.0
_EXTRA_GAP = 2.0  # An outer wall with more gaps than ends is weaker evidence.
_SEALED_ENDS = (0.0, 2.0, 6.0)  # A maze with no path may wall in one end, but hardly both.
_START_IN_A_WALL = 6.0  # A start at 0,0 is the same cell however the positions are counted.
_MOST_WALL, _ALL_INSIDE_IS_WALL = 0.6, 15.0  # More wall than this share is likelier open ground.
_SPLIT_FLOOR = 8.0  # This is multiplied by the share of the floor outside its largest piece.
_ENDS_TOUCH = 4.0

_SAMPLE = np.s_[:48, :48]  # Pieces are counted in a corner, so that a huge maze takes no longer.
_LEAST_WALLED_SIDE = 5  # A smaller blob of wall in a field has a closed outline by chance.
_LINES_AROUND = 12  # A title, a header and a legend take no more lines than this.
_NEARLY_ALL = 0.8
_PIECES_IF_SCATTERED = 0.3


def doubt_about_shape(draft: Draft, source: Source) -> float:
    """Weigh the evidence that is quick to gather at any size."""
    solid = draft.cells == SOLID
    is_told, is_small = _are_ends_told(draft, source), min(solid.shape) < _LEAST_WALLED_SIDE
    least_floor = 1 if is_told or draft.style == "walls" else len("SE")
    if solid.size - np.count_nonzero(solid) < least_floor:
        return _ALL_WALL
    if min(solid.shape) == 1 and solid.sum() > _LEAST_WALLED_SIDE:
        return _ALL_WALL  # One row with many walls is a maze that has lost its line ends.
    if min(solid.shape) < LEAST_SIDE and source.text.count("\n") > _LINES_AROUND + 2 * len(solid):
        return _ALL_WALL  # Any program has a few lines or strings that could be so narrow a maze.
    doubt: float = _NARROW / min(solid.shape)
    doubt = doubt / 2 + ENDS_ARE_TOLD if is_told else doubt
    doubt += 0 if is_told else _SHATTERED * _pieces_a_cell(draft.cells)
    marks = draft.entrances[:1] + draft.exits[:1]
    if len(marks) > 1 and not is_small:
        doubt += _SEALED_ENDS[sum(not draft.cells[mark] for mark in marks)]
    if source.positions and source.positions.entrance == (0, 0) and solid[0, 0]:
        doubt += _START_IN_A_WALL
    has_walls = solid.any()
    for end in (*draft.entrances, *draft.exits):
        solid[end] = True  # A mark may stand in a gap of the wall, or in what seems to be one.
    may_be_chance = is_small and not (is_told or ring_of(solid).all())
    if draft.style == "walls":
        return doubt
    if has_outer_wall(solid) and not may_be_chance:
        extra = _EXTRA_GAP * max(0, count_gaps(solid) - len("SE"))
        return doubt + (0 if is_told else min(extra, _NO_OUTER_WALL))
    doubt += _NO_OUTER_WALL
    doubt += 0 if is_told else _WALL_IN_A_CORNER * int(solid[[0, -1], [0, -1]].sum())
    if has_walls and (~ring_of(solid)).mean() >= _NEARLY_ALL:
        pieces = _pieces_a_cell(block_cells(~solid[_SAMPLE]))
        doubt += _ISLAND * max(0, 1 - pieces / _PIECES_IF_SCATTERED)
        # One piece of wall that touches both marks is likelier still to be the route.
        doubt += _ISLAND if len(marks) > 1 and pieces == 0 else 0
    return doubt


def doubt_beside_rivals(draft: Draft, source: Source) -> float:
    """Weigh what only tells readings apart, since a maze may be mostly wall, or have no route."""
    solid = draft.cells == SOLID
    inside = solid[1:-1, 1:-1]
    excess = max(0, inside.mean() - _MOST_WALL) if min(inside.shape) >= _LEAST_WALLED_SIDE else 0
    doubt = _ALL_INSIDE_IS_WALL * excess + _doubt_about_route(draft, source)
    # A corridor round a maze, seen inside out, is a wall whose gaps each lead into a pocket.
    if count_gaps(solid) > len("SE") and not _are_ends_told(draft, source):
        doubt += _SPLIT_FLOOR * (1 - joined_share(~solid))
    return min(doubt, MOST_BESIDE_RIVALS)


def _doubt_about_route(draft: Draft, source: Source) -> float:
    try:
        entrance, exits, is_blind = ends_of(draft, source.fork())
    except BadInput:
        return _NO_ROUTE
    is_marked = draft.entrances or draft.exits or _stated_positions(source)
    # Nothing suggests that a cell picked blindly within an outer wall can be reached.
    is_anywhere = is_blind and (draft.style == "walls" or has_outer_wall(draft.cells == SOLID))
    if is_blind and not is_marked:  # An open field is crossed from corner to corner.
        entrance, exits = (0, 0), [(len(draft.cells) - 1, draft.cells.shape[1] - 1)]
    length = moves_between(draft, entrance, exits)
    if _are_ends_told(draft, source):
        shattered = _SHATTERED_BESIDE_ENDS * _pieces_a_cell(draft.cells)
        if length is None:
            return shattered + _NO_ROUTE
        # Without an outer wall, the ends often connect both ways round, but the floor does not.
        solid = draft.cells == SOLID
        is_open = min(solid.shape) >= _LEAST_WALLED_SIDE and not is_enclosed(solid)
        return shattered + (_NO_ROUTE * (1 - joined_share(~solid)) if is_open else 0)
    if length is None and not is_anywhere:
        return _NO_ROUTE_BETWEEN_GUESSES
    return _ENDS_TOUCH if length == 1 else 0


def has_outer_wall(solid: Bools) -> bool:
    """Whether a wall goes all round, at the edge or within a margin."""
    if ring_of(solid).any() or not solid.any():
        return is_enclosed(solid)
    inner = solid[box_round(solid)]
    gaps = np.count_nonzero(~ring_of(inner))
    if min(inner.shape) < _LEAST_WALLED_SIDE or gaps not in (0, len("SE")):
        return False
    # A way through cuts the wall in two. Corridors that are seen inside out stay in one piece.
    return not gaps or inner.size > inner[_SAMPLE].size or count_regions(block_cells(~inner)) > 1


def _are_ends_told(draft: Draft, source: Source) -> bool:
    options, positions = source.options, _stated_positions(source)
    entrance = draft.entrances or options.entrance or (positions and positions.entrance)
    return bool(entrance and (draft.exits or options.exits or (positions and positions.exits)))


def _stated_positions(source: Source) -> Positions | None:
    return None if source.positions and source.positions.is_a_guess else source.positions


def _pieces_a_cell(cells: U8) -> float:
    """Count the pieces of floor beyond the first, for each floor cell of the sample."""
    sample = cells[_SAMPLE]
    if sample.size < cells.size:  # No passage may lead out of the sample.
        sample = np.where(sample == SOLID, np.uint8(SOLID), passage_cells(*passages(sample)))
    return max(0, count_regions(sample) - 1) / max(1, int(np.count_nonzero(sample != SOLID)))
