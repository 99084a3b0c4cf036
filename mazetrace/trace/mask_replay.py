"""Replays of the traces whose every step is told by its cell and its mask.

Such a trace is turned inside out: when each cell was added and retrieved, and from where. With
that, the picture at any step is two comparisons over the visible cells.
"""

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.maze.direction import ALL_DIRECTIONS, Cell, Direction, directions_for
from mazetrace.specs.search import Ranking, SearchSpec
from mazetrace.system.arrays import F64, I64, U8, U32, Bools, Window
from mazetrace.trace.batch import Batch
from mazetrace.trace.explanations import cells_listed, retrieval_sentence
from mazetrace.trace.mask_kernels import follow_parents, record_masks
from mazetrace.trace.open_list_view import Paths, Waiting, ranked
from mazetrace.trace.overview import RetrievedOverview
from mazetrace.trace.replay import Reached, Replay
from mazetrace.trace.step_grid import COUNTDOWN_TOP, StepGrid
from mazetrace.trace.trace import Trace
from mazetrace.wording import named


class OpenListReplay(Replay):
    """Each step retrieves its cell, and adds the neighbours in its mask."""

    _verbs = "added", "retrieved"

    def __init__(self, trace: Trace) -> None:
        super().__init__(trace)
        maze = trace.maze
        self.added_at = StepGrid(np.zeros(maze.cells.shape, np.uint32))
        self.retrieved_at = StepGrid(np.zeros(maze.cells.shape, np.uint32))
        self.retrieved_near = RetrievedOverview(maze)
        self.added_at.countdown.ravel()[trace.roots] = COUNTDOWN_TOP
        # The step of each adding of a cell that had been added before.
        self.added_again: I64 = np.empty(0, np.int64)
        self._ways_taken = 0  # This mask has every direction in which a path has been added.
        # 1 + the direction of the move that reached each cell; 0 where no move did.
        self.parent: U8 = np.zeros(maze.size, np.uint8)
        self.lengths: U32 = np.zeros(maze.size if self.is_inspectable else 0, np.uint32)
        self.costs: F64 = np.zeros(maze.size if self.is_inspectable else 0)

    def load_kernels(self) -> None:
        super().load_kernels()
        self._path_to(0)

    def extend(self, batch: Batch) -> None:
        first, end = len(self), len(self) + len(batch.cells)
        if len(batch.cells) != len(batch.masks) or end > self.trace.capacity:
            raise BadInput("the steps do not fit the maze")
        cells, masks = self.trace.cell_room[first:end], self.trace.mask_room[first:end]
        cells[:], masks[:] = batch.cells, batch.masks
        repeats = np.zeros(len(cells), np.uint8)
        prices = self.maze.cells[:0] if self.maze.costs is None else self.maze.costs
        fits = record_masks.for_part_of(self.maze.size)(
            cells,
            masks,
            first + 1,
            isinstance(self, WalkReplay),
            isinstance(self, TwoEndedReplay),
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
        self._ways_taken |= int(np.bitwise_or.reduce(masks))
        self.retrieved_near.record(cells, first + 1)
        self.trace.grow_to(end)

    def open_size(self, step: int) -> int:
        outdated = int(np.searchsorted(self.added_again, step, side="right"))
        return self.created(step) - self.retrieved(step) - outdated

    def states(self, step: int, window: Window) -> U8:
        states = self.added_at.by(step, window).view(np.uint8)
        # A retrieved cell was added too, so the two sum to RETRIEVED.
        states += self.retrieved_at.by(step, window).view(np.uint8)
        return states

    def retrieved_squares(self, step: int, level: int, window: Window) -> Bools:
        return (self.retrieved_near[level] if level else self.retrieved_at).by(step, window)

    def path(self, step: int) -> U32:
        return self._path_to(int(self.trace.cells[step - 1])) if step else np.empty(0, np.uint32)

    def waiting(self, step: int, spec: SearchSpec, ranking: Ranking) -> Waiting:
        cells = np.flatnonzero(self.added_at.by(step) & ~self.retrieved_at.by(step))
        added_at, turn, length, cost = self._entries(cells, step, spec)
        age = np.where(added_at > 0, added_at * 8 + turn, -1.0 - (cells == self.trace.roots[0]))
        paths = Paths(cells, added_at, age, length, cost, self.retrieved_at.of(cells).astype(float))
        return ranked(self.maze, paths, spec, ranking)

    def reached(self, step: int, window: Window, spec: SearchSpec) -> Reached:
        where = self.added_at.by(step, window)
        rows, cols = np.nonzero(where)
        cells = (rows + (window[0].start or 0)) * self.maze.cols + cols + (window[1].start or 0)
        added_at, turn, length, cost = self._entries(cells, step, spec)
        ways = [ALL_DIRECTIONS.index(way) for way in directions_for(spec.order, diagonals=True)]
        parent = np.where(added_at > 0, cells - self.maze.offsets[ways][turn.astype(int)], -1)
        order = self._turns_of(cells)
        return Reached.of(where, parent, length, cost, np.where(order <= step, order, np.nan))

    def events(self, step: int) -> set[str]:
        if step == 0:
            return {"start"}
        at_exit = self.maze.is_exit(self.maze.cell_at(self.trace.cells[step - 1]))
        repeats = (self.added_again == step).sum()
        added = int(self.trace.masks[step - 1]).bit_count()
        happened = {
            "retrieve": True,
            "exit": at_exit,
            "add": added > repeats,
            "again": repeats,
            "fail": not at_exit and not self.open_size(step),
        }
        return {name for name, did in happened.items() if did}

    def _turns_of(self, cells: I64) -> I64:
        return self.retrieved_at.of(cells)

    def explain(self, step: int, spec: SearchSpec, ranking: Ranking) -> str:
        if step == 0:
            company = "and each exit" if len(self.trace.roots) > 1 else "alone"
            entrance = named(self.maze.entrance)
            return f"The open list starts with the entrance, {entrance}, {company}."
        cell, added = self._cell_and_added(step, spec)
        before = self.waiting(step - 1, spec, ranking) if self.is_inspectable else None
        repeats = int((self.added_again == step).sum())
        return retrieval_sentence(self.maze, cell, before, self._additions(added, repeats, spec))

    def story_of(self, cell: Cell, step: int) -> list[str]:
        story: list[str] = []
        steps = self.added_at[cell], self.retrieved_at[cell]
        for verb, at in zip(self._verbs, steps, strict=True):
            if at is None or at > step:
                return [*story, f"not {verb} yet"]
            story.append(f"{verb} at step {at:,}" if at else f"{verb} at the start")
        return story

    def _additions(self, added: list[Cell], repeats: int, spec: SearchSpec) -> str:
        why = "by a cheaper path" if spec.marking == "added" else "not being marked yet"
        again = f" ({repeats} again, {why})" if repeats else ""
        return f"added {cells_listed(self.maze, added)}{again}"

    def _cell_and_added(self, step: int, spec: SearchSpec) -> tuple[Cell, list[Cell]]:
        cell, mask = self.maze.cell_at(self.trace.cells[step - 1]), self.trace.masks[step - 1]
        ways = directions_for(spec.order, diagonals=True)
        return cell, [way.step_from(cell) for way in ways if mask & way.bit]

    def _entries(self, cells: I64, step: int, spec: SearchSpec) -> F64:
        """For each cell: the last step so far that added it, its turn then, its length and cost.

        `lengths` and `costs` will not do: they may come from a cheaper path that is still to come.
        """
        maze, found = self.maze, np.zeros((4, len(cells)))
        prices = np.ones(len(cells)) if maze.costs is None else maze.costs.ravel()[cells]
        for way, offset in zip(ALL_DIRECTIONS, maze.offsets, strict=True):
            if not way.bit & self._ways_taken:
                continue
            parents = (cells - offset) % maze.size
            when = self.retrieved_at.of(parents)
            at = np.flatnonzero((when <= step) & (when > found[0]) & (parents == cells - offset))
            at = at[self.trace.masks[when[at] - 1] & way.bit != 0]
            found[0, at], found[1, at] = when[at], _turn_of(way, spec)
            found[2, at] = self.lengths[parents[at]] + 1
            found[3, at] = self.costs[parents[at]] + float(way.length) * prices[at]
        return found

    def _path_to(self, index: int) -> U32:
        room = np.empty(len(self) + 1, np.uint32)
        follow = follow_parents.for_part_of(self.maze.size)
        return room[follow(self.parent, self.maze.offsets, index, room) :]


class _OneParentReplay(OpenListReplay):
    """No cell ever changes its parent, so what is known of it at the end holds at every step."""

    def _entries(self, cells: I64, step: int, spec: SearchSpec) -> F64:
        turns = np.array([0, *(_turn_of(way, spec) for way in ALL_DIRECTIONS)])
        facts = [self.added_at.of(cells), turns[self.parent[cells]]]
        return np.array([*facts, self.lengths[cells], self.costs[cells]], float)


class TwoEndedReplay(_OneParentReplay):
    """The exits wait from the start too, and adding a cell a second time joins the two halves."""

    def path(self, step: int) -> U32:
        path = super().path(step)
        if step in self.added_again and (target := self.trace.target_of(step)) is not None:
            return self.trace.joined(path, self._path_to(target))
        return path

    def events(self, step: int) -> set[str]:
        # Only the first step retrieves the entrance. A later exit is where the other side starts.
        events = super().events(step) if step == 1 else super().events(step) - {"exit"}
        return {"meet" if each == "again" else each for each in events}

    def _additions(self, added: list[Cell], repeats: int, spec: SearchSpec) -> str:
        return (
            f"{'met the other search at' if repeats else 'added'} {cells_listed(self.maze, added)}"
        )


class WalkReplay(_OneParentReplay):
    """Each step pushes the neighbour in its mask or, with an empty mask, pops its cell."""

    walks = True
    shows_states = False  # The stack is the path, and a popped cell is plain again.
    _verbs = "pushed", "popped"

    def states(self, step: int, window: Window) -> U8:
        return np.zeros(self.maze.cells[window].shape, np.uint8)

    def retrieved_squares(self, step: int, level: int, window: Window) -> Bools:
        return np.zeros_like(super().retrieved_squares(step, level, window))

    def path(self, step: int) -> U32:
        if step == 0:
            return self.trace.roots.astype(np.uint32)
        path, pushed = super().path(step), self.trace.target_of(step)
        if pushed is None:
            return path[: max(1, len(path) - 1)]
        return np.append(path, np.uint32(pushed))

    def choices(self) -> tuple[I64, U32]:
        places = np.flatnonzero(self.trace.masks)
        ways = np.bitwise_count(self.trace.masks[places] - 1)
        return places + 1, (self.trace.cells[places] + self.maze.offsets[ways]).astype(np.uint32)

    def events(self, step: int) -> set[str]:
        if step == 0:
            return {"start"}
        if (pushed := self.trace.target_of(step)) is None:
            return {"look", "pop"} if self.open_size(step) else {"look", "pop", "fail"}
        at_exit = self.maze.is_exit(self.maze.cell_at(pushed))
        return {"look", "push", "exit"} if at_exit else {"look", "push"}

    def _turns_of(self, cells: I64) -> I64:
        return self.added_at.of(cells)  # A walk turns to a cell when it pushes it.

    def explain(self, step: int, spec: SearchSpec, ranking: Ranking) -> str:
        if step == 0:
            return f"The stack starts with the entrance, {named(self.maze.entrance)}, alone."
        cell, pushed = self._cell_and_added(step, spec)
        if not pushed:
            return f"Popped {named(cell)}, because it has no unvisited neighbour."
        which = "the exit" if self.maze.is_exit(pushed[0]) else "a random unvisited neighbour"
        return f"From {named(cell)}, pushed {named(pushed[0])}, {which}."


def _turn_of(way: Direction, spec: SearchSpec) -> int:
    return directions_for(spec.order, diagonals=True).index(way)
