"""Lines of text as a rectangle of symbols, one for each cell."""

import csv
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shared.errors import BadInput
from shared.formats.guess.layout import Layout, dedented, is_blank
from shared.formats.source import Line, mistake
from shared.system.arrays import Bools
from shared.wording import quoted

_WORDS = {"TRUE": "1", "FALSE": "0", "-1": "#", "255": "1", "": " "}


@dataclass(frozen=True)
class CharacterGrid:
    """Upper-case code points. Short rows are padded with spaces."""

    codes: NDArray[np.unsignedinteger[Any]]
    lines: list[Line]

    @classmethod
    def of(cls, lines: list[Line], most_characters: int, width: int = 0) -> "CharacterGrid":
        width = max(width, *(len(line.text) for line in lines))
        if len(lines) * width > most_characters:
            raise BadInput(
                f"{len(lines)} lines of {width} is past the limit of {most_characters:,}"
            )
        text = "".join([line.text.ljust(width) for line in lines])
        if text.isascii():
            codes = np.frombuffer(text.encode().upper(), np.uint8)
            return cls(codes.reshape(len(lines), width), lines)
        wide = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4").copy()
        wide[(wide >= ord("a")) & (wide <= ord("z"))] -= 32
        return cls(wide.reshape(len(lines), width), lines)

    def where(self, symbols: str) -> Bools:
        found = np.zeros(self.codes.shape, bool)
        for symbol in symbols:
            if ord(symbol) <= np.iinfo(self.codes.dtype).max:
                found |= self.codes == ord(symbol)
        return found

    def place_of(self, row: int, col: int) -> tuple[int, int]:
        """A cell's line and column, as an editor or a spreadsheet would count them."""
        return self.lines[row].number, col + 1


def count_symbols(codes: NDArray[np.unsignedinteger[Any]]) -> dict[str, int]:
    """Commonest first."""
    counts, rest = {}, codes.ravel()
    if codes.dtype == np.uint8:
        # A maze is nearly all a few symbols, and taking those out is far faster than a histogram.
        data = rest.tobytes()
        for _ in range(6):
            if data:
                shorter = data.translate(None, data[:1])
                counts[chr(data[0])], data = len(data) - len(shorter), shorter
        rest = np.frombuffer(data, np.uint8)
    values, totals = np.unique(rest, return_counts=True)
    counts |= dict(zip(map(chr, values.tolist()), totals.tolist(), strict=True))
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def one_symbol_a_cell(layout: Layout) -> tuple[list[Line], bool]:
    """The rows without separators or indentation, and whether there were separators."""
    texts = [line.text for line in layout.filled]
    for separator in ",;\t":
        if sum(separator in text.lstrip() for text in texts) > 0.7 * len(texts):
            return _without_margins([_split(line, separator) for line in layout.rows]), True
    texts = dedented(["" if is_blank(line) else line.text for line in layout.rows])
    filled = [text for text in texts if text]
    is_spaced = all(not text[1::2].strip() for text in filled) and max(map(len, filled)) > 3
    if is_spaced and any(text[2::4].strip() for text in filled):
        texts = [text[::2] for text in texts]
    elif " " in filled[0] and _is_table(filled):
        texts = ["".join(map(_symbol, text.split())) for text in texts]
    return [Line(line.number, text) for line, text in zip(layout.rows, texts, strict=True)], False


def _is_table(texts: list[str]) -> bool:
    count = len(texts[0].split())
    return len(texts) > 1 and all(
        len(entries := text.split()) == count and all(len(_symbol(e)) == 1 for e in entries)
        for text in texts
    )


def _symbol(entry: str) -> str:
    entry = entry.strip()
    if len(entry) == 1:
        return entry
    if len(entry) >= 2 and entry[0] == entry[-1] and entry[0] in "'\"":
        entry = entry[1:-1].strip()
    number = re.fullmatch(r"([0-9])(?:[.,]0*)?(?:[eE]\+0+)?", entry)
    return number[1] if number else _WORDS.get(entry.upper(), entry)


def _split(line: Line, separator: str) -> tuple[int, str | list[str]]:
    text = line.text if separator == "\t" else line.text.strip()
    if is_blank(line):
        return line.number, ""
    if not text[1::2].strip(separator) and separator not in text[::2]:
        return line.number, text[::2]
    try:
        entries = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise mistake(line.number, 1, str(error)) from None
    return line.number, [_symbol(entry) for entry in entries]


def _without_margins(rows: list[tuple[int, str | list[str]]]) -> list[Line]:
    """Drop what a spreadsheet adds: numbered or lettered headings, and empty columns."""
    if _is_heading([entry for entry in rows[0][1] if entry != " "]) and len(rows) > 1:
        rows = rows[1:]
    skip = int(_is_heading([entries[0] for _, entries in rows if entries]))
    lines = []
    for number, entries in rows:
        text = entries[skip:] if isinstance(entries, str) else "".join(entries[skip:])
        if len(text) != len(entries[skip:]):
            column, entry = next(
                (n, e) for n, e in enumerate(entries, 1) if n > skip and len(e) != 1
            )
            raise mistake(number, column, f"a cell must be one symbol, not {quoted(entry, 20)}")
        lines.append(Line(number, text.rstrip()))
    margin = min((len(t) - len(t.lstrip()) for _, t in lines if t), default=0)
    return [Line(number, text[margin:]) for number, text in lines]


def _is_heading(entries: list[str]) -> bool:
    count = len(entries)
    if count > 1 and entries == [f"V{place + 1}" for place in range(count)]:  # R's.
        return True
    if count < 4 or entries[0] not in ("0", "1", "A"):
        return False
    if entries[0] == "A":
        return entries[:26] == [chr(ord("A") + place) for place in range(min(count, 26))]
    return entries == [str(int(entries[0]) + place) for place in range(count)]
