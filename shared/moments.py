"""For each cell, the step at which something happened to it."""

import numpy as np

from shared.arrays import EVERYWHERE, U32, Bools, Window
from shared.direction import Cell

COUNTDOWN_TOP = 2**32 - 1


class Moments:
    """Steps are stored counting down from the largest u32.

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

    def by(self, step: int, window: Window = EVERYWHERE) -> Bools:
        return self.countdown[window] >= np.uint32(COUNTDOWN_TOP - step)
