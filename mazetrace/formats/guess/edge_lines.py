"""The first and last lines of a drawing, which may be rows, or else numbers and underlines."""

import re
from collections.abc import Iterator
from itertools import takewhile

from mazetrace.formats.source import Line

# This matches a size, and then anything short, such as the symbols in use.
SIZE_AND_MORE = re.compile(r"\s*([1-9][0-9]{0,8}) ?[ ,x×X] ?([1-9][0-9]{0,8})(.{1,16})")
_SIZE_WITH_A_CROSS = re.compile(r"\s*[1-9][0-9]{0,4} ?[x×] ?[1-9]")
_NUMBERS_ALONE = re.compile(r"[\s,;:x×()\[\]{}]*+(?:-?[0-9]{1,18}+[\s,;:x×()\[\]{}]*+)++")

_ROW_LEFT_OUT = 14.0  # A line that looks like the rows is one, unless a stated size says otherwise.
_STRANGER_KEPT = 12.0
_LONGEST_HEADER = 2_000
_SAMPLED_ROWS = 21
_SIMILAR_WIDTH = 0.7
_SHARE_OF_MARKERS = 0.34  # So many of a row's symbols may be found in no other row.
_FEWEST_NUMBERS = 3  # A line with as many numbers as the rows is one, unless it may be a size.
_LINES_IN_DOUBT = 3  # A size and two ends can look like rows.


def is_blank(line: Line) -> bool:
    return not line.text.strip(' \t,;"')


def without_blank_ends(lines: list[Line]) -> list[Line]:
    first = next((place for place, line in enumerate(lines) if not is_blank(line)), len(lines))
    stop = len(lines)
    while stop > first and is_blank(lines[stop - 1]):
        stop -= 1
    return lines[first:stop]


def has_numbers_alone(line: Line) -> bool:
    return len(line.text) < _LONGEST_HEADER and _NUMBERS_ALONE.fullmatch(line.text) is not None


def numbers_in(lines: list[Line]) -> list[int]:
    return [int(digits) for line in lines for digits in re.findall("[0-9]{1,18}", line.text)]


def _count_numbers(line: Line) -> int:
    return len(numbers_in([line])) if has_numbers_alone(line) else 0


class RowStyle:
    """What a drawing's rows are like. Its long lines show that, since headers are short."""

    def __init__(self, filled: list[Line]) -> None:
        lengths = sorted(len(line.text.rstrip()) for line in filled)
        least = _SIMILAR_WIDTH * lengths[-2:][0]
        long = [line for line in filled if len(line.text) >= least]
        self._sample = long[:: 1 + len(long) // _SAMPLED_ROWS] + long[-1:]
        self._symbols = {id(line): set(line.text[:_LONGEST_HEADER]) for line in self._sample}
        typical = long[len(long) // 2].text
        self._separator = next((each for each in ",;\t" if each in typical.lstrip()), "")
        self._numbers = _count_numbers(long[len(long) // 2])
        self._width, self._bare = self._width_of(typical), len(typical.strip())

    def resembles(self, line: Line) -> bool:
        text, (foreign, symbols) = line.text, self._foreign_in(line)
        if self._numbers >= _FEWEST_NUMBERS and self._numbers == _count_numbers(line):
            return True
        width = self._width_of(text)
        is_familiar = foreign <= max(_SHARE_OF_MARKERS * symbols, width == self._width)
        is_as_wide = width >= _SIMILAR_WIDTH * self._width or len(text.strip()) == self._bare
        return is_familiar and is_as_wide and not _SIZE_WITH_A_CROSS.match(text)

    def is_a_stranger(self, line: Line) -> bool:
        foreign, symbols = self._foreign_in(line)
        return 2 * foreign > symbols and not self.resembles(line)

    def has_a_new_symbol(self, line: Line) -> bool:
        return self._foreign_in(line)[0] > 0

    def _width_of(self, text: str) -> int:
        return text.count(self._separator) + 1 if self._separator else len(text.strip("\r\n"))

    def _foreign_in(self, line: Line) -> tuple[int, int]:
        """How many of a line's symbols no other row has, and how many symbols it has in all."""
        known = set[str]().union(*(own for n, own in self._symbols.items() if n != id(line)))
        symbols = re.sub(r"[\s,;]", "", line.text[:_LONGEST_HEADER])
        known |= set("01") if known & set("01") and len(set(symbols)) == 1 else set()
        return sum(symbol not in known for symbol in symbols), len(symbols)


def ways_to_trim(filled: list[Line], style: RowStyle) -> list[tuple[float, int, int]]:
    """Each number of lines to leave out above and below, after its doubt. The best come first."""
    ways = []
    bottoms = list(_trims(filled[::-1], style))
    for top, doubt_above, rows_above in _trims(filled, style):
        for bottom, doubt_below, rows_below in bottoms:
            if (count := len(filled) - top - bottom) > 0:
                is_stated = top > 0 and count > 1 and _states(filled[0], count)
                left_out = rows_below + rows_above - (is_stated and style.resembles(filled[0]))
                if top == 0 and _states(filled[0], count - 1) and not style.resembles(filled[0]):
                    doubt_above = _STRANGER_KEPT
                ways.append((doubt_above + doubt_below + _ROW_LEFT_OUT * left_out, top, bottom))
    return sorted(ways)


def _states(line: Line, rows: int) -> bool:
    numbers = re.findall("[0-9]+", line.text)
    return len(numbers) == len(["rows", "columns"]) and str(rows) in numbers


def _trims(lines: list[Line], style: RowStyle) -> Iterator[tuple[int, float, int]]:
    """Each count of first lines, the doubt about the next as a row, and how many look like rows."""
    strangers = takewhile(lambda line: _may_be_no_row(line) and not style.resembles(line), lines)
    count = sum(1 for _ in strangers)
    more = sum(1 for _ in takewhile(_may_be_no_row, lines[count : count + _LINES_IN_DOUBT]))
    for cut in sorted({0, *range(max(0, count - _LINES_IN_DOUBT), count + more + 1)}):
        if cut < len(lines):
            is_odd = _may_be_no_row(lines[cut]) and style.is_a_stranger(lines[cut])
            yield cut, _STRANGER_KEPT if is_odd else 0, sum(map(style.resembles, lines[count:cut]))


def _may_be_no_row(line: Line) -> bool:
    text = line.text.strip()
    is_an_underline = text[0] in "=-~_*" and not text.strip(text[0])
    return is_an_underline or has_numbers_alone(line) or bool(SIZE_AND_MORE.fullmatch(text))
