"""What JSON says about one cell, in the many ways that programs say it."""

import re
from typing import Any, NamedTuple

from mazetrace.formats.containers.json_values import Pair, cell_in, pair_in
from mazetrace.formats.guess.cell_words import plain_entry
from mazetrace.formats.guess.legend import ENTRANCE_WORDS, EXIT_WORDS
from mazetrace.formats.rooms import ALL_WALLS

_SIDE_NAMES = ["n north top up t u", "e east right r", "s south bottom down b d", "w west left l"]
_SIDE_BITS = {name: 1 << n for n, names in enumerate(_SIDE_NAMES) for name in names.split()}
_STEP_BITS = {(-1, 0): 1, (0, 1): 2, (1, 0): 4, (0, -1): 8}
_OPEN = re.compile("neighbo|open|passage|link|door|connect|adjac|path|move|directions|exits")
_WALL = re.compile("wall|border|side|edge")
_FLAG = re.compile(  # The three groups stand for wall, entrance and exit.
    f"(?:is)?(?:maze)?(?:(wall|blocked|solid|obstacle)|({ENTRANCE_WORDS})|({EXIT_WORDS}))"
    "(?:point|cell|node|pos)?"
)


class Flags(NamedTuple):
    bits: int  # N=1, E=2, S=4 and W=8 if the sides are named, and otherwise as they are listed.
    mean_open: bool | None  # This is None if the file does not say what a flag means.
    are_named: bool = True


def flags_in(room: Any, cell: Pair, mean_open: bool | None = None) -> Flags | None:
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
        return flags if mean_open is None else Flags(flags.bits if flags else 0, mean_open)
    for key, value in room.items():
        if (meaning := _meaning_of(key)) is None:
            continue
        if isinstance(value, dict | list | str):
            return flags_in(value, cell, meaning)
        if type(value) is int and key.endswith("s") and 0 <= value <= int(ALL_WALLS):
            return Flags(value, meaning, are_named=False)
    return None


def symbol_in(room: Any) -> str:
    """Return one of # . S and E, if the description calls the cell wall, floor or an end."""
    symbols = []
    for key, value in room.items() if isinstance(room, dict) else []:
        if key in ("type", "kind", "state", "value", "tile") and isinstance(value, str):
            symbols.append(plain_entry(value))
        elif value in (0, 1) and (flag := _FLAG.fullmatch(key)):
            symbols.append("#SE"[(flag.lastindex or 1) - 1] if value else ".")
    return next((symbol for symbol in "SE#." if symbol in symbols), "")


def cost_in(room: Any) -> float:
    cost = room.get("cost", room.get("weight")) if isinstance(room, dict) else None
    # Programs that have no costs often give every cell 0.
    return min(cost, 1e9) if isinstance(cost, int | float) and cost > 0 else 1


def position_in(room: Any) -> Pair | None:
    if not isinstance(room, dict):
        return None
    inner = [value for key, value in room.items() if re.match("pos|coord|loc|cell$|id$", key)]
    return next(filter(None, [cell_in(room), *map(cell_in, inner), *map(pair_in, inner)]), None)


def _meaning_of(name: str) -> bool | None:
    """Whether a flag of this name means open or wall, or None if the name does not say."""
    return True if _OPEN.search(name) else False if _WALL.search(name) else None


def _keyed_by_side(fields: dict[str, Any]) -> Flags | None:
    """Read flags such as {"north": true}, {"hasTopWall": 1} or {"n": "wall"}."""
    bits, names = 0, ""
    for key, value in fields.items():
        side = re.sub("^has|^is|walls?|open", "", key)
        is_position = side == "r" and "c" in fields
        if side in _SIDE_BITS and value in (0, 1, "wall", "open") and not is_position:
            bits |= _SIDE_BITS[side] if value in (1, "wall") else 0
            names += "wall" if isinstance(value, str) else key
    return Flags(bits, _meaning_of(names)) if names else None


def _listed(entries: list[Any], cell: Pair, mean_open: bool | None) -> Flags | None:
    """Read a list of four flags, of the names of sides, or of the positions of neighbours."""
    if len(entries) == len("NESW") and all(each in (0, 1) for each in entries):
        bits = sum(bool(flag) << place for place, flag in enumerate(entries))
        return Flags(bits, mean_open, are_named=False)
    bits = 0
    for entry in entries:
        if position := cell_in(entry) or pair_in(entry):
            bit, mean_open = _STEP_BITS.get((position[0] - cell[0], position[1] - cell[1])), True
        else:
            bit = _SIDE_BITS.get(str(entry).lower())
        if bit is None:
            return None
        bits |= bit
    return Flags(bits, mean_open)
