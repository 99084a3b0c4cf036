"""Compact box drawing, with a line for each row of posts. The glyphs' arms are the walls."""

import itertools
import math
import re
import unicodedata

import numpy as np

from mazetrace.formats.draft import Draft
from mazetrace.formats.guess.character_grid import CharacterGrid, count_symbols
from mazetrace.formats.guess.drawn_rooms import add_marks
from mazetrace.formats.guess.layout import Layout, dedented
from mazetrace.formats.rooms import WIDEST_ROOM, draft_from_walls
from mazetrace.formats.source import Source, mistake
from mazetrace.limits import MAX_FILE_BYTES
from mazetrace.maze.direction import Cell
from mazetrace.system.arrays import Bools


def _glyphs_named(*words: str) -> str:
    glyphs = map(chr, [*range(0x2500, 0x2571), *range(0x2574, 0x2580)])
    return "".join(glyph for glyph in glyphs if set(words) & set(unicodedata.name(glyph).split()))


_UP, _DOWN = _glyphs_named("UP", "VERTICAL"), _glyphs_named("DOWN", "VERTICAL")
_LEFT, _RIGHT = _glyphs_named("LEFT", "HORIZONTAL"), _glyphs_named("RIGHT", "HORIZONTAL")
_GLYPHS = "".join(set(_UP + _DOWN + _LEFT + _RIGHT))
_LEAST_KINDS = 3  # Fewer kinds of glyph are a floor symbol, read in the wrong encoding.
_LEVEL = re.compile(f"[{_LEFT}{_RIGHT}]")


def read(layout: Layout, source: Source) -> Draft | None:
    # In the roomy form, a line of rooms lies between any two lines of level walls.
    has_level = [not text.isascii() and _LEVEL.search(text) for _, text in layout.filled[:200]]
    if not any(above and below for above, below in itertools.pairwise(has_level)):
        return None
    grid = CharacterGrid.of(dedented(layout.filled), most=MAX_FILE_BYTES)
    present = count_symbols(grid.codes)

    def where(glyphs: str) -> Bools:
        return grid.where("".join(glyph for glyph in present if glyph in glyphs))

    up, down, left, right = map(where, (_UP, _DOWN, _LEFT, _RIGHT))
    posts = np.flatnonzero((up | down | (left != right)).any(axis=0))
    across = math.gcd(*posts.tolist(), grid.codes.shape[1] - 1)
    if len(posts) <= 1 or across > WIDEST_ROOM or len(present.keys() & set(_GLYPHS)) < _LEAST_KINDS:
        return None
    level = right[:, :-1:across] & left[:, across::across]
    if across > 1:
        level = (left & right)[:, 1::across] | (left & right)[:, across - 1 :: across]
    upright = (down[:-1] & up[1:])[:, ::across]
    marks = CharacterGrid(grid.codes * ~where(_GLYPHS + " ·."), grid.lines)

    def room_at(row: int, col: int) -> Cell:
        # A mark is on a line of posts, so only in the outer wall does it belong to one room.
        if 0 < row < len(upright) and not (source.options.entrance and source.options.exits):
            cause = "this mark is between two rows of rooms, so it may mean either"
            raise mistake(*grid.place_of(row, col), cause)
        return row, col // across

    return add_marks(draft_from_walls(upright, level), marks, room_at, layout, source)
