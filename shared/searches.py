"""How a search is asked for, described and summed up."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from shared.direction import DEFAULT_ORDER

Ties = Literal["shorter", "oldest", "newest"]
TIE_RULES: tuple[Ties, ...] = ("shorter", "oldest", "newest")

# How to read a trace. "open_list": each step retrieves its cell. "walk": each step pushes a
# neighbour of its cell, or pops the cell. "two_ended": as "open_list", but the exits wait from the
# start too, and a step that adds a cell that was already reached joins the two halves.
TraceKind = Literal["open_list", "walk", "two_ended"]

# The order in which an open list gives its paths out: by the least of the first key, then of the
# next. The keys are "oldest", "newest", "length", "cost", "distance", "length+distance" and
# "cost+distance". A search that ranks by cost adds a cell again when a cheaper path reaches it.
Ranking = tuple[str, ...]

Name = Annotated[str, Meta(max_length=200)]
Seed = Annotated[int, Meta(ge=0)]


class SearchSpec(Struct, frozen=True):
    """An algorithm and its options. With the maze, it fixes every step."""

    algorithm: Name
    order: Name = DEFAULT_ORDER
    ties: Ties = "shorter"
    seed: Seed | None = None
    diagonals: bool = False

    @property
    def label(self) -> str:
        return self.algorithm + ("" if self.seed is None else f" (seed {self.seed})")


class AlgorithmInfo(Struct, frozen=True):
    """What a client needs to know to offer an algorithm and to draw its trace."""

    name: str
    summary: str
    kind: TraceKind = "open_list"
    random: bool = False
    # What its path is sure to have the least of: "cost", "moves", or "plain moves", which holds
    # only with four directions and the usual tie rule.
    promise: str = ""

    def caveat(self, spec: SearchSpec, has_costs: bool) -> str:
        """What is less sure here than the reader may think."""
        name, notes = self.name.capitalize(), []
        if has_costs and self.promise != "cost":
            notes.append(f"{name} ignores costs, so its path may not be the cheapest.")
        if self.promise == "plain moves" and (spec.diagonals or spec.ties != "shorter"):
            why = "diagonals" if spec.diagonals else "this tie rule"
            notes.append(f"With {why}, {self.name} may miss the shortest path.")
        elif self.promise == "moves" and spec.diagonals:
            notes.append(
                f"{name} finds the fewest moves, but diagonals are longer, "
                "so its path may not be the shortest."
            )
        return " ".join(notes)


class Outcome(Struct, frozen=True):
    solved: bool
    created: int
    retrieved: int
    path_length: int
    cost: int | float
