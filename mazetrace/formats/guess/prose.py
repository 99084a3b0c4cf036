"""Telling lines of words, such as titles and remarks, from the rows of a drawing."""

import re

from mazetrace.formats.guess.cell_words import CELL_WORDS
from mazetrace.formats.source import Line

_LETTERS = re.compile(r"[^\W\d_]{2,}")
_LETTERS_OF_A_WORD = 3  # Two different letters may be wall and floor, if they are Latin.
_SHARED_WITH_A_ROW = 0.8
_LONGEST_WITH_A_REMARK = 100_000

# Runs of these letters are rows of a maze, as in XOOSX, and not words.
_MAZE_LETTERS = frozenset("XOSEGFABPW")
_NO_WORDS = bytes(
    code for code in range(128) if not chr(code).isalpha() or chr(code).upper() in _MAZE_LETTERS
)


def is_prose(line: Line) -> bool:
    text = line.text
    if text[:4].lower() == "sep=":
        return True
    if text.isascii() and not text.encode().translate(None, _NO_WORDS):
        return False  # This settles most rows, many times faster than the search below.
    is_table_row = max(map(text.count, ",;\t")) > 1 and "=" not in text and ":" not in text
    for match in _LETTERS.finditer(text):
        word = match[0].upper()
        if word in ("TRUE", "FALSE", "INF") or (is_table_row and word in CELL_WORDS):
            continue
        letters = set(word)
        if (
            len(letters) >= _LETTERS_OF_A_WORD - (not word.isascii())
            and not letters <= _MAZE_LETTERS
        ):
            return True
    return False


def prose_flags(lines: list[Line]) -> list[bool]:
    """Say of each line whether it is prose. A row with a word in it is not: it is damaged."""
    flags = [is_prose(line) for line in lines]
    for place in [place for place, flag in enumerate(flags) if flag]:
        text = lines[place].text.strip()
        near = [n for n in (place - 1, place + 1) if 0 <= n < len(lines)]
        beside = [lines[n].text.strip() for n in near if not flags[n]]
        is_walled_in = [len(text)] * 2 == list(map(len, beside)) and text[0] == text[-1]
        is_a_row = any(_is_a_row_like(each, text) for each in beside)
        flags[place] = not (
            is_a_row or (is_walled_in and (not text[0].isalnum() or beside[0][0] == text[0]))
        )
    return flags


def _is_a_row_like(neighbour: str, text: str) -> bool:
    """Whether one odd entry spoils a sheet's row. A title stands alone, and is not like #REF!."""
    for separator in ",;\t":
        if text.count(separator) == neighbour.count(separator) > 1:
            filled = list(filter(None, map(str.strip, text.split(separator))))
            odd = [entry for entry in filled if len(entry) > 1]
            return len(odd) == 1 and (len(filled) > 1 or odd[0].startswith("#"))
    shared = sum(map(text.count, set(neighbour) - {" "}))
    return len(text) == len(neighbour) and shared >= _SHARED_WITH_A_ROW * len(text)


def without_remarks(lines: list[Line]) -> list[Line]:
    """Cut off words that stand to the right of a row."""
    cut = list(lines)
    for place, line in enumerate(lines):
        if len(line.text) < _LONGEST_WITH_A_REMARK and is_prose(line):
            row, *remark = re.split(r"\s(?://|/\*|<-|←)", line.text, maxsplit=1)
            beside = [cut[n] for n in (place - 1, place + 1) if 0 <= n < len(lines)]
            widths = [len(b.text.rstrip()) for b in beside if b.text.strip() and not is_prose(b)]
            is_inside = widths == widths[:1] * 2 != [] and line.text[widths[0] :][:1] == " "
            bare = Line(line.number, (line.text[: widths[0]] if is_inside else row).rstrip())
            if (
                (remark or is_inside)
                and len(bare.text.strip()) >= _LETTERS_OF_A_WORD
                and not is_prose(bare)
            ):
                cut[place] = bare
    return cut
