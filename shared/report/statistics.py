"""Summaries and paired comparisons. They assume nothing about how the counts are distributed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from shared.specs.experiment import Measurement

# A report makes dozens of comparisons. At 95%, chance alone would decide a couple of them.
CONFIDENCE = 0.99
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Measure(NamedTuple):
    """Something counted, of which less is better."""

    field: str
    title: str
    less: str
    more: str


EFFORT = Measure("retrieved", "Nodes retrieved", "retrieved fewer nodes", "retrieved more nodes")
DETOUR = Measure(
    "above_shortest", "Moves above the shortest", "found shorter paths", "found longer paths"
)
MEMORY = Measure(
    "peak_open", "Peak open list", "needed a smaller open list", "needed a larger open list"
)
MEASURES = (EFFORT, DETOUR, MEMORY)


@dataclass(frozen=True)
class Comparison:
    """Two algorithms on the same mazes. A win is a maze on which `first` had the lower count."""

    group: str
    measure: Measure
    first: str
    second: str
    ours: Sequence[int]
    theirs: Sequence[int]

    @property
    def differences(self) -> list[int]:
        return sorted(a - b for a, b in zip(self.ours, self.theirs, strict=True))

    @property
    def wins(self) -> int:
        return sum(difference < 0 for difference in self.differences)

    @property
    def losses(self) -> int:
        return sum(difference > 0 for difference in self.differences)

    @property
    def win_share_interval(self) -> tuple[float, float]:
        """Of the mazes that are not ties."""
        return wilson_interval(self.wins, self.wins + self.losses)

    @property
    def is_won(self) -> bool:
        return self.win_share_interval[0] > 0.5

    @property
    def is_lost(self) -> bool:
        return self.win_share_interval[1] < 0.5


class Study:
    """The main series of an experiment, by group and algorithm."""

    def __init__(self, measurements: Sequence[Measurement]) -> None:
        self.rows: dict[tuple[str, str], list[Measurement]] = {}
        for row in measurements:
            if row.series == "main":
                self.rows.setdefault((row.group, row.algorithm), []).append(row)
        self.groups = list(dict.fromkeys(group for group, _ in self.rows))
        self.algorithms = list(dict.fromkeys(algorithm for _, algorithm in self.rows))

    def values(self, group: str, algorithm: str, measure: Measure) -> list[int]:
        """One for each maze. A maze with no path has no shortest one to be above."""
        counts = (getattr(row, measure.field) for row in self.rows[group, algorithm])
        return [count for count in counts if count is not None]

    def groups_with(self, measure: Measure) -> list[str]:
        return [group for group in self.groups if self.values(group, self.algorithms[0], measure)]

    def rivals_of(self, algorithm: str) -> list[str]:
        return [other for other in self.algorithms if other != algorithm]

    def compare(self, group: str, measure: Measure, first: str, second: str) -> Comparison:
        ours, theirs = (self.values(group, name, measure) for name in (first, second))
        return Comparison(group, measure, first, second, ours, theirs)

    def outright_wins(self, group: str, algorithm: str, measure: Measure) -> int:
        """On how many mazes it alone had the lowest count."""
        rivals = [self.values(group, rival, measure) for rival in self.rivals_of(algorithm)]
        return int((self.values(group, algorithm, measure) < np.min(rivals, axis=0)).sum())


def quartiles(values: Sequence[int]) -> tuple[float, float, float]:
    low, middle, high = np.percentile(values, [25, 50, 75]).tolist()
    return low, middle, high


def median(values: Sequence[int]) -> float:
    return quartiles(values)[1]


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    if not trials:
        return 0.0, 1.0
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return max(0.0, (centre - spread) / (trials + _Z**2)), (centre + spread) / (trials + _Z**2)


def median_interval(values: Sequence[int]) -> tuple[int, int] | None:
    """The sign test's interval for a median, or None if there are too few values for one."""
    count, rank, tail = len(values), 0, 0
    while 2 * (tail := tail + math.comb(count, rank)) / 2**count <= 1 - CONFIDENCE:
        rank += 1
    ordered = sorted(values)
    return (ordered[rank - 1], ordered[-rank]) if rank else None
