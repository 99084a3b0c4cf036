"""A table with a number for each room, whose low bits are its sides, or a line of four flags."""

import math
import re
from itertools import islice

import numpy as np

from mazetrace.formats.draft import Draft, cells_where
from mazetrace.formats.guess.layout import Layout
from mazetrace.formats.rooms import CONTEST_SIDES, DRAWN_AS_ROOMS, micromouse_ends
from mazetrace.formats.sides import find_sides, flags_of
from mazetrace.formats.source import Source, mistake
from mazetrace.system.arrays import U8
from mazetrace.wording import quoted

_VALUES = {str(value): value for value in range(256)}
_VALUES |= {digit: int(digit, 16) for digit in "abcdefABCDEF"}
_SIDES = 4
_MOST_SLIPS = 2  # With more entries that are no rooms, the table is of something else.
_HIGHER_BITS = (16, 32, 64, 128)


def read(layout: Layout, source: Source) -> Draft | None:
    start = " ".join(line.text[:1_000] for line in layout.filled[:20])
    is_flags = len(re.findall("[01]", layout.filled[0].text[:1_000])) == _SIDES
    if not layout.cutters or re.search(r"[#.]\W", start):
        return None
    if not (is_flags or re.search(r"[4-9]|1[0-5]", start)):
        return None
    rows = [(n, [e for e in layout.cutters[0](text) if e != " "]) for n, text in layout.filled]
    slips = ((n, entries, e) for n, entries in rows for e in entries if e not in _VALUES)
    unknown = list(islice(slips, _MOST_SLIPS + 1))
    ragged = [number for number, entries in rows if len(entries) != len(rows[0][1])]
    if source.options.format is None and (ragged or len(unknown) > _MOST_SLIPS):
        return None
    if ragged:
        raise mistake(ragged[0], 1, f"this is not a row of {len(rows[0][1])} numbers")
    for number, entries, entry in unknown[:1]:
        cause = f"a room must be a number up to 255, not {quoted(entry, 20)}"
        source.blame(number, entries.index(entry) + 1, cause)
    values = np.array([[_VALUES.get(e, 0) for e in entries] for _, entries in rows], np.uint8)
    if values.max() <= 1 and values.shape[1] == _SIDES:
        stated = layout.header.size[1:] if math.prod(layout.header.size) == len(rows) else []
        width = stated[0] if stated else math.isqrt(len(rows))
        if len(rows) % width:
            return None
        values = np.packbits(values, axis=1, bitorder="little").reshape(-1, width)
    sides, (height, width) = find_sides(flags_of(values)), values.shape
    excused = sides._replace(disagreeing=sides.disagreeing - _SIDES * len(unknown))
    if source.options.format is None and not excused.is_convincing:
        return None
    source.doubt += DRAWN_AS_ROOMS
    layout.header.check([(height, width)], source)
    # In a contest maze that is indexed [x][y], the bit for north points along each line.
    is_contest = height == width and (height in CONTEST_SIDES or layout.header.numbers == [height])
    if not (is_contest and sides.order == "ESWN"):
        return _with_marked_ends(sides.draft_from_numbers(source), values, source)
    source.assume("each line is a column, from the bottom up, as in micromouse")
    draft = find_sides(flags_of(values.T[::-1])).draft_from_numbers(source)
    draft.custom = micromouse_ends(height, width)
    return _with_marked_ends(draft, values.T[::-1], source)


def _with_marked_ends(draft: Draft, values: U8, source: Source) -> Draft:
    """Two higher bits that are each set in one room mark the ends."""
    rooms = {bit: cells for bit in _HIGHER_BITS if (cells := cells_where(values & bit != 0))}
    if [len(cells) for cells in rooms.values()] == [1, 1]:
        draft.entrances, draft.exits = rooms.values()
        meaning = "the bit {} marks the entrance and {} the exit".format(*rooms)
        source.assume(meaning, "--entrance or --exit")
    elif rooms:
        source.assume("the bits above the lowest four are not about walls")
    return draft
