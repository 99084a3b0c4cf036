"""Finished searches, as JSON, as a few lines, or as a table."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
import numpy as np

from mazetrace.cli.progress import ProgressBar
from mazetrace.client.client import Client
from mazetrace.maze.maze import Maze
from mazetrace.protocol import messages as m
from mazetrace.protocol.run_mirror import RunMirror
from mazetrace.protocol.stored import PastRun
from mazetrace.specs.best_path import costs_matter, search_for_best_path
from mazetrace.specs.search import Outcome, SearchSpec
from mazetrace.system.arrays import U32
from mazetrace.system.bulk_text import filled_in
from mazetrace.wording import figure


@dataclass(frozen=True)
class Finished:
    maze: Maze
    spec: SearchSpec
    outcome: Outcome
    path: U32

    def as_json(self) -> dict[str, object]:
        maze = self.maze
        cells = filled_in("[{},{}],", *np.divmod(self.path, maze.cols))
        path = msgspec.Raw(f"[{cells[:-1]}]")
        return {
            **msgspec.structs.asdict(self.spec.as_used()),
            **_outcome_as_json(self.outcome),
            "rows": maze.rows,
            "cols": maze.cols,
            "entrance": maze.entrance,
            "exits": maze.exits,
            "path": path if self.outcome.solved else None,
            "last_path": path,
        }

    def summary(self) -> str:
        outcome = self.outcome
        verdict = "found a path" if outcome.solved else "found that there is no path"
        if outcome.gave_up:
            verdict = f"gave up: {outcome.gave_up}. There may still be a path"
        which = "" if outcome.solved else " (the last one tried)"
        lines = [
            f"{self.spec.label} {verdict}.",
            f"Nodes created:   {outcome.created:,}",
            f"Nodes retrieved: {outcome.retrieved:,}",
            f"Path length:     {outcome.path_length:,}{which}",
        ]
        if costs_matter(self.maze, self.spec.diagonals):
            lines.append(f"Cost:            {figure(outcome.cost)}{which}")
        return "\n".join(lines)


def _outcome_as_json(outcome: Outcome) -> dict[str, object]:
    fields: dict[str, object] = msgspec.structs.asdict(outcome)
    return fields if outcome.solved else fields | {"path_length": None, "cost": None}


def run_as_json(run: PastRun | m.RunState) -> dict[str, object]:
    """In JSON, each search names its tie rule, and has no length or cost without a path."""
    fields = msgspec.to_builtins(run)
    for number, printed in enumerate(fields["searches"]):
        search = run.searches[number]
        printed["spec"] = search.spec.as_used()
        if search.outcome is not None:
            printed["outcome"] = _outcome_as_json(search.outcome)
    return dict(fields)


def from_steps_received(mirror: RunMirror) -> list[Finished]:
    finished = []
    for replay, search in zip(mirror.replays, mirror.state.searches, strict=True):
        path = replay.path(len(replay))
        outcome = replay.trace.outcome(path, search.spec.diagonals)
        finished.append(Finished(mirror.maze, search.spec, outcome, path))
    return finished


def exit_status(searches: Sequence[Finished]) -> int:
    return 0 if any(search.outcome.solved for search in searches) else 1


def print_json(value: object) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(value), indent=0) + b"\n")


COLUMNS = ["Algorithm", "Result", "Created", "Retrieved", "Path length", "Cost"]


def row_of(spec: SearchSpec, outcome: Outcome) -> list[str]:
    path = [f"{outcome.path_length:,}", figure(outcome.cost)] if outcome.solved else ["-", "-"]
    return [spec.label, outcome.verdict, f"{outcome.created:,}", f"{outcome.retrieved:,}", *path]


def print_comparison(client: Client, searches: Sequence[Finished], *, as_json: bool) -> None:
    if as_json:
        print_json([search.as_json() for search in searches])
        return
    rows = [[*COLUMNS], *(row_of(each.spec, each.outcome) for each in searches)]
    maze, diagonals = searches[0].maze, searches[0].spec.diagonals
    if costs_matter(maze, diagonals) and any(each.outcome.solved for each in searches):
        least = _least_cost(client, searches)
        rows[0].append("Above the cheapest")
        for row, each in zip(rows[1:], searches, strict=True):
            row.append(figure(each.outcome.cost - least) if each.outcome.solved else "-")
    print(table(rows, 2))


def _least_cost(client: Client, searches: Sequence[Finished]) -> float:
    """Ask the service for the least cost, unless one of these searches is sure to have it."""
    sure = {info.name for info in client.welcome.algorithms if info.promise == "cost"}
    for each in searches:
        if each.spec.algorithm in sure and each.outcome.solved and not each.spec.may_overestimate:
            return each.outcome.cost
    maze, diagonals = searches[0].maze, searches[0].spec.diagonals
    request = m.Evaluate(maze.id, search_for_best_path(maze, diagonals))
    with ProgressBar("Finding the cheapest path") as progress:
        return client.ask(request, m.Outcomes, progress).outcomes[0].cost


def table(rows: Sequence[Sequence[str]], text_columns: int) -> str:
    """Align the first `text_columns` columns to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            entry.ljust(width) if place < text_columns else entry.rjust(width)
            for place, (entry, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )
