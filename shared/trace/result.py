"""A finished search, as Python callers get it."""

from dataclasses import dataclass

from shared.direction import Cell
from shared.maze import Maze
from shared.specs.search import Outcome, SearchSpec
from shared.system.arrays import U32
from shared.trace.trace import Trace
from shared.wording import counted, figure


@dataclass(frozen=True, repr=False)
class Result:
    """A finished search."""

    spec: SearchSpec
    trace: Trace
    path_indices: U32
    outcome: Outcome

    @property
    def maze(self) -> Maze:
        return self.trace.maze

    @property
    def solved(self) -> bool:
        return self.outcome.solved

    @property
    def created(self) -> int:
        return self.outcome.created

    @property
    def retrieved(self) -> int:
        return self.outcome.retrieved

    @property
    def path_length(self) -> int:
        return self.outcome.path_length

    @property
    def cost(self) -> float:
        return self.outcome.cost

    @property
    def path(self) -> list[Cell]:
        cols = self.trace.maze.cols
        return [divmod(index, cols) for index in self.path_indices.tolist()]

    def __repr__(self) -> str:
        counts = f"{self.created:,} created, {self.retrieved:,} retrieved"
        path = f", {counted(self.path_length, 'move')}, cost {figure(self.cost)}" * self.solved
        return f"<Result of {self.spec.label}: {self.outcome.verdict}, {counts}{path}>"

    def _repr_png_(self) -> bytes:
        """How a notebook shows it."""
        from shared.render.plot import notebook_png

        return notebook_png(self)
