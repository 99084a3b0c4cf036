"""The ways to cut the rows of a drawing into cells, and one symbol for each cell."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from mazetrace.formats.guess.cell_words import is_number, plain_entry
from mazetrace.formats.guess.edge_lines import is_blank
from mazetrace.formats.guess.markers import COMMON_MARKERS
from mazetrace.formats.source import Line, Source, trimmed
from mazetrace.wording import quoted

# An entry of several characters, such as 255, is given a character for private use in its place.
MINUS_ONE = "\ue000"
_MOST_LONG_ENTRIES = 256
_SHARE_OF_TYPING_ERRORS = 0.02
_TYPING_ERRORS = 2

_SAMPLED_ROWS, _SAMPLED_CELLS = 60, 200
_DECIDING_SHARE = 0.7  # The share of the rows that shows how they are all written.
_SPACED_BY_CHANCE = 7  # So many symbols can all fall in every second column by chance.
_SURELY_CELLS = 5  # With more kinds of symbol than this, one of them is floor.
_TAB_STOPS = (1, 8, 4)

Cutter = Callable[[str], Sequence[str]]  # It gives a string where each cell is one character.


class Table(NamedTuple):
    lines: list[Line]  # As written, with the blank ones. An empty cell is a space.
    long_entries: dict[str, str]  # What each stand-in symbol stands for.


def cutters_for(lines: list[Line]) -> Iterator[Cutter]:
    """Each of commas, semicolons, tabs, bars and spaces that may separate these rows' cells."""
    sample = [line.text for line in lines if not is_blank(line)][:_SAMPLED_ROWS]
    yield from (partial(_split, each) for each in ",;\t|" if _is_separator(each, sample))
    if _is_spaced_table(sample):
        yield _split_at_spaces


def separated_table(lines: list[Line], cut: Cutter, source: Source) -> Table:
    rows = [(number, cut(text)) for number, text in lines]
    counts = Counter(e for _, row in rows if not isinstance(row, str) for e in row if len(e) > 1)
    # An entry that is hardly used is far likelier a typing error than a kind of cell.
    rare = max(_TYPING_ERRORS, _SHARE_OF_TYPING_ERRORS * sum(len(row) for _, row in rows))
    are_kinds = max(counts.values(), default=0) > rare or bool(source.options.wall)
    are_kinds = are_kinds or list(counts.values()) == [1, 1]  # Two numbers may mark the ends.
    for entry in counts:
        if entry != "-1" and not (are_kinds and is_number(entry)):
            number, row = next(each for each in rows if entry in list(each[1]))
            cause = f"a cell must be one symbol, not {quoted(entry, 20)}"
            source.blame(number, list(row).index(entry) + 1, cause)
            break
    ranked = ["-1", *sorted(counts.keys() - {"-1"}, key=lambda entry: (-counts[entry], entry))]
    symbols = {e: chr(ord(MINUS_ONE) + min(n, _MOST_LONG_ENTRIES)) for n, e in enumerate(ranked)}
    texts = [
        row if isinstance(row, str) else "".join(map(symbols.get, row, row)) for _, row in rows
    ]
    lines = [Line(line.number, text) for line, text in zip(lines, texts, strict=True)]
    return Table(lines, {symbols[entry]: entry for entry in counts})


def unseparated_table(lines: list[Line], source: Source) -> Table:
    """Each character is a cell, unless every second column is blank."""
    lines = _without_tabs(lines, source)
    texts = [line.text for line in lines]
    sample = "".join(texts[:_SAMPLED_ROWS])
    for start in (0, 1) if len(sample) - sample.count(" ") > _SPACED_BY_CHANCE else ():
        is_spaced = not any(text[1 - start :: 2].strip() for text in texts)
        if is_spaced and any(re.search(r"\S \S", text) for text in texts):
            return Table([Line(number, text[start::2]) for number, text in lines], {})
    return Table(lines, {})


def _is_separator(separator: str, texts: list[str]) -> bool:
    if separator == "|":  # A bar is also a wall, so it must be in every row, and after every cell.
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


def _split(separator: str, text: str) -> Sequence[str]:
    text = text.strip(" " if separator == "\t" else None)
    text = text.removeprefix("|").removesuffix("|") if separator == "|" else text
    if not text or (
        len(text) % 2 and not text[1::2].strip(separator) and separator not in text[::2]
    ):
        return text[::2]
    if '"' not in text or len(text) > csv.field_size_limit():
        return _plain(text.split(separator))
    return _plain(next(csv.reader([text], delimiter=separator, skipinitialspace=True)))


def _split_at_spaces(text: str) -> Sequence[str]:
    text = text.strip()
    return text[::2] if not text[1::2].strip() and " " not in text[::2] else _plain(text.split())


def _plain(entries: list[str]) -> Sequence[str]:
    plain = {entry: plain_entry(entry) for entry in set(entries)}
    cells = list(map(plain.__getitem__, entries))
    return "".join(cells) if max(map(len, plain.values())) == 1 else cells


def _is_spaced_table(texts: list[str]) -> bool:
    """Whether spaces separate the cells, which they do only if the floor has a symbol."""
    rows = [_split_at_spaces(text[:100_000]) for text in texts]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    regular = [
        r for r in rows if len(r) == width and all(len(e) == 1 or is_number(e) for e in {*r})
    ]
    symbols = Counter("".join("".join(row[:_SAMPLED_CELLS]) for row in regular).upper())
    common = {s for s, n in symbols.items() if s not in COMMON_MARKERS and (n > 1 or s in ".0")}
    has_floor = len(common) > 1 or bool({".", "0"} & common) or len(symbols) > _SURELY_CELLS
    return width > 1 and has_floor and len(regular) > _DECIDING_SHARE * len(rows)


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
    tabbed = [place for place, line in enumerate(lines) if "\t" in line.text]
    for size in (0, *_TAB_STOPS) if tabbed else ():
        texts = [text.expandtabs(size) if size else text.lstrip("\t") for _, text in lines]
        usual = Counter(len(text) for text in texts if text.strip()).most_common(1)[0][0]
        if all(len(texts[place]) == usual and "\t" not in texts[place] for place in tabbed):
            if size:
                meaning = "one cell of floor" if size == 1 else f"floor, up to a stop every {size}"
                source.assume(f"a tab, first in line {lines[tabbed[0]].number}, is {meaning}")
            return [Line(line.number, text) for line, text in zip(lines, texts, strict=True)]
    for number, text in (lines[place] for place in tabbed[:1]):
        cause = "a tab has no certain width; type a space for each cell of floor"
        source.blame(number, text.index("\t") + 1, cause)
    return [Line(number, text.replace("\t", " ")) for number, text in lines]
