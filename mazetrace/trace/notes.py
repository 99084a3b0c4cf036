"""Notes: what a step did, for a search whose steps a cell and a mask cannot describe.

Such a search may retrieve a cell twice, give it a far-off parent, write on it, or change its walls.
"""

from collections.abc import Iterable
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from mazetrace.system.arrays import U8, Bools
from mazetrace.wording import counted


class Op(IntEnum):
    """What a note tells. Each comment gives its argument. The numbers are sent, so never change."""

    ADD = 0  # The parent's cell, or -1. The cell waits, in place of any path that waited for it.
    RETRIEVE = 1
    DROP = 2  # It leaves the open list uncounted.
    KEY = 3  # The priority to show for the cell's entry.
    SHOW = 4  # The path on show ends at the cell.
    MEET = 5  # The other chain's cell. On show is the path to the cell, and on along that chain.
    RESTART = 6  # The new pass's bound, or NaN. No cell waits or is retrieved any more.
    MARK_NUMBER = 7
    MARK_TEXT = 8  # A text. An empty one clears the cell's number or text.
    MARK_COLOUR = 9  # 0xRRGGBB, or -1 for none.
    WALLS = 10  # The cell's byte, as in a maze.
    AGENT = 11  # The number of its heading's bit. On the N, E, S or W edge, add 8, 16, 24 or 32.
    SAY = 12  # A text: a sentence that ends the step's explanation.
    GIVE_UP = 13  # A text: why the search stops with neither a path nor a proof that there is none.
    PRINT = 14  # A text: a line that someone's program printed.
    MORE_CREATED = 15  # How many to add to the count, beside those noted. It may be negative.
    MORE_RETRIEVED = 16
    EVENT = 17  # A text: a word by which lines of pseudocode are lit.
    # These are for work that is no search, such as making a maze.
    FIGURES = 18  # A text such as "Moves: 3; Turns: 1", to show in place of the counts.
    SUCCEED = 19  # A text: a word for what it has achieved, whatever path is on show.
    # These belong to the `tree` kind, in which ADD, REPEAT and JOIN each make a path. Paths are
    # numbered from 0. There a parent, and the argument of RETRIEVE, DROP, SHOW and MEET, is a
    # path's number. RETRIEVE shows its path too, and only SUCCEED says that the search is solved.
    REPEAT = 20  # Its parent. The path is not added, since its node has been reached as well.
    JOIN = 21  # Its parent. The path goes on along the other half of a two-ended search.
    COST = 22  # The newest path's cost, if that is not its length.
    ESTIMATE = 23  # The newest path's h, if that is not 0.
    REOPEN = 24  # 1, to say that the newest path's node had been retrieved.


TEXT_OPS = (Op.MARK_TEXT, Op.SAY, Op.GIVE_UP, Op.PRINT, Op.EVENT, Op.FIGURES, Op.SUCCEED)

# Steps count from 1. Only the `tree` kind has notes of step 0.
NOTE = np.dtype([("step", "<u4"), ("op", "u1"), ("cell", "<u4"), ("argument", "<f8")])
Notes = NDArray[np.void]
NO_NOTES: Notes = np.empty(0, NOTE)

MAX_NOTED_CELLS = 1_100_000
MAX_NOTED_STEPS = 1_000_000
MAX_NOTES, MAX_TREE_NOTES = 4_000_000, 8_000_000
MAX_TEXT_LENGTH = 200
MAX_MORE = 10**9


def notes_from(numbers: NDArray[np.float64]) -> Notes:
    """Notes, from a flat array that has the step, op, cell and argument of each in turn."""
    notes = np.empty(len(numbers) // 4, NOTE)
    for place, name in enumerate(("step", "op", "cell", "argument")):
        notes[name] = numbers[place::4]
    return notes


def is_among(ops: U8, wanted: Iterable[Op]) -> Bools:
    """Which of some notes' ops are wanted. A table is many times as quick as `np.isin`."""
    is_wanted = np.zeros(256, bool)
    is_wanted[list(map(int, wanted))] = True
    return is_wanted[ops]


def out_of_budget(count: int, noun: str) -> str:
    """Why a search gives up, when it has used all its steps or notes."""
    return f"its budget of {counted(count, noun)} ran out"
