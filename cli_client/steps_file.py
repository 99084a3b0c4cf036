"""The cells that a student's program retrieved, as it printed them."""

import re

from shared.cli.maze_argument import say_about
from shared.direction import Cell
from shared.errors import BadInput
from shared.formats.source import Source, mistake
from shared.formats.text_file import parse_text_file
from shared.wording import quoted

_NUMBER = re.compile(r"-?[0-9]+")
_BRACKETED = re.compile(r"[(\[{<][^()\[\]{}<>]*[)\]}>]")


def read_steps(name: str) -> list[Cell]:
    try:
        return parse_text_file(name, lambda source: _parse(source, name))
    except BadInput as error:
        raise BadInput(f"--steps: {error}") from None


def _parse(source: Source, name: str) -> list[Cell]:
    found: list[tuple[int, bool, list[Cell]]] = []
    for number, text in source.lines:
        pairs = [_NUMBER.findall(part) for part in _BRACKETED.findall(text) or [text]]
        has_words = re.search(r"[^\W\d]{4}", text) is not None
        if all(len(pair) == 2 and max(map(len, pair)) < 10 for pair in pairs):
            found.append((number, has_words, [(int(row), int(col)) for row, col in pairs]))
        elif any(pairs) and has_words:
            found.append((number, True, []))
        elif any(pairs):
            raise mistake(number, 1, f"{quoted(text, 30)} is not a row and a column")
    # Among plain steps, a line with words is a title or a summary, whatever numbers it holds.
    is_plain = 2 * sum(not has_words for _, has_words, _ in found) > len(found)
    skipped = [
        number for number, has_words, cells in found if not cells or (is_plain and has_words)
    ]
    steps = [
        cell for _, has_words, cells in found if not (is_plain and has_words) for cell in cells
    ]
    if not steps:
        raise BadInput("it has no steps; give one `row col` a line")
    if skipped:
        say_about(name, f"assumed that line {', '.join(map(str, skipped[:5]))} is not a step")
    return steps
