"""A program whose input is known beforehand, and whose output is collected."""

import os
import select
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self

from mazetrace.homework.programs.supervised import Ending, Isolation, Supervised

_DRAIN_SECONDS = 2
_MILLISECONDS_BETWEEN_LINES = 50


@dataclass(frozen=True)
class Limits:
    seconds: float
    memory: int  # Bytes, for all its processes together.
    output: int  # Bytes of standard output. Past that, it is ended.
    errors: int = 1 << 20  # Bytes of standard error. The rest is dropped, and it goes on.


class Program:
    """A running program. Leaving its `with` block ends it, and everything that it started."""

    def __init__(
        self,
        command: Sequence[str],
        limits: Limits,
        *,
        given: bytes = b"",
        is_typed: bool = False,
        folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
        on_errors: Callable[[bytes], None] = lambda data: None,
        as_terminal: bool = False,
        isolation: Isolation | None = None,
    ) -> None:
        """`given` is all its standard input. `on_errors` is called from another thread.

        C holds back what it prints to a pipe, and loses it in a crash. `as_terminal` prevents that
        on Linux.
        """
        self.output = bytearray()
        self.has_dropped_errors = False
        self._limits = limits
        self._has_overflowed = False
        self._ending: Ending | None = None
        reading_end, writing_end = _terminal() if as_terminal else os.pipe()
        try:
            process = self._process = Supervised(
                command,
                limits.seconds,
                limits.memory,
                stdout=writing_end,
                folder=folder,
                environment=environment,
                isolation=isolation,
            )
        except OSError:
            os.close(reading_end)
            raise
        finally:
            os.close(writing_end)
        self._threads = [
            _started(_type_lines if is_typed else _write_all, process.stdin, given),
            _started(self._read_output, os.fdopen(reading_end, "rb", buffering=0)),
            _started(self._read_errors, process.stderr, on_errors),
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def wait(self, seconds: float | None = None) -> Ending | None:
        """How the program ended, or None if it still runs after that long."""
        if self._ending is None and (ending := self._process.wait(seconds)):
            deadline = time.monotonic() + _DRAIN_SECONDS
            for thread in self._threads:
                thread.join(max(0, deadline - time.monotonic()))
            self._ending = Ending("output") if self._has_overflowed else ending
        return self._ending

    def stop(self) -> None:
        self._process.terminate()
        self.wait()

    def _read_output(self, stream: IO[bytes]) -> None:
        with stream, suppress(OSError):  # A terminal ends with an error.
            while data := stream.read(1 << 16):
                room = self._limits.output - len(self.output)
                self.output += data[:room]
                if len(data) > room:
                    self._has_overflowed = True
                    self._process.terminate()
                    return

    def _read_errors(self, stream: IO[bytes], on_errors: Callable[[bytes], None]) -> None:
        room = self._limits.errors
        with stream:
            while data := stream.read(1 << 16):
                self.has_dropped_errors |= len(data) > room
                if room > 0:
                    on_errors(data[:room])
                room -= len(data)


def _terminal() -> tuple[int, int]:
    """The two ends of a terminal or, where one is missing or might lose output, of a pipe."""
    if sys.platform == "linux":
        import tty

        with suppress(OSError):
            ours, theirs = os.openpty()
            tty.setraw(theirs)
            return ours, theirs
    return os.pipe()


def _write_all(stream: IO[bytes], data: bytes) -> None:
    rest = memoryview(data)
    with suppress(OSError), stream:  # It need not read its input.
        while rest:
            rest = rest[stream.write(rest) :]


def _type_lines(stream: IO[bytes], data: bytes) -> None:
    """Give each line once the last is read, or Java's first Scanner takes the second's too."""
    if sys.platform != "linux":
        _write_all(stream, data)
        return
    import fcntl
    import termios

    closing = select.poll()
    closing.register(stream, select.POLLERR)
    with suppress(OSError), stream:
        for number, line in enumerate(data.splitlines(keepends=True)):
            is_unread = number > 0
            while is_unread:
                is_unread = any(fcntl.ioctl(stream, termios.FIONREAD, bytes(4)))
                if closing.poll(_MILLISECONDS_BETWEEN_LINES):
                    return
            stream.write(line)


def _started(work: Callable[..., None], *args: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=args, daemon=True)
    thread.start()
    return thread
