"""How the rows of a drawing are written, for telling a row from a line of numbers next to it."""

import re
from dataclasses import dataclass

from mazetrace.formats.source import Line

_SAMPLED = 21
_SPACED_CELLS = re.compile(r"\s*+(?:(?:[-+.e\d]++|\S)(?:\s++|$))++")
# Walls drawn with 1 and floor left blank, with perhaps a digit for a marker.
_SPARSE_ROW = re.compile(r"[ 1]*+(?:[239][ 1]*+)?")


@dataclass(frozen=True)
class RowStyle:
    separator: str | None  # None is spaces, and "" is no separator at all.
    typical: str
    symbols: set[str]

    @classmethod
    def of(cls, lines: list[Line]) -> "RowStyle":
        """Learn the style from the lines in the middle, which are rows if any lines are."""
        inner = lines[1:-1] or lines[-1:]
        texts = [line.text for line in inner[max(0, (len(inner) - _SAMPLED) // 2) :][:_SAMPLED]]
        # The typical row is the longest, unless that is a list of numbers and another is not.
        typical = max(
            reversed(texts), key=lambda text: (bool(text.strip(" \t,;0123456789()[]")), len(text))
        )
        symbols = set("".join(text.strip()[:2_000] for text in texts))
        for separator in ",;\t":
            if separator in typical.lstrip():
                return cls(separator, typical, symbols)
        is_spaced = len(typical.split()) > 2 and len(symbols - set(" SE")) > 1
        return cls(None if is_spaced and _SPACED_CELLS.fullmatch(typical) else "", typical, symbols)

    @property
    def widths(self) -> set[int]:
        """A row's width in cells, both with and without the blanks around it."""
        return {len(self._entries(text)) for text in (self.typical, self.typical.strip(" \t,;"))}

    def is_full_row(self, line: Line) -> bool:
        if self.separator == "":
            is_costs = line.text.strip().isdigit() and len(self.symbols & set("23456789")) > 2
            return len(line.text) == len(self.typical) and (is_costs or self.may_be_row(line))
        return sum(map(bool, self._entries(line.text))) == max(self.widths)

    def may_be_row(self, line: Line) -> bool:
        """Whether the line could be a row with blank floor, or with a mistake to be named later."""
        text, has_zeros = line.text, "0" in self.symbols
        if self.separator == "":
            is_placed = len(text) == len(self.typical) or _indent(text) > _indent(self.typical)
            is_sparse = is_placed and " " in text and _SPARSE_ROW.fullmatch(text) is not None
            return is_sparse or self._has_all(list(text.strip()))
        filled = [entry for entry in self._entries(text) if entry]
        if len(self._entries(text)) >= max(self.widths) and not has_zeros:
            return set(filled) <= self.symbols | set("1239")
        has_empty_corner = text.lstrip().startswith(self.separator or ",")
        is_heading = has_empty_corner and len(filled) + 1 in self.widths
        parts = " ".join(filled).split()  # A separator may have been forgotten.
        filled = parts if len(parts) in self.widths else filled
        return is_heading or (self._has_all(filled) and (len(filled) > 2 or not has_zeros))

    def _entries(self, text: str) -> list[str]:
        if self.separator == "":
            return list(text)
        return [entry.strip(' "') for entry in text.split(self.separator)]

    def _has_all(self, entries: list[str]) -> bool:
        blank = set() if "0" in self.symbols else {" "}
        bits = set("01") if self.symbols & set("01") else set()
        return set(entries) <= self.symbols | blank | bits


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())
