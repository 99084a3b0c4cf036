"""Whether a hypothesis accounts for the pixels. Each function gives points of doubt."""

import numpy as np

from mazetrace.formats.border import ring_of
from mazetrace.formats.contest import CREDIBLE
from mazetrace.formats.pictures.colours import MOST_FLAT_COLOURS
from mazetrace.formats.pictures.grid import THIN, changes
from mazetrace.formats.pictures.hypothesis import Hypothesis, grown
from mazetrace.formats.pictures.lattice import ROOMS, lies_on_a_lattice
from mazetrace.formats.pieces import ONE_PIECE
from mazetrace.system.arrays import I64

RULED_OUT = 2 * CREDIBLE  # No other evidence makes up for this.
ENDS = 2  # This many gaps, labels or letters need no explaining.

_LABEL = 1.6  # Something that is drawn across the outer wall may be a label, or else a bar.
_LETTERED_SHARE = 0.02  # Where more tiles have letters, the picture shows text.
_OFF_LATTICE, _OFF_AMONG_LETTERS = 0.1, 0.25  # Arrows and letters have this share of the edges.
_STRAY = 3.0  # This is for as many edges off the lattice as are allowed.
_TINY_BLOCK = 2.8  # A block of fewer pixels can be made up by blur, or be a speck of a letter.
_FEW_TILES = 8  # Fewer tiles than this, of under two pixels each, fit any picture.
_COLOUR_STEP = 2.5  # A JPEG keeps colour for every second pixel, so it can hide a closer line.
_CLUMPS = 0.02  # Blurred thin walls leave more 2x2 clumps than this share, as no maze does.
_SPECKS = 0.2  # Floor whose largest piece has a smaller share is the letters of a text.
_SAMPLE = np.s_[:500, :500]
_BLURRED = 0.3  # A drawing has less than this share of its pixels between wall and floor.
_FLAT_BLOCK = 6  # A block of this many pixels shows its own shade in the middle.
_OTHER_SHADES = 0.15  # Blocks need three shades: for wall, for floor and for a grey route.
_SQUARE_PIXELS, _SQUARE_SHARE = 0.3, 0.04  # The fitted sides of a square differ by less.
_BUSY_STEP = 1.5  # In most mazes something changes on nearly every line of the lattice.
_BUT_FOR_LETTERS = 0.8  # On too fine a lattice, the strokes of letters are the rest of the walls.
_FEW_STEPS = 2  # So few steps have a common factor by chance.
_NARROW, _ICON = 4, 64  # In pixels, these are a fine corridor, and a picture drawn pixel by pixel.
_WIDE_PIXELS, _IN_AN_ICON = CREDIBLE - 1, 5.0  # Corridors of several cells abreast are unusual.


def unclear_tiles(maze: Hypothesis) -> float:
    """A tile that is part wall and part floor is a guess, except for labels at the outer wall."""
    if maze.grid.axes is None:
        return 0
    unclear, letters = maze.grid.unclear[maze.tiles], maze.grid.lettered[maze.tiles].sum()
    rim = 2 if maze.grid.is_rooms else int(maze.has_outer_wall)
    if unclear[rim : -rim or None, rim : -rim or None].any() or unclear.sum() > ENDS * rim:
        return RULED_OUT
    if maze.grid.is_rooms and (unclear[2:-1:2].any() or unclear[:, 2:-1:2].any()):
        return RULED_OUT  # A label is in a gap or a room, and not on an inner line.
    if letters > max(ENDS, _LETTERED_SHARE * unclear.size):
        return RULED_OUT
    return _LABEL if unclear.any() else 0


def stray_edges(maze: Hypothesis) -> float:
    """An edge that lies on no line of the lattice belongs to something that was not read."""
    grid, wall, shares = maze.grid, maze.inks.wall, []
    if grid.axes is None:
        return 0
    rows, cols = grid.pixels_of(grown(maze.tiles, -1))
    views = [(wall.T, grid.across, cols, rows), (wall, grid.down, rows, cols)]
    for axis, (view, strips, across, along) in zip(grid.axes, views, strict=True):
        # Pixels that an edge cuts in half fall to wall or floor by chance, so they are skipped.
        cells = strips.part(ROOMS) if grid.is_rooms else strips
        insides = cells.insides[:, cells.within(across)].ravel().clip(0, len(view) - 1)
        shares.append(axis.share_astray(view[:, along], insides, along.start))
    most = _OFF_AMONG_LETTERS if grid.lettered[maze.tiles].any() else _OFF_LATTICE
    return RULED_OUT if max(shares) > most else _STRAY * max(shares) / most


def idle_lines(maze: Hypothesis) -> float:
    """A fine enough lattice fits any picture, so its lines must be needed."""
    grid = maze.grid
    if grid.axes is None:
        return _wide_pixels(maze)
    height, width = grid.down.step, grid.across.step
    is_square = abs(height - width) < min(_SQUARE_PIXELS, _SQUARE_SHARE * width)
    codes = maze.inks.picture.codes[maze.pixels]
    # Blocks with no outer wall end on lines of the lattice, so those lines are in use too.
    is_bare = not (grid.is_rooms or maze.has_outer_wall)
    for wall, pixels in [(maze.wall, codes), (maze.wall.T, codes.T)]:
        used = np.flatnonzero(wall[0::2, 1::2].any(axis=1)) if grid.is_rooms else changes(wall)
        steps = np.diff([0, *used, len(wall)] if is_bare else used)
        if grid.is_rooms and _keep_to_fewer_lines(wall[2:-1:2, 1::2].sum(axis=1)):
            return RULED_OUT
        # Walls of many greys show every line, even where the maze does not change.
        if (len(steps) and steps.mean() < _BUSY_STEP) or len(changes(pixels)) == len(wall) - 1:
            continue
        # Thin walls, taken for blocks, repeat a narrow step and a wide one.
        pairs = steps[1:] + steps[:-1]
        if not grid.is_rooms and len(pairs) > _FEW_STEPS + 1 and np.gcd.reduce(pairs) >= _NARROW:
            return RULED_OUT
        # Open ground with a few walls has idle lines too. It must be plainly drawn to be believed.
        is_plain = (is_square or 1 in steps) if grid.is_rooms else is_square and maze.is_sharp
        if not is_plain or (len(steps) > _FEW_STEPS and np.gcd.reduce(steps) > 1):
            return RULED_OUT
    return 0


def _keep_to_fewer_lines(walls: I64) -> bool:
    """Whether nearly all the inner walls lie on a coarser lattice, so that the rest are letters.

    `walls` has the number of walls on each inner line.
    """
    spacings = range(2, 1 + len(walls) // _FEW_STEPS)
    coarse = (walls[step - 1 :: step] for step in spacings if (len(walls) + 1) % step == 0)
    return any(lines.all() and lines.sum() >= _BUT_FOR_LETTERS * walls.sum() for lines in coarse)


def _wide_pixels(maze: Hypothesis) -> float:
    """A pixel is likely to be a cell only where the corridors are one pixel wide."""
    (wall, corridor), ring = maze.usual_widths, ring_of(maze.wall)
    # Lines that are ruled between blocks are a pixel wide too, but there most rows are repeats.
    if wall == corridor == 1 and len(changes(maze.wall)) > len(maze.wall) / 2:
        return 0
    # Walls that reach no edge of the picture may be its corridors.
    is_icon = max(maze.inks.wall.shape) <= _ICON and ring.any()
    is_fine = max(wall, corridor) <= _NARROW or is_icon or ring.mean() > ONE_PIECE
    if (
        min(wall, corridor) > THIN
        or not (maze.is_sharp and is_fine)
        or lies_on_a_lattice(maze.wall)
    ):
        return RULED_OUT
    return 1 if corridor == 1 and maze.has_outer_wall else _IN_AN_ICON if is_icon else _WIDE_PIXELS


def blur(maze: Hypothesis) -> float:
    """Shades between wall and floor suggest a heat map, or walls that are too small to see."""
    inks, grid = maze.inks, maze.grid
    width = min(grid.down.width, grid.across.width)
    if not grid.is_rooms and width < _TINY_BLOCK:
        is_smoothed = np.count_nonzero(inks.picture.counts(maze.pixels)) > MOST_FLAT_COLOURS
        is_text = is_smoothed and maze.joined_share < _SPECKS
        fits_by_chance = 1 < width < THIN and min(maze.wall.shape) < _FEW_TILES
        if is_text or fits_by_chance or (not maze.is_sharp and _is_clumped(maze)):
            return RULED_OUT
    is_smeared = inks.picture.is_lossy and min(grid.down.step, grid.across.step) < _COLOUR_STEP
    if grid.is_rooms and is_smeared and inks.marked[maze.pixels].any():
        return RULED_OUT
    # Vivid walls are a second guess, so they must be of one colour.
    is_whole = maze.has_outer_wall and maze.joined_share >= ONE_PIECE
    if (is_whole and not inks.colouring.has_vivid_walls) or maze.is_sharp:
        return 0
    if not maze.has_outer_wall and inks.blurred_share(maze.pixels) > _BLURRED:
        return RULED_OUT
    if grid.is_rooms or width < _FLAT_BLOCK:
        return 0
    codes = maze.middles()
    tenths = np.rint(10 * inks.shades[codes[~inks.is_mark[codes]]])
    counts = np.sort(np.unique(tenths, return_counts=True)[1])
    return RULED_OUT if counts[:-3].sum() > _OTHER_SHADES * len(tenths) else 0


def _is_clumped(maze: Hypothesis) -> bool:
    wall, picture = maze.wall[_SAMPLE], maze.inks.picture
    if maze.grid.axes is None and not picture.is_lossy:  # The walls may be of many greys.
        wall = maze.inks.is_tinted[picture.codes[maze.pixels][_SAMPLE]]
    is_level = wall[:, 1:] == wall[:, :-1]
    return bool((is_level[1:] & is_level[:-1] & (wall[1:] == wall[:-1])[:, 1:]).mean() >= _CLUMPS)
