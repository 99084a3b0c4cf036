"""How a search is asked for, described and summed up."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from shared.direction import DEFAULT_ORDER

Ties = Literal["shorter", "oldest", "newest"]
TIE_RULES: tuple[Ties, ...] = ("shorter", "oldest", "newest")

# How to read a trace. "open_list": each step retrieves its cell. "walk": each step pushes a
# neighbour of its cell, or pops the cell.
TraceKind = Literal["open_list", "walk"]

# The order in which an open list gives its paths out: by the least of the first key, then of the
# next. The keys are "oldest", "newest", "length", "distance" and "length+distance".
Ranking = tuple[str, ...]

Name = Annotated[str, Meta(max_length=200)]
Seed = Annotated[int, Meta(ge=0)]


class SearchSpec(Struct, frozen=True):
    """An algorithm and its options. With the maze, it fixes every step."""

    algorithm: Name
    order: Name = DEFAULT_ORDER
    ties: Ties = "shorter"
    seed: Seed | None = None

    @property
    def label(self) -> str:
        return self.algorithm + ("" if self.seed is None else f" (seed {self.seed})")


class AlgorithmInfo(Struct, frozen=True):
    """What a client needs to know to offer an algorithm and to draw its trace."""

    name: str
    summary: str
    kind: TraceKind = "open_list"
    random: bool = False


class Outcome(Struct, frozen=True):
    solved: bool
    created: int
    retrieved: int
    path_length: int
    cost: int | float
