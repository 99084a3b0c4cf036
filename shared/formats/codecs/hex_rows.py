"""Rows of hex digits, one for each room's wall bits, and then the entrance and the exit as x,y."""

import itertools
import re

import numpy as np

from shared.formats.guess.character_grid import CharacterGrid
from shared.formats.guess.ends import Draft
from shared.formats.rooms import draft_from_bits, enclosed_share
from shared.formats.source import Line, Source, mistake
from shared.limits import MAX_CELLS

_ROW = re.compile(r"[0-9A-Fa-f]+")
_POSITION = re.compile(r"\(?\s*([0-9]{1,9})\s*[,; ]\s*([0-9]{1,9})\s*\)?")


def read(source: Source) -> Draft | None:
    filled = [Line(number, text.strip()) for number, text in source.lines if text]
    groups = itertools.groupby(filled, lambda line: _ROW.fullmatch(line.text) is not None)
    runs = [list(run) for is_hex, run in groups if is_hex]
    if not runs:
        return None
    lines = max(runs, key=len)
    width = len(lines[0].text)
    rows = [line for line in lines if len(line.text) == width]
    codes = CharacterGrid.of(rows, MAX_CELLS).codes
    walls = ((codes & 15) + 9 * (codes >> 6)).astype(np.uint8)
    disagreeing = ((walls[:, :-1] >> 1 ^ walls[:, 1:] >> 3) & 1).sum()
    is_likely = walls.size >= 4 and enclosed_share(walls) >= 0.8 and disagreeing <= walls.size / 20
    if source.options.format is None and not (is_likely and 2 * len(lines) > len(filled) - 6):
        return None
    for line in lines:
        if len(line.text) != width:
            cause = f"this row has {len(line.text)} cells, where the first has {width}"
            raise mistake(line.number, min(len(line.text), width) + 1, cause)
    for line in filled:
        digits = sum(map(len, _ROW.findall(line.text))) if len(line.text) == width else 0
        if digits >= max(4, width - 1) and not lines[0].number <= line.number <= lines[-1].number:
            raise mistake(line.number, 1, "this row of hex digits is damaged, or stands apart")

    draft = draft_from_bits(walls, source)
    after = [_POSITION.fullmatch(line.text) for line in filled if line.number > lines[-1].number]
    ends = [(int(match[2]), int(match[1])) for match in after if match]
    draft.entrances, draft.exits = ends[:1], ends[1:2]
    return draft
