"""Comparing a student's steps with ours, and finding other conventions that would explain them."""

import heapq
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from shared.direction import DEFAULT_ORDER, Cell
from shared.errors import BadInput
from shared.maze import Maze
from shared.protocol.messages import Verdict
from shared.specs.search import TIE_RULES, SearchSpec
from shared.system.progress import Progress, no_progress
from solver_service.search.catalog import ALGORITHMS, Catalog
from solver_service.search.maze_solver import MazeSolver
from solver_service.search.open_lists import Heap, OpenList
from solver_service.search.path import Path
from solver_service.search.running import Search

_HABITS = {
    "usual": "",
    "unmarked": "the entrance is not marked visited, so it is added again",
    "late": "cells are marked visited when retrieved, not when added",
    "late, listed": "cells are marked visited when retrieved, and repeats are listed and skipped",
    "late, expanded": "cells are marked visited when retrieved, and repeats are searched again",
    "no entrance": "the entrance is not listed",
    "no exit": "the exit is not listed",
    "by cell": "a tie goes to the least (row, col), as in a heap of tuples",
    "early": "the search stops on adding an exit, not on retrieving it",
}
_MOST_EXPLANATIONS = 3

# The searches that are tried under other conventions. Each step of theirs is one retrieval.
_VARIED = {
    name: algorithm
    for name, algorithm in ALGORITHMS.items()
    if algorithm.kind in ("open_list", "two_ended") and not algorithm.random
}


class Convention(NamedTuple):
    spec: SearchSpec
    habit: str = "usual"
    swapped: bool = False
    origin: int = 0

    def differences(self, usual: SearchSpec) -> list[str]:
        spec = self.spec
        described = [
            (
                spec.algorithm != usual.algorithm,
                f"the search is {spec.algorithm}, not {usual.algorithm}",
            ),
            (
                spec.order != usual.order,
                f"neighbours are added in the order {spec.order} (--order {spec.order})",
            ),
            (spec.ties != usual.ties, f"a tie goes to the {spec.ties} path (--ties {spec.ties})"),
            (self.habit != "usual", _HABITS[self.habit]),
            (self.swapped, "x and y are swapped: the steps are col row, not row col"),
            (self.origin == 1, "rows and columns count from 1, not from 0"),
        ]
        return [text for differs, text in described if differs]


class _ByCell(OpenList):
    def __init__(self, heap: Heap) -> None:
        self._estimate = heap.estimate
        self._entries: list[tuple[float, Cell, Path]] = []

    def add(self, path: Path) -> None:
        heapq.heappush(self._entries, (self._estimate(path), path.cell, path))

    def retrieve(self) -> Path:
        return heapq.heappop(self._entries)[-1]

    def is_empty(self) -> bool:
        return not self._entries


def check(
    maze: Maze,
    spec: SearchSpec,
    steps: Sequence[Cell],
    progress: Progress = no_progress,
    catalog: Catalog = ALGORITHMS,
) -> Verdict:
    search = Search(maze, spec, catalog)
    spec, candidates = search.spec, list(_conventions(search.spec))
    if search.algorithm.random:
        raise BadInput(f"the {spec.algorithm}'s steps are random, so they cannot be checked")
    recorded: list[Cell] = []
    if spec.algorithm not in _VARIED:
        recorded = list(map(maze.cell_at, search.finish(progress).trace.retrievals()[1]))
        candidates += _ways_to_print(spec, ["usual", "no entrance"])

    def agreement(convention: Convention) -> tuple[int, bool]:
        is_varied = convention.spec.algorithm in _VARIED
        ours = _retrievals(maze, convention) if is_varied else recorded
        return _agreement(maze, convention, ours, steps)

    agreed, is_whole = agreement(Convention(spec))
    if is_whole:
        return Verdict(True, agreed, ())
    # Many conventions fit a small maze, and the one with the fewest differences is likeliest.
    candidates.sort(key=lambda each: len(each.differences(spec)))
    found: list[tuple[str, ...]] = []
    for done, convention in enumerate(candidates):
        progress(done, len(candidates))
        differences = tuple(convention.differences(spec))
        if found and (len(differences) > len(found[0]) or len(found) == _MOST_EXPLANATIONS):
            break
        if agreement(convention)[1]:
            found.append(differences)
    return Verdict(False, agreed, tuple(found))


def _conventions(usual: SearchSpec) -> Iterator[Convention]:
    orders = ["".join(order) for order in itertools.permutations(DEFAULT_ORDER)]
    for name in _VARIED:
        named, rules = replace(usual, algorithm=name), [usual.ties]
        if named.has_ties:
            rules += [rule for rule in TIE_RULES if rule != named.tie_rule]
        for order, ties in itertools.product(orders, rules):
            yield from _ways_to_print(replace(named, order=order, ties=ties), _HABITS)


def _ways_to_print(spec: SearchSpec, habits: Iterable[str]) -> Iterator[Convention]:
    for habit, swapped, origin in itertools.product(habits, (False, True), (0, 1)):
        yield Convention(spec, habit, swapped, origin)


def _agreement(
    maze: Maze, convention: Convention, ours: Iterable[Cell], steps: Sequence[Cell]
) -> tuple[int, bool]:
    """How many steps agree from the start, and whether that is all of both lists."""

    def as_written(cell: Cell) -> Cell:
        row, col = cell[0] + convention.origin, cell[1] + convention.origin
        return (col, row) if convention.swapped else (row, col)

    if convention.habit == "no entrance":
        steps = [as_written(maze.entrance), *steps]
    if not steps or steps[0] != as_written(maze.entrance):
        return 0, False
    for agreed, (one, other) in enumerate(itertools.zip_longest(map(as_written, ours), steps)):
        if one != other:
            return agreed, False
    return len(steps), True


def _retrievals(maze: Maze, convention: Convention) -> Iterator[Cell]:
    solver, habit = (
        ALGORITHMS[convention.spec.algorithm].readable(maze, convention.spec),
        convention.habit,
    )
    if habit.startswith("late"):
        if isinstance(solver, MazeSolver):
            yield from _marking_on_retrieval(solver, habit)
        return
    if habit == "by cell":
        if not (isinstance(solver, MazeSolver) and isinstance(solver.open_list, Heap)):
            return
        spec = convention.spec
        solver = MazeSolver(maze, _ByCell(solver.open_list), spec.order, spec.diagonals)
    solver.visited[maze.entrance] = habit != "unmarked"
    while not solver.is_finished():
        cell, added = solver.next_step()
        if not (habit == "no exit" and solver.is_solved()):
            yield cell
        if habit == "early" and any(maze.is_exit(way.step_from(cell)) for way in added):
            return


def _marking_on_retrieval(solver: MazeSolver, habit: str) -> Iterator[Cell]:
    maze, open_list, visited = solver.maze, solver.open_list, set[Cell]()
    while not open_list.is_empty():
        path = open_list.retrieve()
        is_repeat = path.cell in visited
        if not is_repeat or habit != "late":
            yield path.cell
        if maze.is_exit(path.cell):
            return
        if is_repeat and habit != "late, expanded":
            continue
        visited.add(path.cell)
        for way in solver.directions:
            if maze.is_open(path.cell, way) and way.step_from(path.cell) not in visited:
                open_list.add(Path(way.step_from(path.cell), path))
