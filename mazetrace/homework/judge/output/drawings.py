"""Finding the maze in a program's output, drawn in any symbols, and the symbol in each cell."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, chain, filterfalse, islice
from typing import NamedTuple

import numpy as np

from mazetrace.formats.border import ring_of
from mazetrace.homework.judge.output.lines import COLOUR_CODE, Line
from mazetrace.maze.cells import wall_pattern
from mazetrace.maze.direction import Cell
from mazetrace.maze.maze import Maze
from mazetrace.system.arrays import Bools

_LAST_LINES = 5_000
_WIDEST_CELL = 4  # In characters.
_WIDEST_SEPARATED_CELL = 8
_WIDEST_MARGIN = 6  # A frame, an indent or the rows' numbers may stand to the left.
_FEWEST_WALLS = 3
_LETTERS_OF_A_WORD = 5  # So many of them differ.
_MOST_MARKS_OF_A_MASK = 3
_UNFILLED = "a blank"
_LINES = re.compile(r"[-+|_=# \u2500-\u259f]+")
_SHARE_OF_WALLS_SHOWN = 0.8  # A wrong path covers some of the others.

_Splitter = Callable[[Sequence[str]], Sequence[str]]


class Drawing(NamedTuple):
    symbols: dict[Cell, str]  # For each cell that is not drawn as a wall.
    lines: frozenset[int]


def drawings_in(lines: Sequence[Line], maze: Maze) -> Iterator[Drawing]:
    """Each block of lines whose walls are the maze's, the last first."""
    walls = maze.solid if maze.style == "blocks" else wall_pattern(maze.cells)
    wordless = filterfalse(_has_a_real_word, lines[-_LAST_LINES:])
    if 2 * len(list(islice(wordless, min(walls.shape)))) < min(walls.shape) - 2:
        return
    ways: list[Iterator[Drawing]] = [
        _DrawingFinder(walls, 0, maze).drawings_in(lines),
        map(_turned, _DrawingFinder(walls.T, 0, maze).drawings_in(lines)),
    ]
    if min(walls.shape) > 2 and ring_of(walls).mean() > _SHARE_OF_WALLS_SHOWN:
        # A program need not draw the outer wall.
        ways.append(_DrawingFinder(walls[1:-1, 1:-1], 1, maze).drawings_in(lines))
    for found in ways:
        if first := next(found, None):
            yield from chain([first], found)
            return


def _has_a_real_word(line: Line) -> bool:
    """Whether a line is prose. Few rows of a drawing spell a word by chance, as XOPSE does."""
    return any(len(set(word)) >= _LETTERS_OF_A_WORD for word in line.words)


def _turned(drawing: Drawing) -> Drawing:
    """A program that indexes its grid by x and then y draws the rows as columns."""
    return drawing._replace(symbols={(r, c): each for (c, r), each in drawing.symbols.items()})


class _DrawingFinder:
    """Finds one pattern of walls among lines. Animations repeat lines, so each is cut once."""

    def __init__(self, walls: Bools, inset: int, maze: Maze) -> None:
        self._walls, self._inset, self._maze = walls, inset, maze
        self._height, self._width = walls.shape
        self._longest = _WIDEST_MARGIN + _WIDEST_SEPARATED_CELL * self._width
        self._last_walls = np.where(walls, np.arange(self._width), -1).max(axis=1).tolist()
        self._has_few_walls = walls.sum() < _FEWEST_WALLS
        self._most_lacking = int(walls.sum()) - _SHARE_OF_WALLS_SHOWN * int(walls.sum())
        # The row that changes most often between wall and floor rules most lines out.
        changes = (walls[:, 1:] != walls[:, :-1]).sum(axis=1)
        self._probe = int((changes + walls.any(axis=1)).argmax())
        self._all_splitters = _splitters(maze.style, inset)
        self._characters = cache(_characters_of)
        self._row = cache(self._cut)
        self._splitters_for = cache(self._splitters_that_fit)
        self._walls_lacking = cache(self._count_walls_lacking)
        self._symbols = cache(self._symbols_shown_by)

    def drawings_in(self, lines: Sequence[Line]) -> Iterator[Drawing]:
        height = self._height
        lines = lines[-_LAST_LINES - height :]
        last_top = len(lines) - height if self._walls.any() else -1
        for top in range(last_top, -1, -1):
            if top > last_top or len(lines[top].text) <= self._last_walls[0]:
                continue  # The line is too near a drawing that was found, or too short for a row.
            # Some programs leave a blank line, or rule a line, between two rows.
            for block in (lines[top : top + height], lines[top : top + 2 * height : 2]):
                if self._is_of_its_shape(block) and (
                    symbols := self._symbols(tuple(line.coloured for line in block))
                ):
                    yield Drawing(symbols, frozenset(line.number for line in block))
                    last_top = top - height
                    break

    def _is_of_its_shape(self, block: Sequence[Line]) -> bool:
        is_wide_enough = len(block) >= self._height and all(
            last < len(line.text) < 2 * self._longest
            for line, last in zip(block, self._last_walls, strict=True)
        )
        if not is_wide_enough:
            return False
        # Lines that name cells are steps, unless the rows are pairs themselves.
        others = [(line.cells and self._width > 2) or _has_a_real_word(line) for line in block]
        return 2 * sum(map(bool, others)) <= (0 if self._has_few_walls else len(block))

    def _symbols_shown_by(self, texts: tuple[str, ...]) -> dict[Cell, str] | None:
        for split in self._splitters_for(texts[self._probe]):
            # The lines of an endless program fail in a row or two.
            lacking = (self._walls_lacking(text, split, row) for row, text in enumerate(texts))
            if all(total <= self._most_lacking for total in accumulate(lacking)):
                grid = [self._row(text, split) for text in texts]
                for read in (_symbols_in, _mask_in):
                    if symbols := read(grid, self._walls, self._inset, self._maze):
                        return symbols
        return None

    def _cut(self, text: str, split: _Splitter) -> list[str]:
        symbols = split(self._characters(text)[: self._longest])
        return [*symbols, *[""] * self._width][: self._width]

    def _splitters_that_fit(self, text: str) -> list[_Splitter]:
        walls = self._walls[self._probe].tolist()
        return [each for each in self._all_splitters if _may_show(self._row(text, each), walls)]

    def _count_walls_lacking(self, text: str, split: _Splitter, row: int) -> int:
        return _fewest_walls_lacking(self._row(text, split), self._walls[row].tolist())


def _characters_of(coloured: str) -> Sequence[str]:
    """Each character, with the colour that it is printed in, since that may be all that differs."""
    if "\x1b" not in coloured:
        return coloured
    characters, colour = [], ""
    for code, character in re.findall(rf"({COLOUR_CODE})|(.)", coloured):
        if code:
            colour = "" if code in ("\x1b[0m", "\x1b[m") else code[2:]
        else:
            characters.append(character + colour)
    return characters


@cache
def _splitters(style: str, inset: int) -> list[_Splitter]:
    widths = range(1, _WIDEST_CELL + 1)
    splitters: list[_Splitter] = [partial(_between_separators, skipped) for skipped in (0, 1, 2)]
    for margin in range(_WIDEST_MARGIN + 1):
        for width in widths:
            for post in [width] if style == "blocks" else sorted({1, width}):
                even, odd = (width, post) if inset else (post, width)
                # A bar parts two wide blocks, but among thin walls it is a wall.
                padding = " \t,|" if even > 1 and style == "blocks" else " "
                splitters.append(partial(_at_fixed_places, margin, even, odd, padding))
    return splitters


def _at_fixed_places(
    margin: int, even: int, odd: int, padding: str, characters: Sequence[str]
) -> list[str]:
    """Cut a line into symbols that are `even` and `odd` characters wide, by turns."""
    symbols = []
    for start in range(margin, len(characters), even + odd):
        middle = start + even
        for part in (characters[start:middle], characters[middle : middle + odd]):
            symbols.append("".join(part).strip(padding))
    return symbols


def _between_separators(skipped: int, characters: Sequence[str]) -> list[str]:
    """Cut a line such as `1 0 1`, `[1, 0, 1]` or `['#', ' ', '#']`."""
    found = re.findall(r"""(?:'([^']*)'|"([^"]*)"|([^\s,;|\[\]]+))""", "".join(characters))
    return ["".join(groups).strip() for groups in found[skipped:]]


def _may_show(row: list[str], walls: list[bool]) -> bool:
    on_walls = [symbol for symbol, is_wall in zip(row, walls, strict=True) if is_wall]
    on_floor = {symbol for symbol, is_wall in zip(row, walls, strict=True) if not is_wall}
    may_be_a_mask = len(set(on_walls)) == 1 and all(on_walls)
    return may_be_a_mask or 2 * sum(symbol not in on_floor for symbol in on_walls) > len(on_walls)


def _fewest_walls_lacking(row: list[str], walls: list[bool]) -> int:
    """Walls are one symbol, or else lines and corners, so a row can show only so many."""
    on_walls = Counter(symbol for symbol, is_wall in zip(row, walls, strict=True) if is_wall)
    lines = sum(count for symbol, count in on_walls.items() if _LINES.fullmatch(symbol))
    others = [
        count for symbol, count in on_walls.items() if symbol and not _LINES.fullmatch(symbol)
    ]
    return on_walls.total() - lines - max(others, default=0)


def _symbols_in(
    grid: list[list[str]], walls: Bools, inset: int, maze: Maze
) -> dict[Cell, str] | None:
    array = np.array(grid)
    on_walls, on_floor = Counter(array[walls].tolist()), set(array[~walls].tolist())
    shown = [each for each, _ in on_walls.most_common() if each and each not in on_floor]
    # Walls are one symbol, or else the lines and corners of a drawing.
    shown = shown[:1] + [each for each in shown[1:] if _LINES.fullmatch(each)]
    count = sum(on_walls[each] for each in shown)
    # Words or numbers can fit a wall or two by chance.
    is_by_chance = count < _FEWEST_WALLS and (inset or "".join(shown).isalnum())
    if not count or count < _SHARE_OF_WALLS_SHOWN * walls.sum() or is_by_chance:
        return None
    array = np.pad(array, inset, constant_values=shown[0])
    cells = array if maze.style == "blocks" else array[1::2, 1::2]
    return {(int(r), int(c)): str(cells[r, c]) for r, c in np.argwhere(~np.isin(cells, shown))}


def _mask_in(grid: list[list[str]], walls: Bools, inset: int, maze: Maze) -> dict[Cell, str] | None:
    """A mask has one symbol for its marks, and one for walls and plain floor alike.

    Only its marks show that it is of this maze, so none of them may lie on a wall. A program that
    fills dead ends with walls draws a mask whose marks are blank.
    """
    array = np.array([[symbol or _UNFILLED for symbol in row] for row in grid])
    blanks = set(array[walls].tolist())
    if maze.style != "blocks" or len(blanks) != 1 or _UNFILLED in blanks:
        return None
    marks = Counter(array[~np.isin(array, list(blanks))].tolist())
    # Each end may have a symbol of its own.
    if sum(count > 1 for count in marks.values()) != 1 or len(marks) > _MOST_MARKS_OF_A_MASK:
        return None
    symbols = {(int(r) + inset, int(c) + inset): str(array[r, c]) for r, c in np.argwhere(~walls)}
    return {cell: symbol if symbol in marks else "" for cell, symbol in symbols.items()}
