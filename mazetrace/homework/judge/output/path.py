"""The line on which a program prints its path, as cells or as directions."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mazetrace.homework.judge.output.lines import CELL_MARK, Line
from mazetrace.homework.judge.output.summary import PATH_WORDS
from mazetrace.maze.direction import ALL_DIRECTIONS, Cell, Direction

_BY_LETTERS = {way.name.lower(): way for way in ALL_DIRECTIONS}
_SPELLINGS = {"n": "north up u", "e": "east right r", "s": "south down d", "w": "west left l"}
_WAYS = _BY_LETTERS | {
    word: _BY_LETTERS[letter] for letter, words in _SPELLINGS.items() for word in words.split()
}


class PrintedPath(NamedTuple):
    cells: Sequence[Cell] = ()
    moves: Sequence[Direction] = ()
    lines: frozenset[int] = frozenset()


def mentions_path(line: Line) -> bool:
    return re.search(rf"{PATH_WORDS}|\b(?:moves|directions)\s*[:=]", line.prose) is not None


def is_a_chain(cells: Sequence[Cell]) -> bool:
    """Whether each cell is beside the last, and none comes twice."""
    gaps = (max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairwise(cells))
    return all(gap == 1 for gap in gaps) and len(set(cells)) == len(cells)


def labelled_path(lines: Sequence[Line]) -> PrintedPath | None:
    """The path on the last line that is labelled as one, unless each step has such a line."""
    labelled = [place for place, line in enumerate(lines) if mentions_path(line)]
    times = Counter(lines[place].lead for place in labelled)
    for place in reversed(labelled):
        line = lines[place]
        if times[line.lead] > 2:
            continue
        if "..." in line.text.partition(":")[2] or "…" in line.text:
            return PrintedPath(lines=frozenset([line.number]))  # Its middle is left out.
        if cells := _cells_of(line):
            return _with_wrapped_lines(cells, lines, place)
        below = lines[place + 1].prose if place + 1 < len(lines) else ""
        if moves := _moves_in(re.split("[:=]", line.prose)[-1]) or _moves_in(below):
            return PrintedPath(moves=moves, lines=frozenset([line.number]))
    return None


def _cells_of(line: Line) -> list[Cell]:
    if len(line.cells) > 2:
        # Without cells that are only mentioned, as in "Path from (1,0) to (3,4): ...".
        gaps = line.prose.split(CELL_MARK)[1:-1]
        labels = [
            place + 1 for place, gap in enumerate(gaps) if re.search(rf":\W*$|{PATH_WORDS}", gap)
        ]
        return line.cells[labels[-1] if len(labels) == 1 else 0 :]
    before, *gaps = line.prose.split(CELL_MARK)
    if line.cells:
        is_prose = re.search(r"\b(?:to|at|from|length|cost)\W*$", before) or re.search(
            r"[a-z]", "".join(gaps[:-1])
        )
        return [] if is_prose else line.cells
    after_label = line.prose.rpartition(":")[2]
    numbers = [int(each) for each in re.findall(r"(?<!\d)\d{1,9}(?!\d)", after_label)]
    if len(numbers) < 4 or len(numbers) % 2 or re.search(r"[a-z]", after_label):
        return []
    return list(zip(numbers[0::2], numbers[1::2], strict=True))


def _with_wrapped_lines(cells: list[Cell], lines: Sequence[Line], place: int) -> PrintedPath:
    cells, numbers = list(cells), {lines[place].number}
    for line in lines[place + 1 :]:
        if line.words or not line.cells or not is_a_chain([cells[-1], line.cells[0]]):
            break
        cells += line.cells
        numbers.add(line.number)
    return PrintedPath(cells, lines=frozenset(numbers))


def _moves_in(text: str) -> list[Direction]:
    words = re.findall(r"[a-z]+|\d|@", text)
    if len(words) == 1 and re.fullmatch(r"[nesw]{3,}|[udlr]{3,}", words[0]):
        words = list(words[0])
    if len(words) < 2 or not all(word in _WAYS for word in words):
        return []
    is_a_drawing = re.search(r"[#%*+.]", text.rstrip(". ")) is not None
    return [] if is_a_drawing else [_WAYS[word] for word in words]
