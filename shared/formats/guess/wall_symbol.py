"""Deciding which symbols of a block drawing are wall."""

import numpy as np

from shared.formats.guess.character_grid import CharacterGrid, count_symbols
from shared.formats.source import Source
from shared.system.arrays import U8, U32, Bools
from shared.system.jit import Kernel

_CUSTOMARY = "█▓▒■⬛#%X"
FLOORS = " .-_O0*·░⬜□"
_MARKERS = "SE&ABGFP"
_ENCLOSING = 0.75


def choose_wall(grid: CharacterGrid, counts: dict[str, int], source: Source) -> str:
    options = source.options
    if options.wall:
        return options.wall.upper()
    wall, is_guess = _likeliest(grid, counts)
    if options.invert:
        return next((symbol for symbol in counts if symbol != wall), "")
    if is_guess:
        source.assume(f"{wall!r} is wall", "--invert" if wall in "01" else "--wall")
    return wall


def _likeliest(grid: CharacterGrid, counts: dict[str, int]) -> tuple[str, bool]:
    present = [symbol for symbol in _CUSTOMARY if symbol in counts]
    for symbol in present:
        if counts[symbol] >= grid.codes.size / 20 and (counts[symbol] > 1 or symbol != "X"):
            return symbol, False
    codes = grid.codes
    border = count_symbols(np.concatenate([codes[0], codes[-1], codes[:, 0], codes[:, -1]]))
    shares = {symbol: count / sum(border.values()) for symbol, count in border.items()}
    if "1" in counts and "0" in counts:
        return _polarity(grid, shares), shares.get("1", 0) < _ENCLOSING
    others = [symbol for symbol in counts if symbol not in _MARKERS]
    if present and present[0] != "X" and set(others[:1]) <= set(" ."):
        return present[0], False  # An open field with a few obstacles.
    if not set(others) - set("123456789") - set("."):
        return ("1", True) if set(others) - {"."} == {"1"} else ("#", False)
    if len(others) == 1 and others[0] in FLOORS:
        return "#", False  # There are no walls.
    drawn = [symbol for symbol in others if symbol != " "]
    # Dots are wall only where nothing else can be.
    wall = max(drawn, key=lambda s: (s != "." and counts[s] > 1, shares.get(s, 0), counts[s]))
    return wall, not (wall == "*" and shares.get(wall, 0) >= _ENCLOSING)


def _polarity(grid: CharacterGrid, border_shares: dict[str, float]) -> str:
    """1 is the usual wall. 0 is, if only then the ends connect, or if 0s enclose a route of 1s."""
    if border_shares.get("1", 0) >= _ENCLOSING:
        return "1"
    ones, zeros = grid.where("1"), grid.where("0")
    marked = np.flatnonzero(~ones & ~zeros)
    if border_shares.get("0", 0) >= _ENCLOSING and ones.mean() >= 0.25:
        ends = marked if len(marked) > 1 else np.flatnonzero(~zeros)
        return "0" if _connects(~zeros, ends[0], ends[-1]) else "1"
    first, last = marked[[0, -1]] if len(marked) > 1 else (0, ones.size - 1)
    return "0" if not _connects(~ones, first, last) and _connects(~zeros, first, last) else "1"


def _connects(floor: Bools, first: int, last: int) -> bool:
    cols = floor.shape[1]
    unseen = np.pad(floor, 1).view(np.uint8).ravel()
    first, last = (
        int((index // cols + 1) * (cols + 2) + index % cols + 1) for index in (first, last)
    )
    stack = np.empty(unseen.size, np.uint32)
    return bool(unseen[first]) and _flood.for_size(floor.size)(unseen, cols + 2, first, last, stack)


@Kernel
def _flood(unseen: U8, width: int, first: int, last: int, stack: U32) -> bool:
    stack[0], height = first, 1
    unseen[first] = 0
    while height:
        height -= 1
        cell = stack[height]
        if cell == last:
            return True
        for offset in (-width, -1, 1, width):
            if unseen[cell + offset]:
                unseen[cell + offset] = 0
                stack[height] = cell + offset
                height += 1
    return False
