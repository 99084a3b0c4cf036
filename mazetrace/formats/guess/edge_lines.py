"""The first and last lines of a drawing that are something else: numbers, rulers and rules."""

import itertools
import re

from mazetrace.formats.guess.row_style import RowStyle
from mazetrace.formats.source import Line

_MOST_AT_AN_END = 40

_NUMBERS_ALONE = re.compile(r"[\s,;:x×()\[\]{}]*+(?:[0-9]{1,18}+[\s,;:x×()\[\]{}]*+)++")
# This matches a size, and then anything short, such as the symbols in use.
SIZE_AND_MORE = re.compile(r"\s*([1-9][0-9]{0,8}) ?[ ,x×X] ?([1-9][0-9]{0,8})(.{1,16})")


def is_blank(line: Line) -> bool:
    return not line.text.strip(' \t,;"')


def without_blank_ends(lines: list[Line]) -> list[Line]:
    first = next((place for place, line in enumerate(lines) if not is_blank(line)), len(lines))
    stop = len(lines)
    while stop > first and is_blank(lines[stop - 1]):
        stop -= 1
    return lines[first:stop]


def has_numbers_alone(line: Line) -> bool:
    return len(line.text) < 2_000 and _NUMBERS_ALONE.fullmatch(line.text) is not None


def numbers_in(lines: list[Line]) -> list[int]:
    return [int(digits) for line in lines for digits in re.findall("[0-9]{1,18}", line.text)]


def split_off_numbers(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Separate a drawing's rows from the lines of numbers above and below them."""
    filled = [line for line in lines if not is_blank(line)]
    if len(filled) == 1:
        return lines, []
    style = RowStyle.of(filled)
    stated = SIZE_AND_MORE.fullmatch(filled[0].text.rstrip())
    has_legend = stated is not None and "1" not in stated.group(1, 2)
    if stated is not None and not re.match(r"\s*\d+ ?[x×X]", stated[0]):
        has_legend &= str(len(filled) - 1) in stated.group(1, 2)

    def may_be_header(line: Line) -> bool:
        is_numbers = has_numbers_alone(line) or (has_legend and line is filled[0])
        return is_numbers and not style.is_full_row(line)

    above = list(itertools.takewhile(may_be_header, filled[:-1][:_MOST_AT_AN_END]))
    rest = filled[len(above) + 1 :][::-1]
    below = list(itertools.takewhile(may_be_header, rest[:_MOST_AT_AN_END]))
    top, bottom = (
        max((n for n, line in enumerate(run, 1) if not style.may_be_row(line)), default=0)
        for run in (above, below)
    )
    # Lines that may be either rows or numbers are numbers if that makes the size come out right.
    size = numbers_in(above[:2])[:2]
    for count in range(max(top, 1), len(above) + 1):
        rows = len(filled) - count - bottom
        if any(sorted(size) == sorted([rows, width]) for width in style.widths):
            top = count
            break
    if not top and len(numbers_in(above[:1])) == 1 and size[0] == len(filled) - 1 - bottom > 3:
        top = 1
    first, last = filled[top], filled[-1 - bottom]
    places = [place for place, line in enumerate(lines) if line is first or line is last]
    return lines[places[0] : places[-1] + 1], filled[:top] + filled[len(filled) - bottom :]


def without_rulers(lines: list[Line]) -> list[Line]:
    """Drop column numbers written above the drawing, and row numbers written before it."""
    if len(lines) < 3 or _has_costs(lines[len(lines) // 2]):
        return lines
    digits = lines[0].text.replace(" ", "")
    counted = "".join(map(str, range(len(lines[0].text.split()) + 1)))
    is_ruler = digits in "0123456789" * (2 + len(digits) // 10) or digits in counted
    # Four digits alone may be a row with 2 and 3 as its markers.
    if digits.startswith(("01234", "1234")) and is_ruler:
        lines = without_blank_ends(lines[1:])
    if len(lines) > 2 and lines[0].text.lstrip()[:2] in ("0 ", "1 ", "0:", "1:"):
        first = int(lines[0].text.lstrip()[0])
        labels = [re.match(rf" *{first + n}:?( |$)", line.text) for n, line in enumerate(lines)]
        if all(labels) and (len(lines) > 3 or not lines[0].text.replace(" ", "").isdigit()):
            ends = [label.end() for label in labels if label]
            rows = [Line(n, text[end:]) for (n, text), end in zip(lines, ends, strict=True)]
            return without_blank_ends(rows) or lines
    return lines


def _has_costs(line: Line) -> bool:
    cells = line.text.replace(" ", "")[2:200]
    return 2 * sum(map(cells.count, "23456789")) > len(cells)


def without_rules(lines: list[Line]) -> list[Line]:
    """Drop a title's underline, or a frame of one symbol that the drawing does not use."""
    for end in (0, -1):
        text = lines[end].text.rstrip()
        rule, rest = set(text.strip()), without_blank_ends(lines[1:] if end == 0 else lines[:-1])
        if len(rule) != 1 or not rest:
            continue
        [symbol] = rule
        is_unused = symbol in "=-~_*" and not any(symbol in line.text for line in rest)
        beside = lines[1 if end == 0 else -2]
        is_apart = is_blank(beside) and len(text) not in {len(r.text.rstrip()) for r in rest}
        is_apart &= not symbol.isdigit() and len(text.strip()) > 2 and len(beside.text) < len(text)
        is_underline = symbol == "-" and "+" in beside.text and "|" not in beside.text
        if is_unused or is_underline or (is_apart and not any(map(is_blank, rest))):
            lines = rest
    return lines
