"""The walk of a marker that moves through many drawings of the maze, and leaves no trail."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.output.drawings import drawings_in
from mazetrace.homework.judge.output.lines import Line
from mazetrace.homework.judge.output.printed_path import PrintedPath
from mazetrace.maze.direction import Cell

_ARROW = re.compile("^[<>^vV←→↑↓]")  # An arrow that turns is still the same marker.
_FEWEST_PLACES = 3  # The symbol of an end stays where it is.


def animated_paths(lines: Sequence[Line], board: Board) -> Iterator[PrintedPath]:
    """Each marker is followed back from the last drawings, for as long as its moves are legal."""
    maze, drawn = board.maze, set[int]()
    walks: dict[str, list[Cell]] = {}
    for age, drawing in enumerate(drawings_in(lines, maze)):
        drawn |= drawing.lines
        symbols = {cell: _ARROW.sub(">", symbol) for cell, symbol in drawing.symbols.items()}
        times = Counter(symbols.values())
        markers = {symbol: cell for cell, symbol in symbols.items() if times[symbol] == 1}
        for symbol, cell in markers.items():
            if age <= 1 and symbol not in walks:  # The exit's own symbol may hide it at the end.
                walks[symbol] = [each for each in maze.exits if _is_at(cell, each, board)][:1]
            walk = walks.get(symbol)
            if walk and _is_at(cell, walk[-1], board):
                walk += [cell] if cell != walk[-1] else []
            elif walk:
                walk.clear()
        if age > 1 and not any(walks.values()):
            return
    for walk in walks.values():
        if len(set(walk)) > _FEWEST_PLACES and _is_at(maze.entrance, walk[-1], board):
            cells = walk[::-1] if walk[-1] == maze.entrance else [maze.entrance, *walk[::-1]]
            convention = "a marker walks the path in a series of drawings"
            yield PrintedPath(cells, "a moving marker", [convention], frozenset(drawn))


def _is_at(cell: Cell, place: Cell, board: Board) -> bool:
    return cell == place or cell in board.neighbours(place)
