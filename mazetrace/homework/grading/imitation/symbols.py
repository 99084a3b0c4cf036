"""Finding a known maze in the lines of its file, and drawing another in the same symbols."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from mazetrace.maze.cells import wall_pattern
from mazetrace.maze.direction import DIRECTIONS, Cell
from mazetrace.maze.maze import Maze
from mazetrace.system.arrays import Bools

_SEPARATED_SYMBOL = re.compile(r"""[^\s,;|\[\]{}()'"]+""")
_WIDEST_CELL = 4


class _Row(NamedTuple):
    lead: str
    symbols: list[str]
    separator: str
    tail: str  # It holds the line's end.

    @property
    def text(self) -> str:
        return self.lead + self.separator.join(self.symbols) + self.tail


class Symbols:
    """How one file draws its maze. `first` and `last` are the numbers of its lines, from 0."""

    def __init__(self, maze: Maze, rows: list[_Row], first: int) -> None:
        self.first, self.last = first, first + len(rows) - 1
        self._maze, self._rows = maze, rows
        walls, ends = _walls_of(maze), {_place_of(maze, each) for each in _ends_of(maze)}
        seen: dict[object, Counter[str]] = defaultdict(Counter)
        for place in product(range(walls.shape[0]), range(walls.shape[1])):
            for kind in _kinds_of(maze, walls, place) if place not in ends else ():
                seen[kind][self._symbol_at(place)] += 1
        self._usual = {kind: count.most_common(1)[0][0] for kind, count in seen.items()}
        plain = self._plain_drawing(maze)
        # For each end, the symbols that differ from the usual: a mark, or a gap in a thin wall.
        self._marks = [
            {
                step: self._symbol_at(place)
                for step, place in _places_round(maze, end).items()
                if self._symbol_at(place) != plain[place[0]][place[1]]
            }
            for end in (maze.entrance, maze.exits[0])
        ]

    @property
    def marks_the_ends(self) -> bool:
        return all((0, 0) in marks for marks in self._marks)

    @property
    def has_gaps_in_thin_walls(self) -> bool:
        return any(marks.keys() - {(0, 0)} for marks in self._marks)

    @property
    def all_symbols(self) -> set[str]:
        return {symbol for row in self._rows for symbol in row.symbols}

    @property
    def wall_characters(self) -> str:
        symbols = {symbol.strip() or " " for symbol in self._plain_symbols(is_wall=True)}
        return "".join(sorted(set().union(*symbols)))

    def drawn(self, maze: Maze) -> str:
        grid = self._drawing(maze)
        first, *_, last = [self._rows[0], *self._rows]
        frames = [first, *[self._rows[len(self._rows) // 2]] * (len(grid) - 2), last]
        pairs = zip(frames, grid, strict=True)
        return "".join(frame._replace(symbols=symbols).text for frame, symbols in pairs)

    def explains_the_file(self) -> bool:
        """Whether we draw the file's own walls as it does, and never draw floor like them."""
        walls, ours = _walls_of(self._maze), np.array(self._drawing(self._maze))
        theirs = np.array([row.symbols for row in self._rows])
        on_walls = {symbol.strip() for symbol in self._plain_symbols(is_wall=True)}
        on_floor = {symbol.strip() for symbol in theirs[~walls].tolist()}
        on_walls -= {""} if self._maze.style == "walls" else set()  # Posts may be blank.
        return bool((ours == theirs)[walls].all()) and on_walls.isdisjoint(on_floor)

    def dropped_marks(self) -> list[str]:
        """The symbols that the file uses once and we never do. They may mark one of its ends."""
        ours = {symbol for row in self._drawing(self._maze) for symbol in row}
        counts = Counter(symbol for row in self._rows for symbol in row.symbols)
        return [symbol for symbol, count in counts.items() if count == 1 and symbol not in ours]

    def _plain_symbols(self, *, is_wall: bool) -> list[str]:
        plain = np.array(self._plain_drawing(self._maze))
        symbols: list[str] = plain[_walls_of(self._maze) == is_wall].tolist()
        return symbols

    def _drawing(self, maze: Maze) -> list[list[str]]:
        grid = self._plain_drawing(maze)
        for end in _ends_of(maze):
            marks = self._marks[0 if end == maze.entrance else 1]
            for step, (row, col) in _places_round(maze, end).items():
                grid[row][col] = marks.get(step, grid[row][col])
        return grid

    def _plain_drawing(self, maze: Maze) -> list[list[str]]:
        walls = _walls_of(maze)

        def symbol_for(place: Cell) -> str:
            kinds = _kinds_of(maze, walls, place)
            return next((self._usual[kind] for kind in kinds if kind in self._usual), " ")

        return [[symbol_for((r, c)) for c in range(walls.shape[1])] for r in range(len(walls))]

    def _symbol_at(self, place: Cell) -> str:
        return self._rows[place[0]].symbols[place[1]]


def symbols_of(maze: Maze, lines: list[str]) -> Symbols | None:
    """Try each block of lines and each way to cut them, until one shows the maze's walls."""
    height, width = _walls_of(maze).shape
    for first in range(len(lines) - height + 1):
        cuts = [_cuts_of(line, width, maze.style) for line in lines[first : first + height]]
        for rows in zip(*cuts, strict=True):
            whole = [row for row in rows if row is not None]
            if len(whole) == height and (found := Symbols(maze, whole, first)).explains_the_file():
                return found
    return None


def _cuts_of(line: str, count: int, style: str) -> Iterator[_Row | None]:
    """The line as `count` symbols: between separators, and then at each fixed width."""
    found = list(_SEPARATED_SYMBOL.finditer(line))
    if len(found) == count > 1:
        lead, tail = line[: found[0].start()], line[found[-1].end() :]
        separator = line[found[0].end() : found[1].start()]
        yield _Row(lead, [each[0] for each in found], separator, tail)
    else:
        yield None
    text = line.rstrip("\r\n")
    for wide in range(1, _WIDEST_CELL + 1):
        widths = [wide if style == "blocks" or place % 2 else 1 for place in range(count)]
        starts = np.cumsum([0, *widths]).tolist()
        symbols = [text[at : at + n].ljust(n) for at, n in zip(starts, widths, strict=False)]
        is_whole = not text[starts[-1] :].strip()
        yield _Row("", symbols, "", line[len(text) :]) if is_whole else None


def _walls_of(maze: Maze) -> Bools:
    return maze.solid if maze.style == "blocks" else wall_pattern(maze.cells)


def _ends_of(maze: Maze) -> list[Cell]:
    return [maze.entrance, *maze.exits]


def _place_of(maze: Maze, cell: Cell) -> Cell:
    return cell if maze.style == "blocks" else (2 * cell[0] + 1, 2 * cell[1] + 1)


def _places_round(maze: Maze, end: Cell) -> dict[Cell, Cell]:
    """An end's own place and those of the thin outer walls beside it, by the step to each."""
    row, col = _place_of(maze, end)
    outward = [
        (way.d_row, way.d_col)
        for way in DIRECTIONS
        if maze.style == "walls" and not maze.contains(way.step_from(end))
    ]
    return {step: (row + step[0], col + step[1]) for step in [(0, 0), *outward]}


def _kinds_of(maze: Maze, walls: Bools, place: Cell) -> list[object]:
    """What decides a place's symbol, most exact first. An outer wall may have its own symbols."""
    row, col = place
    if maze.style == "walls":
        return [(bool(walls[place]), row % 2, col % 2)]
    on_edge = row in (0, len(walls) - 1), col in (0, walls.shape[1] - 1)
    return [("wall", on_edge), "wall"] if walls[place] else ["floor"]
