"""Iterative deepening: depth-first search, again and again, one move deeper each time.

It finds the fewest moves, as a queue does, with only a stack. The price is that each pass repeats
all the work of the passes before it.
"""

from mazetrace.maze.direction import DEFAULT_ORDER, Cell
from mazetrace.maze.maze import Maze
from mazetrace.search.algorithm import Algorithm
from mazetrace.search.noted_searcher import NotedSearcher
from mazetrace.search.open_lists import Stack
from mazetrace.search.path import Path
from mazetrace.search.searcher import SearchFinished, Step


class IterativeDeepening(NotedSearcher):
    def __init__(self, maze: Maze, order: str = DEFAULT_ORDER, diagonals: bool = False) -> None:
        super().__init__(maze, order, diagonals)
        self.bound = -1  # The most moves that a path may have in this pass.
        self._stack = Stack()
        self._fewest_moves: dict[Cell, int] = {}  # It has each cell that this pass has reached.
        self._reached_in_last_pass = -1

    def next_step(self) -> Step:
        """Retrieve the newest path and extend it or, if no path is left, begin a deeper pass."""
        if self.is_finished():
            raise SearchFinished
        if self._stack.is_empty():
            return self._begin_pass()
        path = self._stack.retrieve()
        self.note_retrieved(path)

        added = []
        if path.length < self.bound:
            for direction in self._open_directions(path.cell):
                longer = self._extended(path, direction)
                # A shorter path gets further within the bound, so its cell is searched again.
                if longer.length < self._fewest_moves.get(longer.cell, self.bound + 1):
                    self._add(longer)
                    added.append(direction)
        elif not self.is_solved():
            self.say(f"Its length has reached the bound, {self.bound:,}.")
        if self.has_failed():
            self.note_event("fail")
            self.say("This pass reached no more cells than the last, so there is no path.")
        return Step(path.cell, added)

    def has_failed(self) -> bool:
        found_nothing_new = len(self._fewest_moves) == self._reached_in_last_pass
        return self._stack.is_empty() and found_nothing_new and not self.is_solved()

    def _begin_pass(self) -> Step:
        self.bound += 1
        self.note_restart(self.bound)
        self._reached_in_last_pass = len(self._fewest_moves)
        self._fewest_moves.clear()
        self._add(Path(self.maze.entrance))
        return Step(self.maze.entrance, [])

    def _add(self, path: Path) -> None:
        self._stack.add(path)
        self._fewest_moves[path.cell] = path.length
        self.note_added(path)


ALGORITHM = Algorithm(
    name="iddfs",
    title="IDDFS",
    summary="Iterative deepening: a stack that may go one move deeper in each pass.",
    group="In passes",
    kind="noted",
    promise="moves",
    ignores_costs=True,
    ranking=lambda spec: ("newest",),
    readable=lambda maze, spec: IterativeDeepening(maze, spec.order, spec.diagonals),
    pseudocode="""
        for bound = 0, 1, 2 and so on:  # restart
            forget every cell, and push the entrance  # restart
            while the stack is not empty:  # retrieve
                retrieve the newest path  # retrieve
                if it ends at an exit: solved  # exit
                if it is shorter than the bound:  # add
                    push each neighbour that it reaches sooner, $order  # add
            if the pass reached nothing new: no path  # fail
    """,
)
