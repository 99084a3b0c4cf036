"""Trying the ways in which a picture could be a maze, and weighing them by the evidence."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.pictures import extent
from mazetrace.formats.pictures.candidate import ONE_PIECE, Candidate
from mazetrace.formats.pictures.checks import (
    are_light_walls_likely,
    are_tiny_cells_clear,
    is_sound,
    lines_in_use,
)
from mazetrace.formats.pictures.colours import EXPECTATIONS, Inks, sort_colours
from mazetrace.formats.pictures.decoding import Picture
from mazetrace.formats.pictures.grid import Grid, merged_columns, pixel_grid, sample_grid
from mazetrace.formats.pictures.lattice import Axis, fit_axes, usual_widths
from mazetrace.formats.pictures.regions import regions
from mazetrace.system.arrays import Window

_MOST_PIXELS_TRIED_TWICE = 16_000_000  # A larger picture must be refused in good time.
_TOO_CLOSE = 0.3  # Scores that differ by less than this decide nothing.


def best_reading(picture: Picture, light_walls: list[bool]) -> Candidate | None:
    """Pick the best reading. `light_walls` has False to try dark walls, and True for light."""
    best: dict[bool, Candidate] = {}
    for candidates in _candidates_by_region(picture, light_walls):
        # Of two that are as good, the one that leaves out less of the picture comes first.
        for candidate in sorted(candidates, key=lambda candidate: -candidate.wall.size):
            is_light = candidate.inks.has_light_walls
            if is_light not in best or candidate.score > best[is_light].score + 0.1:
                best[is_light] = candidate
        if any(candidate.is_convincing for candidate in best.values()):
            break
    is_close = len(best) == 2 and abs(best[True].score - best[False].score) < _TOO_CLOSE
    if is_close and best[True].grid.style == "walls":
        return best[True]  # Thin lines are walls, rather than corridors between thick walls.
    if is_close:
        raise BadInput(
            "either colour in the picture could be wall; "
            "--invert takes the light one, and --format image the dark one"
        )
    return max(best.values(), key=lambda candidate: candidate.score, default=None)


def _candidates_by_region(picture: Picture, light_walls: list[bool]) -> Iterator[list[Candidate]]:
    has_found_any = False
    is_huge = picture.codes.size > _MOST_PIXELS_TRIED_TWICE
    for expected in EXPECTATIONS[:1] if is_huge else EXPECTATIONS:
        for region in regions(picture):
            found: list[Candidate] = []
            for is_light in light_walls:
                inks = sort_colours(picture, region, is_light, expected)
                if inks is None or any(candidate.is_beyond_doubt for candidate in found):
                    continue
                is_guess = is_light and False in light_walls
                candidates = _candidates(inks, region)
                found += filter(are_light_walls_likely, candidates) if is_guess else candidates
            has_found_any |= bool(found)
            yield found
        if has_found_any:
            return


def pixel_reading(inks: Inks, region: Window) -> Candidate:
    """Read each pixel as a cell, leaving out any margin round an outer wall."""
    grid = pixel_grid(inks.wall)
    tiles = extent.outer_wall(grid, inks, region)
    if tiles is not None:
        walled = Candidate(inks, grid, tiles, True)
        if walled.wall.sum() >= 0.6 * inks.wall[region].sum() and not walled.wall.all():
            return walled
    return Candidate(inks, grid, region, False)


def _candidates(inks: Inks, region: Window) -> list[Candidate]:
    if not inks.expected.faint_walls and (found := _pixel_candidates(inks, region)):
        return found
    with_letters: list[Candidate] = []
    for down, across in _lattices(inks, region):
        grid = sample_grid(inks, down, across, region)
        found = _extents(inks, grid, region)
        if found and grid.style == "blocks" and grid.across.width < 0.7 * grid.down.width:
            found = _with_square_blocks(found, region)
        found = [c for c in found if is_sound(c, down, across)]
        # What looks like letters on a coarse lattice may be walls on a finer one.
        if found and not any(grid.lettered[c.tiles].any() for c in found):
            return found
        with_letters = with_letters or found
    return with_letters


def _pixel_candidates(inks: Inks, region: Window) -> list[Candidate]:
    """Find the readings of a picture whose walls and corridors are both one pixel wide."""
    if usual_widths(inks.wall[region]) != (1, 1):
        return []
    found = _extents(inks, pixel_grid(inks.wall), region)
    found = [c for c in found if usual_widths(c.wall) == (1, 1) and are_tiny_cells_clear(c)]
    # Lines that are ruled between blocks are a pixel wide too, but there most rows are repeats.
    return [c for c in found if len(lines_in_use(c.wall, "blocks")) >= 0.55 * (len(c.wall) - 1)]


def _lattices(inks: Inks, region: Window) -> list[tuple[Axis, Axis]]:
    wall = inks.wall[region]
    downs, acrosses = fit_axes(wall.T, region[0].start), fit_axes(wall, region[1].start)
    return sorted(product(downs, acrosses), key=lambda pair: -pair[0].pitch * pair[1].pitch)


def _extents(inks: Inks, grid: Grid, region: Window) -> list[Candidate]:
    found = []
    filled = extent.filled_region(grid, region)
    if filled is not None:
        bare = Candidate(inks, grid, filled, False)
        is_whole = not bare.walls_outside and bare.wall.any() and not bare.wall.all()
        # With no edge to be seen, only a dense maze in one piece shows where it stops.
        is_dense = min(bare.wall.shape) >= 5 and bare.wall.mean() >= 0.25
        if is_whole and (not bare.has_unseen_edge or (is_dense and bare.joined_share >= ONE_PIECE)):
            found.append(bare)
    # An outer wall that merges with the page lies just outside the region.
    has_page = grid.wall[grid.tiles_in(region)].shape != grid.wall.shape
    for reach in (0, 1, 2) if has_page else (0,):
        tiles = extent.outer_wall(grid, inks, region, reach)
        if tiles is None or any(c.has_outer_wall and c.tiles == tiles for c in found):
            continue
        walled = Candidate(inks, grid, tiles, True)
        # A few rows of a larger maze can look like an outer wall with many gaps.
        is_part = walled.gaps > 2 and walled.walls_outside > 0
        is_part = is_part or extent.runs_on(grid, tiles)
        if not is_part and not walled.wall[1:-1, 1:-1].all():
            found.append(walled)
    return found


def _with_square_blocks(found: list[Candidate], region: Window) -> list[Candidate]:
    """Merge the blocks of a terminal, which are often two or three characters wide."""
    last = found[-1]
    changes = lines_in_use(last.wall.T, "blocks")
    count = int(np.gcd.reduce(np.diff(changes)))
    if count < 2 or len(changes) < 5:
        return found
    grid = merged_columns(last.grid, last.tiles[1].start + int(changes[0]), count)
    return _extents(last.inks, grid, region)
