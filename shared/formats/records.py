"""Formats with a line of numbers for each cell."""

import re
from dataclasses import dataclass

import numpy as np

from shared.arrays import I64, U8
from shared.errors import BadInput, quoted
from shared.formats.layout import is_blank
from shared.formats.source import Line, Source, mistake
from shared.limits import check_size

_LINES_SAMPLED = 30


@dataclass(frozen=True)
class Records:
    values: I64  # A row for each line.
    lines: list[Line]
    strays: list[Line]  # Lines among the records that are not records.

    def as_grid(self, rows: I64, cols: I64, entries: I64) -> U8:
        """Put each entry in its cell. Every cell must be given, and only once."""
        for line in self.strays[:1]:
            raise mistake(line.number, 1, f"{quoted(line.text, 30)} does not describe a cell")
        if min(rows.min(), cols.min()) < 0:
            line = self.lines[int(np.minimum(rows, cols).argmin())]
            raise mistake(line.number, 1, "cells count from 1 in this format")
        height, width = int(rows.max()) + 1, int(cols.max()) + 1
        check_size(height, width)
        places = rows * width + cols
        firsts = np.unique(places, return_index=True)[1]
        if len(firsts) < len(places):
            line = self.lines[np.setdiff1d(np.arange(len(places)), firsts)[0]]
            raise mistake(line.number, 1, "this cell was given before")
        if len(places) < height * width:
            raise BadInput(
                f"line {self.lines[-1].number}, column 1: the file ends after {len(places):,} "
                f"of the {height * width:,} cells of a {height}x{width} maze"
            )
        grid = np.empty((height, width), np.uint8)
        grid.ravel()[places] = entries
        return grid


def find_records(source: Source, pattern: re.Pattern[str]) -> Records | None:
    """The lines that match, with their groups as numbers, if the text is mostly such lines."""

    def match(line: Line) -> re.Match[str] | None:
        return pattern.fullmatch(line.text.replace('"', "")) if len(line.text) < 200 else None

    filled = [line for line in source.lines if not is_blank(line)]
    sample = filled[-_LINES_SAMPLED:]
    if 2 * sum(match(line) is not None for line in sample) < max(1, len(sample)):
        return None
    matches = [match(line) for line in filled]
    found = [place for place, each in enumerate(matches) if each]
    # A title may come before and a remark after, but not half a record.
    strays = [
        line
        for place, line in enumerate(filled)
        if not matches[place]
        and (found[0] < place < found[-1] or (place > found[-1] and re.match(r"\W*\d", line.text)))
    ]
    values = np.array([each.groups() for each in matches if each], np.int64)
    return Records(values, [filled[place] for place in found], strays)
