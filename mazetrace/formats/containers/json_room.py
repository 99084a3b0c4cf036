"""What JSON says about one cell, in the many ways that programs say it."""

import re
from typing import Any, NamedTuple

from mazetrace.formats.containers.json_values import Pair, cell_in, pair_in, with_plain_keys
from mazetrace.formats.guess.cell_words import plain_entry
from mazetrace.formats.guess.legend import ENTRANCE_WORDS, EXIT_WORDS

_SIDE_NAMES = ["n north top up t u", "e east right r", "s south bottom down b d", "w west left l"]
_SIDE_BITS = {name: 1 << n for n, names in enumerate(_SIDE_NAMES) for name in names.split()}
_STEP_BITS = {(-1, 0): 1, (0, 1): 2, (1, 0): 4, (0, -1): 8}
_OPEN = re.compile("neighbo|open|passage|link|door|connect|adjac|path|move|directions|exits")
_WALL = re.compile("wall|border|side|edge")
_FLAGS = {"wall|blocked|solid|obstacle": "#", ENTRANCE_WORDS: "S", EXIT_WORDS: "E"}


class Flags(NamedTuple):
    bits: int  # N=1, E=2, S=4 and W=8 if the sides are named, and otherwise as they are listed.
    mean_open: bool | None  # This is None if the file does not say what a flag means.
    are_named: bool = True


def flags_in(room: Any, cell: Pair) -> Flags | None:
    """Read a flag for each side of a room, if its description has them."""
    if isinstance(room, list):
        return _listed(room, cell, None)
    if not isinstance(room, dict):
        return None
    fields = with_plain_keys(room)
    if flags := _keyed_by_side(fields):
        return flags
    for key, value in fields.items():
        if (mean_open := _meaning_of(key)) is None:
            continue
        if isinstance(value, dict):
            inner = _keyed_by_side(with_plain_keys(value))
            return Flags(inner.bits if inner else 0, mean_open)
        if isinstance(value, str):  # The sides are named, as in "NE" or "north, east".
            names = re.findall(r"\w+", value)
            is_words = all(name.lower() in _SIDE_BITS for name in names)
            return _listed(names if is_words else list(value), cell, mean_open)
        if isinstance(value, list):
            return _listed(value, cell, mean_open)
        if type(value) is int and key.endswith("s") and 0 <= value < 16:
            return Flags(value, mean_open, are_named=False)
    return None


def symbol_in(room: Any) -> str:
    """Return one of # . S and E, if the description calls the cell wall, floor or an end."""
    symbols = []
    for key, value in (with_plain_keys(room) if isinstance(room, dict) else {}).items():
        if key in ("type", "kind", "state", "value", "tile") and isinstance(value, str):
            symbols.append(plain_entry(value))
        for words, symbol in _FLAGS.items():
            if value in (0, 1) and re.fullmatch(f"(?:is)?(?:{words})", key):
                symbols.append(symbol if value else ".")
    return next((symbol for symbol in "SE#." if symbol in symbols), "")


def cost_in(room: Any) -> float:
    fields = with_plain_keys(room) if isinstance(room, dict) else {}
    cost = fields.get("cost", fields.get("weight"))
    # Programs that have no costs often give every cell 0.
    return min(cost, 1e9) if isinstance(cost, int | float) and cost > 0 else 1


def position_in(room: Any) -> Pair | None:
    if not isinstance(room, dict):
        return None
    inner = [value for key, value in room.items() if re.match("(?i)pos|coord|loc|cell$|id$", key)]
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
    if len(entries) == 4 and all(each in (0, 1) for each in entries):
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
