"""The ways to cut the rows of a drawing into cells, and one symbol for each cell."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from statistics import mode

from mazetrace.formats.guess.cell_words import is_number, plain_entry
from mazetrace.formats.guess.markers import COMMON_MARKERS
from mazetrace.formats.source import Line, Source, is_blank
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


def cutters_for(lines: list[Line]) -> list[Cutter]:
    """List the separators that these rows may have: commas, semicolons, tabs, bars or spaces."""
    sample = [line.text for line in lines if not is_blank(line)][:_SAMPLED_ROWS]
    cutters: list[Cutter] = [partial(_split, s) for s in ",;\t|" if _is_separator(s, sample)]
    return cutters or ([_split_at_spaces] if _is_spaced_table(sample) else [])


def table_of(
    lines: list[Line], cut: Cutter | None, source: Source
) -> tuple[list[Line], dict[str, str]]:
    """Return the lines with one symbol for each cell, and what each stand-in symbol stands for."""
    if cut is None:  # A sheet with a whole row in each cell pads its lines all the same.
        is_ruled_off = all(text.rstrip().find("|") == len(text.rstrip()) - 1 for _, text in lines)
        ending = '|,;"' if is_ruled_off else ',;"'  # A bar that only ends every row is no cell.
        lines = [Line(number, text.rstrip(ending)) for number, text in lines]
        return _without_blank_columns(_without_tabs(lines, source)), {}
    rows = [(number, cut(text)) for number, text in lines]
    counts = Counter(e for _, row in rows if not isinstance(row, str) for e in row if len(e) > 1)
    # An entry that is hardly used is far likelier a typing error than a kind of cell.
    rare = max(_TYPING_ERRORS, _SHARE_OF_TYPING_ERRORS * sum(len(row) for _, row in rows))
    are_kinds = max(counts.values(), default=0) > rare or bool(source.options.wall)
    are_kinds = are_kinds or list(counts.values()) == [1, 1]  # Two numbers may mark the ends.
    kinds = {e for e in counts if e.isalpha() and counts[e] > rare}
    kinds |= {"-1", *filter(is_number, counts if are_kinds else ())}
    if wrong := next((entry for entry in counts if entry not in kinds), ""):
        number, row = next(each for each in rows if wrong in list(each[1]))
        cause = f"a cell must be one symbol, not {quoted(wrong, 20)}"
        source.blame(number, row.index(wrong) + 1, cause)
    ranked = ["-1", *sorted(counts.keys() - {"-1"}, key=lambda entry: (-counts[entry], entry))]
    symbols = {e: chr(ord(MINUS_ONE) + min(n, _MOST_LONG_ENTRIES)) for n, e in enumerate(ranked)}
    lines = [Line(n, r if isinstance(r, str) else "".join(map(symbols.get, r, r))) for n, r in rows]
    return lines, {symbols[entry]: entry for entry in counts}


def _without_blank_columns(lines: list[Line]) -> list[Line]:
    """Each character is a cell, unless every second column is blank."""
    sample = "".join(text for _, text in lines[:_SAMPLED_ROWS])
    for start in (0, 1) if len(sample) - sample.count(" ") > _SPACED_BY_CHANCE else ():
        is_spaced = not any(text[1 - start :: 2].strip() for _, text in lines)
        if is_spaced and any(re.search(r"\S \S", text) for _, text in lines):
            return [Line(number, text[start::2]) for number, text in lines]
    return lines


def _is_separator(separator: str, texts: list[str]) -> bool:
    found = [text for text in texts if separator in text]
    if not any(separator in text.strip().rstrip(separator) for text in found):
        return False
    if separator == "|":  # A bar is also a wall, so it must be in every row, and after every cell.
        is_regular = len({text.count("|") for text in texts}) == 1
        return is_regular and not any(re.search(r"[^\s|]\s*[^\s|]", text) for text in texts)
    if separator == "\t" and any(re.search(r"[#%*█+|][#%*█. -]", text) for text in texts):
        return False  # These tabs indent the rows of a drawing, or stand for runs of spaces.
    # A row of a table has the separator, unless all that follows its first cell was trimmed.
    return len(found) + sum(len(text) == 1 for text in texts) > _DECIDING_SHARE * len(texts)


def _split(separator: str, text: str) -> Sequence[str]:
    text = text.strip(" " if separator == "\t" else None)
    text = text.removeprefix("|").removesuffix("|") if separator == "|" else text
    if not (text[1::2].strip(separator) or separator in text[::2] or text.endswith(separator)):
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
    if 2 * sum(" " in text for text in texts) < len(texts):
        return False
    rows = [_split_at_spaces(text[:100_000]) for text in texts]
    width = mode(map(len, rows))
    regular = [
        r for r in rows if len(r) == width and all(len(e) == 1 or is_number(e) for e in {*r})
    ]
    symbols = Counter("".join("".join(row[:_SAMPLED_CELLS]) for row in regular).upper())
    common = {s for s, n in symbols.items() if s not in COMMON_MARKERS and (n > 1 or s in ".0")}
    has_floor = len(common) > 1 or bool({".", "0"} & common) or len(symbols) > _SURELY_CELLS
    return width > 1 and has_floor and len(regular) > _DECIDING_SHARE * len(rows)


def _without_tabs(lines: list[Line], source: Source) -> list[Line]:
    """Remove tabs that indent or end rows, and expand others to give rows the right length."""
    if not any("\t" in text for _, text in lines):
        return lines
    indent = min((text[: -len(text.lstrip())] for _, text in lines if text.strip()), key=len)
    margin = indent[: indent.rfind("\t") + 1]
    lines = [Line(n, re.sub(r"\t\s*$", "", text.removeprefix(margin))) for n, text in lines]
    if len({len(text.lstrip("\t")) for _, text in lines if text.strip()}) == 1:
        lines = [Line(number, text.lstrip("\t")) for number, text in lines]
    tabbed = [line for line in lines if "\t" in line.text]
    usual = mode([len(text) for _, text in lines if text and "\t" not in text] or [0])
    size = next((n for n in _TAB_STOPS if all(len(t.expandtabs(n)) == usual for _, t in tabbed)), 0)
    if tabbed and size:
        meaning = "one cell of floor" if size == 1 else f"floor, up to a stop every {size}"
        source.assume(f"a tab, first in line {tabbed[0].number}, is {meaning}")
    elif tabbed:
        cause = "a tab has no certain width; type a space for each cell of floor"
        source.blame(tabbed[0].number, tabbed[0].text.index("\t") + 1, cause)
    return [Line(number, text.expandtabs(size or 1)) for number, text in lines]
