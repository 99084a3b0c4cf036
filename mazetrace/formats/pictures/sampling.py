"""Sampling the tiles where a picture's strips cross: blocks, or else rooms, lines and posts."""

from typing import NamedTuple

import numpy as np

from mazetrace.formats.pictures.colours import Inks, has_hue_of
from mazetrace.formats.pictures.lattice import LINES, ROOMS, Strips, count_in
from mazetrace.system.arrays import EVERYWHERE, F64, I64, Bools, Window

_LEAST_WITH_A_RIM = 5  # A cell of fewer pixels on a side has no rim and middle.
_MIXED = 0.3  # Blur leaves less than this share of a small cell in the other colour.
_SHOWING, _COVERED = 0.45, 0.9  # A wall under a mark shows in part, and leaves next to no floor.

_POINTS = 5  # A line is sampled at this many points, of which the two extremes are ignored.
_THIN = 3  # A line of fewer pixels may never reach the walls' full shade.
_HAIRLINE, _NEARLY_ALL = 2.5, 0.9  # Narrower floor is a seam, unless nearly all posts stand.
_MOST_FILLED = 0.4  # Where more of the rooms are filled, they are blocks.
_OUTLIERS = 0.03  # So many of the lines may be in an odd shade.
_LEAST_CONTRAST = 0.2  # Lines whose shades differ by less are all ruled alike.
_FAINT = 0.85  # Walls below this shade are thinner than a pixel.
_ASIDE = 0.4  # A line whose middle is this near to two pixels may show in either.
_ROUTE = 5  # So many rooms in colour show a route.
# From 0 for an opening to 1 for a wall, a line is wall above the first shade. Within the second
# of it the line is in doubt, as it is if its own shades reach both of the last two.
_WALL_SHADE, _DOUBTFUL, _PLAINLY_OPEN, _PLAINLY_WALL = 0.45, 0.1, 0.2, 0.8


class Tiles(NamedTuple):
    wall: Bools
    unclear: Bools  # These tiles are partly wall and partly floor.
    lettered: Bools  # These tiles are floor with a letter or a dot in the walls' colour.


def sample_cells(inks: Inks, rows: Strips, cols: Strips, most_stray: float = 0) -> Tiles:
    """A cell's rim decides, since letters are central. `most_stray` of it may disagree."""
    down, across = rows.insides, cols.insides
    area, (short, long) = len(down) * len(across), sorted([len(down), len(across)])
    inked, marked = count_in(inks.wall, down, across), count_in(inks.marked, down, across)
    if short < _LEAST_WITH_A_RIM:
        wall, unclear = inked > area / 2, np.minimum(inked, area - inked) > max(_MIXED * area, 1)
        if short > 1 and marked.any():  # A mark can spill over the middle of the wall beside it.
            down, across = (each.middle_pixels(int(each.width)) for each in (rows, cols))
            area, is_marked = len(down) * len(across), marked > 0
            inked, marked = count_in(inks.wall, down, across), count_in(inks.marked, down, across)
            wall |= is_marked & (inked >= _SHOWING * area) & (inked + marked >= _COVERED * area)
        return Tiles(wall, unclear, np.zeros_like(unclear))
    rim = area - (short - 2) * (long - 2)
    inked_rim = inked - count_in(inks.wall, down[1:-1], across[1:-1])
    wall = (inked_rim > rim / 2) & (marked < area / 2)
    has_stray_ink = np.where(wall, area - inked, inked) >= long / 2
    # The blurred edge of a mark can pass for wall, and a wall can have a mark drawn over it.
    has_stray_ink &= marked < np.minimum(inked, area - inked) / 2
    stray_rim = np.minimum(inked_rim, rim - inked_rim)
    unclear = has_stray_ink & (stray_rim > most_stray * rim)
    return Tiles(wall, unclear, has_stray_ink & ~wall & ~unclear & (inked_rim < inked / 2))


def sample_rooms(inks: Inks, rows: Strips, cols: Strips, region: Window) -> Tiles | None:
    """Sample the picture as thin walls, or return None if the lines are only ruled on blocks."""
    room_rows, room_cols = rows.part(ROOMS), cols.part(ROOMS)
    if max(room_rows.width, room_cols.width) < min(
        _HAIRLINE, *(s.part(LINES).width for s in (rows, cols))
    ):
        posts = sample_cells(inks, rows.part(LINES), cols.part(LINES)).wall
        posts = posts[rows.part(LINES).within(region[0]), cols.part(LINES).within(region[1])]
        if not posts.size or posts.mean() < _NEARLY_ALL:
            return None
    rooms = sample_cells(inks, room_rows, room_cols)
    inside = room_rows.within(region[0]), room_cols.within(region[1])
    empty = np.zeros_like(rooms.wall)
    empty[inside] = ~rooms.wall[inside]
    if not empty.any() or rooms.wall[inside].mean() > _MOST_FILLED:
        return None

    # Only the lines between two empty rooms show whether the lines are walls.
    codes = inks.picture.codes
    upright = _line_shades(inks.shades, codes, room_rows, cols)
    level = _line_shades(inks.shades, codes.T, room_cols, rows)
    pairs = [(upright[1], empty), (level[1], empty.T)]
    shades = np.hstack([lines[e[:, 1:] & e[:, :-1]] for lines, e in pairs]).clip(0, 1)
    if not len(shades):
        return None
    open_shade, darkest = np.quantile(shades, [_OUTLIERS, 1 - _OUTLIERS])
    wall_shade = np.median(shades[shades >= (open_shade + shades.max()) / 2])
    is_varied = wall_shade - open_shade > max(_LEAST_CONTRAST, wall_shade / 2)
    if not is_varied or (rooms.wall[inside].any() and darkest < wall_shade / 2):
        return None

    wall, unclear, lettered = np.zeros((3, len(rows.begins), len(cols.begins)), bool)
    wall[ROOMS, ROOMS], unclear[ROOMS, ROOMS], lettered[ROOMS, ROOMS] = rooms
    coloured = _coloured_lines(inks, rows, cols, wall_shade) if inks.marked.any() else [False] * 2
    for axis, (lines, along) in enumerate(zip((upright, level), inside, strict=True)):
        # A bar beside the outer wall darkens the whole line, and its gaps too.
        bar = np.minimum(lines[1, along].min(axis=0), np.median(lines[1, along], 0) - wall_shade)
        lines = (lines - bar.clip(0)).clip(0, 1)
        low, middle, high = (lines - open_shade) / (wall_shade - open_shade)
        is_broken = (low < _PLAINLY_OPEN) & (high > _PLAINLY_WALL)
        is_doubtful = is_broken | (np.abs(middle - _WALL_SHADE) < _DOUBTFUL)
        is_wall = middle > _WALL_SHADE
        wall.swapaxes(0, axis)[ROOMS, 2:-1:2] = is_wall
        unclear.swapaxes(0, axis)[ROOMS, 2:-1:2] = is_doubtful | (coloured[axis] & ~is_wall)
    for strips, length, view in zip((rows, cols), codes.shape, (wall, wall.T), strict=True):
        view[(strips.ends < -strips.slack) | (strips.begins > length + strips.slack)] = False
    wall[2:-1:2, 2:-1:2] = (
        wall[1:-2:2, 2:-1:2] | wall[3::2, 2:-1:2] | wall[2:-1:2, 1:-2:2] | wall[2:-1:2, 3::2]
    )
    return Tiles(wall, unclear, lettered)


def _line_shades(shades: F64, codes: I64, rooms: Strips, cols: Strips) -> F64:
    """Give a low, the middle and a high shade of the upright line between each two rooms.

    A shade is summed across the line, so a wall that is blurred over two pixels counts in full.
    """
    lines, along = cols.part(np.s_[2:-1:2]), rooms.insides.clip(0, len(codes) - 1)
    is_thin = lines.width < _THIN
    width = min(lines.width + 2 * lines.slack, (lines.width + rooms.width) / 2) if is_thin else 2
    band = lines.middle_pixels(max(1, round(width))).clip(0, codes.shape[1] - 1)
    points = along[np.linspace(0, len(along) - 1, _POINTS).round().astype(int)]
    sums = np.array([sum(shades[codes[rows][:, each]] for each in band) for rows in points])
    return np.sort(sums if is_thin else sums / len(band), axis=0)[1:-1]


def _coloured_lines(inks: Inks, rows: Strips, cols: Strips, wall_shade: float) -> list[Bools]:
    """Find the upright and level lines that have colour along them, and so may only seem open.

    Such a line may be a wall of another colour, or a thin wall that has blurred into a mark.
    """
    picture, is_mark, found = inks.picture, inks.is_mark, []
    codes = picture.codes_at(rows.centres[ROOMS], cols.centres[ROOMS])
    route = picture.colours[codes[is_mark[codes]]]
    if len(route) >= _ROUTE and wall_shade >= _FAINT:  # A route colours openings too.
        is_mark = is_mark & ~has_hue_of(np.median(route, axis=0), picture.colours)
    is_dark = (inks.darkness > _WALL_SHADE * wall_shade) & (not inks.is_sharp(EVERYWHERE))
    marked, smudged = is_mark[picture.codes], (is_mark & is_dark)[picture.codes]
    for rooms, strips in [(rows, cols), (cols, rows)]:
        along, lines = rooms.part(ROOMS).insides, strips.part(np.s_[2:-1:2])
        is_full = count_in(marked, along, strips.middle_pixels(1)) == len(along)
        is_alone = is_full[:, 2:-1:2] & ~is_full[:, 1:-2:2] & ~is_full[:, 3::2]
        middles = ((lines.centres + way).astype(int)[None] for way in (-_ASIDE, _ASIDE))
        sides = [count_in(smudged, along, middle) for middle in middles]
        is_smudged = (np.maximum(*sides) >= len(along) / 2) & (lines.width < _THIN)
        found.append((is_alone & (len(along) >= _THIN)) | is_smudged)
        marked, smudged = marked.T, smudged.T
    return found
