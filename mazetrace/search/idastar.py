"""IDA*: iterative deepening whose bound is on f = cost + distance to go.

It finds the cheapest path, as A* does, with a stack in place of a heap. Each pass raises the bound
just far enough to let in one more cell.
"""

import math

from mazetrace.maze.direction import DEFAULT_ORDER, Cell
from mazetrace.maze.maze import Maze
from mazetrace.search.algorithm import Algorithm
from mazetrace.search.noted_searcher import NotedSearcher
from mazetrace.search.open_lists import Stack
from mazetrace.search.path import Path
from mazetrace.search.searcher import SearchFinished, Step
from mazetrace.specs.search import SearchSpec
from mazetrace.specs.to_go import ToGo, to_go_in
from mazetrace.wording import figure, named


class IdaStar(NotedSearcher):
    def __init__(
        self, maze: Maze, to_go: ToGo, order: str = DEFAULT_ORDER, diagonals: bool = False
    ) -> None:
        super().__init__(maze, order, diagonals)
        self.bound = 0.0
        self._to_go = to_go
        self._stack = Stack()
        self._waiting: dict[Cell, Path] = {}
        self._least_cost: dict[Cell, float] = {}  # It has each cell that this pass has reached.
        # The least f of each cell that the bound has kept out of this pass.
        self._kept_out = {maze.entrance: to_go(maze.entrance)}

    def next_step(self) -> Step:
        """Retrieve the newest path and extend it or, if no path is left, begin the next pass."""
        if self.is_finished():
            raise SearchFinished
        if not self._waiting:
            return self._begin_pass()
        path = self._stack.retrieve()
        while self._waiting.get(path.cell) is not path:  # A cheaper path has taken its cell.
            path = self._stack.retrieve()
        self.note_retrieved(self._waiting.pop(path.cell))

        added = []
        if not self.is_solved():
            for direction in self._open_directions(path.cell):
                longer = self._extended(path, direction)
                if self._is_worth_adding(longer):
                    self._add(longer)
                    added.append(direction)
        if self.has_failed():
            self._explain("fail", "The bound kept no cell out of this pass, so there is no path.")
        return Step(path.cell, added)

    def has_failed(self) -> bool:
        return not self._waiting and not self._kept_out and not self.is_solved()

    def _is_worth_adding(self, path: Path) -> bool:
        if path.cost >= self._least_cost.get(path.cell, math.inf):
            return False
        f = path.cost + self._to_go(path.cell)
        if f > self.bound:
            self._kept_out[path.cell] = min(f, self._kept_out.get(path.cell, math.inf))
            self.note_event("over")
            self.say(f"{named(path.cell)} has f = {figure(f)}, which is over the bound.")
        return f <= self.bound

    def _begin_pass(self) -> Step:
        self.bound = min(self._kept_out.values())
        self.note_restart(self.bound)
        self._stack, self._least_cost, self._kept_out = Stack(), {}, {}
        self._add(Path(self.maze.entrance))
        return Step(self.maze.entrance, [])

    def _add(self, path: Path) -> None:
        self._stack.add(path)
        self._waiting[path.cell], self._least_cost[path.cell] = path, path.cost
        self._kept_out.pop(path.cell, None)
        self.note_added(path)


def _search(maze: Maze, spec: SearchSpec, to_go: ToGo | None = None) -> IdaStar:
    return IdaStar(maze, to_go or to_go_in(maze, spec), spec.order, spec.diagonals)


ALGORITHM = Algorithm(
    name="idastar",
    title="IDA*",
    summary="A stack that keeps within a bound on cost + distance, which each pass raises.",
    group="In passes",
    kind="noted",
    promise="cost",
    takes=("heuristic", "weight"),
    ranking=lambda spec: ("newest", "cost+distance"),
    readable=_search,
    pseudocode="""
        bound = the least f still kept out, at first h  # restart
        forget every cell, and push the entrance  # restart
        while the stack is not empty:  # retrieve
            retrieve the newest path  # retrieve
            if it ends at an exit: solved  # exit
            for each neighbour that it reaches for less, $order:  # add over
                if f = g + h is over the bound: keep it out  # over
                else: push it, and drop any other path to it  # add
        if no cell is still kept out: no path; else start again  # fail
    """,
)
