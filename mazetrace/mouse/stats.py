"""A mouse's statistics and score, as mms keeps them. Distance is counted in half steps."""

from dataclasses import dataclass, replace

import numpy as np

_TALLIES = ("total", "current-run", "best-run")
_MEASURES = ("distance", "turns", "effective-distance")
STAT_NAMES = (*(f"{tally}-{measure}" for tally in _TALLIES for measure in _MEASURES), "score")

_RESET_PENALTY = 15
_UNSOLVED_SCORE = 2_000


@dataclass
class Tally:
    distance: int = 0
    turns: int = 0
    effective_distance: float = 0

    @property
    def score(self) -> float:
        return self.turns + self.effective_distance


class Stats:
    """A run starts with a move from the start cell, and finishes in a goal cell."""

    def __init__(self) -> None:
        self.total, self.current = Tally(), Tally()
        self.best: Tally | None = None
        self.is_on_a_run = False
        self.crashes = 0
        self._penalty = 0

    @property
    def solved(self) -> bool:
        return self.best is not None

    @property
    def score(self) -> float:
        """The score is the best run's plus a tenth of the total's. Lower is better."""
        if self.best is None:
            return _UNSOLVED_SCORE
        return round(self.best.score + 0.1 * self.total.score, 2)

    def start_run(self) -> None:
        self.current, self.is_on_a_run = Tally(effective_distance=self._penalty), True
        self.total.effective_distance += self._penalty
        self._penalty = 0

    def add_move(self, half_steps: int) -> None:
        # A long move counts for less, since a real mouse speeds up on a straight.
        effective = half_steps if half_steps <= 2 else half_steps / 2 + 1
        for tally in (self.total, self.current) if self.is_on_a_run else (self.total,):
            tally.distance += half_steps
            tally.effective_distance += effective

    def add_turn(self) -> None:
        self.total.turns += 1
        self.current.turns += self.is_on_a_run

    def finish_run(self) -> None:
        self.is_on_a_run = False
        if self.best is None or self.current.score < self.best.score:
            self.best = replace(self.current)

    def reset(self) -> None:
        self.is_on_a_run, self._penalty = False, _RESET_PENALTY

    def reply_to(self, name: str) -> str:
        if name == "score":
            return _as_mms_prints(self.score)
        tallies = {"total": self.total, "current": self.current, "best": self.best}
        if (tally := tallies[name.split("-")[0]]) is None:
            return "-1"
        if name.endswith("effective-distance"):
            return _as_mms_prints(tally.effective_distance)
        count = tally.turns if name.endswith("turns") else tally.distance
        return str(count) if count < 1_000_000 else "-1"


def _as_mms_prints(value: float) -> str:
    return f"{float(np.float32(value)):g}"
