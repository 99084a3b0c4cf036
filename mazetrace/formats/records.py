"""Formats with a line of numbers for each cell."""

import re
from dataclasses import dataclass
from itertools import chain, compress
from operator import itemgetter

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.source import Line, Source, mistake
from mazetrace.limits import check_size
from mazetrace.system.arrays import I64, U8
from mazetrace.wording import quoted

# GAP separates the fields in a record's pattern, which must keep within a line.
GAP = r"[ \t,;]+"
_PADDING = r"[ \t,;]*"

_SAMPLED = 600  # So many of the last characters show whether the text is made of records.


@dataclass(frozen=True)
class Records:
    values: I64  # A row for each line.
    line_numbers: I64
    stray: Line | None  # The first line among the records that is not a record.
    line_above: Line | None  # If it starts with a number, it may be a title or a damaged record.

    def as_grid(self, rows: I64, cols: I64, entries: I64) -> U8:
        """Put each entry in its cell. Every cell must be given, and only once."""
        if self.stray:
            raise _not_a_record(self.stray)
        if min(rows.min(), cols.min()) < 0:
            number = self.line_numbers[np.minimum(rows, cols).argmin()]
            raise mistake(number, 1, "cells count from 1 in this format")
        height, width = int(rows.max()) + 1, int(cols.max()) + 1
        check_size(height, width)
        places = rows * width + cols
        firsts = np.unique(places, return_index=True)[1]
        if len(firsts) < len(places):
            number = self.line_numbers[np.setdiff1d(np.arange(len(places)), firsts)[0]]
            raise mistake(number, 1, "this cell was given before")
        if len(places) + 1 == height * width and self.line_above:
            raise _not_a_record(self.line_above)
        if len(places) < height * width:
            raise BadInput(
                f"line {self.line_numbers[-1]}, column 1: the file ends after {len(places):,} "
                f"of the {height * width:,} cells of a {height}x{width} maze"
            )
        grid = np.empty((height, width), np.uint8)
        grid.ravel()[places] = entries
        return grid


def find_records(source: Source, pattern: str) -> Records | None:
    """The lines that match, with their groups as numbers, if the text is mostly such lines."""
    # A line gives a record's groups, or in a last group its other text, or nothing if it is blank.
    any_line = re.compile(rf"^{_PADDING}(?:{pattern}{_PADDING}$|(.*))", re.ASCII | re.MULTILINE)
    ending = source.text.rstrip(' \t\n,;"')[-_SAMPLED:].replace('"', "")
    sample = [groups for groups in any_line.findall(ending) if any(groups)]
    if 2 * sum(bool(groups[0]) for groups in sample) < max(1, len(sample)):
        return None

    lines = any_line.findall(source.text.replace('"', ""))
    found = np.flatnonzero(np.fromiter(map(len, map(itemgetter(0), lines)), np.uint8))
    if not len(found):
        return None
    numbers = " ".join(chain.from_iterable(map(itemgetter(slice(-1)), lines)))
    values = np.fromstring(numbers, np.int64, sep=" ").reshape(len(found), -1)
    # A title may come before and a remark after, but not half a record.
    others = list(compress(range(len(lines)), map(itemgetter(-1), lines)))
    numbered = {place for place in others if re.match(r"\W*\d", lines[place][-1])}
    first, last = found[0], found[-1]
    strays = [place for place in others if first < place and (place < last or place in numbered)]
    return Records(
        values,
        found + 1,
        Line(strays[0] + 1, lines[strays[0]][-1]) if strays else None,
        Line(first, lines[first - 1][-1]) if first - 1 in numbered else None,
    )


def _not_a_record(line: Line) -> BadInput:
    return mistake(line.number, 1, f"{quoted(line.text, 30)} does not describe a cell")
