"""Micromouse contest files: binary `.maz`, and `.num` lines of `x y N E S W`. y counts upward."""

import math

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.draft import Draft
from mazetrace.formats.records import GAP, Records, find_records
from mazetrace.formats.rooms import (
    ALL_WALLS,
    CONTEST_SIDES,
    WALLED,
    draft_from_bits,
    enclosed_share,
    micromouse_ends,
)
from mazetrace.formats.source import Source
from mazetrace.maze.maze import Maze
from mazetrace.system.arrays import U8
from mazetrace.system.bulk_text import filled_in

_FEW_RECORDS = 16  # A shorter file may as well be a grid with a damaged row.
_MOSTLY = 0.9
_MOST_OF_A_GRID = 2  # A grid of 0 and 1 may mark an end with 2.
_NUM_LINE = rf"(\d{{1,9}}){GAP}(\d{{1,9}})" + rf"{GAP}([01])" * 4


def read_maz(source: Source) -> Draft | None:
    side = math.isqrt(len(source.data))
    if side not in CONTEST_SIDES or side**2 != len(source.data):
        return None
    stored = np.frombuffer(source.data, np.uint8).reshape(side, side)
    # Simulators keep their own flags in the high bits.
    walls = stored.T[::-1] & ALL_WALLS
    is_text = not (stored < ord("\t")).any() and stored.max() > ALL_WALLS
    if source.options.format is None and (is_text or enclosed_share(walls) < WALLED):
        return None
    return _draft(walls, source)


def read_num(source: Source) -> Draft | None:
    records = find_records(source, _NUM_LINE)
    if records is None or (source.options.format is None and not _names_cells(records)):
        return None
    x, y, *sides = records.values.T
    bits = np.sum([side << place for place, side in enumerate(sides)], axis=0)
    return _draft(records.as_grid(y, x, bits)[::-1], source)


def _names_cells(records: Records) -> bool:
    """Whether the lines begin with cells' positions, and are not a 0/1 grid that is six wide."""
    x, y, north, east, south, west = records.values.T
    others = [line.text for line in (records.stray, records.line_above) if line]
    if len(x) < _FEW_RECORDS and any(
        len(text.replace(",", " ").split()) == records.values.shape[1] for text in others
    ):
        return False
    if max(x.max(), y.max()) > _MOST_OF_A_GRID:
        return len(np.unique(x << 32 | y)) > _MOSTLY * len(x)
    outer = [north[y == y.max()], east[x == x.max()], south[y == 0], west[x == 0]]
    return len(x) == (x.max() + 1) * (y.max() + 1) and bool(np.concatenate(outer).all())


def _draft(walls: U8, source: Source) -> Draft:
    draft = draft_from_bits(walls, source)
    # These formats have no markers: the contest's rules say where the route runs.
    entrance, draft.exits, _ = micromouse_ends(*walls.shape)
    draft.entrances = [entrance]
    return draft


def write_maz(maze: Maze) -> bytes:
    if maze.rows != maze.cols or maze.rows not in CONTEST_SIDES:
        raise BadInput(
            f".maz holds 16x16 or 32x32 mazes, not {maze.rows}x{maze.cols}; .num holds any"
        )
    return (~maze.cells & ALL_WALLS)[::-1].T.tobytes()


def write_num(maze: Maze) -> bytes:
    walls = (~maze.cells & ALL_WALLS)[::-1].T
    x, y = np.indices(walls.shape, np.uint32).reshape(2, -1)
    sides = [walls.ravel() >> way & 1 for way in range(4)]
    return filled_in("{} {} {} {} {} {}\n", x, y, *sides).encode()
