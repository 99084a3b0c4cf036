"""Two grids of 0 and 1: the walls between columns, and the walls between rows."""

import itertools
import re
from collections.abc import Iterable, Iterator

import numpy as np

from mazetrace.formats.draft import Draft
from mazetrace.formats.guess.edge_lines import has_numbers_alone
from mazetrace.formats.guess.header import Header
from mazetrace.formats.guess.legend import positions_in
from mazetrace.formats.rooms import draft_from_walls
from mazetrace.formats.source import Line, Source
from mazetrace.maze.reach import count_regions
from mazetrace.system.arrays import Bools

_GRIDS = 2
_FEWEST_WALLS, _MOST_WALLS = 0.2, 0.9  # Outside these shares, a grid holds something else.
_OUTER_WALL = 0.7  # The two gaps are much of a small maze's outer wall.
_MOST_OTHER_LINES = 40
_PUNCTUATION = b" \t,;[]{}()"
_NAMES = re.compile(r"(?is)(?=.*(?:horiz|down|south|bottom|below))(?=.*(?:vert|right|east))")


def read(source: Source) -> Draft | None:
    matrices, others = _matrices(source.lines)
    if len(matrices) != _GRIDS or any(
        _is_marked_row(line, matrices[0].shape[1]) for line in others
    ):
        return None
    header = Header.of(
        [line for line in others if has_numbers_alone(line)], source.lines[-1].number
    )
    words = " ".join(line.text[:80] for line in others[:_MOST_OTHER_LINES])
    is_told = source.options.format is not None or _NAMES.match(words) is not None

    # The right reading leaves the fewest rooms shut off.
    drafts = list(_readings(*matrices))
    regions = [count_regions(draft.cells) for draft, _ in drafts]
    if drafts:
        draft, description = drafts[regions.index(min(regions))]
        rows, cols = draft.cells.shape
        is_maze = min(regions) == 1 and all(
            _FEWEST_WALLS < matrix.mean() < _MOST_WALLS for matrix in matrices
        )
        if is_told or is_maze or sorted(header.size) == sorted([rows, cols]):
            header.check([(rows, cols)], source)
            source.raise_mistake()
            source.positions = source.positions or positions_in(source.text)
            source.assume(description, "--format blocks")
            return draft
    return None


def _matrices(lines: list[Line]) -> tuple[list[Bools], list[Line]]:
    """The rectangles of 0s and 1s, and the lines that are not in them."""
    is_one_grid = all(_bits(line) and "=" not in line.text for line in lines[1:-1])
    if is_one_grid or sum(not _bits(line) for line in lines[:200]) > _MOST_OTHER_LINES:
        return [], []
    matrices: list[Bools] = []
    others: list[Line] = []
    for is_bits, run in itertools.groupby(lines, lambda line: bool(_bits(line))):
        if not is_bits:
            others += run
            continue
        for rows in _split_at_names(run):
            if len({len(row) for row in rows}) > 1 or len(matrices) == _GRIDS:
                return [], []
            digits = np.frombuffer(b"".join(rows), np.uint8)
            matrices.append(digits.reshape(len(rows), -1) == ord("1"))
    return matrices, others


def _split_at_names(lines: Iterable[Line]) -> list[list[bytes]]:
    """Split rows into grids wherever a program gives a name, as in `down = [...]`."""
    grids: list[list[bytes]] = []
    for line in lines:
        if not grids or ("=" in line.text and len(grids[-1]) > 1):
            grids.append([])
        grids[-1].append(_bits(line))
    return grids


def _is_marked_row(line: Line, width: int) -> bool:
    """Whether the line is a row of blocks with markers, which cuts one 0/1 grid in two."""
    symbols = re.sub(r"""[\s,;'"\[\]{}()]""", "", line.text)
    return (
        len(symbols) == width and len(re.sub("[01]", "", symbols)) <= len("SE") and line.number > 1
    )


def _bits(line: Line) -> bytes:
    """The line's 0s and 1s, if it has nothing else but punctuation, and perhaps a name for them."""
    text = line.text.rpartition("=")[2].strip()
    digits = text.encode(errors="replace").translate(None, _PUNCTUATION)
    is_size = re.match(r"[01]{2}\W+[01]{2}$", text) is not None  # A size may be "10 10".
    return digits if len(digits) > 1 and not is_size and not digits.translate(None, b"01") else b""


def _readings(first: Bools, second: Bools) -> Iterator[tuple[Draft, str]]:
    """Each reading that the shapes and the outer walls allow, the likeliest first."""
    for wall in (1, 0):
        for name, upright, level in [("first", first, second), ("second", second, first)]:
            description = f"the {name} grid has the walls between columns, and {wall} is wall"
            for walls in _with_outer_walls(upright == wall, level == wall, may_omit=wall == 1):
                yield draft_from_walls(*walls), description


def _with_outer_walls(
    upright: Bools, level: Bools, may_omit: bool
) -> Iterator[tuple[Bools, Bools]]:
    """Yield each way to complete the grids, which may have all, none or half of the outer wall."""

    def closed(left: int, right: int, top: int, bottom: int) -> tuple[Bools, Bools]:
        return (
            np.pad(upright, ((0, 0), (left, right)), constant_values=True),
            np.pad(level, ((top, bottom), (0, 0)), constant_values=True),
        )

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
