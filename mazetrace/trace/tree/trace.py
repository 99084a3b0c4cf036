"""A trace whose notes tell of a search tree."""

from bisect import bisect_right
from collections.abc import Callable

import numpy as np

from mazetrace.maze.world import World
from mazetrace.specs.search import Outcome
from mazetrace.system.arrays import U32
from mazetrace.system.growing_array import GrowingArray
from mazetrace.trace.noted.trace import NotedTrace
from mazetrace.trace.notes import MAX_TREE_NOTES, NOTE, Notes, Op, is_among
from mazetrace.trace.tree.branches import BRANCH, NONE, SHOWING_OPS, Branches, Fate, Tree


class TreeTrace(NotedTrace):
    """The paths that wait before the first step have notes of step 0."""

    most_notes = MAX_TREE_NOTES
    first_noted_step = 0

    def __init__(self, world: World) -> None:
        super().__init__(world, "tree")
        self.branches = Branches()
        self._showings, self.restarts = GrowingArray(NOTE), GrowingArray(NOTE)

    def tree(self, step: int) -> Tree:
        """The search tree of the pass that `step` is in."""
        rows, passes = self.branches.rows, self.passes_by(step)
        began_at = self.restarts.items["step"][passes - 1] if passes else 0
        first, end = (bisect_right(rows["added_at"], each) for each in (int(began_at) - 1, step))
        shown = self.shown_row(step)
        return Tree(rows[first:end], step, shown - first if shown >= first else NONE, first)

    def passes_by(self, step: int) -> int:
        return bisect_right(self.restarts.items["step"], step)

    def shown_row(self, step: int) -> int:
        count = bisect_right(self._showings.items["step"], step)
        note = self._showings.items[count - 1] if count else None
        return NONE if note is None or note["op"] == Op.RESTART else int(note["argument"])

    def path(self, step: int) -> U32:
        """The cells of the path on show. Before any is, that is the entrance alone."""
        row = self.shown_row(step)
        return self.roots.astype(np.uint32) if row == NONE else self.branches.cells_of(row)

    def cost(self, step: int) -> float:
        row = self.shown_row(step)
        cost = 0.0 if row == NONE else float(self.branches.rows["cost"][row])
        return int(cost) if cost.is_integer() else cost

    def last_path(self, path_to: Callable[[int, int], U32] | None = None) -> U32:
        return self.path(len(self))

    def peak_open(self) -> int:
        rows = self.branches.rows
        rows = rows[rows["left_at"] > rows["added_at"]]
        left_at = rows["left_at"][rows["left_at"] <= len(self)]
        added, left = (
            np.bincount(at, minlength=len(self) + 1) for at in (rows["added_at"], left_at)
        )
        return int(np.cumsum(added - left).max())

    def outcome(self, path: U32, diagonals: bool) -> Outcome:
        steps, reasons = len(self), self.texts_in(self.notes, Op.GIVE_UP)
        solved, row = Op.SUCCEED in self.notes_of(steps)["op"], self.shown_row(steps)
        ends_on_a_retrieval = row != NONE and self.branches.rows["fate"][row] == Fate.RETRIEVED
        return Outcome(
            solved,
            self.created(steps),
            self.retrieved(steps),
            len(path) - 1,
            self.cost(steps),
            reasons[-1] if reasons else None,
            self.retrieved(steps) - bool(solved and ends_on_a_retrieval),
        )

    @property
    def bytes_used(self) -> int:
        return super().bytes_used + len(self.branches.rows) * BRANCH.itemsize

    def _take_in(self, notes: Notes) -> None:
        self.branches.extend(notes)
        self._showings.extend(notes[is_among(notes["op"], (*SHOWING_OPS, Op.RESTART))])
        self.restarts.extend(notes[notes["op"] == Op.RESTART])

    def _ranges_of_cell_arguments(self) -> dict[Op, tuple[int, int]]:
        return {}  # Here they name paths, which `Branches` checks.
