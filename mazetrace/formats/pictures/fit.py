"""Whether a hypothesis accounts for the pixels. Each function gives points of doubt."""

import numpy as np

from mazetrace.formats.border import ring_of
from mazetrace.formats.contest import CREDIBLE
from mazetrace.formats.pictures.extent import grown
from mazetrace.formats.pictures.grid import changes
from mazetrace.formats.pictures.hypothesis import Hypothesis
from mazetrace.formats.pictures.lattice import lies_on_a_lattice, share_off_lattice, usual_widths
from mazetrace.formats.pictures.pieces import ONE_PIECE

RULED_OUT = 2 * CREDIBLE  # No other evidence makes up for this.
ENDS = 2  # This many gaps, labels or letters need no explaining.

_LABEL = 1.6  # Something that is drawn across the outer wall may be a label, or else a bar.
_LETTER = 0.5  # What looks like a letter on a coarse lattice may be a wall on a finer one.
_LETTERED_SHARE = 0.02  # Where more tiles have letters, the picture shows text.
_OFF_LATTICE, _OFF_AMONG_LETTERS = 0.1, 0.25  # Arrows and letters have this share of the edges.
_STRAY = 3.0  # This is for as many edges off the lattice as are allowed.
_TINY_BLOCK = 2.8  # A block of fewer pixels can be made up by blur.
_CLUMPS = 0.02  # Blurred thin walls leave more 2x2 clumps than this share, as no maze does.
_SAMPLED_SIDE = 500
_BLURRED = 0.3  # A drawing has less than this share of its pixels between wall and floor.
_FLAT_BLOCK = 6  # A block of this many pixels shows its own shade in the middle.
_OTHER_SHADES = 0.15  # Blocks need three shades: for wall, for floor and for a grey route.
_MOST_OBLONG = 4  # A terminal's cells are about half this far from square.
_BUSY_STEP = 1.5  # In most mazes something changes on nearly every line of the lattice.
_FEW_STEPS = 2  # So few steps have a common factor by chance.
_WIDE_PIXELS = CREDIBLE - 1  # Corridors of several cells abreast are a last resort.
THIN, _NARROW, _ICON = 2, 4, 64  # In pixels, these are a fine wall, corridor and picture.


def unclear_tiles(maze: Hypothesis) -> float:
    """A tile that is part wall and part floor is a guess, except for labels at the outer wall."""
    unclear, letters = maze.grid.unclear[maze.tiles], maze.grid.lettered[maze.tiles].sum()
    rim = 2 if maze.is_rooms else int(maze.has_outer_wall)
    if unclear[grown(np.s_[0 : len(unclear), 0 : len(unclear.T)], -rim, unclear.shape)].any():
        return RULED_OUT
    if maze.is_rooms and (unclear[2:-1:2].any() or unclear[:, 2:-1:2].any()):
        return RULED_OUT  # A label is in a gap or a room, and not on an inner line.
    if unclear.sum() > ENDS * rim or letters > max(ENDS, _LETTERED_SHARE * unclear.size):
        return RULED_OUT
    return (_LABEL if unclear.any() else 0) + (_LETTER if letters else 0)


def stray_edges(maze: Hypothesis) -> float:
    """An edge that lies on no line of the lattice belongs to something that was not read."""
    if maze.grid.axes is None:
        return 0
    down, across = maze.grid.axes
    rows, cols = maze.grid.pixels_of(grown(maze.tiles, -1, maze.grid.wall.shape))
    wall = maze.inks.wall[rows, cols]
    # Pixels that an edge cuts in half fall to wall or floor by chance.
    wall_rows = wall[~down.halves(np.arange(len(wall)) + rows.start)]
    wall_cols = wall.T[~across.halves(np.arange(len(wall.T)) + cols.start)]
    share = max(
        share_off_lattice(wall_cols, rows.start, down),
        share_off_lattice(wall_rows, cols.start, across),
    )
    most = _OFF_AMONG_LETTERS if maze.grid.lettered[maze.tiles].any() else _OFF_LATTICE
    return RULED_OUT if share > most else _STRAY * share / most


def idle_lines(maze: Hypothesis) -> float:
    """A fine enough lattice fits any picture, so its lines must be needed."""
    if maze.grid.axes is None:
        return _wide_pixels(maze)
    height, width = (np.diff(each.begins[:3]).mean() for each in (maze.grid.down, maze.grid.across))
    if not maze.is_rooms and max(height / width, width / height) >= _MOST_OBLONG:
        return RULED_OUT
    is_square = abs(height - width) < min(0.3, 0.04 * width)
    codes = maze.inks.picture.codes[maze.pixels]
    for wall, pixels in [(maze.wall, codes), (maze.wall.T, codes.T)]:
        used = np.flatnonzero(wall[0::2, 1::2].any(axis=1)) if maze.is_rooms else changes(wall)
        steps = np.diff(used)
        # Walls of many greys show every line, even where the maze does not change.
        if (len(steps) and steps.mean() < _BUSY_STEP) or len(changes(pixels)) == len(wall) - 1:
            continue
        # Thin walls, taken for blocks, repeat a narrow step and a wide one.
        pairs = steps[1:] + steps[:-1]
        if not maze.is_rooms and len(pairs) > _FEW_STEPS + 1 and np.gcd.reduce(pairs) >= _NARROW:
            return RULED_OUT
        # Open ground with a few walls has idle lines too. It must be plainly drawn to be believed.
        is_plain = (is_square or 1 in steps) if maze.is_rooms else is_square and maze.is_sharp
        if not is_plain or (len(steps) > _FEW_STEPS and np.gcd.reduce(steps) > 1):
            return RULED_OUT
    return 0


def blur(maze: Hypothesis) -> float:
    """Shades between wall and floor suggest a heat map, or walls that are too small to see."""
    inks, width = maze.inks, min(maze.grid.down.width, maze.grid.across.width)
    if maze.is_sharp:
        return 0
    if not maze.is_rooms and width < _TINY_BLOCK and _is_clumped(maze):
        return RULED_OUT
    # Vivid walls are a second guess, so they must be of one colour.
    if maze.has_outer_wall and maze.joined_share >= ONE_PIECE and not inks.expected.vivid_walls:
        return 0
    if not maze.has_outer_wall and inks.blurred_share(maze.pixels) > _BLURRED:
        return RULED_OUT
    if maze.is_rooms or width < _FLAT_BLOCK:
        return 0
    codes = maze.middles()
    tenths = np.rint(10 * inks.shades[codes[~inks.is_mark[codes]]])
    counts = np.sort(np.unique(tenths, return_counts=True)[1])
    return RULED_OUT if counts[:-3].sum() > _OTHER_SHADES * len(tenths) else 0


def _is_clumped(maze: Hypothesis) -> bool:
    corner, picture = np.s_[:_SAMPLED_SIDE, :_SAMPLED_SIDE], maze.inks.picture
    wall = maze.wall[corner]
    if maze.grid.axes is None and not picture.is_lossy:  # The walls may be of many greys.
        wall = maze.inks.is_tinted[picture.codes[maze.pixels][corner]]
    is_clump = (wall[1:, 1:] == wall[:-1, :-1]) & (wall[1:, :-1] == wall[:-1, 1:])
    return bool((is_clump & (wall[1:, 1:] == wall[1:, :-1])).mean() >= _CLUMPS)


def _wide_pixels(maze: Hypothesis) -> float:
    """A pixel is likely to be a cell only where the corridors are one pixel wide."""
    wall, corridor = usual_widths(maze.wall)
    # Lines that are ruled between blocks are a pixel wide too, but there most rows are repeats.
    if wall == corridor == 1 and len(changes(maze.wall)) > len(maze.wall) / 2:
        return 0
    thinner, thicker = sorted([wall, corridor])
    is_framed = ring_of(maze.wall).mean() > ONE_PIECE or max(maze.wall.shape) <= _ICON
    if thinner > THIN or not maze.is_sharp or (thicker > _NARROW and not is_framed):
        return RULED_OUT
    if lies_on_a_lattice(maze.wall):
        return RULED_OUT
    return 1 if corridor == 1 and maze.has_outer_wall else _WIDE_PIXELS
