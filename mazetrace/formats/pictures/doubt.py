"""How little a hypothesis about a picture looks like a maze, in the points of evidence.py."""

import numpy as np

from mazetrace.formats.border import box_round, count_gaps, ring_of
from mazetrace.formats.contest import CREDIBLE
from mazetrace.formats.pictures import fit
from mazetrace.formats.pictures.extent import CLOSED, LEAST_SIDE, ends_on_the_lattice, grown
from mazetrace.formats.pictures.fit import ENDS, RULED_OUT
from mazetrace.formats.pictures.hypothesis import Hypothesis
from mazetrace.formats.pictures.pieces import ONE_PIECE, largest_piece
from mazetrace.system.arrays import Bools

_LIGHT_BLOCKS = 0.35  # Dark walls are the custom.
_LIGHT_AND_SPLIT = 5.0  # Any maze, seen inside out, is a floor in many pieces.
_LIGHT_WITH_GAPS = 3.5  # A corridor round a maze, seen inside out, is a wall with gaps.
_THICK_LINES = 3.0  # Thin lines are likelier walls than corridors between thick walls.
_SPLIT_FLOOR = 3.5  # This is multiplied by the share of the floor outside its largest piece.
_LEFT_OUT = 13.0  # This is multiplied by the share of the drawing that is outside the maze.
_RUNS_ON = 7.0  # This is for each wall or corridor that carries on past a side.
_NO_OUTER_WALL = 5.0  # Most mazes have one, so even an outer wall with four gaps is likelier.
_UNSEEN_EDGE = 3.0  # On a page of the floor's colour, an outer corridor could be missed.
_EXTRA_GAP, _MOST_EXTRA_GAPS = 1.75, 5  # With more gaps than this, further ones say nothing new.
_BAR = 1.6  # This is little, since walls can be of several greys.
_HOLLOW, _HOLLOW_AND_ODD = 1.75, 5.6  # The second is for an outer wall that is unlike the rest.

_LEAST_TO_SHOW = 5  # Fewer tiles on a side cannot show rooms, or where a maze stops on its page.
_LEAST_LIGHT_SIDE = 7  # Fewer light blocks close a border by chance.
_SPARSE, _CROWDED = 0.25, 0.6  # The share of wall in a maze of blocks lies between these.
_MOSTLY = 0.5


def doubt_about(maze: Hypothesis, *, are_walls_told: bool) -> float:
    """Add up the evidence, which stops once the hypothesis is past belief."""
    doubt = maze.inks.expected.doubt
    for weigh in _EVIDENCE if are_walls_told else (*_EVIDENCE, _light_walls):
        if (doubt := doubt + weigh(maze)) > CREDIBLE:
            break
    return float(doubt)


def _no_maze(maze: Hypothesis) -> float:
    """A maze has room for both wall and floor, and rooms are divided by lines."""
    wall, expected = maze.wall, maze.inks.expected
    if min(wall.shape) < (_LEAST_TO_SHOW if maze.is_rooms else LEAST_SIDE):
        return RULED_OUT
    if not wall.any() or (wall[1:-1, 1:-1] if maze.has_outer_wall else wall).all():
        return RULED_OUT
    if not maze.is_rooms:
        return RULED_OUT if expected.faint_walls or expected.shaded_floor else 0
    filled = wall[1::2, 1::2]
    upright = wall[1::2, 2:-1:2] & ~filled[:, 1:] & ~filled[:, :-1]
    level = wall[2:-1:2, 1::2] & ~filled[1:] & ~filled[:-1]
    if filled.mean() > _SPARSE or (filled.any() and not upright.any() and not level.any()):
        return RULED_OUT
    return _THICK_LINES if _has_thick_lines(maze) else 0


def _left_out(maze: Hypothesis) -> float:
    """What lies outside the maze should be a page or a bar, and not more of the maze."""
    grid, doubt = maze.grid, 0.0
    if maze.wall.shape == grid.wall.shape:
        return 0
    for row in maze.rows_beyond():
        codes, is_clear = maze.middles(row), ~grid.unclear[row]
        is_wall = grid.wall[row] & is_clear
        if not maze.is_rooms:  # The middle of a thin line may be blurred, but not that of a block.
            is_wall &= maze.is_wall_colour(codes)
        is_floor = ~grid.wall[row] & is_clear & maze.is_floor_colour(codes)
        if maze.is_rooms:  # A line is open wherever a bar's lettering crosses it.
            is_floor.flat[::2] = False
        # With no outer wall, a row in the maze's own colours is part of it, unless it is the page.
        is_more = (is_wall if maze.has_unseen_edge else is_wall | is_floor).all()
        if is_more and not maze.has_outer_wall:
            return RULED_OUT
        doubt += _RUNS_ON * min(is_wall.sum(), is_floor.sum())
    near = _count_edges(grid.wall[grown(maze.tiles, 1, grid.wall.shape)])
    return doubt + _LEFT_OUT * (
        1 - near / max(1, near, _count_edges(grid.wall[maze.tiles_in_picture]))
    )


def _open_border(maze: Hypothesis) -> float:
    if maze.has_outer_wall:
        return _EXTRA_GAP * min(_MOST_EXTRA_GAPS, max(0, maze.gaps - ENDS))
    if not maze.has_unseen_edge:
        return _NO_OUTER_WALL
    # Only a dense maze in one piece shows where it stops, and only on a page that goes all round.
    is_dense = min(maze.wall.shape) >= _LEAST_TO_SHOW and maze.wall.mean() >= _SPARSE
    is_on_a_page = not any(has_frame for _, has_frame in maze.surroundings)
    is_shown = is_dense and is_on_a_page and maze.joined_share >= ONE_PIECE
    return _NO_OUTER_WALL + _UNSEEN_EDGE if is_shown else RULED_OUT


def _split_floor(maze: Hypothesis) -> float:
    """Open rooms in pieces are a shaped maze's outline, or corridors drawn with two lines."""
    is_open = not maze.has_outer_wall or maze.gaps > 2 * ENDS
    if maze.is_rooms and is_open and maze.joined_share < ONE_PIECE:
        return RULED_OUT
    return _SPLIT_FLOOR * (1 - maze.joined_share)


def _bar_taken_in(maze: Hypothesis) -> float:
    """An outermost row in a colour of its own is likelier a window's bar than part of the maze."""
    if maze.is_rooms:
        doubt = _BAR if maze.has_outer_wall else RULED_OUT
        return doubt if ring_of(maze.wall[1::2, 1::2]).any() else 0
    rows, cols = maze.tiles
    for row in (np.s_[at : at + 1, cols] for at in (rows.start, rows.stop - 1)):
        codes, is_wall = maze.middles(row), maze.grid.wall[row]
        is_odd = ~np.where(is_wall, maze.is_wall_colour(codes), maze.is_floor_colour(codes))
        if np.mean(is_odd & ~maze.inks.is_mark[codes]) > CLOSED:
            return _BAR if maze.has_outer_wall else 2 * _BAR
    return 0


def _buttons_taken_in(maze: Hypothesis) -> float:
    """Colour above or below all the joined floor is likelier a window's buttons than the ends."""
    if maze.is_rooms or not ONE_PIECE <= maze.joined_share < 1:
        return 0
    is_outside = ~largest_piece(~maze.wall).any(axis=1)
    return RULED_OUT if maze.inks.is_mark[maze.middles()[is_outside]].sum() > ENDS else 0


def _frame_taken_in(maze: Hypothesis) -> float:
    """A closed wall with a corridor all round inside it may be a page, or the frame of a plot."""
    wall = maze.wall
    if not maze.has_outer_wall or maze.gaps:
        return 0
    inside = wall[1:-1, 1:-1][box_round(~wall[1:-1, 1:-1])]
    if min(inside.shape) < LEAST_SIDE or count_gaps(~ring_of(inside)[None]) > ENDS:
        return 0
    if maze.is_rooms and inside.any() and not ring_of(inside).any():
        inner = inside[box_round(inside)]
        # A maze of rings has a corridor round its edge too, with one way in or an end on it.
        has_end = ring_of(maze.inks.is_mark[maze.middles()[1::2, 1::2]]).any()
        if has_end or count_gaps(inner) == 1:
            return 0
        if ring_of(inner).mean() >= CLOSED and count_gaps(inner) <= ENDS:
            return RULED_OUT
    is_plain = maze.is_rooms or not maze.inks.has_light_walls
    return _HOLLOW if is_plain and ends_on_the_lattice(maze) else _HOLLOW_AND_ODD


def _light_walls(maze: Hypothesis) -> float:
    """Light walls go against the custom, so they must be thin lines or make a convincing maze."""
    if not maze.inks.has_light_walls:
        return 0
    if maze.is_rooms:
        return RULED_OUT if _has_thick_lines(maze) else 0
    is_convincing = (
        maze.has_outer_wall
        and maze.joined_share >= (_MOSTLY if maze.gaps <= ENDS else ONE_PIECE)
        and min(maze.wall.shape) >= _LEAST_LIGHT_SIDE
        and maze.wall[1:-1, 1:-1].mean() < _CROWDED
        # With much colour on the floor, the light part may be a page round coloured rooms.
        and maze.inks.is_mark[maze.middles()[~maze.wall]].mean() < _MOSTLY
    )
    if not is_convincing:
        return RULED_OUT
    gaps = _LIGHT_WITH_GAPS if maze.gaps > ENDS else 0
    return _LIGHT_BLOCKS + gaps + (_LIGHT_AND_SPLIT if maze.joined_share < ONE_PIECE else 0)


def _has_thick_lines(maze: Hypothesis) -> bool:
    return any(2 * axis.wall >= axis.pitch for axis in maze.grid.axes or ())


def _count_edges(wall: Bools) -> int:
    return int(np.count_nonzero(wall[1:] != wall[:-1]) + np.count_nonzero(np.diff(wall)))


# The evidence that is cheapest, and rules out most, comes first.
_EVIDENCE = (
    _no_maze,
    fit.unclear_tiles,
    fit.idle_lines,
    _left_out,
    _open_border,
    fit.stray_edges,
    fit.blur,
    _split_floor,
    _bar_taken_in,
    _buttons_taken_in,
    _frame_taken_in,
)
