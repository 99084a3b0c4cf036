"""JSON that describes each cell: which of its sides are walls, or whether it is one."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mazetrace.formats.containers.json_room import Flags, cost_in, flags_in, position_in, symbol_in
from mazetrace.formats.containers.json_values import Pair, cell_in, pair_in
from mazetrace.formats.contest import refusal
from mazetrace.formats.draft import Draft, cells_where
from mazetrace.formats.ends import draft_from_blocks
from mazetrace.formats.rooms import ALL_WALLS, draft_from_bits, enclosed_share
from mazetrace.formats.sides import count_disagreeing, find_sides, flags_of
from mazetrace.formats.source import Source
from mazetrace.system.arrays import I64, U8

_LEAST_CELLS = 4  # Fewer cannot make two rows of two.
_OPEN_IF_FEWER = 0.25  # Flags that are set on less of the outer wall than this mean open.
_MOST_SLIPS = 0.1  # With more one-sided walls for each room, the sides have been misunderstood.

# How a file's indices may lie on the page, and the words for each.
_ORIENTATIONS: dict[str, Callable[[I64], I64]] = {
    "": lambda grid: grid,
    "the first index is the column": lambda grid: grid.T,
    "rows count upward": lambda grid: grid[::-1],
    "the first index is the column, and rows count upward": lambda grid: grid.T[::-1],
}


def is_rooms(value: Any) -> bool:
    """Whether the value is rows of cells, a list of cells, or cells keyed by their positions."""
    if isinstance(value, dict):
        return len(value) > 1 and all(map(pair_in, value))
    if not isinstance(value, list) or not value:
        return False
    is_nested = all(isinstance(row, list) and row for row in value)
    first = value[0][0] if is_nested else value[0]
    if isinstance(first, list):
        return is_nested and len(first) == len("NESW") and flags_in(first, (0, 0)) is not None
    if not isinstance(first, dict) or not (is_nested or len(value) >= _LEAST_CELLS):
        return False
    return bool(flags_in(first, position_in(first) or (0, 0)) or symbol_in(first))


def read(value: Any, size: Pair | None, source: Source) -> Draft:
    rooms = _by_position(value, size)
    cells = sorted(rooms)
    (top, bottom), (left, right) = ((min(axis), max(axis)) for axis in zip(*cells, strict=True))
    rows, cols = bottom - top + 1, right - left + 1
    if len(cells) != rows * cols:
        raise refusal(f"the file gives {len(cells):,} of the {rows * cols:,} cells of its grid")
    order = np.arange(len(cells)).reshape(rows, cols)  # Which of `cells` each place shows.
    symbols = np.array([symbol_in(rooms[cell]) for cell in cells])
    flags = [flags_in(rooms[cell], cell) for cell in cells]
    if any(flags) and "#" not in symbols:
        if None in flags:
            row, col = cells[flags.index(None)]
            raise refusal(f"the file does not say which sides of cell {row},{col} are walls")
        walls, order = _walls(list(filter(None, flags)), order, source)
        draft = draft_from_bits(walls, source)
    elif "#" in symbols:
        draft = draft_from_blocks(symbols[order] == "#")
    else:
        raise refusal("the cells in this file say nothing of walls that Mazetrace can read")
    draft.costs = np.array([cost_in(rooms[cell]) for cell in cells])[order]
    draft.entrances, draft.exits = (cells_where(symbols[order] == mark) for mark in "SE")
    _move_positions({cells[number]: place for place, number in np.ndenumerate(order)}, source)
    return draft


def _by_position(value: Any, size: Pair | None) -> dict[Pair, Any]:
    if isinstance(value, dict):
        listed = [(pair_in(key), room) for key, room in value.items()]
    elif isinstance(value[0], list):
        listed = [
            (cell_in(room) or (row, col), room)
            for row, rooms in enumerate(value)
            for col, room in enumerate(rooms)
        ]
    else:
        width = size[1] if size and size[0] * size[1] == len(value) and size[1] > 0 else 0
        listed = [
            (position_in(room) or (divmod(place, width) if width else None), room)
            for place, room in enumerate(value)
        ]
    rooms = {cell: room for cell, room in listed if cell is not None}
    if len(rooms) < len(listed):
        raise refusal("each cell needs its own position, or the maze a width and a height")
    return rooms


def _walls(flags: list[Flags], order: I64, source: Source) -> tuple[U8, I64]:
    """Each room's wall bits, and the rooms in the orientation where neighbours agree."""
    bits = np.array([each.bits for each in flags], np.uint8)
    mean_open = next((each.mean_open for each in flags if each.mean_open is not None), None)
    if not all(each.are_named for each in flags):
        sides = find_sides(flags_of(bits[order]), mean_open)
        walls = sides.walls
        if sides.order != "NESW":
            source.assume(f"each cell lists its sides as {sides.order}")
    else:
        given = np.bitwise_or.reduce(bits)
        how = min(_ORIENTATIONS, key=lambda how: count_disagreeing(bits[_ORIENTATIONS[how](order)]))
        if how and given == ALL_WALLS:
            order = _ORIENTATIONS[how](order)
            source.assume(how)
        if mean_open is None:
            mean_open = enclosed_share(bits[order]) < _OPEN_IF_FEWER
        walls = _with_both_sides(bits[order] ^ given if mean_open else bits[order], int(given))
    if count_disagreeing(walls) > _MOST_SLIPS * walls.size:
        raise refusal("the cells in this file disagree about the walls between them")
    return walls, order


def _with_both_sides(walls: U8, given: int) -> U8:
    """Give each wall to both its rooms, where the file has only, say, east and south sides."""
    for side, opposite, step, axis in [(1, 4, 1, 0), (2, 8, -1, 1), (4, 1, -1, 0), (8, 2, 1, 1)]:
        if not given & side:
            stands = np.roll(walls & opposite != 0, step, axis) | (not given & opposite)
            np.moveaxis(stands, axis, 0)[0 if step == 1 else -1] = True  # The outer wall.
            walls = walls | stands * np.uint8(side)
    return walls


def _move_positions(places: dict[Pair, Any], source: Source) -> None:
    """Renumber the ends from the top left, where the file numbers its cells another way."""
    positions = source.positions
    if positions is None or all(cell == place for cell, place in places.items()):
        return
    if places.keys() >= {*positions.exits, *filter(None, [positions.entrance])}:
        source.positions = positions._replace(
            entrance=positions.entrance and places[positions.entrance],
            exits=tuple(places[cell] for cell in positions.exits),
            is_order_known=True,
        )
