"""Two grids of 0 and 1: the walls between columns, and the walls between rows."""

import re
from collections.abc import Iterator
from itertools import product

import numpy as np

from mazetrace.formats.draft import Draft
from mazetrace.formats.guess.header import Header, numbers_in
from mazetrace.formats.rooms import draft_from_walls
from mazetrace.formats.source import Line, Source
from mazetrace.maze.reach import count_regions
from mazetrace.system.arrays import Bools

_GRIDS = 2
_FEWEST_WALLS, _MOST_WALLS = 0.2, 0.9  # Outside these shares, a grid holds something else.
_OUTER_WALL = 0.7  # The two gaps are much of a small maze's outer wall.
_MOST_OTHER_LINES = 40
_PUNCTUATION = b" \t,;[]{}()"
_SIZE = re.compile(r"[01]{2}\W+[01]{2}")  # A size may be "10 10".
_NEXT_LIST = re.compile(r"[\]}], *[\[{]")  # A whole grid may stand in one line.
_NAME = re.compile(r"(?i)(?P<upright>vert|right|east)|horiz|down|south|bottom|below")
_ZERO_IS_WALL = 1.5  # Each gap in such an outer wall adds a point, as each piece of floor does.


def read(source: Source) -> Draft | None:
    grids, others = _grids(source.lines) if "1" in source.text else ([], [])
    if len(grids) != _GRIDS or any(len(set(map(len, rows))) > 1 for rows in grids):
        return None
    matrices = [np.frombuffer(b"".join(g), np.uint8).reshape(len(g), -1) == ord("1") for g in grids]
    words = " ".join(line.text[:80] for line in others[:_MOST_OTHER_LINES])
    names = [bool(name["upright"]) for name in _NAME.finditer(words)]
    readings = list(_readings(matrices, names if source.positions else []))
    if not readings or any(_is_marked_row(line, len(grids[0][0])) for line in others):
        return None
    _, draft, description = min(readings, key=lambda reading: reading[0])
    rows, cols = draft.cells.shape
    is_maze = count_regions(draft.cells) == 1
    is_maze &= all(_FEWEST_WALLS < matrix.mean() < _MOST_WALLS for matrix in matrices)
    is_told = source.options.format is not None or len(set(names)) == _GRIDS
    numbers = [line for line in others if numbers_in(line.text)]
    header = Header.of(numbers, len(source.lines), source)
    if not (is_told or is_maze or sorted(header.size) == sorted([rows, cols])):
        return None
    header.check([(rows, cols)], source)
    if source.mistake is not None:
        raise source.mistake
    source.assume(description, "" if is_told else "--format blocks")
    return draft


def _grids(lines: list[Line]) -> tuple[list[list[bytes]], list[Line]]:
    """Return the runs of rows of 0 and 1, and the other lines. `down = [...]` begins a new run."""
    grids: list[list[bytes]] = [[]]
    others = []
    for line in (Line(n, row) for n, text in lines for row in _NEXT_LIST.split(text)):
        bits = _bits(line.text)
        if grids[-1] and (not bits or ("=" in line.text and len(grids[-1]) > 1)):
            grids.append([])
        if bits:
            grids[-1].append(bits)
        else:
            others.append(line)
    return list(filter(None, grids)), others


def _is_marked_row(line: Line, width: int) -> bool:
    """Whether the line is a row of blocks with markers, which cuts one 0/1 grid in two."""
    symbols = re.sub(r"""[\s,;'"\[\]{}()]""", "", line.text)
    marks = re.sub("[01]", "", symbols)
    return len(symbols) == width and len(marks) <= len("SE") and line.number > 1


def _bits(text: str) -> bytes:
    """The line's 0s and 1s, if it has nothing else but punctuation, and perhaps a name for them."""
    text = text.rpartition("=")[2].strip()
    digits = text.encode(errors="replace").translate(None, _PUNCTUATION)
    is_row = len(digits) > 1 and not digits.translate(None, b"01")
    return digits if is_row and not _SIZE.fullmatch(text) else b""


def _readings(grids: list[Bools], names: list[bool]) -> Iterator[tuple[float, Draft, str]]:
    """Each reading that fits, after its doubt. `names` says which grid is called upright."""
    for wall, place in product((1, 0), (0, 1)):
        # A grid whose name is at odds with its shape is indexed [x][y], which moves the ends.
        is_turned = names == [place == 1, place == 0]
        which = "second" if place != is_turned else "first"
        what = f"the {which} grid has the walls between columns, and {wall} is wall"
        what += ", and each list is a column" if is_turned else ""
        upright, level = grids[place] == wall, grids[1 - place] == wall
        for across, down in _with_outer_walls(upright, level, may_omit=wall == 1):
            draft = draft_from_walls(*((down.T, across.T) if is_turned else (across, down)))
            doubt = 0 if wall else _ZERO_IS_WALL + len(draft.gaps())
            yield doubt + count_regions(draft.cells), draft, what


def _with_outer_walls(
    upright: Bools, level: Bools, may_omit: bool
) -> Iterator[tuple[Bools, Bools]]:
    """Yield each way to complete the grids, which may have all, none or half of the outer wall."""

    def closed(left: int, right: int, top: int, bottom: int) -> tuple[Bools, Bools]:
        wider = np.pad(upright, ((0, 0), (left, right)), constant_values=True)
        return wider, np.pad(level, ((top, bottom), (0, 0)), constant_values=True)

    rows, cols = upright.shape
    if level.shape == (rows + 1, cols - 1):
        outer = np.concatenate([upright[:, 0], upright[:, -1], level[0], level[-1]])
        if outer.mean() >= _OUTER_WALL:
            yield upright, level
    if level.shape == (rows - 1, cols + 1):
        yield closed(1, 1, 1, 1)
    if level.shape == upright.shape:
        for end, (before, after) in [(-1, (1, 0)), (0, (0, 1))]:
            outer = np.concatenate([upright[:, end], level[end]])
            if np.count_nonzero(~outer) <= min(2, len(outer) // 4):
                yield closed(before, after, before, after)
            elif may_omit and not outer.any():  # The outer wall goes without saying.
                whole = closed(before, after, before, after)
                whole[0][:, end] = whole[1][end] = True
                yield whole
