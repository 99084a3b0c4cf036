"""What each symbol of a block drawing means: wall, floor, cost or marker."""

from dataclasses import dataclass

from mazetrace.formats.guess.character_grid import CharacterGrid, count_symbols
from mazetrace.formats.guess.legend import Legend
from mazetrace.formats.guess.long_entries import MINUS_ONE
from mazetrace.formats.guess.markers import choose_markers
from mazetrace.formats.guess.wall_symbol import COSTS, FLOORS, choose_wall
from mazetrace.formats.source import Source, mistake

_PACMAN_EXTRAS = "GO1234"  # Ghosts and capsules.


@dataclass(frozen=True)
class Symbols:
    wall: str
    floor: str
    entrance: str
    exits: str
    has_costs: bool = False


def meaning_of(grid: CharacterGrid, legend: Legend, source: Source) -> Symbols:
    """Give each symbol its meaning. A few that are left over are floor; many are refused."""
    counts = count_symbols(grid.codes)
    wall = choose_wall(grid, counts, legend.wall, source)
    others = {symbol: count for symbol, count in counts.items() if symbol not in wall}
    if "P" in others and "." in others and (wall == "%" or others["."] == 1) and "S" not in others:
        symbols = Symbols(wall, " " + _PACMAN_EXTRAS, "P", ".")
        if others["."] > 1 and not source.options.exits:
            what = f"each of the {others['.']} dots is an exit: the nearest ends it"
            source.assume(what, "--exit")
    else:
        has_costs = _has_costs(wall, counts, others)
        floor = _floor_symbols(others) + (COSTS if has_costs else "")
        candidates = {s: n for s, n in others.items() if s not in floor and s not in grid.numbers}
        symbols = Symbols(wall, floor, *choose_markers(candidates, legend, source), has_costs)
    _account_for_the_rest(grid, others, symbols, source)
    _check_numbers(grid, counts, symbols, source)
    _check_is_maze(grid, counts, symbols, source)
    return symbols


def _has_costs(wall: str, counts: dict[str, int], others: dict[str, int]) -> bool:
    digits = {symbol: count for symbol, count in others.items() if symbol in COSTS}
    if not digits or ("0" in others and not set(wall) & counts.keys()):
        return False
    if list(digits.values()) == [1, 1] and not any(symbol.isalpha() for symbol in others):
        return False  # Two digits that are used once, with no letter to mark the ends, mark them.
    is_varied = sum(count > 1 for count in digits.values()) > 2
    return wall in ("#", MINUS_ONE) or (is_varied and wall != "1")


def _floor_symbols(others: dict[str, int]) -> str:
    """Pick as floor the customary symbols that are no markers, or else the commonest symbol."""
    many = max(2, sum(others.values()) / 10)
    customary = [s for s, count in others.items() if s in " .0" or (s in FLOORS and count > many)]
    main = [s for s, count in others.items() if s not in "SE" and (count > 2 or s in FLOORS + "1")]
    return "".join(customary or main[:1])


def _check_numbers(
    grid: CharacterGrid, counts: dict[str, int], symbols: Symbols, source: Source
) -> None:
    if source.options.wall or (symbols.floor[:1] in COSTS[1:] and len(counts) <= 4):
        return
    numbers = sum(counts.get(digit, 0) for digit in COSTS[1:])
    if symbols.wall in "01" and numbers > max(2, grid.codes.size / 8):
        cause = "this is a table of numbers, and not a maze; if it is one, name its --wall"
        raise mistake(grid.lines[0].number, 1, cause)


def _account_for_the_rest(
    grid: CharacterGrid, others: dict[str, int], symbols: Symbols, source: Source
) -> None:
    rest = "".join(s for s in others if s not in symbols.floor + symbols.entrance + symbols.exits)
    if not rest:
        return
    row, col = divmod(int(grid.where(rest[:40]).argmax()), grid.codes.shape[1])
    line, column = grid.place_of(row, col)
    unknown = [symbol for symbol in rest if symbol not in FLOORS]
    is_much = sum(others[symbol] for symbol in unknown) > max(2, grid.codes.size / 5)
    is_much |= others.get("|", 0) > 3 and "|" in rest  # Thin walls of a kind that is not known.
    is_much |= sum(others[symbol] for symbol in rest if symbol in grid.numbers) > 2
    if (is_much or len(rest) > 8) and not source.options.wall:
        name = grid.name_of(chr(grid.codes[row, col]))
        cause = f"{name} is neither wall nor floor; if this is a maze, name its --wall"
        raise mistake(line, column, cause)
    named = ", ".join(map(grid.name_of, rest[:8]))
    source.assume(f"{named} is floor, first at line {line}, column {column}", "--wall")


def _check_is_maze(
    grid: CharacterGrid, counts: dict[str, int], symbols: Symbols, source: Source
) -> None:
    options = source.options
    walls = sum(counts.get(symbol, 0) for symbol in symbols.wall)
    is_cost_grid = symbols.has_costs and min(grid.codes.shape) > 2
    if walls == 0 and not options.wall:
        costs = "the digits are costs, and " if symbols.has_costs else ""
        source.assume(f"{costs}no cell is wall", "--wall")
    if (symbols.entrance and symbols.exits) or (options.entrance and options.exits) or is_cost_grid:
        return
    least_side = 2 if symbols.wall in "#1█" or options.wall else 4
    if min(grid.codes.shape) < least_side or not 0 < walls < sum(len(t) for _, t in grid.lines):
        cause = "this is not a maze: it has neither walls and floor, nor an entrance and an exit"
        raise mistake(grid.lines[0].number, 1, cause)
