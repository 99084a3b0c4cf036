"""Thin-wall text: rooms between posts, dashes and bars."""

import math
import re
from functools import reduce
from itertools import pairwise

import numpy as np

from mazetrace.formats.codecs.native_text import costs_in
from mazetrace.formats.draft import Draft
from mazetrace.formats.guess.character_grid import CharacterGrid
from mazetrace.formats.guess.drawn_rooms import add_marks
from mazetrace.formats.guess.layout import Layout, dedented
from mazetrace.formats.rooms import CONTEST_SIDES, WIDEST_ROOM, draft_from_walls, micromouse_ends
from mazetrace.formats.source import Line, Source, mistake
from mazetrace.limits import MAX_FILE_BYTES, check_size
from mazetrace.maze.characters import as_lines, wall_characters
from mazetrace.maze.maze import Maze
from mazetrace.system.arrays import Bools

_MMS_PITCH = 4
_LEAST_PITCH = 2  # A room takes a line or a column for its wall, and one for itself.
_NEARLY_ALL = 0.9
_SAMPLED_LINES = 40
_FEW_SLIPS = 2  # With more lines out of place than this, and than half, no line is to blame.

_BOX_DRAWING = (
    dict.fromkeys(range(0x2500, 0x2580), "+")
    | dict.fromkeys(map(ord, "─━═"), "-")
    | dict.fromkeys(map(ord, "│┃║¦"), "|")
)
_POSTS = "+O.*#"
_NO_BAR = re.compile("[^|]")


def read(layout: Layout, source: Source) -> Draft | None:
    if not any("|" in text or not text.isascii() for _, text in layout.filled[:_SAMPLED_LINES]):
        return None
    lines = [Line(n, t if t.isascii() else t.translate(_BOX_DRAWING)) for n, t in layout.filled]
    # A line of marks may stand outside the gaps of the outer wall.
    walled = [line for line in lines if line.text.strip(" SEGFsegf")]
    if not any("|" in text for _, text in walled[:_SAMPLED_LINES]) or "|" in walled[0].text:
        return None
    top, bottom = walled[0].text.upper(), walled[-1].text
    dash = next((each for each in "-=_" if each in top + bottom), None)
    post = next((symbol for symbol in top if symbol in _POSTS), "")
    is_underscores = dash == "_" and ("|" in bottom or not post)
    if dash is None or is_underscores or not (post or dash in top):
        return None
    lines = [Line(n, text.replace(dash, "-")) for n, text in lines]
    lines = dedented([Line(n, t.replace("->", "  ") if ">" in t else t) for n, t in lines])
    first = next(place for place, line in enumerate(lines) if line.text.strip(" SEGFsegf"))
    down = _lines_a_room(lines[first:][:_SAMPLED_LINES])
    if not post:  # A line that has no wall in it is empty, and was dropped.
        for place in range(first + down, len(lines) * _LEAST_PITCH, down):
            if place < len(lines) and "|" in lines[place].text:
                lines.insert(place, Line(lines[place].number, ""))
    whole = CharacterGrid.of(lines, most=MAX_FILE_BYTES)
    all_dashes, all_bars = whole.where("-"), whole.where("|")
    is_drawn = all_dashes | all_bars
    is_post = whole.where("+" + post.strip("+"))
    left, right = np.flatnonzero(is_drawn.any(axis=0) | is_post.any(axis=0))[[0, -1]].tolist()
    stop = len(lines) - (len(layout.filled) - len(walled) > first)
    box = np.s_[first:stop, left : right + 1]

    grid = CharacterGrid(whole.codes[box], lines[first:])
    dashes, bars = all_dashes[box], all_bars[box]
    across = _columns_a_room(grid, dashes, bars, post)
    is_a_frame = across + 1 == dashes.shape[1] > 2 * WIDEST_ROOM  # Blocks may stand in one.
    if is_a_frame or not _keeps_to_the_grid(grid, dashes, bars, down, across):
        return None
    rows, cols = (len(dashes) - 1) // down, (dashes.shape[1] - 1) // across
    check_size(rows, cols)
    level = reduce(np.logical_or, [dashes[::down, part::across] for part in range(1, across)])
    upright = reduce(np.logical_or, [bars[part::down, ::across] for part in range(1, down)])
    draft = draft_from_walls(upright, level)
    if rows == cols and rows in CONTEST_SIDES:
        draft.custom = micromouse_ends(rows, cols)

    marks = CharacterGrid(whole.codes * ~(is_drawn | whole.where(" .")), lines)
    on_posts = marks.codes[box][::down, ::across]
    on_posts *= ~CharacterGrid(on_posts, []).where(_POSTS)
    if (digits := (marks.codes >= ord("0")) & (marks.codes <= ord("9"))).any():
        by_room = (rows, down, cols, across)
        written = digits[box][:-1, :-1].reshape(by_room).sum(axis=(1, 3))
        if written.max() == 1 and not marks.where("0").any():
            draft.costs = costs_in(grid.codes)[:-1, :-1].reshape(by_room).max(axis=(1, 3))
            marks.codes[digits] = 0
    return add_marks(
        draft, marks, lambda r, c: ((r - first) // down, (c - left) // across), layout, source
    )


def _lines_a_room(lines: list[Line]) -> int:
    """Tall rooms repeat their bars. Other lines of bars are rows with no wall between them."""
    level = [n for n, (_, text) in enumerate(lines) if "-" in text or "|" not in text]
    down = max(_LEAST_PITCH, min((b - a for a, b in pairwise(level)), default=0))
    pairs = [(lines[n + 1], lines[n + down - 1]) for n in level if n + down <= len(lines)]
    do_repeat = all(
        a is b or _NO_BAR.sub(" ", a.text) == _NO_BAR.sub(" ", b.text) for a, b in pairs
    )
    return down if do_repeat else _LEAST_PITCH


def _columns_a_room(grid: CharacterGrid, dashes: Bools, bars: Bools, post: str) -> int:
    posts = grid.where(post)[~bars[:, 0] | dashes.any(axis=1)]
    top = np.flatnonzero(posts[0])
    gaps = set(np.diff(top).tolist())
    if not post:
        columns = np.flatnonzero(~dashes.any(axis=0) | bars.any(axis=0))
    elif len(top[2:]) and len(gaps) == 1 and posts[:_SAMPLED_LINES, top].mean() > _NEARLY_ALL:
        columns = top  # A post at every crossing shows the pitch, whatever has slipped.
    else:
        columns = np.flatnonzero(posts.any(axis=0))
    if max(gaps, default=0) > WIDEST_ROOM:
        # Long walls run through their posts, so a post is wherever a wall ends or meets one.
        spaces = grid.where(" ")
        loose = dashes[:, 1:-1] & (spaces[:, :-2] | spaces[:, 2:])
        columns = np.append(columns, 1 + np.flatnonzero((loose | bars[:, 1:-1]).any(axis=0)))
    return max(_LEAST_PITCH, math.gcd(*columns.tolist()))


def _keeps_to_the_grid(
    grid: CharacterGrid, dashes: Bools, bars: Bools, down: int, across: int
) -> bool:
    """Whether the walls are where these pitches put them. One that has slipped is a mistake."""
    height, width = dashes.shape
    posts = grid.where("+")  # Other symbols for posts can be marks too.
    astray = bars | posts
    astray[:, ::across] = False
    for part in range(1, down):
        astray[part::down] |= dashes[part::down] | posts[part::down]
    if np.count_nonzero(astray.any(axis=1)) > max(_FEW_SLIPS, height / 2):
        return False
    grid.check_none_of(astray, "is out of line with the walls around it")
    if (height - 1) % down or (width - 1) % across or min(height, width) <= _LEAST_PITCH:
        row = height - 1 if (height - 1) % down else int(grid.where(" ")[:, -1].argmin())
        raise mistake(*grid.place_of(row, width - 1), "the drawing stops in the middle of a room")
    return True


def write_for_mms(maze: Maze) -> bytes:
    """Write the form that mms reads. It ignores the S and G, which contest files also have."""
    characters = wall_characters(maze.cells, _MMS_PITCH)
    for letter, cells in [("G", maze.exits), ("S", [maze.entrance])]:
        for row, col in cells:
            characters[2 * row + 1, _MMS_PITCH * col + 2] = ord(letter)
    return as_lines(characters)
