"""Parsing a program's command line, and turning its errors into an exit status."""

import argparse
import os
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from shared.errors import BadInput, MazetraceError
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
