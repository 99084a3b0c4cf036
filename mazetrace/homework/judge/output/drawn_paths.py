"""The path in a drawing: the symbols whose cells form one chain from the entrance to an exit."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from string import digits
from typing import NamedTuple

from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.output.drawings import Drawing, drawings_in
from mazetrace.homework.judge.output.lines import Line
from mazetrace.homework.judge.output.printed_path import PrintedPath
from mazetrace.maze.direction import ALL_DIRECTIONS, DIRECTIONS, Cell, Direction

DRAWN = "drawn"

_WAYS = [DIRECTIONS, ALL_DIRECTIONS]
_LAST_DRAWINGS = 4  # The drawing of the path may be followed by one of the cells explored.
_PLAIN_FLOOR = {"", ".", "0", "_", "-", "·"}
_MOST_SYMBOLS_TRIED = 8
_MOST_SYMBOLS_WITHOUT_PAIRS = 4  # Among so few, leaving some out has given every pair.
_MOST_MARKS_OF_A_START = 2  # A path's first cells may have marks of their own.
_TRIES_A_CELL = 200  # A path that runs beside itself can be followed in many ways.


class Region(NamedTuple):
    """The cells of one symbol, which join the entrance to an exit, and are nearly all one piece."""

    cells: set[Cell]
    path: list[Cell]  # A shortest one within them.
    form: str
    other_symbols: int  # How many the rest of the floor has.
    lines: frozenset[int]


def drawn_paths(lines: Sequence[Line], board: Board) -> Iterator[PrintedPath]:
    stray = list[PrintedPath]()
    for place, drawing in enumerate(islice(drawings_in(lines, board.maze), _LAST_DRAWINGS)):
        if paths := _paths_in(drawing, board):
            yield from paths
            return
        if place == 0 and board.best("length") is not None:
            stray = [
                PrintedPath(cells, f"{DRAWN} with {symbol}", [], drawing.lines)
                for symbol, cells in _stray_chains(drawing, board).items()
            ]
    yield from stray


def _stray_chains(drawing: Drawing, board: Board) -> dict[str, list[Cell]]:
    """The symbols that each draw a path to an exit, from somewhere other than the entrance."""
    maze, chains = board.maze, {}
    at_the_entrance = {maze.entrance, *_beside(maze.entrance, board, ALL_DIRECTIONS)}
    for symbol, _ in Counter(drawing.symbols.values()).most_common(_MOST_SYMBOLS_TRIED):
        marked = {cell for cell, each in drawing.symbols.items() if each == symbol}
        marked -= {maze.entrance, *maze.exits}
        # An arrow or a line draws one straight part of a path, and leaves the rest to others.
        bends = len({row for row, _ in marked}) > 1 and len({col for _, col in marked}) > 1
        if symbol in _PLAIN_FLOOR or not bends or marked & at_the_entrance:
            continue
        for exit_ in maze.exits:
            left, chain = set(marked), [exit_]
            while len(onward := left.intersection(_beside(chain[-1], board, DIRECTIONS))) == 1:
                chain += onward
                left -= onward
            if not left:
                chains[symbol] = chain[::-1]
    return chains


def paths_among_dead_ends(lines: Sequence[Line], board: Board) -> Iterator[PrintedPath]:
    """A search that promises no short path may leave its dead ends marked like the path."""
    for region in marked_regions(lines, board):
        if region.other_symbols:
            convention = "the drawing marks the path with its detours"
            yield PrintedPath(region.path, region.form, [convention], region.lines)


def marked_regions(
    lines: Sequence[Line], board: Board, *, with_dots: bool = False
) -> Iterator[Region]:
    """With `with_dots`, dots are marks too where they cannot be the plain floor."""
    maze, drawings = board.maze, list(islice(drawings_in(lines, board.maze), _LAST_DRAWINGS))
    for drawing in drawings:
        ends = {maze.entrance, *maze.exits}
        inner = {cell: symbol for cell, symbol in drawing.symbols.items() if cell not in ends}
        if _stray_chains(drawing, board):
            return  # That chain is its path, and the other marks cannot stand in for it.
        counts = Counter(inner.values())
        if with_dots and _count_dots(drawing) > _count_dots(drawings[-1]):
            # The dots spread from one drawing to the next, and a lone symbol walks at their tip.
            inner = {cell: "." if counts[each] == 1 else each for cell, each in inner.items()}
            marks = {"."}
        elif with_dots and (counts.keys() <= {"", "."} or counts.keys() == {"0", "."}):
            marks = {"."} & counts.keys()
        else:
            marks = counts.keys() - _PLAIN_FLOOR
        symbols = set(inner.values())
        for symbol in sorted(marks):
            marked = {cell for cell in inner if inner[cell] == symbol}
            apart = marked - board.flood([maze.entrance], (marked | ends).__contains__)
            if len(apart) <= _MOST_MARKS_OF_A_START and (path := _shortest_within(marked, board)):
                yield Region(
                    marked, path, f"{DRAWN} with {symbol}", len(symbols) - 1, drawing.lines
                )


def _count_dots(drawing: Drawing) -> int:
    return list(drawing.symbols.values()).count(".")


def _shortest_within(marked: set[Cell], board: Board) -> list[Cell]:
    """A legal path from the entrance to an exit that keeps to the marked cells, if there is one."""
    maze = board.maze
    parents, waiting = {maze.entrance: maze.entrance}, deque([maze.entrance])
    while waiting and not maze.is_exit(waiting[0]):
        cell = waiting.popleft()
        for near in board.neighbours(cell):
            if near not in parents and (near in marked or maze.is_exit(near)):
                parents[near] = cell
                waiting.append(near)
    path = list(waiting)[:1]
    while path and path[-1] != maze.entrance:
        path.append(parents[path[-1]])
    return path[::-1]


def _paths_in(drawing: Drawing, board: Board) -> list[PrintedPath]:
    maze, paths, may_be_floor = board.maze, list[PrintedPath](), list[PrintedPath]()
    ends = {maze.entrance, *maze.exits}
    inner = {cell: symbol for cell, symbol in drawing.symbols.items() if cell not in ends}
    counts, stray = Counter(inner.values()), _stray_chains(drawing, board)
    for symbols in _choices_of(counts):
        marked = {cell for cell, symbol in inner.items() if symbol in symbols}
        if any(len(marked) - counts[s] > _MOST_MARKS_OF_A_START for s in symbols & stray.keys()):
            continue  # Dead ends may happen to join a stray path to the entrance.
        marked |= _doors_between(marked, board)
        # Marks that join the ends without a diagonal were not meant to have one.
        is_joined = bool(_shortest_within(marked, board))
        for ways in [DIRECTIONS] if is_joined and not board.diagonals else _WAYS:
            if cells := _chain_through(marked, board, ways):
                is_thin = _fewest_moves_within(cells, board, ways) == len(cells) - 1
                # The cells that were visited may form a chain too, but seldom a thin one.
                form = f"{DRAWN} with {min(symbols)}" + (" and others" if len(symbols) > 1 else "")
                floor = (counts.keys() | _PLAIN_FLOOR) - symbols
                undrawn = [
                    end for end in (cells[0], cells[-1]) if drawing.symbols.get(end) in floor
                ]
                path = PrintedPath(cells, form, [], drawing.lines, is_thin, undrawn_ends=undrawn)
                # The last digits of step numbers take in a 0, which is then no floor.
                is_plain = symbols & _PLAIN_FLOOR and not symbols >= set(digits)
                (may_be_floor if is_plain else paths).append(path)
                break
    # A plain symbol marks the path only if the visited cells have another.
    return paths or (
        [path._replace(is_declared=False) for path in may_be_floor] if len(counts) > 1 else []
    )


def _doors_between(marked: set[Cell], board: Board) -> set[Cell]:
    """Where blocks draw rooms and the doors between them, a program may mark only the rooms."""
    maze = board.maze
    rooms = marked | {maze.entrance, *maze.exits}
    if maze.style != "blocks" or len(marked) < 2 or len({(r % 2, c % 2) for r, c in rooms}) > 1:
        return set()
    doors = Counter(cell for room in rooms for cell in _beside(room, board, DIRECTIONS))
    return {cell for cell, sides in doors.items() if sides == 2 and not maze.is_solid(cell)}


def _choices_of(counts: Counter[str]) -> Iterator[set[str]]:
    """The sets of symbols that may together draw the path, the likeliest first."""
    commonest = [symbol for symbol, _ in counts.most_common(_MOST_SYMBOLS_TRIED)]
    yield from ({symbol} for symbol in commonest)
    if len(numbers := set(filter(str.isdecimal, counts))) > 1:
        yield numbers
    colours = Counter(symbol[1:] for symbol in counts if symbol.endswith("m") and symbol[1:])
    for colour in (each for each, symbols in colours.items() if symbols > 1):
        yield {symbol for symbol in counts if symbol[1:] == colour}
    for left_out in (1, 2, 0):
        if len(counts) > left_out + 1:
            yield from (counts.keys() - others for others in combinations(commonest, left_out))
    if len(counts) > _MOST_SYMBOLS_WITHOUT_PAIRS:
        yield from map(set, combinations(commonest, 2))


def _beside(cell: Cell, board: Board, ways: Sequence[Direction]) -> list[Cell]:
    """Among blocks, a chain may run into a wall, which is then its fault."""
    if board.maze.style == "walls":
        return board.neighbours(cell)
    return [way.step_from(cell) for way in ways]


def _chain_through(marked: set[Cell], board: Board, ways: Sequence[Direction]) -> list[Cell]:
    """An order of all the marked cells that leads from the entrance to an exit, if there is one."""
    left, chain = set(marked), [board.maze.entrance]

    def choices(cell: Cell) -> list[Cell]:
        """The cell with the fewest ways on comes last, to be tried first."""
        near = [each for each in _beside(cell, board, ways) if each in left]
        return sorted(near, key=lambda each: -len(left.intersection(_beside(each, board, ways))))

    if any(
        len((left | {*chain, *board.maze.exits}).intersection(_beside(cell, board, ways))) < 2
        for cell in islice(marked, 50)
    ):
        return []  # Marks with a dead end are no chain.
    untried = [choices(chain[0])]
    for _ in range(min(_TRIES_A_CELL * len(marked), 20_000) + 2 * len(marked) + 1):
        exits = [cell for cell in _beside(chain[-1], board, ways) if cell in board.maze.exits]
        if exits and not left:
            return [*chain, exits[0]]
        if untried[-1]:
            chain.append(untried[-1].pop())
            left.remove(chain[-1])
            untried.append(choices(chain[-1]))
        elif len(chain) > 1:
            left.add(chain.pop())
            untried.pop()
        else:
            break
    return []


def _fewest_moves_within(cells: list[Cell], board: Board, ways: Sequence[Direction]) -> int:
    left, front, moves = set(cells[1:]), {cells[0]}, 0
    while cells[-1] in left:
        front = {near for cell in front for near in _beside(cell, board, ways)} & left
        left, moves = left - front, moves + 1
    return moves
