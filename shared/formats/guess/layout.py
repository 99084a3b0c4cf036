"""Finding the drawing in a text, among titles, headers and remarks."""

import itertools
import re
from dataclasses import dataclass

from shared.errors import BadInput
from shared.formats.guess.pasted_code import without_code
from shared.formats.source import Line, Source, mistake
from shared.limits import check_size
from shared.wording import quoted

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
    named_ends: list[int]  # The four numbers of `start: 1,3` and `end: 5,5`, if both are there.

    @property
    def filled(self) -> list[Line]:
        return [line for line in self.rows if not is_blank(line)]


def is_blank(line: Line) -> bool:
    return not line.text.strip(' \t,;"')


def find_layout(source: Source) -> Layout:
    lines = _without_remarks(without_code(source))
    parts = [list(part) for prose, part in itertools.groupby(lines, _is_prose) if not prose]
    parts = [trimmed for part in parts if (trimmed := _trimmed(part))]
    if not parts:
        first = next((line for line in lines if line.text.strip()), Line(1, ""))
        raise mistake(first.number, 1, f"this is not a maze: it begins {quoted(first.text, 30)}")
    drawing = max(parts, key=lambda part: sum(len(line.text) for line in part))
    rows, numbers = _without_numbers(_without_rulers(_without_rules(drawing)))
    rows = _without_rules(rows)
    if all(map(is_blank, rows)):
        raise mistake(drawing[0].number, 1, "this is not a maze: it has no cells")
    _check_neighbours(lines, rows, source)
    for part in parts:
        if part is not drawing:
            numbers += _account_for(part, rows, source)
    numbers.sort(key=lambda line: line.number)
    values = [int(value) for line in numbers for value in re.findall("[0-9]+", line.text)]
    if len(values) >= 2 and min(values[:2]) > 0 and numbers[0].number < rows[0].number:
        check_size(*values[:2])
    return Layout(rows, values, numbers[0].number if numbers else 1, _named_ends(source.text))


def dedented(texts: list[str]) -> list[str]:
    texts = [text.expandtabs() for text in texts] if any("\t" in text for text in texts) else texts
    bare = [text.lstrip() for text in texts]
    if len({len(text) for text in bare if text}) == 1:
        return bare  # A whole rectangle, however unevenly it was indented.
    indent = min((len(a) - len(b) for a, b in zip(texts, bare, strict=True) if b), default=0)
    return [text[indent:] for text in texts]


def _named_ends(text: str) -> list[int]:
    around = text[:2_000] + text[2_000:][-2_000:]
    pair = r"\w{0,9}[\"']?[ :=(\[{]{1,6}([0-9]{1,9})[ ,]{1,3}([0-9]{1,9})\b"
    names = [r"(?i)\b(?:start|entrance|source)", r"(?i)\b(?:end|exit|goal|finish|target|dest)"]
    found = [re.search(name + pair, around) for name in names]
    return [int(n) for match in found if match for n in match.groups()] if all(found) else []


def _without_remarks(lines: list[Line]) -> list[Line]:
    """Cut off words that stand to the right of a row."""
    cut = list(lines)
    for place, line in enumerate(lines):
        if len(line.text) < 100_000 and _is_prose(line):
            row, *remark = re.split(r"\s(?://|/\*|<-|←)", line.text, maxsplit=1)
            beside = [cut[n] for n in (place - 1, place + 1) if 0 <= n < len(lines)]
            widths = [len(each.text) for each in beside if each.text and not _is_prose(each)]
            is_inside = (
                len(widths) == 2 and widths[0] == widths[1] and line.text[widths[0] :][:1] == " "
            )
            bare = Line(line.number, (line.text[: widths[0]] if is_inside else row).rstrip())
            if (remark or is_inside) and len(bare.text.strip()) > 2 and not _is_prose(bare):
                cut[place] = bare
    return cut


def _without_rulers(lines: list[Line]) -> list[Line]:
    """Drop column numbers written above the drawing, and row numbers written before it."""
    digits = lines[0].text.replace(" ", "")
    if (
        len(lines) > 2
        and digits.startswith(("0123", "1234"))
        and digits in "0123456789" * (2 + len(digits) // 10)
    ):
        lines = _trimmed(lines[1:])
    if len(lines) > 2 and lines[0].text.lstrip()[:2] in ("0 ", "1 ", "0:", "1:"):
        first = int(lines[0].text.lstrip()[0])
        labels = [re.match(rf" *{first + n}:?( |$)", line.text) for n, line in enumerate(lines)]
        if all(labels) and (len(lines) > 3 or not lines[0].text.replace(" ", "").isdigit()):
            ends = [label.end() for label in labels if label]
            rows = [Line(n, text[end:]) for (n, text), end in zip(lines, ends, strict=True)]
            return _trimmed(rows) or lines
    return lines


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
        is_underline = symbol == "-" and "+" in beside.text and "|" not in beside.text
        if is_unused or is_underline or (is_apart and not any(map(is_blank, rest))):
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
