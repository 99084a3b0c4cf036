"""Cutting the rows of a drawing into cells, whatever separates them."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mazetrace.formats.guess.cell_words import is_number, plain_entry
from mazetrace.formats.guess.edge_lines import is_blank
from mazetrace.formats.guess.layout import Layout
from mazetrace.formats.guess.markers import COMMON_MARKERS
from mazetrace.formats.source import Line, Source, mistake, trimmed

_SAMPLED_ROWS = 60
_DECIDING_SHARE = 0.7  # The share of the rows that shows how they are all written.


class Row(NamedTuple):
    number: int
    entries: Sequence[str]  # A string where each is one character, which is far quicker.


@dataclass(frozen=True)
class Table:
    rows: list[Row]  # As written, with the blank ones. An empty cell is a space.
    is_separated: bool


def cut_into_cells(layout: Layout, source: Source) -> Table:
    if table := separated_table(layout):
        return table
    lines = _without_tabs(layout.written, source)
    if (start := _start_of_spaced_cells([line.text for line in lines])) is not None:
        lines = [Line(number, text[start::2]) for number, text in lines]
    return Table([Row(*line) for line in lines], is_separated=False)


def separated_table(layout: Layout) -> Table | None:
    """Cut the rows into cells, if commas, semicolons, tabs, bars or spaces separate them."""
    sample = [line.text for line in layout.written if not is_blank(line)][:_SAMPLED_ROWS]
    for separator in ",;\t|":
        if _is_separator(separator, sample):
            rows = [_split(line, separator) for line in layout.written]
            return Table(_without_headings(rows), is_separated=True)
    if _is_spaced_table(sample):
        return Table([_split_at_spaces(line) for line in layout.written], is_separated=True)
    return None


def _is_separator(separator: str, texts: list[str]) -> bool:
    if separator == "|":  # Also a wall, so it must be in every row, and after every cell.
        is_regular = len({text.count("|") for text in texts}) == 1 and "|" in texts[0]
        return is_regular and not any(re.search(r"[^\s|]\s*[^\s|]", text) for text in texts)
    # A row of a table has the separator, unless all that follows its first cell was trimmed.
    found = [text for text in texts if separator in text]
    if separator == "\t" and not any("\t" in text.strip() for text in found):
        return False
    if separator == "\t" and any(re.search(r"[#%*█+|][#%*█. -]", text) for text in texts):
        return False  # These tabs indent the rows of a drawing, or stand for runs of spaces.
    single_cells = sum(len(text) == 1 for text in texts)
    return bool(found) and len(found) + single_cells > _DECIDING_SHARE * len(texts)


def _split(line: Line, separator: str) -> Row:
    text = line.text.strip(" ")
    if separator == "|":
        text = text.removeprefix("|").removesuffix("|")
    elif separator != "\t":
        text = text.strip()
    if not text:
        return Row(line.number, "")
    if len(text) % 2 and not text[1::2].strip(separator) and separator not in text[::2]:
        return Row(line.number, text[::2])
    try:
        entries = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise mistake(line.number, 1, str(error)) from None
    return _row_of(line.number, entries)


def _split_at_spaces(line: Line) -> Row:
    text = line.text.strip()
    if not text[1::2].strip() and " " not in text[::2]:
        return Row(line.number, text[::2])
    return _row_of(line.number, text.split())


def _row_of(number: int, entries: list[str]) -> Row:
    plain = {entry: plain_entry(entry) for entry in set(entries)}
    return Row(number, list(map(plain.__getitem__, entries)))


def _is_spaced_table(texts: list[str]) -> bool:
    """Whether spaces separate the cells, which they do only if the floor has a symbol."""
    rows = [_split_at_spaces(Line(0, text[:100_000])).entries for text in texts]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    regular = [
        r for r in rows if len(r) == width and all(len(e) == 1 or is_number(e) for e in set(r))
    ]
    symbols = Counter(symbol for row in regular for entry in row for symbol in entry.upper())
    common = [
        s for s, count in symbols.items() if s not in COMMON_MARKERS and (count > 1 or s in ".0")
    ]
    has_floor = len(common) > 1 or bool({".", "0"} & set(common)) or len(symbols) > 5
    return width > 1 and has_floor and len(regular) > _DECIDING_SHARE * len(rows)


def _start_of_spaced_cells(texts: list[str]) -> int | None:
    """Return the first cell's column, 0 or 1, if every second column is blank."""
    sample = "".join(texts[:_SAMPLED_ROWS])
    if len(sample) - sample.count(" ") >= 8:  # Fewer could fall that way by chance.
        for start in (0, 1):
            is_spaced = not any(text[1 - start :: 2].strip() for text in texts)
            if is_spaced and any(re.search(r"\S \S", text) for text in texts):
                return start
    return None


def _without_tabs(lines: list[Line], source: Source) -> list[Line]:
    """Remove tabs that indent every row, and expand others to give their rows the right length."""
    if not any("\t" in text for _, text in lines):
        return lines
    indents = [text[: len(text) - len(text.lstrip())] for _, text in lines if text.strip()]
    shortest = min(indents, key=len)
    if "\t" in shortest and all(indent.startswith(shortest) for indent in indents):
        lines = trimmed([Line(number, text.removeprefix(shortest)) for number, text in lines])
    if any(text.rstrip(" ").endswith("\t") for _, text in lines):
        lines = trimmed(lines)
    tabbed = [line for line in lines if "\t" in line.text]
    if not tabbed:
        return lines
    for size in (0, 1, 8, 4):
        texts = [text.expandtabs(size) if size else text.lstrip("\t") for _, text in lines]
        lengths = Counter(len(text) for text in texts if text.strip())
        usual = lengths.most_common(1)[0][0]
        changed = [new for (_, old), new in zip(lines, texts, strict=True) if "\t" in old]
        if all(len(text) == usual and "\t" not in text for text in changed):
            if size:
                meaning = "one cell of floor" if size == 1 else f"floor, up to a stop every {size}"
                source.assume(f"a tab, first in line {tabbed[0].number}, is {meaning}")
            return [Line(line.number, text) for line, text in zip(lines, texts, strict=True)]
    cause = "a tab has no certain width; type a space for each cell of floor"
    raise mistake(tabbed[0].number, tabbed[0].text.index("\t") + 1, cause)


def _without_headings(rows: list[Row]) -> list[Row]:
    """Drop the numbers or letters that a spreadsheet puts above the columns and before the rows."""
    places = [place for place, row in enumerate(rows) if "".join(row.entries).strip()]
    if len(places) < 2:
        return rows
    top, body = rows[places[0]].entries, [rows[place].entries for place in places[1:]]
    has_corner = top[0] == " " and _counts_up([row[0] for row in body], least=2)
    # Costs can count up by chance, so an empty corner is needed where the cells are costs.
    has_costs = len(set("".join(body[-1][1:])) & set("23456789")) > 2
    has_headings = _counts_up([entry for entry in top if entry != " "], 2 if has_corner else 5)
    has_corner = has_corner and has_headings
    if has_corner or (has_headings and not has_costs):
        rows = rows[places[0] + 1 :]
    labels = [row.entries[0] for row in rows if "".join(row.entries).strip()]
    if has_corner or (_counts_up(labels, least=4) and not has_costs):
        rows = [Row(number, entries[1:]) for number, entries in rows]
        # A table that was loaded and saved again has a second column of numbers.
        while not has_costs and _counts_up([row[0] for _, row in rows if row], least=4):
            rows = [Row(number, entries[1:]) for number, entries in rows]
    return rows


def _counts_up(entries: list[str], least: int) -> bool:
    """Whether the entries run like 0 1 2, A B C or V1 V2 V3."""
    count = len(entries)
    if count >= min(least, 3) and entries[0] == "A":
        return entries[:26] == [chr(ord("A") + place) for place in range(min(count, 26))]
    first = re.fullmatch(r"(\D*)([01])", entries[0]) if entries else None
    if first is None or count < (2 if first[1] else least):
        return False
    return entries == [f"{first[1]}{int(first[2]) + place}" for place in range(count)]
