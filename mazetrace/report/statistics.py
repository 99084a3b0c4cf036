"""Summaries and paired comparisons. They assume nothing about how the counts are distributed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

# A report makes dozens of comparisons. At 95%, chance alone would decide a couple of them.
CONFIDENCE = 0.99
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)

# With fewer mazes that are not ties, even a win on every one could be chance.
FEWEST_TO_DECIDE = math.floor(_Z**2) + 1


@dataclass(frozen=True)
class Comparison:
    """Two searches on the same mazes. A win is a maze on which the first had the lower count."""

    wins: int
    losses: int
    mazes: int

    @classmethod
    def of(cls, first: Sequence[float], second: Sequence[float]) -> "Comparison":
        pairs = list(zip(first, second, strict=True))
        return cls(sum(a < b for a, b in pairs), sum(a > b for a, b in pairs), len(pairs))

    @property
    def win_share_interval(self) -> tuple[float, float]:
        """The interval of the share of wins, among the mazes that are not ties."""
        return wilson_interval(self.wins, self.wins + self.losses)

    @property
    def is_won(self) -> bool:
        """Whether the first search won more often than chance explains."""
        return self.win_share_interval[0] > 0.5

    @property
    def is_lost(self) -> bool:
        return self.win_share_interval[1] < 0.5


def quartiles(values: Sequence[float]) -> tuple[float, float, float]:
    low, middle, high = np.percentile(values, [25, 50, 75]).tolist()
    return low, middle, high


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    if not trials:
        return 0.0, 1.0
    from scipy.stats import binomtest  # SciPy is slow to load, and a small study never needs it.

    low, high = binomtest(successes, trials).proportion_ci(CONFIDENCE, "wilson")
    return float(low), float(high)
