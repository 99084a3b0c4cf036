"""An entry of the catalog: what is said about a search, and how its trace is made."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass

from shared.errors import BadInput
from shared.maze import Maze
from shared.specs.search import AlgorithmInfo, Ranking, Review, SearchSpec, TraceKind
from shared.system.arrays import U32
from shared.system.jit import worth_compiling
from shared.trace.trace import Trace
from solver_service.search.recording import record_steps
from solver_service.search.searcher import Searcher

# Fills a trace. It yields after each chunk of steps, and returns the path that the search ended on.
Recording = Generator[None, None, U32]


class StoppedMidway(BadInput):
    """A student's code failed. The trace has its steps up to there."""


def _unknown_order(spec: SearchSpec) -> Ranking:
    return ()


@dataclass(frozen=True, kw_only=True)
class Entry(ABC):
    """`AlgorithmInfo` explains the fields that are passed on to clients."""

    name: str
    summary: str
    title: str = ""
    kind: TraceKind = "open_list"
    random: bool = False
    promise: str = ""
    ignores_costs: bool = False
    # Only for the inspector, to list the open list and explain a step. It never affects the search.
    ranking: Callable[[SearchSpec], Ranking] = _unknown_order
    review: Review | None = None

    def __post_init__(self) -> None:
        if self.name != self.name.lower():  # Requests are matched in lower case.
            raise ValueError(
                f"the name {self.name} must be in lower case; a title may have capitals"
            )

    @property
    def info(self) -> AlgorithmInfo:
        facts = self.kind, self.random, self.promise, self.title, self.ignores_costs
        return AlgorithmInfo(self.name, self.summary, *facts)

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
    """A search written in Python. Only if it names a kernel does a big maze run anything else."""

    readable: Callable[[Maze, SearchSpec], Searcher]
    kernel: Callable[[Trace, SearchSpec], Recording] | None = None

    def record(self, trace: Trace, spec: SearchSpec) -> Recording:
        if self.kernel is not None and spec.marking == "added" and worth_compiling(trace.maze.size):
            return (yield from self.kernel(trace, spec))
        yield from record_steps(self.readable(trace.maze, spec), trace)
        return trace.last_path()
