"""Writing down the steps of a readable search."""

from collections.abc import Iterator

import numpy as np

from mazetrace.search.noted_searcher import NotedSearcher
from mazetrace.search.searcher import Searcher
from mazetrace.trace.batch import Batch
from mazetrace.trace.noted.trace import NotedTrace
from mazetrace.trace.notes import MAX_NOTES, NOTE
from mazetrace.trace.trace import Trace
from mazetrace.wording import counted

_CHUNK = 2_048


def record_steps(searcher: Searcher, trace: Trace) -> Iterator[None]:
    """Run the search to its end, and yield after each chunk of steps."""
    takes_notes = isinstance(searcher, NotedSearcher)
    if takes_notes != isinstance(trace, NotedTrace):
        raise TypeError('an entry\'s kind must be "noted" for a NotedSearcher, and for no other')
    while not searcher.is_finished():
        if isinstance(searcher, NotedSearcher) and isinstance(trace, NotedTrace):
            trace.append(_noted_chunk(searcher, trace))
        else:
            _add_plain_chunk(searcher, trace)
        yield


def _add_plain_chunk(searcher: Searcher, trace: Trace) -> None:
    cols, cells, masks = searcher.maze.cols, list[int](), list[int]()
    try:
        while len(cells) < _CHUNK and not searcher.is_finished():
            (row, col), added = searcher.next_step()
            cells.append(row * cols + col)
            masks.append(sum([direction.bit for direction in added]))
    finally:  # A student's open list may fail, and its steps so far are worth seeing.
        trace.extend(cells, masks)


def _noted_chunk(searcher: NotedSearcher, trace: NotedTrace) -> Batch:
    cols, cells, texts = searcher.maze.cols, list[int](), dict[str, int]()
    notes: list[tuple[int, int, int, float]] = []
    step, budget = len(trace), min(searcher.budget, trace.capacity)
    room = MAX_NOTES - len(trace.notes) - 1  # One note is kept for giving up.
    while len(cells) < _CHUNK and not searcher.is_finished():
        row, col = searcher.next_step().cell
        cells.append(row * cols + col)
        step += 1
        if step == budget and not searcher.is_finished():
            searcher.give_up(f"its budget of {counted(budget, 'step')} ran out")
        taken = searcher.take_notes()
        if len(notes) + len(taken) > room:
            searcher.give_up(f"its budget of {MAX_NOTES:,} notes ran out")
            taken = searcher.take_notes()
        for op, (row, col), argument in taken:
            if isinstance(argument, str):
                argument = texts.setdefault(argument, len(texts))
            notes.append((step, op, row * cols + col, argument))
    masks = np.zeros(len(cells), np.uint8)
    return Batch(np.array(cells, np.uint32), masks, np.array(notes, NOTE), tuple(texts))
