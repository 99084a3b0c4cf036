"""The checks that a reading must pass, however well it scores."""

import numpy as np

from shared.formats.pictures import extent
from shared.formats.pictures.candidate import Candidate
from shared.formats.pictures.lattice import Axis, share_on_lattice
from shared.maze import Style
from shared.system.arrays import I64, Bools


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
    if inner.any() or unclear.sum() > 4:
        return False
    if grid.lettered[candidate.tiles].sum() > max(2, unclear.size / 50):
        return False
    if is_rooms and candidate.wall[1::2, 1::2].mean() > 0.25:
        return False
    if not is_rooms and inks.expected.faint_walls:
        return False
    is_shaded = not inks.is_sharp(candidate.pixels) and inks.blurred_share(candidate.pixels) > 0.3
    if is_shaded and not candidate.has_outer_wall:  # Such as a heat map.
        return False
    is_tiny = not is_rooms and min(grid.down.width, grid.across.width) < 2.8
    if is_tiny and not are_tiny_cells_clear(candidate):
        return False
    rows, cols = grid.pixels_of(extent.grown(candidate.tiles, -1, grid.wall.shape))
    wall = inks.wall[rows, cols]
    shares = share_on_lattice(wall.T, rows.start, down), share_on_lattice(wall, cols.start, across)
    return min(shares) >= (0.75 if grid.lettered[candidate.tiles].any() else 0.9)


def are_light_walls_likely(candidate: Candidate) -> bool:
    """Dark walls are the custom, so light ones must make a maze that looks like one."""
    if candidate.grid.style == "walls":
        widths = [
            strips.ends - strips.begins for strips in (candidate.grid.down, candidate.grid.across)
        ]
        return all(line < room for line, room, *_ in widths)
    return (
        candidate.has_outer_wall
        and candidate.joined_share >= 0.5
        and min(candidate.wall.shape) >= 7
        and candidate.wall[1:-1, 1:-1].mean() < 0.6
    )


def are_tiny_cells_clear(candidate: Candidate) -> bool:
    """Blurred thin walls can pass for tiny blocks, but they leave 2x2 clumps, as no maze does."""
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


def _is_too_fine(candidate: Candidate) -> bool:
    """Whether most of the lattice's lines are idle. A fine enough lattice fits any picture."""
    grid = candidate.grid
    tile_height, tile_width = (
        np.diff(strips.begins[:3]).mean() for strips in (grid.down, grid.across)
    )
    is_square = abs(tile_height - tile_width) < 0.3
    for wall in (candidate.wall, candidate.wall.T):
        steps = np.diff(lines_in_use(wall, grid.style))
        if len(steps) and steps.mean() < 1.5:
            continue
        # Open ground with a few walls has idle lines too. It must be plainly drawn to be believed.
        is_plain = grid.style == "walls" or candidate.inks.is_sharp(candidate.pixels)
        is_needed = is_square or (grid.style == "walls" and 1 in steps)
        if not (is_needed and is_plain) or (len(steps) > 2 and np.gcd.reduce(steps) > 1):
            return True
    return False
