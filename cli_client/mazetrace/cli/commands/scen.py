"""`mazetrace scen`: check a Moving AI scenario file's published lengths."""

from __future__ import annotations

import itertools
import math
from pathlib import Path
from typing import TYPE_CHECKING

from mazetrace.cli.progress import ProgressBar
from mazetrace.cli.service import Service
from mazetrace.cli.shared_options import CommandOptions, json_flag
from mazetrace.command_line.declaring import argument, option
from mazetrace.errors import BadInput
from mazetrace.formats.read_options import ReadOptions
from mazetrace.maze.direction import Cell
from mazetrace.system.progress import Progress
from mazetrace.wording import printable

if TYPE_CHECKING:
    from mazetrace.client.client import Client
    from mazetrace.formats.codecs.scenarios import Scenario
    from mazetrace.maze.maze import Maze
    from mazetrace.specs.search import Outcome


class Options(CommandOptions):
    file: Path = argument("FILE.scen", Path)
    map: str | None = option("FILE", str, "(default: the map beside it that it names)")
    algorithm: str | None = option("NAME", str, "run this search, such as jps, and count its work")
    json: bool = json_flag("the totals and the lines that disagree")


def run(options: Options, service: Service) -> int:
    from mazetrace.cli.results import print_json
    from mazetrace.formats.codecs.scenarios import read_scenarios
    from mazetrace.protocol import messages as m

    scenarios = read_scenarios(options.file)
    faults: dict[Scenario, str] = {}
    outcomes: dict[Scenario, Outcome] = {}
    with ProgressBar("Scenarios") as bar:
        done = 0
        for name, group in itertools.groupby(scenarios, lambda line: line.map_name):
            for maze, lines in _by_terrain(_map_file(options.file, name, options.map), list(group)):
                for first in range(0, len(lines), m.MAX_TRIPS):
                    part = lines[first : first + m.MAX_TRIPS]

                    def progress(within: int, _: int, before: int = done) -> None:
                        bar(before + within, len(scenarios))

                    faults |= {line: why for line in part if (why := _misfit(line, maze))}
                    usable = [line for line in part if line not in faults]
                    outcomes |= _outcomes(service.client, maze, usable, options.algorithm, progress)
                    done += len(part)

    faults |= {line: why for line, each in outcomes.items() if (why := _disagreement(line, each))}
    expanded = sum(each.expanded or 0 for each in outcomes.values()) / max(1, len(outcomes))
    total, listed = len(scenarios), sorted(faults.items())
    if options.json:
        lines_json = [
            {"line": line.line, "published": line.published, "why": why} for line, why in listed
        ]
        totals = {"total": total, "matched": total - len(faults), "disagreements": lines_json}
        print_json(totals | ({"mean_expanded": expanded} if options.algorithm else {}))
    else:
        for line, why in listed:
            print(f"line {line.line}: published {line.published}, but {why}")
        print(f"{total - len(faults):,} of {total:,} lines match.")
        if options.algorithm:
            print(f"It expanded {expanded:,.1f} nodes a query.")
    return 0  # Published files do have wrong lines, so listing them is a result, not a failure.


def _map_file(scenario_file: Path, name: str, given: str | None) -> Path:
    if given is not None:
        return Path(given)
    for candidate in (scenario_file.parent / name, scenario_file.with_suffix("")):
        if candidate.is_file():
            return candidate
    raise BadInput(f"the map {printable(name)} is not beside the scenario file; give it with --map")


def _by_terrain(path: Path, lines: list[Scenario]) -> list[tuple[Maze, list[Scenario]]]:
    """A route keeps to the land or to the water, so each is a maze with its own lines."""
    from mazetrace.formats.codecs.moving_ai import ALL_BUT_WATER
    from mazetrace.formats.files import read_file

    try:
        water = read_file(path, ReadOptions("map", wall=ALL_BUT_WATER)).maze
    except BadInput:  # The map has no water. Any other fault shows when the land is read.
        return [(read_file(path, ReadOptions()).maze, lines)]
    afloat = [line for line in lines if _is_floor(water, line.start)]
    ashore = [line for line in lines if not _is_floor(water, line.start)]
    if not ashore:
        return [(water, afloat)]
    return [(read_file(path, ReadOptions()).maze, ashore), (water, afloat)]


def _is_floor(maze: Maze, cell: Cell) -> bool:
    return maze.contains(cell) and not maze.is_solid(cell)


def _outcomes(
    client: Client, maze: Maze, lines: list[Scenario], algorithm: str | None, progress: Progress
) -> dict[Scenario, Outcome]:
    """With no algorithm named, the service finds only the costs, in its quickest way."""
    import numpy as np

    from mazetrace.protocol import messages as m
    from mazetrace.specs.search import SearchSpec, search_named

    if not lines:
        return {}
    trips = np.array(
        [[maze.index_of(each.start), maze.index_of(each.goal)] for each in lines], "<u4"
    )
    usual = SearchSpec("astar", diagonals=True)  # Published lengths assume eight directions.
    spec = search_named(algorithm, usual) if algorithm else usual
    client.put_maze(maze)
    request = m.Evaluate(maze.id, spec, trips.tobytes(), costs_only=not algorithm)
    return dict(zip(lines, client.ask(request, m.Outcomes, progress).outcomes, strict=True))


def _misfit(line: Scenario, maze: Maze) -> str:
    if (line.rows, line.cols) != (maze.rows, maze.cols):
        return f"the map is {maze.cols} wide and {maze.rows} high, not {line.cols} and {line.rows}"
    for name, cell in [("start", line.start), ("goal", line.goal)]:
        if not _is_floor(maze, cell):
            return f"its {name}, x {cell[1]} y {cell[0]}, is not passable"
    return ""


def _disagreement(line: Scenario, outcome: Outcome) -> str:
    if not outcome.solved:
        return f"it gave up: {outcome.gave_up}" if outcome.gave_up else "there is no path"
    decimals = len(line.published.partition(".")[2])
    # A whole number is exact, unless it is what six significant figures leave of a long path.
    decimals = decimals or max(0, 6 - len(line.published))
    # The published sums were made with a slightly rounded square root of 2.
    slack = 0.5 * 10**-decimals + 1e-8 * outcome.cost
    is_close = math.isclose(outcome.cost, float(line.published), rel_tol=0, abs_tol=slack)
    return "" if is_close else f"the shortest is {outcome.cost:.{max(decimals, 2)}f}"
