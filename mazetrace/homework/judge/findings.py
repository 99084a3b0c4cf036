"""What the judge finds: faults, and the results that a legal search could report."""

from collections.abc import Sequence
from typing import NamedTuple

from mazetrace.maze.direction import Cell

NOT_UNDERSTOOD = "output not understood"


class Fault(NamedTuple):
    """A rule that a program broke. Its texts are phrases such as "never moves west"."""

    kind: str  # The same for all faults of a sort, so that a class's can be counted.
    rule: str  # What was done, against which rule.
    likely: str = ""  # The bug that would cause it.
    step: int | None = None  # From 1. A fault in the summary has none.
    cell: Cell | None = None

    @property
    def sentences(self) -> list[str]:
        place = "" if self.step is None else f"Step {self.step:,}: "
        rule = place + self.rule if place else self.rule[:1].upper() + self.rule[1:]
        return [f"{rule}.", *([f"Likely bug: {self.likely}."] if self.likely else [])]


class Possible(NamedTuple):
    """One way in which a legal search could have ended."""

    solved: bool
    retrieved: Sequence[range]
    created: Sequence[range]
    length: int | None = None  # Of the path retrieved last, where the steps fix it.
    cost: float | None = None
    conventions: tuple[str, ...] = ()


def exactly(*counts: int) -> list[range]:
    return [range(count, count + 1) for count in counts]


def between(least: int, most: int) -> list[range]:
    return [range(least, most + 1)]
