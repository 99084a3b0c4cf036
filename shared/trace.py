"""The trace: a search as an append-only list of steps.

A step is the index of a cell and a mask of the directions in which paths were added from it.
"""

import numpy as np

from shared.arrays import I64, U8, U32
from shared.kernels import Kernel
from shared.maze import Maze
from shared.searches import Outcome, TraceKind

BYTES_A_STEP = 5

# Running totals are kept this many steps apart, so that counting never reads a whole trace.
_TALLY_EVERY = 16_384


class Trace:
    """One thread may append while others read: the length grows only once the steps are in."""

    def __init__(self, maze: Maze, kind: TraceKind) -> None:
        self.maze = maze
        self.kind = kind
        # Room for the longest search possible. Pages that are never written cost no memory.
        capacity = maze.size * (2 if kind == "walk" else 1)
        self.cell_room: U32 = np.empty(capacity, np.uint32)
        self.mask_room: U8 = np.empty(capacity, np.uint8)
        self._length = 0
        self._added_before = [0]

    def __len__(self) -> int:
        return self._length

    @property
    def cells(self) -> U32:
        return self.cell_room[: self._length]

    @property
    def masks(self) -> U8:
        return self.mask_room[: self._length]

    def extend(self, cells: U32 | list[int], masks: U8 | list[int]) -> None:
        end = self._length + len(cells)
        self.cell_room[self._length : end] = cells
        self.mask_room[self._length : end] = masks
        self.grow_to(end)

    def grow_to(self, length: int) -> None:
        """Take in steps that were written straight into `cell_room` and `mask_room`."""
        while (end := len(self._added_before) * _TALLY_EVERY) <= length:
            added = _count_bits(self.mask_room[end - _TALLY_EVERY : end])
            self._added_before.append(self._added_before[-1] + added)
        self._length = length

    def created(self, step: int) -> int:
        """Paths created once `step` steps have been taken."""
        tally, rest = divmod(step, _TALLY_EVERY)
        return 1 + self._added_before[tally] + _count_bits(self.mask_room[step - rest : step])

    def retrieved(self, step: int) -> int:
        # Every step of a walk is one push or one pop.
        return step - (self.created(step) - 1) if self.kind == "walk" else step

    def open_size(self, step: int) -> int:
        return self.created(step) - self.retrieved(step)

    def peak_open(self) -> int:
        """The most paths that were ever on the open list, or on the walker's stack."""
        added = np.bitwise_count(self.masks).astype(np.int32)
        removed = added == 0 if self.kind == "walk" else 1
        return 1 + int(np.cumsum(added - removed, dtype=np.int32).max(initial=0))

    def last_path(self) -> U32:
        """The path on which a finished search ended, as cell indices from the entrance on."""
        entrance = self.maze.index_of(self.maze.entrance)
        if self.kind == "walk" and (not self._length or not self.masks[-1]):
            return np.array([entrance], np.uint32)
        tip = int(self.cells[-1])
        if self.kind == "walk":
            tip += int(self.maze.offsets[int(self.masks[-1]).bit_length() - 1])
        path = np.empty(self._length + 1, np.uint32)
        trace_back = _trace_back.for_size(self.maze.size)
        return path[trace_back(self.cells, self.masks, self.maze.offsets, tip, path) :].copy()

    def outcome(self, path: U32) -> Outcome:
        """The verdict and counts of a finished search that ended on `path`."""
        maze, moves = self.maze, len(path) - 1
        return Outcome(
            solved=maze.is_exit(maze.cell_at(path[-1])),
            created=self.created(len(self)),
            retrieved=self.retrieved(len(self)),
            path_length=moves,
            cost=moves if maze.costs is None else int(maze.costs.ravel()[path[1:]].sum()),
        )


def _count_bits(masks: U8) -> int:
    whole = len(masks) // 8 * 8
    in_words = np.bitwise_count(masks[:whole].view(np.uint64)).sum()
    return int(in_words) + int.from_bytes(masks[whole:].tobytes()).bit_count()


@Kernel
def _trace_back(cells: U32, masks: U8, offsets: I64, tip: int, path: U32) -> int:
    """Fill `path` from its end with the cells that led to `tip`, and return where it starts.

    A cell's parent is the cell of the latest step that added it, so one backward pass is enough.
    """
    start = len(path) - 1
    path[start] = tip
    farthest = abs(offsets[0]) + 1
    for step in range(len(cells) - 1, -1, -1):
        offset = tip - cells[step]
        if abs(offset) <= farthest:
            for way in range(len(offsets)):
                if offsets[way] == offset and masks[step] >> way & 1:
                    tip -= offset
                    start -= 1
                    path[start] = tip
                    break
    return start
