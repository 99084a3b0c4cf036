"""The open list at any step of a trace, in the order in which its paths will come out.

The service describes each search's order as a ranking, so this file knows no algorithm by name.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from shared.direction import (
    ALL_DIRECTIONS,
    Cell,
    Direction,
    directions_for,
    distance,
)
from shared.maze import Maze
from shared.specs.search import Ranking, SearchSpec
from shared.system.arrays import F64, I64
from shared.trace.replay import Replay


class Entry(NamedTuple):
    cell: Cell
    length: float  # Its cost, for a search that ranks by cost.
    distance: float
    added_at: int

    @property
    def total(self) -> float:
        return self.length + self.distance


@dataclass(frozen=True)
class Waiting:
    """Paths as columns of numbers, the next out first."""

    maze: Maze
    ranking: Ranking
    cells: I64
    columns: dict[str, F64]

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, place: int) -> Entry:
        length, distance, added_at = (
            float(self.columns[name][place]) for name in (self.measure, "distance", "added_at")
        )
        return Entry(self.maze.cell_at(self.cells[place]), length, distance, int(added_at))

    @property
    def measure(self) -> str:
        return "cost" if any("cost" in key for key in self.ranking) else "length"

    def place_of(self, cell: Cell) -> int | None:
        places = np.flatnonzero(self.cells == self.maze.index_of(cell))
        return int(places[0]) if len(places) else None

    @property
    def shape(self) -> str:
        """What to draw it as: a stack, a queue or a heap."""
        first = self.ranking[0] if self.ranking else "unknown"
        return {"newest": "stack", "oldest": "queue", "unknown": "list"}.get(first, "heap")


def waiting_at(replay: Replay, spec: SearchSpec, ranking: Ranking, step: int) -> Waiting:
    maze = replay.maze
    cells = np.flatnonzero(replay.added_at.by(step) & ~replay.retrieved_at.by(step))
    added_at, turn, length, cost = _latest_entries(replay, spec, cells, step)
    age = np.where(added_at > 0, added_at * 8 + turn, -1.0 - (cells == replay.trace.roots[0]))
    to_go = _distances(maze, cells, spec.diagonals)
    columns = {
        "added_at": added_at,
        "oldest": age,
        "newest": -age,
        "length": length,
        "cost": cost,
        "distance": to_go,
        "length+distance": length + to_go,
        "cost+distance": cost + to_go,
    }
    # With no ranking to go by, the steps that have arrived tell when each comes out.
    keys = [columns[key] for key in ranking if key in columns] or [replay.retrieved_at.of(cells)]
    order = np.lexsort([age, *reversed(keys)])
    return Waiting(maze, ranking, cells[order], {name: c[order] for name, c in columns.items()})


def _latest_entries(replay: Replay, spec: SearchSpec, cells: I64, step: int) -> F64:
    """For each cell: the last step so far that added it, its turn then, its length and its cost.

    The replay's own figures for a waiting cell may come from a cheaper path that is still to come.
    """
    maze, found = replay.maze, np.zeros((4, len(cells)))
    if replay.trace.kind != "open_list":  # These add no cell twice.
        turns = np.array([0, *(_turn_of(way, spec) for way in ALL_DIRECTIONS)])
        facts = [replay.added_at.of(cells), turns[replay.parent[cells]]]
        return np.array([*facts, replay.lengths[cells], replay.costs[cells]], float)
    prices = np.ones(len(cells)) if maze.costs is None else maze.costs.ravel()[cells]
    for way, offset in zip(ALL_DIRECTIONS, maze.offsets, strict=True):
        parents = np.clip(cells - offset, 0, maze.size - 1)
        when = replay.retrieved_at.of(parents)
        at = np.flatnonzero((when <= step) & (when > found[0]) & (parents == cells - offset))
        at = at[replay.trace.masks[when[at] - 1] & way.bit != 0]
        found[0, at], found[1, at] = when[at], _turn_of(way, spec)
        found[2, at] = replay.lengths[parents[at]] + 1
        found[3, at] = replay.costs[parents[at]] + float(way.length) * prices[at]
    return found


def _turn_of(way: Direction, spec: SearchSpec) -> int:
    return directions_for(spec.order, diagonals=True).index(way)


def _distances(maze: Maze, cells: I64, diagonals: bool) -> F64:
    rows, cols = np.divmod(cells, maze.cols)
    nearest = np.full(len(cells), np.inf)
    for row, col in maze.exits:
        np.minimum(nearest, distance(rows - row, cols - col, diagonals), out=nearest)
    return nearest
