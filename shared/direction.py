"""Cells and the directions between them. Positions are (row, col) from the top left."""

from typing import NamedTuple

from shared.errors import BadInput, quoted

Cell = tuple[int, int]


class Direction(NamedTuple):
    name: str
    d_row: int
    d_col: int
    bit: int

    def step_from(self, cell: Cell) -> Cell:
        return cell[0] + self.d_row, cell[1] + self.d_col


NORTH = Direction("N", -1, 0, 1)
EAST = Direction("E", 0, 1, 2)
SOUTH = Direction("S", 1, 0, 4)
WEST = Direction("W", 0, -1, 8)

# A direction's place in this tuple is the number of its bit.
DIRECTIONS = (NORTH, EAST, SOUTH, WEST)

DEFAULT_ORDER = "NESW"


def parse_order(order: str) -> tuple[Direction, ...]:
    """The directions in the order that a string such as "NESW" gives."""
    by_name = {direction.name: direction for direction in DIRECTIONS}
    if len(order) != len(by_name) or set(order.upper()) != set(by_name):
        raise BadInput(f"the order must hold N, E, S and W once each, not {quoted(order)}")
    return tuple(by_name[letter] for letter in order.upper())
