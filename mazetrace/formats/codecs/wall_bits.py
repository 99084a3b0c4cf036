"""A table with a number for each room, whose four low bits are its sides."""

import re

import numpy as np

from mazetrace.formats.draft import Draft
from mazetrace.formats.guess.layout import Layout
from mazetrace.formats.rooms import ALL_WALLS, CONTEST_SIDES, DRAWN_AS_ROOMS, micromouse_ends
from mazetrace.formats.sides import find_sides, flags_of
from mazetrace.formats.source import Source, mistake

_VALUES = {str(value): value for value in range(256)}
_VALUES |= {digit: int(digit, 16) for digit in "abcdefABCDEF"}


def read(layout: Layout, source: Source) -> Draft | None:
    start = " ".join(line.text[:1_000] for line in layout.filled[:20])
    if not layout.cutters or not re.search(r"[4-9]|1[0-5]", start) or re.search(r"[#.]\W", start):
        return None
    rows = [(n, [e for e in layout.cutters[0](text) if e != " "]) for n, text in layout.filled]
    for number, entries in rows:
        if len(entries) != len(rows[0][1]) or not _VALUES.keys() >= set(entries):
            if source.options.format is None:
                return None
            raise mistake(number, 1, f"this is not a row of {len(rows[0][1])} numbers up to 255")
    values = np.array([list(map(_VALUES.__getitem__, entries)) for _, entries in rows], np.uint8)
    sides, (height, width) = find_sides(flags_of(values)), values.shape
    if source.options.format is None and not sides.is_convincing:
        return None
    source.doubt += DRAWN_AS_ROOMS
    if values.max() > ALL_WALLS:
        source.assume("the bits above the lowest four are not about walls")
    layout.header.check([(height, width)], source)
    # In a contest maze that is indexed [x][y], the bit for north points along each line.
    is_contest = height == width and (height in CONTEST_SIDES or layout.header.numbers == [height])
    if not (is_contest and sides.order == "ESWN"):
        return sides.draft_from_numbers(source)
    source.assume("each line is a column, from the bottom up, as in micromouse")
    draft = find_sides(flags_of(values.T[::-1])).draft_from_numbers(source)
    draft.custom = micromouse_ends(height, width)
    return draft
