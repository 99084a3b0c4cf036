"""The ways in which a program's output can be read: which lines are steps, and which the path.

Words alone cannot always tell. So each likely reading is offered, and the judge tries them in turn.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from mazetrace.homework.judge.output.lines import CELL_MARK, Line, lines_of
from mazetrace.homework.judge.output.path import (
    PrintedPath,
    is_a_chain,
    labelled_path,
    mentions_path,
)
from mazetrace.homework.judge.output.summary import Summary, read_summary
from mazetrace.maze.direction import Cell
from mazetrace.maze.maze import Maze

_MOST_READINGS = 12
_MOST_NUMBERS_A_STEP = 6
_FEWEST_LINES = 3

_RETRIEVING = re.compile(
    r"\b(?:retriev|pop|dequeu|poll|remov|extract|expand|tak(?:e|ing)|took|current|step\b|now\b"
    r"|visit(?:ing)?\b|explor(?:e|ing)\b|process|order\b)"
)
_ADDING = re.compile(
    r"\b(?:add|push|enqueu|insert|offer|creat|generat|discover|neighbo|child|success?or|skip|wall"
    r"|block|open\b|frontier|fringe|already|ignor|reject|queued|queuing|relax|updat)"
)
_CONTAINERS = {"queue", "stack", "heap", "pq", "list", "contents"}


@dataclass(frozen=True)
class Reading:
    lines: Sequence[Line]
    summary: Summary
    steps: Sequence[Cell] = ()  # As they were written.
    step_lines: Sequence[int] = ()  # The number of each step's line.
    is_plain: bool = False  # Whether those lines say that they are steps, or have no words.


def readings_of(
    text: str, maze: Maze, *, is_walk: bool = False, most_steps: int = 0
) -> Iterator[list[Reading]]:
    """A list of readings for each choice of path: the likeliest first, the last with no steps."""
    # No legal search has a tenth as many steps, and no cell has more than eight neighbours.
    lines = lines_of(text, most_of_a_form=most_steps or 40 * maze.size + 100)
    summary = read_summary(lines)
    for path in _paths(lines, summary):
        stepless = Reading(lines, replace(summary, path=path.cells, moves=path.moves))
        rest = [line for line in lines if line.number not in path.lines]
        found = list(_with_steps(stepless, rest, maze, is_walk))
        found.sort(key=lambda reading: (not reading.is_plain, -len(reading.steps)))
        distinct: dict[tuple[Cell, ...], Reading] = {}
        for reading in found:
            distinct.setdefault(tuple(reading.steps), reading)
        yield [*list(distinct.values())[:_MOST_READINGS], stepless]


def _paths(lines: Sequence[Line], summary: Summary) -> list[PrintedPath]:
    """Unless a line is labelled as the path, the last block of cells may be it."""
    if (labelled := labelled_path(lines)) is not None:
        return [labelled]
    block = _last_block(lines)
    cells = [cell for line in block for cell in _cells_in(line)]
    if not block or (summary.is_empty and block[0].number == 1):
        return [PrintedPath()]
    above = [line for line in lines if line.number < block[0].number and line.tokens]
    is_headed = (
        bool(above) and mentions_path(above[-1]) and not re.search(r"ing\b", above[-1].prose)
    )
    as_path = PrintedPath(cells, lines=frozenset(line.number for line in block))
    if is_headed and (is_a_chain(cells) or above[-1].text.rstrip().endswith(":")):
        return (
            [as_path]
            if len(above) > _FEWEST_LINES + len(summary.counts)
            else [as_path, PrintedPath()]
        )
    is_whole = len(cells) > 1 and is_a_chain(cells) and not summary.is_empty
    return [PrintedPath(), as_path] if is_whole else [PrintedPath()]


def _cells_in(line: Line) -> list[Cell]:
    if len(line.numbers) == 2 and not line.cells and not line.words:
        return [(line.numbers[0], line.numbers[1])]
    return line.cells


def _last_block(lines: Sequence[Line]) -> list[Line]:
    """The last lines in a row that have cells and are alike."""
    places = [place for place, line in enumerate(lines) if _cells_in(line) and not _is_remark(line)]
    if not places:
        return []
    last = lines[places[-1]]

    def is_alike(line: Line) -> bool:
        is_as_long = (len(_cells_in(line)) > 1) >= (len(_cells_in(last)) > 1)
        return bool(_cells_in(line)) and line.lead == last.lead and is_as_long

    return list(takewhile(is_alike, lines[places[-1] :: -1]))[::-1]


def _is_remark(line: Line) -> bool:
    """Whether the line only mentions a cell, as "Reached the exit at (3,4)" does."""
    ends = {"exit", "goal", "end", "start", "entrance", "created", "retrieved", "length"}
    return len(line.cells) <= 2 and not ends.isdisjoint(line.lead) and line.lead != ("retrieved",)


def _with_steps(
    empty: Reading, lines: Sequence[Line], maze: Maze, is_walk: bool
) -> Iterator[Reading]:
    groups: dict[object, list[Line]] = defaultdict(list)
    for line in lines:
        if line.cells and (is_walk or not _tells_of_adding(line)):
            groups[line.lead].append(line)
            groups[line.lead, _word_after_cell(line)].append(line)
            groups["all"] += [line] if len(line.cells) == 1 else []
        elif 2 <= len(line.numbers) <= _MOST_NUMBERS_A_STEP and (
            is_walk or not _tells_of_adding(line)
        ):
            groups[line.lead, len(line.numbers)].append(line)
    for group in filter(None, groups.values()):
        is_plain = all(map(_is_plainly_a_step, group))
        if group[0].numbers in ([maze.rows, maze.cols], [maze.cols, maze.rows]) and group[1:]:
            yield from _picked(empty, group[1:], is_plain)  # It may have begun with the size.
        yield from _picked(empty, group, is_plain)


def _picked(empty: Reading, group: Sequence[Line], is_plain: bool) -> Iterator[Reading]:
    """A reading for each place on these lines where the retrieved cell may stand."""
    picks: list[Callable[[Line], Sequence[Cell]]] = [lambda line: line.cells[:1]]
    if not group[0].cells:
        picks = [_pair_at(place) for place in range(len(group[0].numbers) - 1)]
        is_plain &= len(picks) == 1 or bool(group[0].words)  # Or it may be a row of the maze.
    elif any(len(line.cells) > 1 for line in group):
        picks += [lambda line: line.cells[-1:], lambda line: line.cells]
    for pick in picks:
        found = [(cell, line.number) for line in group for cell in pick(line)]
        steps, numbers = [cell for cell, _ in found], [number for _, number in found]
        is_list = len(steps) > len(group)
        # A list such as "Expanded: ..." may be a set, in no order.
        is_sure = is_plain and not (is_list and group[0].words and "order" not in group[0].words)
        is_few = len(steps) < _FEWEST_LINES
        if not is_few or (is_sure and (empty.summary.is_empty or not _has_long_line(group))):
            is_sure &= not is_few or empty.summary.is_empty
            yield replace(empty, steps=steps, step_lines=numbers, is_plain=is_sure)


def _has_long_line(group: Sequence[Line]) -> bool:
    return any(len(line.cells) > 2 for line in group)


def _pair_at(place: int) -> Callable[[Line], Sequence[Cell]]:
    return lambda line: [(line.numbers[place], line.numbers[place + 1])]


def _word_after_cell(line: Line) -> str:
    after = line.tokens[line.tokens.index(CELL_MARK) :]
    return next((token for token in after if token.isalpha()), "")


def _label(line: Line) -> str:
    return " ".join(line.lead) or (_word_after_cell(line) if line.cells else " ".join(line.words))


def _tells_of_adding(line: Line) -> bool:
    label = _label(line)
    if _RETRIEVING.search(re.sub(r"\bstep\b", "", label)) and not re.search(r"skip|already", label):
        return False
    is_a_listing = bool(label) and label.split()[-1] in _CONTAINERS
    return is_a_listing or _ADDING.search(label) is not None


def _is_plainly_a_step(line: Line) -> bool:
    return not line.words or _RETRIEVING.search(_label(line)) is not None
