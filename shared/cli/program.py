"""Parsing a program's command line, and turning its errors into an exit status."""

import argparse
import errno
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from shared.cli.streams import discard_unwritten_output, prepare_streams
from shared.errors import BadInput, MazetraceError
from shared.version import __version__
from shared.wording import cause_of, escaped

_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EAGAIN, errno.EIO)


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
        raise BadInput(message).with_advice(f"Try '{self.prog} --help'.")


def run_command(program: str, command: Callable[[], int]) -> int:
    """Run a command, and show its errors as plain lines. No failure gives the status 0 or 1."""
    prepare_streams()
    try:
        try:
            return command()
        finally:
            sys.stdout.flush()  # Also after --help, which leaves by SystemExit.
    except MazetraceError as error:
        return _fail(error.exit_status, f"{program}: {error}", *error.advice.splitlines())
    except MemoryError:
        return _fail(2, f"{program}: there is not enough memory for a maze of this size")
    except KeyboardInterrupt:
        return _fail(130)
    except OSError as error:
        if _has_the_reader_gone(error):
            return _fail(141)
        return _fail(2, f"{program}: {_what_failed(error)}{cause_of(error)}")
    except Exception:
        lines = traceback.format_exc().splitlines()
        return _fail(4, *lines, f"{program}: this is a fault in Mazetrace, and not in your input")


def _fail(status: int, *lines: str) -> int:
    with suppress(OSError):
        for line in filter(None, lines):
            print(escaped(line), file=sys.stderr)
    discard_unwritten_output()
    return status


def _has_the_reader_gone(error: OSError) -> bool:
    """As `head` does, once it has its lines."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _what_failed(error: OSError) -> str:
    if error.filename is not None:
        return f"cannot use {error.filename}: "
    return "cannot write the output: " if error.errno in _WRITE_ERRORS else ""
