"""An entry of the catalog: what is said about a search, and how its trace is made."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import cast

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.maze.maze import Maze
from mazetrace.search.pseudocode import lines_of
from mazetrace.search.recording import record_steps
from mazetrace.search.searcher import Searcher
from mazetrace.specs.search import AlgorithmInfo, Ranking, Review, SearchSpec, TraceKind
from mazetrace.system.arrays import U32
from mazetrace.system.jit import interpreting, worth_compiling
from mazetrace.trace.trace import Trace

# Fills a trace. It yields after each chunk of steps, and returns the path that the search ended on.
Recording = Generator[None, None, U32]

# A readable search takes about this many steps in the time that numba takes to load.
_STEPS_WHILE_LOADING = 26_000


class StoppedMidway(BadInput):
    """A student's code failed. The trace has its steps up to there."""


def _unknown_order(spec: SearchSpec) -> Ranking:
    return ()


def _any_maze(maze: Maze) -> None:
    pass


@dataclass(frozen=True, kw_only=True)
class Entry(ABC):
    """`AlgorithmInfo` explains the fields that are passed on to clients."""

    name: str
    summary: str
    title: str = ""
    group: str = ""
    kind: TraceKind = "open_list"
    random: bool = False
    promise: str = ""
    ignores_costs: bool = False
    takes: tuple[str, ...] = ()
    pseudocode: str = ""  # As pseudocode.py describes.
    # Only for the inspector, to list the open list and explain a step. It never affects the search.
    ranking: Callable[[SearchSpec], Ranking] = _unknown_order
    review: Review | None = None
    may_give_up: bool = False  # By its own rules, and not only for want of time.
    check_maze: Callable[[Maze], None] = _any_maze  # Raises BadInput for one that it cannot search.

    def __post_init__(self) -> None:
        if self.name != self.name.lower():  # Requests are matched in lower case.
            raise ValueError(
                f"the name {self.name} must be in lower case; a title may have capitals"
            )

    @property
    def info(self) -> AlgorithmInfo:
        title = self.title or self.name.capitalize()
        facts = self.kind, self.random, self.promise, title, self.ignores_costs
        lines = lines_of(self.pseudocode)
        return AlgorithmInfo(self.name, self.summary, *facts, self.takes, lines, self.group)

    @abstractmethod
    def record(self, trace: Trace, spec: SearchSpec) -> Recording:
        """Search the trace's maze."""

    def record_all(
        self, searches: Sequence[tuple[Trace, SearchSpec]]
    ) -> Generator[None, None, list[U32]]:
        """`record` for each search. An entry that is slow to start can do better."""
        paths = []
        for trace, spec in searches:
            paths.append((yield from self.record(trace, spec)))
        return paths


@dataclass(frozen=True, kw_only=True)
class Algorithm(Entry):
    """A search written in Python. If it names a kernel, that runs in its place once that pays."""

    readable: Callable[[Maze, SearchSpec], Searcher]
    kernel: Callable[[Trace, SearchSpec], Recording] | None = None

    def record(self, trace: Trace, spec: SearchSpec) -> Recording:
        maze, kernel = trace.maze, self.kernel if spec.marking == "added" else None
        if kernel is not None and worth_compiling(maze.size):
            return (yield from kernel(trace, spec))
        searcher = self.readable(maze, spec)
        chunks, floor = record_steps(searcher, trace), maze.size - np.count_nonzero(maze.solid)
        while not searcher.is_finished():
            if kernel and floor - len(trace) > _STEPS_WHILE_LOADING and worth_compiling(maze.size):
                return (yield from _started_again(kernel, trace, spec))
            with interpreting() if kernel else nullcontext():
                next(chunks)
            yield
        return trace.last_path()


def _started_again(
    kernel: Callable[[Trace, SearchSpec], Recording], trace: Trace, spec: SearchSpec
) -> Recording:
    """The kernel writes the same steps, but elsewhere, since the first ones may be being read."""
    again = Trace(trace.maze, trace.kind)
    recording = kernel(again, spec)
    while True:
        try:
            next(recording)
        except StopIteration as end:
            return cast(U32, end.value)
        if len(again) >= len(trace):
            trace.cell_room, trace.mask_room = again.cell_room, again.mask_room
            trace.grow_to(len(again))
        yield
