"""How little a hypothesis about a picture looks like a maze, in the points of evidence.py."""

import numpy as np

from mazetrace.formats.border import LEAST_SIDE, box_round, count_gaps, ring_of, sides_of
from mazetrace.formats.contest import CREDIBLE
from mazetrace.formats.pictures import fit
from mazetrace.formats.pictures.fit import ENDS, RULED_OUT
from mazetrace.formats.pictures.hypothesis import CLOSED, MOSTLY, Hypothesis, grown
from mazetrace.formats.pieces import ONE_PIECE, largest_piece
from mazetrace.system.arrays import Bools

_LIGHT_BLOCKS = 0.35  # Dark walls are the custom.
_LIGHT_AND_SPLIT = 5.0  # Any maze, seen inside out, is a floor in many pieces.
_LIGHT_WITH_GAPS = 3.5  # A corridor round a maze, seen inside out, is a wall with gaps.
_THICK_LINES = 6.0  # Thin lines are seldom corridors. This is multiplied by the walls' share.
_SPLIT_FLOOR = 3.5  # This is multiplied by the share of the floor outside its largest piece.
_LEFT_OUT = 14.5  # This is multiplied by the share of the drawing that is outside the maze.
_RUNS_ON = 7.0  # This is for each wall or corridor that carries on past a side.
_NO_OUTER_WALL = 5.0  # Most mazes have one, so even an outer wall with four gaps is likelier.
_UNSEEN_EDGE = 3.0  # On a page of the floor's colour, an outer corridor could be missed.
_EXTRA_GAP, _MOST_EXTRA_GAPS = 1.75, 5  # With more gaps than this, further ones say nothing new.
_BAR = 1.6  # Rooms that are filled in at the edge may be a bar, or be meant.
_HOLLOW, _HOLLOW_AND_ODD = 1.75, 5.6  # The second is for an outer wall that is unlike the rest.

_SOLID, _HAIRLINES = 0.97, 0.8  # With more of the blocks, or of the pitch, "wall" is the page.
_LEAST_TO_SHOW = 5  # Fewer tiles on a side cannot show rooms, or where a maze stops on its page.
_LEAST_LIGHT_SIDE = 7  # Fewer light blocks close a border by chance.
_SPARSE, _CROWDED = 0.25, 0.6  # The share of wall in a maze of blocks lies between these.


def doubt_about(maze: Hypothesis, *, are_walls_told: bool) -> float:
    """Add up the evidence, which stops once the hypothesis is past belief."""
    doubt = maze.inks.colouring.doubt
    for weigh in _EVIDENCE if are_walls_told else (*_EVIDENCE, _light_walls):
        if (doubt := doubt + weigh(maze)) > CREDIBLE:
            break
    return float(doubt)


def _no_maze(maze: Hypothesis) -> float:
    """A maze has room for both wall and floor, and rooms are divided by lines."""
    wall = maze.wall
    if min(wall.shape) < (_LEAST_TO_SHOW if maze.grid.is_rooms else LEAST_SIDE):
        return RULED_OUT
    if not wall.any() or (wall[1:-1, 1:-1] if maze.has_outer_wall else wall).all():
        return RULED_OUT
    if maze.grid.axes and maze.inks.is_mark[maze.middles()[~wall]].all():
        return RULED_OUT  # The colour that was taken for floor is a bar's, or the page's.
    if not maze.grid.is_rooms:
        return RULED_OUT if maze.grid.axes and wall.mean() > _SOLID else 0
    filled = wall[1::2, 1::2]
    upright = wall[1::2, 2:-1:2] & ~filled[:, 1:] & ~filled[:, :-1]
    level = wall[2:-1:2, 1::2] & ~filled[1:] & ~filled[:-1]
    if filled.mean() > _SPARSE or (filled.any() and not upright.any() and not level.any()):
        return RULED_OUT
    if (thickness := max(axis.wall / axis.pitch for axis in maze.grid.axes or ())) < MOSTLY:
        return 0
    is_inside_out = maze.inks.has_light_walls or filled.any() or thickness > _HAIRLINES
    return RULED_OUT if is_inside_out else _THICK_LINES * thickness


def _left_out(maze: Hypothesis) -> float:
    """What lies outside the maze should be a page or a bar, and not more of the maze."""
    grid, inks, doubt = maze.grid, maze.inks, 0.0
    if maze.wall.shape == grid.wall.shape:
        return 0
    # What seems to be a frame may be the maze's own wall, with a corridor behind it.
    ends_in_a_wall = any(side.all() for side in sides_of(maze.wall))
    for row in maze.rows_beyond():
        codes, is_clear = maze.middles(row), ~grid.unclear[row]
        # The middle of a thin line may be blurred, but not that of a block.
        is_wall = grid.wall[row] & is_clear & (inks.is_wall[codes] | grid.is_rooms)
        is_floor = ~grid.wall[row] & is_clear & inks.is_floor[codes]
        if grid.is_rooms:  # A line is open wherever a bar's lettering crosses it.
            is_floor.flat[::2] = False
        # Blocks in the maze's own colours, or in several flat ones, are no page and no bar.
        is_mixed = is_clear.all() and 0 < is_wall.mean() < 1
        is_own = is_mixed and (maze.is_familiar(codes) | inks.is_mark[codes]).all()
        is_flat = grid.axes and np.ptp(codes) and np.equal(maze.corners(row), codes).all()
        if (is_own or is_flat) and not grid.is_rooms:
            return RULED_OUT
        is_more = is_wall.all() or (is_floor.all() and ends_in_a_wall and not maze.has_unseen_edge)
        if is_more and not maze.has_outer_wall:
            return RULED_OUT
        doubt += _RUNS_ON * min(is_wall.sum(), is_floor.sum())
    picture = grid.tiles_in(inks.picture.whole)
    near = _count_edges(grid.wall[grown(maze.tiles, 1)])
    return doubt + _LEFT_OUT * (1 - near / max(1, near, _count_edges(grid.wall[picture])))


def _open_border(maze: Hypothesis) -> float:
    if maze.has_outer_wall:
        return _EXTRA_GAP * min(_MOST_EXTRA_GAPS, max(0, maze.gaps - ENDS))
    if not maze.has_unseen_edge:
        return _NO_OUTER_WALL
    # Only a dense maze in one piece shows where it stops, and only on a page that goes all round.
    is_dense = min(maze.wall.shape) >= _LEAST_TO_SHOW and maze.wall.mean() >= _SPARSE
    is_shown = is_dense and not any(maze.frames) and maze.joined_share >= ONE_PIECE
    return _NO_OUTER_WALL + _UNSEEN_EDGE if is_shown else RULED_OUT


def _split_floor(maze: Hypothesis) -> float:
    """Open rooms in pieces are a shaped maze's outline, or corridors drawn with two lines."""
    is_open = not maze.has_outer_wall or maze.gaps > 2 * ENDS
    if maze.grid.is_rooms and is_open and maze.joined_share < ONE_PIECE:
        return RULED_OUT
    return _SPLIT_FLOOR * (1 - maze.joined_share)


def _bar_taken_in(maze: Hypothesis) -> float:
    """A top or bottom row in colours of its own is likelier a window's bar than part of a maze."""
    inks, (rows, cols) = maze.inks, maze.tiles
    if maze.grid.is_rooms:
        # A row that is walled off, and open at its end, lies between the maze and a button.
        if any(
            wall[2].all() and not wall[1, [0, -1]].all() for wall in (maze.wall, maze.wall[::-1])
        ):
            return RULED_OUT
        doubt = _BAR if maze.has_outer_wall else RULED_OUT
        return doubt if ring_of(maze.wall[1::2, 1::2]).any() else 0
    if ONE_PIECE <= maze.joined_share < 1:  # Colour beyond all the joined floor is the buttons.
        is_beyond = ~largest_piece(~maze.wall).any(axis=1)
        if inks.is_mark[maze.middles()[is_beyond]].sum() > ENDS:
            return RULED_OUT
    places = [rows.start, rows.start + (not maze.has_outer_wall), rows.stop - 1]
    outermost = np.vstack([maze.middles(np.s_[at : at + 1, cols]) for at in places])
    is_new = ~maze.is_familiar(outermost)
    is_button = is_new & inks.is_mark[outermost]
    buttons = max(len(set(outermost[row, is_button[row]])) for row in (0, 1))
    if not maze.has_outer_wall and buttons > 1 and (is_button[0, 1:] & is_button[0, :-1]).any():
        return RULED_OUT  # Buttons stand side by side, as an entrance and an exit do not.
    return RULED_OUT if buttons > ENDS or is_new[[0, -1]].mean(axis=1).max() > CLOSED else 0


def _frame_taken_in(maze: Hypothesis) -> float:
    """A closed wall with a corridor all round inside it may be a page, or the frame of a plot."""
    if not maze.has_outer_wall or maze.gaps:
        return 0
    inside = maze.wall[box_round(~maze.wall)]
    if min(inside.shape) < LEAST_SIDE or count_gaps(~ring_of(inside)[None]) > ENDS:
        return 0
    if maze.grid.is_rooms and inside.any() and not ring_of(inside).any():
        inner = inside[box_round(inside)]
        # A maze of rings has a corridor round its edge too, with one way in or an end on it.
        has_end = ring_of(maze.inks.is_mark[maze.middles()[1::2, 1::2]]).any()
        if has_end or count_gaps(inner) == 1:
            return 0
        if ring_of(inner).mean() >= CLOSED and count_gaps(inner) <= ENDS:
            return RULED_OUT
    is_plain = maze.grid.is_rooms or not maze.inks.has_light_walls
    return _HOLLOW if is_plain and maze.ends_on_the_lattice else _HOLLOW_AND_ODD


def _light_walls(maze: Hypothesis) -> float:
    """Light blocks go against the custom, so they must make a convincing maze."""
    if maze.grid.is_rooms or not maze.inks.has_light_walls:
        return 0
    if not maze.has_outer_wall:
        return RULED_OUT
    is_marked = maze.inks.is_mark[maze.middles()[~maze.wall]]
    if not maze.gaps and is_marked.sum() == ENDS and maze.joined_share == 1:
        return _LIGHT_BLOCKS  # Dark lines that join two marks are corridors, however few they are.
    is_convincing = (
        maze.joined_share >= (MOSTLY if maze.gaps <= ENDS else ONE_PIECE)
        and min(maze.wall.shape) >= _LEAST_LIGHT_SIDE
        and maze.wall[1:-1, 1:-1].mean() < _CROWDED
        # With much colour on the floor, the light part may be a page round coloured rooms.
        and is_marked.mean() < MOSTLY
    )
    if not is_convincing:
        return RULED_OUT
    if not maze.wall[:: len(maze.wall) - 1, [0, -1]].all():
        return _NO_OUTER_WALL  # A route along the edge starts in a corner, as no door does.
    gaps = _LIGHT_WITH_GAPS if maze.gaps > ENDS else 0
    return _LIGHT_BLOCKS + gaps + (_LIGHT_AND_SPLIT if maze.joined_share < ONE_PIECE else 0)


def _count_edges(wall: Bools) -> int:
    return int(np.count_nonzero(wall[1:] != wall[:-1]) + np.count_nonzero(np.diff(wall)))


# The evidence that is cheapest, and rules out most, comes first.
_EVIDENCE = (
    fit.unclear_tiles,
    _no_maze,
    fit.idle_lines,
    _left_out,
    _open_border,
    fit.stray_edges,
    fit.blur,
    _split_floor,
    _bar_taken_in,
    _frame_taken_in,
)
