"""Making the standard streams behave alike on every system, however they were redirected."""

import io
import os
import sys
from contextlib import suppress


def prepare_streams() -> None:
    _fill_closed_descriptors()
    if isinstance(getattr(sys.stdout, "buffer", None), io.FileIO):
        # Under PYTHONUNBUFFERED, a write may take only part of its bytes, and say nothing.
        encoding = sys.stdout.encoding
        sys.stdout = open(1, "w", buffering=1, encoding=encoding, closefd=False)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe a code page that lacks most of the world's letters.
            wants_utf8 = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if wants_utf8 else None, errors="backslashreplace")


def discard_unwritten_output() -> None:
    """At exit, Python would retry a failed write, and replace our exit status if it failed."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _fill_closed_descriptors() -> None:
    """The next socket or file would take a closed stream's number, and get what is printed.

    Input and output are opened the wrong way round, so that using them still fails.
    """
    for number, name, mode, flags in [
        (0, "stdin", "r", os.O_WRONLY),
        (1, "stdout", "w", os.O_RDONLY),
        (2, "stderr", "w", os.O_WRONLY),
    ]:
        if getattr(sys, name) is None:
            os.dup2(os.open(os.devnull, flags), number)
            os.set_inheritable(number, True)
            setattr(sys, name, open(number, mode, encoding="utf-8", closefd=False))  # noqa: SIM115
