"""Running a search as a student might write it, with a bug or with none, to see what it reports."""

import heapq
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import count, permutations, product
from typing import Any, NamedTuple

from mazetrace.homework.judge.board import Board, Move
from mazetrace.homework.judge.rules import ON_ADDING, Entry, Rules
from mazetrace.maze.direction import DEFAULT_ORDER, Cell

_TIES = ["oldest", "newest", "cell", "heapq", "java"]


class Habits(NamedTuple):
    """What correct programs differ in, as far as it changes their reports."""

    order: str
    ties: str
    marks_late: bool


class Report(NamedTuple):
    solved: bool
    path: tuple[Cell, ...]
    retrieved: range  # A range, since programs count the ends and the repeats in several ways.
    created: range
    steps: tuple[Cell, ...]  # Kept only for a ring, whose order no key describes.


def all_habits(is_ranked: bool) -> Iterator[Habits]:
    orders = map("".join, permutations(DEFAULT_ORDER))
    return (Habits(*each) for each in product(orders, _TIES if is_ranked else [""], (False, True)))


@lru_cache(maxsize=1 << 17)
def reports_of(board: Board, rules: Rules, habits: Habits) -> list[Report]:
    """What the search reports if it stops on adding an exit, and if it stops on retrieving one."""
    return _reports(board, rules, habits)


def _reports(
    board: Board, rules: Rules, habits: Habits, listed: Sequence[Cell] = ()
) -> list[Report]:
    """The search is abandoned as soon as it parts from the `listed` steps."""
    add, retrieve, waiting = _open_list(board, rules, habits.ties)
    add(Entry(board.maze.entrance))
    added, searched, reports = {board.maze.entrance}, dict[Cell, None](), list[Report]()
    created, popped, exits = 1, 0, set(board.maze.exits)
    moves_from = _moves_in_order(board, rules.overlooks, rules.wraps, habits.order)

    def report(entry: Entry | None, more: int) -> Report:
        path = []
        while entry is not None:
            path.append(entry.cell)
            entry = entry.parent
        retrieved = range(len(searched) - 1, popped + 2)
        steps = tuple(searched) if rules.ring_size else ()
        return Report(
            bool(path), tuple(path[::-1]), retrieved, range(created - 1, created + more + 2), steps
        )

    while waiting:
        entry, popped = retrieve(), popped + 1
        if entry.cell in searched:
            continue
        if len(searched) < len(listed) and entry.cell != listed[len(searched)]:
            return reports
        searched[entry.cell] = None
        marked = searched if habits.marks_late else added
        moves = [move for move in moves_from(entry.cell) if move.cell not in marked]
        if entry.cell in exits:
            return [*reports, report(entry, len(moves))]
        for move in moves:
            child = Entry(move.cell, entry, move, entry.length + 1, entry.cost + move.cost)
            add(child)
            added.add(move.cell)
            created += 1
            if move.cell in exits and not reports:
                reports.append(report(child, 0))
    return [report(None, 0)]


def is_order_of_a_ring(board: Board, rules: Rules, steps: Sequence[Cell]) -> bool:
    listed = tuple(cell for cell in steps if not board.maze.is_exit(cell))
    reports = (
        each for habits in all_habits(False) for each in _reports(board, rules, habits, listed)
    )
    return any(listed in (report.steps, report.steps[:-1]) for report in reports)


@lru_cache(maxsize=1 << 11)
def _moves_in_order(
    board: Board, overlooks: Callable[[Move], bool], wraps: bool, order: str
) -> Callable[[Cell], list[Move]]:
    """Most bugs leave the moves alone, so their searches share one table."""
    rules = Rules("queue", ON_ADDING, overlooks=overlooks, wraps=wraps)
    return cache(
        lambda cell: sorted(rules.moves_from(cell, board), key=lambda m: order.find(m.way.name))
    )


def _open_list(
    board: Board, rules: Rules, ties: str
) -> tuple[Callable[[Entry], None], Callable[[], Entry], Any]:
    """How to add, how to retrieve, and the container, which is false when it is empty."""
    if rules.ring_size:
        ring = _RingThatLosesItsOrder(rules.ring_size)
        return ring.add, ring.retrieve, ring.paths
    if not rules.search.key_name:
        line = deque[Entry]()
        return line.append, line.popleft if rules.algorithm == "queue" else line.pop, line
    key, heap = rules.key or rules.search.key, list[_Ranked]()
    turns = count(step={"oldest": 1, "newest": -1}.get(ties, 0))  # At 0, the heap settles ties.
    pop = _pop_as_java_does if ties == "java" else heapq.heappop

    def add(entry: Entry) -> None:
        tie = entry.cell if ties == "cell" else (next(turns),)
        heapq.heappush(heap, _Ranked((key(entry, board), *tie), entry))

    return add, lambda: pop(heap).entry, heap


class _Ranked(NamedTuple):
    rank: tuple[float, ...]
    entry: Entry

    def __lt__(self, other: Any) -> bool:
        return bool(self.rank < other.rank)


def _pop_as_java_does(heap: list[_Ranked]) -> _Ranked:
    """The textbook's way down the heap, which parts from `heapq` only in a tie."""
    least, last, place = heap[0], heap.pop(), 0
    while (child := 2 * place + 1) < len(heap):
        child += child + 1 < len(heap) and heap[child + 1] < heap[child]
        if not heap[child] < last:
            break
        heap[place], place = heap[child], child
    if heap:
        heap[place] = last
    return least


class _RingThatLosesItsOrder:
    """A queue in an array. When full, it is copied from its first slot and not from the head."""

    def __init__(self, size: int) -> None:
        self.paths = deque[Entry]()
        self._size, self._head = size, 0

    def add(self, entry: Entry) -> None:
        if len(self.paths) == self._size:
            self.paths.rotate(self._head)
            self._size, self._head = 2 * self._size, 0
        self.paths.append(entry)

    def retrieve(self) -> Entry:
        self._head = (self._head + 1) % self._size
        return self.paths.popleft()
