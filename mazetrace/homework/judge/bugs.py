"""The bugs that the judge knows, each as the wrong search that a program with it would follow."""

import math
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from mazetrace.homework.judge.board import Board, Move
from mazetrace.homework.judge.buggy_searches import is_order_of_a_ring
from mazetrace.homework.judge.findings import Fault
from mazetrace.homework.judge.judgement import Judgement
from mazetrace.homework.judge.rules import (
    ON_ADDING,
    SEARCHES,
    Entry,
    Key,
    Marking,
    Rules,
    markings_for,
)
from mazetrace.homework.judge.steps import STOPS_EARLY, WRAPS_ROUND, follow
from mazetrace.maze.direction import DIRECTIONS, Direction

_STEPS_PAST_THE_FAULT = 600
_MANY_STEPS = 1_000  # Ways of marking that agree for this long seldom part at the next step.
_NOTHING_HIDDEN = Rules._field_defaults["overlooks"]
_RING_SIZES = (2, 4, 5, 8, 10, 16)
_COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_WRONG_MARKINGS = {
    "retrieves cells again, so nothing is marked": Marking("none", "", True, True, True),
    "marks a cell when it is retrieved, but searches it again when it comes out again": Marking(
        "retrieved", "", True, True, True
    ),
}
# Of the rows and the columns from a cell to an exit.
_WRONG_DISTANCES: dict[str, Callable[[int, int], float]] = {
    "the distance has no absolute value": lambda down, across: down + across,
    "the distance has no absolute value, and its sign is reversed": lambda d, a: -d - a,
    "the distance takes one absolute value of a sum, not one of each part": lambda d, a: abs(d + a),
    "the distance's rows have no absolute value": lambda down, across: down + abs(across),
    "the distance's columns have no absolute value": lambda down, across: abs(down) + across,
    "the distance is Euclidean, where the rules ask for Manhattan": math.hypot,
}


class Bug(NamedTuple):
    name: str
    rules: Rules  # What a program with this bug follows.


def likely_bug(board: Board, judged: Judgement) -> Bug | None:
    """The first known bug under which a program's illegal steps would all be legal."""
    maze, steps = board.maze, judged.steps[: (judged.fault and judged.fault.step) or None]
    before = {cell for cell in steps[:-1] or steps if maze.contains(cell)}
    wrapping = Rules("queue", ON_ADDING, wraps=True)
    met = [move for cell in before for move in wrapping.moves_from(cell, board)]
    if steps and steps[-1] not in {maze.entrance, *(move.cell for move in met)}:
        return None  # No search could have added that cell.
    met += wrapping.moves_from(steps[-1], board) if steps and maze.contains(steps[-1]) else []

    @cache
    def changes_a_move(overlooks: Callable[[Move], bool], wraps: bool) -> bool:
        """A bug in the moves is not the cause if it changes none up to the fault."""
        if wraps:
            return any(move not in board.moves(move.source) for move in met)
        return overlooks is _NOTHING_HIDDEN or any(
            overlooks(m) for m in met if m.cell != maze.entrance
        )

    bugs = suspects(board, judged)
    bugs = [bug for bug in bugs if changes_a_move(bug.rules.overlooks, bug.rules.wraps)]
    innocent = set[str]()
    for bug in bugs:
        if bug.rules.ring_size:
            if gives_steps(board, bug.rules, judged):
                return bug
        elif bug.name not in innocent:
            if (fault := _fault_under(board, bug.rules, judged)) is None:
                return bug
            # Each way of marking would replay all those steps, only to meet the same fault.
            if fault.step == len(steps) > _MANY_STEPS:
                innocent.add(bug.name)
    return None


def gives_steps(board: Board, rules: Rules, judged: Judgement) -> bool:
    if rules.ring_size:
        return not board.diagonals and is_order_of_a_ring(board, rules, judged.steps)
    return _fault_under(board, rules, judged) is None


def _fault_under(board: Board, rules: Rules, judged: Judgement) -> Fault | None:
    most = ((judged.fault and judged.fault.step) or len(judged.steps)) + _STEPS_PAST_THE_FAULT
    fault = follow(board, rules, judged.steps[:most]).fault
    is_cut = not judged.has_ended or len(judged.steps) > most
    return None if fault and is_cut and fault.kind == STOPS_EARLY else fault


def suspects(board: Board, judged: Judgement) -> list[Bug]:
    """The bugs that this work could have. Each has the same place in the list for every maze."""
    return _known_bugs(board, judged.spec.algorithm, judged.is_of_a_function)


@lru_cache(maxsize=64)
def _known_bugs(board: Board, algorithm: str, is_of_a_function: bool) -> list[Bug]:
    bugs = [Bug(*each) for each in _suspects(board, algorithm)]
    return [bug for bug in bugs if not is_of_a_function or _can_be_in_a_function(bug.rules)]


def _can_be_in_a_function(rules: Rules) -> bool:
    """A function gets its moves from us and its queue from Python, so it keeps no bounds."""
    return rules.overlooks is _NOTHING_HIDDEN and not rules.wraps and not rules.ring_size


def _overlooked_moves(board: Board) -> Iterator[tuple[str, Callable[[Move], bool]]]:
    """Bugs that hide some moves from a search."""
    for way in DIRECTIONS:
        yield f"never moves {_COMPASS[way.name]}", _goes(way)
    bottom, right = board.maze.rows - 1, board.maze.cols - 1
    for edge, rows, cols in [
        ("row 0", {0}, set()),
        ("column 0", set(), {0}),
        ("the last row", {bottom}, set()),
        ("the last column", set(), {right}),
        ("row 0 or column 0", {0}, {0}),
        ("the last row or column", {bottom}, {right}),
        ("the maze's edge", {0, bottom}, {0, right}),
    ]:
        yield f"a bound is off by one, so it never enters {edge}", _enters(rows, cols)


def _goes(way: Direction) -> Callable[[Move], bool]:
    return lambda move: move.way == way


def _enters(rows: set[int], cols: set[int]) -> Callable[[Move], bool]:
    return lambda move: move.cell[0] in rows or move.cell[1] in cols


def _suspects(board: Board, algorithm: str) -> Iterator[tuple[str, Rules]]:
    for bug, marking in _WRONG_MARKINGS.items():
        yield bug, Rules(algorithm, marking)
    markings = list(dict.fromkeys([ON_ADDING, *markings_for(algorithm)]))
    # Keys first: a search with a wrong key often misses a whole edge of the maze by chance.
    for bug, key in _wrong_keys(algorithm):
        yield from ((bug, Rules(algorithm, each, key)) for each in markings)
    for bug, overlooks in _overlooked_moves(board):
        yield from ((bug, Rules(algorithm, each, overlooks=overlooks)) for each in markings)
    yield from ((WRAPS_ROUND, Rules(algorithm, each, wraps=True)) for each in markings)
    for size in _RING_SIZES if algorithm == "queue" else ():
        yield (
            "the queue's array loses its order when it grows",
            Rules(algorithm, ON_ADDING, ring_size=size),
        )
    for other, search in SEARCHES.items():
        if other != algorithm:
            article = "an" if search.title.startswith("A") else "a"
            bug = f"these are the steps of {article} {search.title}"
            yield from ((bug, Rules(other, each)) for each in markings_for(other))


def _wrong_keys(algorithm: str) -> Iterator[tuple[str, Key]]:
    search = SEARCHES[algorithm]
    if not search.key_name:
        return
    yield "a max-heap: the greatest key comes out first", lambda p, board: -search.key(p, board)
    if search.key_name == "sum":
        yield (
            f"the key has no path {search.measure}, so the search is greedy",
            SEARCHES["greedy"].key,
        )
        yield "the key has no distance", lambda p, board: search.key(p, board) - board.to_go(p.cell)
    if search.key_name != "cost":
        yield (
            "the distance is taken from the parent's cell",
            lambda path, board: (
                search.key(path, board)
                - board.to_go(path.cell)
                + board.to_go((path.parent or path).cell)
            ),
        )
        for bug, distance in _WRONG_DISTANCES.items():
            if distance is math.hypot and algorithm != "heap":
                continue
            yield bug, _with_distance(search.key, distance)


def _with_distance(key: Key, distance: Callable[[int, int], float]) -> Key:
    def wrong_key(path: Entry, board: Board) -> float:
        row, col = path.cell
        to_go = min(distance(down - row, across - col) for down, across in board.maze.exits)
        return round(key(path, board) - board.to_go(path.cell) + to_go, 9)

    return wrong_key
