"""Lines of text as a rectangle of symbols, one for each cell."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazetrace.errors import BadInput
from mazetrace.formats.source import Line
from mazetrace.system.arrays import Bools


@dataclass(frozen=True)
class CharacterGrid:
    """A drawing's symbols as upper-case code points. Short rows are padded with spaces."""

    codes: NDArray[np.unsignedinteger[Any]]
    lines: list[Line]
    long_entries: dict[str, str] = field(default_factory=dict)  # By their stand-in symbols.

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

    def entry_of(self, symbol: str) -> str:
        """The symbol as the file has it."""
        return self.long_entries.get(symbol, symbol)

    def name_of(self, symbol: str) -> str:
        return repr(self.entry_of(symbol))

    def place_of(self, row: int, col: int) -> tuple[int, int]:
        """A cell's line and column, as an editor or a spreadsheet would count them."""
        return self.lines[row].number, col + 1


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
    values, totals = np.unique(rest, return_counts=True)
    counts |= dict(zip(map(chr, values.tolist()), totals.tolist(), strict=True))
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
