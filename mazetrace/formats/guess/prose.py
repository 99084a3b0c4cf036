"""Telling lines of words, such as titles and remarks, from the rows of a drawing."""

import re

from mazetrace.formats.guess.cell_words import CELL_WORDS
from mazetrace.formats.source import Line

LETTERS = re.compile(r"[^\W\d_]{2,}")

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
    is_table_row = max(map(text.count, ",;\t")) >= 2 and "=" not in text and ":" not in text
    for match in LETTERS.finditer(text):
        word = match[0].upper()
        if word in ("TRUE", "FALSE", "INF") or (is_table_row and word in CELL_WORDS):
            continue
        letters = set(word)
        if len(letters) >= (3 if word.isascii() else 2) and not letters <= _MAZE_LETTERS:
            return True
    return False


def prose_flags(lines: list[Line]) -> list[bool]:
    """Say of each line whether it is prose. A line within the outer wall never is."""
    flags = [is_prose(line) for line in lines]
    for place in range(1, len(lines) - 1):
        if flags[place] and not flags[place - 1]:
            above, row, below = (line.text.strip() for line in lines[place - 1 : place + 2])
            is_aligned = len(above) == len(row) == len(below)
            flags[place] = not (is_aligned and not row[0].isalnum() and row[0] == row[-1])
    return flags


def without_remarks(lines: list[Line]) -> list[Line]:
    """Cut off words that stand to the right of a row."""
    cut = list(lines)
    for place, line in enumerate(lines):
        if len(line.text) < 100_000 and is_prose(line):
            row, *remark = re.split(r"\s(?://|/\*|<-|←)", line.text, maxsplit=1)
            beside = [cut[n] for n in (place - 1, place + 1) if 0 <= n < len(lines)]
            widths = [len(b.text.rstrip()) for b in beside if b.text.strip() and not is_prose(b)]
            is_inside = (
                len(widths) == 2 and widths[0] == widths[1] and line.text[widths[0] :][:1] == " "
            )
            bare = Line(line.number, (line.text[: widths[0]] if is_inside else row).rstrip())
            if (remark or is_inside) and len(bare.text.strip()) > 2 and not is_prose(bare):
                cut[place] = bare
    return cut
