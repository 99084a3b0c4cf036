"""Reading text that goes with a maze, such as scenarios."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from mazetrace.errors import BadInput
from mazetrace.formats.containers import page
from mazetrace.formats.read_options import ReadOptions
from mazetrace.formats.source import Source
from mazetrace.wording import cause_of, printable

Parsed = TypeVar("Parsed")

_MOST_BYTES = 64 << 20


def parse_text_file(name: str, parse: Callable[[Source], Parsed]) -> Parsed:
    """Parse the named file, or standard input for "-". Errors begin with the file's name."""
    shown = "standard input" if name == "-" else printable(name)
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise BadInput(f"the file is past the limit of {_MOST_BYTES >> 20} MiB")
        source = Source(data, ReadOptions())
        source.most_lines = _MOST_BYTES // 4
        if (inside := page.unwrap(source)) is not None:
            source.replace_text(inside)
        return parse(source)
    except OSError as error:
        raise BadInput(f"cannot read {shown}: {cause_of(error)}") from error
    except BadInput as error:
        raise BadInput(f"{shown}: {error}") from None
