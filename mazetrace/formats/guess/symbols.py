"""Which symbols of a block drawing may be wall, what the others then mean, and how all fit."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from mazetrace.formats.border import border_gaps, is_enclosed, ring_of
from mazetrace.formats.guess.cell_words import is_number
from mazetrace.formats.guess.character_grid import CharacterGrid, count_symbols
from mazetrace.formats.guess.markers import choose_markers, is_nearer_the_top_left
from mazetrace.formats.guess.table import MINUS_ONE
from mazetrace.formats.source import Source
from mazetrace.maze.direction import Cell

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
_LEAST_WITH_BLANK_WALLS = 7  # In a narrower grid, the ones can join the ends by chance.

_PACMAN_FLOOR = " GO1234"  # These are space, ghosts and capsules.
_NO_DIGITS = DRAWN_WALLS + "XW*" + MINUS_ONE  # These walls leave every digit free to be a cost.
_FEW = 2  # A symbol that is used more often than this is a kind of cell, and no marker.
_SHARE_OF_FLOOR = _SHARE_OF_MARKERS = 0.1
_NAMES_SHOWN = 8

_ODD_FLOOR = 2.0
_WALL_AS_FLOOR = 4.5
_COSTS_NEED_NO_WALL = -3.0
_DIGIT_AS_WALL_AMONG_COSTS = 8.0  # Without an outer wall, any table of numbers can be read so.
_ALL_CELLS_UNEXPLAINED = 50.0
_ALL_CELLS_OF_A_SECOND_FLOOR = 10.0
_EACH_UNEXPLAINED_KIND = 0.5


def possible_walls(
    grid: CharacterGrid, counts: dict[str, int], named: str
) -> Iterator[tuple[float, str]]:
    """Each set of symbols after its doubt. `named` is the one that a legend calls wall, if any."""
    # A symbol that is used once is a mark, unless it is a usual wall that no end has need of.
    usual = DRAWN_WALLS + "1" + ("X" if {"S", "E"} <= counts.keys() else "")
    usable = [s for s, n in counts.items() if s not in _NEVER_WALL and (n > 1 or s in usual)]
    if set(list(counts)[:2]) == {"1", " "} and min(grid.codes.shape) >= _LEAST_WITH_BLANK_WALLS:
        usable.append(" ")  # A blank may stand for 0, and so be wall.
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


class Symbols(NamedTuple):
    wall: str
    floor: str
    entrance: str
    exits: str
    has_costs: bool = False


def meaning_of(grid: CharacterGrid, counts: dict[str, int], wall: str, source: Source) -> Symbols:
    others = {symbol: count for symbol, count in counts.items() if symbol not in wall}
    if "P" in others and "." in others and ("%" in wall or others["."] == 1) and "S" not in others:
        symbols = Symbols(wall, _PACMAN_FLOOR, "P", ".")
        if (dots := others["."]) > 1 and not source.options.exits:
            source.assume(f"each of the {dots} dots is an exit: the nearest ends it", "--exit")
    else:
        has_costs = source.may_have_costs and _has_costs(wall, others)
        floor = _floor_symbols(others) + (COSTS if has_costs else "")
        most = dict.fromkeys(COSTS, _FEW) | dict.fromkeys(grid.long_entries, 1)
        usual = max(_FEW, _SHARE_OF_MARKERS * grid.codes.size)
        marks = {s: n for s, n in others.items() if s not in floor and n <= most.get(s, usual)}
        is_early = partial(_is_before_the_other_end, grid, wall)
        entrance, exits = choose_markers(marks, grid.first, is_early, source, grid.name_of)
        symbols = Symbols(wall, floor, entrance, exits, has_costs)
    source.doubt += _doubt_about_floor(grid, others, symbols)
    _account_for_the_rest(grid, others, symbols, source)
    return symbols


def _is_before_the_other_end(grid: CharacterGrid, wall: str, mark: Cell) -> bool:
    """A lone mark within the walls seeks a way out. One in a gap comes before a later gap."""
    gaps = border_gaps(~grid.where(wall))
    others = [gap for gap in gaps if mark not in gap]
    if others and len(others) == len(gaps):
        return True
    if len(others) == 1:
        return sum(mark) < sum(others[0][0])
    return is_nearer_the_top_left(grid.codes.shape, mark)


def _has_costs(wall: str, others: dict[str, int]) -> bool:
    digits = {symbol: count for symbol, count in others.items() if symbol in COSTS}
    are_plain_ones = digits.keys() == {"1"} and not (wall and "." in others)
    if not digits or are_plain_ones or ("0" in others and not wall):
        return False
    kinds = [count for count in digits.values() if count > 1]
    # Digits that are used once mark the ends, if no letter does and the rest are few kinds.
    is_marked = 0 < len(digits) - len(kinds) <= len("SE") and not any(map(str.isalpha, others))
    if is_marked and (not kinds or (len(kinds) == _FEW and min(kinds) > len(COSTS) and not wall)):
        return False
    return wall[:1] in _NO_DIGITS or (len(kinds) > _FEW and "1" not in wall)


def _floor_symbols(others: dict[str, int]) -> str:
    """Pick as floor the customary symbols that are no markers, or else the commonest symbol."""
    many = max(_FEW, _SHARE_OF_FLOOR * sum(others.values()))
    customary = [s for s, count in others.items() if s in " .0" or (s in FLOORS and count > many)]
    if " " in customary and others.get("0") == 1:  # Among spaces, a lone 0 is a mark.
        customary.remove("0")
    main = [s for s, n in others.items() if n > (many if s in "SE" else _FEW) or s in FLOORS + "1"]
    return "".join(customary or main[:1])


def _doubt_about_floor(grid: CharacterGrid, others: dict[str, int], symbols: Symbols) -> float:
    floor, wall = symbols.floor[:1], symbols.wall[:1]
    has_plain_floor = floor in COSTS + " ."
    if symbols.has_costs and not wall:
        return _COSTS_NEED_NO_WALL if has_plain_floor else _WALL_AS_FLOOR
    if symbols.has_costs and wall not in (_NO_DIGITS if has_plain_floor else DRAWN_WALLS):
        return 0 if is_enclosed(grid.where(wall)) else _DIGIT_AS_WALL_AMONG_COSTS
    if floor not in FLOORS + COSTS:
        return _WALL_AS_FLOOR if floor in DRAWN_WALLS + "XW" + MINUS_ONE else _ODD_FLOOR
    # With hardly any wall, a second kind of floor is the wall that was missed.
    second = sum(others.get(symbol, 0) for symbol in symbols.floor[1:] if symbol in FLOORS)
    walls = grid.codes.size - sum(others.values())
    weight = _ALL_CELLS_OF_A_SECOND_FLOOR if walls > _FEW else _ALL_CELLS_UNEXPLAINED
    return weight * second / grid.codes.size


def _account_for_the_rest(
    grid: CharacterGrid, others: dict[str, int], symbols: Symbols, source: Source
) -> None:
    """Symbols that are left over are floor. A few may be treasure or a route, but not many."""
    rest = [s for s in others if s not in symbols.floor + symbols.entrance + symbols.exits]
    walls = grid.codes.size - sum(others.values())
    for symbol in rest:
        count, entry = others[symbol], grid.long_entries.get(symbol, "")
        if is_too_dear := symbols.has_costs and is_number(entry):
            cause = f"a cost is from 1 to 9, and not {entry}"
            source.blame(*grid.place_of(*grid.first(symbol)), cause)
        if symbol == MINUS_ONE or (count > max(walls, _FEW) and not is_too_dear):
            source.doubt += _WALL_AS_FLOOR
        # A second kind of floor is harmless, unless there is more of it than there is wall.
        is_harmless = is_too_dear or (symbol in FLOORS and count <= walls)
        weight = _ALL_CELLS_OF_A_SECOND_FLOOR if is_harmless else _ALL_CELLS_UNEXPLAINED
        source.doubt += weight * count / grid.codes.size + _EACH_UNEXPLAINED_KIND
    if shown := "".join(rest[:_NAMES_SHOWN]):
        line, column = grid.place_of(*grid.first(shown))
        named = ", ".join(map(grid.name_of, shown))
        source.assume(f"{named} is floor, first at line {line}, column {column}", "--wall")
