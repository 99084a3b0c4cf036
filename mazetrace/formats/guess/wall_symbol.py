"""Which symbols of a block drawing may be wall, and how doubtful custom makes each."""

import re
from collections.abc import Iterator

from mazetrace.formats.border import ring_of
from mazetrace.formats.guess.character_grid import CharacterGrid, count_symbols
from mazetrace.formats.guess.table import MINUS_ONE

DRAWN_WALLS = "█▓▒■⬛#%"
FLOORS = " .-_O0*·░⬜□"
COSTS = "123456789"

_NEVER_WALL = " SE{}();"  # Brackets that line up are a program's.

CUSTOMARY = 1.0  # A wall that is more doubtful than this is always said to be a guess.
_DOUBTS = {
    **dict.fromkeys(FLOORS, 5.0),
    **dict.fromkeys(DRAWN_WALLS + "X" + MINUS_ONE, 0.0),
    **{"*": 1.0, "W": 2.0, "0": 3.0, "O": 3.0},
}
_ANY_OTHER = 3.0
_NUMBER_BESIDE_ZERO = 1.5  # As in 0 and 255.
_NAMED_IN_A_LEGEND = -12.0
_OUR_OWN_SYMBOLS = -4.0  # Nothing but a maze is typed in # and full stops alone.
_NO_WALL = 5.0
_ONLY_FLOOR = 10.0  # Full stops are wall only round some other kind of floor.
_THIN_WALLS = 12.0  # Dashes with bars are thin walls, though the drawing may be damaged.
_LINES_AS_BLOCKS = 18.0  # This is never credible, but a refusal can offer it.
_HARDLY_USED, _SHARE_IF_HARDLY_USED = 4.0, 0.04
_SYMBOLS_TRIED = 5  # Wall is among the commonest.
_TILES_OF_A_LAYER = 4


def possible_walls(
    grid: CharacterGrid, counts: dict[str, int], named: str
) -> Iterator[tuple[float, str]]:
    """Each set of symbols after its doubt. `named` is the one that a legend calls wall, if any."""
    # A symbol that is used once is a mark, unless it is a usual wall that no end has need of.
    usual = DRAWN_WALLS + "1" + ("X" if {"S", "E"} <= counts.keys() else "")
    usable = [s for s, n in counts.items() if s not in _NEVER_WALL and (n > 1 or s in usual)]
    frame, has_thin_walls = _frame_of(grid, counts), "|" in counts and counts.keys() & set("-=")
    for symbol in dict.fromkeys(
        [*usable[:_SYMBOLS_TRIED], *(s for s in usable if s in named + "#")]
    ):
        doubt = _DOUBTS.get(symbol, _ANY_OTHER)
        if symbol == "1" and not counts.keys().isdisjoint("0 ."):
            doubt = 0
        elif "0" in counts and symbol != MINUS_ONE and symbol in [*COSTS, *grid.long_entries]:
            doubt = _NUMBER_BESIDE_ZERO
        doubt += _HARDLY_USED if counts[symbol] < _SHARE_IF_HARDLY_USED * grid.codes.size else 0
        doubt += _THIN_WALLS if symbol in "+-=|O" and has_thin_walls else 0
        doubt += _NAMED_IN_A_LEGEND if symbol == named else 0
        doubt += _OUR_OWN_SYMBOLS if symbol == "#" and counts.keys() == {"#", "."} else 0
        doubt += _ONLY_FLOOR if symbol == "." and counts.keys() & set(FLOORS) == {"."} else 0
        # A rarer symbol that only ever means wall, such as `inf` among ones, is wall too.
        more = "".join(
            s for s in "█#" if 0 < counts.get(s, 0) < counts[symbol] and symbol not in FLOORS
        )
        yield doubt, symbol + more
        if frame and symbol not in frame:
            yield doubt, symbol + more + frame
    if MINUS_ONE in counts and len(grid.long_entries) >= _TILES_OF_A_LAYER:
        yield _NUMBER_BESIDE_ZERO, "".join(counts.keys() - {MINUS_ONE})  # In Tiled, -1 is no tile.
    if has_thin_walls:
        yield _LINES_AS_BLOCKS, "".join(symbol for symbol in "+-=|" if symbol in counts)
    yield _NO_WALL, ""


def walls_called(option: str, grid: CharacterGrid) -> str:
    """The symbols that --wall names. It may list numbers of several digits."""
    entries = re.split(r"[,\s]+", option)
    stand_ins = "".join(symbol for symbol, entry in grid.long_entries.items() if entry in entries)
    return stand_ins + "".join(e for e in entries if len(e) == 1) if stand_ins else option.upper()


def _frame_of(grid: CharacterGrid, counts: dict[str, int]) -> str:
    """The symbols that make an outer wall of their own, and are found nowhere within it."""
    on_ring = count_symbols(ring_of(grid.codes))
    frame = "".join(s for s, n in on_ring.items() if n == counts[s] > 1 and s not in " .SE")
    is_all_round = sum(n for s, n in on_ring.items() if s not in frame) <= len("SE")
    has_more = sum(n > len("SE") for s, n in counts.items() if s not in frame) > 1
    return frame if is_all_round and has_more else ""
