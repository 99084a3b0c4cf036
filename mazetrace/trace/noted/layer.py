"""The notes of some ops, with keyframes, so that a seek need not read them all."""

import numpy as np

from mazetrace.system.arrays import I32
from mazetrace.system.growing_array import GrowingArray
from mazetrace.trace.noted.entries import NONE
from mazetrace.trace.notes import Notes, Op, is_among

_LEAST_KEYFRAME_GAP = 16_384


class Layer:
    """Notes go by their numbers in the whole trace, and `end` is a count of the trace's notes."""

    def __init__(self, ops: tuple[Op, ...], cells: int = 0) -> None:
        """A layer that is given the maze's count of cells can also answer for each cell."""
        self._ops = ops
        self._numbers, self._cells = GrowingArray(np.int32), GrowingArray(np.uint32)
        # A keyframe has 4 bytes a cell, so at this gap the keyframes take 16 bytes a note at most.
        self._gap = max(_LEAST_KEYFRAME_GAP, cells // 4)
        self._keyframes = [np.broadcast_to(np.int32(NONE), cells)]
        self._last_answer = 0, self._keyframes[0]

    def extend(self, notes: Notes, first: int) -> None:
        places = np.flatnonzero(is_among(notes["op"], self._ops))
        if len(self._keyframes[0]):
            self._cells.extend(notes["cell"][places])
        self._numbers.extend(first + places)
        while len(self._cells) >= len(self._keyframes) * self._gap:
            self._keyframes.append(self._latest_among(len(self._keyframes) * self._gap))

    def count(self, end: int) -> int:
        # As the array's own type, or the whole array would be converted for the search.
        return int(np.searchsorted(self._numbers.items, np.int32(end)))

    def last(self, end: int) -> int:
        count = self.count(end)
        return int(self._numbers.items[count - 1]) if count else NONE

    def last_few(self, end: int, most: int) -> I32:
        return self._numbers.items[: self.count(end)][-most:]

    def last_of_each_cell(self, end: int) -> I32:
        count, (answered_for, answer) = self.count(end), self._last_answer
        if count != answered_for:  # One frame asks several times.
            answer = self._latest_among(count)
            self._last_answer = count, answer
        return answer

    def _latest_among(self, count: int) -> I32:
        keyframe = min(count // self._gap, len(self._keyframes) - 1)
        latest, since = self._keyframes[keyframe].copy(), slice(keyframe * self._gap, count)
        np.maximum.at(latest, self._cells.items[since], self._numbers.items[since])
        return latest
