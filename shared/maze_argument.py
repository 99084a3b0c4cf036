"""Reading the maze that a command line names."""

import sys
from argparse import Namespace

from shared.errors import printable
from shared.formats.detect import Reading
from shared.formats.files import read_file, read_stream
from shared.formats.options import ReadOptions
from shared.maze import Maze


def read_options(args: Namespace) -> ReadOptions:
    return ReadOptions(args.format, args.wall, args.invert, args.entrance, tuple(args.exit))


def read_maze_argument(source: str, args: Namespace) -> Reading:
    if source == "-":
        return read_stream(sys.stdin.buffer, "standard input", read_options(args))
    return read_file(source, read_options(args))


def load_maze_argument(source: str, args: Namespace) -> Maze:
    """Read the maze, and say on standard error what had to be guessed."""
    reading = read_maze_argument(source, args)
    say_about("standard input" if source == "-" else source, reading.note)
    return reading.maze


def say_about(name: str, note: str) -> None:
    if note:
        print(f"{printable(name)}: {note}", file=sys.stderr)


def reading_flags(args: Namespace) -> list[str]:
    """The options that changed how mazes were read, as they would be typed."""
    cells = [("entrance", args.entrance), *(("exit", cell) for cell in args.exit)]
    values = [("format", args.format), ("wall", args.wall)]
    values += [(name, cell and f"{cell[0]},{cell[1]}") for name, cell in cells]
    return [f"--{name}={value}" for name, value in values if value] + ["--invert"] * args.invert
