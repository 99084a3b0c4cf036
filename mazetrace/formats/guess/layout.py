"""Finding the drawing in a text, and accounting for every line that is not part of it."""

import itertools
import re
from dataclasses import dataclass
from functools import cached_property

from mazetrace.errors import BadInput
from mazetrace.formats.guess import edge_lines
from mazetrace.formats.guess.edge_lines import is_blank, without_blank_ends
from mazetrace.formats.guess.header import Header
from mazetrace.formats.guess.legend import Legend, legend_in, positions_in
from mazetrace.formats.guess.pasted_code import without_code
from mazetrace.formats.guess.prose import LETTERS, prose_flags, without_remarks
from mazetrace.formats.source import Line, Source, mistake, trimmed
from mazetrace.wording import quoted


@dataclass(frozen=True)
class Layout:
    written: list[Line]  # The drawing, untrimmed, with the blank lines in it and next to it.
    has_title: bool
    header: Header
    legend: Legend

    @cached_property
    def rows(self) -> list[Line]:
        """The drawing, with only the blank lines that are inside it."""
        return trimmed(without_blank_ends(self.written))

    @cached_property
    def filled(self) -> list[Line]:
        return [line for line in self.rows if not is_blank(line)]


def find_layout(source: Source) -> Layout:
    lines = without_remarks(without_code(source))
    runs = itertools.groupby(zip(lines, prose_flags(lines), strict=True), lambda pair: pair[1])
    prose: list[Line] = []
    parts: list[list[Line]] = []
    for is_prose, run in runs:
        part = [line for line, _ in run]
        if is_prose:
            prose += part
        elif not all(map(is_blank, part)):
            parts.append(part)
    if not parts:
        first = next((line for line in lines if line.text.strip()), Line(1, ""))
        raise mistake(first.number, 1, f"this is not a maze: it begins {quoted(first.text, 30)}")

    drawing = max(parts, key=lambda part: sum(len(line.text.strip()) for line in part))
    rows = edge_lines.without_rulers(edge_lines.without_rules(without_blank_ends(drawing)))
    rows, numbers = edge_lines.split_off_numbers(rows)
    rows = edge_lines.without_rules(rows)
    _check_neighbours(prose, rows, source)
    numbers += _account_for([part for part in parts if part is not drawing], rows, source)

    header = Header.of(sorted(numbers), rows)
    source.positions = source.positions or positions_in(source.text)
    has_title = bool(prose) and prose[0].number < rows[0].number
    legend = header.legend or legend_in(source.outer_text or source.text)
    return Layout(_with_blank_neighbours(rows, drawing), has_title, header, legend)


def dedented(lines: list[Line]) -> list[Line]:
    texts = [text.expandtabs() if "\t" in text else text for _, text in lines]
    bare = [text.lstrip() for text in texts]
    # A whole rectangle loses all its indentation, however uneven that was.
    if len({len(text) for text in bare if text}) != 1:
        indent = min((len(a) - len(b) for a, b in zip(texts, bare, strict=True) if b), default=0)
        bare = [text[indent:] for text in texts]
    return [Line(line.number, text) for line, text in zip(lines, bare, strict=True)]


def _with_blank_neighbours(rows: list[Line], part: list[Line]) -> list[Line]:
    """Add the blank lines next to the drawing, which may be rows where floor is left blank."""
    places = [place for place, line in enumerate(part) if line is rows[0] or line is rows[-1]]
    if not places:
        return rows
    above = list(itertools.takewhile(is_blank, reversed(part[: places[0]])))
    return [*reversed(above), *rows, *itertools.takewhile(is_blank, part[places[-1] + 1 :])]


def _check_neighbours(prose: list[Line], rows: list[Line], source: Source) -> None:
    """Refuse a first or last row that has a word in it, so that it does not pass for a title."""
    for line in prose:
        for row, distance in [(rows[0], -1), (rows[-1], 1)]:
            if line.number != row.number + distance:
                continue
            symbols = set(row.text) - set(" \t,;")
            in_line, in_row = (sum(map(each.text.count, symbols)) for each in (line, row))
            is_alike = in_line >= max(3, 0.6 * in_row)
            marks = [mark for mark in ",;\t" if 0 < row.text.count(mark) == line.text.count(mark)]
            if marks and (is_alike or _is_row_but_for_one_cell(line.text.split(marks[0]), rows)):
                word = LETTERS.search(line.text)
                column = 1 + (word.start() if word else 0)
                raise mistake(line.number, column, "this row of the maze has a word in it")
            if is_alike and abs(len(line.text.rstrip()) - len(row.text.rstrip())) <= 2:
                source.assume(f"line {line.number} is a title or a remark, and not a row")


def _is_row_but_for_one_cell(entries: list[str], rows: list[Line]) -> bool:
    """Whether one odd entry spoils a sheet's row. A title stands alone, and is not like #REF!."""
    symbols = set("".join(line.text for line in rows[:50]))
    filled = [entry.strip() for entry in entries if entry.strip()]
    odd = [entry for entry in filled if entry not in symbols]
    is_error = bool(odd) and re.fullmatch(r"#[A-Z/0]+[!?]?", odd[0]) is not None
    return len(entries) > 2 and len(odd) == 1 and (len(filled) > 1 or is_error)


def _account_for(parts: list[list[Line]], rows: list[Line], source: Source) -> list[Line]:
    """Account for the lines that prose cuts off from the drawing. Returns the numeric ones."""
    symbols = set("".join(line.text for line in rows[:50])) - {" "}
    numbers: list[Line] = []
    left_out: list[Line] = []
    for part in parts:
        filled = [line for line in part if not is_blank(line)]
        alike = [f for f in filled if len(f.text.strip()) > 2 and set(f.text) - {" "} <= symbols]
        is_long = any(len(edge_lines.numbers_in([line])) > 2 for line in alike)
        if len(filled) <= 3 and all(map(edge_lines.has_numbers_alone, filled)) and not is_long:
            numbers += filled
        elif len(alike) > 1 or any(len(set(line.text.strip())) > 1 for line in alike):
            first, second = sorted([rows[0].number, alike[0].number])
            raise BadInput(
                f"line {second}, column 1: a second drawing starts here, after text that parts it "
                f"from the one at line {first}; a file must hold one maze, in one piece"
            )
        elif alike or sum(len(set(line.text.strip())) > 2 for line in filled) > 2:
            left_out += alike or filled
    if left_out:
        source.assume(f"line {left_out[0].number} is not part of the maze")
    return numbers
