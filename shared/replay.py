"""A trace turned inside out: when each cell was added and retrieved, and from where.

With that, the picture at any step is two comparisons over the visible cells.
"""

import numpy as np

from shared.arrays import I64, U8, U32
from shared.errors import BadInput
from shared.kernels import Kernel, unsigned
from shared.maze import Maze
from shared.moments import COUNTDOWN_TOP, Moments
from shared.pyramid import RetrievedPyramid
from shared.searches import TraceKind
from shared.trace import Trace

# Up to this size a replay also keeps each path's length, so that its open list can be listed.
INSPECTABLE_CELLS = 1_100_000


class Replay:
    """Steps count from 1; step 0 is the moment before the first.

    One thread may extend a replay while another reads the steps that it already holds.
    """

    def __init__(self, maze: Maze, kind: TraceKind) -> None:
        self.maze = maze
        self.trace = Trace(maze, kind)
        self.added_at = Moments(np.zeros(maze.cells.shape, np.uint32))
        self.retrieved_at = Moments(np.zeros(maze.cells.shape, np.uint32))
        self.retrieved_near = RetrievedPyramid(maze)
        self.added_at[maze.entrance] = 0
        # 1 + the direction of the move that reached each cell; 0 where no move did.
        self.parent: U8 = np.zeros(maze.size, np.uint8)
        self._lengths = np.zeros(maze.size if maze.size <= INSPECTABLE_CELLS else 0, np.uint32)

    @property
    def lengths(self) -> U32 | None:
        return self._lengths if len(self._lengths) else None

    @classmethod
    def of(cls, trace: Trace) -> "Replay":
        replay = cls(trace.maze, trace.kind)
        replay.extend(trace.cells, trace.masks)
        return replay

    def __len__(self) -> int:
        return len(self.trace)

    def extend(self, cells: U32, masks: U8) -> None:
        first, end = len(self), len(self) + len(cells)
        if len(cells) != len(masks) or end > len(self.trace.cell_room):
            raise BadInput("the steps do not fit the maze")
        self.trace.cell_room[first:end] = cells
        self.trace.mask_room[first:end] = masks
        fits = _record.for_size(self.maze.size)(
            self.trace.cell_room[first:end],
            self.trace.mask_room[first:end],
            first + 1,
            self.trace.kind == "walk",
            self.maze.offsets,
            self.added_at.countdown.ravel(),
            self.retrieved_at.countdown.ravel(),
            self.parent,
            self._lengths,
        )
        if not fits:
            raise BadInput("the steps do not fit the maze")
        self.retrieved_near.record(self.trace.cell_room[first:end], first + 1)
        self.trace.grow_to(end)

    def path(self, step: int) -> U32:
        """The path shown at `step`, as cell indices from the entrance on."""
        is_walk = self.trace.kind == "walk"
        if step == 0:
            return np.array([self.maze.index_of(self.maze.entrance)] if is_walk else [], np.uint32)
        tip, mask = int(self.trace.cells[step - 1]), int(self.trace.masks[step - 1])
        if is_walk and mask:
            tip += int(self.maze.offsets[mask.bit_length() - 1])
        elif is_walk and self.parent[tip]:
            tip -= int(self.maze.offsets[self.parent[tip] - 1])
        return self.path_to(tip)

    def path_to(self, index: int) -> U32:
        room = np.empty(len(self) + 1, np.uint32)
        follow = _follow_parents.for_size(self.maze.size)
        return room[follow(self.parent, self.maze.offsets, index, room) :]


@Kernel
def _record(
    cells: U32,
    masks: U8,
    first_step: int,
    is_walk: bool,
    offsets: I64,
    added_at: U32,
    retrieved_at: U32,
    parent: U8,
    lengths: U32,
) -> bool:
    """Note each step. Steps come over the network, so return False if one leaves the grid."""
    for number in range(len(cells)):
        cell, mask, moment = cells[number], masks[number], COUNTDOWN_TOP - first_step - number
        if cell >= len(parent) or mask >> len(offsets):
            return False
        if not (is_walk and mask):
            retrieved_at[cell] = moment
        for way in range(len(offsets)):
            if mask >> way & 1:
                neighbour = cell + offsets[way]
                if not 0 <= neighbour < len(parent):
                    return False
                added_at[neighbour] = max(added_at[neighbour], moment)
                parent[neighbour] = way + 1
                if len(lengths):
                    lengths[neighbour] = lengths[cell] + 1
    return True


@Kernel
def _follow_parents(parent: U8, offsets: I64, cell: int, path: U32) -> int:
    """Fill `path` from its end with `cell` and its ancestors, and return where it starts."""
    start = len(path) - 1
    path[start] = cell
    while parent[unsigned(cell)] and start:
        cell -= offsets[unsigned(parent[unsigned(cell)] - 1)]
        start -= 1
        path[start] = cell
    return start
