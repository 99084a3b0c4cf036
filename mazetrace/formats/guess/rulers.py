"""The numbers or letters that a spreadsheet or a program puts above columns and before rows."""

import re
from string import ascii_uppercase

from mazetrace.formats.source import Line, is_blank, without_blank_ends

# Fewer headings or labels than these may be cells, such as 0 1 2 3 where 2 and 3 mark the ends.
_SURE_HEADINGS, _SURE_LABELS = 5, 4
_MOST_KINDS_OF_CELL = 5  # A grid with more different digits has costs, which can count up.
_LOOKED_AT = 2_000
_NAME_IN_THE_CORNER = re.compile(r"^[A-Za-z]{2}[^,;\t]*+(?=[,;\t])|Unnamed: 0")  # As pandas has it.


def without_rulers(rows: list[Line]) -> list[Line]:
    filled = [line for line in rows if not is_blank(line)]
    if len(filled) <= 1:
        return rows
    top = _NAME_IN_THE_CORNER.sub("", filled[0].text)
    headings, has_corner = _count_headings(top), re.match(r'\s|[,;]|""', top)
    body = without_blank_ends(rows[rows.index(filled[1]) :]) if headings else rows
    if headings > 1 and has_corner and (bare := _without_labels(body, least=2)):
        return _without_labels(bare, _SURE_LABELS) or bare  # A table saved twice has two columns.
    middle = filled[len(filled) // 2].text[:_LOOKED_AT].lstrip("0123456789 ")
    if len(set(middle + filled[-1].text[2:_LOOKED_AT]) & set("0123456789")) > _MOST_KINDS_OF_CELL:
        return rows
    rows = body if headings >= _SURE_HEADINGS else rows
    return _without_labels(rows, _SURE_LABELS) or rows


def _count_headings(text: str) -> int:
    """How many entries run like 0 1 2, A B C or V1 V2 V3. Letters count double, as no cell does."""
    entries = re.findall(r"[^\s,;|\"\[\]]+", text[:_LOOKED_AT])
    entries = entries[:-1] if len(text) > _LOOKED_AT else entries
    digits = "".join(entries)
    first = re.fullmatch(r"(\D*)([01])", entries[0]) if entries else None
    if first and entries == [f"{first[1]}{int(first[2]) + n}" for n in range(len(entries))]:
        return len(entries) * (2 if first[1] else 1)
    if digits.startswith(("01", "12")) and digits in "0123456789" * (2 + len(digits) // 10):
        return len(digits)
    letters = entries[: len(ascii_uppercase)]
    return 2 * len(entries) if letters == list(ascii_uppercase[: len(letters)]) else 0


def _without_labels(rows: list[Line], least: int) -> list[Line]:
    """The rows without the numbers before them, or nothing if those do not count up."""
    bare, counted, first = [], 0, None
    for line in without_blank_ends(rows):  # A blank row that has a number is a row of floor.
        label = re.match(r' *["\[]?([0-9]{1,9})(?:"|,\]|:)?(?:[,;|\t ]|$)', line.text)
        if not is_blank(line):
            first = int(label[1]) if label and first is None else first
            if label is None or first not in (0, 1) or int(label[1]) != first + counted:
                return []
            counted += 1
        bare.append(Line(line.number, line.text[label.end() :] if label else line.text))
    return bare if counted >= least else []
