"""Printing how a mouse did in each maze."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from mazetrace.cli.results import print_json, table
from mazetrace.client.mouse_arguments import OPTION_FOR_LIMIT
from mazetrace.formats.rooms import micromouse_ends
from mazetrace.maze.maze import Maze
from mazetrace.maze.measures import measure
from mazetrace.mouse.mouse_program import MouseResult
from mazetrace.system.csv_text import csv_bytes
from mazetrace.wording import counted, escaped, figure

_MOST_NAMED = 5


class Attempt(NamedTuple):
    maze_name: str
    maze: Maze
    result: MouseResult


def print_attempts(attempts: Sequence[Attempt], *, as_json: bool, as_csv: bool) -> None:
    records = [_record_of(name, result) for name, _, result in attempts]
    if as_json:
        for record, attempt in zip(records, attempts, strict=True):
            record["invalid"] = attempt.result.invalid
        print_json(records)
    elif as_csv:
        sys.stdout.buffer.write(csv_bytes([list(records[0]), *(each.values() for each in records)]))
    else:
        _print_table(attempts)


def _record_of(name: str, result: MouseResult) -> dict[str, object]:
    stats, best = result.stats, result.stats.best
    return {
        "maze": name,
        "solved": stats.solved,
        "score": stats.score,
        "total_distance": stats.total.distance,
        "total_turns": stats.total.turns,
        "crashes": stats.crashes,
        "best_run_distance": best and best.distance,
        "best_run_turns": best and best.turns,
        "ending": result.ending,
        "invalid_lines": result.invalid_count,
    }


def _print_table(attempts: Sequence[Attempt]) -> None:
    rows = [["Maze", "Solved", "Score", "Distance", "Turns", "Crashes"]]
    for name, _, result in attempts:
        stats = result.stats
        counts = stats.score, stats.total.distance, stats.total.turns, stats.crashes
        rows.append([name, "yes" if stats.solved else "no", *map(figure, counts)])
    print(table(rows, 2))
    scores = [result.stats.score for _, _, result in attempts if result.stats.solved]
    if len(attempts) > 1:
        mean = f", with a mean score of {figure(sum(scores) / len(scores))}" if scores else ""
        print(f"Solved {len(scores):,} of {len(attempts):,}{mean}.")


def tell_of_trouble(attempts: Sequence[Attempt], *, has_given_ends: bool) -> None:
    """Print the mouse's log and what went wrong. A remark on several mazes is made once."""
    for name, _, result in attempts:  # A log is kept only if it was asked for.
        prefix = f"{name}: " if len(attempts) > 1 else ""
        for line in result.log.expandtabs().splitlines():
            print(prefix + escaped(line), file=sys.stderr)
    mazes_of: dict[str, list[str]] = {}
    told: dict[str, str] = {}  # This holds the first report of each invalid line.
    for name, maze, result in attempts:
        remarks = [told.setdefault(each.text, str(each)) for each in result.invalid]
        if unlisted := result.invalid_count - sum(each.times for each in result.invalid):
            remarks.append(f"{counted(unlisted, 'more invalid line')} got no reply.")
        if result.ending != "ended":
            option = OPTION_FOR_LIMIT.get(result.limit)
            remarks.append(f"The mouse {result.ending}." + (f" See {option}." if option else ""))
        if not result.stats.solved and measure(maze).shortest is None:
            remarks.append("No way leads from its start to its goal.")
        elif not result.stats.solved and not has_given_ends and _has_unusual_ends(maze):
            remarks.append("Its marked start or goal is not that of mms. See --ignore-marks.")
        for remark in remarks:
            mazes_of.setdefault(remark, []).append(name)
    for remark, names in mazes_of.items():
        others = names[_MOST_NAMED:]
        where = ", ".join(names[:_MOST_NAMED]) + (f" and {len(others):,} more" if others else "")
        print(f"{where}: {escaped(remark)}", file=sys.stderr)


def _has_unusual_ends(maze: Maze) -> bool:
    start, centre, _ = micromouse_ends(maze.rows, maze.cols)
    return maze.style == "walls" and (maze.entrance != start or set(maze.exits) != set(centre))
