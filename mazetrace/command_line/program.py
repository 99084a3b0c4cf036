"""Parsing a program's command line, and turning its errors into an exit status."""

import argparse
import errno
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn, Self

from mazetrace.command_line.streams import discard_unwritten_output, prepare_streams
from mazetrace.errors import BadInput, MazetraceError
from mazetrace.version import __version__
from mazetrace.wording import cause_of, escaped

OUR_FAULT_STATUS = 4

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

    def with_version(self) -> Self:
        self.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
        return self

    def error(self, message: str) -> NoReturn:
        raise BadInput(message).with_advice(f"Try '{self.prog} --help'.")


def run_command(program: str, command: Callable[[], int]) -> int:
    """Run a command, and show its errors as plain lines. No failure gives the status 0 or 1."""
    prepare_streams()
    try:
        try:
            with _signals_as_interrupts():
                return command()
        finally:
            sys.stdout.flush()  # Also after --help, which leaves by SystemExit.
    except MazetraceError as error:
        return _fail(error.exit_status, f"{program}: {error}", *error.advice.splitlines())
    except MemoryError:
        return _fail(2, f"{program}: there is not enough memory for a maze of this size")
    except KeyboardInterrupt as interrupt:
        return _fail(128 + next(iter(interrupt.args), signal.SIGINT))
    except OSError as error:
        if _has_the_reader_gone(error):
            return _fail(141)
        return _fail(2, f"{program}: {_what_failed(error)}{cause_of(error)}")
    except Exception:
        lines = traceback.format_exc().splitlines()
        lines.append(f"{program}: this is a fault in Mazetrace, and not in your input")
        return _fail(OUR_FAULT_STATUS, *lines)


@contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    """Make `kill` and a closed terminal act as Ctrl-C does, so that results are kept."""

    def interrupt(number: int, frame: object) -> None:
        raise KeyboardInterrupt(number)

    numbers = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]
    is_main = threading.current_thread() is threading.main_thread()
    # A signal that is ignored already, as under nohup, stays ignored.
    taken = [each for each in numbers if is_main and signal.getsignal(each) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def _fail(status: int, *lines: str) -> int:
    with suppress(OSError):
        for line in filter(None, lines):
            print(escaped(line), file=sys.stderr)
    discard_unwritten_output()
    return status


def _has_the_reader_gone(error: OSError) -> bool:
    """Tell whether the output's reader has closed the pipe, as `head` does."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _what_failed(error: OSError) -> str:
    if error.filename is not None:
        return f"cannot use {error.filename}: "
    return "cannot write the output: " if error.errno in _WRITE_ERRORS else ""
