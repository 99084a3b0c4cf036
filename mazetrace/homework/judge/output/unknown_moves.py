"""Moves in letters or words that we do not know, such as `RURRO` or `cima baixo`.

Each way of giving them directions is tried. Only one that walks from the entrance to an exit is
offered, so a path that goes wrong in such words stays unread.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

from mazetrace.homework.judge.output.lines import Line
from mazetrace.homework.judge.output.listed_moves import MOVES, is_a_known_move, without_drawings
from mazetrace.homework.judge.output.printed_path import PrintedPath
from mazetrace.maze.direction import DIRECTIONS, Cell, Direction
from mazetrace.maze.maze import Maze
from mazetrace.wording import listed

_FEWEST_MOVES = 6  # A shorter word could lead to an exit by chance.
_LAST_RUNS = 40
_FEWEST_DIGITS = 3  # A run of two digits may be a row of the maze.


def paths_in_unknown_words(lines: Sequence[Line], maze: Maze) -> Iterator[PrintedPath]:
    runs = [run for run in _runs(without_drawings(lines, maze)) if _may_be_moves(run[0])]
    for words, where in runs[-_LAST_RUNS:]:
        names = list(dict.fromkeys(words))
        for ways in permutations(DIRECTIONS, len(names)):
            meanings = dict(zip(names, ways, strict=True))
            if cells := _walk_to_an_exit(words, meanings, maze):
                said = listed([f"{name} is {way.name}" for name, way in meanings.items()])
                numbers = frozenset(line.number for line in where)
                form = f"{MOVES} in other words"
                yield PrintedPath(cells, form, [said], numbers, is_declared=False)
                break


def _runs(lines: Sequence[Line]) -> Iterator[tuple[list[str], list[Line]]]:
    """The last words of lines that begin alike, and the words or letters after each label."""
    alike: dict[tuple[str, ...], list[Line]] = defaultdict(list)
    for line in lines:
        if line.words:
            alike[tuple(line.words[:-1])].append(line)
    for group in alike.values():
        yield [line.words[-1] for line in group], group
    for line in lines[-_LAST_RUNS:]:
        words = re.findall(r"[^\W_]+", line.prose.rpartition(":")[2])
        yield words, [line]
        yield list(max(words, key=len, default="")), [line]


def _may_be_moves(words: list[str]) -> bool:
    names = set(words)
    if len(words) < _FEWEST_MOVES or len(names) > len(DIRECTIONS):
        return False
    if all(map(str.isdecimal, names)):
        return len(names) >= _FEWEST_DIGITS
    # Words that we know keep their meanings, so a program that swaps left and right is not excused.
    may_be_german = "u" in names and "d" not in names  # There, U is for down.
    return len(names) > 1 and (may_be_german or not all(map(is_a_known_move, names)))


def _walk_to_an_exit(words: list[str], meanings: dict[str, Direction], maze: Maze) -> list[Cell]:
    cells = [maze.entrance]
    for word in words:
        if not maze.is_open(cells[-1], meanings[word]):
            return []
        cells.append(meanings[word].step_from(cells[-1]))
    return cells if maze.is_exit(cells[-1]) else []
