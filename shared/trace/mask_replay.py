"""A trace turned inside out: when each cell was added and retrieved, and from where.

With that, the picture at any step is two comparisons over the visible cells.
"""

import numpy as np

from shared.direction import DIAGONAL_LENGTH
from shared.errors import BadInput
from shared.maze import Maze
from shared.specs.search import TraceKind
from shared.system.arrays import F64, I64, U8, U32
from shared.system.jit import Kernel, unsigned
from shared.trace.overview import RetrievedOverview
from shared.trace.step_grid import COUNTDOWN_TOP, StepGrid
from shared.trace.trace import Trace

# Up to this size a replay also keeps each path's length and cost, for the inspector.
INSPECTABLE_CELLS = 1_100_000

# For each mask, the number of its lowest bit.
_LOWEST_WAY = tuple((mask & -mask).bit_length() - 1 for mask in range(256))


class Replay:
    """Steps count from 1; step 0 is the moment before the first.

    One thread may extend a replay while another reads the steps that it already holds.
    """

    def __init__(self, maze: Maze, kind: TraceKind) -> None:
        self.maze = maze
        self.trace = Trace(maze, kind)
        self.added_at = StepGrid(np.zeros(maze.cells.shape, np.uint32))
        self.retrieved_at = StepGrid(np.zeros(maze.cells.shape, np.uint32))
        self.retrieved_near = RetrievedOverview(maze)
        self.added_at.countdown.ravel()[self.trace.roots] = COUNTDOWN_TOP
        # The step of each adding of a cell that had been added before.
        self.added_again: I64 = np.empty(0, np.int64)
        # 1 + the direction of the move that reached each cell; 0 where no move did.
        self.parent: U8 = np.zeros(maze.size, np.uint8)
        self.is_inspectable = maze.size <= INSPECTABLE_CELLS
        self.lengths: U32 = np.zeros(maze.size * self.is_inspectable, np.uint32)
        self.costs: F64 = np.zeros(maze.size * self.is_inspectable)

    @classmethod
    def of(cls, trace: Trace) -> "Replay":
        replay = cls(trace.maze, trace.kind)
        replay.extend(trace.cells, trace.masks)
        return replay

    def __len__(self) -> int:
        return len(self.trace)

    def load_kernels(self) -> None:
        """That takes a while for a big maze, so do it while the steps are still being computed."""
        self.extend(self.trace.cells[:0], self.trace.masks[:0])
        self.path_to(0)

    def extend(self, cells: U32, masks: U8) -> None:
        first, end = len(self), len(self) + len(cells)
        if len(cells) != len(masks) or end > self.trace.capacity:
            raise BadInput("the steps do not fit the maze")
        self.trace.cell_room[first:end] = cells
        self.trace.mask_room[first:end] = masks
        repeats = np.zeros(len(cells), np.uint8)
        prices = self.maze.cells[:0] if self.maze.costs is None else self.maze.costs
        fits = _record.for_size(self.maze.size)(
            self.trace.cell_room[first:end],
            self.trace.mask_room[first:end],
            first + 1,
            self.trace.kind == "walk",
            self.trace.kind == "two_ended",
            self.maze.offsets,
            self.added_at.countdown.ravel(),
            self.retrieved_at.countdown.ravel(),
            self.parent,
            repeats,
            prices.ravel(),
            self.lengths,
            self.costs,
        )
        if not fits:
            raise BadInput("the steps do not fit the maze")
        if len(steps := np.flatnonzero(repeats)):
            again = np.repeat(first + 1 + steps, repeats[steps])
            self.added_again = np.concatenate([self.added_again, again])
        self.retrieved_near.record(self.trace.cell_room[first:end], first + 1)
        self.trace.grow_to(end)

    def path(self, step: int) -> U32:
        """The path shown at `step`, as cell indices from the entrance on."""
        kind = self.trace.kind
        if step == 0:
            return self.trace.roots[: int(kind == "walk")].astype(np.uint32)
        path, target = self.path_to(int(self.trace.cells[step - 1])), self.trace.target_of(step)
        if kind == "walk":
            return (
                path[: max(1, len(path) - 1)]
                if target is None
                else np.append(path, np.uint32(target))
            )
        if kind == "two_ended" and target is not None and step in self.added_again:
            return self.trace.joined(path, self.path_to(target))
        return path

    def open_size(self, step: int) -> int:
        """How many cells wait. An outdated entry does not count."""
        outdated = int(np.searchsorted(self.added_again, step, side="right"))
        return self.trace.created(step) - self.trace.retrieved(step) - outdated

    def path_to(self, index: int) -> U32:
        room = np.empty(len(self) + 1, np.uint32)
        follow = _follow_parents.for_size(self.maze.size)
        return room[follow(self.parent, self.maze.offsets, index, room) :]


def peak_open(trace: Trace) -> int:
    """The most cells that ever waited."""
    return trace.peak_open(Replay.of(trace).added_again if trace.adds_a_cell_twice() else None)


@Kernel
def _record(
    cells: U32,
    masks: U8,
    first_step: int,
    is_walk: bool,
    is_two_ended: bool,
    offsets: I64,
    added_at: U32,
    retrieved_at: U32,
    parent: U8,
    repeats: U8,
    prices: U8,
    lengths: U32,
    costs: F64,
) -> bool:
    """Note each step. Steps come over the network, so return False if one leaves the grid."""
    for number in range(len(cells)):
        cell, mask, moment = cells[number], masks[number] + 0, COUNTDOWN_TOP - first_step - number
        if cell >= len(parent):
            return False
        if not (is_walk and mask):
            retrieved_at[cell] = moment
        while mask:
            way = _LOWEST_WAY[unsigned(mask)]
            mask &= mask - 1
            if not 0 <= cell + offsets[way] < len(parent):
                return False
            neighbour = unsigned(cell + offsets[way])
            if not added_at[neighbour]:
                added_at[neighbour] = moment
            else:
                repeats[number] += 1
                if is_two_ended:
                    continue  # The halves have met, and each keeps its own parents.
            parent[neighbour] = way + 1
            if len(lengths):
                price = prices[neighbour] if len(prices) else 1
                lengths[neighbour] = lengths[cell] + 1
                costs[neighbour] = costs[cell] + price * (DIAGONAL_LENGTH if way > 3 else 1.0)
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
