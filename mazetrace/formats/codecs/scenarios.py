"""Moving AI's scenario files: lines of `bucket map width height sx sy gx gy length`."""

import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from mazetrace.errors import BadInput
from mazetrace.formats.source import Source, mistake
from mazetrace.formats.text_file import parse_text_file
from mazetrace.maze.direction import Cell
from mazetrace.wording import quoted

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
    return parse_text_file(str(path), _parse)


def _parse(source: Source) -> list[Scenario]:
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
