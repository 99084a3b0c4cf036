"""A step, or a cell's story so far, in words."""

from shared.direction import Cell, directions_for
from shared.maze import Maze
from shared.specs.search import Ranking, SearchSpec
from shared.trace.open_list_view import Waiting, waiting_at
from shared.trace.replay import Replay
from shared.wording import figure, listed, named

_SUPERLATIVES = {"newest": "the newest", "oldest": "the oldest", "length": "the shortest"}


def explain(replay: Replay, spec: SearchSpec, ranking: Ranking, step: int) -> str:
    """One sentence: what came out, why that one, and what was added."""
    maze, is_walk = replay.maze, replay.trace.kind == "walk"
    if step == 0:
        holder = "stack" if is_walk else "open list"
        company = "and each exit" if len(replay.trace.roots) > 1 else "alone"
        return f"The {holder} starts with the entrance, {named(maze.entrance)}, {company}."
    cell, mask = maze.cell_at(replay.trace.cells[step - 1]), replay.trace.masks[step - 1]
    added = [way.step_from(cell) for way in directions_for(spec.order, True) if mask & way.bit]
    if is_walk and not added:
        return f"Popped {named(cell)}, because it has no unvisited neighbour."
    if is_walk:
        which = "the exit" if maze.is_exit(added[0]) else "a random unvisited neighbour"
        return f"From {named(cell)}, pushed {named(added[0])}, {which}."

    what = f"the exit, {named(cell)}," if maze.is_exit(cell) else named(cell)
    why = _reason(waiting_at(replay, spec, ranking, step - 1)) if replay.is_inspectable else ""
    additions = listed([named(each) for each in added] or ["nothing"])
    did = f"added {additions}"
    if repeats := int((replay.added_again == step).sum()):
        is_meeting = replay.trace.kind == "two_ended"
        did = (
            f"met the other search at {additions}"
            if is_meeting
            else f"{did} ({repeats} again, by a cheaper path)"
        )
    return f"Retrieved {what}{why}, and {did}.".replace(",,", ",")


def _reason(before: Waiting) -> str:
    if len(before) == 1:
        return " because it was the only path waiting"
    if not before.ranking or before.ranking[0] not in before.columns:
        return ""
    first, *tie_breakers = before.ranking
    if first in ("newest", "oldest"):
        return f" because it was {_SUPERLATIVES[first]} of {len(before):,} paths"
    entry, values = before[0], before.columns[first]
    amount = figure(values[0])
    if "+" in first:
        amount = f"{figure(entry.length)} + {figure(entry.distance)} = {amount}"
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
    if maze.cost_of(cell) > 1:
        facts.append(f"costs {maze.cost_of(cell)}")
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
