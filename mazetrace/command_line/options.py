"""The options that several commands take.

Nothing here imports numpy, so that `--help` and a mistyped option answer at once.
"""

import argparse
import os
import re
from collections.abc import Callable

from mazetrace.command_line.open_list_file import OpenListFile
from mazetrace.command_line.program import Parser
from mazetrace.formats.read_options import FORMATS
from mazetrace.limits import (
    MAX_DELAY_MS,
    MAX_SEED,
    MAX_WEIGHT,
    MOUSE_IDLE_SECONDS,
    MOUSE_LINES,
    MOUSE_SECONDS,
    PROGRAM_SECONDS,
)
from mazetrace.maze.direction import DEFAULT_ORDER, HEURISTICS, Cell
from mazetrace.wording import quoted


def size(text: str) -> tuple[int, int]:
    return _pair(text, r"[xX×]", "a size is ROWSxCOLS, such as 20x30")


def cell(text: str) -> Cell:
    return _pair(text.strip("()[] "), ",", "a cell is ROW,COL, such as 0,3")


def _pair(text: str, separator: str, rule: str) -> tuple[int, int]:
    match = re.fullmatch(rf"\s*(-?\d{{1,18}})\s*{separator}\s*(-?\d{{1,18}})\s*", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"{rule}, not {quoted(text)}")
    return int(match[1]), int(match[2])


def number(kind: type[int] | type[float], least: float, most: float) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            if least <= (value := kind(text)) <= most:
                return value
        except ValueError:
            pass
        what = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"give {what} from {least} to {most}, not {quoted(text)}")

    return convert


seed = number(int, 0, MAX_SEED)
delay = number(float, 0, MAX_DELAY_MS)
share = number(float, 0, 1)


def add_connect_option(parser: Parser) -> None:
    parser.add_argument(
        "--connect",
        metavar="LINK",
        default=os.environ.get("MAZETRACE_CONNECT") or None,
        help="a service's link or link file (default: $MAZETRACE_CONNECT, else a private service)",
    )


def add_maze_argument(parser: Parser, *, nargs: str | None = None, name: str = "MAZE") -> None:
    parser.add_argument(
        "maze",
        metavar=name,
        nargs=nargs,
        help="a maze file, - for standard input, a stored name, or a sample's name such as loops",
    )
    add_reading_options(parser)


def add_reading_options(parser: Parser) -> None:
    group = parser.add_argument_group("reading the maze")
    group.add_argument("--format", choices=FORMATS, help="(default: detected from the content)")
    group.add_argument("--wall", metavar="CHARS", help="the characters that are wall")
    group.add_argument("--invert", action="store_true", help="swap wall and floor")
    group.add_argument("--entrance", metavar="R,C", type=cell, help="start here; counts from 0,0")
    group.add_argument(
        "--exit",
        metavar="R,C",
        type=cell,
        action="append",
        default=[],
        help="end here; repeat it for several exits",
    )


def add_open_list_option(parser: Parser) -> None:
    parser.add_argument(
        "--open-list",
        metavar="FILE.py:CLASS",
        type=OpenListFile.parse,
        action="append",
        default=[],
        help="an OpenList class of your own, to run in MazeSolver",
    )


def add_student_search_options(parser: Parser) -> None:
    group = parser.add_argument_group("a search of your own, in any language")
    group.add_argument(
        "--program",
        metavar="COMMAND",
        help='such as "java Solver {maze} {algorithm}"; with no {maze}, the maze is its input',
    )
    group.add_argument("--steps", metavar="FILE", help="what it printed; - for standard input")
    add_seconds_option(group)


def add_seconds_option(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--seconds",
        metavar="N",
        type=number(float, 0.1, 3_600),
        default=PROGRAM_SECONDS,
        help="how long a program may take for one search (default: %(default)g)",
    )


def add_mouse_limits(parser: Parser) -> None:
    group = parser.add_argument_group("when a mouse is stopped, in each maze")
    seconds, count = number(float, 0.1, 86_400), number(int, 1, 10**12)
    for name, kind, default, what in [
        ("--max-seconds", seconds, MOUSE_SECONDS, "in all (default: %(default)g)"),
        ("--idle-seconds", seconds, MOUSE_IDLE_SECONDS, "without moving (default: %(default)g)"),
        ("--max-steps", count, None, "half steps and turns (default: 200 a cell, at least 20000)"),
        ("--max-lines", count, MOUSE_LINES, "of commands (default: %(default)d)"),
    ]:
        group.add_argument(name, metavar="N", type=kind, default=default, help=what)


def add_heuristic_options(parser: Parser) -> None:
    group = parser.add_argument_group(
        "the heuristic, for astar, heap and others that estimate",
        "One search can have its own, as in `astar:zero` or `astar:euclidean:1.5`.",
    )
    group.add_argument(
        "--heuristic",
        choices=HEURISTICS,
        type=str.lower,
        help="(default: manhattan, or octile with --diagonals)",
    )
    group.add_argument(
        "--weight",
        metavar="W",
        type=number(float, 0, MAX_WEIGHT),
        default=1.0,
        help="multiplies the estimate; above 1, the best path is no longer promised",
    )


def add_search_options(parser: Parser) -> None:
    group = parser.add_argument_group("search conventions")
    group.add_argument(
        "--conventions",
        choices=["mazetrace", "berkeley"],
        type=str.lower,
        default="mazetrace",
        help="berkeley: as in its Pacman project, the order is NSEW, a tie goes to the oldest, "
        "and a cell is marked when it is retrieved",
    )
    group.add_argument(
        "--order",
        metavar="NESW",
        help=f"the order in which neighbours are added (default: {DEFAULT_ORDER})",
    )
    group.add_argument(
        "--ties",
        choices=["shorter", "oldest", "newest"],
        help="which of the equally promising paths comes first (default: shorter for heap, newest "
        "for astar and jps, and oldest for dijkstra and greedy)",
    )
    group.add_argument(
        "--diagonals", action="store_true", help="move in eight directions, cutting no corners"
    )
