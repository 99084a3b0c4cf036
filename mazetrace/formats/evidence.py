"""How little a reading looks like a maze, in points of doubt. Every reader's guesses meet here.

Points add up, and the reading with the fewest wins. A point stands for odds of about two to one.
"""

import numpy as np

from mazetrace.formats.border import box_round, first_and_last, is_enclosed, ring_of
from mazetrace.formats.draft import Draft
from mazetrace.formats.positions import fitting_readings
from mazetrace.formats.source import Source
from mazetrace.maze.cells import SOLID, block_cells, passage_cells, passages
from mazetrace.maze.direction import Cell
from mazetrace.maze.reach import count_regions, fewest_moves
from mazetrace.system.arrays import U8, Bools

MOST_ABOUT_A_ROUTE = 6.0

ENDS_ARE_TOLD = -3.0  # Other data seldom has just an entrance and an exit.
_NO_OUTER_WALL = 3.0
_WALL_IN_A_CORNER = 1.5  # Without marks or an outer wall, a route runs from corner to corner.
_ISLAND = 3.0  # One wall with floor all round it is likelier a route, seen inside out.
_NARROW = 12.0  # This is divided by the shorter side, since small grids fit by chance.
_ALL_WALL = 30.0
_SHATTERED = 14.0  # This is for floor in which no two cells are joined.
_SHATTERED_BESIDE_ENDS = 3.0  # Where the ends are told, the route between them says more.
_NO_ROUTE_BETWEEN_GUESSES = 3.0
_SEALED_ENDS = 6.0  # Nobody walls in both the entrance and the exit.
_ENDS_TOUCH = 4.0

_SAMPLED_SIDE = 48  # Pieces are counted in a corner, so that a huge maze takes no longer.
_LEAST_WALLED_SIDE = 5  # A smaller blob of wall in a field has a closed outline by chance.
_NEARLY_ALL = 0.8
_PIECES_IF_SCATTERED = 0.3
_FEW_PIECES, _IN_PIECES = 5, 0.1  # A real maze may have a few pockets, but not one in ten cells.


def doubt_about_shape(draft: Draft, source: Source) -> float:
    """The evidence that is quick to gather at any size."""
    solid = draft.cells == SOLID
    if solid.all():
        return _ALL_WALL
    is_told = _are_ends_told(draft, source)
    doubt: float = _NARROW / min(solid.shape)
    doubt = doubt / 2 + ENDS_ARE_TOLD if is_told else doubt
    shattered = _pieces_a_cell(draft.cells[:_SAMPLED_SIDE, :_SAMPLED_SIDE], less=1)
    doubt += shattered * (_SHATTERED_BESIDE_ENDS if is_told else _SHATTERED)
    for end in (*draft.entrances, *draft.exits):
        solid[end] = True  # A mark may stand in a gap of the wall, or in what seems to be one.
    is_too_small = min(solid.shape) < _LEAST_WALLED_SIDE and not (is_told or ring_of(solid).all())
    if draft.entrances and draft.exits and min(solid.shape) >= _LEAST_WALLED_SIDE:
        is_sealed = not (draft.cells[draft.entrances[0]] or draft.cells[draft.exits[0]])
        doubt += _SEALED_ENDS if is_sealed else 0
    if draft.style == "walls" or (has_outer_wall(solid) and not is_too_small):
        return doubt
    doubt += _NO_OUTER_WALL
    if not is_told:
        doubt += _WALL_IN_A_CORNER * np.count_nonzero(solid[[0, -1], [0, -1]])
    if (draft.cells == SOLID).any() and (~ring_of(solid)).mean() >= _NEARLY_ALL:
        inside_out = block_cells(~solid[:_SAMPLED_SIDE, :_SAMPLED_SIDE])
        doubt += _ISLAND * max(0, 1 - _pieces_a_cell(inside_out, less=1) / _PIECES_IF_SCATTERED)
        # One piece of wall that touches both marks is likelier still to be the route.
        is_marked = draft.entrances and draft.exits
        doubt += _ISLAND if is_marked and _pieces_a_cell(inside_out, less=1) == 0 else 0
    return float(doubt)


def doubt_about_route(draft: Draft, source: Source) -> float:
    """The evidence that takes a search: whether the ends are joined."""
    is_told, pairs = _are_ends_told(draft, source), _likely_ends(draft, source)
    lengths = [fewest_moves(draft.cells, entrance, exits) for entrance, exits in pairs]
    if not (is_told or pairs):
        return 0
    if all(length is None for length in lengths):
        return MOST_ABOUT_A_ROUTE if is_told else _NO_ROUTE_BETWEEN_GUESSES
    if is_told:
        return 0
    if _pieces_a_cell(draft.cells[:_SAMPLED_SIDE, :_SAMPLED_SIDE], less=_FEW_PIECES) > _IN_PIECES:
        return _NO_ROUTE_BETWEEN_GUESSES  # In floor that is in pieces, two gaps meet by chance.
    return _ENDS_TOUCH if 1 in lengths else 0


def has_outer_wall(solid: Bools) -> bool:
    """Whether a wall goes all round, at the edge or within a margin."""
    if is_enclosed(solid) or not solid.any() or ring_of(solid).any():
        return is_enclosed(solid)
    inner = solid[box_round(solid)]
    gaps = np.count_nonzero(~ring_of(inner))
    if min(inner.shape) < _LEAST_WALLED_SIDE or gaps not in (0, len("SE")):
        return False
    # A way through cuts the wall in two. Corridors that are seen inside out stay in one piece.
    return not gaps or inner.size > _SAMPLED_SIDE**2 or count_regions(block_cells(~inner)) > 1


def _are_ends_told(draft: Draft, source: Source) -> bool:
    options, positions = source.options, source.positions
    entrance = draft.entrances or options.entrance or (positions and positions.entrance)
    return bool(entrance and (draft.exits or options.exits or (positions and positions.exits)))


def _likely_ends(draft: Draft, source: Source) -> list[tuple[Cell, list[Cell]]]:
    floor, options, positions = draft.cells != SOLID, source.options, source.positions
    entrances = [options.entrance] if options.entrance else draft.entrances
    exits = list(options.exits) or draft.exits
    if positions is not None and not (entrances and exits):
        readings = [ends for ends, name in fitting_readings(positions, floor) if name.endswith("0")]
        readings = readings or [ends for ends, _ in fitting_readings(positions, floor)]
        pairs = [(entrances or list(e.entrances), exits or list(e.exits)) for e in readings]
    elif len(gaps := draft.gaps()) > 1:
        pairs = [(entrances or gaps[0], exits or gaps[-1])]
    elif draft.style == "blocks" and not has_outer_wall(~floor):
        pairs = [(entrances or [(0, 0)], exits or [(len(floor) - 1, floor.shape[1] - 1)])]
    elif entrances or exits:
        first, last = gaps[0][:1] * 2 if gaps else first_and_last(floor)
        pairs = [(entrances or [first], exits or [last])]
    else:
        pairs = []
    rows, cols = map(range, floor.shape)
    return [
        (starts[0], goals)
        for starts, goals in pairs
        if starts and goals and all(row in rows and col in cols for row, col in starts + goals)
    ]


def _pieces_a_cell(cells: U8, less: int = 0) -> float:
    """The pieces of floor in part of a grid, for each of its floor cells."""
    solid = cells == SOLID
    cut_out = np.where(solid, np.uint8(SOLID), passage_cells(*passages(cells)))
    return max(0, count_regions(cut_out) - less) / max(1, int(np.count_nonzero(~solid)))
