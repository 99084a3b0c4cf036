"""The open list at any step of a trace, in the order in which its paths will come out.

The service describes each search's order as a ranking, so this file knows no algorithm by name.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from shared.arrays import I64
from shared.direction import DIRECTIONS, Cell, parse_order
from shared.maze import Maze
from shared.replay import Replay
from shared.searches import Ranking, SearchSpec

_SUPERLATIVES = {"newest": "the newest", "oldest": "the oldest", "length": "the shortest"}


class Entry(NamedTuple):
    cell: Cell
    length: int
    distance: int
    added_at: int

    @property
    def total(self) -> int:
        return self.length + self.distance


@dataclass(frozen=True)
class Waiting:
    """Paths as columns of numbers, the next out first."""

    maze: Maze
    ranking: Ranking
    cells: I64
    columns: dict[str, I64]

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, place: int) -> Entry:
        values = (int(self.columns[name][place]) for name in ("length", "distance", "added_at"))
        return Entry(self.maze.cell_at(self.cells[place]), *values)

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
    assert replay.lengths is not None
    cells = np.flatnonzero(replay.added_at.by(step) & ~replay.retrieved_at.by(step))
    added_at = replay.added_at.of(cells)
    # Within a step, paths are added in the order of their directions.
    turns = np.array([0, *(parse_order(spec.order).index(way) for way in DIRECTIONS)])
    age = added_at * len(DIRECTIONS) + turns[replay.parent[cells]]
    length, distance = replay.lengths[cells].astype(np.int64), distances(maze, cells)
    columns = {
        "added_at": added_at,
        "oldest": age,
        "newest": -age,
        "length": length,
        "distance": distance,
        "length+distance": length + distance,
    }
    keys = [columns[key] for key in ranking if key in columns]
    order = np.lexsort([age, *reversed(keys)])
    return Waiting(maze, ranking, cells[order], {name: c[order] for name, c in columns.items()})


def distances(maze: Maze, cells: I64) -> I64:
    rows, cols = np.divmod(cells, maze.cols)
    nearest = np.full(len(cells), maze.rows + maze.cols, np.int64)
    for row, col in maze.exits:
        np.minimum(nearest, np.abs(rows - row) + np.abs(cols - col), out=nearest)
    return nearest


def explain(replay: Replay, spec: SearchSpec, ranking: Ranking, step: int) -> str:
    """One sentence: what came out, why that one, and what was added."""
    maze, is_walk = replay.maze, replay.trace.kind == "walk"
    if step == 0:
        holder = "stack" if is_walk else "open list"
        return f"The {holder} starts with the entrance alone, {named(maze.entrance)}."
    cell, mask = maze.cell_at(replay.trace.cells[step - 1]), replay.trace.masks[step - 1]
    added = [way.step_from(cell) for way in parse_order(spec.order) if mask & way.bit]
    if is_walk and not added:
        return f"Popped {named(cell)}, because it has no unvisited neighbour."
    if is_walk:
        which = "the exit" if maze.is_exit(added[0]) else "a random unvisited neighbour"
        return f"From {named(cell)}, pushed {named(added[0])}, {which}."

    what = f"the exit, {named(cell)}," if maze.is_exit(cell) else named(cell)
    why = "" if replay.lengths is None else _reason(waiting_at(replay, spec, ranking, step - 1))
    names = [named(each) for each in added] or ["nothing"]
    additions = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    return f"Retrieved {what}{why}, and added {additions}.".replace(",,", ",")


def _reason(before: Waiting) -> str:
    if len(before) == 1:
        return " because it was the only path waiting"
    if not before.ranking or before.ranking[0] not in before.columns:
        return ""
    first, *tie_breakers = before.ranking
    if first in ("newest", "oldest"):
        return f" because it was {_SUPERLATIVES[first]} of {len(before):,} paths"
    entry, values = before[0], before.columns[first]
    amount = f"{entry.length} + {entry.distance} = {entry.total}" if "+" in first else values[0]
    reason = f" because its {first.replace('+', ' + ')}, {amount}, was the least"
    tied, deciders = values == values[0], []
    for key in tie_breakers:
        still_tied = tied & (before.columns[key] == before.columns[key][0])
        if still_tied.sum() < tied.sum():
            deciders.append(_SUPERLATIVES[key])
        tied = still_tied
    ties = int((values == values[0]).sum())
    return reason + (f" (of {ties:,} that tied, {', then '.join(deciders)})" if deciders else "")


def describe_cell(replay: Replay | None, maze: Maze, cell: Cell, step: int) -> str:
    facts = ["the entrance"] * (cell == maze.entrance) + ["an exit"] * maze.is_exit(cell)
    if maze.is_solid(cell):
        facts.append("wall")
    elif replay is not None:
        verbs = ("pushed", "popped") if replay.trace.kind == "walk" else ("added", "retrieved")
        for verb, moment in zip(
            verbs, [replay.added_at[cell], replay.retrieved_at[cell]], strict=True
        ):
            if moment is None or moment > step:
                facts.append(f"not {verb} yet")
                break
            facts.append(f"{verb} at step {moment:,}" if moment else f"{verb} at the start")
    return f"{named(cell)}: {', '.join(facts) or 'floor'}"


def named(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"
