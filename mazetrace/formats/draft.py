"""What every reader gives: a maze's walls, with whatever the file tells of its ends."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from mazetrace.limits import MAX_EXITS
from mazetrace.maze.direction import Cell
from mazetrace.maze.maze import Style
from mazetrace.system.arrays import U8, Bools


class Placement(NamedTuple):
    """A picture's bytes, and the rectangle of its pixels that the maze's cells fill."""

    picture: bytes
    left: float
    top: float
    right: float
    bottom: float


@dataclass
class Draft:
    cells: U8
    style: Style
    entrances: list[Cell] = field(default_factory=list)
    exits: list[Cell] = field(default_factory=list)
    # This lists the openings in the outer wall, each as its cells in reading order, when asked.
    gaps: Callable[[], list[list[Cell]]] = list
    # Where the file's kind puts the ends, and the name of that custom.
    custom: tuple[Cell, list[Cell], str] | None = None
    costs: U8 | None = None
    placement: Placement | None = None


def cells_where(mask: Bools) -> list[Cell]:
    """List the cells that are set, stopping at one more than the limit on exits."""
    indices = np.flatnonzero(mask)[: MAX_EXITS + 1].tolist()
    return [divmod(index, mask.shape[1]) for index in indices]
