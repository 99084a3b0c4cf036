"""A trace whose steps have notes."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from mazetrace.errors import BadInput
from mazetrace.maze.cells import SOLID
from mazetrace.maze.direction import ALL_DIRECTIONS, DIRECTIONS
from mazetrace.maze.world import World
from mazetrace.specs.search import Outcome, TraceKind
from mazetrace.system.arrays import F64, I64, U32
from mazetrace.system.growing_array import GrowingArray
from mazetrace.trace.batch import Batch
from mazetrace.trace.noted.entries import Entries
from mazetrace.trace.notes import (
    MAX_MORE,
    MAX_NOTED_CELLS,
    MAX_NOTES,
    MAX_TEXT_LENGTH,
    NOTE,
    TEXT_OPS,
    Notes,
    Op,
    is_among,
)
from mazetrace.trace.trace import BYTES_A_STEP, Trace
from mazetrace.wording import printable

_TOTALS = np.dtype([("notes", np.uint32), ("created", np.int64), ("retrieved", np.int64)])


class NotedTrace(Trace):
    """A step's cell is where the search was at work, and its mask is empty."""

    most_notes = MAX_NOTES
    first_noted_step = 1

    def __init__(self, world: World, kind: TraceKind = "noted") -> None:
        if world.size > MAX_NOTED_CELLS:
            raise BadInput(
                f"this search takes mazes of up to {MAX_NOTED_CELLS:,} cells, not {world.size:,}"
            )
        super().__init__(world, kind)
        self.texts: list[str] = []  # A note's argument is a place in this list of distinct texts.
        self._places_of_texts: dict[str, int] = {}
        self._notes = GrowingArray(NOTE)
        self._totals = GrowingArray(_TOTALS)  # It has a row for each step, from step 0.
        self._totals.extend(np.zeros(1, _TOTALS))

    @property
    def notes(self) -> Notes:
        return self._notes.items

    def notes_by(self, step: int) -> int:
        """How many notes there are once `step` steps have been taken."""
        return int(self._totals.items["notes"][step])

    def notes_of(self, step: int) -> Notes:
        return self.notes[self.notes_by(step - 1) if step else 0 : self.notes_by(step)]

    def texts_in(self, notes: Notes, op: Op) -> list[str]:
        """The texts that are carried by those of the notes that have this op."""
        return [self.texts[int(place)] for place in notes["argument"][notes["op"] == op]]

    def created(self, step: int) -> int:
        return int(self._totals.items["created"][step])

    def retrieved(self, step: int) -> int:
        return int(self._totals.items["retrieved"][step])

    def retrieved_by(self, steps: U32) -> I64:
        return np.asarray(self._totals.items["retrieved"][steps])

    def append(self, batch: Batch, before_growing: Callable[[Notes], None] | None = None) -> None:
        """Add steps. `before_growing` gets their notes before any reader can ask for them."""
        self._check(batch)
        notes = batch.notes.copy()
        has_text = is_among(notes["op"], TEXT_OPS)
        places = np.array([self._place_of(text) for text in batch.texts])
        notes["argument"][has_text] = places[notes["argument"][has_text].astype(int)]

        self._take_in(notes)

        # The totals begin with the last step's again, since a first batch may add to step 0.
        totals, steps = np.empty(len(batch.cells) + 1, _TOTALS), notes["step"] - len(self)
        for name, amounts in [
            ("notes", None),
            ("created", _amounts(notes, (Op.ADD, Op.MEET), Op.MORE_CREATED)),
            ("retrieved", _amounts(notes, (Op.RETRIEVE,), Op.MORE_RETRIEVED)),
        ]:
            in_each_step = np.bincount(steps, amounts, minlength=len(totals))
            totals[name] = self._totals.items[name][-1] + in_each_step.cumsum()
        self._notes.extend(notes)
        self._totals.items[-1] = totals[0]
        self._totals.extend(totals[1:])
        if before_growing is not None:
            before_growing(notes)
        self.extend(batch.cells, batch.masks)

    def batch(self, first: int, end: int) -> Batch:
        end = min(end, len(self))
        first = min(first, end)
        start, stop = (self.notes_by(step) if step else 0 for step in (first, end))
        notes = self.notes[start:stop].copy()
        has_text = is_among(notes["op"], TEXT_OPS)
        used, places = np.unique(notes["argument"][has_text], return_inverse=True)
        notes["argument"][has_text] = places
        texts = tuple(self.texts[int(place)] for place in used)
        return super().batch(first, end)._replace(notes=notes, texts=texts)

    def page_end(self, first: int, size: int) -> int:
        totals = self._totals.items["notes"][first : first + size + 1]
        most = self.notes_by(min(first, len(self))) + size * BYTES_A_STEP // NOTE.itemsize
        # A step is never split, however many notes it has.
        return first + max(1, int(np.searchsorted(totals, most, side="right")) - 1)

    @property
    def bytes_used(self) -> int:
        return super().bytes_used + self.notes.nbytes + self._totals.items.nbytes

    @property
    def most_bytes(self) -> int:
        of_notes = self.most_notes * NOTE.itemsize + self.capacity * _TOTALS.itemsize
        return super().most_bytes + of_notes

    def retrievals(self) -> tuple[I64, U32]:
        notes = self.notes_with(Op.RETRIEVE)
        return notes["step"].astype(np.int64), notes["cell"]

    def notes_with(self, op: Op) -> Notes:
        """The notes of one op in the whole steps. Another thread may be adding those of more."""
        end = self.notes_by(len(self))
        notes = self.notes[:end]
        return notes.compress(notes["op"] == op)

    def peak_open(self) -> int:
        entries = Entries(self.maze)
        entries.extend(self.notes)
        return entries.most_waiting(self._totals.items["notes"])

    def last_path(self, path_to: Callable[[int, int], U32] | None = None) -> U32:
        ops, entries = self.notes["op"], Entries(self.maze)
        last_pass = self.notes[np.flatnonzero(ops == Op.RESTART).max(initial=0) :]
        entries.extend(last_pass)
        shown = np.flatnonzero(is_among(last_pass["op"], (Op.SHOW, Op.MEET))).max(initial=-1)
        return entries.path_shown_by(last_pass, int(shown))

    def outcome(self, path: U32, diagonals: bool) -> Outcome:
        exits = [self.maze.index_of(cell) for cell in self.maze.exits]
        expanded = int(np.isin(self.retrievals()[1], exits, invert=True).sum())
        outcome = replace(super().outcome(path, diagonals), expanded=expanded)
        if reasons := self.texts_in(self.notes, Op.GIVE_UP):
            return replace(outcome, solved=False, gave_up=reasons[-1])
        return replace(outcome, solved=True) if Op.SUCCEED in self.notes["op"] else outcome

    def _take_in(self, notes: Notes) -> None:
        """Learn from new notes, or refuse them. This kind leaves all that to its replay."""

    def _ranges_of_cell_arguments(self) -> dict[Op, tuple[int, int]]:
        return {Op.ADD: (-1, self.world.size - 1), Op.MEET: (0, self.world.size - 1)}

    def _place_of(self, text: str) -> int:
        if text not in self._places_of_texts:
            self._places_of_texts[text] = len(self.texts)
            self.texts.append(printable(text[:MAX_TEXT_LENGTH]))
        return self._places_of_texts[text]

    def _check(self, batch: Batch) -> None:
        """Refuse a batch that does not fit. Compiled code relies on this for memory safety."""
        notes, size, end = batch.notes, self.world.size, len(self) + len(batch.cells)
        # For each op that takes a whole number, the least and the most that it may be.
        ranges = {
            **self._ranges_of_cell_arguments(),
            Op.MARK_COLOUR: (-1, 0xFFFFFF),
            Op.WALLS: (0, SOLID),
            Op.AGENT: (0, len(ALL_DIRECTIONS) * (1 + len(DIRECTIONS)) - 1),
            **dict.fromkeys((Op.MORE_CREATED, Op.MORE_RETRIEVED), (-MAX_MORE, MAX_MORE)),
            **dict.fromkeys(TEXT_OPS, (0, len(batch.texts) - 1)),
        }
        first = len(self) + 1 if len(self) else self.first_noted_step
        steps = np.concatenate([[first], notes["step"]])
        fits = len(batch.cells) == len(batch.masks) and end <= self.capacity
        fits &= len(self.notes) + len(notes) <= self.most_notes
        fits &= bool((np.diff(steps) >= 0).all() and (notes["step"] <= end).all())
        fits &= bool((notes["op"] < len(Op)).all())
        fits &= bool((notes["cell"] < size).all() and (batch.cells < size).all())
        for op in ranges.keys() & np.flatnonzero(np.bincount(notes["op"])).tolist():
            (least, most), arguments = ranges[op], notes["argument"][notes["op"] == int(op)]
            fits &= bool(((least <= arguments) & (arguments <= most)).all())
        if not fits:
            raise BadInput("the steps do not fit the maze")


def _amounts(notes: Notes, counted: tuple[Op, ...], more: Op) -> F64:
    """What each note adds to a count."""
    ops = notes["op"]
    return np.where(ops == int(more), np.trunc(notes["argument"]), is_among(ops, counted))
