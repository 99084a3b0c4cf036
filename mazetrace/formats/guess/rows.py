"""Telling the rows of a drawing from other lines, such as titles, remarks and headers."""

import re
from collections import Counter

from mazetrace.formats.guess.cell_words import are_cell_words, is_number
from mazetrace.formats.guess.header import LONGEST_HEADER, numbers_in
from mazetrace.formats.source import Line

_LETTERS = re.compile(r"[^\W\d_]{2,}")
_LETTERS_OF_A_WORD = 3  # Two different letters may be wall and floor, if they are Latin.
_FEW_LINES, _FEW_LETTERS = 2, 6  # More lines than this, spelt with so few letters, are no words.
_SHARED_WITH_A_ROW = 0.8
_REMARK = re.compile(r"\s(?://|/\*|<-|←)")

# Runs of these letters are rows of a maze, as in XOOSX, and not words.
_MAZE_LETTERS = frozenset("XOSEGFABPW")
_OTHER_LETTER = re.compile(rf"(?i)[^\W\d_{''.join(_MAZE_LETTERS)}]")
_NO_WORDS = bytes(code for code in range(128) if not _OTHER_LETTER.match(chr(code)))

_SIZE_WITH_A_CROSS = re.compile(r"\s*[1-9][0-9]{0,4} ?[x×] ?[1-9]")
_SAMPLED_ROWS = 21
_SIMILAR_WIDTH = 0.7
_SHARE_OF_MARKERS = 0.34  # So many of a row's symbols may be found in no other row.
_FEWEST_NUMBERS = 3  # A line with as many numbers as the rows is one, unless it may be a size.


def rows_among(lines: list[Line]) -> list[Line | None]:
    """Return each line that may be a row, without any remark, and None for each line of words."""
    rows = [None if _is_prose(line.text) else line for line in lines]
    lettered = {line.text for line in lines if line.text.isalpha()} if None in rows else set()
    if len(lettered) > _FEW_LINES and len(set("".join(lettered))) <= _FEW_LETTERS:
        rows = [each if each.text in lettered else rows[n] for n, each in enumerate(lines)]
    for place in [place for place, row in enumerate(rows) if row is None]:
        beside = [row.text for row in rows[max(0, place - 1) : place + 2] if row]
        rows[place] = _row_with_words(lines[place], beside)
    return rows


def _is_prose(text: str) -> bool:
    if text[:4].lower() == "sep=":
        return True
    if text.isascii() and not text.encode().translate(None, _NO_WORDS):
        return False  # This settles most rows, many times faster than the search below.
    is_table_row = max(map(text.count, ",;\t")) > 1 and not re.search(r"[=:]|\w \w", text)
    words = [
        word
        for word in _LETTERS.findall(text.upper())
        if len(set(word)) >= _LETTERS_OF_A_WORD - (not word.isascii())
        and not (set(word) <= _MAZE_LETTERS or word in ("TRUE", "FALSE", "INF"))
    ]
    return bool(words) and not (is_table_row and are_cell_words(words))


def _row_with_words(line: Line, beside: list[str]) -> Line | None:
    """Keep a line with words as a row if they follow it, or if they only damage it."""
    widths = [len(text.rstrip()) for text in beside if text.strip()]
    is_between_rows = len(widths) > 1 and widths[0] == widths[1]
    has_remark = is_between_rows and line.text[widths[0] :].startswith(" ")
    row = line.text[: widths[0]] if has_remark else _REMARK.split(line.text, maxsplit=1)[0]
    if len(row.strip()) >= _LETTERS_OF_A_WORD and not _is_prose(row):
        return Line(line.number, row.rstrip())
    text = line.text.strip()
    is_walled_in = is_between_rows and len(line.text.rstrip()) == widths[0] and text[0] == text[-1]
    is_walled_in = is_walled_in and (not text[0].isalnum() or text[0] == beside[0].strip()[0])
    return line if is_walled_in or any(_is_like(each.strip(), text) for each in beside) else None


def _is_like(row: str, text: str) -> bool:
    """Whether one odd entry spoils a sheet's row. A title stands alone, and is not like #REF!."""
    for separator in (",", ";", "\t", None):
        entries = text.split(separator)
        if len(entries) == len(row.split(separator)) >= _FEWEST_NUMBERS:
            first, *rest = list(filter(None, map(str.strip, entries)))
            odd = [entry for entry in (first, *rest) if len(entry) > 1 and not is_number(entry)]
            # A title may be followed by the maze's size.
            is_a_title = odd == [first] and max(map(len, rest), default=0) != 1
            if separator or all(map(is_number, row.split())):
                return len(odd) == 1 and (odd[0].startswith("#") or not is_a_title)
    shared = sum(map(text.count, set(row) - {" "}))
    return abs(len(text) - len(row)) <= 1 and shared >= _SHARED_WITH_A_ROW * len(text)


def _count_entries(text: str) -> int:
    """Count the entries in a row of numbers and marks. A line without a number has none."""
    entries = re.findall(r"[^\s,;]+", text[:LONGEST_HEADER])
    are_cells = all(len(entry) == 1 or is_number(entry) for entry in entries)
    return len(entries) if are_cells and any(map(is_number, entries)) else len(numbers_in(text))


class RowStyle:
    """The style of a drawing's rows, as its long lines show it. Headers are short."""

    def __init__(self, filled: list[Line]) -> None:
        least = _SIMILAR_WIDTH * sorted(len(line.text.rstrip()) for line in filled)[-2:][0]
        long = [line for line in filled if len(line.text) >= least]
        self._sample = {*long[:: 1 + len(long) // _SAMPLED_ROWS], long[-1]}
        self._rows_with = Counter(s for _, text in self._sample for s in set(text[:LONGEST_HEADER]))
        self._typical = typical = long[len(long) // 2].text
        self._separator = next((each for each in ",;\t" if each in typical.lstrip()), "")
        self._entries = _count_entries(typical)

    def resembles(self, line: Line) -> bool:
        text, typical = line.text, self._typical
        if self._entries >= _FEWEST_NUMBERS and self._entries == _count_entries(text):
            return True
        width, usual = self._width_of(text), self._width_of(typical)
        foreign, symbols = self.foreign_in(line)
        is_familiar = foreign <= max(_SHARE_OF_MARKERS * symbols, width == usual)
        is_as_wide = width >= _SIMILAR_WIDTH * usual or len(text.strip()) == len(typical.strip())
        return is_familiar and is_as_wide and not _SIZE_WITH_A_CROSS.match(text)

    def has_only_its_symbols(self, line: Line) -> bool:
        foreign, symbols = self.foreign_in(line)
        return not foreign and symbols > _FEWEST_NUMBERS and len(set(line.text.strip())) > 1

    def is_a_stranger(self, line: Line) -> bool:
        foreign, symbols = self.foreign_in(line)
        return 2 * foreign > symbols and not self.resembles(line)

    def foreign_in(self, line: Line) -> tuple[int, int]:
        """Count a line's symbols that no other row has, and all of its symbols."""
        text, own = line.text[:LONGEST_HEADER], int(line in self._sample)
        symbols = set(text) - set(" \t,;")
        known = {symbol for symbol in symbols if self._rows_with[symbol] > own}
        return sum(map(text.count, symbols - known)), sum(map(text.count, symbols))

    def _width_of(self, text: str) -> int:
        return text.count(self._separator) + 1 if self._separator else len(text)
