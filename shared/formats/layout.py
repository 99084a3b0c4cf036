"""Finding the drawing in a text, among titles, headers and remarks."""

import itertools
import re
from dataclasses import dataclass

from shared.errors import BadInput, quoted
from shared.formats.pasted_code import without_code
from shared.formats.source import Line, Source, mistake
from shared.limits import check_size

# Runs of these letters are rows of a maze, as in XOOSX, and not words.
_MAZE_LETTERS = frozenset("XOSEGFABPW")
_NO_WORDS = bytes(
    code for code in range(128) if not chr(code).isalpha() or chr(code).upper() in _MAZE_LETTERS
)
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_NUMBER = r"(?:0|[1-9][0-9]{0,17})"
_NUMBERS = re.compile(rf"{_NUMBER}(?:\s*[\s,;x×]\s*{_NUMBER}){{0,5}}")
_MOST_HEADER_LINES = 3


@dataclass(frozen=True)
class Layout:
    """`rows` has the drawing's lines, with any empty ones among them."""

    rows: list[Line]
    numbers: list[int]  # Those in the lines above and below.
    numbers_line: int

    @property
    def filled(self) -> list[Line]:
        return [line for line in self.rows if not is_blank(line)]


def is_blank(line: Line) -> bool:
    return not line.text.strip(' \t,;"')


def find_layout(source: Source) -> Layout:
    lines = without_code(source)
    parts = [list(part) for prose, part in itertools.groupby(lines, _is_prose) if not prose]
    parts = [trimmed for part in parts if (trimmed := _trimmed(part))]
    if not parts:
        first = next((line for line in lines if line.text.strip()), Line(1, ""))
        raise mistake(first.number, 1, f"this is not a maze: it begins {quoted(first.text, 30)}")
    drawing = max(parts, key=lambda part: sum(len(line.text) for line in part))
    rows, numbers = _without_numbers(_without_rules(drawing))
    rows = _without_rules(rows)
    _check_neighbours(lines, rows, source)
    for part in parts:
        if part is not drawing:
            numbers += _account_for(part, rows, source)
    numbers.sort(key=lambda line: line.number)
    values = [int(value) for line in numbers for value in re.findall("[0-9]+", line.text)]
    if len(values) >= 2 and min(values[:2]) > 0 and numbers[0].number < rows[0].number:
        check_size(*values[:2])
    return Layout(rows, values, numbers[0].number if numbers else 0)


def dedented(texts: list[str]) -> list[str]:
    texts = [text.expandtabs() for text in texts] if any("\t" in text for text in texts) else texts
    bare = [text.lstrip() for text in texts]
    if len({len(text) for text in bare if text}) == 1:
        return bare  # A whole rectangle, however unevenly it was indented.
    indent = min((len(a) - len(b) for a, b in zip(texts, bare, strict=True) if b), default=0)
    return [text[indent:] for text in texts]


def _is_prose(line: Line) -> bool:
    if line.text[:4].lower() == "sep=":
        return True
    if line.text.isascii() and len(line.text.encode().translate(None, _NO_WORDS)) == 0:
        return False  # Many times faster than the search below, and true of most rows.
    for match in _LETTERS.finditer(line.text):
        word = match[0].upper()
        letters = set(word)
        is_word = len(letters) >= (3 if word.isascii() else 2) and not letters <= _MAZE_LETTERS
        if is_word and word not in ("TRUE", "FALSE"):
            return True
    return False


def _trimmed(lines: list[Line]) -> list[Line]:
    filled = [place for place, line in enumerate(lines) if not is_blank(line)]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def _is_numbers(line: Line) -> bool:
    text = line.text.strip(" \t,;")
    return len(text) < 80 and _NUMBERS.fullmatch(text) is not None


def _without_numbers(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Split off the short lines of numbers that are not shaped like the drawing's rows."""

    def shape(line: Line) -> tuple[int, int]:
        entries = re.split(r"[\s,;]+", line.text.strip(" \t,;"))
        return len(entries), max(map(len, entries))

    typical = max(reversed(lines), key=lambda line: (not _is_numbers(line), len(line.text)))
    row_shape = shape(typical)
    numbers = []
    for end in (0, -1):
        for _ in range(_MOST_HEADER_LINES):
            line = lines[end]
            is_bits = re.fullmatch(r"[01]{3,}|[01](\W+[01]){2,}", line.text.strip()) is not None
            if len(lines) == 1 or not _is_numbers(line) or is_bits or shape(line) == row_shape:
                break
            numbers.append(line)
            lines = _trimmed(lines[1:] if end == 0 else lines[:-1])
    return lines, numbers


def _without_rules(lines: list[Line]) -> list[Line]:
    """Drop a title's underline, or a frame of one symbol that the drawing does not use."""
    for end in (0, -1):
        rule, rest = set(lines[end].text.strip()), _trimmed(lines[1:] if end == 0 else lines[:-1])
        if len(rule) != 1 or not rest:
            continue
        [symbol] = rule
        is_unused = symbol in "=-~_*" and not any(symbol in line.text for line in rest)
        beside = lines[1 if end == 0 else -2]
        is_apart = is_blank(beside) and len(lines[end].text) not in {len(r.text) for r in rest}
        is_apart &= not symbol.isdigit()
        if is_unused or (is_apart and not any(map(is_blank, rest))):
            lines = rest
    return lines


def _check_neighbours(lines: list[Line], rows: list[Line], source: Source) -> None:
    """A first or last row with a word in it must not pass for a title."""
    for line in lines:
        for row, distance in [(rows[0], -1), (rows[-1], 1)]:
            if line.number != row.number + distance or not _is_prose(line):
                continue
            symbols = set(row.text) - set(" \t,;")
            ours, theirs = (sum(map(each.text.count, symbols)) for each in (line, row))
            if ours < max(3, 0.6 * theirs):
                continue
            if any(0 < row.text.count(mark) == line.text.count(mark) for mark in ",;\t"):
                word = _LETTERS.search(line.text)
                column = 1 + (word.start() if word else 0)
                raise mistake(line.number, column, "this row of the maze has a word in it")
            if abs(len(line.text) - len(row.text)) <= 2:
                source.assume(f"line {line.number} is a title or a remark, and not a row")


def _account_for(part: list[Line], rows: list[Line], source: Source) -> list[Line]:
    """Lines that prose cuts off from the drawing. Returns those that are a header."""
    filled = [line for line in part if not is_blank(line)]
    if len(filled) <= _MOST_HEADER_LINES and all(map(_is_numbers, filled)):
        return filled
    symbols = set("".join(line.text for line in rows[:50])) - {" "}
    alike = [line for line in filled if len(line.text) > 2 and set(line.text) - {" "} <= symbols]
    if len(alike) > 1 or any(len(set(line.text.strip())) > 1 for line in alike):
        first, second = sorted([rows[0].number, alike[0].number])
        raise BadInput(
            f"line {second}, column 1: a second drawing starts here, after text that parts it from "
            f"the one at line {first}; a file must hold one maze, in one piece"
        )
    if alike:
        source.assume(f"line {alike[0].number} is not part of the maze")
    return []
