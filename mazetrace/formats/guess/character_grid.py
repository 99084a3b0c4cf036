"""Lines of text as a rectangle of symbols, one for each cell."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazetrace.errors import BadInput
from mazetrace.formats.draft import cells_where
from mazetrace.formats.source import Line, mistake
from mazetrace.limits import MAX_CELLS
from mazetrace.maze.direction import Cell
from mazetrace.system.arrays import Bools


class CharacterGrid(NamedTuple):
    """A drawing's symbols as upper-case code points. Short rows are padded with spaces."""

    codes: NDArray[np.unsignedinteger[Any]]
    lines: list[Line]
    long_entries: Mapping[str, str] = {}  # These are keyed by their stand-in symbols.

    @classmethod
    def of(cls, lines: list[Line], width: int = 0, most: int = MAX_CELLS) -> "CharacterGrid":
        width = max(width, *(len(line.text) for line in lines))
        if len(lines) * width > most:
            raise BadInput(f"{len(lines)} lines of {width} is past the limit of {most:,}")
        text = "".join([line.text.ljust(width) for line in lines])
        if text.isascii():
            codes = np.frombuffer(text.encode().upper(), np.uint8)
            return cls(codes.reshape(len(lines), width), lines)
        wide = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4").copy()
        wide[(wide >= ord("a")) & (wide <= ord("z"))] -= 32
        return cls(wide.reshape(len(lines), width), lines)

    def where(self, symbols: str) -> Bools:
        found: Bools = self.codes == ord(symbols[0]) if symbols else np.zeros_like(self.codes, bool)
        for symbol in symbols[1:]:
            found |= self.codes == ord(symbol)
        return found

    def first(self, symbols: str) -> Cell:
        return divmod(int(self.where(symbols).argmax()), int(self.codes.shape[1]))

    def entry_of(self, symbol: str) -> str:
        """The symbol as the file has it."""
        return self.long_entries.get(symbol, symbol)

    def name_of(self, symbol: str) -> str:
        return repr(self.entry_of(symbol))

    def check_none_of(self, astray: Bools, fault: str) -> None:
        """Refuse the drawing at the first of these cells, if there is one."""
        for row, col in cells_where(astray)[:1]:
            raise mistake(*self.place_of(row, col), f"{chr(self.codes[row, col])!r} {fault}")

    def place_of(self, row: int, col: int) -> tuple[int, int]:
        """A cell's line and column, as an editor or a spreadsheet would count them."""
        return self.lines[row].number, col + 1


def check_lengths(lines: list[Line], width: int, given_by: str) -> None:
    for number, text in lines:
        if len(text) != width:
            cause = f"this row has {len(text)} cells, {given_by} {width}"
            raise mistake(number, min(len(text), width) + 1, cause)


def count_symbols(codes: NDArray[np.unsignedinteger[Any]]) -> dict[str, int]:
    """Count each symbol, and list the commonest first."""
    counts, rest = {}, codes.ravel()
    if codes.dtype == np.uint8:
        # A maze is nearly all a few symbols, and taking those out is far faster than a histogram.
        data = rest.tobytes()
        for _ in range(6):
            if data:
                shorter = data.translate(None, data[:1])
                counts[chr(data[0])], data = len(data) - len(shorter), shorter
        rest = np.frombuffer(data, np.uint8)
    if rest.size:
        values, totals = np.unique(rest, return_counts=True)
        counts |= dict(zip(map(chr, values.tolist()), totals.tolist(), strict=True))
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
