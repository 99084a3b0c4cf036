"""What a drawing's rows are like, so that other lines can be told from them."""

import re
from collections import Counter

from mazetrace.formats.guess.header import LONGEST_HEADER, numbers_in
from mazetrace.formats.source import Line

_SIZE_WITH_A_CROSS = re.compile(r"\s*[1-9][0-9]{0,4} ?[x×] ?[1-9]")
_SAMPLED_ROWS = 21
_SIMILAR_WIDTH = 0.7
_SHARE_OF_MARKERS = 0.34  # So many of a row's symbols may be found in no other row.
_FEWEST_NUMBERS = 3  # A line with as many numbers as the rows is one, unless it may be a size.


class RowStyle:
    """The style of a drawing's rows, as its long lines show it. Headers are short."""

    def __init__(self, filled: list[Line]) -> None:
        least = _SIMILAR_WIDTH * sorted(len(line.text.rstrip()) for line in filled)[-2:][0]
        long = [line for line in filled if len(line.text) >= least]
        self._sample = {*long[:: 1 + len(long) // _SAMPLED_ROWS], long[-1]}
        self._rows_with = Counter(s for _, text in self._sample for s in set(text[:LONGEST_HEADER]))
        self._typical = typical = long[len(long) // 2].text
        self._separator = next((each for each in ",;\t" if each in typical.lstrip()), "")
        self._numbers = len(numbers_in(typical))

    def resembles(self, line: Line) -> bool:
        text, typical = line.text, self._typical
        if self._numbers >= _FEWEST_NUMBERS and self._numbers == len(numbers_in(text)):
            return True
        width, usual = self._width_of(text), self._width_of(typical)
        foreign, symbols = self.foreign_in(line)
        is_familiar = foreign <= max(_SHARE_OF_MARKERS * symbols, width == usual)
        is_as_wide = width >= _SIMILAR_WIDTH * usual or len(text.strip()) == len(typical.strip())
        return is_familiar and is_as_wide and not _SIZE_WITH_A_CROSS.match(text)

    def is_a_stranger(self, line: Line) -> bool:
        foreign, symbols = self.foreign_in(line)
        return 2 * foreign > symbols and not self.resembles(line)

    def foreign_in(self, line: Line) -> tuple[int, int]:
        """Count a line's symbols that no other row has, and all of its symbols."""
        text, own = line.text[:LONGEST_HEADER], int(line in self._sample)
        symbols = set(text) - set(" \t,;")
        known = {symbol for symbol in symbols | {"0", "1"} if self._rows_with[symbol] > own}
        if symbols in ({"0"}, {"1"}) and known:  # An outer wall may be the only row of its digit.
            known = symbols
        return sum(map(text.count, symbols - known)), sum(map(text.count, symbols))

    def _width_of(self, text: str) -> int:
        return text.count(self._separator) + 1 if self._separator else len(text)
