"""For each cell, the step at which something happened to it."""

import numpy as np

from mazetrace.maze.direction import Cell
from mazetrace.system.arrays import EVERYWHERE, I64, U32, Bools, Window

COUNTDOWN_TOP = 2**32 - 1


class StepGrid:
    """A grid of step numbers, each stored counting down from the largest u32.

    Zero then means "never", so untouched pages cost no memory, and "by this step" is a single
    comparison.
    """

    def __init__(self, countdown: U32) -> None:
        self.countdown = countdown

    def __getitem__(self, cell: Cell) -> int | None:
        stored = self.countdown.item(cell)
        return COUNTDOWN_TOP - stored if stored else None

    def __setitem__(self, cell: Cell, step: int) -> None:
        self.countdown[cell] = COUNTDOWN_TOP - step

    def of(self, indices: I64) -> I64:
        """The step of each of these cells. A cell with none gets a number past every step."""
        return COUNTDOWN_TOP - self.countdown.ravel()[indices].astype(np.int64)

    def by(self, step: int, window: Window = EVERYWHERE) -> Bools:
        """Whether each cell's step has come by `step`."""
        return self.countdown[window] >= np.uint32(COUNTDOWN_TOP - step)
