"""What goes into a reader, and what comes out."""

from dataclasses import dataclass

import numpy as np

from shared.arrays import U8, Bools
from shared.direction import Cell
from shared.errors import BadInput


@dataclass(frozen=True)
class ReadOptions:
    """What the user knows better than the file says."""

    entrance: Cell | None = None
    exits: tuple[Cell, ...] = ()


def cells_where(mask: Bools) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(mask).tolist()]


def choose_ends(
    entrances: list[Cell], exits: list[Cell], options: ReadOptions
) -> tuple[Cell, list[Cell]]:
    if options.entrance is None and len(entrances) != 1:
        raise BadInput(f"there are {len(entrances)} entrances; mark one with S, or give --entrance")
    if not options.exits and not exits:
        raise BadInput("there is no exit; mark one with E, or give --exit")
    return options.entrance or entrances[0], list(options.exits) or exits


def as_lines(characters: U8) -> bytes:
    """A grid of ASCII codes as lines of text."""
    return np.pad(characters, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()
