"""`mazetrace mouse`"""

import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cli_client.progress import ProgressBar
from cli_client.results import print_json, table
from cli_client.searching import maze_named
from cli_client.service import Service
from shared.cli.maze_argument import with_wildcards_expanded
from shared.cli.mouse_arguments import mouse_limits
from shared.errors import BadInput
from shared.formats.measures import measure
from shared.maze import Maze
from shared.mouse.running import Mouse, MouseResult, check_fits_a_mouse, run_mouse
from shared.system.cores import usable_cores
from shared.system.csv_text import csv_bytes
from shared.system.worker_processes import raise_if_stopped, worker_processes
from shared.wording import counted, escaped, figure, printable

_MOST_JOBS = 16


def run(args: Namespace, service: Service) -> int:
    mouse = Mouse.of(args.program, Path(args.folder), mouse_limits(args))
    names = with_wildcards_expanded(args.maze)
    mazes = [_maze_for_a_mouse(name, args, service) for name in names]
    results = _run_all(mouse, mazes, args)
    named = list(zip(map(printable, names), results, strict=True))
    _tell_of_trouble(named, with_logs=args.log)
    for (name, result), maze in zip(named, mazes, strict=True):
        if not result.stats.solved and measure(maze).shortest is None:
            print(f"{name}: No way leads from its start to its goal.", file=sys.stderr)
    records = [_record_of(name, result) for name, result in named]
    if args.json:
        for record, result in zip(records, results, strict=True):
            record["invalid"] = result.invalid
        print_json(records)
    elif args.csv:
        sys.stdout.buffer.write(csv_bytes([list(records[0]), *(each.values() for each in records)]))
    else:
        _print_table(named)
    return 0 if all(result.stats.solved for result in results) else 1


def _maze_for_a_mouse(name: str, args: Namespace, service: Service) -> Maze:
    maze = maze_named(name, args, service)
    try:
        check_fits_a_mouse(maze)
    except BadInput as error:
        raise BadInput(f"{printable(name)}: {error}") from None
    return maze


def _run_all(mouse: Mouse, mazes: Sequence[Maze], args: Namespace) -> list[MouseResult]:
    jobs = min(args.jobs or min(usable_cores(), _MOST_JOBS), len(mazes))
    run_in = partial(run_mouse, mouse, resets=args.reset_after, keeps_log=args.log)
    results: list[MouseResult] = []
    with ProgressBar("Running", "mazes") as progress:
        if jobs == 1:
            for maze in mazes:
                results.append(run_in(maze, progress=lambda *_: progress(len(results), len(mazes))))
            return results
        with worker_processes(jobs) as pool:
            for result in pool.map(partial(run_in, progress=raise_if_stopped), mazes):
                results.append(result)
                progress(len(results), len(mazes))
    return results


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


def _print_table(named: Sequence[tuple[str, MouseResult]]) -> None:
    rows = [["Maze", "Solved", "Score", "Distance", "Turns", "Crashes"]]
    for name, result in named:
        stats = result.stats
        counts = stats.score, stats.total.distance, stats.total.turns, stats.crashes
        rows.append([name, "yes" if stats.solved else "no", *map(figure, counts)])
    print(table(rows, 2))
    scores = [result.stats.score for _, result in named if result.stats.solved]
    if len(named) > 1:
        mean = f", with a mean score of {figure(sum(scores) / len(scores))}" if scores else ""
        print(f"Solved {len(scores):,} of {len(named):,}{mean}.")


def _tell_of_trouble(named: Sequence[tuple[str, MouseResult]], *, with_logs: bool) -> None:
    """What is the same in several mazes is said once."""
    mazes_of: dict[str, list[str]] = {}
    told: dict[str, str] = {}  # For each invalid line, the first report of it.
    for name, result in named:
        for line in result.log.expandtabs().splitlines() if with_logs else ():
            print(f"{name}: " * (len(named) > 1) + escaped(line), file=sys.stderr)
        remarks = [told.setdefault(each.text, str(each)) for each in result.invalid]
        if unlisted := result.invalid_count - sum(each.times for each in result.invalid):
            remarks.append(f"{counted(unlisted, 'more invalid line')} got no reply.")
        remarks += [f"The mouse {result.ending}."] * (result.ending != "ended")
        for remark in remarks:
            mazes_of.setdefault(remark, []).append(name)
    for remark, (first, *others) in mazes_of.items():
        where = first + f" and {len(others):,} more" * bool(others)
        print(f"{where}: {escaped(remark)}", file=sys.stderr)
