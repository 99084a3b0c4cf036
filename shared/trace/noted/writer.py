"""Making a noted trace, a note at a time."""

import numpy as np

from shared.direction import Cell
from shared.maze import Maze
from shared.trace.batch import Batch
from shared.trace.noted.trace import NotedTrace
from shared.trace.notes import MAX_NOTED_STEPS, MAX_NOTES, NOTE, Op

_SPARE_NOTES = 1_000  # For the step that is under way, and for saying why it is the last.


class NoteWriter:
    def __init__(self, maze: Maze) -> None:
        self._trace = NotedTrace(maze)
        self._maze = maze
        self._cells: list[int] = []
        self._notes: list[tuple[int, int, int, float]] = []
        self._texts: dict[str, int] = {}

    @property
    def steps(self) -> int:
        return len(self._cells)

    @property
    def is_full(self) -> bool:
        return self.steps >= MAX_NOTED_STEPS or len(self._notes) > MAX_NOTES - _SPARE_NOTES

    def begin_step(self, cell: Cell) -> None:
        self._cells.append(self._maze.index_of(cell))

    def note(self, op: Op, cell: Cell | None = None, argument: float | str = 0) -> None:
        """With no cell, it is about the step's own."""
        if isinstance(argument, str):
            argument = self._texts.setdefault(argument, len(self._texts))
        index = self._cells[-1] if cell is None else self._maze.index_of(cell)
        self._notes.append((self.steps, op, index, argument))

    def finish(self) -> NotedTrace:
        cells, masks = np.array(self._cells, np.uint32), np.zeros(self.steps, np.uint8)
        self._trace.append(Batch(cells, masks, np.array(self._notes, NOTE), tuple(self._texts)))
        return self._trace
