"""One way to read part of a program's output as its path."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mazetrace.maze.direction import Cell


class PrintedPath(NamedTuple):
    cells: Sequence[Cell]  # In our coordinates, from the entrance's end.
    # How it was printed and read. One program prints in one form, so a form that gave a path
    # through one maze is believed on another.
    form: str
    conventions: Sequence[str] = ()
    lines: frozenset[int] = frozenset()
    is_declared: bool = False  # Whether the output itself shows that this is meant as the path.
    may_be_steps: bool = False  # Whether it may as well list the cells that were retrieved.
    is_ambiguous: bool = False  # Whether its letters or numbers have several common meanings.
    undrawn_ends: Sequence[Cell] = ()  # Those of its ends that a drawing shows as plain floor.


def is_a_chain(cells: Sequence[Cell]) -> bool:
    """Whether each cell is beside the last, across a side or a corner."""
    return all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in pairwise(cells))
