"""JSON that describes each cell: which of its sides are walls, or whether it is one."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from mazetrace.formats.containers.json_values import Pair, cell_in, pair_in
from mazetrace.formats.contest import refusal
from mazetrace.formats.draft import Draft, cells_where
from mazetrace.formats.ends import draft_from_blocks
from mazetrace.formats.guess.cell_words import plain_entry
from mazetrace.formats.guess.legend import ENTRANCE_WORDS, EXIT_WORDS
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

_SIDE_NAMES = ["n north top up t u", "e east right r", "s south bottom down b d", "w west left l"]
_SIDE_BITS = {name: 1 << n for n, names in enumerate(_SIDE_NAMES) for name in names.split()}
_STEP_BITS = {(-1, 0): 1, (0, 1): 2, (1, 0): 4, (0, -1): 8}
_OPEN = re.compile("neighbo|open|passage|link|door|connect|adjac|path|move|directions|exits")
_WALL = re.compile("wall|border|side|edge")
_FLAG = re.compile(
    "(?:is)?(?:maze)?(?:(wall|blocked|solid|obstacle)|(walkable|passable|traversable)"
    f"|({ENTRANCE_WORDS})|({EXIT_WORDS}))(?:point|cell|node|pos)?"
)
_IF_UNSET_OR_SET = [".#", "#.", ".S", ".E"]  # Each group of that pattern gives these symbols.


class _Flags(NamedTuple):
    bits: int  # N=1, E=2, S=4 and W=8 if the sides are named, and otherwise as they are listed.
    mean_open: bool | None  # This is None if the file does not say what a flag means.
    are_named: bool = True


def is_rooms(value: Any) -> bool:
    """Whether the value is rows of cells, a list of cells, or cells keyed by their positions."""
    if isinstance(value, dict):
        return len(value) > 1 and all(map(pair_in, value))
    if not isinstance(value, list) or not value:
        return False
    is_nested = all(isinstance(row, list) and row for row in value)
    first = value[0][0] if is_nested else value[0]
    if isinstance(first, list):
        return is_nested and len(first) == len("NESW") and _flags_in(first, (0, 0)) is not None
    if not isinstance(first, dict) or not (is_nested or len(value) >= _LEAST_CELLS):
        return False
    return bool(_flags_in(first, _position_in(first) or (0, 0)) or _symbol_in(first))


def read(value: Any, size: Pair | None, source: Source) -> Draft:
    rooms = _by_position(value, size)
    cells = sorted(rooms)
    (top, bottom), (left, right) = ((min(axis), max(axis)) for axis in zip(*cells, strict=True))
    rows, cols = bottom - top + 1, right - left + 1
    if len(cells) != rows * cols:
        raise refusal(f"the file gives {len(cells):,} of the {rows * cols:,} cells of its grid")
    order = np.arange(len(cells)).reshape(rows, cols)  # Which of `cells` each place shows.
    symbols = np.array([_symbol_in(rooms[cell]) for cell in cells])
    flags = [_flags_in(rooms[cell], cell) for cell in cells]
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
    draft.costs = np.array([_cost_in(rooms[cell]) for cell in cells])[order]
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
            (_position_in(room) or (divmod(place, width) if width else None), room)
            for place, room in enumerate(value)
        ]
    rooms = {cell: room for cell, room in listed if cell is not None}
    if len(rooms) < len(listed):
        raise refusal("each cell needs its own position, or the maze a width and a height")
    return rooms


def _walls(flags: list[_Flags], order: I64, source: Source) -> tuple[U8, I64]:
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
            x_first=False,
            is_order_known=True,
        )


def _flags_in(room: Any, cell: Pair, mean_open: bool | None = None) -> _Flags | None:
    """Read a flag for each side of a room, if its description has them."""
    if isinstance(room, str):  # The sides are named, as in "NE" or "north, east".
        names = re.findall(r"\w+", room.lower())
        return _listed(names if set(names) <= _SIDE_BITS.keys() else list(room), cell, mean_open)
    if isinstance(room, list):
        return _listed(room, cell, mean_open)
    if not isinstance(room, dict):
        return None
    flags = _keyed_by_side(room)
    if flags or mean_open is not None:
        return flags if mean_open is None else _Flags(flags.bits if flags else 0, mean_open)
    for key, value in room.items():
        if (meaning := _meaning_of(key)) is None:
            continue
        if isinstance(value, dict | list | str):
            return _flags_in(value, cell, meaning)
        if type(value) is int and key.endswith("s") and 0 <= value <= int(ALL_WALLS):
            return _Flags(value, meaning, are_named=False)
    return None


def _symbol_in(room: Any) -> str:
    """Return one of # . S and E, if the description calls the cell wall, floor or an end."""
    symbols = []
    for key, value in room.items() if isinstance(room, dict) else []:
        if key in ("type", "kind", "state", "value", "tile") and isinstance(value, str):
            symbols.append(plain_entry(value))
        elif value in (0, 1) and (flag := _FLAG.fullmatch(key)):
            symbols.append(_IF_UNSET_OR_SET[(flag.lastindex or 1) - 1][bool(value)])
    return next((symbol for symbol in "SE#." if symbol in symbols), "")


def _cost_in(room: Any) -> float:
    cost = room.get("cost", room.get("weight")) if isinstance(room, dict) else None
    # Programs that have no costs often give every cell 0.
    return min(cost, 1e9) if isinstance(cost, int | float) and cost > 0 else 1


def _position_in(room: Any) -> Pair | None:
    if not isinstance(room, dict):
        return None
    inner = [value for key, value in room.items() if re.match("pos|coord|loc|cell$|id$", key)]
    return next(filter(None, [cell_in(room), *map(cell_in, inner), *map(pair_in, inner)]), None)


def _meaning_of(name: str) -> bool | None:
    """Whether a flag of this name means open or wall, or None if the name does not say."""
    return True if _OPEN.search(name) else False if _WALL.search(name) else None


def _keyed_by_side(fields: dict[str, Any]) -> _Flags | None:
    """Read flags such as {"north": true}, {"hasTopWall": 1} or {"n": "wall"}."""
    bits, names = 0, ""
    for key, value in fields.items():
        side = re.sub("^has|^is|walls?|open", "", key)
        is_position = side == "r" and "c" in fields
        if side in _SIDE_BITS and value in (0, 1, "wall", "open") and not is_position:
            bits |= _SIDE_BITS[side] if value in (1, "wall") else 0
            names += "wall" if isinstance(value, str) else key
    return _Flags(bits, _meaning_of(names)) if names else None


def _listed(entries: list[Any], cell: Pair, mean_open: bool | None) -> _Flags | None:
    """Read a list of four flags, of the names of sides, or of the positions of neighbours."""
    if len(entries) == len("NESW") and all(each in (0, 1) for each in entries):
        bits = sum(bool(flag) << place for place, flag in enumerate(entries))
        return _Flags(bits, mean_open, are_named=False)
    bits = 0
    for entry in entries:
        if position := cell_in(entry) or pair_in(entry):
            bit, mean_open = _STEP_BITS.get((position[0] - cell[0], position[1] - cell[1])), True
        else:
            bit = _SIDE_BITS.get(str(entry).lower())
        if bit is None:
            return None
        bits |= bit
    return _Flags(bits, mean_open)
