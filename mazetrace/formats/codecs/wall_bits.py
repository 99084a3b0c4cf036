"""A table with a number for each room, whose four low bits are its sides."""

import re

import numpy as np

from mazetrace.formats.draft import Draft
from mazetrace.formats.guess.layout import Layout
from mazetrace.formats.guess.table import cutters_for
from mazetrace.formats.rooms import (
    ALL_WALLS,
    CONTEST_SIDES,
    DRAWN_AS_ROOMS,
    draft_from_bits,
    micromouse_ends,
)
from mazetrace.formats.sides import Sides, find_sides, flags_of
from mazetrace.formats.source import Source, mistake
from mazetrace.system.arrays import U8

_VALUES = {str(value): value for value in range(256)}
_VALUES |= {digit: int(digit, 16) for digit in "abcdefABCDEF"}


def read(layout: Layout, source: Source) -> Draft | None:
    values = _values(layout, source)
    if values is None:
        return None
    sides = find_sides(flags_of(values))
    if source.options.format is None and not sides.is_convincing:
        return None
    source.doubt += DRAWN_AS_ROOMS
    if values.max() > ALL_WALLS:
        source.assume("the bits above the lowest four are not about walls")
    is_micromouse = _lists_columns(sides, layout)
    if is_micromouse:
        sides = find_sides(flags_of(values.T[::-1]))
        source.assume("each line is a column, from the bottom up, as in micromouse")
    if sides.order != "NESW" or sides.set_means_open:
        source.assume(sides.as_bits())
    layout.header.check([(len(values), values.shape[1])], source)
    draft = draft_from_bits(sides.walls, source)
    if is_micromouse:
        draft.custom = micromouse_ends(*values.shape)
    return draft


def _values(layout: Layout, source: Source) -> U8 | None:
    start = " ".join(line.text[:1_000] for line in layout.filled[:20])
    if not re.search(r"[2-9]|1[0-5]", start) or re.search(r"[#.]\W", start[:-1]):
        return None
    if (cut := next(cutters_for(layout.filled), None)) is None:
        return None
    rows = [(n, [entry for entry in cut(text) if entry != " "]) for n, text in layout.filled]
    for number, entries in rows:
        if len(entries) != len(rows[0][1]) or not _VALUES.keys() >= set(entries):
            if source.options.format is None:
                return None
            raise mistake(number, 1, f"this is not a row of {len(rows[0][1])} numbers up to 255")
    return np.array([list(map(_VALUES.__getitem__, entries)) for _, entries in rows], np.uint8)


def _lists_columns(sides: Sides, layout: Layout) -> bool:
    """Whether this is a contest maze indexed [x][y], whose north bit points along each line."""
    rows, cols = sides.walls.shape
    is_contest = rows == cols and (rows in CONTEST_SIDES or layout.header.numbers == [rows])
    return is_contest and sides.order == "ESWN"
