"""Which cells are meant, where a file gives its ends as numbers."""

from collections.abc import Iterator
from typing import NamedTuple

from mazetrace.errors import BadInput
from mazetrace.formats.source import Positions, Source
from mazetrace.maze.direction import Cell
from mazetrace.system.arrays import Bools


class Ends(NamedTuple):
    entrances: tuple[Cell, ...]
    exits: tuple[Cell, ...]


def fitting_readings(positions: Positions, floor: Bools) -> Iterator[tuple[Ends, str]]:
    """Each reading that puts every end on the floor, with its name. The likeliest is first."""
    rows, cols = floor.shape
    entrances = [positions.entrance] if positions.entrance else []
    orders = [positions.x_first] + ([] if positions.is_order_known else [not positions.x_first])
    for origin in (0, 1):
        for x_first in orders:
            pairs = [(a - origin, b - origin) for a, b in (*entrances, *positions.exits)]
            cells = tuple((b, a) if x_first else (a, b) for a, b in pairs)
            if all(0 <= row < rows and 0 <= col < cols and floor[row, col] for row, col in cells):
                name = f"{'x y' if x_first else 'row col'} from {origin}"
                yield Ends(cells[: len(entrances)], cells[len(entrances) :]), name


def ends_from(positions: Positions, floor: Bools, source: Source) -> Ends:
    readings = list(fitting_readings(positions, floor))
    if positions.is_one_end:
        meaning = "an end" if readings else "not about the maze"
        source.assume(f"the two numbers after the size are {meaning}", "--entrance or --exit")
        if not readings:
            return Ends((), ())
    if not readings:
        rows, cols = floor.shape
        raise BadInput(
            f"read as a {rows}x{cols} maze, this has {positions.given_by}'s entrance or exit "
            "in a wall or off the grid"
        )
    ends, name = readings[0]
    is_plain = positions.is_order_known and name.endswith("0")
    if not is_plain and any(other != ends for other, _ in readings):
        source.assume(f"{positions.given_by} gives positions as {name}", "--entrance or --exit")
    return ends
