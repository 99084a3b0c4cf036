"""Reading the maze that a command line names."""

import sys
from argparse import Namespace

from shared.errors import BadInput
from shared.formats import load_maze, read_maze
from shared.formats.reading import ReadOptions
from shared.maze import Maze


def load_maze_argument(source: str, args: Namespace) -> Maze:
    if source != "-":
        return load_maze(source, entrance=args.entrance, exits=tuple(args.exit))
    try:
        return read_maze(sys.stdin.buffer.read(), ReadOptions(args.entrance, tuple(args.exit)))
    except BadInput as error:
        raise BadInput(f"standard input: {error}") from None


def reading_flags(args: Namespace) -> list[str]:
    """The options that changed how mazes were read, as they would be typed."""
    cells = [("--entrance", args.entrance), *(("--exit", cell) for cell in args.exit)]
    return [f"{flag}={cell[0]},{cell[1]}" for flag, cell in cells if cell is not None]
