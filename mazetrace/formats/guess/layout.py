"""Which lines of a text may be its drawing, with an account of every line that is left out."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise, takewhile

from mazetrace.formats.guess.edge_lines import (
    RowStyle,
    has_numbers_alone,
    is_blank,
    numbers_in,
    ways_to_trim,
    without_blank_ends,
)
from mazetrace.formats.guess.header import Header
from mazetrace.formats.guess.legend import Legend, legend_in, positions_in
from mazetrace.formats.guess.prose import prose_flags, without_remarks
from mazetrace.formats.guess.rulers import without_rulers
from mazetrace.formats.source import Line, Source, trimmed

_LINES_OF_A_HEADER = 3
_AS_LARGE = 0.8  # Of two such drawings the first is the maze, and the second its solution.
_SIZE_ALONE = re.compile(r" ?\d{1,4}[ ,x]\d{1,4} ?")


@dataclass(frozen=True)
class Layout:
    written: list[Line]  # The drawing, untrimmed, with the blank lines in it and next to it.
    has_title: bool
    header: Header
    legend: Legend
    source: Source  # A fork, with what had to be assumed to take these lines.

    @cached_property
    def rows(self) -> list[Line]:
        """The drawing, with only the blank lines that are inside it."""
        return trimmed(without_blank_ends(self.written))

    @cached_property
    def filled(self) -> list[Line]:
        return [line for line in self.rows if not is_blank(line)]


def layouts_of(
    lines: list[Line], source: Source, is_within_reach: Callable[[Source], bool]
) -> Iterator[Layout]:
    """Each way to take the longest stretch without words as a drawing, the likeliest first."""
    lines = without_remarks(lines)
    flags = prose_flags(lines)
    prose = [line for line, is_prose in zip(lines, flags, strict=True) if is_prose]
    runs = groupby(zip(lines, flags, strict=True), lambda pair: pair[1])
    parts = [[line for line, _ in run] for is_prose, run in runs if not is_prose]
    parts = [part for part in parts if not all(map(is_blank, part))]
    if not parts:
        return
    sizes = [sum(len(line.text.strip()) for line in part) for part in parts]
    drawing = parts[next(n for n, size in enumerate(sizes) if size >= _AS_LARGE * max(sizes))]
    body = without_rulers(without_blank_ends(drawing))
    body = _first_of_several(body, source := source.fork())
    filled = [line for line in body if not is_blank(line)]
    style = RowStyle(filled)
    source.positions = source.positions or positions_in(source.text)
    legend = legend_in(source.outer_text or source.text)
    numbers = _account_for([part for part in parts if part is not drawing], filled, style, source)
    for doubt, top, bottom in ways_to_trim(filled, style):
        if not is_within_reach(own := source.fork(doubt)):
            return
        first, last = filled[top], filled[-1 - bottom]
        rows = without_rulers(body[body.index(first) : len(body) - body[::-1].index(last)])
        _check_neighbours(prose, rows, style, own)
        outside = [*numbers, *filled[:top], *filled[len(filled) - bottom :]]
        header = Header.of(sorted(line for line in outside if numbers_in([line])), first.number)
        has_title = bool(prose) and prose[0].number < first.number
        written = _with_blank_neighbours(rows, drawing)
        yield Layout(written, has_title, header, header.legend or legend, own)


def dedented(lines: list[Line]) -> list[Line]:
    texts = [text.expandtabs() if "\t" in text else text for _, text in lines]
    bare = [text.lstrip() for text in texts]
    # A whole rectangle loses all its indentation, however uneven that was.
    if len({len(text) for text in bare if text}) != 1:
        indent = min((len(a) - len(b) for a, b in zip(texts, bare, strict=True) if b), default=0)
        bare = [text[indent:] for text in texts]
    return [Line(line.number, text) for line, text in zip(lines, bare, strict=True)]


def _first_of_several(lines: list[Line], source: Source) -> list[Line]:
    """A contest's input has one maze after another, each below a line with its size."""
    sizes = [place for place, line in enumerate(lines) if _SIZE_ALONE.fullmatch(line.text)]
    for first, second in pairwise(sizes[: _LINES_OF_A_HEADER + 1]):
        rows = [line for line in lines[first + 1 : second] if not is_blank(line)]
        if (
            len(rows) > 1
            and len(rows) in numbers_in([lines[sizes[0]]])
            and lines[second + _LINES_OF_A_HEADER :]
        ):
            source.assume(
                f"the first maze is meant, and not the one at line {lines[second].number}"
            )
            return without_blank_ends(lines[sizes[0] : second])
    return lines


def _with_blank_neighbours(rows: list[Line], part: list[Line]) -> list[Line]:
    """Add the blank lines next to the drawing, which may be rows where floor is left blank."""
    places = [place for place, line in enumerate(part) if line is rows[0] or line is rows[-1]]
    if not places:
        return rows
    above = list(takewhile(is_blank, reversed(part[: places[0]])))
    return [*reversed(above), *rows, *takewhile(is_blank, part[places[-1] + 1 :])]


def _check_neighbours(prose: list[Line], rows: list[Line], style: RowStyle, source: Source) -> None:
    """Say where words next to the drawing may be a row, or a size within it begins another."""
    for line in prose:
        is_beside = line.number in (rows[0].number - 1, rows[-1].number + 1)
        if is_beside and style.resembles(line):
            source.assume(f"line {line.number} is a title or a remark, and not a row")
    for line in rows[1:-1]:
        if _SIZE_ALONE.fullmatch(line.text) and style.is_a_stranger(line):
            source.blame(line.number, 1, "a second maze starts here; a file must hold one")


def _account_for(
    parts: list[list[Line]], rows: list[Line], style: RowStyle, source: Source
) -> list[Line]:
    """Account for the lines that words cut off from the drawing. Returns those with numbers."""
    numbers: list[Line] = []
    for part in parts:
        filled = [line for line in part if not is_blank(line)]
        alike = [line for line in filled if style.resembles(line)]
        is_solved_copy = len(alike) > 1 and any(map(style.has_a_new_symbol, filled))
        is_more = len(alike) > 1 or any(len(set(line.text.strip())) > 1 for line in alike)
        if is_more and not (is_solved_copy and len(filled) >= len(rows) - _LINES_OF_A_HEADER):
            first, second = sorted([rows[0].number, alike[0].number])
            cause = f"a second drawing starts here, and text parts it from the one at line {first}"
            source.blame(second, 1, f"{cause}; a file must hold one maze, in one piece")
        elif all(map(has_numbers_alone, filled)):
            numbers += filled
        elif alike or sum(len(set(line.text.strip())) > 1 for line in filled) > 1:
            source.assume(f"line {filled[0].number} is not part of the maze")
    return numbers
