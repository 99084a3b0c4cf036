"""Every run of directions or turns in an output, read as a path from the entrance."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from heapq import nlargest
from itertools import groupby, islice, product

from mazetrace.homework.judge.output.lines import Line
from mazetrace.homework.judge.output.printed_path import PrintedPath
from mazetrace.maze.direction import ALL_DIRECTIONS, DIRECTIONS, Cell, Direction
from mazetrace.maze.maze import Maze

MOVES = "moves"

_MOST_RUNS = 40
_MOST_PARTS = 6

_BY_NAME = {way.name.lower(): way for way in ALL_DIRECTIONS}
_SPELLINGS = {
    "n": "north up u top ↑ ^",
    "e": "east right r → >",
    "s": "south down d bottom ↓ v",
    "w": "west left l ← <",
    **{a[0] + b[0]: a + b for a in ("north", "south") for b in ("east", "west")},
}
_WAYS = _BY_NAME | {
    word: _BY_NAME[name] for name, words in _SPELLINGS.items() for word in words.split()
}
# Each is a number of quarter turns to the right. None is a move ahead.
_TURNS = {"f": None, "forward": None, "r": 1, "right": 1, "l": -1, "left": -1}
_STRAIGHT_OR_U_TURN = {"s", "u"}  # Beside left and right alone, these need not be south and up.

_TOKEN = re.compile(r"\d{1,6}|[a-z]+|[↑→↓←]|(?<![-=])[\^<>](?!-)")
_ONE_WORD_OF_MOVES = re.compile(r"[nesw]+|[udlr]+|[flr]+")

_Moves = list[tuple[str, int]]  # Each word, with how many times it counts.


def moved_paths(lines: Sequence[Line], maze: Maze) -> Iterator[PrintedPath]:
    """The readings of each run, those of the last run first."""
    lines = without_drawings(lines, maze)
    runs_on = cache(lambda prose: list(_runs_on(prose, maze)))

    def first_runs(ordered: Iterable[Line], most: int) -> list[tuple[_Moves, list[Line]]]:
        return list(islice(((run, [ln]) for ln in ordered for run in runs_on(ln.prose)), most))

    runs = first_runs(reversed(lines), _MOST_RUNS)
    # A move a line, among any other words, as in "Step 3: go north".
    single = [(_only_move_on(line), line) for line in lines if line.tokens]
    for has_move, group in groupby(single, lambda each: bool(each[0])):
        if has_move and len(block := list(group)) > 1:
            runs.append(([(word, 1) for word, _ in block], [line for _, line in block]))
    runs.sort(key=lambda run: -run[1][-1].number)
    # A list that is printed at every step may shrink again, as a queue of moves is carried out.
    longest = first_runs(nlargest(_MOST_RUNS, lines, key=lambda line: len(line.prose)), 1)
    for moves, where in runs[:_MOST_RUNS] + longest:
        words = [word for word, times in moves for _ in range(times)]
        numbers = frozenset(line.number for line in where)
        label = _label_of(where[0]) if len(where) == 1 else "a move a line"
        is_ambiguous = _may_be_turns(set(words))
        for cells, convention, heading in _walks(words, maze):
            if len(cells) > 2 and maze.is_exit(cells[-2]) and not maze.contains(cells[-1]):
                cells.pop()  # The last move may leave the maze by its exit.
            yield PrintedPath(
                cells,
                f"{MOVES} after {label!r}: {convention} {heading}",
                [convention] if convention else [],
                numbers,
                is_declared=len(where) == 1,
                is_ambiguous=is_ambiguous,
            )


def is_a_known_move(word: str) -> bool:
    return word in _WAYS or word in _TURNS


def _label_of(line: Line) -> str:
    others = (word for word in line.words if not is_a_known_move(word))
    return " ".join(word for word in others if not _ONE_WORD_OF_MOVES.fullmatch(word))


def _may_be_turns(words: set[str]) -> bool:
    return not words.isdisjoint(_TURNS) and words <= _TURNS.keys() | _STRAIGHT_OR_U_TURN


def without_drawings(lines: Sequence[Line], maze: Maze) -> list[Line]:
    """A block of wide lines as tall as the maze is a drawing, whose arrows are not in order."""
    kept = []
    for width, group in groupby(lines, lambda line: len(line.text)):
        block = list(group)
        is_a_drawing = len(block) >= max(3, maze.rows - 2) and width >= maze.cols - 2
        kept += [line for line in block if not is_a_drawing or re.search("[a-z]{2}", line.prose)]
    return kept


def _runs_on(prose: str, maze: Maze) -> Iterator[_Moves]:
    """A label may stand before the moves, and other facts after them: `BFS: NNE, cost: 3`."""
    for part in re.split(r"[:=](?!>)", prose)[::-1][:_MOST_PARTS]:
        yield from _runs_in(part, maze)


def _runs_in(text: str, maze: Maze) -> Iterator[_Moves]:
    """The longest run of moves in a text, with counts before them and with counts after them."""
    if re.search(r"[#%*█]|\.\.", text):  # It is a row of a drawing, or a list that is cut short.
        return
    tokens: list[str] = []
    found = _TOKEN.findall(text)
    # "NE" is a diagonal among other moves, and two moves where it stands alone.
    is_alone = sum(token in _WAYS for token in found) == 1
    for token in found:
        is_joined = token not in _TURNS and _ONE_WORD_OF_MOVES.fullmatch(token)
        tokens += list(token) if is_joined and (is_alone or token not in _WAYS) else [token]
    if sum(token in "→>" for token in tokens) in range(len(tokens) // 2, len(tokens) // 2 + 1):
        tokens = (
            tokens
            if any(token in "↑↓^v" for token in tokens)
            else [t for t in tokens if t not in "→>"]
        )
    groups = groupby(tokens, lambda token: is_a_known_move(token) or token.isdecimal())
    run = max((list(group) for is_move, group in groups if is_move), key=len, default=[])
    if sum(not token.isdecimal() for token in run) < 2:
        return
    for counts_follow in (False, True) if any(map(str.isdecimal, run)) else (False,):
        moves: _Moves = []
        times = 1
        for token in run[::-1] if counts_follow else run:
            if token.isdecimal():
                times = int(token)
            else:
                moves.append((token, times))
                times = 1
        if sum(times for _, times in moves) <= 8 * maze.size:
            yield moves[::-1] if counts_follow else moves


def _only_move_on(line: Line) -> str:
    words = list(filter(is_a_known_move, line.words))
    words = [word for word in words if len(word) > 1] or (words if len(line.words) == 1 else [])
    return words[0] if len(words) == 1 else ""


def _walks(words: list[str], maze: Maze) -> Iterator[tuple[list[Cell], str, int | None]]:
    """The cells under each convention, with that convention and the first heading of turns."""
    if all(word in _WAYS for word in words):
        ways = [_WAYS[word] for word in words]
        yield _cells_along(ways, maze), "", None
        yield _cells_along(ways[::-1], maze), "the moves are printed last first", None
    if all(word in _TURNS for word in words) and any(_TURNS[word] is None for word in words):
        for heading, turns_move in product(range(len(DIRECTIONS)), (False, True)):
            cells = _cells_along(_ways_of_turns(words, heading, turns_move), maze)
            convention = "the path is printed as turns" + (" that move too" if turns_move else "")
            yield cells, convention, heading


def _ways_of_turns(words: list[str], heading: int, turns_move: bool) -> list[Direction]:
    ways = []
    for turn in (_TURNS[word] for word in words):
        heading += turn or 0
        if turn is None or turns_move:
            ways.append(DIRECTIONS[heading % len(DIRECTIONS)])
    return ways


def _cells_along(ways: list[Direction], maze: Maze) -> list[Cell]:
    cells = [maze.entrance]
    for way in ways:
        cells.append(way.step_from(cells[-1]))
    return cells
