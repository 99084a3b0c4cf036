"""pyamaze's CSV: `"(row, col)",E,W,N,S`, counting from 1, where 1 means open."""

import re

import numpy as np

from mazetrace.formats.draft import Draft
from mazetrace.formats.records import GAP, find_records
from mazetrace.formats.rooms import draft_from_bits
from mazetrace.formats.source import Source
from mazetrace.maze.direction import DIRECTIONS

_NUMBER = r"[ \t]*(\d{1,9})[ \t]*"
_LINE = rf"\({_NUMBER}[,;]{_NUMBER}\)" + rf"{GAP}([01])(?:\.0+|,0+(?![^\s;]))?" * 4


def read(source: Source) -> Draft | None:
    records = find_records(source, _LINE)
    if records is None:
        return None
    order = ["E", "W", "N", "S"]
    for line in source.text.split("\n", records.line_numbers[0] - 1)[:-1]:
        if sorted(named := re.findall(r"\b[NESW]\b", line.upper())) == sorted(order):
            order = named
    rows, cols, *sides = records.values.T
    walls = np.sum([(1 - sides[order.index(way.name)]) * way.bit for way in DIRECTIONS], axis=0)
    draft = draft_from_bits(records.as_grid(rows - 1, cols - 1, walls), source)
    draft.custom = (int(rows.max()) - 1, int(cols.max()) - 1), [(0, 0)], "as in pyamaze"
    return draft
