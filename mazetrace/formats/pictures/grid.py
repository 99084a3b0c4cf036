"""Sampling a picture on a lattice: which of its tiles are wall, and which are in doubt."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from mazetrace.formats.pictures.colours import Inks, has_hue_of
from mazetrace.formats.pictures.lattice import Axis
from mazetrace.maze.maze import Style
from mazetrace.system.arrays import EVERYWHERE, F64, I64, Bools, Window

_POINTS_ALONG_A_LINE = 5
_TOO_MANY_FOR_CHANCE = 5  # So many edges on one step, or rooms in one colour, are meant.
_CHARACTER = 0.7  # A terminal's character is narrower than this share of its height.
_LEAST_WITH_A_RIM = 5  # A cell of fewer pixels on a side has no rim and middle.
_THIN_LINE = 3  # A line of fewer pixels may never reach the walls' full shade.
_NEARLY_ALL = 0.9
_MOST_FILLED = 0.4  # Where more of the rooms are filled, they are blocks.
_FAINT = 0.85  # Walls below this shade are thinner than a pixel.
# From 0 for an opening to 1 for a wall, a line is wall above the first shade. Within the second
# of it the line is in doubt, as it is if its own shades reach both of the last two.
_WALL_SHADE, _DOUBTFUL, _PLAINLY_OPEN, _PLAINLY_WALL = 0.45, 0.1, 0.2, 0.8
_Tiles = tuple[Bools, Bools, Bools]  # These are the wall, the unclear and the lettered tiles.
_LINES, _ROOMS = slice(0, None, 2), slice(1, None, 2)  # With thin walls, strips alternate.


class Strips(NamedTuple):
    """The rows, or the columns, of a grid: the pixels at which each begins and ends."""

    begins: F64
    ends: F64
    slack: float

    @property
    def centres(self) -> F64:
        return (self.begins + self.ends) / 2

    @property
    def width(self) -> float:
        return float((self.ends - self.begins).min())

    def part(self, which: slice | Bools | I64) -> "Strips":
        return Strips(self.begins[which], self.ends[which], self.slack)

    def within(self, pixels: slice, reach: float = 0) -> slice:
        """The strips whose centres are among these pixels, or within reach of them."""
        first, last = np.searchsorted(self.centres, [pixels.start - reach, pixels.stop + reach])
        return slice(int(first), int(last))

    def pixels_of(self, span: slice) -> slice:
        return slice(
            max(0, round(self.begins.item(span.start))), round(self.ends.item(span.stop - 1))
        )

    def insides(self) -> tuple[I64, int]:
        """The first pixel of each strip that is clear of its edges, and how many such follow."""
        size = max(1, int(0.9 * self.width - 2 * self.slack))
        return np.floor(self.centres - size / 2 + 0.5).astype(np.int64), size


@dataclass(frozen=True)
class Grid:
    """Tiles over the whole picture.

    With blocks, a tile is a cell. With thin walls, the odd rows and columns cross in the rooms,
    and the tiles between the rooms are walls, openings and posts.
    """

    style: Style
    down: Strips
    across: Strips
    wall: Bools
    unclear: Bools  # These tiles are partly wall and partly floor.
    lettered: Bools  # These tiles are floor with a letter or a dot in the walls' colour.
    axes: tuple[Axis, Axis] | None  # With None, each tile is a pixel.

    def tiles_in(self, pixels: Window) -> Window:
        return self.down.within(pixels[0]), self.across.within(pixels[1])

    def pixels_of(self, tiles: Window) -> Window:
        return self.down.pixels_of(tiles[0]), self.across.pixels_of(tiles[1])


def changes(tiles: Bools) -> I64:
    """The rows that differ from the row above."""
    return np.flatnonzero((tiles[1:] != tiles[:-1]).any(axis=1)) + 1


def merged_columns(grid: Grid, region: Window) -> Grid:
    """Merge the blocks of a terminal, which are often two or three characters wide."""
    if grid.style == "walls" or grid.across.width >= _CHARACTER * grid.down.width:
        return grid
    rows, cols = grid.tiles_in(region)
    edges = changes(grid.wall[rows, cols].T) + cols.start
    count = int(np.gcd.reduce(np.diff(edges))) if len(edges) >= _TOO_MANY_FOR_CHANCE else 1
    if count == 1:
        return grid
    lefts = np.arange(edges[0] % count, grid.wall.shape[1] - count + 1, count)
    across = grid.across.part(lefts)._replace(ends=grid.across.ends[lefts + count - 1])
    wall, unclear, lettered = (mask[:, lefts] for mask in (grid.wall, grid.unclear, grid.lettered))
    return replace(grid, across=across, wall=wall, unclear=unclear, lettered=lettered)


def pixel_grid(wall: Bools) -> Grid:
    places = (np.arange(length, dtype=np.float64) for length in wall.shape)
    down, across = (Strips(begins, begins + 1, 0) for begins in places)
    nowhere = np.broadcast_to(False, wall.shape)
    return Grid("blocks", down, across, wall, nowhere, nowhere, None)


def sample_grid(inks: Inks, down: Axis, across: Axis, region: Window) -> Grid:
    """Sample the picture as thin walls or as ruled blocks, whichever `region` shows."""
    height, width = inks.wall.shape
    rows = Strips(*down.strips(height), down.slack)
    cols = Strips(*across.strips(width), across.slack)
    thinner, thicker = sorted([down.wall, across.wall])
    has_lines = thinner > 0 and thicker <= 2 * thinner + 1.5
    if has_lines and not (down.is_even and across.is_even):
        rooms = _room_tiles(inks, rows, cols, region)
        if rooms is not None:
            return Grid("walls", rows, cols, *rooms, (down, across))
    rows, cols = _blocks_along(rows, down, height), _blocks_along(cols, across, width)
    return Grid(
        "blocks", rows, cols, *_sample_cells(inks, rows, cols, most_stray=0.2), (down, across)
    )


def _blocks_along(strips: Strips, axis: Axis, length: int) -> Strips:
    """Leave out the lines that are ruled between blocks, and blocks that are mostly cut off."""
    if not axis.is_even:
        strips = strips.part(strips.ends - strips.begins > axis.pitch / 2)
    return strips.part(strips.within(slice(0, length), reach=0.1 * strips.width))


def _sample_cells(inks: Inks, rows: Strips, cols: Strips, most_stray: float) -> _Tiles:
    """Which cells are wall, unclear and lettered. A cell's rim decides, since letters are central.

    A cell is unclear if more than `most_stray` of its rim is of the other kind.
    """
    (tops, height), (lefts, width) = rows.insides(), cols.insides()
    area = height * width
    inked = _count(inks.wall, tops, height, lefts, width)
    if min(height, width) < _LEAST_WITH_A_RIM:
        unclear = np.minimum(inked, area - inked) > max(0.3 * area, 1)
        wall = inked > area / 2
        if min(height, width) > 1:  # A mark can spill over most of the wall beside it.
            marked = _count(inks.marked, tops, height, lefts, width)
            wall |= (inked >= area / 3) & (inked + marked >= 0.85 * area)
            if marked.any():
                wall |= (marked > 0) & _is_wall_round_a_mark(inks, rows, cols)
        return wall, unclear, np.zeros_like(unclear)
    rim = area - (height - 2) * (width - 2)
    inked_rim = inked - _count(inks.wall, tops + 1, height - 2, lefts + 1, width - 2)
    marked = _count(inks.marked, tops, height, lefts, width)
    wall = (inked_rim > rim / 2) & (marked < area / 2)
    has_stray_ink = np.where(wall, area - inked, inked) >= max(height, width) / 2
    # The blurred edge of a mark can pass for wall, and a wall can have a mark drawn over it.
    has_stray_ink &= marked < np.minimum(inked, area - inked) / 2
    stray_rim = np.minimum(inked_rim, rim - inked_rim)
    unclear = has_stray_ink & (stray_rim > most_stray * rim)
    return wall, unclear, has_stray_ink & ~unclear & ~wall & (stray_rim == 0)


def _is_wall_round_a_mark(inks: Inks, rows: Strips, cols: Strips) -> Bools:
    """Find the walls by the whole of each cell, since a mark may hide the pixels at its middle."""
    height, width = int(rows.width), int(cols.width)
    tops = np.round(rows.centres - height / 2).astype(np.int64)
    lefts = np.round(cols.centres - width / 2).astype(np.int64)
    inked, marked = (_count(each, tops, height, lefts, width) for each in (inks.wall, inks.marked))
    return (inked >= height * width / 2) & (inked + marked >= 0.95 * height * width)


def _count(mask: Bools, tops: I64, height: int, lefts: I64, width: int) -> I64:
    """How many pixels are set in each of the rectangles with these tops and lefts."""
    in_rows = np.zeros((len(tops), mask.shape[1]), np.min_scalar_type(height))
    for down in range(height):
        # `take` would first copy the whole of a transposed mask.
        in_rows += mask[(tops + down).clip(0, len(mask) - 1)]
    counts = np.zeros((len(tops), len(lefts)), np.min_scalar_type(height * width))
    for along in range(width):
        counts += in_rows.take(lefts + along, 1, mode="clip")
    return counts


def _room_tiles(inks: Inks, rows: Strips, cols: Strips, region: Window) -> _Tiles | None:
    """Sample the picture as thin walls, or return None if the lines are only ruled on blocks."""
    room_rows, room_cols = rows.part(_ROOMS), cols.part(_ROOMS)
    line_rows, line_cols = rows.part(_LINES), cols.part(_LINES)
    filled, unclear_rooms, lettered = _sample_cells(inks, room_rows, room_cols, most_stray=0)
    if max(room_rows.width, room_cols.width) < min(2.5, line_rows.width, line_cols.width):
        # Hairlines of floor are seams between blocks, unless all that lies between them is wall.
        posts = _sample_cells(inks, line_rows, line_cols, most_stray=0)[0]
        posts = posts[line_rows.within(region[0]), line_cols.within(region[1])]
        if not posts.size or posts.mean() < _NEARLY_ALL:
            return None
    upright = _line_shades(inks, room_rows, line_cols, is_level=False)[:, :, 1:-1]
    level = _line_shades(inks, room_cols, line_rows, is_level=True).swapaxes(1, 2)[:, 1:-1]

    # Only the lines between two empty rooms show whether the lines are walls.
    inside = room_rows.within(region[0]), room_cols.within(region[1])
    empty = np.zeros_like(filled)
    empty[inside] = ~filled[inside]
    shades = np.concatenate(
        [upright[1][empty[:, 1:] & empty[:, :-1]], level[1][empty[1:] & empty[:-1]]]
    )
    if not len(shades) or filled[inside].mean() > _MOST_FILLED:
        return None
    open_shade = np.quantile(shades, 0.03)
    wall_shade = np.median(shades[shades >= (open_shade + shades.max()) / 2])
    is_varied = wall_shade - open_shade > max(0.2, wall_shade / 2)
    if not is_varied or (filled[inside].any() and np.quantile(shades, 0.97) < wall_shade / 2):
        return None

    wall = np.zeros((len(rows.begins), len(cols.begins)), bool)
    unclear, has_letter = np.zeros_like(wall), np.zeros_like(wall)
    wall[_ROOMS, _ROOMS], has_letter[_ROOMS, _ROOMS] = filled, lettered
    unclear[_ROOMS, _ROOMS] = unclear_rooms
    for tiles, line_shades in [(np.s_[1::2, 2:-1:2], upright), (np.s_[2:-1:2, 1::2], level)]:
        low, middle, high = (line_shades - open_shade) / (wall_shade - open_shade)
        wall[tiles] = middle > _WALL_SHADE
        is_broken = (low < _PLAINLY_OPEN) & (high > _PLAINLY_WALL)
        unclear[tiles] = is_broken | (np.abs(middle - _WALL_SHADE) < _DOUBTFUL)
    if inks.marked.any():
        unclear |= _coloured_lines(inks, rows, cols, wall_shade) & ~wall
    for strips, length, view in zip((rows, cols), inks.wall.shape, (wall, wall.T), strict=True):
        view[(strips.ends < -strips.slack) | (strips.begins > length + strips.slack)] = False
    wall[2:-1:2, 2:-1:2] = (
        wall[1:-2:2, 2:-1:2] | wall[3::2, 2:-1:2] | wall[2:-1:2, 1:-2:2] | wall[2:-1:2, 3::2]
    )
    return wall, unclear, has_letter


def _coloured_lines(inks: Inks, rows: Strips, cols: Strips, wall_shade: float) -> Bools:
    """Find the lines that have colour along them, and so may be walls although they seem open.

    Such a line may be a wall of another colour, or a thin wall that has blurred into a mark.
    """
    picture, is_mark = inks.picture, inks.is_mark
    codes = picture.codes_at(*(each.centres[_ROOMS].astype(np.int64) for each in (rows, cols)))
    route = picture.colours[codes[is_mark[codes]]]
    if len(route) >= _TOO_MANY_FOR_CHANCE and wall_shade >= _FAINT:  # A route colours openings.
        is_mark = is_mark & ~has_hue_of(np.median(route, axis=0), picture.colours)
    is_blurred = not inks.is_sharp(EVERYWHERE)
    is_smudge = is_mark & is_blurred & (inks.darkness > _WALL_SHADE * wall_shade)
    marked, smudged = is_mark[picture.codes], is_smudge[picture.codes]
    found = np.zeros((len(rows.begins), len(cols.begins)), bool)
    for colour, smudge, rooms, lines, view in [
        (marked, smudged, rows.part(_ROOMS), cols, found),
        (marked.T, smudged.T, cols.part(_ROOMS), rows, found.T),
    ]:
        (firsts, length), middles = rooms.insides(), lines.centres.astype(np.int64)
        is_coloured = _count(colour, firsts, length, middles, 1) == length
        is_alone = is_coloured[:, 2:-1:2] & ~is_coloured[:, 1:-2:2] & ~is_coloured[:, 3::2]
        # The middle of a thin line may fall between two pixels.
        sides = ((lines.centres[2:-1:2] + way).astype(np.int64) for way in (-0.4, 0.4))
        smudges = np.maximum(*(_count(smudge, firsts, length, side, 1) for side in sides))
        is_smudged, is_thin = smudges >= length / 2, lines.width < _THIN_LINE
        view[_ROOMS, 2:-1:2] = (is_alone & (length >= _THIN_LINE)) | (is_smudged & is_thin)
    return found


def _line_shades(inks: Inks, rooms: Strips, lines: Strips, is_level: bool) -> F64:
    """A low, the middle and a high shade of each line, along the side of each room.

    A shade is summed across the line, so a wall that is blurred over two pixels counts in full.
    """
    firsts, length = rooms.insides()
    is_thin = lines.width < _THIN_LINE
    reach = min(lines.width / 2 + lines.slack, (lines.width + rooms.width) / 4) if is_thin else 1
    band = max(1, round(2 * reach))
    band_starts = np.floor(lines.centres - band / 2 + 0.5).astype(np.int64)
    points = np.zeros((_POINTS_ALONG_A_LINE, len(firsts), len(band_starts)), np.float32)
    for point, along in zip(points, np.linspace(0, length - 1, len(points)), strict=True):
        for across in range(band):
            places = firsts + round(along), band_starts + across
            point += inks.shades_at(*places[::-1]).T if is_level else inks.shades_at(*places)
    if is_thin and lines.width >= _THIN_LINE / 2:  # The band may reach a dark bar beside a gap.
        places = firsts + length // 2, lines.centres.astype(np.int64)
        codes = (
            inks.picture.codes_at(*places[::-1]).T if is_level else inks.picture.codes_at(*places)
        )
        points = np.minimum(points, 2 * (inks.shades + inks.is_mark)[codes])
    points = np.sort((points if is_thin else points / band).clip(0, 1), axis=0)
    return points[1:4].astype(np.float64)
