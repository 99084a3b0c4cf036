"""Deciding which symbols of a block drawing are wall."""

import re

import numpy as np

from mazetrace.formats.guess.border import (
    box_round,
    count_gaps,
    first_and_last,
    is_enclosed,
    ring_of,
)
from mazetrace.formats.guess.character_grid import CharacterGrid, count_symbols
from mazetrace.formats.guess.long_entries import MINUS_ONE
from mazetrace.formats.guess.markers import COMMON_MARKERS
from mazetrace.formats.guess.positions import fitting_readings
from mazetrace.formats.source import Source
from mazetrace.maze.cells import block_cells
from mazetrace.maze.direction import Cell
from mazetrace.maze.reach import count_regions, fewest_moves
from mazetrace.system.arrays import Bools

_CUSTOMARY = "█▓▒■⬛#%X"
FLOORS = " .-_O0*·░⬜□"
COSTS = "123456789"
_NO_WALL = "#"  # Where nothing is wall, this symbol serves, since the grid lacks it.
_ENCLOSING = 0.75


def choose_wall(grid: CharacterGrid, counts: dict[str, int], named: str, source: Source) -> str:
    """Pick the wall's symbols. `named` is the one that the file's legend calls wall, if any."""
    options = source.options
    if options.wall:
        numbers = re.split(r"[,\s]+", options.wall)
        stand_ins = "".join(symbol for symbol, number in grid.numbers.items() if number in numbers)
        if stand_ins:
            return stand_ins + "".join(number for number in numbers if len(number) == 1)
        return options.wall.upper()
    wall, is_guess = _likeliest(grid, counts, source)
    if options.invert:
        return next((symbol for symbol in counts if symbol not in wall), "")
    if counts.get(named, 0) > 2:
        if named != wall and not is_guess:
            source.assume(f"{named!r} is wall, as the text says", "--wall")
        return named
    if is_guess:
        what = grid.name_of(wall) if len(wall) == 1 else "every tile but -1"
        source.assume(f"{what} is wall", "--invert" if wall in "01" else "--wall")
    return wall


def _likeliest(grid: CharacterGrid, counts: dict[str, int], source: Source) -> tuple[str, bool]:
    """Pick the likeliest wall symbol, and say whether it is a guess."""
    ring = ring_of(grid.codes)
    border = {symbol: count / len(ring) for symbol, count in count_symbols(ring).items()}
    present = [symbol for symbol in _CUSTOMARY if symbol in counts]
    for symbol in present:
        if counts[symbol] >= grid.codes.size / 20 and (counts[symbol] > 1 or symbol != "X"):
            # A letter all round the edge may be the wall, and this symbol the route.
            letters = [s for s in border if s.isalpha() and s != symbol]
            return symbol, any(border[letter] >= _ENCLOSING for letter in letters)
    many = max(3, grid.codes.size / 10)  # Only exits are marked more often than this.
    others = [s for s in counts if s not in COMMON_MARKERS or (counts[s] > many and s in "ABP")]
    if present and present[0] != "X" and set(others[:1]) <= set(" ." + COSTS):
        # This is an open field with a few obstacles, unless ones beside blank floor are wall.
        return present[0], {" ", "1"} <= counts.keys()
    if found := _among_numbers(grid, counts, border, source):
        return found
    if not set(others) - set(COSTS + "."):
        return ("1", True) if set(others) - {"."} == {"1"} else (_NO_WALL, False)
    if len(others) == 1 and others[0] in FLOORS:
        return _NO_WALL, False
    drawn = [symbol for symbol in others if symbol != " "]

    def likelihood(symbol: str) -> tuple[bool, bool, float, int]:
        # Dots and dashes are wall only where nothing else can be.
        is_faint = symbol == "." or (symbol in "-_" and border.get(symbol, 0) < 0.9)
        is_common = counts[symbol] > 1 and not is_faint
        is_w_for_wall = symbol == "W" and counts[symbol] > many
        return is_common, is_w_for_wall, border.get(symbol, 0), counts[symbol]

    wall = max(drawn, key=likelihood)
    return wall, not (wall == "*" and border.get(wall, 0) >= _ENCLOSING)


def _among_numbers(
    grid: CharacterGrid, counts: dict[str, int], border: dict[str, float], source: Source
) -> tuple[str, bool] | None:
    """Pick the wall where wall and floor are both numbers, and say whether it is a guess."""
    numbers = [symbol for symbol in counts if symbol in "0" + COSTS or symbol in grid.numbers]
    common = [symbol for symbol in numbers if counts[symbol] > 2 or symbol in "01" + MINUS_ONE]
    enclosing = next((symbol for symbol in common if border.get(symbol, 0) >= _ENCLOSING), "")
    if MINUS_ONE in counts and len(grid.numbers) > 3 and border.get(MINUS_ONE, 0) < 0.25:
        return "".join(symbol for symbol in numbers if symbol != MINUS_ONE), True  # A Tiled layer.
    if MINUS_ONE in counts and {"0", "1"} <= set(numbers) and counts[MINUS_ONE] <= 2:
        common.remove(MINUS_ONE)  # It marks an end.
    if MINUS_ONE in common and len(common) != 2 and len(grid.numbers) == 1:
        return MINUS_ONE, False
    if set(common) <= set(COSTS):  # These are costs, unless one of them is drawn as a wall.
        is_wall = enclosing and (len(common) == 2 or (enclosing != "1" and border[enclosing] > 0.9))
        return (enclosing, True) if is_wall and len(common) > 1 else None
    if {"0", "1"} <= set(common) and MINUS_ONE not in common:
        usual, other = "1", "0"
    elif len(common) == 2:
        other, usual = sorted(common, key=lambda symbol: (symbol == MINUS_ONE, symbol))
    else:
        return None
    if usual == enclosing and _is_plainly_walled(grid.where(usual)):
        return usual, usual not in "1" + MINUS_ONE
    judges = {usual: _judge_by_usual_border, other: _judge_by_other_border}
    is_usual = judges.get(enclosing, _judge_by_ends)(grid.where(usual), grid.where(other), source)
    return usual if is_usual else other, usual != MINUS_ONE or not is_usual


def _is_plainly_walled(wall: Bools) -> bool:
    """Whether the symbol makes an outer wall, and is not the ground of an open field."""
    return min(wall.shape) < 3 or (count_gaps(wall) <= 2 and wall[1:-1, 1:-1].mean() < 0.65)


def _judge_by_usual_border(usual: Bools, other: Bools, source: Source) -> bool:
    """Whether the usual symbol is wall. It is not if the other is scattered in a field of it."""
    is_scattered = count_regions(block_cells(~other)) > np.count_nonzero(other) / 3
    if count_gaps(usual) <= 2 and not is_scattered:
        return True
    ends = _told_ends(~usual & ~other, ~usual, source, first_and_last(other))
    return _connects(~usual, ends) or _judge_by_ends(usual, other, source)


def _judge_by_ends(usual: Bools, other: Bools, source: Source) -> bool:
    """Whether the usual symbol is wall. It is, unless only the other lets the ends connect."""
    corners = (0, 0), (usual.shape[0] - 1, usual.shape[1] - 1)

    def connects(floor: Bools) -> bool:
        return _connects(floor, _told_ends(~usual & ~other, floor, source, default=corners))

    return connects(~usual) or not connects(~other)


def _judge_by_other_border(usual: Bools, other: Bools, source: Source) -> bool:
    """Whether the usual symbol is wall, in an open field or a margin, or else is the route."""
    box = box_round(~other)
    drawn = ~other[box]
    # An outer wall is closed, or cut in two by the way through. A route is in one piece.
    if is_enclosed(drawn) and usual[box][[0, 0, -1, -1], [0, -1, 0, -1]].all():
        gaps = count_gaps(drawn)
        if gaps == 0 or (gaps <= 2 and count_regions(block_cells(~drawn)) > 1):
            return True
    marked = ~usual & ~other
    if not _connects(~other, _told_ends(marked, ~other, source, first_and_last(~other))):
        return True
    is_told = np.count_nonzero(marked) > 1 or source.positions is not None
    ends = _told_ends(marked, ~usual, source, first_and_last(other))
    if is_told and not _connects(~usual, ends):
        return False
    # The ends connect either way. A route is in one piece, and fills the room inside its wall.
    if not is_told and usual.mean() >= 0.25:
        return False
    fills_the_room = all(a >= b - 2 for a, b in zip(drawn.shape, usual.shape, strict=True))
    is_walled = count_gaps(other) <= 2 and is_enclosed(other)
    return not (fills_the_room and is_walled and count_regions(block_cells(other)) == 1)


def _told_ends(
    marked: Bools, floor: Bools, source: Source, default: tuple[Cell, Cell]
) -> list[tuple[Cell, Cell]]:
    """The pairs of cells that the file may mean as its ends, if this is its floor."""
    if np.count_nonzero(marked) > 1:
        return [first_and_last(marked)]
    positions = source.positions
    if positions is not None and positions.entrance and positions.exits:
        readings = [ends for ends, name in fitting_readings(positions, floor) if name.endswith("0")]
        return [(ends.entrances[0], ends.exits[0]) for ends in readings]
    return [default]


def _connects(floor: Bools, pairs: list[tuple[Cell, Cell]]) -> bool:
    cells = block_cells(~floor)
    return any(fewest_moves(cells, first, [last]) is not None for first, last in pairs)
