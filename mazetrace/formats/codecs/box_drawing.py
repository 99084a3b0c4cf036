"""Compact box drawing, with a line for each row of posts. The glyphs' arms are the walls."""

import itertools
import math
import unicodedata

import numpy as np

from mazetrace.formats.draft import Draft, cells_where
from mazetrace.formats.guess.character_grid import CharacterGrid, count_symbols
from mazetrace.formats.guess.layout import Layout, dedented
from mazetrace.formats.guess.markers import choose_markers
from mazetrace.formats.rooms import DRAWN_AS_ROOMS, WIDEST_ROOM, draft_from_walls
from mazetrace.formats.source import Source, mistake
from mazetrace.limits import MAX_FILE_BYTES
from mazetrace.system.arrays import Bools


def _glyphs_named(*words: str) -> str:
    glyphs = map(chr, [*range(0x2500, 0x2571), *range(0x2574, 0x2580)])
    return "".join(glyph for glyph in glyphs if set(words) & set(unicodedata.name(glyph).split()))


_UP, _DOWN = _glyphs_named("UP", "VERTICAL"), _glyphs_named("DOWN", "VERTICAL")
_LEFT, _RIGHT = _glyphs_named("LEFT", "HORIZONTAL"), _glyphs_named("RIGHT", "HORIZONTAL")
_GLYPHS = "".join(set(_UP + _DOWN + _LEFT + _RIGHT))


def read(layout: Layout, source: Source) -> Draft | None:
    # In the roomy form, a line of rooms lies between any two lines of level walls.
    has_level = [
        not set(line.text[:2_000]).isdisjoint(_LEFT + _RIGHT) for line in layout.filled[:200]
    ]
    if not any(above and below for above, below in itertools.pairwise(has_level)):
        return None
    grid = CharacterGrid.of(dedented(layout.filled), MAX_FILE_BYTES)
    present = count_symbols(grid.codes)

    def where(glyphs: str) -> Bools:
        return grid.where("".join(glyph for glyph in present if glyph in glyphs))

    up, down, left, right = map(where, (_UP, _DOWN, _LEFT, _RIGHT))
    posts = np.flatnonzero((up | down | (left != right)).any(axis=0))
    across = math.gcd(*posts.tolist(), grid.codes.shape[1] - 1)
    if len(posts) <= 1 or across > WIDEST_ROOM:
        return None
    level = right[:, :-1:across] & left[:, across::across]
    if across > 1:
        level = (left & right)[:, 1::across] | (left & right)[:, across - 1 :: across]
    upright = (down[:-1] & up[1:])[:, ::across]
    draft = draft_from_walls(upright, level)
    source.doubt += DRAWN_AS_ROOMS
    layout.header.check([(len(upright), level.shape[1])], source)
    marks = {symbol: n for symbol, n in present.items() if symbol not in _GLYPHS + " ·."}

    # A mark is on a line of posts, so only in the outer wall does it belong to one room.
    rows, cols = draft.cells.shape
    entrance, exits = choose_markers(marks, layout.legend, source)
    options = source.options
    for symbols, ends, is_given in [
        (entrance, draft.entrances, options.entrance),
        (exits, draft.exits, options.exits),
    ]:
        for row, col in [] if is_given else cells_where(grid.where(symbols)):
            if row not in (0, rows):
                cause = "this mark is between two rows of rooms, so it may mean either"
                raise mistake(*grid.place_of(row, col), cause)
            ends.append((min(row, rows - 1), min(col // across, cols - 1)))
    if strange := [symbol for symbol in marks if symbol not in entrance + exits]:
        source.assume(f"{', '.join(map(repr, strange[:8]))} means nothing", "--entrance or --exit")
    return draft
