"""Thin-wall text: rooms between posts, dashes and bars."""

import itertools
import math
from functools import reduce

import numpy as np

from mazetrace.formats.codecs.native_text import costs_in
from mazetrace.formats.draft import Draft, cells_where
from mazetrace.formats.guess.character_grid import CharacterGrid, count_symbols
from mazetrace.formats.guess.layout import Layout, dedented
from mazetrace.formats.guess.legend import Legend
from mazetrace.formats.guess.markers import choose_markers
from mazetrace.formats.rooms import (
    CONTEST_SIDES,
    DRAWN_AS_ROOMS,
    WIDEST_ROOM,
    draft_from_walls,
    micromouse_ends,
)
from mazetrace.formats.source import Line, Source, mistake
from mazetrace.limits import MAX_FILE_BYTES, check_size
from mazetrace.maze.characters import as_lines, wall_characters
from mazetrace.maze.maze import Maze
from mazetrace.system.arrays import Bools

_MMS_PITCH = 4
_LEAST_PITCH = 2  # A room takes a line or a column for its wall, and one for itself.
_NEARLY_ALL = 0.9
_FEW_SLIPS = 2  # With more lines out of place than this, and than half, no line is to blame.

_BOX_DRAWING = (
    dict.fromkeys(range(0x2500, 0x2580), "+")
    | dict.fromkeys(map(ord, "─━═="), "-")
    | dict.fromkeys(map(ord, "│┃║¦"), "|")
)
_POSTS = "+O.*#"


def read(layout: Layout, source: Source) -> Draft | None:
    texts = [_plain(line.text) for line in layout.filled[:40]]
    top = texts[1] if texts[2:] and _is_markers(texts[0]) else texts[0]
    # Walls drawn with = or _ count only between posts, or they would be the underscores format.
    dash = next((d for d in "-=_" if d in top and (d == "-" or top.strip()[0] in "+.")), "-")
    if dash not in top + texts[-1] or "|" in top or not any("|" in text for text in texts):
        return None
    if dash == "_" and "|" in layout.filled[-1].text:
        return None
    grid = _grid(layout, dash)
    dashes, bars = grid.where("-"), grid.where("|")
    post = next((symbol for symbol in grid.lines[0].text.upper() if symbol in _POSTS), "")
    if (pitches := _pitches(grid, dashes, bars, post)) is None:
        return None
    down, across = pitches
    rows, cols = (len(dashes) - 1) // down, (dashes.shape[1] - 1) // across
    check_size(rows, cols)

    level = reduce(np.logical_or, [dashes[::down, part::across] for part in range(1, across)])
    upright = reduce(np.logical_or, [bars[part::down, ::across] for part in range(1, down)])
    draft = draft_from_walls(upright, level)
    source.doubt += DRAWN_AS_ROOMS
    if rows == cols and rows in CONTEST_SIDES:
        draft.custom = micromouse_ends(rows, cols)
    layout.header.check([(rows, cols), (len(dashes), dashes.shape[1])], source)

    contents = grid.codes * ~(dashes | bars | grid.where(" ."))
    on_posts = contents[::down, ::across]
    on_posts *= ~np.isin(on_posts, [ord(symbol) for symbol in _POSTS])
    _read_contents(draft, CharacterGrid(contents, grid.lines), down, across, layout.legend, source)
    return draft


def _plain(text: str) -> str:
    return text if text.isascii() else text.translate(_BOX_DRAWING)


def _is_markers(text: str) -> bool:
    return bool(text.strip()) and not text.strip(" SEGFsegf")


def _with_markers_inside(rows: list[Line]) -> list[Line]:
    """Move each marker that stands outside a gap of the outer wall into the gap."""
    for end, inward in [(0, 1), (-1, -2)]:
        if rows[3:] and _is_markers(rows[end].text):
            pairs = itertools.zip_longest(rows[inward].text, rows[end].text, fillvalue=" ")
            text = "".join(outer if inner == " " else inner for inner, outer in pairs)
            rows[inward] = Line(rows[inward].number, text)
            del rows[end]
    top = rows[0].text
    left, right = len(top) - len(top.lstrip()), len(top)
    for place, (number, text) in enumerate(rows if top.lstrip()[:1] == top[-1:] == "+" else []):
        before, after = text[:left].strip(" ->"), text[right:].strip(" ->")
        if _is_markers(before) and text[left : left + 1] == " ":
            text = before[0].rjust(left + 1) + text[left + 1 :]
        if _is_markers(after) and text[right - 1] == " ":
            text = text[: right - 1] + after[0]
        rows[place] = Line(number, text)
    return rows


def _grid(layout: Layout, dash: str) -> CharacterGrid:
    rows = [Line(number, _plain(text).replace(dash, "-")) for number, text in layout.rows]
    rows = dedented(_with_markers_inside(rows))
    lines: list[Line] = []
    has_posts = any(symbol in rows[0].text.upper() for symbol in _POSTS)
    for number, text in rows:
        # Without posts, a line that has no wall in it is empty, and may have been dropped.
        if not has_posts and "|" in text and len(lines) % 2 == 0:
            lines.append(Line(number, ""))
        if text:
            lines.append(Line(number, text))
    return CharacterGrid.of(lines, MAX_FILE_BYTES)


def _pitches(grid: CharacterGrid, dashes: Bools, bars: Bools, post: str) -> tuple[int, int] | None:
    """Find how many lines and columns a room takes. A drawing that keeps to no grid has none."""
    height, width = dashes.shape
    drawn_posts = grid.where(post)
    # Other post symbols can be markers too, so only + is held to its place.
    posts = drawn_posts if post == "+" else grid.where("")
    if not post:
        columns, down = np.flatnonzero(~dashes.any(axis=0) | bars.any(axis=0)), 2
    else:
        is_level = dashes.any(axis=1) | drawn_posts[:, 0]
        columns = np.flatnonzero(drawn_posts[is_level].any(axis=0))
        top = np.flatnonzero(drawn_posts[0])
        if len(top[2:]) and len(set(np.diff(top))) == 1 and top[1] - top[0] <= WIDEST_ROOM:
            columns = (
                top if posts[is_level][:50, top].mean() > _NEARLY_ALL or post != "+" else columns
            )
        if len(top) > 1 and np.diff(top).max() > WIDEST_ROOM:
            # Long walls run through their posts, so a post is wherever a wall ends or meets one.
            spaces = grid.where(" ")
            loose = dashes[:, 1:-1] & (spaces[:, :-2] | spaces[:, 2:])
            others = 1 + np.flatnonzero((loose | bars[:, 1:-1]).any(axis=0))
            columns = np.concatenate([columns, others])
        down = int(np.median(np.diff(np.flatnonzero(is_level)))) if is_level.sum() > 1 else 2
        if down > _LEAST_PITCH and not np.array_equal(bars[1::down], bars[down - 1 :: down]):
            down = 2  # These are not tall rooms, but rows with no wall between them.
    across, down = max(_LEAST_PITCH, math.gcd(*columns.tolist())), max(_LEAST_PITCH, down)

    astray = bars | posts
    astray[:, ::across] = False
    for part in range(1, down):
        astray[part::down] |= dashes[part::down] | posts[part::down]
    if np.count_nonzero(astray.any(axis=1)) > max(_FEW_SLIPS, height / 2):
        return None
    for row, col in cells_where(astray)[:1]:
        cause = f"{chr(grid.codes[row, col])!r} is out of line with the walls around it"
        raise mistake(*grid.place_of(row, col), cause)
    if (height - 1) % down or (width - 1) % across or min(height, width) <= _LEAST_PITCH:
        row = height - 1 if (height - 1) % down else int(grid.where(" ")[:, -1].argmin())
        raise mistake(*grid.place_of(row, width - 1), "the drawing stops in the middle of a room")
    return down, across


def _read_contents(
    draft: Draft, contents: CharacterGrid, down: int, across: int, legend: Legend, source: Source
) -> None:
    rows, cols = draft.cells.shape

    def rooms_with(symbols: str) -> list[tuple[int, int]]:
        # A marker may stand off-centre, or in a gap of the outer wall.
        spots = cells_where(contents.where(symbols))
        return sorted({(min(r // down, rows - 1), min(c // across, cols - 1)) for r, c in spots})

    counts = count_symbols(contents.codes[contents.codes != 0])
    symbols = list(counts)
    digits = [symbol for symbol in symbols if symbol in "0123456789"]
    marks = {symbol: count for symbol, count in counts.items() if symbol not in digits}
    entrance, exits = choose_markers(marks, legend, source)
    draft.entrances, draft.exits = rooms_with(entrance), rooms_with(exits)
    if digits:
        by_room = (rows, down, cols, across)
        written = contents.where("".join(digits))[:-1, :-1].reshape(by_room).sum(axis=(1, 3))
        if "0" not in digits and written.max() == 1:
            draft.costs = costs_in(contents.codes)[:-1, :-1].reshape(by_room).max(axis=(1, 3))
            symbols = [symbol for symbol in symbols if symbol not in digits]
    if strange := [symbol for symbol in symbols if symbol not in entrance + exits]:
        named = ", ".join(map(repr, strange[:8]))
        source.assume(f"{named} in the rooms means nothing", "--entrance or --exit")


def write_for_mms(maze: Maze) -> bytes:
    """Write the form that mms reads. It ignores the S and G, which contest files also have."""
    characters = wall_characters(maze.cells, _MMS_PITCH)
    for letter, cells in [("G", maze.exits), ("S", [maze.entrance])]:
        for row, col in cells:
            characters[2 * row + 1, _MMS_PITCH * col + 2] = ord(letter)
    return as_lines(characters)
