"""The replay of a trace whose steps have notes."""

import numpy as np

from mazetrace.maze.direction import Cell
from mazetrace.specs.search import Ranking, SearchSpec
from mazetrace.system.arrays import EVERYWHERE, I32, I64, U8, U32, Window
from mazetrace.trace.batch import Batch
from mazetrace.trace.noted.entries import NONE, Entries
from mazetrace.trace.noted.layer import Layer
from mazetrace.trace.noted.sentences import explain_notes, pass_in_words, said_in
from mazetrace.trace.noted.trace import NotedTrace
from mazetrace.trace.notes import Notes, Op
from mazetrace.trace.open_list_view import Paths, Waiting, ranked
from mazetrace.trace.replay import RETRIEVED, UNREACHED, WAITING, Agent, Mark, Reached, Replay
from mazetrace.wording import figure

# A cell's state, by the op of the last note that changed it.
_STATE_AFTER = np.array([WAITING, RETRIEVED, UNREACHED], np.uint8)


class NotedReplay(Replay):
    trace: NotedTrace

    def __init__(self, trace: NotedTrace) -> None:
        super().__init__(trace)
        size = self.maze.size
        self._entries = Entries(self.maze)
        self._states = Layer((Op.ADD, Op.RETRIEVE, Op.DROP), size)
        self._keys = Layer((Op.KEY,), size)
        self._labels = Layer((Op.MARK_NUMBER, Op.MARK_TEXT), size)
        self._colours = Layer((Op.MARK_COLOUR,), size)
        self._walls = Layer((Op.WALLS,), size)
        self._restarts = Layer((Op.RESTART,))
        self._shown = Layer((Op.SHOW, Op.MEET, Op.RESTART))
        self._agent = Layer((Op.AGENT,))
        self._printed = Layer((Op.PRINT,))
        self._figures = Layer((Op.FIGURES,))
        self._achievements = Layer((Op.SUCCEED,))

    def extend(self, batch: Batch) -> None:
        self.trace.append(batch, before_growing=self._take_in)

    def open_size(self, step: int) -> int:
        end = self.trace.notes_by(step)
        return int(self._entries.waiting.items[end - 1]) if end else 0

    def states(self, step: int, window: Window) -> U8:
        latest = self._state_notes(step, window)
        states, is_known = np.zeros(latest.shape, np.uint8), latest != NONE
        states[is_known] = _STATE_AFTER[self.trace.notes["op"][latest[is_known]]]
        return states

    def path(self, step: int) -> U32:
        shown = self._shown.last(self.trace.notes_by(step))
        return self._entries.path_shown_by(self.trace.notes, shown)

    def walls(self, step: int, window: Window) -> U8:
        """A cell of which nothing has been noted has the maze's walls."""
        cells, latest = self.maze.cells[window].copy(), self._latest(self._walls, step, window)
        cells[latest != NONE] = self.trace.notes["argument"][latest[latest != NONE]]
        return cells

    def marks(self, step: int, window: Window) -> list[Mark]:
        labels = self._latest(self._labels, step, window)
        colours = self._latest(self._colours, step, window)
        top, left = window[0].start or 0, window[1].start or 0
        marks = []
        for row, col in np.argwhere((labels != NONE) | (colours != NONE)).tolist():
            text, colour = self._label(labels[row, col]), self._colour(colours[row, col])
            if text or colour:
                marks.append(Mark((top + row, left + col), text, colour))
        return marks

    def agent(self, step: int) -> Agent | None:
        if (number := self._agent.last(self.trace.notes_by(step))) == NONE:
            return None
        note = self.trace.notes[number]
        return Agent.unpacked(self.maze.cell_at(note["cell"]), int(note["argument"]))

    def figures(self, step: int) -> list[tuple[str, str]]:
        """Before the first step, the figures are the first step's names with nothing counted."""
        text = self._last_text(self._figures, step or min(1, len(self)))
        pairs = (each.partition(": ")[::2] for each in text.split("; ") if each)
        return [(name, value if step else "–") for name, value in pairs]

    def achievement(self, step: int) -> str:
        return self._last_text(self._achievements, step)

    def current_pass(self, step: int) -> str:
        end = self.trace.notes_by(step)
        if (number := self._restarts.last(end)) == NONE or self.figures(step):
            return ""
        return pass_in_words(self._restarts.count(end), self.trace.notes["argument"][number])

    def printed(self, step: int) -> list[str]:
        return self.trace.texts_in(self.trace.notes_of(step), Op.PRINT)

    def log(self, step: int, most: int) -> list[str]:
        numbers = self._printed.last_few(self.trace.notes_by(step), most)
        return self.trace.texts_in(self.trace.notes[numbers], Op.PRINT)

    def waiting(self, step: int, spec: SearchSpec, ranking: Ranking) -> Waiting:
        cells = np.flatnonzero(self.states(step, EVERYWHERE) == WAITING)
        numbers, notes = self._state_notes(step, EVERYWHERE).ravel()[cells], self.trace.notes
        entries = self._entries.lengths, self._entries.costs, self._entries.leaves_at
        facts = notes["step"][numbers], numbers, *(column.items[numbers] for column in entries)
        added_at, age, length, cost, leaves_at = np.array(facts, float)
        key_notes = self._latest(self._keys, step, EVERYWHERE).ravel()[cells]
        has_keys = len(cells) and (key_notes > numbers).all()  # Not keys of earlier entries.
        keys = notes["argument"][key_notes] if has_keys else None
        paths = Paths(cells, added_at, age, length, cost, leaves_at, keys)
        return ranked(self.maze, paths, spec, ranking)

    def reached(self, step: int, window: Window, spec: SearchSpec) -> Reached:
        where, notes = self.states(step, window) != UNREACHED, self.trace.notes
        latest, links = self._state_notes(step, window)[where], self._entries.links.items
        is_out = notes["op"][latest] == Op.RETRIEVE
        entries = np.where(is_out, np.maximum(links[latest], 0), latest)
        parents = links[entries]
        parent = np.where(parents == NONE, -1, notes["cell"][parents].astype(np.int64))
        order = np.where(is_out, self.trace.retrieved_by(notes["step"][latest]), np.nan)
        lengths, costs = self._entries.lengths.items[entries], self._entries.costs.items[entries]
        return Reached.of(where, parent, lengths, costs, order)

    def choices(self) -> tuple[I64, U32]:
        """One who walks retrieves nothing, and turns to each cell that they enter."""
        if not self.walks:
            return super().choices()
        notes = self.trace.notes_with(Op.AGENT)
        moves = notes[1:][notes["cell"][1:] != notes["cell"][:-1]]
        return moves["step"].astype(np.int64), moves["cell"]

    def events(self, step: int) -> set[str]:
        if step == 0:
            return set()
        notes = self.trace.notes_of(step)
        named = set(self.trace.texts_in(notes, Op.EVENT))
        if (notes["op"] == Op.RESTART).any():
            return named | {"restart"}
        if np.isin(notes["cell"][notes["op"] == Op.RETRIEVE], self.maze.exit_indices).any():
            named.add("exit")
        return named | {op.name.lower() for op in (Op.ADD, Op.RETRIEVE) if op in notes["op"]}

    def explain(self, step: int, spec: SearchSpec, ranking: Ranking) -> str:
        if step == 0:
            return "It has not begun." if self.figures(step) else "The search has not begun."
        if self.figures(step):
            return said_in(self.trace, step)
        passes = self._restarts.count(self.trace.notes_by(step))
        return explain_notes(self.trace, step, passes, self.waiting(step - 1, spec, ranking))

    def story_of(self, cell: Cell, step: int) -> list[str]:
        window = slice(cell[0], cell[0] + 1), slice(cell[1], cell[1] + 1)
        marked = [f"marked {mark.text}" for mark in self.marks(step, window) if mark.text]
        notes, number = self.trace.notes, self._state_notes(step, window).item()
        if number == NONE:
            has_passes = self._restarts.count(self.trace.notes_by(step)) > 1
            return ["not added yet in this pass" if has_passes else "not added yet", *marked]
        if notes["op"][number] == Op.ADD:
            return [f"added at step {notes['step'][number]:,}", "not retrieved yet", *marked]
        entry = self._entries.links.items[number]
        added = [] if entry == NONE else [f"added at step {notes['step'][entry]:,}"]
        verb = "retrieved" if notes["op"][number] == Op.RETRIEVE else "dropped"
        return [*added, f"{verb} at step {notes['step'][number]:,}", *marked]

    def _take_in(self, notes: Notes) -> None:
        first = len(self._entries.links)
        self._entries.extend(notes)
        added = notes[(notes["op"] == Op.ADD) & (notes["argument"] >= 0)]
        ends = np.divmod([added["cell"], added["argument"]], self.maze.cols)
        self.has_jumps |= bool((np.abs(np.diff(ends, axis=1)) > 1).any())
        self.walks |= Op.AGENT in notes["op"]
        of_cells = self._states, self._keys, self._labels, self._colours, self._walls
        of_all = self._restarts, self._shown, self._agent, self._figures, self._achievements
        for layer in (*of_cells, *of_all, self._printed):
            layer.extend(notes, first)

    def _latest(self, layer: Layer, step: int, window: Window) -> I32:
        latest = layer.last_of_each_cell(self.trace.notes_by(step))
        return latest.reshape(self.maze.cells.shape)[window]

    def _state_notes(self, step: int, window: Window) -> I32:
        """For each cell, the last note in this pass that changed its state."""
        latest = self._latest(self._states, step, window)
        return np.where(latest > self._restarts.last(self.trace.notes_by(step)), latest, NONE)

    def _last_text(self, layer: Layer, step: int) -> str:
        number = layer.last(self.trace.notes_by(step))
        return "" if number == NONE else self.trace.texts[int(self.trace.notes["argument"][number])]

    def _label(self, number: int) -> str:
        if number == NONE:
            return ""
        note = self.trace.notes[number]
        is_text = note["op"] == Op.MARK_TEXT
        return self.trace.texts[int(note["argument"])] if is_text else figure(note["argument"])

    def _colour(self, number: int) -> str | None:
        value = NONE if number == NONE else int(self.trace.notes["argument"][number])
        return None if value == NONE else f"#{value:06x}"
