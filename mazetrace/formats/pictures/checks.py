"""The checks that a reading must pass, however well it scores."""

import numpy as np

from mazetrace.formats.border import box_round, ring_of
from mazetrace.formats.pictures import extent
from mazetrace.formats.pictures.candidate import ONE_PIECE, Candidate
from mazetrace.formats.pictures.lattice import Axis, share_on_lattice
from mazetrace.maze.maze import Style
from mazetrace.system.arrays import I64, Bools


def is_sound(candidate: Candidate, down: Axis, across: Axis) -> bool:
    """Whether the maze accounts for what the picture shows, so that no tile is a guess."""
    grid, inks = candidate.grid, candidate.inks
    is_rooms = grid.style == "walls"
    if min(candidate.wall.shape) < (5 if is_rooms else 3):
        return False
    if _is_too_fine(candidate):
        return False
    # Arrows and labels are drawn at the gaps in the outer wall.
    unclear = grid.unclear[candidate.tiles]
    rim = 2 if is_rooms else 1 if candidate.has_outer_wall else 0
    inner = unclear[rim : len(unclear) - rim, rim : unclear.shape[1] - rim]
    if inner.any() or unclear.sum() > (4 if is_rooms else 2):
        return False
    if grid.lettered[candidate.tiles].sum() > max(2, unclear.size / 50):
        return False
    if is_rooms and (_are_rooms_blocks(candidate.wall) or _is_a_frame(candidate)):
        return False
    # Open rooms in many pieces are a shaped maze's outline, or corridors drawn with two lines.
    is_open = not candidate.has_outer_wall or candidate.gaps > 4
    if is_rooms and is_open and candidate.joined_share < ONE_PIECE:
        return False
    if not is_rooms and (inks.expected.faint_walls or inks.expected.shaded_floor):
        return False
    if _is_a_heat_map(candidate):
        return False
    is_tiny = not is_rooms and min(grid.down.width, grid.across.width) < 2.8
    if is_tiny and not are_tiny_cells_clear(candidate):
        return False
    rows, cols = grid.pixels_of(extent.grown(candidate.tiles, -1, grid.wall.shape))
    wall = inks.wall[rows, cols]
    # Pixels that an edge cuts in half fall to wall or floor by chance.
    wall_rows = wall[~down.halves(np.arange(len(wall)) + rows.start)]
    wall_cols = wall.T[~across.halves(np.arange(len(wall.T)) + cols.start)]
    shares = (
        share_on_lattice(wall_cols, rows.start, down),
        share_on_lattice(wall_rows, cols.start, across),
    )
    return min(shares) >= (0.75 if grid.lettered[candidate.tiles].any() else 0.9)


def are_light_walls_likely(candidate: Candidate) -> bool:
    """Whether light walls make a maze that is convincing enough to go against the custom."""
    if candidate.grid.style == "walls":
        widths = [each.ends - each.begins for each in (candidate.grid.down, candidate.grid.across)]
        return all(line < room for line, room, *_ in widths)
    return (
        candidate.has_outer_wall
        and candidate.joined_share >= (0.5 if candidate.gaps <= 2 else ONE_PIECE)
        and min(candidate.wall.shape) >= 7
        and candidate.wall[1:-1, 1:-1].mean() < 0.6
        # With much colour on the floor, the light part may be a page round coloured rooms.
        and candidate.inks.is_mark[candidate.middles()[~candidate.wall]].mean() < 0.5
    )


def are_tiny_cells_clear(candidate: Candidate) -> bool:
    """Whether tiny blocks are real. Blurred thin walls leave 2x2 clumps, as no maze does."""
    inks, grid = candidate.inks, candidate.grid
    if inks.is_sharp(candidate.pixels):
        return True
    wall = candidate.wall[:500, :500]
    if grid.down.width == 1 and not inks.picture.is_lossy:  # The walls may be of many greys.
        wall = inks.shades[inks.picture.codes[candidate.pixels][:500, :500]] > 0.05
    is_clump = (wall[1:, 1:] == wall[:-1, :-1]) & (wall[1:, :-1] == wall[:-1, 1:])
    is_clump &= wall[1:, 1:] == wall[1:, :-1]
    return bool(is_clump.size and is_clump.mean() < 0.02)


def lines_in_use(wall: Bools, style: Style) -> I64:
    """The level lines of the lattice on which there is a wall, or the edge of a block."""
    if style == "walls":
        return np.flatnonzero(wall[0::2, 1::2].any(axis=1))
    return np.flatnonzero((wall[1:] != wall[:-1]).any(axis=1)) + 1


def _are_rooms_blocks(wall: Bools) -> bool:
    """Whether many rooms are filled, or the only inner walls are the sides of filled rooms."""
    filled = wall[1::2, 1::2]
    upright = wall[1::2, 2:-1:2] & ~filled[:, 1:] & ~filled[:, :-1]
    level = wall[2:-1:2, 1::2] & ~filled[1:] & ~filled[:-1]
    return bool(filled.mean() > 0.25 or (filled.any() and not upright.any() and not level.any()))


def _is_a_frame(candidate: Candidate) -> bool:
    """Whether the outer wall is a plot's frame, with an empty margin and then the true one."""
    wall = candidate.wall
    if candidate.gaps or ring_of(wall[1:-1, 1:-1]).any() or not wall[1:-1, 1:-1].any():
        return False
    inside = wall[1:-1, 1:-1]
    inner_ring = ring_of(inside[box_round(inside)])
    gaps = extent.count_runs(~inner_ring)
    # A maze of rings has a corridor round its edge too, with one way in or an end on it.
    is_marked = candidate.inks.is_mark[candidate.middles()[1::2, 1::2]]
    is_a_corridor = gaps == 1 or ring_of(is_marked).any()
    return bool(inner_ring.mean() >= 0.75 and gaps <= 2 and not is_a_corridor)


def _is_a_heat_map(candidate: Candidate) -> bool:
    """Whether the picture has many shades, and no outer wall round one piece of floor."""
    inks, grid = candidate.inks, candidate.grid
    is_a_maze = candidate.has_outer_wall and candidate.joined_share >= ONE_PIECE
    # Vivid walls are a second guess, so they must be of one colour.
    if (is_a_maze and not inks.expected.vivid_walls) or inks.is_sharp(candidate.pixels):
        return False
    if not candidate.has_outer_wall and inks.blurred_share(candidate.pixels) > 0.3:
        return True
    if grid.style == "walls" or min(grid.down.width, grid.across.width) < 6:
        return False
    # Large blocks need only three shades: for wall, for floor and for a grey route.
    codes = candidate.middles()
    shades = inks.shades[codes[~inks.is_mark[codes]]]
    tenths = np.bincount(np.rint(10 * shades.clip(-1, 2)).astype(int) + 10)
    return bool(np.sort(tenths)[:-3].sum() > 0.15 * len(shades))


def _is_too_fine(candidate: Candidate) -> bool:
    """Whether most of the lattice's lines are idle. A fine enough lattice fits any picture."""
    grid = candidate.grid
    tile_height, tile_width = (np.diff(each.begins[:3]).mean() for each in (grid.down, grid.across))
    if grid.style == "blocks" and not 1 / 4 < tile_height / tile_width < 4:
        return True
    is_square = abs(tile_height - tile_width) < min(0.3, 0.04 * tile_width)
    codes = candidate.inks.picture.codes[candidate.pixels]
    for wall, pixels in [(candidate.wall, codes), (candidate.wall.T, codes.T)]:
        steps = np.diff(lines_in_use(wall, grid.style))
        if len(steps) and steps.mean() < 1.5:
            continue
        if np.count_nonzero((pixels[1:] != pixels[:-1]).any(axis=1)) == len(wall) - 1:
            continue  # Walls of many greys show every line.
        # Thin walls, taken for blocks, repeat a narrow step and a wide one.
        is_paired = len(steps) > 4 and np.gcd.reduce(steps[1:] + steps[:-1]) > 3
        if is_paired and grid.style == "blocks":
            return True
        # Open ground with a few walls has idle lines too. It must be plainly drawn to be believed.
        is_plain = grid.style == "walls" or candidate.inks.is_sharp(candidate.pixels)
        is_needed = is_square or (grid.style == "walls" and 1 in steps)
        if not (is_needed and is_plain) or (len(steps) > 2 and np.gcd.reduce(steps) > 1):
            return True
    return False
