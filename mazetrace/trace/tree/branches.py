"""A search tree as a table, with a row for each path that the search has thought of."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazetrace.errors import BadInput
from mazetrace.system.arrays import U8, U32
from mazetrace.system.growing_array import GrowingArray
from mazetrace.trace.notes import Notes, Op, is_among

NONE = -1
NEVER = 2**31 - 1


class Fate(IntEnum):
    """What has become of a path."""

    WAITING = 0
    RETRIEVED = 1
    DROPPED = 2  # It waited, and a better path to its node took its place.
    REPEAT = 3  # It was never added, since its node had been reached as well already.
    JOINED = 4  # It is part of the way on from where two searches met.


BRANCH = np.dtype(
    [
        ("cell", "<u4"),
        ("parent", "<i4"),  # The row of the path that it extends, or NONE.
        ("length", "<i4"),
        ("cost", "<f8"),
        ("estimate", "<f8"),
        ("added_at", "<i4"),
        ("left_at", "<i4"),  # The step at which it met its fate. Until then it waits.
        ("fate", "u1"),
        ("reopens", "?"),
    ]
)
Rows = NDArray[np.void]

NEW_PATH_OPS = Op.ADD, Op.REPEAT, Op.JOIN
SHOWING_OPS = Op.RETRIEVE, Op.SHOW, Op.MEET
_COLUMNS = {Op.COST: "cost", Op.ESTIMATE: "estimate", Op.REOPEN: "reopens"}


class Tree(NamedTuple):
    """A search tree at one step. A parent's row is above its children's."""

    rows: Rows
    step: int
    shown: int  # The row of the path on show, or NONE.
    first: int = 0  # A parent is given by its row plus this, since earlier passes are left out.

    @property
    def fates(self) -> U8:
        return np.where(self.rows["left_at"] > self.step, Fate.WAITING, self.rows["fate"])

    def ancestry(self, row: int) -> list[int]:
        """The rows of a path, from its root to its end."""
        parents, chain = self.rows["parent"], []
        while row >= 0:
            chain.append(row)
            row = parents.item(row) - self.first
        return chain[::-1]


class Branches:
    """The table that a tree trace's notes build."""

    def __init__(self) -> None:
        self._rows = GrowingArray(BRANCH)
        self._lengths: list[int] = []  # A list is quicker than the table to read item by item.

    @property
    def rows(self) -> Rows:
        return self._rows.items

    def cells_of(self, row: int) -> U32:
        return self.rows["cell"][Tree(self.rows, 0, NONE).ancestry(row)]

    def extend(self, notes: Notes) -> None:
        ops, arguments = notes["op"], notes["argument"]
        is_new = is_among(ops, NEW_PATH_OPS)
        latest = len(self.rows) + np.cumsum(is_new) - 1  # The newest row, as of each note.
        self._check(notes, is_new, latest)

        new = np.zeros(np.count_nonzero(is_new), BRANCH)
        new["cell"], new["parent"] = notes["cell"][is_new], arguments[is_new]
        lengths = self._lengths
        for parent in new["parent"].tolist():
            lengths.append(0 if parent == NONE else lengths[parent] + 1)
        new["length"] = new["cost"] = lengths[len(self.rows) :]
        new["added_at"], waits = notes["step"][is_new], ops[is_new] == Op.ADD
        new["left_at"] = np.where(waits, NEVER, new["added_at"])
        new["fate"] = np.where(ops[is_new] == Op.REPEAT, Fate.REPEAT, Fate.JOINED)
        self._rows.extend(new)

        for op, column in _COLUMNS.items():
            self.rows[column][latest[ops == op]] = arguments[ops == op]
        for op, fate in [(Op.DROP, Fate.DROPPED), (Op.RETRIEVE, Fate.RETRIEVED)]:
            rows = arguments[ops == op].astype(np.int64)
            self.rows["fate"][rows], self.rows["left_at"][rows] = fate, notes["step"][ops == op]

    @staticmethod
    def _check(notes: Notes, is_new: NDArray[np.bool_], latest: NDArray[np.int64]) -> None:
        """Refuse notes that name a path which does not exist yet, so that no path is a circle."""
        ops, arguments = notes["op"], notes["argument"]
        names_a_path = is_new | is_among(ops, (*SHOWING_OPS, Op.DROP))
        is_in_range = (arguments >= np.where(is_new, NONE, 0)) & (arguments <= latest - is_new)
        is_a_number = (latest >= 0) & ~np.isnan(arguments)
        if not (is_in_range[names_a_path].all() and is_a_number[is_among(ops, [*_COLUMNS])].all()):
            raise BadInput("the steps do not fit the search tree")
