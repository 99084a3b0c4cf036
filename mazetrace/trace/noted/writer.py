"""Making a noted trace, a note at a time."""

import numpy as np

from mazetrace.maze.direction import Cell
from mazetrace.maze.maze import Maze
from mazetrace.trace.batch import Batch
from mazetrace.trace.noted.trace import NotedTrace
from mazetrace.trace.notes import MAX_NOTED_STEPS, MAX_NOTES, NOTE, Op

_SPARE_NOTES = 1_000  # For the step that is under way, and for saying why it is the last.


class NoteWriter:
    def __init__(self, maze: Maze, trace: NotedTrace | None = None) -> None:
        """The notes go into `trace`, which must be empty, or else into a new one."""
        self._trace = NotedTrace(maze) if trace is None else trace
        self._maze = maze
        self.steps = 0
        self._cells: list[int] = []
        self._notes: list[tuple[int, int, int, float]] = []
        self._texts: dict[str, int] = {}

    @property
    def room(self) -> int:
        """How many more notes the trace can take."""
        return MAX_NOTES - _SPARE_NOTES - len(self._trace.notes) - len(self._notes)

    @property
    def is_full(self) -> bool:
        return self.steps >= MAX_NOTED_STEPS or self.room < 0

    def begin_step(self, cell: Cell) -> None:
        self._cells.append(self._maze.index_of(cell))
        self.steps += 1

    def note(self, op: Op, cell: Cell | None = None, argument: float | str = 0) -> None:
        """Add a note to the current step. With no cell, it is about the step's cell."""
        if isinstance(argument, str):
            argument = self._texts.setdefault(argument, len(self._texts))
        index = self._cells[-1] if cell is None else self._maze.index_of(cell)
        self._notes.append((self.steps, op, index, argument))

    def finish(self) -> NotedTrace:
        """Add the steps so far to the trace. More steps may follow."""
        cells, masks = np.array(self._cells, np.uint32), np.zeros(len(self._cells), np.uint8)
        self._trace.append(Batch(cells, masks, np.array(self._notes, NOTE), tuple(self._texts)))
        self._cells, self._notes, self._texts = [], [], {}
        return self._trace
