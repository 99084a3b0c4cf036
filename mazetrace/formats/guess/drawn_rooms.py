"""What every drawing of thin walls shares: its header, and the marks in its rooms."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mazetrace.formats.draft import Draft, cells_where
from mazetrace.formats.guess.character_grid import CharacterGrid, count_symbols
from mazetrace.formats.guess.layout import Layout
from mazetrace.formats.guess.markers import choose_markers, is_nearer_the_top_left
from mazetrace.formats.rooms import DRAWN_AS_ROOMS
from mazetrace.formats.source import Source
from mazetrace.maze.direction import Cell

_NAMES_SHOWN = 8


def add_marks(
    draft: Draft,
    marks: CharacterGrid,
    room_at: Callable[[int, int], Cell],
    layout: Layout,
    source: Source,
) -> Draft:
    """Give the draft its ends. In `marks`, all that is no mark has the code 0."""
    (rows, cols), (height, width) = draft.cells.shape, marks.codes.shape
    source.doubt += DRAWN_AS_ROOMS
    layout.header.check([(rows, cols), (height, width)], source)
    places = np.flatnonzero(marks.codes != 0)  # Marks are few, so only these are searched.
    found = CharacterGrid(marks.codes.ravel()[None, places], [])

    def rooms_with(symbols: str) -> list[Cell]:
        spots = (divmod(places.item(n), width) for _, n in cells_where(found.where(symbols)))
        # A mark may stand off-centre, in a gap of the outer wall, or outside such a gap.
        rooms = (room_at(*spot) for spot in spots)
        return sorted({(min(max(r, 0), rows - 1), min(max(c, 0), cols - 1)) for r, c in rooms})

    counts = count_symbols(found.codes)
    letters = {symbol: count for symbol, count in counts.items() if not symbol.isdigit()}
    is_early = partial(is_nearer_the_top_left, (rows, cols))
    entrance, exits = choose_markers(letters, lambda s: rooms_with(s)[0], is_early, source)
    draft.entrances, draft.exits = rooms_with(entrance), rooms_with(exits)
    if strange := [symbol for symbol in counts if symbol not in entrance + exits]:
        named = ", ".join(map(repr, strange[:_NAMES_SHOWN]))
        source.assume(f"{named} in the rooms means nothing", "--entrance or --exit")
    return draft
