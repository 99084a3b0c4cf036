"""pyamaze's CSV: `"(row, col)",E,W,N,S`, counting from 1, where 1 means open."""

import re

import numpy as np

from shared.direction import DIRECTIONS
from shared.formats.ends import Draft
from shared.formats.records import find_records
from shared.formats.rooms import draft_from_bits
from shared.formats.source import Source

_GAP = r"[ \t,;]+"
_LINE = re.compile(
    r"[\s,;]*\(\s*(\d{1,9})\s*[,;]\s*(\d{1,9})\s*\)"
    + rf"{_GAP}([01])(?:\.0+|,0+(?![^\s;]))?" * 4
    + r"[\s,;]*",
    re.A,
)


def read(source: Source) -> Draft | None:
    records = find_records(source, _LINE)
    if records is None:
        return None
    order = ["E", "W", "N", "S"]
    for line in source.lines[: records.lines[0].number - 1]:
        if sorted(named := re.findall(r"\b[NESW]\b", line.text.upper())) == sorted(order):
            order = named
    rows, cols, *sides = records.values.T
    walls = np.sum([(1 - sides[order.index(way.name)]) * way.bit for way in DIRECTIONS], axis=0)
    draft = draft_from_bits(records.as_grid(rows - 1, cols - 1, walls), source)
    draft.custom = (int(rows.max()) - 1, int(cols.max()) - 1), [(0, 0)], "as in pyamaze"
    return draft
