"""`mazetrace info`: show how a maze file is read, and measure the maze."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazetrace.cli.service import Service
from mazetrace.cli.shared_options import CommandOptions, json_flag
from mazetrace.command_line.options import MazeOptions
from mazetrace.wording import GUESS_MAY_BE_THE_CAUSE, counted, named

if TYPE_CHECKING:
    from mazetrace.formats.detect import Reading
    from mazetrace.maze.maze import Maze
    from mazetrace.maze.measures import Measures


_EXITS_SHOWN = 8


class Options(CommandOptions, MazeOptions):
    needs_service = False

    json: bool = json_flag("the facts")


def run(options: Options, service: Service) -> int:
    from mazetrace.cli.results import print_json, table
    from mazetrace.cli.terminal import print_picture
    from mazetrace.command_line.maze_argument import read_maze_argument
    from mazetrace.maze.measures import measure
    from mazetrace.render.frame import Frame

    reading = read_maze_argument(options.maze, options.read_options(), service.stored_maze)
    measures = measure(reading.maze)
    if options.json:
        print_json(_facts(reading) | measures._asdict())
        return 0
    print_picture(Frame(reading.maze))
    print(table(_rows(reading, measures), text_columns=2))
    return 0


def _facts(reading: Reading) -> dict[str, object]:
    maze = reading.maze
    return {
        "rows": maze.rows,
        "cols": maze.cols,
        "style": maze.style,
        "entrance": maze.entrance,
        "exits": maze.exits,
        "format": reading.format,
        "notes": reading.assumptions,
    }


def _rows(reading: Reading, measures: Measures) -> list[list[str]]:
    maze = reading.maze
    guesses = [f"that {assumption}" for assumption in reading.assumptions] or ["nothing"]
    style = "blocks" if maze.style == "blocks" else "rooms with thin walls"
    return [
        ["Format:", reading.format],
        *(["" if place else "Assumed:", guess] for place, guess in enumerate(guesses)),
        ["Size:", f"{counted(maze.rows, 'row')} and {counted(maze.cols, 'column')} of {style}"],
        ["Entrance:", named(maze.entrance)],
        ["Exits:", _exits(maze)],
        ["Costs:", "none" if maze.costs is None else f"up to {maze.costs.max()} a cell"],
        ["Floor cells:", f"{measures.floor:,}"],
        ["Dead ends:", f"{measures.dead_ends:,}"],
        ["Junctions:", f"{measures.junctions:,}"],
        ["Loops:", f"{measures.loops:,}"],
        ["Shortest path:", _shortest(reading, measures)],
    ]


def _exits(maze: Maze) -> str:
    shown = " ".join(map(named, maze.exits[:_EXITS_SHOWN]))
    others = len(maze.exits) - _EXITS_SHOWN
    return f"{shown} and {others:,} more" if others > 0 else shown


def _shortest(reading: Reading, measures: Measures) -> str:
    if measures.shortest is not None:
        return counted(measures.shortest, "move")
    return f"none. {GUESS_MAY_BE_THE_CAUSE}" if reading.assumptions else "none"
