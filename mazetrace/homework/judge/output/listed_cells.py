"""Every run of cells or numbers in an output, read as a path under each convention."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.coordinates import all_coordinates
from mazetrace.homework.judge.output.lines import (
    CELL_MARK,
    SURELY_RETRIEVING,
    Line,
    without_digits_of_words,
)
from mazetrace.homework.judge.output.printed_path import PrintedPath
from mazetrace.homework.judge.output.sections import ends_in_a_colon
from mazetrace.homework.judge.output.summary import PATH_WORDS
from mazetrace.maze.direction import Cell

FROM_ITS_END = "the path is printed from its end"

_MOST_RUNS = 60  # The path is printed near the end, after any amount of debugging.
_TIMES_OF_A_DEBUG_LINE = 3
_OF_THE_SEARCH = re.compile(
    r"\b(?:retriev|pop|dequeu|poll|extract|remov|expan|explor|visit|process|travers|search|closed)"
)


class _Run(NamedTuple):
    cells: list[Cell]
    numbers: list[int]
    label: str  # The words before it, on its line or on the line above.
    lines: frozenset[int]


def is_a_paths_label(words: str) -> bool:
    if re.search(r"\b(?:last|final)\b", words):  # As in "Path retrieved last".
        return re.search(PATH_WORDS, words) is not None
    return re.search(PATH_WORDS, words) is not None and not _OF_THE_SEARCH.search(words)


def listed_paths(lines: Sequence[Line], board: Board) -> Iterator[PrintedPath]:
    """The readings that begin at the entrance or beside it, those of the last run first."""
    runs = [*_runs_on_one_line(lines), *_runs_down_the_page(lines), *_runs_among_others(lines)]
    runs.sort(key=lambda run: (is_a_paths_label(run.label), max(run.lines), len(run.lines)))
    # A label that stands at every step is that of the path so far.
    times = Counter(
        run.label for run in {min(run.lines): run for run in runs if len(run.lines) == 1}.values()
    )
    for run in runs[: -_MOST_RUNS - 1 : -1]:
        is_a_block = (
            len(run.lines) > 1
            and len(run.cells) <= len(run.lines)
            and len(run.numbers) <= 3 * len(run.lines)
        )
        is_declared = is_a_paths_label(run.label) and (
            is_a_block or times[run.label] < _TIMES_OF_A_DEBUG_LINE
        )
        if not is_declared and SURELY_RETRIEVING.search(run.label):
            continue
        may_be_steps = is_a_block and not is_declared
        for cells, conventions in _as_cells(run, board):
            for whole, more in _from_the_entrance(cells, board):
                found = [*conventions, *more]
                form = f"cells after {run.label!r}: {found}"
                are_numbered = len(cells) == len(run.numbers) and not run.cells
                yield PrintedPath(
                    whole, form, found, run.lines, is_declared, may_be_steps, are_numbered
                )


def _runs_on_one_line(lines: Sequence[Line]) -> Iterator[_Run]:
    for place, line in enumerate(lines):
        is_cut_short = "..." in line.text.partition(":")[2].strip(". ") or "…" in line.text
        if is_cut_short or not (line.cells or len(line.numbers) > 2):
            continue
        label, where = _label_of(lines, place), frozenset([line.number])
        yield _Run(line.cells, line.numbers, label, where)
        # What stands before a colon is a label, as in "Path of 7 from (1,0) to (3,4): ...".
        prose = without_digits_of_words(line.prose)
        before, colon, after = prose.rpartition(":")
        if colon and (line.cells or line.numbers) and re.search(rf"[\d{CELL_MARK}]", before):
            numbers = [int(each) for each in re.findall(r"\d{1,9}", after)]
            yield _Run(line.cells[before.count(CELL_MARK) :], numbers, label, where)
        # Words end a run of numbers, as in "3 -> 4 -> 5, total cost 2".
        for part in [] if line.cells else re.split(r"[^\W\d]{3,}", prose):
            numbers = [int(each) for each in re.findall(r"\d{1,9}", part)]
            if 2 < len(numbers) < len(line.numbers):
                yield _Run([], numbers, label, where)


def _runs_down_the_page(lines: Sequence[Line]) -> Iterator[_Run]:
    """Lines in a row that each hold cells or numbers: a cell a line, or a list that wraps."""
    filled = [(place, line) for place, line in enumerate(lines) if line.tokens]

    def kind_of(line: Line) -> tuple[bool, int]:
        return bool(line.cells), 0 if line.cells else min(len(line.numbers), 1)

    for (has_cells, has_numbers), group in groupby(filled, lambda each: kind_of(each[1])):
        if has_cells or has_numbers:
            block = list(group)
            alike = [list(same) for _, same in groupby(block, lambda each: each[1].lead)]
            # The first line may carry the label, and the first and last may say "start" and "end".
            joined = [a + b for a, b in zip(alike, alike[1:], strict=False) if not b[0][1].lead]  # noqa: RUF007
            for part in [*alike, *joined, *([block] if 1 < len(alike) < len(block) else [])]:
                if len(part) > 1:
                    yield from _runs_in(part, _label_of(lines, part[0][0]))


def _runs_among_others(lines: Sequence[Line]) -> Iterator[_Run]:
    """Lines with the same words and one position each, however much is printed between them."""
    by_lead = defaultdict(list)
    for place, line in enumerate(lines):
        if line.lead and (len(line.cells) == 1 or (not line.cells and len(line.numbers) == 2)):
            by_lead[line.lead].append((place, line))
    for lead, block in by_lead.items():
        if len(block) >= _TIMES_OF_A_DEBUG_LINE and block[-1][0] - block[0][0] >= len(block):
            yield from _runs_in(block, " ".join(lead))


def _runs_in(block: list[tuple[int, Line]], label: str) -> Iterator[_Run]:
    lines = [line for _, line in block]
    where = frozenset(line.number for line in lines)
    cells = [cell for line in lines for cell in line.cells]
    yield _Run(cells, [number for line in lines for number in line.numbers], label, where)
    if cells and all(len(line.cells) == 2 for line in lines):  # As in "(1,1) -> (1,2)".
        yield _Run([lines[0].cells[0], *(line.cells[1] for line in lines)], [], label, where)
    if not cells and all(len(line.numbers) == 3 for line in lines):  # Each line is numbered.
        yield _Run([(line.numbers[1], line.numbers[2]) for line in lines], [], label, where)


def _label_of(lines: Sequence[Line], place: int) -> str:
    own = " ".join(lines[place].lead)
    above = next((line for line in lines[max(0, place - 2) : place][::-1] if line.words), None)
    is_a_heading = above is not None and (not above.cells or ends_in_a_colon(above.text))
    if (
        above is None
        or not is_a_heading
        or re.search(PATH_WORDS, own)
        or _OF_THE_SEARCH.search(own)
    ):
        return own
    return " ".join([*above.words, own]).strip()


def _as_cells(run: _Run, board: Board) -> Iterator[tuple[list[Cell], list[str]]]:
    maze, numbers = board.maze, run.numbers
    pairs = run.cells
    if not pairs and len(numbers) % 2 == 0:
        pairs = list(zip(numbers[0::2], numbers[1::2], strict=True))
    for coordinates in all_coordinates() if pairs else ():
        ends = [coordinates.read(cell, maze) for cell in (pairs[0], pairs[-1])]
        if any(_is_at_the_entrance(cell, board) for cell in ends):
            yield [coordinates.read(cell, maze) for cell in pairs], coordinates.conventions
    for first, by_rows in (
        product((0, 1), (True, False)) if len(numbers) > 2 and not run.cells else ()
    ):
        if all(0 <= number - first < maze.size for number in numbers):
            cells = [
                divmod(number - first, maze.cols if by_rows else maze.rows) for number in numbers
            ]
            order = "in reading order" if by_rows else "column by column"
            turned = cells if by_rows else [(row, col) for col, row in cells]
            yield turned, [f"cells are numbered {order}, from {first}"]
            floor = board.floor() if by_rows else []
            if max(numbers) - first < len(floor):
                convention = f"only floor is numbered, from {first}"
                yield [floor[number - first] for number in numbers], [convention]


def _is_at_the_entrance(cell: Cell, board: Board) -> bool:
    return cell == board.maze.entrance or cell in board.neighbours(board.maze.entrance)


def _from_the_entrance(cells: list[Cell], board: Board) -> Iterator[tuple[list[Cell], list[str]]]:
    """The cells in either order, with the ends that a program may leave out."""
    maze = board.maze
    once = [cell for cell, _ in groupby(cells)]  # An end is often printed twice.
    for ordered, conventions in [(once, []), (once[::-1], [FROM_ITS_END])]:
        if not _is_at_the_entrance(ordered[0], board):
            continue
        if ordered[0] != maze.entrance:
            ordered = [maze.entrance, *ordered]
            conventions.append("the path is printed without the entrance")
        yield ordered, conventions
        last = ordered[-1]
        if maze.contains(last) and not maze.is_exit(last) and len(once) > 1:
            for cell in filter(maze.is_exit, board.neighbours(last)):
                yield [*ordered, cell], [*conventions, "the path is printed without the exit"]
