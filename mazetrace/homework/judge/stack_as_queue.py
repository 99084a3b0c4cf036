"""Telling from summaries alone that a program's stack is really its queue.

Each summary may be one that a stack could give. That they all equal the queue's gives it away.
"""

from collections.abc import Sequence
from itertools import permutations

from mazetrace.homework.judge.findings import Fault
from mazetrace.homework.judge.graph import Graph
from mazetrace.homework.judge.judgement import Judgement

FAULT = Fault(
    "same as its queue",
    "its stack reports what its queue does on every maze, which a stack would not",
    "paths do not come out newest first",
)

_FEWEST_MAZES = 2
_SLACK = 2  # For whether the entrance and the exit are counted.


def is_its_queue(searches: Sequence[tuple[Graph, Judgement, Judgement]]) -> bool:
    """Whether the stack's reports equal the queue's on every maze, where a stack's would not."""
    if any(stack.reading.summary != queue.reading.summary for _, stack, queue in searches):
        return False
    return sum(_is_unlike_a_stack(graph, stack) for graph, stack, _ in searches) >= _FEWEST_MAZES


def _is_unlike_a_stack(graph: Graph, judged: Judgement) -> bool:
    summary = judged.reading.summary
    reported = summary.counts.get("retrieved", summary.counts.get("expanded"))
    if judged.steps or not summary.solved or reported is None or graph.diagonals:
        return False
    return not any(
        abs(reported - count) <= _SLACK
        for order in permutations("NESW")
        for marks_late in (False, True)
        for count in _retrieved_by_stack(graph, order, marks_late)
    )


def _retrieved_by_stack(graph: Graph, order: Sequence[str], marks_late: bool) -> list[int]:
    """A stack's count of retrievals, with and without repeats, as it adds and retrieves an exit."""
    stack, marked, searched = [graph.maze.entrance], {graph.maze.entrance}, set()
    counts, popped = [], 0
    while stack:
        cell, popped = stack.pop(), popped + 1
        if cell in searched:
            continue
        searched.add(cell)
        moves = sorted(graph.moves(cell), key=lambda move: order.index(move.way.name))
        added = [
            move.cell for move in moves if move.cell not in (searched if marks_late else marked)
        ]
        if any(map(graph.maze.is_exit, [cell, *added])):
            counts += [len(searched), popped]
        if graph.maze.is_exit(cell):
            break
        stack += added
        marked.update(added)
    return counts
