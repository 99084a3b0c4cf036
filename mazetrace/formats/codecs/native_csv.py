"""Our own CSV, exactly as it is written. What a user saved must open as the same maze."""

from contextlib import suppress

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.border import box_round, first_and_last, is_enclosed, ring_of, sides_of
from mazetrace.formats.catalog import function_at
from mazetrace.formats.codecs import native_text
from mazetrace.formats.draft import Draft
from mazetrace.formats.read_options import ReadOptions
from mazetrace.formats.source import Source
from mazetrace.maze.cells import SOLID, block_cells
from mazetrace.maze.characters import as_lines, symbols_of
from mazetrace.maze.maze import Maze
from mazetrace.maze.reach import count_regions, fewest_moves
from mazetrace.system.arrays import Bools

# These shares tell which files any release can have written, so they must not change.
_SHARE_OF_AN_EDGE = 0.75
_SHARE_OF_A_ROUTE = 0.25


def read(source: Source) -> Draft | None:
    # We write no container, and the text round a container's rows may say which symbol is wall.
    if source.outer_text or source.text[1:2] not in ",\n":
        return None
    rows = source.text.split("\n")
    if any(row[1::2].strip(",") for row in rows):
        return None
    symbols = "\n".join(row[::2] for row in rows).encode()
    if symbols.translate(None, b"01SE&\n"):
        return native_text.read_symbols(symbols, source)
    draft = native_text.read_symbols(symbols.translate(bytes.maketrans(b"10", b"#.")), source)
    if draft is None or len(draft.entrances) > 1:
        return None
    ones, marks = draft.cells == SOLID, np.zeros(draft.cells.shape, bool)
    marks[tuple(np.transpose([*draft.entrances, *draft.exits]))] = True
    if _may_be_inside_out(ones, marks):
        return None
    if ones.any() and not is_enclosed(ones | marks):
        source.assume("'1' is wall", "--invert")
    return draft


def write(maze: Maze) -> bytes:
    """Write the 0 and 1 that other programs expect, unless they would be read as another maze."""

    def with_symbols(wall: str, floor: str) -> bytes:
        characters = np.full((maze.rows, 2 * maze.cols - 1), ord(","), np.uint8)
        characters[:, ::2] = symbols_of(maze, wall, floor)
        return as_lines(characters)

    plain = with_symbols("1", "0")
    with suppress(BadInput):
        if function_at("detect:read_maze")(plain, ReadOptions()).maze == maze:
            return plain
    return with_symbols("#", ".")


def _may_be_inside_out(ones: Bools, marks: Bools) -> bool:
    """Whether the ones look like another program's floor. We write such a maze with # instead."""
    zeros, sides = ~ones & ~marks, np.concatenate(sides_of(ones))
    if not zeros.any() or max(sides.mean(), ring_of(ones).mean()) >= _SHARE_OF_AN_EDGE:
        return False
    if not _joins_the_marks(zeros, marks):
        return False
    return not _joins_the_marks(ones, marks) or _is_a_walled_route(ones, zeros)


def _joins_the_marks(wall: Bools, marks: Bools) -> bool:
    first, last = first_and_last(marks)
    return fewest_moves(block_cells(wall), first, [last]) is not None


def _is_a_walled_route(ones: Bools, zeros: Bools) -> bool:
    """Whether the ones are one piece, which fills the room within an outer wall of zeros."""
    if ring_of(ones).any() or ones.mean() < _SHARE_OF_A_ROUTE or not is_enclosed(zeros):
        return False
    fills_the_room = np.all(np.add(ones[box_round(~zeros)].shape, 2) >= ones.shape)
    return bool(fills_the_room) and count_regions(block_cells(zeros)) == 1
