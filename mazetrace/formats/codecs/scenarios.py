"""Moving AI's scenario files: lines of `bucket map width height sx sy gx gy length`."""

import re
import sys
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from mazetrace.errors import BadInput
from mazetrace.formats.containers import page
from mazetrace.formats.read_options import ReadOptions
from mazetrace.formats.source import Source, mistake
from mazetrace.maze.direction import Cell
from mazetrace.wording import cause_of, printable, quoted

_MOST_BYTES = 64 << 20
_LONGEST_LINE = 500  # The pattern is slow on a longer one, which is no scenario anyway.
_LINE = re.compile(r"\d+\s+(\S.*?)" + r"\s+(\d{1,9})" * 6 + r"\s+(\d{1,18}(?:\.\d{0,18})?)", re.A)


class Scenario(NamedTuple):
    line: int
    map_name: str  # The map's folder is left out, since it is usually stale.
    rows: int
    cols: int
    start: Cell
    goal: Cell
    published: str  # The length as printed, which tells how precise it is.


def read_scenarios(path: Path) -> list[Scenario]:
    """Read the file, or standard input for "-". Errors begin with the file's name."""
    name = "standard input" if str(path) == "-" else printable(str(path))
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
            return _parse(Source(file.read(_MOST_BYTES + 1), ReadOptions()))
    except OSError as error:
        raise BadInput(f"cannot read {name}: {cause_of(error)}") from error
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


def _parse(source: Source) -> list[Scenario]:
    if len(source.data) > _MOST_BYTES:
        raise BadInput(f"the file is past the limit of {_MOST_BYTES >> 20} MiB")
    if (inside := page.unwrap(source)) is not None:
        source.replace_text(inside)
    scenarios: list[Scenario] = []
    for number, text in source.lines:
        text = " ".join(text.split())
        if match := len(text) < _LONGEST_LINE and _LINE.fullmatch(text):
            cols, rows, x, y, goal_x, goal_y = map(int, match.groups()[1:7])
            name = PurePosixPath(match[1].replace("\\", "/")).name
            scenarios.append(Scenario(number, name, rows, cols, (y, x), (goal_y, goal_x), match[8]))
        elif text and (scenarios or text[0].isdigit()):
            cause = f"{quoted(text, 30)} is not: bucket map w h sx sy gx gy length"
            raise mistake(number, 1, cause)
    if not scenarios:
        raise BadInput("it has no scenario lines")
    return scenarios
