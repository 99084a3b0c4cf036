"""What the commands have in common: options, and turning errors into an exit status.

Nothing here imports numpy, so that `--help` and a mistyped option answer at once.
"""

import argparse
import os
import re
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from shared.direction import DEFAULT_ORDER, Cell
from shared.errors import BadInput, MazetraceError, quoted
from shared.formats.options import FORMATS
from shared.limits import MAX_DELAY_MS, MAX_SEED
from shared.open_list_file import OpenListFile
from shared.version import __version__


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a like-named option is added.
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(allow_abbrev=False, formatter_class=formatter, **settings)
        self._intermixing = False

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Let options stand between positionals, as in `solve MAZE --json queue`."""
        if self._subparsers is not None or self._intermixing:
            return super().parse_known_args(args, namespace)
        self._intermixing = True  # Intermixed parsing calls back into this method.
        try:
            return self.parse_known_intermixed_args(args, namespace)
        finally:
            self._intermixing = False

    def add_version(self) -> None:
        self.add_argument("--version", action="version", version=f"%(prog)s {__version__}")

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}\nTry '{self.prog} --help'.")


def run_command(program: str, command: Callable[[], int]) -> int:
    """Run a command, and show its errors as plain lines."""
    try:
        status = command()
        sys.stdout.flush()
        return status
    except MazetraceError as error:
        print(f"{program}: {error}", file=sys.stderr)
        return error.exit_status
    except MemoryError:
        print(f"{program}: there is not enough memory for a maze of this size", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has gone. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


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


def add_search_options(parser: Parser) -> None:
    group = parser.add_argument_group("search conventions")
    group.add_argument(
        "--order",
        metavar="NESW",
        default=DEFAULT_ORDER,
        help="the order in which neighbours are added (default: %(default)s)",
    )
    group.add_argument(
        "--ties",
        choices=["shorter", "oldest", "newest"],
        default="shorter",
        help="which of the heap's equally promising paths comes first (default: %(default)s)",
    )
    group.add_argument(
        "--diagonals", action="store_true", help="move in eight directions, cutting no corners"
    )
