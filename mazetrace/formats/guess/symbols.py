"""Given the wall, what the other symbols of a block drawing mean, and how well they all fit."""

from dataclasses import dataclass

from mazetrace.formats.border import is_enclosed
from mazetrace.formats.guess.character_grid import CharacterGrid
from mazetrace.formats.guess.legend import Legend
from mazetrace.formats.guess.markers import choose_markers
from mazetrace.formats.guess.table import MINUS_ONE
from mazetrace.formats.guess.wall_symbol import COSTS, DRAWN_WALLS, FLOORS
from mazetrace.formats.source import Source

_PACMAN_EXTRAS = "GO1234"  # Ghosts and capsules.
_FEW = 2  # A symbol that is used more often than this is a kind of cell, and no marker.
_SHARE_OF_FLOOR = _SHARE_OF_MARKERS = 0.1
_NAMES_SHOWN = 8

_ODD_FLOOR = 2.0
_COSTS_NEED_NO_WALL = -3.0
_WALL_AS_FLOOR = 4.5
_DIGIT_AS_WALL_AMONG_COSTS = (
    8.0  # Any table of numbers can be read so, unless it has an outer wall.
)
_ALL_CELLS_UNEXPLAINED = 50.0
_ALL_CELLS_OF_A_SECOND_FLOOR = 10.0
_EACH_UNEXPLAINED_KIND = 0.5
_ALL_CELLS_MARKED = 40.0  # A mark that is used again and again is a kind of cell.


@dataclass(frozen=True)
class Symbols:
    wall: str
    floor: str
    entrance: str
    exits: str
    has_costs: bool = False


def meaning_of(
    grid: CharacterGrid, counts: dict[str, int], wall: str, legend: Legend, source: Source
) -> Symbols:
    others = {symbol: count for symbol, count in counts.items() if symbol not in wall}
    if "P" in others and "." in others and ("%" in wall or others["."] == 1) and "S" not in others:
        symbols = Symbols(wall, " " + _PACMAN_EXTRAS, "P", ".")
        if others["."] > 1 and not source.options.exits:
            source.assume(
                f"each of the {others['.']} dots is an exit: the nearest ends it", "--exit"
            )
    else:
        has_costs = _has_costs(wall, others)
        floor = _floor_symbols(others) + (COSTS if has_costs else "")
        most = max(_FEW, _SHARE_OF_MARKERS * grid.codes.size)
        marks = {
            symbol: count
            for symbol, count in others.items()
            if symbol not in floor
            and count <= (_FEW if symbol.isdigit() else most)
            and (symbol not in grid.long_entries or count == 1)
        }
        symbols = Symbols(
            wall, floor, *choose_markers(marks, legend, source, grid.name_of), has_costs
        )
    for mark in set(symbols.entrance + symbols.exits) - set("E.") if symbols.wall != "#" else ():
        source.doubt += _ALL_CELLS_MARKED * (counts.get(mark, 1) - 1) / grid.codes.size
    source.doubt += _doubt_about_floor(grid, others, symbols)
    _account_for_the_rest(grid, others, symbols, source)
    return symbols


def _has_costs(wall: str, others: dict[str, int]) -> bool:
    digits = {symbol: count for symbol, count in others.items() if symbol in COSTS}
    if not digits or ("0" in others and not wall) or (digits.keys() == {"1"} and "." not in others):
        return False
    if list(digits.values()) == [1, 1] and not any(symbol.isalpha() for symbol in others):
        return False  # Two digits that are used once, with no letter to mark the ends, mark them.
    is_varied = sum(count > 1 for count in digits.values()) > _FEW
    return wall[:1] in ("", "#", MINUS_ONE) or (is_varied and "1" not in wall)


def _floor_symbols(others: dict[str, int]) -> str:
    """Pick as floor the customary symbols that are no markers, or else the commonest symbol."""
    many = max(_FEW, _SHARE_OF_FLOOR * sum(others.values()))
    customary = [s for s, count in others.items() if s in " .0" or (s in FLOORS and count > many)]
    main = [s for s, n in others.items() if n > (many if s in "SE" else _FEW) or s in FLOORS + "1"]
    return "".join(customary or main[:1])


def _doubt_about_floor(grid: CharacterGrid, others: dict[str, int], symbols: Symbols) -> float:
    floor, wall = symbols.floor[:1], symbols.wall[:1]
    if symbols.has_costs and not wall:
        return _COSTS_NEED_NO_WALL
    if symbols.has_costs and wall not in (MINUS_ONE, *DRAWN_WALLS):
        return 0 if is_enclosed(grid.where(wall)) else _DIGIT_AS_WALL_AMONG_COSTS
    if floor in FLOORS + COSTS:
        # With no wall, a second kind of floor is the wall that was missed.
        second = sum(others.get(symbol, 0) for symbol in symbols.floor[1:] if symbol in FLOORS)
        return (
            (_ALL_CELLS_OF_A_SECOND_FLOOR if wall else _ALL_CELLS_UNEXPLAINED)
            * second
            / grid.codes.size
        )
    return _WALL_AS_FLOOR if floor in DRAWN_WALLS + "XW" + MINUS_ONE else _ODD_FLOOR


def _account_for_the_rest(
    grid: CharacterGrid, others: dict[str, int], symbols: Symbols, source: Source
) -> None:
    """Symbols that are left over are floor. A few may be treasure or a route, but not many."""
    rest = [s for s in others if s not in symbols.floor + symbols.entrance + symbols.exits]
    if not rest:
        return
    row, col = divmod(int(grid.where("".join(rest[:_NAMES_SHOWN])).argmax()), grid.codes.shape[1])
    line, column = grid.place_of(row, col)
    too_dear = [symbol for symbol in rest if symbols.has_costs and symbol in grid.long_entries]
    # A second kind of floor is harmless, unless there is more of it than there is wall.
    walls = grid.codes.size - sum(others.values())
    harmless = [s for s in rest if s in too_dear or (s in FLOORS and others[s] <= walls)]
    source.doubt += (
        _WALL_AS_FLOOR
        if any(others[s] > max(walls, _FEW) for s in rest if s not in too_dear)
        else 0
    )
    weights = [
        _ALL_CELLS_OF_A_SECOND_FLOOR if s in harmless else _ALL_CELLS_UNEXPLAINED for s in rest
    ]
    cells = sum(weight * others[s] for weight, s in zip(weights, rest, strict=True))
    named = ", ".join(map(grid.name_of, rest[:_NAMES_SHOWN]))
    if too_dear:
        row, col = divmod(int(grid.where(too_dear[0]).argmax()), grid.codes.shape[1])
        cause = f"a cost is from 1 to 9, and not {grid.entry_of(too_dear[0])}"
        source.blame(*grid.place_of(row, col), cause)
    source.doubt += _WALL_AS_FLOOR if MINUS_ONE in rest else 0
    doubt = cells / grid.codes.size + _EACH_UNEXPLAINED_KIND * len(rest)
    source.assume(f"{named} is floor, first at line {line}, column {column}", "--wall", doubt)
